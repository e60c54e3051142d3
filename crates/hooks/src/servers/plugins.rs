//! The MCP servers that a host's plugins bring. They are in no file that `setup` may change.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Entry;
use crate::Host;
use crate::clients::Scope;
use crate::hosts::read_settings;

/// Below a host's folder of plugins lie the marketplace, the plugin and its version.
const DEEPEST: usize = 3;

const MANIFESTS: [&str; 6] = [
    ".mcp.json",
    "mcp.json",
    "plugin.json",
    ".claude-plugin/plugin.json",
    ".codex-plugin/plugin.json",
    "gemini-extension.json",
];

pub fn plugin_servers(host: Host, home: &Path) -> Vec<Entry> {
    let files = host.files(home);
    let mut folders = Vec::new();
    if let Some(plugins) = &files.plugins {
        add_folders(plugins, DEEPEST, &mut folders);
    }
    // Claude Code says which are installed; its cache also keeps old versions.
    let installed = read_settings(&files.folder.join("plugins/installed_plugins.json"));
    if let Some(installed) = installed.get("plugins").and_then(Value::as_object) {
        let settings = read_settings(&files.hooks);
        let is_off = |name: &str| {
            let enabled = settings.get("enabledPlugins").and_then(|it| it.get(name));
            enabled == Some(&Value::Bool(false))
        };
        let copies = installed.iter().filter(|(name, _)| !is_off(name));
        folders = copies
            .flat_map(|(_, it)| {
                it.as_array()
                    .map_or(std::slice::from_ref(it), Vec::as_slice)
            })
            .filter_map(|copy| Some(copy.get("installPath")?.as_str()?.into()))
            .collect();
    }

    let mut found: Vec<Entry> = Vec::new();
    for file in folders
        .iter()
        .flat_map(|it| MANIFESTS.map(|name| it.join(name)))
    {
        let manifest = read_settings(&file);
        // A `.mcp.json` may hold the servers at its top.
        let servers = manifest.get("mcpServers").unwrap_or(&manifest).as_object();
        for (name, value) in servers.into_iter().flatten() {
            let is_server = ["command", "url", "httpUrl"]
                .iter()
                .any(|key| value.get(key).is_some());
            let is_listed = manifest.get("mcpServers").is_some() || file.ends_with(".mcp.json");
            if is_server
                && is_listed
                && !found
                    .iter()
                    .any(|it| it.name == *name && it.value == *value)
            {
                found.push(Entry {
                    name: name.clone(),
                    value: value.clone(),
                    file: file.clone(),
                    scope: Scope::Plugin,
                });
            }
        }
    }
    found
}

fn add_folders(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut inner: Vec<PathBuf> = entries
        .map(|it| it.path())
        .filter(|it| it.is_dir())
        .collect();
    inner.sort();
    for folder in inner {
        if MANIFESTS.iter().any(|name| folder.join(name).exists()) {
            found.push(folder);
        } else if depth > 1 {
            add_folders(&folder, depth - 1, found);
        }
    }
}
