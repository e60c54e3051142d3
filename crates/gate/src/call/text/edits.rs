//! An edit of a file as a diff. Every line of both texts is in it, so it can stand in their place.

use std::time::Instant;

use serde_json::value::RawValue;

use super::json::line_steps;
use super::json::{Members, tokens};
use super::mask::{mask_member, mask_text};
use super::visible::visible_line;

/// What the tools of coding agents and of file servers call the text to find, and the text to put in its place.
const PAIRS: [[&str; 2]; 5] = [
    ["old_string", "new_string"],
    ["oldString", "newString"],
    ["old_str", "new_str"],
    ["oldText", "newText"],
    ["old_text", "new_text"],
];

/// Lines after `-`, `+` or a space, and headings after `@@`.
#[derive(Default)]
pub(crate) struct Diff {
    pub masked: Vec<String>,
    pub whole: Vec<String>,
}

/// The names of the two members that make an edit, and its diff. Past the deadline, fewer lines are paired.
pub(crate) fn replacement(
    members: &Members,
    deadline: Instant,
) -> Option<([&'static str; 2], Diff)> {
    let names = PAIRS
        .into_iter()
        .find(|names| names.iter().all(|name| members.contains_key(*name)))?;
    let [old, new] =
        names.map(|name| serde_json::from_str::<String>(members.get(name)?.get()).ok());
    Some((names, compare(&old?, &new?, deadline)?))
}

/// A list of edits. Each has a heading, which holds its other members.
pub(crate) fn replacements(list: &RawValue, deadline: Instant) -> Option<Diff> {
    let edits: Vec<Members> = serde_json::from_str(list.get()).ok()?;
    let mut all = Diff::default();
    for (number, edit) in (1..).zip(&edits) {
        let (names, diff) = replacement(edit, deadline)?;
        let heading = |show: fn(&str, &str) -> String| {
            let others: String = edit
                .iter()
                .filter(|(name, _)| !names.contains(&name.as_str()))
                .map(|(name, value)| format!(", {name}: {}", show(name, value.get())))
                .collect();
            format!(
                "@@ edit {number} of {}{}",
                edits.len(),
                visible_line(&others)
            )
        };
        all.masked.push(heading(mask_member));
        all.masked.extend(diff.masked);
        all.whole.push(heading(|_, json| tokens(json).collect()));
        all.whole.extend(diff.whole);
    }
    (!edits.is_empty()).then_some(all)
}

/// Whether a text is a diff already: in Codex's format, or a unified one.
pub(crate) fn is_patch(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with("*** Begin Patch")
        || text.starts_with("diff --git ")
        || (text.starts_with("--- ") && text.contains("\n+++ "))
}

/// The real lines are compared, so that a change behind a mask shows as a changed line.
fn compare(old: &str, new: &str, deadline: Instant) -> Option<Diff> {
    let (old_masked, new_masked) = (mask_text(old), mask_text(new));
    let (old_masked, new_masked) = (lines(&old_masked), lines(&new_masked));
    let (old, new) = (lines(old), lines(new));
    if old.len() != old_masked.len() || new.len() != new_masked.len() {
        return None;
    }
    let steps = line_steps(&old, &new, deadline);
    let mut diff = Diff::default();
    for change in steps.iter().flat_map(|step| step.iter_changes(&old, &new)) {
        let line = change.value();
        // A line that stays may be known for a secret in only one of the texts.
        let masked = [
            change.old_index().and_then(|at| old_masked.get(at)),
            change.new_index().and_then(|at| new_masked.get(at)),
        ];
        let masked = masked.into_iter().flatten().find(|it| **it != line);
        let sign = change.tag();
        diff.masked
            .push(format!("{sign} {}", masked.unwrap_or(&line)));
        diff.whole.push(format!("{sign} {line}"));
    }
    (!diff.whole.is_empty()).then_some(diff)
}

/// A last line feed is followed by an empty line, so that adding or removing one shows.
fn lines(text: &str) -> Vec<&str> {
    if text.is_empty() {
        return Vec::new();
    }
    text.split('\n').collect()
}
