//! How two JSON texts differ, for an approver. A change behind a mask is named, since it cannot be shown.

use std::collections::{BTreeMap, BTreeSet};

use askfirst_mcp::json::unquote;

use super::json::{difference, readable, tokens};
use super::mask::mask_json;
use super::secrets::secrets;
use super::visible::{visible, visible_line};

/// The lines that differ, after `-` and `+`, and then each masked field that differs, after `~`.
pub fn changes(before: &str, after: &str) -> String {
    let (masked_before, masked_after) = (mask_json(before), mask_json(after));
    let shown = difference(&readable(&masked_before), &readable(&masked_after));
    let mut lines: Vec<String> = Vec::new();
    if !shown.is_empty() {
        lines.push(visible(&shown).into());
    }
    let hidden_before = hidden(before, &masked_before);
    let hidden_after = hidden(after, &masked_after);
    let changed: BTreeSet<&String> = hidden_before
        .iter()
        .filter(|(field, value)| hidden_after.get(*field).is_some_and(|now| now != *value))
        .map(|(field, _)| field)
        .collect();
    for field in changed {
        let field = if field.is_empty() { "the value" } else { field };
        lines.push(format!(
            "~ {}: a masked value has changed",
            visible_line(field)
        ));
    }
    lines.join("\n")
}

/// What the masks hide, by the path of each value that has one. `masked` has the same tokens as `json`.
fn hidden(json: &str, masked: &str) -> BTreeMap<String, Vec<String>> {
    enum Step<'a> {
        Member(&'a str),
        Element(usize),
    }
    let mut found = BTreeMap::new();
    let mut path = Vec::new();
    let mut pairs = tokens(json).zip(tokens(masked)).peekable();
    while let Some((token, shown)) = pairs.next() {
        match (token, path.last_mut()) {
            ("{", _) => path.push(Step::Member("")),
            ("[", _) => path.push(Step::Element(0)),
            ("}" | "]", _) => drop(path.pop()),
            (",", Some(Step::Element(index))) => *index += 1,
            (_, Some(Step::Member(name))) if pairs.peek().is_some_and(|(next, _)| *next == ":") => {
                *name = token
            }
            _ if token != shown => {
                let steps = path.iter().map(|step| match step {
                    Step::Member(name) => unquote(name).unwrap_or_default().into_owned(),
                    Step::Element(index) => index.to_string(),
                });
                found.insert(
                    steps.collect::<Vec<_>>().join("."),
                    hidden_parts(token, shown),
                );
            }
            _ => {}
        }
    }
    found
}

fn hidden_parts(token: &str, shown: &str) -> Vec<String> {
    let text = unquote(token).unwrap_or(token.into());
    let parts = secrets(&text);
    if parts.is_empty() || shown == r#""[masked]""# {
        return vec![text.into_owned()];
    }
    parts
        .into_iter()
        .filter_map(|part| Some(text.get(part)?.to_owned()))
        .collect()
}
