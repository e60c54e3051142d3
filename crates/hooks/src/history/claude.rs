//! Claude Code's transcripts: a message on each line, with calls and results among its blocks.

use std::path::PathBuf;

use anyhow::Result;
use askfirst_mcp::Raw;
use serde::Deserialize;
use serde_json::Value;

use super::{Folders, Item, opens_with};

const REFUSALS: &[&str] = &[
    "The user doesn't want to",
    "Permission to use",
    "Permission for this",
    "Claude requested permissions",
    "This command requires approval",
    "PreToolUse:",
    "This call has NOT run",
    "<tool_use_error>",
];

#[derive(Deserialize)]
struct Line {
    cwd: Option<PathBuf>,
    timestamp: Option<String>,
    #[serde(default)]
    message: Value,
}

pub(super) fn items(line: &str, folders: &mut Folders) -> Result<Vec<Item>> {
    let line: Line = serde_json::from_str(line)?;
    if let Some(folder) = line.cwd {
        folders.enter(folder);
    }
    let blocks = line.message.get("content").and_then(Value::as_array);
    let item = |block: &Value| {
        let text = |key: &str| Some(block.get(key)?.as_str()?.to_owned());
        match text("type")?.as_str() {
            "tool_use" => Some(Item::Call {
                id: text("id"),
                name: text("name").unwrap_or_default(),
                arguments: Raw::from(block.get("input").unwrap_or_default().to_string()),
                at: line.timestamp.clone(),
            }),
            "tool_result" => Some(Item::Result {
                id: text("tool_use_id"),
                was_refused: block.get("is_error") == Some(&Value::Bool(true))
                    && opens_with(block.get("content").unwrap_or_default(), REFUSALS),
            }),
            _ => None,
        }
    };
    Ok(blocks.into_iter().flatten().filter_map(item).collect())
}
