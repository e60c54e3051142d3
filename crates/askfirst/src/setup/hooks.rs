//! The settings that make a coding agent call `askfirst hook`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use askfirst_hooks::Client;
use serde_json::{Value, json};

use super::Launcher;
use crate::edit::{Object, object_at};

/// Longer than any wait for a person, after which the hook itself denies.
const TIMEOUT_SECONDS: u32 = 600;

pub struct Hook {
    pub client: Client,
    pub path: PathBuf,
    host: &'static str,
}

impl Hook {
    /// For a coding agent that this user has run.
    pub fn of(client: Client, home: &Path) -> Option<Self> {
        let host = client.host()?;
        let files = host.files(home);
        let is_used = files.folder.is_dir() || files.servers.exists();
        is_used.then(|| Self {
            client,
            path: files.hooks,
            host: host.name(),
        })
    }

    /// Adds the hook to each of the host's events that lacks one of ours.
    pub fn install(&self, settings: &mut Object, launcher: &Launcher) -> Result<()> {
        let words = [launcher.program.as_str(), "hook", self.host].into_iter();
        let command = words
            .chain(launcher.options.iter().map(String::as_str))
            .map(quote)
            .collect::<Vec<_>>()
            .join(" ");
        let group = |handler: Value| json!({"matcher": "*", "hooks": [handler]});
        let (events, entry): (&[&str], _) = match self.client {
            Client::Cursor => {
                settings.entry("version").or_insert(1.into());
                let entry =
                    json!({"command": command, "timeout": TIMEOUT_SECONDS, "failClosed": true});
                (
                    &["beforeShellExecution", "beforeMCPExecution", "preToolUse"],
                    entry,
                )
            }
            Client::Gemini => {
                let timeout = TIMEOUT_SECONDS * 1000;
                (
                    &["BeforeTool"],
                    group(
                        json!({"name": "askfirst", "type": "command", "command": command, "timeout": timeout}),
                    ),
                )
            }
            _ => {
                let handler = json!({"type": "command", "command": command, "timeout": TIMEOUT_SECONDS, "onFailure": "block"});
                (&["PreToolUse"], group(handler))
            }
        };
        let hooks = object_at(settings, "hooks")?;
        for event in events {
            let entries = hooks.entry(*event).or_insert(json!([])).as_array_mut();
            let entries = entries.with_context(|| format!("`hooks.{event}` is not an array"))?;
            let ours = |known: &Value| {
                let text = known.to_string();
                *known == entry
                    || (text.contains("askfirst") && text.contains(&format!(" hook {}", self.host)))
            };
            if !entries.iter().any(ours) {
                entries.push(entry.clone());
            }
        }
        Ok(())
    }
}

/// Hosts hand a hook's command to a shell.
pub fn quote(word: &str) -> String {
    if !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "/._-@:=".contains(c))
    {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
