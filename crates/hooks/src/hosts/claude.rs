//! Claude Code. Other hosts borrow its formats and the names of its tools.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use askfirst_mcp::Object;
use serde_json::{Value, json};

use super::{Answer, Dialect, Host, HostFiles, folder_in, process, turned_off_in};
use crate::Client;
use crate::clients::Scope;
use crate::event::{self, Event, McpTool, Tool, text};
use crate::input::Stage;
use crate::tools::{self, OwnTool, Paths::*};
use crate::wiring::{Handler, Obstacle, TIMEOUT_SECONDS, Wiring};

pub const DIALECT: Dialect = Dialect {
    name: "claude",
    client: Client::ClaudeCode,
    deadline: Duration::from_secs(590),
    can_skip_prompts: true,
    stage: Stage::named_in,
    read,
    render,
    files,
    wiring: Wiring::Settings {
        before: &["PreToolUse"],
        after: &[
            "PostToolUse",
            "PostToolUseFailure",
            "UserPromptSubmit",
            "Stop",
            "SessionEnd",
        ],
        has_version: false,
        entry,
    },
    obstacle,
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

const MANAGED_SETTINGS: [&str; 2] = [
    "/etc/claude-code/managed-settings.json",
    "/Library/Application Support/ClaudeCode/managed-settings.json",
];

fn read(fields: &Object) -> Result<Event> {
    let (name, arguments) = event::tool_call(fields)?;
    let (mut tool, arguments) = tool(&name, arguments, &[])?;
    if let Tool::Mcp(McpTool::Joined(joined)) = &mut tool {
        let server = Object::or_empty(fields.get("mcp_server"));
        let scope = text(&server, "source").map(|source| match source.as_str() {
            "user" => Scope::User,
            "project" => Scope::Project,
            "local" => Scope::Local,
            _ => Scope::Plugin,
        });
        joined.server = text(&server, "name").map(|name| (name, scope));
    }
    let is_unattended = is_unattended();
    Ok(Event {
        can_prompt: !is_unattended,
        is_unattended,
        start_folder: folder_in("CLAUDE_PROJECT_DIR"),
        ..Event::new(Host::Claude, fields, tool, arguments)
    })
}

/// As under `claude -p`, unless the program that started it answers its prompts.
fn is_unattended() -> bool {
    let has_no_person = match env::var("CLAUDE_CODE_SESSION_ATTENDED") {
        Ok(attended) => attended == "0",
        // Older versions do not say.
        Err(_) => env::var("CLAUDE_CODE_ENTRYPOINT").is_ok_and(|it| it == "sdk-cli"),
    };
    has_no_person && !process::has_flag("claude", &["--permission-prompt-tool"])
}

/// For a host that has `own_tools` beside Claude Code's.
pub fn tool(name: &str, mut arguments: Object, own_tools: &[OwnTool]) -> Result<(Tool, Object)> {
    if let Some(joined) = name.strip_prefix("mcp__").filter(|it| it.contains("__")) {
        return Ok((Tool::Mcp(McpTool::joined(joined, "__", false)), arguments));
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
        servers: vec![moved.unwrap_or(home.into()).join(".claude.json")],
        plugins: Some(folder.join("plugins/cache")),
        folder,
    }
}

pub fn entry(command: &str, is_before: bool) -> Value {
    if !is_before {
        return json!({"hooks": [{"type": "command", "command": command}]});
    }
    json!({"matcher": "*", "hooks": [{
        "type": "command",
        "command": command,
        "timeout": TIMEOUT_SECONDS,
        "onFailure": "block",
    }]})
}

fn obstacle(files: &HostFiles, project: &Path, _: &Handler) -> Option<Obstacle> {
    let managed = MANAGED_SETTINGS.map(PathBuf::from);
    let own = [
        project.join(".claude/settings.local.json"),
        project.join(".claude/settings.json"),
        files.hooks.clone(),
    ];
    let all = [managed.as_slice(), &own].concat();
    turned_off_in(&all, "/disableAllHooks", true)
        .or_else(|| turned_off_in(&managed, "/allowManagedHooksOnly", true))
}
