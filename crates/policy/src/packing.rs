//! A loaded policy as bytes, from which a short process loads it again without parsing or checking it.
//!
//! They hold the file's text as it is written, and nothing of the environment.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::decide::flow::FlowUse;
use crate::file::{Kind, Node};
use crate::model::rules::{PackedRule, Rules};
use crate::{Env, Finding, Place, Policy};

#[derive(Serialize, Deserialize)]
struct Packed<'a> {
    name: &'a str,
    document: &'a str,
    /// Without the workspace's rules.
    tree: &'a [u8],
    rules: Vec<PackedRule>,
    /// Finding this out would read every rule.
    flow_use: FlowUse,
}

impl Policy {
    /// `None` for one that was itself unpacked.
    pub fn pack(&self) -> Option<Vec<u8>> {
        let rules = self.0.tree.items_of("rules");
        if rules.len() != self.0.layer.rules.iter().count() {
            return None;
        }
        let mut tree = self.0.tree.clone();
        if let Kind::Map(members) = &mut tree.kind {
            members.shift_remove("rules");
        }
        let packed = Packed {
            name: self.name(),
            document: self.document_text(),
            tree: &tree.pack()?,
            flow_use: self.flow_use(),
            rules: rules.iter().map(PackedRule::of).collect::<Option<_>>()?,
        };
        postcard::to_allocvec(&packed).ok()
    }

    /// `None` also where `env` makes it wrong.
    ///
    /// The caller sees to it that these are the very bytes that this build's [`Policy::pack`] gave.
    pub fn unpack(bytes: &[u8], env: Env) -> Option<Self> {
        let packed: Packed = postcard::from_bytes(bytes).ok()?;
        let whole = Place::whole(packed.name, "");
        let mut policy = Self::build(Node::unpack(packed.tree, &whole)?, env, Vec::new());
        let parts = Arc::get_mut(&mut policy.0)?;
        if parts.findings.iter().any(Finding::is_error) {
            return None;
        }
        parts.layer.rules = Rules::packed(packed.rules, &whole);
        parts.document = packed.document.to_owned().into();
        parts.flow_use = packed.flow_use.into();
        Some(policy)
    }
}
