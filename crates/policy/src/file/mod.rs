//! The file's form: from text to a tree whose keys and types are known to be right.

mod conform;
pub(crate) mod document;
pub(crate) mod expand;
mod keys;
pub(crate) mod lacks;
mod node;
mod packed;
pub(crate) mod schema;
mod shape;

pub(crate) use node::{Kind, Node};

use crate::Finding;

/// What does not conform is reported and left out of the tree, so that later checks still run.
pub(crate) fn read(name: &str, text: &str, findings: &mut Vec<Finding>) -> Node {
    let tree = Node::parse(name, text).map_err(|finding| findings.push(finding));
    tree.ok()
        .and_then(|tree| conform::conform(tree, &keys::FILE, "the file", findings))
        .unwrap_or_else(|| Node::empty_map(crate::Place::whole(name, text)))
}
