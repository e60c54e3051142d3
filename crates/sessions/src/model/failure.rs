//! Why a model gave no answer, and whose fault that may be.

use std::time::{Duration, SystemTime};

use askfirst_policy::Model;
use reqwest::header::HeaderMap;
use serde_json::Value;

use super::{Message, Usage};
use crate::clipped;

/// How OpenAI, Anthropic, Gemini, llama.cpp and vLLM say that a conversation does not fit.
const TOO_LONG: [&str; 7] = [
    "context length",
    "context_length",
    "context size",
    "context window",
    "context limit",
    "prompt is too long",
    "maximum number of tokens allowed",
];
const FILTERED: [&str; 3] = ["content_filter", "content_policy", "invalid_prompt"];
const FILES: [&str; 5] = ["image", "pdf", "multimodal", "vision", "mmproj"];
const REASONING: [&str; 4] = ["thinking", "signature", "reasoning", "encrypted"];

pub struct Failure {
    pub why: String,
    pub usage: Option<Usage>,
    pub(super) cause: Cause,
    /// How long the provider asks us to wait.
    pub(super) wait: Option<Duration>,
    /// The provider's words, in lower case.
    pub(super) said: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// No request would do better.
    Lasting,
    /// The provider is down or busy.
    Passing,
    /// The provider broke, by chance or on something in the request.
    Broke,
    /// Asking again will not help, and the fault may be in the settings or in the request.
    Unclear,
    /// The same request would be refused again.
    Request,
    TooLong,
    NotAStream,
    /// The model or its content filter would not answer.
    Declined,
}

impl Failure {
    pub fn new(why: String) -> Self {
        Self::of(Cause::Lasting, why)
    }

    pub(super) fn of(cause: Cause, why: impl Into<String>) -> Self {
        Self {
            why: why.into(),
            usage: None,
            cause,
            wait: None,
            said: String::new(),
        }
    }

    /// What later turns need to know of it.
    pub fn mark(&self) -> Option<Message> {
        match self.cause {
            Cause::Request | Cause::TooLong => Some(Message::Refused),
            Cause::Broke | Cause::Unclear => Some(Message::Failed),
            Cause::Declined => Some(Message::Declined),
            Cause::Lasting | Cause::Passing | Cause::NotAStream => None,
        }
    }

    /// The outermost error names the URL, which may hold a secret.
    pub(super) fn of_connection(error: &reqwest::Error) -> Self {
        let source = std::error::Error::source(error);
        let inmost = std::iter::successors(source, |it| it.source()).last();
        let inmost = inmost.map(|it| format!(": {it}")).unwrap_or_default();
        let cause = if error.is_builder() {
            Cause::Lasting
        } else if error.is_connect() {
            Cause::Passing
        } else {
            Cause::Broke
        };
        Self::of(cause, format!("the connection to the model failed{inmost}"))
    }

    pub(super) fn of_status(status: u16, headers: &HeaderMap, body: &str) -> Self {
        let cause = match status {
            413 => Cause::TooLong,
            // OpenAI's answer to one request that is over the limit for a whole minute.
            429 if body.contains("Request too large") => Cause::TooLong,
            400 | 415 | 422 | 501 => Cause::Request,
            // A firewall or a moderator answers 403 to some words.
            403 | 404 => Cause::Unclear,
            500 | 502 | 504 => Cause::Broke,
            408 | 409 | 429 | 503.. => Cause::Passing,
            _ => Cause::Lasting,
        };
        // A refusal of a key may quote part of it.
        let body = if status == 401 {
            "check its `api_key`"
        } else {
            body
        };
        Self {
            wait: retry_after(headers),
            ..Self::of_words(cause, &format!("answered HTTP {status}"), body)
        }
    }

    /// An error in the place of an answer, or in the middle of one.
    pub(super) fn reported(error: &Value) -> Self {
        let body = error.to_string();
        let is_busy = ["overloaded", "rate_limit"]
            .iter()
            .any(|it| body.contains(it));
        let cause = if is_busy {
            Cause::Passing
        } else {
            Cause::Broke
        };
        Self::of_words(cause, "reported an error", &body)
    }

    fn of_words(cause: Cause, did: &str, body: &str) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let message = ["/error/message", "/0/error/message", "/error", "/message"]
            .iter()
            .find_map(|at| json.pointer(at)?.as_str());
        let why = format!("the model {did}: {}", message.unwrap_or(body));
        let mut failure = Self::of(cause, why);
        if matches!(cause, Cause::Lasting | Cause::Passing) {
            return failure;
        }
        // A proxy passes on the provider's own words outside the message.
        failure.said = body.to_lowercase();
        if failure.says(&TOO_LONG) {
            failure.cause = Cause::TooLong;
        } else if failure.says(&FILTERED) {
            failure.cause = Cause::Declined;
        }
        failure
    }

    pub(super) fn names_files(&self) -> bool {
        self.says(&FILES)
    }

    pub(super) fn names_reasoning(&self) -> bool {
        self.says(&REASONING)
    }

    fn says(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|it| self.said.contains(it))
    }

    /// The text goes to whoever holds the session, who may be a visitor.
    pub(super) fn redacted(mut self, model: &Model) -> Self {
        let secrets = model.api_key.iter().chain(model.headers.values());
        for secret in secrets.flat_map(|it| it.split(' ')) {
            if secret.len() >= 8 {
                self.why = self.why.replace(secret, "***");
            }
        }
        self.why = clipped(self.why, 500);
        self
    }
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok();
    let seconds = |text: &str, scale: f64| {
        Duration::try_from_secs_f64(text.parse::<f64>().ok()? * scale).ok()
    };
    let until = |text| {
        Some(
            httpdate::parse_http_date(text)
                .ok()?
                .duration_since(SystemTime::now())
                .unwrap_or_default(),
        )
    };
    header("retry-after-ms")
        .and_then(|text| seconds(text, 0.001))
        .or_else(|| header("retry-after").and_then(|it| seconds(it, 1.0).or_else(|| until(it))))
}
