//! A project's file that git tracks is the whole team's, and must not get this machine's paths.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;
use askfirst_hooks::{Client, ConfigFile, main_worktree};
use serde_json::Value;

use crate::edit::{self, Format};

pub fn is_tracked(path: &Path) -> bool {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return false;
    };
    // The monitor is a program that the repository's settings could name.
    Command::new("git")
        .args([
            "-c",
            "core.fsmonitor=false",
            "ls-files",
            "--error-unmatch",
            "--",
        ])
        .arg(name)
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .is_ok_and(|done| done.status.success())
}

/// Claude Code's private servers for one project, which replace those of `.mcp.json` in all its work trees.
pub struct PrivateServers {
    pub path: PathBuf,
    pub keys: Vec<String>,
    project: Value,
    turned_off: Vec<Value>,
}

impl PrivateServers {
    /// `None` for a client that has no such place.
    pub fn beside(file: &ConfigFile, home: &Path) -> Result<Option<Self>> {
        let folder = file
            .project
            .as_ref()
            .filter(|_| file.client == Client::ClaudeCode);
        let Some((folder, path)) = folder.zip(file.client.user_files(home).pop()) else {
            return Ok(None);
        };
        let read = |path: &Path| Format::Json.parse(&edit::read(path)?.unwrap_or_default());
        let key = main_worktree(folder)
            .unwrap_or(folder.clone())
            .display()
            .to_string();
        let root = read(&path)?;
        let project = root
            .get("projects")
            .and_then(|it| it.get(&key))
            .unwrap_or_default();
        let settings =
            Value::Object(read(&folder.join(".claude/settings.local.json")).unwrap_or_default());
        let lists = [project, &settings].map(|it| it.get("disabledMcpjsonServers")?.as_array());
        Ok(Some(Self {
            path,
            keys: vec!["projects".into(), key, "mcpServers".into()],
            turned_off: lists.into_iter().flatten().flatten().cloned().collect(),
            project: project.clone(),
        }))
    }

    /// Whether Claude Code starts the shared server of this name at all.
    pub fn lets_start(&self, name: &str) -> bool {
        let is_replaced = self
            .project
            .get("mcpServers")
            .is_some_and(|it| it.get(name).is_some());
        !is_replaced && !self.turned_off.contains(&name.into())
    }
}
