//! The key table as JSON Schema.

use serde_json::{Map, Value, json};

use super::keys::FILE;
use super::shape::{Key, Shape, spelling};

/// The JSON Schema of the policy file, for editors.
pub fn schema() -> Value {
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "askfirst policy",
    });
    if let (Some(root), Value::Object(file)) = (schema.as_object_mut(), of(&FILE)) {
        root.extend(file);
    }
    schema
}

fn of(shape: &Shape) -> Value {
    match shape {
        Shape::Any => json!({}),
        Shape::Text => json!({"type": ["string", "number", "boolean"]}),
        Shape::Flag => json!({"type": "boolean"}),
        Shape::Count(least, most) => json!({"type": "integer", "minimum": least, "maximum": most}),
        Shape::Duration => {
            json!({"anyOf": [{"type": "string", "pattern": "^[0-9]"}, {"const": 0}]})
        }
        Shape::Size => json!({"type": ["string", "integer"]}),
        Shape::Word(words) => {
            // The list gives editors their completions; the pattern admits any letter case.
            let words: Vec<_> = words.iter().map(|word| spelling(word).0).collect();
            let either = |c: char| format!("[{}{}]", c.to_lowercase(), c.to_uppercase());
            let any_case = |word: &&str| word.chars().map(either).collect::<String>();
            let pattern = words.iter().map(any_case).collect::<Vec<_>>().join("|");
            json!({"type": "string", "anyOf": [{"enum": words}, {"pattern": format!("^({pattern})$")}]})
        }
        Shape::List(item) => json!({"type": "array", "items": of(item)}),
        Shape::Map(value) => json!({"type": "object", "additionalProperties": of(value)}),
        Shape::Object(groups) => object(groups.iter().copied().flatten()),
        Shape::Either(first, second) => json!({"anyOf": [of(first), of(second)]}),
    }
}

fn object<'a>(keys: impl Iterator<Item = &'a Key>) -> Value {
    let (mut properties, mut prefixed, mut required) = (Map::new(), Map::new(), Vec::new());
    for key in keys {
        let mut value = of(&key.shape);
        if let Some(value) = value.as_object_mut() {
            value.insert("description".into(), key.doc.into());
        }
        required.extend(key.required.then_some(key.name));
        if key.is_prefix() {
            prefixed.insert(format!("^{}.", key.name), value);
        } else {
            let spellings = [key.name].into_iter().chain(key.alias);
            properties.extend(spellings.map(|name| (name.to_owned(), value.clone())));
        }
    }
    json!({
        "type": ["object", "null"],
        "properties": properties,
        "patternProperties": prefixed,
        "required": required,
        "additionalProperties": false,
    })
}
