//! An answer's tool calls, read from the wire.
//!
//! The gate must judge what the model wrote. The client's own copy rounds long numbers and drops repeated keys, and it
//! silently loses a call that has no `index`, and arguments that come as an object.

use askfirst_policy::Provider;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::history::ModelCall;

/// Far more than any model's limit on tokens allows.
pub(super) const LONGEST_ANSWER: usize = 4 << 20;
const MOST_KEPT: usize = 1024;

#[derive(Default)]
pub(super) struct Written {
    calls: Vec<(Option<u64>, ModelCall)>,
    bytes: usize,
    /// The provider's word for why the answer ended.
    pub stop: Option<String>,
    pub fault: Option<String>,
    /// Whether anything came, and whether any of it was a server-sent event.
    pub has_body: bool,
    pub has_events: bool,
}

/// All of a call, or a further part of one.
#[derive(Default, Deserialize)]
struct Piece {
    index: Option<u64>,
    id: Option<String>,
    function: Option<Function>,
}

#[derive(Default, Deserialize)]
struct Function {
    name: Option<String>,
    arguments: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct OpenAiFrame {
    choices: Option<Vec<Choice>>,
}

#[derive(Deserialize)]
struct Choice {
    delta: Option<Said>,
    message: Option<Said>,
    finish_reason: Option<String>,
}

#[derive(Deserialize)]
struct Said {
    tool_calls: Option<Vec<Piece>>,
}

#[derive(Deserialize)]
struct AnthropicFrame {
    index: Option<u64>,
    content_block: Option<Block>,
    delta: Option<Delta>,
    content: Option<Vec<Block>>,
    stop_reason: Option<String>,
}

#[derive(Deserialize)]
struct Block {
    r#type: String,
    id: Option<String>,
    name: Option<String>,
    input: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct Delta {
    partial_json: Option<Box<RawValue>>,
    stop_reason: Option<String>,
}

impl Written {
    /// Takes one event's data, or the whole of an answer that was not streamed.
    pub fn hear(&mut self, provider: Provider, json: &str) {
        self.has_body = true;
        self.has_events |= !json.is_empty();
        if self.fault.is_some() || !json.starts_with('{') {
            return;
        }
        let read = match provider {
            Provider::OpenAi => serde_json::from_str(json).map(|frame| self.hear_openai(frame)),
            Provider::Anthropic => {
                serde_json::from_str(json).map(|frame| self.hear_anthropic(frame))
            }
        };
        if let Err(error) = read {
            self.fault = Some(format!("the model's answer cannot be read: {error}"));
        } else if self.bytes > LONGEST_ANSWER || self.calls.len() > MOST_KEPT {
            self.fault =
                Some("the model's calls are past the limit of 4 MiB, or far too many".into());
        }
    }

    pub fn is_cut_off(&self) -> bool {
        matches!(
            self.stop.as_deref(),
            Some("length" | "max_tokens" | "model_context_window_exceeded")
        )
    }

    pub fn into_calls(self) -> Vec<ModelCall> {
        let or_empty = |text: String| {
            if text.trim().is_empty() {
                "{}".into()
            } else {
                text
            }
        };
        self.calls
            .into_iter()
            .map(|(_, call)| ModelCall {
                arguments: or_empty(call.arguments),
                ..call
            })
            .collect()
    }

    fn hear_openai(&mut self, frame: OpenAiFrame) {
        let Some(choice) = frame.choices.into_iter().flatten().next() else {
            return;
        };
        self.stop = choice
            .finish_reason
            .filter(|it| !it.is_empty())
            .or(self.stop.take());
        let is_whole = choice.delta.is_none();
        for piece in choice
            .delta
            .or(choice.message)
            .and_then(|said| said.tool_calls)
            .into_iter()
            .flatten()
        {
            self.add(piece, is_whole);
        }
    }

    fn hear_anthropic(&mut self, frame: AnthropicFrame) {
        let (index, blocks) = (
            frame.index,
            frame
                .content
                .into_iter()
                .flatten()
                .chain(frame.content_block),
        );
        for Block {
            id, name, input, ..
        } in blocks.filter(|block| block.r#type == "tool_use")
        {
            // A stream opens each call with an empty `input`, which its deltas replace.
            let arguments =
                input.filter(|it| it.get().split_whitespace().collect::<String>() != "{}");
            self.add(
                Piece {
                    index,
                    id,
                    function: Some(Function { name, arguments }),
                },
                true,
            );
        }
        let (arguments, stop) = frame.delta.map_or((None, None), |delta| {
            (delta.partial_json, delta.stop_reason)
        });
        if arguments.is_some() && self.calls.last().is_some_and(|(its, _)| *its == index) {
            self.add(
                Piece {
                    index,
                    id: None,
                    function: Some(Function {
                        name: None,
                        arguments,
                    }),
                },
                false,
            );
        }
        self.stop = stop.or(frame.stop_reason).or(self.stop.take());
    }

    /// Compatible endpoints may number every call 0 or none at all, give no ids, or repeat the name in each piece.
    fn add(
        &mut self,
        Piece {
            index,
            id,
            function,
        }: Piece,
        is_new: bool,
    ) {
        let Function { name, arguments } = function.unwrap_or_default();
        let (id, name) = (id.unwrap_or_default(), name.unwrap_or_default());
        let text = |raw: Box<RawValue>| {
            serde_json::from_str(raw.get()).unwrap_or_else(|_| raw.to_string())
        };
        let arguments: String = arguments.map(text).unwrap_or_default();
        self.bytes += id.len() + name.len() + arguments.len();
        let goes_on = |call: &ModelCall| {
            let is_same = call.name == name && (id.is_empty() || call.id == id);
            name.is_empty()
                || call.name.is_empty()
                || is_same && (arguments.is_empty() || !is_object(&call.arguments))
        };
        let latest = self
            .calls
            .iter_mut()
            .rfind(|(its, _)| index.is_none() || *its == index);
        match latest
            .map(|(_, call)| call)
            .filter(|call| !is_new && goes_on(call))
        {
            Some(call) => {
                call.arguments += &arguments;
                for (kept, given) in [(&mut call.id, id), (&mut call.name, name)] {
                    if kept.is_empty() {
                        *kept = given;
                    }
                }
            }
            None => self.calls.push((
                index,
                ModelCall {
                    id,
                    name,
                    arguments,
                },
            )),
        }
    }
}

fn is_object(text: &str) -> bool {
    text.trim_end().ends_with('}') && serde_json::from_str::<IgnoredAny>(text).is_ok()
}
