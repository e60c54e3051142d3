//! Gemini CLI.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use askfirst_mcp::Object;
use serde_json::{Value, json};

use super::{Answer, Dialect, Host, HostFiles, claude, folder_in, read_settings, turned_off_in};
use crate::Client;
use crate::event::{self, Event, McpTool, Tool, strings, text};
use crate::input::Stage;
use crate::tools::{OwnTool, Paths::*};
use crate::wiring::{Handler, Obstacle, TIMEOUT_SECONDS, Wiring};

pub const DIALECT: Dialect = Dialect {
    name: "gemini",
    client: Client::Gemini,
    deadline: Duration::from_secs(55),
    can_skip_prompts: false,
    stage: Stage::named_in,
    read,
    render,
    files,
    wiring: Wiring::Settings {
        before: &["BeforeTool"],
        after: &[],
        has_version: false,
        entry,
    },
    obstacle,
};

#[rustfmt::skip]
const TOOLS: &[OwnTool] = &[
    ("shell", "run_shell_command", NoPath),
    ("read_file", "read_file", In(&["file_path", "absolute_path"])),
    ("read_file", "read_many_files", In(&["include", "paths"])),
    ("search_files", "grep_search search_file_content glob list_directory", In(&["dir_path", "path"])),
    ("write_file", "write_file", In(&["file_path"])),
    ("edit_file", "replace", In(&["file_path"])),
    ("web_fetch", "web_fetch", NoPath),
    ("web_search", "google_web_search", NoPath),
    ("subagent", "invoke_agent complete_task", NoPath),
    ("plan", "write_todos update_topic ask_user enter_plan_mode exit_plan_mode", NoPath),
];

fn read(fields: &Object) -> Result<Event> {
    let (name, arguments) = event::tool_call(fields)?;
    let (tool, arguments) = match mcp_tool(fields, &name) {
        Some(tool) => (Tool::Mcp(tool), arguments),
        None => claude::tool(&name, arguments, TOOLS)?,
    };
    let event = Event {
        start_folder: folder_in("GEMINI_PROJECT_DIR"),
        ..Event::new(Host::Gemini, fields, tool, arguments)
    };
    Ok(event.run_in("dir_path"))
}

fn mcp_tool(fields: &Object, name: &str) -> Option<McpTool> {
    let context = Object::or_empty(fields.get("mcp_context"));
    let server = text(&context, "server_name")?;
    let own_name = name.strip_prefix(&format!("mcp_{server}_")).unwrap_or(name);
    let start = text(&context, "url").or(text(&context, "command"));
    Some(McpTool::Exact {
        name: text(&context, "tool_name").unwrap_or(own_name.into()),
        server,
        connection: start
            .into_iter()
            .chain(strings(context.get("args")))
            .collect(),
    })
}

fn render(answer: &Answer) -> Option<Value> {
    Some(match answer {
        Answer::NoObjection | Answer::Allow => json!({}),
        Answer::Ask(text) | Answer::Deny(text) => json!({"decision": "deny", "reason": text}),
    })
}

fn files(home: &Path) -> HostFiles {
    // The variable stands for the home, not for the folder in it.
    let folder = folder_in("GEMINI_CLI_HOME")
        .unwrap_or(home.into())
        .join(".gemini");
    HostFiles {
        hooks: folder.join("settings.json"),
        servers: vec![folder.join("settings.json")],
        plugins: Some(folder.join("extensions")),
        folder,
    }
}

fn entry(command: &str, _is_before: bool) -> Value {
    json!({"matcher": "*", "hooks": [{
        "name": "askfirst",
        "type": "command",
        "command": command,
        "timeout": TIMEOUT_SECONDS * 1000,
    }]})
}

fn obstacle(files: &HostFiles, project: &Path, handler: &Handler) -> Option<Obstacle> {
    let settings = [
        "/etc/gemini-cli/settings.json".into(),
        project.join(".gemini/settings.json"),
        files.hooks.clone(),
    ];
    let name = handler.entry.get("name").or(handler.entry.get("command"))?;
    let lists_it = |file: &&std::path::PathBuf| {
        let settings = read_settings(file);
        let disabled = settings.pointer("/hooksConfig/disabled");
        disabled
            .and_then(Value::as_array)
            .is_some_and(|it| it.contains(name))
    };
    let listed = settings.iter().find(lists_it).map(|file| Obstacle {
        why: "`hooksConfig.disabled` turns it off".into(),
        fix: format!("take it out of that list in {}", file.display()),
    });
    listed.or_else(|| turned_off_in(&settings, "/hooksConfig/enabled", false))
}
