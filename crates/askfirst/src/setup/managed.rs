//! The settings with which an administrator makes the hook compulsory.

use anyhow::Result;
use askfirst_hooks::Host;
use serde_json::json;

use super::{Client, Setup};
use crate::edit::Format;
use crate::output;

impl Setup {
    /// With one client, standard output is that file's text and nothing else.
    pub fn print_managed(&self, clients: &[Client]) -> Result<()> {
        let program = self.launcher()?.program;
        let is_wanted = |host: &Host| clients.is_empty() || clients.contains(&host.client());
        for host in Host::ALL.into_iter().filter(is_wanted) {
            // No --config: each person's own file is in their own home.
            let words = [&program, "hook", host.name()].map(String::from);
            let mut text = host.install("", &words, false)?;
            if host == Host::Codex {
                let mut settings = Format::Json.parse(&text)?;
                settings.insert("features".into(), json!({"hooks": true}));
                text = Format::Toml.rewrite("", &settings)?;
            }
            if clients.len() != 1 {
                output::say(&format!("# {}", managed_file(host)))?;
            }
            output::say(&text)?;
        }
        Ok(())
    }
}

/// On Linux.
fn managed_file(host: Host) -> &'static str {
    match host {
        Host::Claude => "/etc/claude-code/managed-settings.json",
        Host::Codex => "/etc/codex/requirements.toml",
        Host::Gemini => "/etc/gemini-cli/settings.json",
        Host::Cursor => "/etc/cursor/hooks.json",
        Host::Copilot => "/etc/github-copilot/policy.d/askfirst.json",
        Host::OpenCode => "/etc/opencode/plugins/askfirst.js",
    }
}
