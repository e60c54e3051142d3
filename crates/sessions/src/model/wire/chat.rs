//! OpenAI's chat completions, with what Gemini, DeepSeek, Kimi and OpenRouter add to them.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{Reader, Request, append, count, merge, text, unless_empty};
use crate::model::Usage;
use crate::model::conversation::{Answer, Entry, Part};
use crate::model::quirks::{Quirk, Quirks};
use crate::model::written::{Piece, Written, arguments};

/// Google's word for a call that Gemini did not make.
const UNSIGNED: &str = "skip_thought_signature_validator";

pub fn fields(request: &Request) -> Value {
    let Request { model, quirks, .. } = request;
    let tools = request.tools.iter().map(|tool| {
        let function =
            json!({"name": tool.name, "description": tool.description, "parameters": tool.schema});
        json!({"type": "function", "function": function})
    });
    // Endpoints that know only the older name ignore the newer one in silence.
    let limit = if quirks.has(Quirk::MaxCompletionTokens) {
        "max_completion_tokens"
    } else {
        "max_tokens"
    };
    let asks_for_usage = !quirks.has(Quirk::NoStream) && !quirks.has(Quirk::NoStreamOptions);
    json!({
        "messages": messages(request),
        "tools": unless_empty(tools.collect()),
        "reasoning_effort": model.reasoning_effort,
        limit: model.max_tokens,
        "stream_options": asks_for_usage.then(|| json!({"include_usage": true})),
    })
}

fn messages(request: &Request) -> Vec<Value> {
    let mut messages = Vec::new();
    if !request.system.is_empty() {
        messages.push(json!({"role": "system", "content": request.system}));
    }
    let mut is_unanswered = false;
    for entry in &request.entries {
        match entry {
            Entry::User(parts) => {
                if is_unanswered && request.quirks.has(Quirk::AlternatingRoles) {
                    let none = Answer {
                        text: "[No answer.]",
                        calls: Vec::new(),
                        trace: None,
                    };
                    messages.push(assistant(&none, request.quirks));
                }
                messages.push(json!({"role": "user", "content": content(parts)}));
                is_unanswered = true;
            }
            Entry::Assistant(answer) => {
                messages.push(assistant(answer, request.quirks));
                messages.extend(answer.calls.iter().map(
                    |call| json!({"role": "tool", "tool_call_id": call.id, "content": call.result}),
                ));
                is_unanswered = !answer.calls.is_empty();
            }
        }
    }
    messages
}

fn content(parts: &[Part]) -> Value {
    if let [Part::Text(text)] = parts {
        return json!(text);
    }
    let part = |part: &Part| match part {
        Part::Text(text) => json!({"type": "text", "text": text}),
        Part::Image(file) => json!({"type": "image_url", "image_url": {"url": file.url()}}),
        Part::Document(file) => {
            json!({"type": "file", "file": {"filename": file.name, "file_data": file.url()}})
        }
    };
    parts.iter().map(part).collect()
}

fn assistant(answer: &Answer, quirks: &Quirks) -> Value {
    let kept = answer.trace.map(|it| Reading::deserialize(&it.reasoning));
    let mut kept = kept.and_then(Result::ok).unwrap_or_default();
    // Kimi takes an empty text for a missing one.
    if quirks.has(Quirk::ReasoningContent) && kept.content.is_empty() {
        kept.content = " ".into();
    }
    let calls = answer.calls.iter().enumerate().map(|(at, call)| {
        let function = json!({"name": call.name, "arguments": call.arguments});
        let mut call = json!({"id": call.id, "type": "function", "function": function});
        let extra = kept.calls.get(at).filter(|it| !it.is_null()).cloned();
        let stand_in = (at == 0 && quirks.has(Quirk::SignedCalls))
            .then(|| json!({"google": {"thought_signature": UNSIGNED}}));
        merge(&mut call, json!({"extra_content": extra.or(stand_in)}));
        call
    });
    let optional = json!({
        "tool_calls": unless_empty(calls.collect()),
        "reasoning_content": Some(kept.content).filter(|it| !it.is_empty()),
        "reasoning_details": unless_empty(kept.details),
        "extra_content": kept.extra,
    });
    let mut message = json!({"role": "assistant", "content": answer.text});
    merge(&mut message, optional);
    message
}

#[derive(Deserialize)]
struct Frame {
    choices: Option<Vec<Choice>>,
    usage: Option<Value>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Choice {
    delta: Option<Said>,
    message: Option<Said>,
    finish_reason: Option<String>,
}

#[derive(Deserialize)]
struct Said {
    content: Option<Value>,
    refusal: Option<String>,
    tool_calls: Option<Vec<ToolCall>>,
    reasoning_content: Option<String>,
    reasoning_details: Option<Vec<Value>>,
    extra_content: Option<Value>,
}

#[derive(Deserialize)]
struct ToolCall {
    index: Option<u64>,
    id: Option<String>,
    function: Option<Function>,
    extra_content: Option<Value>,
}

#[derive(Default, Deserialize)]
struct Function {
    name: Option<String>,
    arguments: Option<Box<RawValue>>,
}

/// It is stored as the answer's reasoning.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    content: String,
    details: Vec<Value>,
    extra: Value,
    /// The `extra_content` of each call.
    calls: Vec<Value>,
}

impl Reader for Reading {
    fn hear(&mut self, json: &str, written: &mut Written) -> serde_json::Result<()> {
        let frame: Frame = serde_json::from_str(json)?;
        written.error = frame.error;
        written.usage = frame.usage.as_ref().map(usage).or(written.usage);
        let Some(choice) = frame.choices.into_iter().flatten().next() else {
            return Ok(());
        };
        if let Some(reason) = choice.finish_reason.filter(|it| !it.is_empty()) {
            written.stop = Some(reason);
        }
        let is_whole = choice.delta.is_none();
        let Some(mut said) = choice.delta.or(choice.message) else {
            return Ok(());
        };
        written.has_message = true;
        match &said.content {
            Some(Value::String(more)) => written.text += more,
            Some(Value::Array(parts)) => {
                written.text.extend(parts.iter().map(|it| text(it, "text")))
            }
            _ => {}
        }
        written.refusal.extend(said.refusal.take());
        for call in said.tool_calls.take().into_iter().flatten() {
            if is_whole {
                written.start_call(call.into());
            } else {
                written.add_to_call(call.into());
            }
        }
        written.bytes += self.keep(said);
        Ok(())
    }

    fn into_reasoning(mut self: Box<Self>, written: &Written) -> Option<Value> {
        if written.calls.iter().any(|call| !call.extra.is_null()) {
            self.calls = written.calls.iter().map(|it| it.extra.clone()).collect();
        }
        (*self != Self::default()).then(|| json!(self))
    }
}

impl Reading {
    /// Says how many bytes it has added.
    fn keep(&mut self, said: Said) -> usize {
        let content = said.reasoning_content.unwrap_or_default();
        let mut bytes = content.len();
        self.content += &content;
        if let Some(extra) = said.extra_content {
            self.extra = extra;
        }
        // OpenRouter streams one detail in many pieces.
        for piece in said.reasoning_details.into_iter().flatten() {
            let is_same = |last: &&mut Value| {
                piece.get("data").is_none()
                    && ["type", "index"]
                        .iter()
                        .all(|it| last.get(it) == piece.get(it))
            };
            let Some(last) = self.details.last_mut().filter(is_same) else {
                bytes += piece.to_string().len();
                self.details.push(piece);
                continue;
            };
            for name in ["text", "summary", "signature"] {
                let more = text(&piece, name);
                if !more.is_empty() {
                    bytes += more.len();
                    append(last, name, more);
                }
            }
        }
        bytes
    }
}

impl From<ToolCall> for Piece {
    fn from(call: ToolCall) -> Self {
        let function = call.function.unwrap_or_default();
        Self {
            index: call.index,
            id: call.id.unwrap_or_default(),
            name: function.name.unwrap_or_default(),
            arguments: arguments(function.arguments),
            extra: call.extra_content.unwrap_or_default(),
        }
    }
}

fn usage(usage: &Value) -> Usage {
    let cached = count(usage, "/prompt_tokens_details/cached_tokens");
    Usage {
        input_tokens: count(usage, "/prompt_tokens"),
        output_tokens: count(usage, "/completion_tokens"),
        cache_read_tokens: cached.max(count(usage, "/prompt_cache_hit_tokens")),
        cache_write_tokens: count(usage, "/prompt_tokens_details/cache_write_tokens"),
    }
}
