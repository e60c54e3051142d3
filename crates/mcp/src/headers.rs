//! The HTTP headers that mirror a request's body in the new era.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use http::{HeaderName, HeaderValue};

use crate::json::{Object, Raw};

pub const VERSION: HeaderName = HeaderName::from_static("mcp-protocol-version");
pub const SESSION: HeaderName = HeaderName::from_static("mcp-session-id");
pub const METHOD: HeaderName = HeaderName::from_static("mcp-method");
pub const NAME: HeaderName = HeaderName::from_static("mcp-name");

const ANNOTATION: &str = "x-mcp-header";
const MAX_SCHEMA_DEPTH: usize = 16;

/// The parameter that `Mcp-Name` mirrors for this method.
pub fn named_by(method: &str) -> Option<&'static str> {
    match method {
        "tools/call" | "prompts/get" => Some("name"),
        "resources/read" => Some("uri"),
        "tasks/get" | "tasks/update" | "tasks/cancel" => Some("taskId"),
        _ => None,
    }
}

/// `text` as a header value, in Base64 where it would not survive as it is.
pub fn encode(text: &str) -> Option<HeaderValue> {
    let printable = text.bytes().all(|b| (0x20..0x7f).contains(&b));
    if printable && text.trim() == text && base64_body(text).is_none() {
        return HeaderValue::from_str(text).ok();
    }
    HeaderValue::try_from(format!("=?base64?{}?=", BASE64_STANDARD.encode(text))).ok()
}

pub fn decode(value: &HeaderValue) -> Option<Cow<'_, str>> {
    let text = value.to_str().ok()?;
    match base64_body(text) {
        Some(body) => String::from_utf8(BASE64_STANDARD.decode(body).ok()?)
            .ok()
            .map(Cow::Owned),
        None => Some(Cow::Borrowed(text)),
    }
}

fn base64_body(text: &str) -> Option<&str> {
    text.strip_prefix("=?base64?")?.strip_suffix("?=")
}

/// An argument that a tool's schema wants repeated in an `Mcp-Param-*` header.
#[derive(Debug, Clone)]
pub struct Mirrored {
    pub header: HeaderName,
    path: Vec<String>,
}

impl Mirrored {
    /// Those of a tool's definition.
    pub fn of(tool: &str) -> Vec<Self> {
        let mut found = Vec::new();
        if tool.contains(ANNOTATION)
            && let Some(schema) = Raw::from(tool.to_owned()).at(&["inputSchema"])
        {
            collect(&schema, &mut Vec::new(), &mut found);
        }
        found
    }

    /// What the header must say for these arguments; `None` if it must be absent.
    pub fn value(&self, arguments: &Raw) -> Option<String> {
        let value = arguments.at(&self.path)?;
        match value.text() {
            Some(text) => Some(text.into_owned()),
            None if value.as_str().starts_with(['{', '[', 'n']) => None,
            None => Some(value.to_string()),
        }
    }
}

fn collect(schema: &Raw, path: &mut Vec<String>, found: &mut Vec<Mirrored>) {
    let schema = Object::or_empty(Some(schema));
    if let Some(name) = schema.text(ANNOTATION)
        && let Ok(header) = HeaderName::try_from(format!("mcp-param-{name}"))
    {
        found.push(Mirrored {
            header,
            path: path.clone(),
        });
    }
    if path.len() < MAX_SCHEMA_DEPTH {
        for (key, property) in Object::or_empty(schema.get("properties")).iter() {
            path.push(key.to_owned());
            collect(property, path, found);
            path.pop();
        }
    }
}
