//! GitHub Copilot CLI. Its own events have no name; those set up under Claude Code's names look like Claude Code's.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use askfirst_mcp::{Object, Raw};
use serde_json::{Value, json};

use super::{Answer, Dialect, Host, HostFiles, claude, folder_in, process, turned_off_in};
use crate::Client;
use crate::event::{self, Event, McpTool, Tool, text};
use crate::input::Stage;
use crate::tools::{OwnTool, Paths::*};
use crate::wiring::{Handler, Obstacle, TIMEOUT_SECONDS, Wiring};

pub const DIALECT: Dialect = Dialect {
    name: "copilot",
    client: Client::Copilot,
    deadline: Duration::from_secs(590),
    can_skip_prompts: true,
    stage,
    read,
    render,
    files,
    wiring: Wiring::Settings {
        before: &["preToolUse"],
        after: &[
            "postToolUse",
            "postToolUseFailure",
            "agentStop",
            "sessionEnd",
        ],
        has_version: true,
        entry,
    },
    obstacle,
};

#[rustfmt::skip]
const TOOLS: &[OwnTool] = &[
    ("shell", "bash", NoPath),
    ("read_file", "view Read", In(&["path", "file_path"])),
    ("search_files", "grep rg glob Grep Glob", In(&["paths", "path"])),
    ("write_file", "create Write", In(&["path", "file_path"])),
    ("edit_file", "edit str_replace_editor Edit", In(&["path", "file_path"])),
    ("edit_file", "apply_patch", Patch("input")),
    ("web_fetch", "web_fetch", NoPath),
    ("web_search", "web_search", NoPath),
    ("subagent", "task read_agent write_agent list_agents", NoPath),
    ("plan", "ask_user update_todo report_intent exit_plan_mode task_complete", NoPath),
];

/// It cuts a tool's name at this length.
const LONGEST_NAME: usize = 64;

fn stage(fields: &Object) -> Result<Stage> {
    let has = |key| fields.get(key).is_some();
    Ok(match has("toolName") {
        _ if has("hook_event_name") => Stage::named_in(fields)?,
        true if has("toolResult") || has("error") => Stage::AfterTool,
        false if has("stopReason") => Stage::TurnEnded,
        false if has("reason") => Stage::ConversationEnded,
        _ => Stage::BeforeTool,
    })
}

fn read(fields: &Object) -> Result<Event> {
    let name = text(fields, "toolName").or(text(fields, "tool_name"));
    let name = name.context("the input has no toolName")?;
    let input = fields.get("toolArgs").or(fields.get("tool_input"));
    let input = input.context("the input has no toolArgs")?;
    // A patch comes as plain text, and in Claude Code's words under the name `Edit`.
    let patch = input.text().filter(|it| !it.trim_start().starts_with('{'));
    let (tool, arguments) = match (name.as_str(), patch) {
        ("apply_patch" | "Edit", Some(patch)) => {
            let arguments = Object::default().with("input", Raw::string(&patch));
            claude::tool("apply_patch", arguments, TOOLS)?
        }
        ("powershell", _) => claude::tool("PowerShell", event::arguments(input)?, TOOLS)?,
        _ if name.contains('-') => {
            let tool = McpTool::joined(&name, "-", name.len() >= LONGEST_NAME);
            (Tool::Mcp(tool), event::arguments(input)?)
        }
        _ => claude::tool(&name, event::arguments(input)?, TOOLS)?,
    };
    let is_unattended = process::has_flag("copilot", &["-p", "--prompt"]);
    Ok(Event {
        can_prompt: !is_unattended,
        is_unattended,
        start_folder: folder_in("COPILOT_PROJECT_DIR"),
        ..Event::new(Host::Copilot, fields, tool, arguments)
    })
}

fn render(answer: &Answer) -> Option<Value> {
    let (word, reason) = match answer {
        Answer::NoObjection => return None,
        Answer::Allow => ("allow", "askfirst's policy allows it"),
        Answer::Ask(text) => ("ask", text.as_str()),
        Answer::Deny(text) => ("deny", text.as_str()),
    };
    Some(json!({"permissionDecision": word, "permissionDecisionReason": reason}))
}

fn files(home: &Path) -> HostFiles {
    let folder = folder_in("COPILOT_HOME").unwrap_or(home.join(".copilot"));
    HostFiles {
        hooks: folder.join("hooks/askfirst.json"),
        servers: vec![folder.join("mcp-config.json")],
        plugins: Some(folder.join("installed-plugins")),
        folder,
    }
}

fn entry(command: &str, _is_before: bool) -> Value {
    json!({"type": "command", "bash": command, "timeoutSec": TIMEOUT_SECONDS})
}

fn obstacle(files: &HostFiles, project: &Path, _: &Handler) -> Option<Obstacle> {
    let settings: [PathBuf; 5] = [
        files.hooks.clone(),
        project.join(".github/copilot/settings.local.json"),
        project.join(".github/copilot/settings.json"),
        files.folder.join("settings.json"),
        files.folder.join("config.json"),
    ];
    turned_off_in(&settings, "/disableAllHooks", true)
}
