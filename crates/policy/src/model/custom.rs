//! The operator's own tools.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::declaration::Declaration;
use super::entry::Asks;
use crate::file::Node;
use crate::file::expand::{Reader, Resolved};
use crate::{Finding, ToolDef};

#[derive(Debug, Clone)]
pub struct CustomTool {
    /// Its name, description and `parameters`, as an MCP server would list them.
    pub def: Arc<ToolDef>,
    /// The JSON Schema of its arguments; `{"type": "object"}` where the file gives none.
    pub parameters: Value,
    /// `None` for a function tool, which the caller runs.
    pub http: Option<Resolved<Http>>,
    pub origin: Origin,
    pub(crate) method: Option<String>,
    pub(crate) declaration: Declaration,
    pub(crate) direct: bool,
    pub(crate) confirm: Option<Asks>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Http {
    /// In upper case.
    pub method: String,
    /// `{name}` stands for an argument, and only in the path or the query.
    pub url: String,
    pub headers: IndexMap<String, String>,
}

opaque_debug!(Http);

/// Whose word a custom tool's declaration is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Manual,
    Import,
    Ai,
}

impl CustomTool {
    pub(crate) fn read(name: &str, node: &Node, reader: &mut Reader) -> Option<Self> {
        let mut parameters = node.get("parameters").map_or(json!({}), Node::json);
        // MCP clients refuse a whole tool list over one schema that lacks this.
        parameters
            .as_object_mut()?
            .entry("type")
            .or_insert("object".into());
        let description = node.text("description").unwrap_or_default();
        let def = ToolDef::describe(name, &description, &parameters).map_err(|error| {
            reader.report(Finding::error("value.invalid", &node.at, error.to_string()));
        });
        Some(Self {
            def: Arc::new(def.ok()?),
            parameters,
            http: node.get("http").map(|http| Http::read(http, reader)),
            origin: match node.get("origin").map(Node::as_str) {
                Some("import") => Origin::Import,
                Some("ai") => Origin::Ai,
                _ => Origin::Manual,
            },
            method: node.get("http").and_then(|http| http.text("method")),
            declaration: Declaration::read(node, None, reader),
            direct: node.on("direct"),
            confirm: Asks::read(node, reader),
        })
    }
}

impl Http {
    fn read(node: &Node, reader: &mut Reader) -> Resolved<Self> {
        let url = reader.url(node, "url")?.unwrap_or_default();
        let after_scheme = url.split_once("//").map_or(url.as_str(), |(_, rest)| rest);
        let host = after_scheme.split(['/', '?', '#']).next();
        if host.is_some_and(|host| host.contains('{')) {
            let message = "an argument cannot stand in the host of a `url`";
            let finding = Finding::error("value.invalid", &node.at, message);
            reader.report(finding.fix("use {name} only in the path and the query"));
        }
        Ok(Self {
            method: node.text("method").unwrap_or_default(),
            url,
            headers: reader.map(node, "headers")?,
        })
    }
}
