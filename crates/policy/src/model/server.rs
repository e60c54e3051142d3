//! How to reach an MCP server.

use std::time::Duration;

use indexmap::IndexMap;

use crate::file::Node;
use crate::file::expand::{Reader, Resolved};
use crate::{Finding, Place};

#[derive(Debug, Clone)]
pub struct Server {
    pub name: String,
    pub connection: Resolved<Connection>,
    pub timeout: Option<Duration>,
    /// It gets the gate's whole environment, under its own `env`.
    pub inherit_env: bool,
    /// Under a client's gate it starts in that gate's folder, and `cwd` is for other times.
    pub inherit_cwd: bool,
    pub oauth: Resolved<Oauth>,
    pub forward_caller: bool,
    pub on_change: OnChange,
    pub at: Place,
    /// Its settings before variables are filled in, to tell whether two are the same.
    pub(crate) written: Vec<Option<serde_json::Value>>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Connection {
    Stdio {
        command: String,
        args: Vec<String>,
        env: IndexMap<String, String>,
        cwd: Option<String>,
    },
    Http {
        url: String,
        headers: IndexMap<String, String>,
    },
}

/// What `askfirst login` goes by where its flags say nothing.
#[derive(Clone, Default)]
pub struct Oauth {
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
    pub scopes: Vec<String>,
    pub redirect_uri: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnChange {
    Notify,
    Hide,
}

opaque_debug!(Connection);
opaque_debug!(Oauth);

const STDIO: [&str; 6] = [
    "command",
    "args",
    "env",
    "cwd",
    "inherit_env",
    "inherit_cwd",
];
const HTTP: [&str; 3] = ["url", "headers", "oauth"];
const OF_THE_SERVER: [&str; 3] = ["timeout", "forward_caller", "on_change"];

impl Server {
    /// `None` for an entry that holds no connection.
    pub(crate) fn read(name: &str, node: &Node, reader: &mut Reader) -> Option<Self> {
        let (connection, misplaced, why) = if node.get("command").is_some() {
            (
                Some(stdio(node, reader)),
                HTTP.to_vec(),
                "cannot stand beside `command`",
            )
        } else if node.get("url").is_some() {
            (
                Some(http(node, reader)),
                STDIO.to_vec(),
                "cannot stand beside `url`",
            )
        } else {
            let keys = [&STDIO[..], &HTTP, &OF_THE_SERVER].concat();
            (None, keys, "belongs beside the server's `command` or `url`")
        };
        for (key, value) in node.members().filter(|(key, _)| misplaced.contains(key)) {
            reader.report(Finding::error(
                "value.invalid",
                &value.at,
                format!("`{key}` {why}"),
            ));
        }
        if name.is_empty() || name.contains(['/', '*']) {
            let message = format!("`{name}` cannot be a server's name");
            reader
                .report(Finding::error("name.invalid", &node.at, message).fix("leave out / and *"));
        }
        Some(Self {
            name: name.to_owned(),
            connection: connection?,
            timeout: node.duration("timeout"),
            inherit_env: node.on("inherit_env"),
            inherit_cwd: node.on("inherit_cwd"),
            oauth: node
                .get("oauth")
                .map_or(Ok(Oauth::default()), |it| oauth(it, reader)),
            forward_caller: node.on("forward_caller"),
            on_change: match node.is("on_change", "hide") {
                true => OnChange::Hide,
                false => OnChange::Notify,
            },
            at: node.at.clone(),
            written: (STDIO.iter().chain(&HTTP))
                .map(|key| node.get(key).map(Node::json))
                .collect(),
        })
    }

    pub(crate) fn same_as(&self, other: &Server) -> bool {
        let own = |s: &Server| (s.timeout, s.forward_caller, s.on_change);
        self.written == other.written && own(self) == own(other)
    }
}

fn stdio(node: &Node, reader: &mut Reader) -> Resolved<Connection> {
    Ok(Connection::Stdio {
        command: reader.required(node, "command")?,
        args: (node.items_of("args").iter())
            .map(|arg| reader.expand(arg))
            .collect::<Resolved<_>>()?,
        env: reader.map(node, "env")?,
        cwd: reader.optional(node, "cwd")?,
    })
}

fn http(node: &Node, reader: &mut Reader) -> Resolved<Connection> {
    Ok(Connection::Http {
        url: reader.url(node, "url")?.unwrap_or_default(),
        headers: reader.map(node, "headers")?,
    })
}

fn oauth(node: &Node, reader: &mut Reader) -> Resolved<Oauth> {
    Ok(Oauth {
        client_id: reader.optional(node, "client_id")?,
        client_secret: reader.optional(node, "client_secret")?,
        scopes: node.texts("scopes").unwrap_or_default(),
        redirect_uri: reader.url(node, "redirect_uri")?,
    })
}
