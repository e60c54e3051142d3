//! An agent's settings.

use std::time::Duration;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::entry::{Entry, roles};
use super::layer::Layer;
use crate::file::Node;
use crate::file::expand::Reader;
use crate::{Place, Placed};

#[derive(Debug, Clone)]
pub struct Agent {
    pub name: String,
    pub description: Option<String>,
    /// `None` admits everyone.
    pub roles: Option<Placed<Vec<String>>>,
    pub no_approver: bool,
    pub hold: Option<Duration>,
    /// Whether to answer with MCP tasks where the client declares them.
    pub tasks: bool,
    pub model: Option<String>,
    pub instructions: Option<String>,
    pub subtasks: bool,
    pub members: Vec<String>,
    pub memory: bool,
    pub overview: Option<Overview>,
    pub limits: TurnLimits,
    pub at: Place,
    pub(crate) servers: Option<IndexMap<String, Entry>>,
    pub(crate) tools: Option<Vec<String>>,
    pub(crate) layer: Layer,
}

#[derive(Debug, Clone)]
pub struct Overview {
    /// The name that the agent sees.
    pub tool: String,
    pub arguments: Value,
    pub at: Place,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TurnLimits {
    pub steps: u32,
    pub depth: u32,
    pub time: Duration,
}

impl Agent {
    pub fn admits(&self, caller_roles: &[String]) -> bool {
        let fits = |roles: &Placed<Vec<String>>| roles.iter().any(|r| caller_roles.contains(r));
        self.roles.as_ref().is_none_or(fits)
    }

    pub(crate) fn read(name: &str, node: &Node, reader: &mut Reader) -> Self {
        let limits = node.get("limits");
        let source = node
            .get("overview")
            .and_then(|overview| overview.get("source"));
        Self {
            name: name.to_owned(),
            description: node.text("description"),
            roles: roles(node),
            no_approver: node.on("no_approver"),
            hold: node.duration("hold"),
            tasks: node.flag("tasks").unwrap_or(true),
            model: node.text("model"),
            instructions: node.text("instructions"),
            subtasks: node.on("subtasks"),
            members: node.texts("members").unwrap_or_default(),
            memory: node.on("memory"),
            overview: source.map(|source| Overview {
                tool: source.text("tool").unwrap_or_default(),
                arguments: source.get("arguments").map_or(json!({}), Node::json),
                at: source.at.clone(),
            }),
            limits: TurnLimits {
                steps: limits.and_then(|l| l.number("steps")).unwrap_or(50),
                depth: limits.and_then(|l| l.number("depth")).unwrap_or(3),
                time: (limits.and_then(|l| l.duration("time"))).unwrap_or(Duration::from_mins(10)),
            },
            at: node.at.clone(),
            servers: node.get("servers").map(|servers| {
                let entry = |(name, node): (&str, _)| (name.to_owned(), Entry::read(node, reader));
                servers.members().map(entry).collect()
            }),
            tools: node.texts("tools"),
            layer: Layer::read(node, Some(name), reader),
        }
    }
}
