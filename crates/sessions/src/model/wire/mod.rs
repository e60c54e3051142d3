//! The three APIs. Each file writes one's requests and reads its answers.
//!
//! Tools are only ever sent as functions, whatever their names, so that no provider runs one itself.

mod chat;
mod messages;
mod responses;

use askfirst_policy::Model;
use serde_json::{Map, Value, json};

use super::conversation::Entry;
use super::quirks::{Quirk, Quirks};
use super::schema::Tool;
use super::written::Written;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    /// OpenAI's chat completions, which most other providers copy.
    Chat,
    /// OpenAI's Responses API.
    Responses,
    /// Anthropic's.
    Messages,
}

pub(super) struct Request<'a> {
    pub model: &'a Model,
    pub quirks: &'a Quirks,
    pub system: &'a str,
    pub tools: Vec<Tool<'a>>,
    pub entries: Vec<Entry<'a>>,
    pub is_reasoning_refused: bool,
}

pub(super) trait Reader: Send {
    /// Takes one event's data, or the whole of an answer that was not streamed.
    fn hear(&mut self, json: &str, written: &mut Written) -> serde_json::Result<()>;

    /// What the provider wants back with this answer.
    fn into_reasoning(self: Box<Self>, written: &Written) -> Option<Value>;
}

impl Format {
    pub fn path(self) -> &'static str {
        match self {
            Self::Chat => "/chat/completions",
            Self::Responses => "/responses",
            Self::Messages => "/messages",
        }
    }

    pub fn reader(self) -> Box<dyn Reader> {
        match self {
            Self::Chat => Box::<chat::Reading>::default(),
            Self::Responses => Box::<responses::Reading>::default(),
            Self::Messages => Box::<messages::Reading>::default(),
        }
    }

    /// With the digest that the answer's reasoning will be bound to, if any.
    pub fn body(self, request: &Request) -> (Value, String) {
        let mut body = json!({
            "model": request.model.model,
            "stream": !request.quirks.has(Quirk::NoStream),
        });
        let (fields, prefix) = match self {
            Self::Chat => (chat::fields(request), String::new()),
            Self::Responses => (responses::fields(request), String::new()),
            Self::Messages => messages::fields(request),
        };
        merge(&mut body, fields);
        merge(&mut body, request.model.extra_body.clone().into());
        // With this kind of thinking, Anthropic refuses a call that comes without any.
        if request.is_reasoning_refused
            && self == Self::Messages
            && body.pointer("/thinking/type") == Some(&json!("enabled"))
        {
            merge(&mut body, json!({"thinking": null}));
        }
        (body, prefix)
    }
}

/// JSON Merge Patch: objects are merged, and null removes a field.
fn merge(target: &mut Value, patch: Value) {
    let Value::Object(patch) = patch else {
        *target = patch;
        return;
    };
    let mut fields = match target.take() {
        Value::Object(fields) => fields,
        _ => Map::new(),
    };
    for (name, value) in patch {
        if value.is_null() {
            fields.shift_remove(&name);
        } else {
            merge(fields.entry(name).or_insert(Value::Null), value);
        }
    }
    *target = fields.into();
}

/// OpenAI refuses an empty list of tools.
fn unless_empty(list: Vec<Value>) -> Option<Vec<Value>> {
    (!list.is_empty()).then_some(list)
}

fn text<'a>(value: &'a Value, name: &str) -> &'a str {
    value[name].as_str().unwrap_or_default()
}

fn count(usage: &Value, pointer: &str) -> u64 {
    usage.pointer(pointer).and_then(Value::as_u64).unwrap_or(0)
}

fn append(object: &mut Value, name: &str, more: &str) {
    let Value::Object(fields) = object else {
        return;
    };
    match fields.entry(name).or_insert(Value::Null) {
        Value::String(text) => text.push_str(more),
        other => *other = json!(more),
    }
}
