//! OpenCode. It has no hooks, so a small plugin sends its calls in Claude Code's format.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use askfirst_mcp::Object;

use super::{Dialect, Host, HostFiles, claude, codex, folder_in};
use crate::Client;
use crate::event::{self, Event, McpTool, Tool, text};
use crate::input::Stage;
use crate::tools::{self, OwnTool, Paths::*};
use crate::wiring::Wiring;

pub const DIALECT: Dialect = Dialect {
    name: "opencode",
    client: Client::OpenCode,
    deadline: Duration::from_secs(590),
    can_skip_prompts: false,
    stage: Stage::named_in,
    read,
    render: codex::render,
    files,
    wiring: Wiring::Plugin(include_str!("opencode.js")),
    obstacle: |_, _, _| None,
};

#[rustfmt::skip]
const TOOLS: &[OwnTool] = &[
    ("shell", "bash", NoPath),
    ("read_file", "read lsp", In(&["filePath"])),
    ("search_files", "grep glob list", In(&["path"])),
    ("write_file", "write", In(&["filePath"])),
    ("edit_file", "edit multiedit", In(&["filePath"])),
    ("edit_file", "apply_patch patch", Patch("patchText")),
    ("web_fetch", "webfetch", NoPath),
    ("web_search", "websearch codesearch", NoPath),
    ("subagent", "task", NoPath),
    ("plan", "todowrite todoread question plan_enter plan_exit", NoPath),
];

fn read(fields: &Object) -> Result<Event> {
    let (name, arguments) = event::tool_call(fields)?;
    let (tool, arguments) = if name.contains('_') && tools::find(&name, TOOLS).is_none() {
        (Tool::Mcp(McpTool::joined(&name, "_", false)), arguments)
    } else {
        claude::tool(&name, arguments, TOOLS)?
    };
    let event = Event {
        start_folder: text(fields, "project_dir").map(Into::into),
        ..Event::new(Host::OpenCode, fields, tool, arguments)
    };
    Ok(event.run_in("workdir"))
}

fn files(home: &Path) -> HostFiles {
    let settings = folder_in("XDG_CONFIG_HOME").unwrap_or(home.join(".config"));
    let folder = settings.join("opencode");
    HostFiles {
        hooks: folder.join("plugins/askfirst.js"),
        servers: vec![folder.join("opencode.json"), folder.join("opencode.jsonc")],
        plugins: None,
        folder,
    }
}
