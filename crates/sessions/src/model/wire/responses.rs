//! OpenAI's Responses API. Nothing is stored there, so each request holds the whole conversation.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{Reader, Request, count, merge, text, unless_empty};
use crate::model::Usage;
use crate::model::conversation::{Answer, Entry, Part};
use crate::model::quirks::Quirk;
use crate::model::written::{Piece, Written, arguments};

pub fn fields(request: &Request) -> Value {
    // Unless told otherwise, this API makes every argument required.
    let tools = request.tools.iter().map(|tool| {
        json!({
            "type": "function",
            "name": tool.name,
            "description": tool.description,
            "parameters": tool.schema,
            "strict": false,
        })
    });
    let input = request.entries.iter().flat_map(|entry| match entry {
        Entry::User(parts) => {
            let content: Vec<Value> = parts.iter().map(part).collect();
            vec![json!({"type": "message", "role": "user", "content": content})]
        }
        Entry::Assistant(answer) => items(answer),
    });
    let effort = request.model.reasoning_effort.as_ref();
    let reasons = !request.quirks.has(Quirk::NoEncryptedReasoning);
    json!({
        "store": false,
        "include": reasons.then_some(["reasoning.encrypted_content"]),
        "instructions": Some(request.system).filter(|it| !it.is_empty()),
        "tools": unless_empty(tools.collect()),
        "input": input.collect::<Vec<_>>(),
        "reasoning": effort.map(|it| json!({"effort": it})),
        "max_output_tokens": request.model.max_tokens,
    })
}

fn part(part: &Part) -> Value {
    match part {
        Part::Text(text) => json!({"type": "input_text", "text": text}),
        Part::Image(file) => {
            json!({"type": "input_image", "image_url": file.url(), "detail": "auto"})
        }
        Part::Document(file) => {
            json!({"type": "input_file", "filename": file.name, "file_data": file.url()})
        }
    }
}

/// The items go back in the order in which they came, each after its reasoning.
fn items(answer: &Answer) -> Vec<Value> {
    let mut calls = answer.calls.iter().map(|call| {
        json!({"type": "function_call", "call_id": call.id, "name": call.name, "arguments": call.arguments})
    });
    let mut items = Vec::new();
    let kept = answer.trace.and_then(|it| it.reasoning.get("items"));
    if let Some(Value::Array(kept)) = kept {
        for mut item in kept.iter().cloned() {
            if text(&item, "type") == "function_call" {
                merge(&mut item, calls.next().unwrap_or_default());
            }
            items.push(item);
        }
    } else if !answer.text.is_empty() {
        items.push(json!({"type": "message", "role": "assistant", "content": answer.text}));
    }
    items.extend(calls);
    items.extend(answer.calls.iter().map(
        |call| json!({"type": "function_call_output", "call_id": call.id, "output": call.result}),
    ));
    items
}

/// An event, or a whole response.
#[derive(Deserialize)]
struct Frame {
    r#type: Option<String>,
    delta: Option<Value>,
    item: Option<Box<RawValue>>,
    response: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct Response {
    status: Option<String>,
    output: Option<Vec<Box<RawValue>>>,
    incomplete_details: Option<Value>,
    usage: Option<Value>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Item {
    r#type: String,
    id: Option<String>,
    call_id: Option<String>,
    name: Option<String>,
    arguments: Option<Box<RawValue>>,
}

#[derive(Default)]
pub struct Reading {
    /// Finished items only. A call is only its id and a mark of its place.
    items: Vec<Value>,
}

impl Reader for Reading {
    fn hear(&mut self, json: &str, written: &mut Written) -> serde_json::Result<()> {
        let frame: Frame = serde_json::from_str(json)?;
        let delta = frame.delta.as_ref().and_then(Value::as_str);
        match (frame.r#type.as_deref(), frame.item, frame.response) {
            (None, ..) => self.finish(json, written)?,
            (Some("error"), ..) => written.error = Some(serde_json::from_str(json)?),
            (Some("response.output_text.delta"), ..) => written.text.extend(delta),
            (Some("response.output_item.done"), Some(item), _) => self.add(item.get(), written)?,
            (
                Some("response.completed" | "response.incomplete" | "response.failed"),
                _,
                Some(response),
            ) => self.finish(response.get(), written)?,
            _ => {}
        }
        Ok(())
    }

    /// OpenAI refuses reasoning that it cannot read back, or that nothing follows.
    fn into_reasoning(mut self: Box<Self>, _: &Written) -> Option<Value> {
        let reasons = |item: &Value| text(item, "type") == "reasoning";
        while self.items.last().is_some_and(reasons) {
            self.items.pop();
        }
        let is_lost = |item: &Value| reasons(item) && text(item, "encrypted_content").is_empty();
        let is_whole = !self.items.is_empty() && !self.items.iter().any(is_lost);
        is_whole.then(|| json!({"items": self.items}))
    }
}

impl Reading {
    fn add(&mut self, json: &str, written: &mut Written) -> serde_json::Result<()> {
        let item: Item = serde_json::from_str(json)?;
        if item.r#type != "function_call" {
            written.bytes += json.len();
            self.items.push(serde_json::from_str(json)?);
            return Ok(());
        }
        written.start_call(Piece {
            id: item.call_id.unwrap_or_default(),
            name: item.name.unwrap_or_default(),
            arguments: arguments(item.arguments),
            ..Piece::default()
        });
        let mut place = json!({"type": "function_call"});
        merge(&mut place, json!({"id": item.id}));
        self.items.push(place);
        Ok(())
    }

    fn finish(&mut self, json: &str, written: &mut Written) -> serde_json::Result<()> {
        let response: Response = serde_json::from_str(json)?;
        written.is_over = true;
        written.has_message = response.output.is_some();
        written.error = response.error;
        written.usage = response.usage.as_ref().map(usage);
        let reason = response.incomplete_details.as_ref();
        let reason = reason.and_then(|it| it.get("reason")?.as_str());
        written.stop = reason.map(str::to_owned).or(response.status);
        let output = response.output.unwrap_or_default();
        for item in output.iter().skip(self.items.len()) {
            self.add(item.get(), written)?;
        }
        let messages = self.items.iter().filter(|it| text(it, "type") == "message");
        let parts = messages.filter_map(|it| it.get("content")?.as_array());
        let parts = parts.flatten();
        written.refusal = parts.clone().map(|it| text(it, "refusal")).collect();
        if written.text.is_empty() {
            written.text = parts.map(|it| text(it, "text")).collect();
        }
        Ok(())
    }
}

fn usage(usage: &Value) -> Usage {
    Usage {
        input_tokens: count(usage, "/input_tokens"),
        output_tokens: count(usage, "/output_tokens"),
        cache_read_tokens: count(usage, "/input_tokens_details/cached_tokens"),
        cache_write_tokens: count(usage, "/input_tokens_details/cache_write_tokens"),
    }
}
