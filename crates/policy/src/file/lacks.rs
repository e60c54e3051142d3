//! What a stored policy names that the file does not supply, such as a server that has been taken out of it.
//!
//! Such a part is left out of use, and stays in the document. So the rest still loads, and a server that returns to the
//! file returns with its guards.

use indexmap::IndexMap;
use serde_json::Value;

use super::document::is_same_request;
use super::node::{Kind, Node};
use crate::{Finding, HOST, Level};

#[derive(Clone)]
pub(crate) struct Lack {
    /// What an edit that brings it in is told.
    pub error: Finding,
    /// What is said while it is out of use.
    advice: &'static str,
    part: Value,
}

impl Lack {
    fn new(part: &Node, code: &'static str, message: String, fix: &str) -> Self {
        Self {
            error: Finding::error(code, &part.at, message).fix(fix),
            advice: "it is not in use; remove it from the policy, or put it back in the file",
            part: part.json(),
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.error.message == other.error.message && self.part == other.part
    }

    pub fn warning(&self) -> Finding {
        let finding = Finding {
            level: Level::Warning,
            ..self.error.clone()
        };
        finding.fix(self.advice)
    }
}

/// Takes those parts out of a `tree` that has got the settings of `file`.
pub(crate) fn take_out(tree: &mut Node, file: &Node) -> Vec<Lack> {
    let mut lacks = Vec::new();
    let servers = take(tree, "servers", |name, entry| {
        name != HOST && !has_connection(entry)
    });
    for (name, entry) in &servers {
        lacks.push(no_server(name, entry, ""));
    }
    let tools = take(tree, "tools", |name, tool| {
        let own = file.get("tools").and_then(|all| all.get(name)?.get("http"));
        tool.get("http").is_some_and(|http| {
            let has_variable = http.text("url").is_some_and(|url| url.contains("${"));
            has_variable && !own.is_some_and(|own| is_same_request(own, http))
        })
    });
    for (name, tool) in &tools {
        let message = format!("only the file may use a variable in a `url`, as `{name}` does");
        let fix = "write the address out, or define this request in the file";
        lacks.push(Lack::new(tool, "document.connection", message, fix));
    }

    let is_shared = |name: &str| name == HOST || file.members_of("servers").any(|it| it.0 == name);
    let is_model = |name: &str| file.members_of("models").any(|it| it.0 == name);
    for (agent, node) in members_of(tree, "agents").into_iter().flatten() {
        // Even with a connection of its own, it would run without the guards of the workspace's entry.
        let held = take(node, "servers", |name, entry| {
            servers.contains_key(name) || !(is_shared(name) || has_connection(entry))
        });
        for (name, entry) in &held {
            lacks.push(no_server(name, entry, &format!(" of agent `{agent}`")));
        }
        let Kind::Map(keys) = &mut node.kind else {
            continue;
        };
        if let Some(Kind::List(held)) = keys.get_mut("tools").map(|it| &mut it.kind) {
            held.retain(|name| !tools.contains_key(name.as_str()));
        }
        if let Some(model) = keys.get("model").filter(|it| !is_model(it.as_str())) {
            let name = model.as_str();
            let message = format!("there is no model `{name}` in the file, for agent `{agent}`");
            let fix = "add it under `models` in the file";
            lacks.push(Lack::new(model, "ref.unknown", message, fix));
            keys.shift_remove("model");
        }
    }
    lacks.extend(take_clients(tree));
    lacks
}

/// The file's OIDC clients whose agent the stored policy does not have. Their tokens are then refused.
fn take_clients(tree: &mut Node) -> Vec<Lack> {
    let agents = Vec::from_iter(tree.members_of("agents").map(|(name, _)| name.to_owned()));
    let Kind::Map(keys) = &mut tree.kind else {
        return Vec::new();
    };
    let Some(oidc) = keys.get_mut("oidc") else {
        return Vec::new();
    };
    let clients = take(oidc, "clients", |_, client| {
        client
            .text("agent")
            .is_some_and(|agent| !agents.contains(&agent))
    });
    let lack = |(id, client): (&String, &Node)| {
        let agent = client.text("agent").unwrap_or_default();
        let message = format!(
            "there is no agent `{agent}` in the stored policy, for the file's OIDC client `{id}`"
        );
        Lack {
            advice: "its tokens are refused; store the agent, or take the client out of the file",
            ..Lack::new(
                client,
                "ref.unknown",
                message,
                "keep it under `agents`, or take the client out of the file",
            )
        }
    };
    clients.iter().map(lack).collect()
}

fn no_server(name: &str, entry: &Node, whose: &str) -> Lack {
    let message = format!("server `{name}`{whose} has no `command` or `url` in the file");
    let fix = "give it a `command` or a `url` in the file";
    Lack::new(entry, "ref.unknown", message, fix)
}

fn has_connection(entry: &Node) -> bool {
    entry.get("command").or(entry.get("url")).is_some()
}

fn members_of<'a>(node: &'a mut Node, key: &str) -> Option<&'a mut IndexMap<String, Node>> {
    let Kind::Map(keys) = &mut node.kind else {
        return None;
    };
    match &mut keys.get_mut(key)?.kind {
        Kind::Map(members) => Some(members),
        _ => None,
    }
}

fn take(
    node: &mut Node,
    key: &str,
    wanted: impl Fn(&str, &Node) -> bool,
) -> IndexMap<String, Node> {
    let members = members_of(node, key).into_iter();
    members
        .flat_map(|members| members.extract_if(.., |name, member| wanted(name, member)))
        .collect()
}
