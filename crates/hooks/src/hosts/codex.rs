//! Codex.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use askfirst_mcp::Object;
use serde_json::Value;

use super::{Answer, Dialect, Host, HostFiles, claude, folder_in};
use crate::tools::{OwnTool, Paths::*};
use crate::{Client, Event};

pub const DIALECT: Dialect = Dialect {
    name: "codex",
    client: Client::Codex,
    deadline: Duration::from_secs(590),
    read,
    render,
    files,
};

#[rustfmt::skip]
const TOOLS: &[OwnTool] = &[
    ("shell", "shell shell_command", NoPath),
    ("read_file", "view_image", In(&["path"])),
    ("read_file", "read_file", In(&["file_path"])),
    ("search_files", "list_dir", In(&["dir_path"])),
    ("search_files", "grep_files", In(&["path"])),
    ("edit_file", "apply_patch", Patch("command")),
    ("web_search", "web_search", NoPath),
    ("subagent", "spawn_agent send_input wait_agent close_agent", NoPath),
    ("plan", "update_plan request_user_input", NoPath),
];

fn read(fields: &Object) -> Result<Event> {
    Ok(claude::read_as(Host::Codex, fields, TOOLS)?.run_in("workdir"))
}

fn render(answer: &Answer) -> Option<Value> {
    match answer {
        Answer::NoObjection | Answer::Allow => None,
        // Codex takes `ask` for an error, and then runs the tool.
        Answer::Ask(text) | Answer::Deny(text) => Some(claude::decision("deny", text)),
    }
}

fn files(home: &Path) -> HostFiles {
    let folder = folder_in("CODEX_HOME").unwrap_or(home.join(".codex"));
    HostFiles {
        hooks: folder.join("hooks.json"),
        servers: folder.join("config.toml"),
        transcripts: folder.join("sessions"),
        allow_list: folder.join("rules"),
        folder,
    }
}
