//! Making one request of a model, and reading its answer.

use std::time::Duration;

use askfirst_mcp::events::{Broken, Events};
use askfirst_store::new_id;
use reqwest::{RequestBuilder, Response};
use serde_json::Value;
use tokio::sync::watch;

use super::Usage;
use super::failure::{Cause, Failure};
use super::history::{ModelCall, Trace};
use super::wire::{Format, Reader};
use super::written::{Stop, Written};

/// Far more than any model's limit on tokens allows.
const LONGEST_ANSWER: usize = 4 << 20;
/// A stream wraps each token in a few hundred bytes.
const LONGEST_STREAM: usize = 128 << 20;
const MOST_PARTS: usize = 1024;

#[derive(Clone, Default)]
pub struct Draft {
    pub message_id: String,
    pub text: String,
}

pub struct Reply {
    pub message_id: String,
    pub text: String,
    pub calls: Vec<ModelCall>,
    pub trace: Trace,
    pub usage: Option<Usage>,
    pub is_cut_off: bool,
}

pub(super) struct Attempt {
    reader: Box<dyn Reader>,
    written: Written,
    message_id: String,
    timeout: Duration,
}

impl Attempt {
    pub fn new(format: Format, timeout: Duration) -> Self {
        Self {
            reader: format.reader(),
            written: Written::default(),
            message_id: new_id("msg"),
            timeout,
        }
    }

    pub async fn streamed(
        mut self,
        request: RequestBuilder,
        draft: &watch::Sender<Draft>,
    ) -> Result<Reply, Failure> {
        let response = send(request, self.timeout).await?;
        draft.send_replace(Draft {
            message_id: self.message_id.clone(),
            text: String::new(),
        });
        let mut events = Events::new(response, 4 * LONGEST_ANSWER).at_most(LONGEST_STREAM);
        let mut broken = None;
        let mut has_events = false;
        while !self.written.is_over {
            let next = within(self.timeout, events.next()).await?;
            let Ok(Some(event)) = next else {
                broken = next.err();
                break;
            };
            let data = String::from_utf8_lossy(&event.data);
            has_events = true;
            let known = self.written.text.len();
            self.hear(&data)?;
            self.written.is_over |= data.trim() == "[DONE]" || event.name == "message_stop";
            if let Some(more) = self.written.text.get(known..).filter(|it| !it.is_empty()) {
                draft.send_modify(|draft| draft.text.push_str(more));
            }
        }
        // Not every endpoint closes with `[DONE]`.
        if self.written.is_over || self.written.stop.is_some() {
            return self.into_reply();
        }
        Err(match broken {
            Some(Broken::TooLarge) => too_long(),
            Some(Broken::Connection(error)) => Failure::of_connection(&error),
            None if !has_events && events.has_received() => {
                Failure::of(Cause::NotAStream, "the model's answer is not a stream")
            }
            None => Failure::of(Cause::Broke, "the model's answer broke off"),
        })
    }

    /// For an endpoint that does not stream.
    pub async fn whole(mut self, request: RequestBuilder) -> Result<Reply, Failure> {
        let body = body(send(request, self.timeout).await?, self.timeout).await?;
        if !body.trim_start().starts_with('{') {
            let why = "the model's answer is neither a stream nor JSON; check its `url`";
            return Err(Failure::new(why.into()));
        }
        self.hear(&body)?;
        if !self.written.has_message {
            let why = format!("the model's answer holds no message: {body}");
            return Err(Failure::new(why));
        }
        self.into_reply()
    }

    fn hear(&mut self, json: &str) -> Result<(), Failure> {
        if !json.trim_start().starts_with('{') {
            return Ok(());
        }
        let written = &mut self.written;
        let heard = self.reader.hear(json, written);
        heard.map_err(|why| Failure::new(format!("the model's answer cannot be read: {why}")))?;
        if let Some(error) = &written.error {
            return Err(Failure::reported(error));
        }
        let bytes = written.bytes + written.text.len() + written.refusal.len();
        if bytes > LONGEST_ANSWER || written.calls.len() > MOST_PARTS {
            return Err(too_long());
        }
        Ok(())
    }

    fn into_reply(self) -> Result<Reply, Failure> {
        let mut written = self.written;
        let usage = written.usage;
        if let Some(failure) = no_answer(&written) {
            return Err(Failure { usage, ..failure });
        }
        let reasoning = self.reader.into_reasoning(&written);
        Ok(Reply {
            message_id: self.message_id,
            text: std::mem::take(&mut written.text),
            trace: Trace {
                reasoning: reasoning.unwrap_or(Value::Null),
                ..Trace::default()
            },
            usage,
            is_cut_off: written.stop() == Stop::Length,
            calls: written.into_calls(),
        })
    }
}

/// None of the calls of such an answer runs, not even those that are whole.
fn no_answer(written: &Written) -> Option<Failure> {
    let word = written.stop.as_deref().unwrap_or("stop");
    let is_empty = written.text.trim().is_empty() && written.calls.is_empty();
    let (cause, why) = match written.stop() {
        Stop::Refusal if written.refusal.is_empty() => {
            (Cause::Declined, "the model refused to answer".into())
        }
        Stop::Refusal => (
            Cause::Declined,
            format!("the model refused to answer: {}", written.refusal),
        ),
        Stop::Filter => (
            Cause::Declined,
            "the provider's content filter stopped the model's answer".into(),
        ),
        Stop::Fault => (
            Cause::Broke,
            format!("the model's answer broke off ({word})"),
        ),
        Stop::Finished | Stop::Unknown if is_empty => (
            Cause::Unclear,
            format!("the model's answer was empty ({word})"),
        ),
        Stop::Finished | Stop::Unknown | Stop::Length => return None,
    };
    Some(Failure::of(cause, why))
}

async fn send(request: RequestBuilder, timeout: Duration) -> Result<Response, Failure> {
    let response = within(timeout, request.send()).await?;
    let response = response.map_err(|error| Failure::of_connection(&error))?;
    if response.status().is_success() {
        return Ok(response);
    }
    let status = response.status().as_u16();
    let headers = response.headers().clone();
    let body = body(response, timeout).await.unwrap_or_default();
    Err(Failure::of_status(status, &headers, &body))
}

async fn body(mut response: Response, timeout: Duration) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    loop {
        let chunk = within(timeout, response.chunk()).await?;
        match chunk.map_err(|error| Failure::of_connection(&error))? {
            // Escapes and repeated fields make the JSON longer than the answer in it.
            Some(_) if bytes.len() > 4 * LONGEST_ANSWER => return Err(too_long()),
            Some(chunk) => bytes.extend_from_slice(&chunk),
            None => return Ok(String::from_utf8_lossy(&bytes).into_owned()),
        }
    }
}

async fn within<T>(timeout: Duration, work: impl Future<Output = T>) -> Result<T, Failure> {
    tokio::time::timeout(timeout, work).await.map_err(|_| {
        let why = format!("the model was silent for {timeout:?}, which is its `timeout`");
        Failure::of(Cause::Unclear, why)
    })
}

fn too_long() -> Failure {
    Failure::new("the model's answer is past the limit of 4 MiB, or has far too many calls".into())
}
