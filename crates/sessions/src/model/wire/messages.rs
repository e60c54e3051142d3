//! Anthropic's Messages API.

use askfirst_store::digest;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{Reader, Request, append, count, merge, text, unless_empty};
use crate::model::Usage;
use crate::model::conversation::{Answer, Call, Entry, File, Part};
use crate::model::quirks::Quirk;
use crate::model::written::{Piece, Written, arguments};

/// With a digest of all that the model is shown.
pub fn fields(request: &Request) -> (Value, String) {
    let tools = request.tools.iter().map(
        |tool| json!({"name": tool.name, "description": tool.description, "input_schema": tool.schema}),
    );
    let mut tools: Vec<Value> = tools.collect();
    let mut prefix = digest(&[request.system, &json!(tools).to_string()]);
    let mut messages = Vec::new();
    for entry in &request.entries {
        let turns = match entry {
            Entry::User(parts) => vec![("user", parts.iter().map(part).collect())],
            Entry::Assistant(answer) => vec![
                ("assistant", blocks(answer, &prefix)),
                ("user", answer.calls.iter().map(result).collect()),
            ],
        };
        for (role, blocks) in turns.into_iter().filter(|(_, it)| !it.is_empty()) {
            prefix = digest(&[&prefix, role, &json!(blocks).to_string()]);
            messages.push((role, blocks));
        }
    }
    // The last mark is written to the cache. The one before it finds what the step before wrote, however far back.
    if !request.quirks.has(Quirk::NoCacheMarks) {
        let asked = messages.iter_mut().filter(|(role, _)| *role == "user");
        let ends = asked.rev().take(2).filter_map(|(_, it)| it.last_mut());
        for end in ends.chain(tools.last_mut()) {
            merge(end, json!({"cache_control": {"type": "ephemeral"}}));
        }
    }
    let messages = messages
        .into_iter()
        .map(|(role, blocks)| json!({"role": role, "content": blocks}));
    let effort = request.model.reasoning_effort.as_deref();
    let level = effort.filter(|it| *it != "none");
    let fields = json!({
        "max_tokens": request.quirks.max_tokens(request.model),
        "system": Some(request.system).filter(|it| !it.trim().is_empty()),
        "tools": unless_empty(tools),
        "messages": messages.collect::<Vec<_>>(),
        "output_config": level.map(|it| json!({"effort": it})),
        "thinking": (effort == Some("none")).then(|| json!({"type": "disabled"})),
    });
    (fields, prefix)
}

fn part(part: &Part) -> Value {
    let source =
        |it: &File| json!({"type": "base64", "media_type": it.media_type, "data": it.data});
    match part {
        Part::Text(text) => json!({"type": "text", "text": text}),
        Part::Image(file) => json!({"type": "image", "source": source(file)}),
        Part::Document(file) => json!({"type": "document", "source": source(file)}),
    }
}

/// Thinking is signed for one conversation. It goes back as it came, or not at all once anything before it has changed.
fn blocks(answer: &Answer, prefix: &str) -> Vec<Value> {
    let mut calls = answer.calls.iter().map(|call| {
        let input: Value = serde_json::from_str(call.arguments).unwrap_or_default();
        json!({"type": "tool_use", "id": call.id, "name": call.name, "input": input})
    });
    let trace = answer.trace.filter(|trace| trace.prefix == prefix);
    let Some(kept) = trace.and_then(|trace| trace.reasoning.get("blocks")?.as_array()) else {
        let said = (!answer.text.is_empty()).then(|| json!({"type": "text", "text": answer.text}));
        return said.into_iter().chain(calls).collect();
    };
    let block = |block: &Value| match text(block, "type") {
        "tool_use" => calls.next(),
        "text" if text(block, "text").trim().is_empty() => None,
        _ => Some(block.clone()),
    };
    kept.iter().filter_map(block).collect()
}

fn result(call: &Call) -> Value {
    json!({"type": "tool_result", "tool_use_id": call.id, "content": call.result})
}

/// An event, or a whole message.
#[derive(Deserialize)]
struct Frame {
    index: Option<u64>,
    content_block: Option<Box<RawValue>>,
    content: Option<Vec<Box<RawValue>>>,
    delta: Option<Value>,
    message: Option<Value>,
    stop_reason: Option<String>,
    stop_details: Option<Value>,
    usage: Option<Value>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Block {
    r#type: String,
    id: Option<String>,
    name: Option<String>,
    input: Option<Box<RawValue>>,
}

#[derive(Default)]
pub struct Reading {
    /// In the order in which they came. A call is only a mark of its place.
    blocks: Vec<Value>,
    usage: Value,
}

impl Reader for Reading {
    fn hear(&mut self, json: &str, written: &mut Written) -> serde_json::Result<()> {
        let frame: Frame = serde_json::from_str(json)?;
        written.error = frame.error;
        written.has_message |= frame.content.is_some();
        let blocks = frame.content.into_iter().flatten();
        for block in blocks.chain(frame.content_block) {
            self.open(block.get(), frame.index, written)?;
        }
        let delta = frame.delta.unwrap_or_default();
        self.extend(&delta, frame.index, written);
        let stop = delta.get("stop_reason").and_then(Value::as_str);
        if let Some(stop) = stop.or(frame.stop_reason.as_deref()) {
            written.stop = Some(stop.to_owned());
            let details = frame.stop_details.as_ref().or(delta.get("stop_details"));
            if let Some(details) = details.filter(|_| stop == "refusal") {
                written.refusal = text(details, "explanation").to_owned();
            }
        }
        let opening = frame.message.and_then(|it| it.get("usage").cloned());
        if let Some(Value::Object(mut counts)) = frame.usage.or(opening) {
            counts.retain(|name, it| name.ends_with("_tokens") && it.is_u64());
            merge(&mut self.usage, counts.into());
            written.usage = Some(usage(&self.usage));
        }
        Ok(())
    }

    /// A message may not end in thinking, which one that is cut off can.
    fn into_reasoning(mut self: Box<Self>, _: &Written) -> Option<Value> {
        let thinks = |block: &Value| text(block, "type").ends_with("thinking");
        while self.blocks.last().is_some_and(thinks) {
            self.blocks.pop();
        }
        let has_thinking = self.blocks.iter().any(thinks);
        has_thinking.then(|| json!({"blocks": self.blocks}))
    }
}

impl Reading {
    fn open(
        &mut self,
        json: &str,
        index: Option<u64>,
        written: &mut Written,
    ) -> serde_json::Result<()> {
        let block: Block = serde_json::from_str(json)?;
        if block.r#type != "tool_use" {
            let whole: Value = serde_json::from_str(json)?;
            written.text += text(&whole, "text");
            written.bytes += json.len();
            self.blocks.push(whole);
            return Ok(());
        }
        // A stream opens each call with an empty `input`, which its deltas replace.
        let is_empty = |it: &RawValue| it.get().split_whitespace().collect::<String>() == "{}";
        written.start_call(Piece {
            index,
            id: block.id.unwrap_or_default(),
            name: block.name.unwrap_or_default(),
            arguments: arguments(block.input.filter(|it| !is_empty(it))),
            ..Piece::default()
        });
        self.blocks.push(json!({"type": "tool_use"}));
        Ok(())
    }

    fn extend(&mut self, delta: &Value, index: Option<u64>, written: &mut Written) {
        let arguments = text(delta, "partial_json").to_owned();
        if !arguments.is_empty() && written.calls.iter().any(|call| call.index == index) {
            written.add_to_call(Piece {
                index,
                arguments,
                ..Piece::default()
            });
        }
        written.text += text(delta, "text");
        written.bytes += text(delta, "thinking").len() + text(delta, "signature").len();
        for name in ["text", "thinking", "signature"] {
            if let Some(more) = delta.get(name).and_then(Value::as_str)
                && let Some(block) = self.blocks.last_mut()
            {
                append(block, name, more);
            }
        }
    }
}

/// Anthropic counts cached tokens apart from the rest.
fn usage(usage: &Value) -> Usage {
    let cache_read_tokens = count(usage, "/cache_read_input_tokens");
    let cache_write_tokens = count(usage, "/cache_creation_input_tokens");
    let cached = cache_read_tokens.saturating_add(cache_write_tokens);
    Usage {
        input_tokens: count(usage, "/input_tokens").saturating_add(cached),
        output_tokens: count(usage, "/output_tokens"),
        cache_read_tokens,
        cache_write_tokens,
    }
}
