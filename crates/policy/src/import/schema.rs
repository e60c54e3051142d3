//! OpenAPI's schemas as self-contained JSON Schema.

use serde_json::{Map, Value, json};

use super::{list, text};

/// Bounds one argument list, in schemas. Past it, references are followed less deep.
const MAX_SCHEMAS: usize = 1000;
const MAX_NESTING: usize = 24;
const MAX_HOPS: usize = 16;
const MAX_DESCRIPTION: usize = 1000;
const MAX_CHOICES: usize = 500;

/// Keywords that mean the same in both, and hold no schema.
const PLAIN: [&str; 18] = [
    "type",
    "format",
    "title",
    "const",
    "default",
    "pattern",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "uniqueItems",
    "minProperties",
    "maxProperties",
];

/// What a parameter, body or path stands for.
pub fn resolve<'a>(document: &'a Value, mut value: &'a Value) -> Result<&'a Value, String> {
    for _ in 0..MAX_HOPS {
        match text(value, "$ref") {
            Some(reference) => value = target(document, reference)?,
            None => return Ok(value),
        }
    }
    Err("its references go round in a circle".into())
}

fn target<'a>(document: &'a Value, reference: &str) -> Result<&'a Value, String> {
    let Some(pointer) = reference.strip_prefix('#') else {
        return Err(format!(
            "it refers to {reference}, outside the document: bundle the files into one"
        ));
    };
    let pointer = percent_encoding::percent_decode_str(pointer).decode_utf8_lossy();
    document
        .pointer(&pointer)
        .ok_or_else(|| format!("it refers to {reference}, which does not exist"))
}

/// With references written out. Where one comes back to itself or goes too deep, only its type is kept.
pub fn expand(document: &Value, schema: &Value) -> Result<Value, String> {
    for depth in [8, 4, 3, 2, 1] {
        let mut expansion = Expansion {
            document,
            depth,
            open: Vec::new(),
            count: 0,
        };
        let expanded = expansion.schema(schema, 0)?;
        if expansion.count <= MAX_SCHEMAS {
            return Ok(expanded);
        }
    }
    Err(format!(
        "its arguments are over the limit of {MAX_SCHEMAS} schemas"
    ))
}

pub fn shorten(description: &str) -> String {
    description.trim().chars().take(MAX_DESCRIPTION).collect()
}

struct Expansion<'a> {
    document: &'a Value,
    depth: usize,
    /// The references being written out.
    open: Vec<&'a str>,
    count: usize,
}

impl<'a> Expansion<'a> {
    fn schema(&mut self, schema: &'a Value, nesting: usize) -> Result<Value, String> {
        self.count += 1;
        if schema.is_boolean() {
            return Ok(schema.clone());
        }
        if self.count > MAX_SCHEMAS || nesting > MAX_NESTING {
            return Ok(json!({}));
        }
        let mut out = match text(schema, "$ref") {
            Some(reference) => self.reference(reference, nesting)?,
            None => Map::new(),
        };
        for (key, value) in schema.as_object().into_iter().flatten() {
            let inner = nesting + 1;
            let (key, value) = match (key.as_str(), value) {
                ("description", Value::String(text)) => (key.as_str(), shorten(text).into()),
                ("enum", Value::Array(choices)) if choices.len() <= MAX_CHOICES => {
                    ("enum", value.clone())
                }
                ("items" | "additionalProperties", _) => (key.as_str(), self.schema(value, inner)?),
                ("allOf" | "anyOf" | "oneOf" | "prefixItems", Value::Array(parts)) => {
                    let parts = parts
                        .iter()
                        .take(MAX_SCHEMAS)
                        .map(|part| self.schema(part, inner));
                    // Alternatives that were cut short may overlap, which `oneOf` would refuse.
                    let key = if key == "oneOf" { "anyOf" } else { key };
                    (key, parts.collect::<Result<_, _>>()?)
                }
                ("properties", Value::Object(fields)) => {
                    ("properties", self.properties(fields, inner)?)
                }
                ("required", Value::Array(names)) => {
                    let sent = |name: &&Value| {
                        let field = name
                            .as_str()
                            .and_then(|name| schema.get("properties")?.get(name));
                        !field.is_some_and(|field| self.read_only(field))
                    };
                    ("required", names.iter().filter(sent).cloned().collect())
                }
                (key, _) if PLAIN.contains(&key) => (key, value.clone()),
                _ => continue,
            };
            out.insert(key.to_owned(), value);
        }
        modernise(schema, &mut out);
        Ok(out.into())
    }

    fn reference(
        &mut self,
        reference: &'a str,
        nesting: usize,
    ) -> Result<Map<String, Value>, String> {
        let target = target(self.document, reference)?;
        if self.open.contains(&reference) || self.open.len() >= self.depth {
            let kind = target
                .get("type")
                .map(|kind| ("type".to_owned(), kind.clone()));
            let mut cut = kind.into_iter().collect();
            modernise(target, &mut cut);
            return Ok(cut);
        }
        self.open.push(reference);
        let expanded = self.schema(target, nesting + 1)?;
        self.open.pop();
        Ok(match expanded {
            Value::Object(fields) => fields,
            _ => Map::new(),
        })
    }

    fn properties(
        &mut self,
        fields: &'a Map<String, Value>,
        nesting: usize,
    ) -> Result<Value, String> {
        let mut out = Map::new();
        for (name, field) in fields.iter().take(MAX_SCHEMAS) {
            if !self.read_only(field) {
                out.insert(name.clone(), self.schema(field, nesting)?);
            }
        }
        Ok(out.into())
    }

    /// Such a field appears only in responses.
    fn read_only(&self, field: &Value) -> bool {
        let marked = |field: &Value| field.get("readOnly") == Some(&Value::Bool(true));
        marked(field) || resolve(self.document, field).is_ok_and(marked)
    }
}

/// Rewrites what OpenAPI 3.0 spells in its own way.
fn modernise(source: &Value, out: &mut Map<String, Value>) {
    if source.get("nullable") == Some(&Value::Bool(true))
        && let Some(kind) = out.get_mut("type").filter(|kind| kind.is_string())
    {
        *kind = json!([kind, "null"]);
    }
    for (exclusive, bound) in [
        ("exclusiveMinimum", "minimum"),
        ("exclusiveMaximum", "maximum"),
    ] {
        if let Some(applies) = out.get(exclusive).and_then(Value::as_bool) {
            out.shift_remove(exclusive);
            if applies && let Some(bound) = out.shift_remove(bound) {
                out.insert(exclusive.into(), bound);
            }
        }
    }
}

/// The fields of an expanded object schema, with those of its parts.
#[derive(Default)]
pub struct Fields {
    pub properties: Map<String, Value>,
    pub required: Vec<Value>,
}

impl Fields {
    pub fn add(&mut self, schema: &Value, binding: bool) {
        let own = schema.get("properties").and_then(Value::as_object);
        for (name, field) in own.into_iter().flatten() {
            match self.properties.get_mut(name) {
                Some(known) if known != field => {
                    let keyword = if binding { "allOf" } else { "anyOf" };
                    *known = json!({keyword: [known, field]});
                }
                _ => drop(self.properties.insert(name.clone(), field.clone())),
            }
        }
        for name in list(schema, "required").iter().filter(|_| binding) {
            if !self.required.contains(name) {
                self.required.push(name.clone());
            }
        }
        for part in list(schema, "allOf") {
            self.add(part, binding);
        }
        for alternative in list(schema, "anyOf") {
            self.add(alternative, false);
        }
    }
}
