//! The policy apart from the machine that it runs on: what the store keeps and the API edits.

use indexmap::IndexMap;
use serde_json::Value;

use super::conform::choose;
use super::keys::FILE;
use super::node::{Kind, Node};
use super::shape::{Key, Shape};
use crate::Finding;

pub(crate) fn policy_part(file: &Node) -> Value {
    strip(file, &FILE)
}

/// `document` with the connection and machine settings of `file`.
pub(crate) fn graft(mut document: Node, file: &Node, findings: &mut Vec<Finding>) -> Node {
    // A server that the document does not mention keeps the file's whole entry, guards included.
    if let Kind::Map(top) = &mut document.kind
        && let Some(servers) = file.get("servers")
    {
        let kept = top
            .entry("servers".into())
            .or_insert_with(|| servers.clone());
        if let Kind::Map(kept) = &mut kept.kind {
            for (name, server) in servers.members() {
                kept.entry(name.into()).or_insert_with(|| server.clone());
            }
        }
    }
    add_templates(&mut document, file);
    merge(&mut document, Some(file), &FILE, findings);
    document
}

/// A server that comes from the file brings the templates of its cards along.
fn add_templates(document: &mut Node, file: &Node) {
    let entries = document.members_of("servers").map(|(_, entry)| entry);
    let named = entries
        .flat_map(|entry| entry.items_of("tools"))
        .filter_map(|tool| tool.get("confirm")?.text("template"));
    let wanted: Vec<_> = named
        .filter_map(|name| Some((file.get("templates")?.get(&name)?.clone(), name)))
        .collect();
    let Kind::Map(top) = &mut document.kind else {
        return;
    };
    for (template, name) in wanted {
        let templates = top.entry("templates".into());
        let templates = templates.or_insert_with(|| Node::empty_map(template.at.clone()));
        if let Kind::Map(templates) = &mut templates.kind {
            templates.entry(name).or_insert(template);
        }
    }
}

fn strip(node: &Node, shape: &Shape) -> Value {
    match choose(shape, &node.kind) {
        Shape::Map(value) if !matches!(value, Shape::Any) => node
            .members()
            .map(|(name, member)| (name, strip(member, value)))
            .collect(),
        Shape::Object(keys) => node
            .members()
            .filter_map(|(name, member)| {
                let key = Key::find(keys, name).filter(|key| !key.file_only)?;
                Some((name, strip(member, &key.shape)))
            })
            .collect(),
        _ => node.json(),
    }
}

fn merge(node: &mut Node, file: Option<&Node>, shape: &Shape, findings: &mut Vec<Finding>) {
    let shape = choose(shape, &node.kind);
    let Kind::Map(members) = &mut node.kind else {
        return;
    };
    match shape {
        Shape::Map(value) => {
            for (name, member) in members {
                merge(member, file.and_then(|f| f.get(name)), value, findings);
            }
        }
        Shape::Object(keys) => merge_object(members, file, keys, findings),
        _ => {}
    }
}

fn merge_object(
    members: &mut IndexMap<String, Node>,
    file: Option<&Node>,
    keys: &'static [&'static [Key]],
    findings: &mut Vec<Finding>,
) {
    members.retain(|name, member| {
        let Some(key) = Key::find(keys, name) else {
            return false;
        };
        let mut own = file.and_then(|file| file.get(name));
        if key.file_only {
            if own.map(Node::json) != Some(member.json()) {
                let message =
                    format!("`{name}` is a connection setting, which only the file may set");
                let finding = Finding::error("document.connection", &member.at, message);
                findings.push(finding.fix("leave it out here, and change it in the file"));
            }
            return false;
        }
        if name == "http" {
            own = same_request(member, own, findings);
        }
        merge(member, own, &key.shape, findings);
        true
    });
    for (name, member) in file.into_iter().flat_map(Node::members) {
        if Key::find(keys, name).is_some_and(|key| key.file_only) {
            members.insert(name.to_owned(), member.clone());
        }
    }
}

/// The file's `http`, if this one makes the same request. Headers and variables may be secrets, so they go nowhere else.
fn same_request<'a>(
    http: &Node,
    own: Option<&'a Node>,
    findings: &mut Vec<Finding>,
) -> Option<&'a Node> {
    if let Some(own) = own.filter(|own| is_same_request(own, http)) {
        return Some(own);
    }
    if own.is_some_and(|own| own.get("headers").is_some()) {
        let message =
            "this request differs from the file's, so it is sent without the file's headers";
        let finding = Finding::warning("document.connection", &http.at, message);
        findings.push(finding.fix("give it the same method and url in the file"));
    }
    None
}

pub(super) fn is_same_request(one: &Node, other: &Node) -> bool {
    let keys = ["method", "url"];
    keys.iter().all(|key| one.text(key) == other.text(key))
}
