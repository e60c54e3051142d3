//! The MCP clients that askfirst knows, and where each keeps its servers.

use std::path::{Path, PathBuf};

use askfirst_edit::{Format, Object};
use serde_json::Value;

use crate::Host;
use crate::hosts::folder_in;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Client {
    ClaudeDesktop,
    ClaudeCode,
    Cursor,
    #[value(name = "vscode")]
    VsCode,
    Codex,
    Gemini,
}

pub struct ConfigFile {
    pub client: Client,
    pub path: PathBuf,
    /// The folder that its servers start in, for a project's own file.
    pub project: Option<PathBuf>,
}

/// One object of servers in a file.
pub struct Section {
    pub keys: Vec<String>,
    pub project: Option<PathBuf>,
}

impl Client {
    pub const ALL: [Self; 6] = [
        Self::ClaudeDesktop,
        Self::ClaudeCode,
        Self::Cursor,
        Self::VsCode,
        Self::Codex,
        Self::Gemini,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::ClaudeDesktop => "Claude Desktop",
            Self::ClaudeCode => "Claude Code",
            Self::Cursor => "Cursor",
            Self::VsCode => "VS Code",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
        }
    }

    pub fn format(self) -> Format {
        if self == Self::Codex {
            Format::Toml
        } else {
            Format::Json
        }
    }

    /// The coding agent that it is, if it takes a hook.
    pub fn host(self) -> Option<Host> {
        Host::ALL.into_iter().find(|host| host.client() == self)
    }

    pub fn user_files(self, home: &Path) -> Vec<PathBuf> {
        let applications = [
            folder_in("XDG_CONFIG_HOME"),
            Some(home.join(".config")),
            Some(home.join("Library/Application Support")),
        ];
        let in_applications = |files: &[&str]| {
            let folders = applications.iter().flatten();
            folders
                .flat_map(|folder| files.iter().map(|file| folder.join(file)))
                .collect()
        };
        match self {
            Self::ClaudeDesktop => in_applications(&["Claude/claude_desktop_config.json"]),
            Self::VsCode => {
                in_applications(&["Code/User/mcp.json", "Code - Insiders/User/mcp.json"])
            }
            _ => Vec::from_iter(self.host().map(|host| host.files(home).servers)),
        }
    }

    /// Every place that it may have a file, the user's first.
    pub fn files(self, home: &Path, project: &Path) -> Vec<ConfigFile> {
        let in_project = match self {
            Self::ClaudeDesktop => None,
            Self::ClaudeCode => Some(".mcp.json"),
            Self::Cursor => Some(".cursor/mcp.json"),
            Self::VsCode => Some(".vscode/mcp.json"),
            Self::Codex => Some(".codex/config.toml"),
            Self::Gemini => Some(".gemini/settings.json"),
        };
        let users = self.user_files(home).into_iter().map(|path| (path, None));
        let projects = in_project.map(|file| (project.join(file), Some(project.to_owned())));
        users
            .chain(projects)
            .map(|(path, project)| ConfigFile {
                client: self,
                path,
                project,
            })
            .collect()
    }
}

impl ConfigFile {
    pub fn sections(&self, root: &Object) -> Vec<Section> {
        let key = match self.client {
            Client::VsCode => "servers",
            Client::Codex => "mcp_servers",
            _ => "mcpServers",
        };
        let mut sections = vec![Section {
            keys: vec![key.into()],
            project: self.project.clone(),
        }];
        // Claude Code keeps the servers that are private to one project in the user's file.
        let projects = root
            .get("projects")
            .and_then(Value::as_object)
            .filter(|_| self.client == Client::ClaudeCode);
        for folder in projects.into_iter().flat_map(Object::keys) {
            let keys = vec!["projects".into(), folder.clone(), key.into()];
            sections.push(Section {
                keys,
                project: Some(folder.into()),
            });
        }
        sections
    }
}

impl Section {
    pub fn servers<'a>(&self, root: &'a Object) -> Option<&'a Object> {
        let mut keys = self.keys.iter();
        keys.try_fold(root, |object, key| object.get(key)?.as_object())
    }
}
