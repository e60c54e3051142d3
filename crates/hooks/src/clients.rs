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
    Copilot,
    #[value(name = "opencode")]
    OpenCode,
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
    pub scope: Scope,
}

/// Where a server is set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    User,
    Project,
    /// In the user's file, for one project. It replaces the others of its name.
    Local,
    /// By a plugin, or in some other way that is not the client's own files.
    Plugin,
}

impl Client {
    pub const ALL: [Self; 8] = [
        Self::ClaudeDesktop,
        Self::ClaudeCode,
        Self::Cursor,
        Self::VsCode,
        Self::Codex,
        Self::Gemini,
        Self::Copilot,
        Self::OpenCode,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::ClaudeDesktop => "Claude Desktop",
            Self::ClaudeCode => "Claude Code",
            Self::Cursor => "Cursor",
            Self::VsCode => "VS Code",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
            Self::Copilot => "GitHub Copilot CLI",
            Self::OpenCode => "OpenCode",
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
            _ => self
                .host()
                .map_or(Vec::new(), |host| host.files(home).servers),
        }
    }

    /// Every place that it may have a file, the user's first.
    pub fn files(self, home: &Path, project: &Path) -> Vec<ConfigFile> {
        let in_project: &[&str] = match self {
            Self::ClaudeDesktop => &[],
            Self::ClaudeCode => &[".mcp.json"],
            Self::Cursor => &[".cursor/mcp.json"],
            Self::VsCode => &[".vscode/mcp.json"],
            Self::Codex => &[".codex/config.toml"],
            Self::Gemini => &[".gemini/settings.json"],
            Self::Copilot => &[".github/mcp.json", ".mcp.json"],
            Self::OpenCode => &[
                "opencode.json",
                "opencode.jsonc",
                ".opencode/opencode.json",
                ".opencode/opencode.jsonc",
            ],
        };
        let users = self.user_files(home).into_iter().map(|path| (path, None));
        let projects = in_project
            .iter()
            .map(|file| (project.join(file), Some(project.to_owned())));
        users
            .chain(projects)
            .map(|(path, project)| ConfigFile {
                client: self,
                path,
                project,
            })
            .collect()
    }

    /// The key under which its files list servers.
    pub fn servers_key(self) -> &'static str {
        match self {
            Self::VsCode => "servers",
            Self::Codex => "mcp_servers",
            Self::OpenCode => "mcp",
            _ => "mcpServers",
        }
    }

    /// An entry with `command`, `args` and `env`, as all clients but OpenCode write it.
    pub fn usual_form(self, entry: &Value) -> Value {
        let Some(fields) = entry.as_object().filter(|_| self == Self::OpenCode) else {
            return entry.clone();
        };
        let mut usual = Object::new();
        for (key, value) in fields {
            match (
                key.as_str(),
                value.as_array().and_then(|it| it.split_first()),
            ) {
                ("command", Some((program, args))) => {
                    usual.insert("command".into(), program.clone());
                    usual.insert("args".into(), args.into());
                }
                ("environment", _) => drop(usual.insert("env".into(), value.clone())),
                _ => drop(usual.insert(key.clone(), value.clone())),
            }
        }
        usual.into()
    }

    /// The other way round.
    pub fn own_form(self, mut entry: Object) -> Value {
        if self == Self::OpenCode {
            let args = entry.shift_remove("args").unwrap_or_default();
            let args = args.as_array().into_iter().flatten();
            let words = entry
                .get("command")
                .into_iter()
                .chain(args)
                .cloned()
                .collect();
            entry.insert("command".into(), words);
            let env = entry.shift_remove("env");
            entry.extend(env.map(|env| ("environment".into(), env)));
        }
        entry.into()
    }
}

impl ConfigFile {
    pub fn sections(&self, root: &Object) -> Vec<Section> {
        let key = self.client.servers_key();
        let mut sections = vec![Section {
            keys: vec![key.into()],
            project: self.project.clone(),
            scope: self
                .project
                .as_ref()
                .map_or(Scope::User, |_| Scope::Project),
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
                scope: Scope::Local,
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
