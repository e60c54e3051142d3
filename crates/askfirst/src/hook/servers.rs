//! MCP calls that a hook sees: which server they go to, and whether something else judges them anyway.

use std::path::{Path, PathBuf};

use askfirst_policy::{Connection, HOST, Policy};
use serde_json::Value;

use super::Host;
use super::event::McpTool;
use super::paths::real;
use crate::edit::{self, Format, Object};
use crate::setup::Client;

/// Claude Code and Codex put only letters, digits and `_` into the name that they give an MCP tool.
fn same_name(left: &str, right: &str) -> bool {
    let plain = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    plain(left) == plain(right)
}

/// Each `(server, tool)` that the call may be, in the policy's own spelling.
pub fn names_in(policy: &Policy, tool: &McpTool) -> Vec<(String, String)> {
    let server = server_in(policy, tool);
    if !tool.is_mangled {
        return vec![(server, tool.name.clone())];
    }
    let document = policy.document();
    let is_listed = policy.servers().contains_key(&server);
    let servers = if is_listed {
        [server].into()
    } else {
        spellings(&document, &server)
    };
    let tools = spellings(&document, &tool.name);
    servers
        .iter()
        .flat_map(|server| tools.iter().map(|tool| (server.clone(), tool.clone())))
        .collect()
}

/// The ways in which the policy writes `name`. Where it does not, a pattern may still fit either usual form.
fn spellings(document: &Value, name: &str) -> Vec<String> {
    let (mut unread, mut found) = (vec![document], Vec::new());
    while let Some(value) = unread.pop() {
        let keys = value
            .as_object()
            .into_iter()
            .flat_map(|object| object.keys().map(String::as_str));
        for word in keys
            .chain(value.as_str())
            .flat_map(|text| text.split(['/', ':']))
        {
            if word.len() == name.len() && !word.contains('*') && same_name(word, name) {
                found.push(word.to_owned());
            }
        }
        unread.extend(value.as_array().into_iter().flatten());
        unread.extend(value.as_object().into_iter().flat_map(Object::values));
    }
    if found.is_empty() {
        found = vec![name.replace('_', "-"), name.to_owned()];
    }
    found.dedup();
    found
}

fn server_in(policy: &Policy, tool: &McpTool) -> String {
    let connects_alike = |connection: &Connection| match connection {
        Connection::Stdio { command, args, .. } => {
            [command].into_iter().chain(args).eq(&tool.connection)
        }
        Connection::Http { url, .. } => [url].into_iter().eq(&tool.connection),
    };
    // Cursor may give a server's name in place of its command.
    let given = if tool.server.is_empty() {
        tool.connection.join(" ")
    } else {
        tool.server.clone()
    };
    let servers = policy.servers();
    let named = servers.get(&given).or_else(|| {
        servers
            .values()
            .find(|server| same_name(&server.name, &given))
    });
    let connected = || {
        servers
            .values()
            .find(|server| server.connection.as_ref().is_ok_and(connects_alike))
    };
    match named.or_else(connected) {
        Some(server) => server.name.clone(),
        // A command line may hold secrets, and no server may pass for the host's own tools.
        None if tool.server.is_empty() || tool.server == HOST => "mcp".into(),
        None => tool.server.clone(),
    }
}

/// The places where a host keeps its settings for one working folder.
pub struct HostFiles<'a> {
    pub host: Host,
    pub home: &'a Path,
    pub folder: &'a Path,
    /// This gate's policy file.
    pub config: &'a Path,
}

impl HostFiles<'_> {
    fn client(&self) -> Client {
        match self.host {
            Host::Claude => Client::ClaudeCode,
            Host::Codex => Client::Codex,
            Host::Gemini => Client::Gemini,
            Host::Cursor => Client::Cursor,
        }
    }

    /// Whether the call reaches its server through this gate, which then judges it with the server's hints.
    pub fn is_behind_gate(&self, policy: &Policy, tool: &McpTool) -> bool {
        let name = match (tool.server.as_str(), tool.connection.as_slice()) {
            _ if self.is_gate(policy, &tool.connection) => return true,
            (name, []) => name,
            ("", [name]) if !name.contains('/') => name,
            _ => return false,
        };
        // Hosts differ on which file wins, so every entry of that name must be this gate.
        match self.connections(name) {
            Some(found) if found.is_empty() => name == "askfirst",
            Some(found) => found
                .iter()
                .all(|connection| self.is_gate(policy, connection)),
            None => false,
        }
    }

    fn is_gate(&self, policy: &Policy, connection: &[String]) -> bool {
        let Some((program, args)) = connection.split_first() else {
            return false;
        };
        if program.contains("://") {
            let settings = policy.settings();
            let listen = settings
                .listen
                .iter()
                .flatten()
                .map(|address| format!("http://{address}"));
            let mut bases = listen.chain(settings.public_url.iter().flatten().cloned());
            return bases.any(|base| {
                program.trim_end_matches('/') == format!("{}/mcp", base.trim_end_matches('/'))
            });
        }
        let is_named =
            program == "askfirst" || (program.starts_with('/') && program.ends_with("/askfirst"));
        let is_this_program =
            is_named || std::env::current_exe().is_ok_and(|own| real(program.as_ref()) == own);
        // Another policy file, which a cloned repository could bring, is another gate.
        let mut configs = args
            .iter()
            .enumerate()
            .filter_map(|(at, arg)| match arg.as_str() {
                "--config" => args.get(at + 1).map(String::as_str),
                _ => arg.strip_prefix("--config="),
            });
        is_this_program
            && args.iter().any(|arg| arg == "mcp")
            && !args.iter().any(|arg| arg == "--")
            && configs.all(|path| real(&self.folder.join(path)) == real(self.config))
    }

    /// How each entry called `name` connects. `None` where a file cannot be read.
    fn connections(&self, name: &str) -> Option<Vec<Vec<String>>> {
        let mut files: Vec<_> = self
            .folder
            .ancestors()
            .flat_map(|at| self.client().files(self.home, at))
            .collect();
        files.sort_by(|left, right| left.path.cmp(&right.path));
        files.dedup_by(|left, right| left.path == right.path);
        let mut found = Vec::new();
        for file in files {
            let Some(text) = edit::read(&file.path).ok()? else {
                continue;
            };
            let root = file.client.format().parse(&text).ok()?;
            for section in file.sections(&root) {
                let applies = section
                    .project
                    .as_ref()
                    .is_none_or(|project| self.folder.starts_with(project));
                let servers = section
                    .keys
                    .iter()
                    .try_fold(&root, |object, key| object.get(key)?.as_object());
                let entries = servers.filter(|_| applies).into_iter().flatten();
                found.extend(
                    entries
                        .filter(|(key, _)| same_name(key, name))
                        .map(|(_, entry)| connection(entry)),
                );
            }
        }
        Some(found)
    }

    /// Whether Cursor will also run this hook on `event`, for every call.
    pub fn has_cursor_hook(&self, event: &str) -> bool {
        let path: PathBuf = self.home.join(".cursor/hooks.json");
        let root: Option<Object> = edit::read(&path)
            .ok()
            .flatten()
            .and_then(|text| Format::Json.parse(&text).ok());
        let commands = |event: &str| -> Vec<Value> {
            let entries = root
                .as_ref()
                .and_then(|root| root.get("hooks")?.get(event)?.as_array());
            let unfiltered = entries
                .into_iter()
                .flatten()
                .filter(|entry| entry.get("matcher").is_none());
            unfiltered
                .filter_map(|entry| entry.get("command").cloned())
                .collect()
        };
        let is_ours = |command: &Value| {
            command
                .as_str()
                .is_some_and(|text| text.contains(" hook cursor"))
        };
        let later = commands(event);
        commands("preToolUse")
            .iter()
            .any(|command| is_ours(command) && later.contains(command))
    }
}

fn connection(entry: &Value) -> Vec<String> {
    // The variable would name a policy file, like `--config`.
    let config = entry
        .pointer("/env/ASKFIRST_CONFIG")
        .and_then(Value::as_str)
        .map(|path| format!("--config={path}"));
    let start = ["command", "url", "httpUrl"]
        .iter()
        .find_map(|key| entry.get(key));
    let args = entry
        .get("args")
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    start
        .into_iter()
        .chain(args)
        .filter_map(Value::as_str)
        .map(str::to_owned)
        .chain(config)
        .collect()
}
