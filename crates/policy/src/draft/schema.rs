//! A tool's arguments, as far as drafting needs them.

use serde_json::Value;

use super::words::{self, any_of};

/// Bounds the work on one argument, whatever its references point to.
const MAX_NODES: usize = 2000;

pub struct Argument<'a> {
    pub name: &'a str,
    pub words: Vec<String>,
    pub required: bool,
    /// Its schema, and those that it refers to or offers as alternatives.
    forms: Vec<&'a Value>,
    root: &'a Value,
}

pub fn arguments(schema: &Value) -> Vec<Argument<'_>> {
    properties(&forms(schema, schema), schema)
}

impl<'a> Argument<'a> {
    pub fn description(&self) -> &'a str {
        self.values_of("description")
            .find_map(Value::as_str)
            .unwrap_or_default()
    }

    pub fn has(&self, keyword: &str, wanted: &str) -> bool {
        self.values_of(keyword).any(|value| value == wanted)
    }

    pub fn is_flag(&self) -> bool {
        self.has("type", "boolean") && !self.has("type", "string")
    }

    /// A string, or of no stated type.
    pub fn is_text(&self) -> bool {
        self.has("type", "string") || self.values_of("type").next().is_none()
    }

    /// Any text, or a list of texts.
    pub fn is_free_text(&self) -> bool {
        (self.is_text() || self.has("type", "array")) && self.choices().is_empty()
    }

    pub fn saves_to_file(&self) -> bool {
        let is_place = any_of(
            &self.words,
            &[
                "file",
                "filename",
                "filepath",
                "path",
                "dir",
                "directory",
                "folder",
            ],
        );
        self.is_text()
            && (is_place || self.words == ["save", "to"] || self.words == ["save", "as"])
            && (any_of(
                &self.words,
                &["output", "out", "save", "dest", "destination", "download"],
            ) || any_of(
                &words::of_text(self.description()),
                &["save", "saved", "write", "written"],
            ))
    }

    /// As a flag. "Truncate long lines" only trims the answer.
    pub fn removes(&self) -> bool {
        let trims = self.words == ["truncate"]
            && words::has("answer-text", &words::of_text(self.description()));
        words::has("destroying-flag", &self.words) && !trims
    }

    pub fn choices(&self) -> Vec<&'a str> {
        self.values_of("enum")
            .chain(self.values_of("const"))
            .filter_map(Value::as_str)
            .collect()
    }

    pub fn ends_with(&self, list: &str) -> bool {
        self.words.last().is_some_and(|last| words::is(list, last))
    }

    /// The fields inside it, at any depth.
    pub fn nested(&self) -> Vec<Argument<'a>> {
        let mut found = self.fields();
        let mut next = 0;
        while found.len() < MAX_NODES
            && let Some(parent) = found.get(next)
        {
            let fields = parent.fields();
            found.extend(fields);
            next += 1;
        }
        found
    }

    fn fields(&self) -> Vec<Argument<'a>> {
        let items = self.values_of("items");
        let mut holders: Vec<_> = items.flat_map(|item| forms(item, self.root)).collect();
        holders.extend(&self.forms);
        properties(&holders, self.root)
    }

    fn values_of(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        self.forms
            .iter()
            .filter_map(move |form| form.get(keyword))
            .flat_map(|value| match value {
                Value::Array(values) => values.as_slice(),
                one => std::slice::from_ref(one),
            })
    }
}

fn properties<'a>(holders: &[&'a Value], root: &'a Value) -> Vec<Argument<'a>> {
    let mut found: indexmap::IndexMap<&str, Argument> = indexmap::IndexMap::new();
    for holder in holders {
        let required = holder.get("required").and_then(Value::as_array);
        let required: std::collections::HashSet<_> = required
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect();
        let listed = holder.get("properties").and_then(Value::as_object);
        for (name, schema) in listed.into_iter().flatten() {
            let argument = found.entry(name).or_insert_with(|| Argument {
                name,
                words: words::of_name(name),
                required: required.contains(name.as_str()),
                forms: Vec::new(),
                root,
            });
            argument.forms.extend(forms(schema, root));
        }
    }
    found.into_values().collect()
}

fn forms<'a>(schema: &'a Value, root: &'a Value) -> Vec<&'a Value> {
    const MAX_FORMS: usize = 64;
    let mut found = vec![schema];
    let mut next = 0;
    while let Some(&form) = found.get(next) {
        let target = form
            .get("$ref")
            .and_then(|reference| root.pointer(reference.as_str()?.strip_prefix('#')?));
        let alternatives = ["anyOf", "oneOf", "allOf"]
            .into_iter()
            .filter_map(|keyword| form.get(keyword)?.as_array())
            .flatten();
        let room = MAX_FORMS.saturating_sub(found.len());
        found.extend(target.into_iter().chain(alternatives).take(room));
        next += 1;
    }
    found
}
