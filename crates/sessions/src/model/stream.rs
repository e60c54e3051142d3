//! Reading one streamed answer.

use std::time::Duration;

use askfirst_store::new_id;
use futures_util::StreamExt;
use genai::chat::{ChatStream, ChatStreamEvent, StopReason, ToolCall};
use tokio::sync::watch;

use super::Failure;
use super::history::{ModelCall, Thought};

/// Far more than any model's limit on tokens allows.
const LONGEST_ANSWER: usize = 4 << 20;

#[derive(Clone, Default)]
pub struct Draft {
    pub message_id: String,
    pub text: String,
}

pub struct Reply {
    pub message_id: String,
    pub text: String,
    pub calls: Vec<ModelCall>,
    pub thoughts: Vec<Thought>,
    pub is_cut_off: bool,
}

pub(super) async fn read(
    mut stream: ChatStream,
    patience: Duration,
    draft: &watch::Sender<Draft>,
) -> Result<Reply, Failure> {
    draft.send_replace(Draft { message_id: new_id("msg"), text: String::new() });
    let mut calls = Vec::new();
    let end = loop {
        let silent = |_| Failure::new(format!("the model was silent for {patience:?}, which is its `timeout`"));
        let next = tokio::time::timeout(patience, stream.next()).await.map_err(silent)?;
        match next.ok_or_else(|| Failure::passing("the model's answer broke off, or was not a stream".into()))?? {
            ChatStreamEvent::Chunk(chunk) => draft.send_modify(|draft| draft.text.push_str(&chunk.content)),
            ChatStreamEvent::ToolCallChunk(chunk) => note(&mut calls, chunk.tool_call),
            ChatStreamEvent::End(end) => break end,
            _ => {}
        }
        if draft.borrow().text.len() + calls.iter().map(|call| call.arguments.len()).sum::<usize>() > LONGEST_ANSWER {
            return Err(Failure::new("the model's answer is longer than the limit of 4 MiB".into()));
        }
    };
    for call in calls.iter_mut().filter(|call| call.arguments.trim().is_empty()) {
        call.arguments = "{}".into();
    }
    let Draft { message_id, text } = draft.borrow().clone();
    let thoughts = end.captured_content.into_iter().flat_map(|content| content.into_parts()).filter_map(Thought::of);
    let is_cut_off = matches!(end.captured_stop_reason, Some(StopReason::MaxTokens(_)));
    Ok(Reply { message_id, text, calls, thoughts: thoughts.collect(), is_cut_off })
}

/// Each chunk has a call's text so far. That is kept in place of the client's parsed copy, which rounds long numbers
/// and drops repeated keys: the gate must judge what the model wrote.
fn note(calls: &mut Vec<ModelCall>, chunk: ToolCall) {
    let (id, name) = (chunk.call_id, chunk.fn_name);
    let arguments = chunk.fn_arguments.as_str().unwrap_or_default().to_owned();
    match calls.iter_mut().rfind(|call| call.id == id) {
        Some(call) if (call.name == name || call.name.is_empty()) && arguments.starts_with(&call.arguments) => {
            (call.name, call.arguments) = (name, arguments);
        }
        _ => calls.push(ModelCall { id, name, arguments }),
    }
}
