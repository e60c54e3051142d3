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
    /// No tool of its server seems to change anything.
    pub among_readers: bool,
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
        let first = first.strip_prefix("Description: ").unwrap_or(first);
        let first = match first.split_once(", ") {
            Some((given, rest)) if given.starts_with("Given ") && opens_with_a_verb(rest) => rest,
            _ => first,
        };
        Self {
            name: with_compounds(unglued(without_suffix(words::of_name(&tool.name)))),
            description,
            first_sentence: first,
            // In a sentence, "del" is Spanish or Italian.
            summary: with_compounds(words::of_text(&first.replace(" del ", " "))),
            arguments: schema::arguments(schema),
            among_readers: false,
        }
    }
}

fn opens_with_a_verb(text: &str) -> bool {
    words::of_text(text)
        .first()
        .is_some_and(|word| Verb::inflected(word).is_some())
}

/// "weather_tool" is about the weather.
fn without_suffix(mut name: Vec<String>) -> Vec<String> {
    if name.len() > 1 {
        name.pop_if(|last| last == "tool");
    }
    name
}

/// "listprompts" is "list" and "prompts".
fn unglued(name: Vec<String>) -> Vec<String> {
    let [word] = name.as_slice() else {
        return name;
    };
    let split = ["get", "list", "search", "fetch"]
        .into_iter()
        .find_map(|verb| {
            let rest = word.strip_prefix(verb)?;
            let joins = ["or", "and", "set", "del", "en"]
                .iter()
                .any(|it| rest.starts_with(it));
            (rest.len() > 3 && !joins).then(|| vec![verb.to_owned(), rest.to_owned()])
        });
    split.unwrap_or(name)
}

/// Makes one word of "order book", so that neither half is taken for a verb.
fn with_compounds(said: Vec<String>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for word in said {
        match joined.last_mut() {
            Some(last) if words::is("compound", &format!("{last}+{word}")) => {
                *last = format!("{last}+{word}");
            }
            _ => joined.push(word),
        }
    }
    joined
}

/// "Purpose:", "## Overview" or "<usecase>".
fn is_heading(sentence: &str) -> bool {
    (sentence.ends_with([':', '>']) || sentence.starts_with('#'))
        && words::of_text(sentence).len() == 1
}

/// "Limit: 6 calls a minute", "Name: Maps" or "Deprecated", unless it speaks of a change.
fn is_aside(sentence: &str) -> bool {
    let (label, _) = sentence.split_once(':').unwrap_or((sentence, ""));
    let changes = |word: &String| Verb::inflected(word).is_some_and(Verb::surely_writes);
    words::is("aside", &words::of_text(label).join("+"))
        && !words::of_text(sentence).iter().any(changes)
}
