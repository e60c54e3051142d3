//! Codex's transcripts: on each line an item of the Responses API, or the folder of a session or turn.

use anyhow::{Context, Result};
use askfirst_mcp::Raw;
use serde_json::{Value, json};

use super::{Folders, Item, opens_with};

const REFUSALS: &[&str] = &[
    "exec command rejected",
    "patch rejected",
    "rejected by",
    "user rejected",
    "Command blocked by PreToolUse hook",
    "Tool call blocked by PreToolUse hook",
];

pub(super) fn items(line: &str, folders: &mut Folders) -> Result<Vec<Item>> {
    let line: Value = serde_json::from_str(line)?;
    // The oldest versions wrote bare items.
    let item = line.get("payload").unwrap_or(&line);
    if let Some("session_meta" | "turn_context") = text(&line, "type")
        && let Some(folder) = text(item, "cwd")
    {
        folders.enter(folder.into());
    }
    let id = text(item, "call_id").map(String::from);
    let (name, arguments) = match (text(item, "type"), text(item, "name")) {
        (Some("function_call_output" | "custom_tool_call_output"), _) => {
            let was_refused = opens_with(item.get("output").unwrap_or_default(), REFUSALS);
            return Ok(vec![Item::Result { id, was_refused }]);
        }
        // No hook sees it.
        (Some("function_call"), Some("write_stdin")) => return Ok(Vec::new()),
        (Some("function_call"), Some(name)) => function(name, item)?,
        (Some("custom_tool_call"), Some("apply_patch")) => {
            ("apply_patch".into(), json!({"command": item.get("input")}))
        }
        // Such as `exec`, whose input is JavaScript.
        (Some("custom_tool_call"), _) => return Ok(vec![Item::Opaque]),
        (Some("local_shell_call"), _) => {
            let action = item.get("action").unwrap_or_default();
            shell(action, "command", "working_directory")
        }
        _ => return Ok(Vec::new()),
    };
    Ok(vec![Item::Call {
        id,
        name,
        arguments: Raw::from(arguments.to_string()),
        at: text(&line, "timestamp").map(String::from),
    }])
}

/// Its name and arguments as a hook gets them.
fn function(name: &str, item: &Value) -> Result<(String, Value)> {
    let arguments = text(item, "arguments").context("the call has no arguments")?;
    let arguments: Value = serde_json::from_str(arguments)?;
    let server = text(item, "namespace").filter(|it| it.starts_with("mcp__"));
    Ok(match (server, name) {
        (Some(server), _) => (
            format!("{}__{name}", server.trim_end_matches('_')),
            arguments,
        ),
        (_, "exec_command") => shell(&arguments, "cmd", "workdir"),
        (_, "container.exec") => shell(&arguments, "command", "workdir"),
        (_, "apply_patch") => (name.into(), json!({"command": arguments.get("input")})),
        _ => (name.into(), arguments),
    })
}

fn shell(arguments: &Value, command: &str, folder: &str) -> (String, Value) {
    let arguments = json!({"command": arguments.get(command), "workdir": arguments.get(folder)});
    ("shell".into(), arguments)
}

fn text<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str()
}
