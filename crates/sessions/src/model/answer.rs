//! Making one request of a model, and reading its answer.

use std::sync::Arc;

use askfirst_policy::Model;
use askfirst_store::new_id;
use futures_util::StreamExt;
use genai::chat::{ChatOptions, ChatRequest, ChatStreamEvent, MessageContent};
use genai::{Client, ServiceTarget};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::watch;
use tokio::time::timeout;

use super::Failure;
use super::history::{ModelCall, Thought};
use super::written::{LONGEST_ANSWER, Written};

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

pub(super) struct Attempt<'a> {
    pub client: &'a Client,
    pub model: &'a Model,
    pub target: ServiceTarget,
    pub options: ChatOptions,
    pub request: ChatRequest,
}

impl Attempt<'_> {
    pub async fn streamed(self, draft: &watch::Sender<Draft>) -> Result<Reply, Failure> {
        let Self {
            client,
            model,
            target,
            options,
            request,
        } = self;
        let shared = Arc::new(Mutex::new(Written::default()));
        let (tap, provider) = (shared.clone(), model.provider);
        let options = options.with_raw_frame_fn(move |_, frame| {
            tap.lock().hear(provider, frame.data);
        });
        let mut stream = client
            .exec_chat_stream(target, request, Some(&options))
            .await?
            .stream;
        draft.send_replace(Draft {
            message_id: new_id("msg"),
            text: String::new(),
        });
        let captured = loop {
            match timeout(model.timeout, stream.next())
                .await
                .map_err(|_| silent(model))?
                .transpose()?
            {
                Some(ChatStreamEvent::Chunk(chunk)) => {
                    draft.send_modify(|draft| draft.text.push_str(&chunk.content))
                }
                Some(ChatStreamEvent::End(end)) => break end.captured_content,
                Some(_) => {}
                None => match &*shared.lock() {
                    // Not every endpoint closes with `[DONE]`.
                    Written { stop: Some(_), .. } => break None,
                    Written {
                        has_body: true,
                        has_events: false,
                        ..
                    } => return Err(Failure::not_a_stream()),
                    _ => return Err(Failure::passing("the model's answer broke off".into())),
                },
            }
            if draft.borrow().text.len() > LONGEST_ANSWER || shared.lock().fault.is_some() {
                break None;
            }
        };
        let whole = std::mem::take(&mut *shared.lock());
        Reply::new(draft.borrow().clone(), whole, captured)
    }

    /// For an endpoint that does not stream.
    pub async fn whole(self) -> Result<Reply, Failure> {
        let Self {
            client,
            model,
            target,
            options,
            request,
        } = self;
        let options = options.with_capture_raw_body(true);
        let answer = timeout(
            model.timeout,
            client.exec_chat(target, request, Some(&options)),
        )
        .await;
        let (body, captured) = match answer.map_err(|_| silent(model))? {
            Ok(response) => (
                response.captured_raw_body.unwrap_or_default(),
                Some(response.content),
            ),
            // Arguments that are not JSON are one call's fault, and get an error result.
            Err(genai::Error::ChatResponseGeneration { response_body, .. }) => {
                (*response_body, None)
            }
            Err(error) => return Err(error.into()),
        };
        let said = body
            .pointer("/choices/0/message")
            .or(Some(&body).filter(|it| it.get("content").is_some()));
        let said = said
            .ok_or_else(|| Failure::new(format!("the model's answer holds no message: {body}")))?;
        let text = match said.get("content") {
            Some(Value::Array(blocks)) => blocks
                .iter()
                .filter_map(|block| block.get("text")?.as_str())
                .collect(),
            content => content
                .and_then(Value::as_str)
                .unwrap_or_default()
                .to_owned(),
        };
        let mut written = Written::default();
        written.hear(model.provider, &body.to_string());
        Reply::new(
            Draft {
                message_id: new_id("msg"),
                text,
            },
            written,
            captured,
        )
    }
}

impl Reply {
    fn new(
        draft: Draft,
        mut written: Written,
        captured: Option<MessageContent>,
    ) -> Result<Self, Failure> {
        let Draft { message_id, text } = draft;
        if text.len() > LONGEST_ANSWER {
            return Err(Failure::new(
                "the model's answer is longer than the limit of 4 MiB".into(),
            ));
        }
        if let Some(why) = written.fault.take() {
            return Err(Failure::new(why));
        }
        let thoughts = captured
            .into_iter()
            .flat_map(MessageContent::into_parts)
            .filter_map(Thought::of)
            .collect();
        Ok(Self {
            message_id,
            text,
            thoughts,
            is_cut_off: written.is_cut_off(),
            calls: written.into_calls(),
        })
    }
}

fn silent(model: &Model) -> Failure {
    Failure::new(format!(
        "the model was silent for {:?}, which is its `timeout`",
        model.timeout
    ))
}
