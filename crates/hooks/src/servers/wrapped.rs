//! Whether a call reaches its server through this same gate, which then judges it with the server's hints.

use std::path::{Path, PathBuf};

use askfirst_edit::Object;
use askfirst_policy::Policy;
use serde_json::Value;

use super::entries::{Entries, Entry, words_of};
use super::spelling::may_be;
use crate::guard::real;
use crate::wiring::flag;
use crate::{JoinedName, McpTool};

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
        let (server, connection) = match tool {
            McpTool::Joined(joined) => return self.judges_joined(joined, entries),
            McpTool::Exact {
                server, connection, ..
            } => (server, connection),
        };
        let line = connection.join(" ");
        // Cursor may give a server's name in place of its command.
        if line.is_empty() || line == *server || (server.is_empty() && !line.contains(['/', ' '])) {
            let name = if server.is_empty() { &line } else { server };
            let named = entries.in_use().filter(|entry| entry.name == *name);
            return self.are_all(named.collect(), name, entries);
        }
        // An entry has the words apart, and an `env` that may name another policy.
        let mut alike = entries
            .all
            .iter()
            .filter(|it| words_of(&it.value).join(" ") == line)
            .peekable();
        match connection.as_slice() {
            _ if alike.peek().is_some() => alike.all(|entry| self.is_entry(&entry.value)),
            [line] => self.is_reached_by(&split(line), None),
            words => self.is_reached_by(words, None),
        }
    }

    fn judges_joined(&self, joined: &JoinedName, entries: &Entries) -> bool {
        let readings = joined.readings();
        let named = match &joined.server {
            Some((name, Some(scope))) => {
                let all = entries.all.iter();
                all.filter(|it| it.name == *name && it.scope == *scope)
                    .collect()
            }
            Some((name, None)) => entries.in_use().filter(|it| it.name == *name).collect(),
            None => {
                let is_meant = |entry: &&Entry| {
                    let mut servers = readings.iter().map(|(server, _)| server);
                    servers.any(|server| may_be(server, &entry.name, joined.sign()))
                };
                entries.in_use().filter(is_meant).collect()
            }
        };
        let is_elsewhere = matches!(joined.server, Some((_, Some(_))));
        let name = match readings.as_slice() {
            [(server, _)] if !is_elsewhere => server,
            _ => "",
        };
        self.are_all(named, name, entries)
    }

    /// Hosts differ on which file wins, so every entry of a name must be this gate.
    fn are_all(&self, named: Vec<&Entry>, name: &str, entries: &Entries) -> bool {
        if !entries.unread.is_empty() {
            return false;
        }
        if named.is_empty() {
            return name == "askfirst" && self.runs_this_policy(&[], None);
        }
        named.iter().all(|entry| self.is_entry(&entry.value))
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
        is_this_program
            && args.iter().any(|arg| arg == "mcp")
            && !args.iter().any(|arg| arg == "--")
            && self.runs_this_policy(args, env)
    }

    /// Whether askfirst, started with `args` and `env`, judges as this gate does.
    /// Another policy file, which a cloned repository could bring, is another gate.
    pub fn runs_this_policy(&self, args: &[String], env: Option<&Object>) -> bool {
        let variable = |name: &str| env?.get(name)?.as_str();
        let configs = match flag(args, "--config").or(variable("ASKFIRST_CONFIG")) {
            Some(named) => vec![self.folder.join(named)],
            // These move the default file.
            None if variable("HOME").or(variable("XDG_CONFIG_HOME")).is_some() => Vec::new(),
            None => self.unnamed_configs(),
        };
        !configs.is_empty()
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

fn environment(entry: &Value) -> Option<&Object> {
    entry.get("env")?.as_object()
}

/// Parts a gate's command line whose words were joined with spaces, although paths may hold spaces too.
fn split(line: &str) -> Vec<String> {
    let mut parts = line.split(" --");
    let start = parts.next().unwrap_or_default();
    let mut words = match start.strip_suffix(" mcp") {
        Some(program) if !program.contains(' ') || Path::new(program).is_file() => {
            vec![program.to_owned(), "mcp".into()]
        }
        _ => vec![line.to_owned()],
    };
    for part in parts {
        match part.split_once(' ').filter(|(name, _)| !name.contains('=')) {
            Some((name, value)) => words.extend([format!("--{name}"), value.into()]),
            None => words.push(format!("--{part}")),
        }
    }
    words
}
