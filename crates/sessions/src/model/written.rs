//! An answer, as far as it has come.
//!
//! The gate must judge what the model wrote, so arguments stay text: parsing would round long numbers and drop
//! repeated keys.

use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Usage;
use super::history::ModelCall;

#[derive(Default)]
pub(super) struct Written {
    pub text: String,
    pub calls: Vec<Piece>,
    /// The model's own words, where the provider sets a refusal apart.
    pub refusal: String,
    /// The provider's word for why the answer ended.
    pub stop: Option<String>,
    pub error: Option<Value>,
    pub usage: Option<Usage>,
    /// How much is kept, apart from `text` and `refusal`.
    pub bytes: usize,
    pub has_message: bool,
    pub is_over: bool,
}

/// All of a call, or a further part of one.
#[derive(Default)]
pub(super) struct Piece {
    pub index: Option<u64>,
    pub id: String,
    pub name: String,
    pub arguments: String,
    /// What the provider wants back with the call.
    pub extra: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Finished,
    Length,
    Refusal,
    Filter,
    Fault,
    Unknown,
}

impl Written {
    pub fn stop(&self) -> Stop {
        let word = self.stop.as_deref().unwrap_or("stop").to_lowercase();
        match word.as_str() {
            _ if !self.refusal.is_empty() => Stop::Refusal,
            "stop" | "tool_calls" | "end_turn" | "tool_use" | "completed" => Stop::Finished,
            "length" | "model_length" | "max_tokens" | "max_output_tokens" => Stop::Length,
            "model_context_window_exceeded" => Stop::Length,
            "refusal" => Stop::Refusal,
            "safety" | "sensitive" | "recitation" | "prohibited_content" => Stop::Filter,
            _ if word.starts_with("content_filter") => Stop::Filter,
            "error" | "failed" | "abort" | "insufficient_system_resource" => Stop::Fault,
            _ => Stop::Unknown,
        }
    }

    /// A call with no arguments takes none only if the model finished. Else they may not have come yet.
    pub fn into_calls(self) -> Vec<ModelCall> {
        let is_finished = self.stop.is_some() && self.stop() == Stop::Finished;
        let call = |piece: Piece| ModelCall {
            id: piece.id,
            name: piece.name,
            arguments: if is_finished && piece.arguments.trim().is_empty() {
                "{}".into()
            } else {
                piece.arguments
            },
        };
        self.calls.into_iter().map(call).collect()
    }

    pub fn start_call(&mut self, piece: Piece) {
        self.bytes += piece.size();
        self.calls.push(piece);
    }

    /// Compatible endpoints may number every call 0 or none at all, give no ids, or repeat the name in each piece.
    pub fn add_to_call(&mut self, piece: Piece) {
        let mut calls = self.calls.iter_mut();
        let latest = calls.rfind(|call| piece.index.is_none() || call.index == piece.index);
        let Some(call) = latest.filter(|call| piece.continues(call)) else {
            return self.start_call(piece);
        };
        self.bytes += piece.size();
        call.arguments += &piece.arguments;
        for (kept, given) in [(&mut call.id, piece.id), (&mut call.name, piece.name)] {
            if kept.is_empty() {
                *kept = given;
            }
        }
        if !piece.extra.is_null() {
            call.extra = piece.extra;
        }
    }
}

impl Piece {
    fn continues(&self, call: &Self) -> bool {
        let is_same = call.name == self.name && (self.id.is_empty() || call.id == self.id);
        self.name.is_empty()
            || call.name.is_empty()
            || is_same && (self.arguments.is_empty() || !is_object(&call.arguments))
    }

    fn size(&self) -> usize {
        let extra = self.extra.to_string();
        self.id.len() + self.name.len() + self.arguments.len() + extra.len()
    }
}

/// Arguments come as a string that holds JSON, or as the JSON itself.
pub(super) fn arguments(raw: Option<Box<RawValue>>) -> String {
    let text =
        |raw: Box<RawValue>| serde_json::from_str(raw.get()).unwrap_or_else(|_| raw.to_string());
    raw.map(text).unwrap_or_default()
}

fn is_object(text: &str) -> bool {
    text.trim_end().ends_with('}') && serde_json::from_str::<IgnoredAny>(text).is_ok()
}
