//! A tool's schema in a form that providers take. The gate still checks each call against the tool's own.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::ToolSpec;

/// Anthropic or OpenAI refuses a schema with one of these at the top.
const NOT_AT_THE_TOP: [&str; 7] = ["oneOf", "anyOf", "allOf", "$ref", "not", "enum", "const"];
const DEEPEST: usize = 16;

pub(super) struct Tool<'a> {
    pub name: &'a str,
    pub description: String,
    pub schema: Value,
}

impl<'a> Tool<'a> {
    /// The branches become one object. The description gets what that cannot say.
    pub fn new(spec: &'a ToolSpec) -> Self {
        let mut schema = spec.schema.as_object().cloned().unwrap_or_default();
        let moved: Map<String, Value> = NOT_AT_THE_TOP
            .iter()
            .filter_map(|key| schema.shift_remove_entry(*key))
            .collect();
        schema.insert("type".into(), json!("object"));
        schema.entry("properties").or_insert(json!({}));
        if moved.is_empty() {
            return Self::with(spec, schema.into(), None);
        }
        let fields = Fields::of(&spec.schema, &spec.schema, &mut HashSet::new(), 0);
        schema.insert("properties".into(), fields.properties().into());
        schema.insert("required".into(), json!(fields.required));
        Self::with(spec, schema.into(), Some(&moved.into()))
    }

    /// For a schema that the provider has refused.
    pub fn described(spec: &'a ToolSpec) -> Self {
        let any = json!({"type": "object", "properties": {}, "additionalProperties": true});
        Self::with(spec, any, Some(&spec.schema))
    }

    fn with(spec: &'a ToolSpec, schema: Value, further: Option<&Value>) -> Self {
        let mut description = spec.description.clone().unwrap_or_default();
        if let Some(further) = further {
            description += &format!("\n\nThe arguments must match this JSON Schema: {further}");
        }
        Self {
            name: &spec.name,
            description,
            schema,
        }
    }
}

#[derive(Default)]
struct Fields<'a> {
    /// A name comes once for each branch that has it.
    forms: Vec<(&'a String, &'a Value)>,
    required: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    fn of(schema: &'a Value, root: &'a Value, seen: &mut HashSet<&'a str>, depth: usize) -> Self {
        let list = |key| schema[key].as_array().into_iter().flatten();
        let properties = schema["properties"].as_object();
        let mut fields = Self {
            forms: properties.into_iter().flatten().collect(),
            required: list("required").filter_map(Value::as_str).collect(),
        };
        if depth == DEEPEST {
            return fields;
        }
        let target = schema["$ref"].as_str().filter(|it| seen.insert(it));
        let target = target.and_then(|it| root.pointer(it.strip_prefix('#')?));
        for part in list("allOf").chain(target) {
            let part = Self::of(part, root, seen, depth + 1);
            fields.forms.extend(part.forms);
            fields.required.extend(part.required);
        }
        let mut always: Option<Vec<&str>> = None;
        for choice in list("oneOf").chain(list("anyOf")) {
            let choice = Self::of(choice, root, seen, depth + 1);
            fields.forms.extend(choice.forms);
            let needed: HashSet<&str> = choice.required.iter().copied().collect();
            let always = always.get_or_insert(choice.required);
            always.retain(|name| needed.contains(name));
        }
        fields.required.extend(always.unwrap_or_default());
        let mut named = HashSet::new();
        fields.required.retain(|name| named.insert(*name));
        fields
    }

    fn properties(&self) -> Map<String, Value> {
        let mut properties = Map::new();
        let mut seen = HashSet::new();
        for (name, form) in self.forms.iter().filter(|it| seen.insert(*it)) {
            if let Value::Array(forms) = properties.entry(*name).or_insert(json!([])) {
                forms.push((*form).clone());
            }
        }
        for forms in properties.values_mut() {
            *forms = match forms.as_array().map(Vec::as_slice) {
                Some([only]) => only.clone(),
                _ => json!({"anyOf": forms}),
            };
        }
        properties
    }
}
