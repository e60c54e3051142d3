//! JSON as editors keep it, with comments and trailing commas.

use anyhow::Result;
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::Value;

use super::Object;

const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn parse(text: &str) -> Result<Value> {
    Ok(CstRootNode::parse(text, &OPTIONS)?
        .to_serde_value()
        .unwrap_or_default())
}

pub fn rewrite(text: &str, old: &Object, wanted: &Object) -> Result<String> {
    let root = CstRootNode::parse(text, &OPTIONS)?;
    update(&root.object_value_or_set(), old, wanted, &mut Vec::new());
    Ok(root.to_string())
}

/// The comments of what is removed move to the top of the nearest object that still has a member.
fn update(node: &CstObject, old: &Object, wanted: &Object, rescued: &mut Vec<String>) {
    let (mut lost, already) = (comments(node.children()), rescued.len());
    change(node, old, wanted, rescued);
    for kept in comments(node.children())
        .iter()
        .chain(rescued.iter().skip(already))
    {
        if let Some(at) = lost.iter().position(|comment| comment == kept) {
            lost.remove(at);
        }
    }
    let first = node.properties().into_iter().next();
    if let Some(name) = first
        .as_ref()
        .and_then(|property| property.name()?.as_string_lit())
    {
        // The tree has no way to add a comment, but prints a name's text as it is given.
        let margin = first
            .and_then(|property| property.indent_text())
            .unwrap_or_default();
        let lines: String = lost
            .iter()
            .map(|comment| format!("{comment}\n{margin}"))
            .collect();
        name.set_raw_value(lines + &name.raw_value());
        rescued.extend(lost);
    }
}

fn comments(nodes: Vec<CstNode>) -> Vec<String> {
    let within = |node: CstNode| match node.as_comment() {
        Some(comment) => vec![comment.raw_value()],
        None => comments(node.children()),
    };
    nodes.into_iter().flat_map(within).collect()
}

fn change(node: &CstObject, old: &Object, wanted: &Object, rescued: &mut Vec<String>) {
    for (key, value) in wanted
        .iter()
        .filter(|(key, value)| old.get(*key) != Some(value))
    {
        let Some(property) = node.get(key) else {
            node.append(key, input(value));
            continue;
        };
        match (
            old.get(key),
            value,
            property.object_value(),
            property.array_value(),
        ) {
            (Some(Value::Object(old)), Value::Object(new), Some(inner), _) => {
                update(&inner, old, new, rescued)
            }
            // Item by item, so that comments between the items stay.
            (Some(Value::Array(old)), Value::Array(new), _, Some(list)) => {
                let mut missing = new.iter().peekable();
                for (item, node) in old.iter().zip(list.elements()) {
                    if missing.next_if_eq(&item).is_none() {
                        node.remove();
                    }
                }
                missing.for_each(|item| drop(list.append(input(item))));
            }
            _ => property.set_value(input(value)),
        }
    }
    let gone = old.keys().filter(|key| !wanted.contains_key(*key));
    gone.filter_map(|key| node.get(key))
        .for_each(|property| property.remove());
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields
                .iter()
                .map(|(key, value)| (key.clone(), input(value)))
                .collect(),
        ),
    }
}
