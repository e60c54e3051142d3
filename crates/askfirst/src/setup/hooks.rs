//! A coding agent's hook file, and what `setup` would make of it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use askfirst_hooks::Host;

use super::Launcher;
use crate::edit;

pub struct Hook {
    pub host: Host,
    pub path: PathBuf,
    /// It has no hook of ours yet, as opposed to lacking an event or a flag.
    pub is_new: bool,
}

impl Hook {
    /// `None` where the file needs no change.
    pub fn plan(
        host: Host,
        home: &Path,
        launcher: &Launcher,
        replace_prompts: bool,
    ) -> Result<Option<Self>> {
        let path = host.files(home).hooks;
        let text = edit::read(&path)?.unwrap_or_default();
        let is_new = host.handlers(&text)?.is_empty();
        let hook = Self { host, path, is_new };
        let is_changed = hook.install(&text, launcher, replace_prompts)? != text;
        Ok(is_changed.then_some(hook))
    }

    pub fn install(
        &self,
        text: &str,
        launcher: &Launcher,
        replace_prompts: bool,
    ) -> Result<String> {
        let start = [&launcher.program, "hook", self.host.name()].map(String::from);
        let words = [start.as_slice(), &launcher.options].concat();
        self.host.install(text, &words, replace_prompts)
    }
}
