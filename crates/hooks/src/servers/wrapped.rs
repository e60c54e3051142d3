//! Whether a call reaches its server through this same gate, which then judges it with the server's hints.

use std::path::{Path, PathBuf};

use askfirst_edit::{self as edit, Object};
use askfirst_policy::Policy;
use serde_json::Value;

use super::readings;
use super::spelling::may_be;
use crate::guard::real;
use crate::{Client, McpTool};

/// The servers in a host's settings for one folder.
#[derive(Default)]
pub struct Entries {
    entries: Vec<(String, Value)>,
    /// Every file could be read.
    is_complete: bool,
}

impl Entries {
    pub fn read(client: Client, home: &Path, folder: &Path) -> Self {
        let mut files: Vec<_> = folder
            .ancestors()
            .flat_map(|at| client.files(home, at))
            .collect();
        files.sort_by(|left, right| left.path.cmp(&right.path));
        files.dedup_by(|left, right| left.path == right.path);
        let mut found = Self {
            entries: Vec::new(),
            is_complete: true,
        };
        for file in files {
            let text = edit::read(&file.path).map(Option::unwrap_or_default);
            let Ok(root) = text.and_then(|text| client.format().parse(&text)) else {
                found.is_complete = false;
                continue;
            };
            for section in file.sections(&root) {
                let project = section.project.as_ref();
                if project.is_none_or(|project| folder.starts_with(project)) {
                    let servers = section.servers(&root).cloned();
                    found.entries.extend(servers.into_iter().flatten());
                }
            }
        }
        found
    }

    pub fn names(&self) -> Vec<&str> {
        self.entries.iter().map(|(name, _)| name.as_str()).collect()
    }
}

pub struct ThisGate<'a> {
    pub policy: &'a Policy,
    pub config: &'a Path,
    /// The policy of an `askfirst mcp` that names none.
    pub default_config: Option<&'a Path>,
    pub agent: Option<&'a str>,
    pub folder: &'a Path,
}

impl ThisGate<'_> {
    pub fn judges(&self, tool: &McpTool, entries: &Entries) -> bool {
        let (names, connection) = match tool {
            McpTool::Joined(joined) => {
                let servers = readings(joined).into_iter().map(|(server, _)| server);
                (servers.collect(), &[][..])
            }
            McpTool::Exact {
                server, connection, ..
            } => match (server.as_str(), connection.as_slice()) {
                // Cursor may give a server's name in place of its command.
                ("", [name]) if !name.contains('/') => (vec![name.as_str()], &[][..]),
                (server, connection) => (vec![server], connection),
            },
        };
        if !connection.is_empty() {
            // The event lacks the entry's `env`, which may name another policy.
            let mut alike = entries.entries.iter().map(|(_, entry)| entry);
            let entry = alike.find(|entry| words_of(entry) == connection);
            return self.is_reached_by(connection, entry.and_then(environment));
        }
        // Hosts differ on which file wins, so every entry of that name must be this gate.
        let named: Vec<&Value> = (entries.entries.iter())
            .filter(|(key, _)| names.iter().any(|name| may_be(name, key)))
            .map(|(_, entry)| entry)
            .collect();
        if named.is_empty() {
            let bare = ["askfirst", "mcp"].map(String::from);
            return entries.is_complete && names == ["askfirst"] && self.is_reached_by(&bare, None);
        }
        entries.is_complete && named.iter().all(|entry| self.is_entry(entry))
    }

    /// Whether an entry of a client's file leads to this gate.
    pub fn is_entry(&self, entry: &Value) -> bool {
        self.is_reached_by(&words_of(entry), environment(entry))
    }

    fn is_reached_by(&self, connection: &[String], env: Option<&Object>) -> bool {
        let Some((program, args)) = connection.split_first() else {
            return false;
        };
        if program.contains("://") {
            return self.listens_at(program);
        }
        let is_named =
            program == "askfirst" || (program.starts_with('/') && program.ends_with("/askfirst"));
        let is_this_program =
            is_named || std::env::current_exe().is_ok_and(|own| real(program.as_ref()) == own);
        // Another policy file, which a cloned repository could bring, is another gate.
        let variable = |name: &str| env?.get(name)?.as_str();
        let configs = match flag(args, "--config").or(variable("ASKFIRST_CONFIG")) {
            Some(named) => vec![self.folder.join(named)],
            // These move the default file.
            None if variable("HOME").or(variable("XDG_CONFIG_HOME")).is_some() => Vec::new(),
            None => self.unnamed_configs(),
        };
        is_this_program
            && args.iter().any(|arg| arg == "mcp")
            && !args.iter().any(|arg| arg == "--")
            && !configs.is_empty()
            && configs.iter().all(|path| real(path) == real(self.config))
            && (self.agent.is_none() || flag(args, "--agent") == self.agent)
    }

    /// What a gate may run that is told of no policy. Some hosts hand it their environment, and some do not.
    fn unnamed_configs(&self) -> Vec<PathBuf> {
        let inherited = std::env::var_os("ASKFIRST_CONFIG").map(|it| self.folder.join(it));
        let default = self.default_config.filter(|it| it.exists());
        inherited
            .into_iter()
            .chain(default.map(PathBuf::from))
            .collect()
    }

    fn listens_at(&self, url: &str) -> bool {
        let settings = self.policy.settings();
        let listen = settings.listen.iter().flatten();
        let mut bases = listen
            .map(|address| format!("http://{address}"))
            .chain(settings.public_url.iter().flatten().cloned());
        bases.any(|base| url.trim_end_matches('/') == format!("{}/mcp", base.trim_end_matches('/')))
    }
}

/// The value of the last `name`, which is the one that counts.
fn flag<'a>(args: &'a [String], name: &str) -> Option<&'a str> {
    args.iter()
        .enumerate()
        .rev()
        .find_map(|(at, arg)| match arg.strip_prefix(name)? {
            "" => args.get(at + 1).map(String::as_str),
            rest => rest.strip_prefix('='),
        })
}

fn environment(entry: &Value) -> Option<&Object> {
    entry.get("env")?.as_object()
}

/// An entry's command and arguments, or its URL.
fn words_of(entry: &Value) -> Vec<String> {
    let start = ["command", "url", "httpUrl"]
        .iter()
        .find_map(|key| entry.get(key));
    let args = entry.get("args").and_then(Value::as_array);
    start
        .into_iter()
        .chain(args.into_iter().flatten())
        .filter_map(Value::as_str)
        .map(str::to_owned)
        .collect()
}
