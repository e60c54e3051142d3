//! Claude Code. Other hosts borrow its formats and the names of its tools.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use askfirst_mcp::Object;
use serde_json::{Value, json};

use super::{Answer, Dialect, Host, HostFiles, folder_in};
use crate::Client;
use crate::event::{self, Event, McpTool, Tool};
use crate::tools::{self, OwnTool, Paths::*};

pub const DIALECT: Dialect = Dialect {
    name: "claude",
    client: Client::ClaudeCode,
    deadline: Duration::from_secs(590),
    read,
    render,
    files,
};

#[rustfmt::skip]
pub const TOOLS: &[OwnTool] = &[
    ("shell", "Bash", NoPath),
    ("read_file", "Read", In(&["file_path"])),
    ("read_file", "NotebookRead", In(&["notebook_path"])),
    ("search_files", "Grep Glob LS", In(&["path"])),
    ("write_file", "Write", In(&["file_path"])),
    ("edit_file", "Edit MultiEdit", In(&["file_path"])),
    ("edit_file", "NotebookEdit", In(&["notebook_path"])),
    ("web_fetch", "WebFetch", NoPath),
    ("web_search", "WebSearch", NoPath),
    ("subagent", "Task Agent TaskOutput", NoPath),
    ("plan", "TodoWrite TaskCreate TaskGet TaskUpdate TaskList ToolSearch", NoPath),
    ("plan", "AskUserQuestion EnterPlanMode ExitPlanMode", NoPath),
];

fn read(fields: &Object) -> Result<Event> {
    Ok(Event {
        can_prompt: true,
        ..read_as(Host::Claude, fields, &[])?
    })
}

/// Reads a `PreToolUse` event of a host that has `own_tools` beside Claude Code's.
pub fn read_as(host: Host, fields: &Object, own_tools: &[OwnTool]) -> Result<Event> {
    ensure!(
        event::is_named(fields, "PreToolUse"),
        event::NOT_BEFORE_A_TOOL
    );
    let (name, arguments) = event::tool_call(fields)?;
    let (tool, arguments) = tool(&name, arguments, own_tools)?;
    Ok(Event::new(host, fields, tool, arguments))
}

pub fn tool(name: &str, mut arguments: Object, own_tools: &[OwnTool]) -> Result<(Tool, Object)> {
    if let Some(joined) = name.strip_prefix("mcp__").filter(|it| it.contains("__")) {
        return Ok((Tool::Mcp(McpTool::Joined(joined.into())), arguments));
    }
    let name = match name {
        "Monitor" if arguments.text("command").is_some() => "Bash",
        "PowerShell" => {
            tools::wrap_powershell(&mut arguments).context("the shell call has no command")?;
            "Bash"
        }
        _ => name,
    };
    tools::own(name, arguments, own_tools.iter().chain(TOOLS))
}

fn render(answer: &Answer) -> Option<Value> {
    match answer {
        Answer::NoObjection => None,
        Answer::Allow => Some(decision("allow", "askfirst's policy allows it")),
        Answer::Ask(text) => Some(decision("ask", text)),
        Answer::Deny(text) => Some(decision("deny", text)),
    }
}

pub fn decision(word: &str, reason: &str) -> Value {
    json!({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": word,
        "permissionDecisionReason": reason,
    }})
}

fn files(home: &Path) -> HostFiles {
    let moved = folder_in("CLAUDE_CONFIG_DIR");
    let folder = moved.clone().unwrap_or(home.join(".claude"));
    HostFiles {
        hooks: folder.join("settings.json"),
        servers: moved.unwrap_or(home.into()).join(".claude.json"),
        transcripts: folder.join("projects"),
        allow_list: folder.join("settings.json"),
        folder,
    }
}
