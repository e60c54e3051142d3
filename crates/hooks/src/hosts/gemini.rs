//! Gemini CLI.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use askfirst_mcp::Object;
use serde_json::{Value, json};

use super::{Answer, Dialect, Host, HostFiles, claude, folder_in};
use crate::Client;
use crate::event::{self, Event, McpTool, Tool, strings, text};
use crate::tools::{OwnTool, Paths::*};

pub const DIALECT: Dialect = Dialect {
    name: "gemini",
    client: Client::Gemini,
    deadline: Duration::from_secs(55),
    read,
    render,
    files,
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
    ensure!(
        event::is_named(fields, "BeforeTool") || event::is_named(fields, "PreToolUse"),
        event::NOT_BEFORE_A_TOOL
    );
    let (name, arguments) = event::tool_call(fields)?;
    let (tool, arguments) = match mcp_tool(fields, &name) {
        Some(tool) => (Tool::Mcp(tool), arguments),
        None => claude::tool(&name, arguments, TOOLS)?,
    };
    Ok(Event::new(Host::Gemini, fields, tool, arguments).run_in("dir_path"))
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
        servers: folder.join("settings.json"),
        transcripts: folder.join("tmp"),
        allow_list: folder.join("policies"),
        folder,
    }
}
