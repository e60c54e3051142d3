//! Cursor. A shell or MCP call fires `preToolUse`, and then an event of its own kind.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use askfirst_edit::{self as edit, Format};
use askfirst_mcp::Object;
use serde_json::{Value, json};

use super::{Answer, Dialect, Host, HostFiles, claude};
use crate::Client;
use crate::event::{self, Event, McpTool, Tool, strings, text};
use crate::tools::{OwnTool, Paths::*};

pub const DIALECT: Dialect = Dialect {
    name: "cursor",
    client: Client::Cursor,
    deadline: Duration::from_secs(55),
    read,
    render,
    files,
};

#[rustfmt::skip]
const TOOLS: &[OwnTool] = &[
    ("shell", "Shell", NoPath),
    ("read_file", "Read", In(&["file_path", "path"])),
    ("search_files", "Grep", In(&["file_path", "path"])),
    ("write_file", "Write", In(&["file_path", "path"])),
    ("edit_file", "StrReplace", In(&["file_path", "path"])),
    ("delete_file", "Delete", In(&["file_path", "path"])),
];

fn read(fields: &Object) -> Result<Event> {
    let name = event_name(fields);
    let (tool, arguments) = match name.as_str() {
        "pretooluse" => {
            let (name, arguments) = event::tool_call(fields)?;
            match name.strip_prefix("MCP:") {
                Some(name) => (mcp_tool(fields, name), arguments),
                None => claude::tool(&name, arguments, TOOLS)?,
            }
        }
        "beforemcpexecution" => {
            let (name, arguments) = event::tool_call(fields)?;
            let name = name.strip_prefix("MCP:").unwrap_or(&name);
            (mcp_tool(fields, name), arguments)
        }
        "beforeshellexecution" => claude::tool("Shell", only(fields, "command"), TOOLS)?,
        "beforereadfile" => claude::tool("Read", only(fields, "file_path"), TOOLS)?,
        _ => bail!(event::NOT_BEFORE_A_TOOL),
    };
    let later_event = match &tool {
        Tool::Mcp(_) => Some("beforeMCPExecution"),
        Tool::Own(name) => (name == "shell").then_some("beforeShellExecution"),
    };
    let mut event = Event::new(Host::Cursor, fields, tool, arguments);
    event.conversation = text(fields, "conversation_id").or(event.conversation);
    event.can_prompt = matches!(name.as_str(), "beforeshellexecution" | "beforemcpexecution");
    event.later_event = later_event.filter(|_| name == "pretooluse");
    let root = strings(fields.get("workspace_roots")).into_iter().next();
    if let Some(root) = root.filter(|_| text(fields, "cwd").is_none()) {
        event.folder = Some(root.into());
    }
    Ok(event.run_in("working_directory"))
}

/// In lower case. Some versions leave it out.
fn event_name(fields: &Object) -> String {
    if let Some(name) = fields.text("hook_event_name") {
        return name.to_ascii_lowercase();
    }
    match (fields.get("tool_name"), fields.text("tool_input")) {
        (None, _) => "beforeshellexecution",
        (Some(_), Some(_)) => "beforemcpexecution",
        (Some(_), None) => "pretooluse",
    }
    .into()
}

fn only(fields: &Object, key: &'static str) -> Object {
    match fields.get(key) {
        Some(value) => Object::default().with(key, value.clone()),
        None => Object::default(),
    }
}

fn mcp_tool(fields: &Object, name: &str) -> Tool {
    let start = text(fields, "url")
        .or(text(fields, "command"))
        .unwrap_or_default();
    Tool::Mcp(McpTool::Exact {
        server: text(fields, "mcp_server_name").unwrap_or_default(),
        name: name.into(),
        connection: start.split_whitespace().map(str::to_owned).collect(),
    })
}

fn render(answer: &Answer) -> Option<Value> {
    let permission = |word: &str, text: &str| json!({"permission": word, "user_message": text, "agent_message": text});
    Some(match answer {
        Answer::NoObjection | Answer::Allow => json!({"permission": "allow"}),
        Answer::Ask(text) => permission("ask", text),
        Answer::Deny(text) => permission("deny", text),
    })
}

fn files(home: &Path) -> HostFiles {
    let folder = home.join(".cursor");
    HostFiles {
        hooks: folder.join("hooks.json"),
        servers: folder.join("mcp.json"),
        transcripts: folder.join("projects"),
        allow_list: folder.join("cli-config.json"),
        folder,
    }
}

/// Whether Cursor will also run this hook on `event`, for every call.
pub fn is_hooked(home: &Path, event: &str) -> bool {
    let text = edit::read(&files(home).hooks).ok().flatten();
    let root = text.and_then(|text| Format::Json.parse(&text).ok());
    let commands = |event: &str| -> Vec<&str> {
        let entries = root
            .as_ref()
            .and_then(|root| root.get("hooks")?.get(event)?.as_array());
        entries
            .into_iter()
            .flatten()
            .filter(|entry| entry.get("matcher").is_none())
            .filter_map(|entry| entry.get("command")?.as_str())
            .collect()
    };
    let later = commands(event);
    commands("preToolUse")
        .iter()
        .any(|command| command.contains(" hook cursor") && later.contains(command))
}
