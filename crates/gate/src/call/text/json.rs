//! Lays out valid JSON without parsing it into values, which would round its numbers.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use serde_json::value::RawValue;
use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{DiffOp, group_diff_ops};

/// Deeper levels are not indented further, so that the output stays proportional to the input.
const DEEPEST_INDENT: usize = 12;

/// An object's members, each as it was written.
pub(crate) type Members<'a> = IndexMap<String, &'a RawValue>;

/// The strings, scalars and punctuation of valid JSON, as written.
pub(super) fn tokens(json: &str) -> impl Iterator<Item = &str> {
    let mut rest = json;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let length = match rest.as_bytes().split_first()? {
            (b'{' | b'}' | b'[' | b']' | b',' | b':', _) => 1,
            (b'"', inside) => {
                let mut escaped = false;
                let closes = |byte: &u8| {
                    let is_literal = escaped;
                    escaped = !escaped && *byte == b'\\';
                    *byte == b'"' && !is_literal
                };
                inside.iter().position(closes)? + 2
            }
            _ => rest
                .find([',', '}', ']', ' ', '\t', '\r', '\n'])
                .unwrap_or(rest.len()),
        };
        let (token, after) = rest.split_at_checked(length)?;
        rest = after;
        Some(token)
    })
}

pub fn pretty(json: &str) -> String {
    let (mut text, mut depth, mut previous) = (String::with_capacity(json.len()), 0usize, "");
    for token in tokens(json) {
        let (opened, closes) = (matches!(previous, "{" | "["), matches!(token, "}" | "]"));
        depth = (depth + usize::from(opened)).saturating_sub(closes.into());
        if opened != closes || previous == "," {
            text.push('\n');
            text.extend(std::iter::repeat_n("  ", depth.min(DEEPEST_INDENT)));
        } else if previous == ":" {
            text.push(' ');
        }
        text.push_str(token);
        previous = token;
    }
    text
}

/// `json` with its `\u` escapes as the characters that they stand for. Many servers write all but ASCII so.
fn unescaped(json: &str) -> String {
    let respelled =
        |token: &str| serde_json::to_string(&serde_json::from_str::<String>(token).ok()?).ok();
    let each =
        tokens(json).map(
            |token| match token.contains("\\u").then(|| respelled(token)).flatten() {
                Some(text) => Cow::Owned(text),
                None => Cow::Borrowed(token),
            },
        );
    each.collect()
}

/// The lines that differ, after `-` and `+`, with a little context.
pub fn difference(before: &str, after: &str) -> String {
    let [before, after] = [before, after].map(|text| {
        if text.is_empty() {
            String::new()
        } else {
            format!("{text}\n")
        }
    });
    let [before, after] = [&before, &after].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let steps = line_steps(&before, &after, Instant::now() + Duration::from_millis(200));
    let hunks = group_diff_ops(steps, 3).into_iter().map(|ops| {
        let changes = ops.iter().flat_map(|op| op.iter_changes(&before, &after));
        changes
            .map(|change| format!("{} {}", change.tag(), change.value()))
            .collect::<String>()
    });
    hunks
        .collect::<Vec<_>>()
        .join("  …\n")
        .trim_end()
        .to_owned()
}

/// It names the one algorithm, since the library's shorter ways in compile all of them.
pub(super) fn line_steps(old: &[&str], new: &[&str], deadline: Instant) -> Vec<DiffOp> {
    let mut steps = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff_deadline(
        &mut steps,
        old,
        0..old.len(),
        new,
        0..new.len(),
        Some(deadline),
    );
    steps.into_inner().into_inner().into_ops()
}

/// A string as its own text, unless that could be taken for another value; all else as indented JSON.
pub fn readable(json: &str) -> String {
    match serde_json::from_str::<String>(json) {
        Ok(text)
            if !text.is_empty()
                && text.trim() == text
                && serde_json::from_str::<&RawValue>(&text).is_err() =>
        {
            text
        }
        Ok(text) if text.contains('\n') => text,
        _ => pretty(&unescaped(json)),
    }
}
