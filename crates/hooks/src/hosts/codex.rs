//! Codex.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use askfirst_mcp::Object;
use serde_json::{Value, json};

use super::{Answer, Dialect, Host, HostFiles, claude, folder_in, read_settings, turned_off_in};
use crate::conversation::digest;
use crate::event::{self, McpTool, Tool, text};
use crate::input::Stage;
use crate::tools::{OwnTool, Paths::*};
use crate::wiring::{Handler, Obstacle, TIMEOUT_SECONDS, Wiring};
use crate::{Client, Event};

pub const DIALECT: Dialect = Dialect {
    name: "codex",
    client: Client::Codex,
    deadline: Duration::from_secs(590),
    can_skip_prompts: false,
    stage: Stage::named_in,
    read,
    render,
    files,
    wiring: Wiring::Settings {
        before: &["PreToolUse"],
        // A call's `cwd` is the model's choice, and a conversation may keep no transcript.
        after: &["SessionStart"],
        has_version: false,
        entry: claude::entry,
    },
    obstacle,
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

/// A transcript's first line also holds the system prompt.
const LONGEST_FIRST_LINE: u64 = 1 << 20;

fn read(fields: &Object) -> Result<Event> {
    let (name, arguments) = event::tool_call(fields)?;
    let (mut tool, arguments) = claude::tool(&name, arguments, TOOLS)?;
    if let Tool::Mcp(McpTool::Joined(joined)) = &mut tool {
        joined.may_have_hash = true;
    }
    let event = Event {
        start_folder: text(fields, "transcript_path").and_then(|it| start_folder(it.as_ref())),
        ..Event::new(Host::Codex, fields, tool, arguments)
    };
    Ok(event.run_in("workdir"))
}

fn start_folder(transcript: &Path) -> Option<PathBuf> {
    let file = File::open(transcript).ok()?.take(LONGEST_FIRST_LINE);
    let line = BufReader::new(file).lines().next()?.ok()?;
    let first: Value = serde_json::from_str(&line).ok()?;
    Some(first.pointer("/payload/cwd")?.as_str()?.into())
}

pub fn render(answer: &Answer) -> Option<Value> {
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
        servers: vec![folder.join("config.toml")],
        plugins: Some(folder.join("plugins/cache")),
        folder,
    }
}

fn obstacle(files: &HostFiles, project: &Path, handler: &Handler) -> Option<Obstacle> {
    let config = files.folder.join("config.toml");
    let settings = read_settings(&config);
    let both = [project.join(".codex/config.toml"), config];
    let turned_off = turned_off_in(&both, "/features/hooks", false)
        .or_else(|| turned_off_in(&both, "/features/codex_hooks", false));

    let (group, place) = handler.position;
    let key = |file: &Path| format!("{}:pre_tool_use:{group}:{place}", file.display());
    let keys = [key(&files.hooks), key(&crate::guard::real(&files.hooks))];
    let states = settings.pointer("/hooks/state").unwrap_or_default();
    let state = keys
        .iter()
        .find_map(|key| states.get(key))
        .unwrap_or_default();
    let why = match state.get("trusted_hash").and_then(Value::as_str) {
        _ if turned_off.is_some() => return turned_off,
        _ if state.get("enabled") == Some(&json!(false)) => "it is turned off in Codex",
        None => "it is untrusted, and Codex runs only hooks that you trust",
        Some(hash) if hash != trust_hash(handler) => "it has changed, and is untrusted again",
        Some(_) => return None,
    };
    Some(Obstacle {
        why: why.into(),
        fix: "type /hooks in Codex, and trust it".into(),
    })
}

/// What Codex notes when a person trusts a hook: a digest of its settings, with their defaults.
fn trust_hash(handler: &Handler) -> String {
    let mut hook = handler.entry.as_object().cloned().unwrap_or_default();
    let matcher = hook.remove("matcher");
    hook.entry("async").or_insert(false.into());
    hook.entry("timeout").or_insert(TIMEOUT_SECONDS.into());
    let mut identity = json!({"event_name": "pre_tool_use", "hooks": [hook], "matcher": matcher});
    if let Some(fields) = identity.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    identity.sort_all_objects();
    format!("sha256:{}", digest(&identity.to_string()))
}
