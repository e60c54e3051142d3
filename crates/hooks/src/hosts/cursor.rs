//! Cursor. A shell or MCP call fires `preToolUse`, and then an event of its own kind.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use askfirst_mcp::Object;
use serde_json::{Value, json};

use super::{Answer, Dialect, Host, HostFiles, claude};
use crate::Client;
use crate::event::{self, Event, McpTool, Tool, strings, text};
use crate::input::Stage;
use crate::tools::{OwnTool, Paths::*};
use crate::wiring::{TIMEOUT_SECONDS, Wiring};

pub const DIALECT: Dialect = Dialect {
    name: "cursor",
    client: Client::Cursor,
    deadline: Duration::from_secs(55),
    can_skip_prompts: false,
    stage,
    read,
    render,
    files,
    wiring: Wiring::Settings {
        before: &["beforeShellExecution", "beforeMCPExecution", "preToolUse"],
        after: &["postToolUse", "postToolUseFailure", "stop"],
        has_version: true,
        entry,
    },
    obstacle: |_, _, _| None,
};

#[rustfmt::skip]
const TOOLS: &[OwnTool] = &[
    ("shell", "Shell", NoPath),
    ("read_file", "Read ReadLints", In(&["file_path", "path"])),
    ("search_files", "Grep List", In(&["file_path", "path"])),
    ("write_file", "Write", In(&["file_path", "path"])),
    ("edit_file", "StrReplace", In(&["file_path", "path"])),
    ("delete_file", "Delete", In(&["file_path", "path"])),
    ("web_fetch", "Fetch", NoPath),
];

const DOWNLOAD: &[OwnTool] = &[("write_file", "FetchMcpResource", In(&["download_path"]))];

fn stage(fields: &Object) -> Result<Stage> {
    let is_declined = text(fields, "failure_type").is_some_and(|it| it == "permission_denied");
    match event_name(fields).as_str() {
        "beforeshellexecution" | "beforemcpexecution" | "beforereadfile" => Ok(Stage::BeforeTool),
        "posttoolusefailure" if is_declined => Ok(Stage::Declined),
        "aftershellexecution" => Ok(Stage::AfterTool),
        _ => Stage::named_in(fields),
    }
}

fn read(fields: &Object) -> Result<Event> {
    let event_name = event_name(fields);
    let (name, arguments) = match event_name.as_str() {
        "beforeshellexecution" | "aftershellexecution" => ("Shell".into(), only(fields, "command")),
        "beforereadfile" => ("Read".into(), only(fields, "file_path")),
        _ => event::tool_call(fields)?,
    };
    let (tool, arguments) = match name.strip_prefix("MCP:") {
        Some(name) => (mcp_tool(fields, name), arguments),
        None if event_name == "beforemcpexecution" => (mcp_tool(fields, &name), arguments),
        None if name == "FetchMcpResource" && text(&arguments, "download_path").is_some() => {
            claude::tool(&name, arguments, DOWNLOAD)?
        }
        None => claude::tool(&name, arguments, TOOLS)?,
    };
    let later_event = match &tool {
        Tool::Mcp(_) => Some("beforeMCPExecution"),
        Tool::Own(name) => (name == "shell").then_some("beforeShellExecution"),
    };
    let mut event = Event::new(Host::Cursor, fields, tool, arguments);
    // On every other event Cursor takes `ask` for `allow`.
    event.can_prompt = event_name == "beforeshellexecution";
    event.later_event = later_event.filter(|_| event_name == "pretooluse");
    let roots = strings(fields.get("workspace_roots"));
    event.start_folder = roots.first().map(Into::into);
    if let Some(root) = &event.start_folder {
        event.folder = Some(text(fields, "cwd").map_or(root.clone(), |cwd| root.join(cwd)));
    }
    // The event's `cwd` is then that same argument.
    if text(fields, "cwd") == text(&event.arguments, "cwd") {
        return Ok(event.run_in("working_directory"));
    }
    Ok(event.run_in("cwd"))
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
    Tool::Mcp(McpTool::Exact {
        server: text(fields, "mcp_server_name").unwrap_or_default(),
        name: name.into(),
        connection: Vec::from_iter(text(fields, "url").or(text(fields, "command"))),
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
        servers: vec![folder.join("mcp.json")],
        plugins: Some(folder.join("plugins/cache")),
        folder,
    }
}

fn entry(command: &str, is_before: bool) -> Value {
    if !is_before {
        return json!({"command": command});
    }
    json!({"command": command, "timeout": TIMEOUT_SECONDS, "failClosed": true})
}

/// Whether Cursor's own settings run the hook on `event`, for every call, and with flags that `judges_alike`.
pub fn is_hooked(home: &Path, event: &str, judges_alike: impl Fn(&[String]) -> bool) -> bool {
    let handlers = Host::Cursor.installed(home).unwrap_or_default();
    let mut for_all = handlers.iter().filter(|it| it.matcher.is_none());
    let can_start = |program: &String| !program.contains('/') || Path::new(program).is_file();
    for_all.any(|it| {
        it.event == event && it.words.first().is_some_and(can_start) && judges_alike(&it.words)
    })
}
