//! A stored conversation, put in the order that every provider wants.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::history::{Message, Trace, plain_name};
use super::omit::{Omitted, is_final_answer};
use crate::attachment::{Attachment, Body};

const LEFT_OUT: &str = "[This is left out, because the model could not answer it.]";

pub(super) enum Entry<'a> {
    User(Vec<Part<'a>>),
    Assistant(Answer<'a>),
}

pub(super) enum Part<'a> {
    Text(String),
    Image(File<'a>),
    Document(File<'a>),
}

pub(super) struct File<'a> {
    pub name: &'a str,
    pub media_type: &'a str,
    /// Base64.
    pub data: &'a str,
}

pub(super) struct Answer<'a> {
    /// Empty or more than white space, which Anthropic refuses.
    pub text: &'a str,
    pub calls: Vec<Call<'a>>,
    /// Only where the model that is asked gave this answer.
    pub trace: Option<&'a Trace>,
}

pub(super) struct Call<'a> {
    pub id: &'a str,
    pub name: String,
    /// The text of an object.
    pub arguments: &'a str,
    pub result: &'a str,
}

/// Goes backwards, since results and refusals are stored after what they are about.
pub(super) fn entries<'a>(
    history: &'a [Message],
    origin: &str,
    omitted: &Omitted,
) -> Vec<Entry<'a>> {
    let mut results = HashMap::new();
    let mut backwards = Vec::new();
    let mut is_refused = false;
    let mut is_declined = false;
    let numbered = history.iter().enumerate();
    for (at, message) in numbered.skip(omitted.messages_before).rev() {
        is_declined &= !is_final_answer(message);
        let has_words = !is_declined && !omitted.words.iter().any(|it| it.contains(&at));
        let words = |text: &'a str| if has_words { text } else { LEFT_OUT };
        match message {
            Message::Refused => is_refused = true,
            Message::Declined => is_declined = true,
            Message::Failed => {}
            Message::Result { id, content } => {
                // A call that outlasted its turn has two, and the later one holds.
                results.entry(id).or_insert(words(content));
            }
            Message::User { .. } if !has_words => backwards.push(said(LEFT_OUT.into())),
            Message::User { text, files } => {
                let text = unless_blank(text).map(|text| Part::Text(text.into()));
                let files = files.iter().map(|file| {
                    let is_binary = matches!(file.body, Body::Data(_));
                    file_part(file, is_refused || is_binary && at < omitted.files_before)
                });
                backwards.push(Entry::User(text.into_iter().chain(files).collect()));
            }
            Message::Assistant { text, calls, trace } => {
                is_refused = false;
                let text = unless_blank(text).filter(|_| has_words);
                if text.is_none() && calls.is_empty() {
                    continue;
                }
                let calls = calls.iter().map(|call| {
                    let result = results.get(&call.id).copied().unwrap_or("No result.");
                    Call::new(&call.id, &call.name, &call.arguments, result)
                });
                let is_kept = has_words && at >= omitted.reasoning_before;
                backwards.push(Entry::Assistant(Answer {
                    text: text.unwrap_or_default(),
                    calls: calls.collect(),
                    trace: (is_kept && trace.origin == origin).then_some(trace),
                }));
            }
            // The result stays in a tool's role, so that it never speaks with the person's voice.
            Message::Button {
                id,
                name,
                arguments,
                content,
            } => {
                backwards.push(Entry::Assistant(Answer {
                    text: "",
                    calls: vec![Call::new(id, name, arguments, words(content))],
                    trace: None,
                }));
                let name = plain_name(name);
                backwards.push(said(format!("[I pressed the button for {name}.]")));
            }
        }
    }
    backwards.reverse();
    backwards
}

impl<'a> Call<'a> {
    /// Providers refuse a history with arguments that are not an object. The call's result says what was wrong.
    fn new(id: &'a str, name: &str, arguments: &'a str, result: &'a str) -> Self {
        let is_object = serde_json::from_str::<Map<String, Value>>(arguments).is_ok();
        Self {
            id,
            name: plain_name(name),
            arguments: if is_object { arguments } else { "{}" },
            result,
        }
    }
}

impl File<'_> {
    pub fn url(&self) -> String {
        format!("data:{};base64,{}", self.media_type, self.data)
    }
}

fn said<'a>(text: String) -> Entry<'a> {
    Entry::User(vec![Part::Text(text)])
}

fn unless_blank(text: &str) -> Option<&str> {
    (!text.trim().is_empty()).then_some(text)
}

fn file_part(file: &Attachment, is_left_out: bool) -> Part<'_> {
    let name = file.name.as_deref().unwrap_or("attachment");
    let media_type = &file.media_type;
    match &file.body {
        _ if is_left_out => Part::Text(format!("[The file {name:?} could not be read.]")),
        Body::Text(text) => Part::Text(format!("[The attached file {name:?}:]\n{text}")),
        Body::Data(data) => {
            let file = File {
                name,
                media_type,
                data,
            };
            if media_type.starts_with("image/") {
                Part::Image(file)
            } else {
                Part::Document(file)
            }
        }
    }
}
