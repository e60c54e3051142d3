//! Turning an OpenAPI document into HTTP tools.

mod operation;
mod schema;
mod security;
mod yaml;

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::Pattern;

/// The largest document that is read.
const MAX_BYTES: usize = 32 << 20;
const METHODS: [&str; 7] = ["get", "head", "options", "post", "put", "patch", "delete"];

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Used in place of the document's `servers`.
    pub base_url: Option<String>,
    /// Goes before each tool's name.
    pub prefix: String,
    /// Patterns of the tool names to keep, without the prefix; none keeps all.
    pub only: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Imported {
    /// The policy file's `tools`.
    pub tools: Map<String, Value>,
    pub skipped: Vec<Skipped>,
    /// The environment variables that the tools take credentials, or a missing address, from.
    pub variables: BTreeSet<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Skipped {
    /// Such as `POST /pets`.
    pub operation: String,
    pub why: String,
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("the document is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("not valid JSON or YAML: {0}")]
    Syntax(String),
    #[error(
        "not an OpenAPI 3 document: it needs `openapi: 3.0.x` or `3.1.x` (convert Swagger 2 first)"
    )]
    Version,
}

/// Reads OpenAPI 3.0 or 3.1, as JSON or YAML. References to other files are never followed.
pub fn openapi(text: &str, options: &Options) -> Result<Imported, ImportError> {
    let document = parse(text)?;
    let only: Vec<_> = options.only.iter().map(Pattern::new).collect();
    let mut imported = Imported::default();
    let paths = document.get("paths").and_then(Value::as_object);
    for (path, item) in paths
        .into_iter()
        .flatten()
        .filter(|(path, _)| path.starts_with('/'))
    {
        let item = match schema::resolve(&document, item) {
            Ok(item) => item,
            Err(why) => {
                let operation = path.clone();
                imported.skipped.push(Skipped { operation, why });
                continue;
            }
        };
        for method in METHODS {
            let Some(fields) = item.get(method) else {
                continue;
            };
            let found = operation::Operation {
                document: &document,
                item,
                fields,
                method,
                path,
            };
            let name = found.name();
            if !only.is_empty() && !only.iter().any(|pattern| pattern.matches(&name)) {
                continue;
            }
            let operation = format!("{} {path}", method.to_uppercase());
            let base = options
                .base_url
                .clone()
                .or_else(|| found.server())
                .unwrap_or_else(|| {
                    let variable = variable(&document, "URL");
                    imported.variables.insert(variable.clone());
                    format!("${{{variable}}}")
                });
            match found.tool(&base, &mut imported.variables) {
                Ok(tool) => {
                    let name = unused_name(&format!("{}{name}", options.prefix), &imported.tools);
                    imported.tools.insert(name, tool);
                }
                Err(why) => imported.skipped.push(Skipped { operation, why }),
            }
        }
    }
    Ok(imported)
}

fn parse(text: &str) -> Result<Value, ImportError> {
    if text.len() > MAX_BYTES {
        return Err(ImportError::TooLarge);
    }
    let text = text.trim_start_matches('\u{feff}');
    let document: Value = if text.trim_start().starts_with('{') {
        serde_json::from_str(text).map_err(|error| ImportError::Syntax(error.to_string()))?
    } else {
        yaml::parse(text).map_err(ImportError::Syntax)?
    };
    // Unquoted in YAML, `3.1` is a number.
    let version = document
        .get("openapi")
        .map(Value::to_string)
        .unwrap_or_default();
    if version.trim_matches('"').starts_with("3.") {
        Ok(document)
    } else {
        Err(ImportError::Version)
    }
}

/// Model providers take names of up to 64 characters.
fn unused_name(wanted: &str, taken: &Map<String, Value>) -> String {
    let cut = |length: usize| wanted.chars().take(length).collect::<String>();
    let mut name = cut(64);
    if taken.contains_key(&name) {
        // No earlier tool can have been given this count, so one try nearly always does.
        for number in taken.len() + 1.. {
            name = format!("{}_{number}", cut(56));
            if !taken.contains_key(&name) {
                break;
            }
        }
    }
    name
}

/// The prefix keeps a document from naming a variable that holds some other secret.
fn variable(document: &Value, name: &str) -> String {
    let title = document
        .get("info")
        .and_then(|info| text(info, "title"))
        .unwrap_or_default();
    identifier(&format!("OPENAPI {title} {name}"))
        .to_uppercase()
        .replace('-', "_")
}

/// Runs of letters and digits, joined by `_`.
fn identifier(text: &str) -> String {
    let parts = text.split(|c: char| !(c.is_ascii_alphanumeric() || c == '-' || c == '_'));
    parts
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

/// Text of the document, fit for a setting in which `${NAME}` would read the gate's environment.
fn in_query(text: &str) -> String {
    url::form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

fn text<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str()
}

fn list<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    object
        .get(key)
        .and_then(Value::as_array)
        .map_or(&[], Vec::as_slice)
}
