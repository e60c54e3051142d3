//! A tool, split into words.

use serde_json::Value;

use super::schema::{self, Argument};
use super::words::{self, Verb};
use crate::ToolDef;

pub(super) struct Subject<'a> {
    pub name: Vec<String>,
    pub description: &'a str,
    /// The first sentence of the description, else the title.
    pub first_sentence: &'a str,
    pub summary: Vec<String>,
    pub arguments: Vec<Argument<'a>>,
}

impl<'a> Subject<'a> {
    pub fn new(tool: &'a ToolDef, schema: &'a Value) -> Self {
        let description = tool.description.as_deref().or(tool.title.as_deref());
        let description = description.unwrap_or_default();
        let first = words::sentences(description)
            .find(|sentence| !is_heading(sentence) && !is_aside(sentence))
            .unwrap_or_default();
        // A leading "[Beta]" or "Mail |" is a label.
        let first = match first.split_once([']', '|']) {
            Some((label, rest)) if label.len() < 30 => rest,
            _ => first,
        };
        Self {
            name: words::of_name(&tool.name),
            description,
            first_sentence: first,
            summary: words::of_text(first),
            arguments: schema::arguments(schema),
        }
    }
}

/// "Purpose:", "## Overview" or "<usecase>".
fn is_heading(sentence: &str) -> bool {
    (sentence.ends_with([':', '>']) || sentence.starts_with('#'))
        && words::of_text(sentence).len() == 1
}

/// "Limit: 6 calls a minute" or "Deprecated", unless it speaks of a change.
fn is_aside(sentence: &str) -> bool {
    let (label, _) = sentence.split_once(':').unwrap_or((sentence, ""));
    let changes = |word: &String| Verb::inflected(word).is_some_and(Verb::surely_writes);
    words::is("aside", &words::of_text(label).join("+"))
        && !words::of_text(sentence).iter().any(changes)
}
