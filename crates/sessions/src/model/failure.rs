//! Why a model gave no answer, and whether asking again can help.

use std::time::{Duration, SystemTime};

use genai::webc::Error as WebError;
use serde_json::Value;

use crate::clipped;

/// How OpenAI, Anthropic, llama.cpp and vLLM say that a conversation does not fit.
const TOO_LONG: [&str; 5] = [
    "context length",
    "context_length",
    "context size",
    "context window",
    "prompt is too long",
];

pub struct Failure {
    pub why: String,
    /// The same request would be refused again.
    pub blames_request: bool,
    pub(super) remedy: Remedy,
}

pub(super) enum Remedy {
    None,
    /// After as long as the provider asks, where it says.
    Retry(Option<Duration>),
    Shorten,
    StopStreaming,
}

impl Failure {
    pub fn new(why: String) -> Self {
        Self {
            why,
            blames_request: false,
            remedy: Remedy::None,
        }
    }

    pub(super) fn passing(why: String) -> Self {
        Self {
            remedy: Remedy::Retry(None),
            ..Self::new(why)
        }
    }

    pub(super) fn not_a_stream() -> Self {
        Self {
            remedy: Remedy::StopStreaming,
            ..Self::new("the model's answer is not a stream".into())
        }
    }

    /// The outermost error names the URL, which may hold a secret.
    fn of_connection(error: &dyn std::error::Error) -> Self {
        let cause = std::iter::successors(error.source(), |cause| cause.source()).last();
        let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
        Self::passing(format!("the connection to the model failed{cause}"))
    }

    fn of_status(status: u16, body: &str, wait: Option<Duration>) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let said = ["/error/message", "/error", "/message"]
            .iter()
            .find_map(|at| json.pointer(at)?.as_str());
        // A refusal of a key may quote part of it.
        let said = if status == 401 {
            "check its `api_key`"
        } else {
            said.unwrap_or(body)
        };
        let blames_request = matches!(status, 400 | 413 | 422);
        let names_streams = said.split(|c: char| !c.is_alphabetic()).any(|word| {
            ["stream", "streaming"]
                .iter()
                .any(|it| word.eq_ignore_ascii_case(it))
        });
        let remedy = match status {
            400 | 422 | 501 if names_streams => Remedy::StopStreaming,
            408 | 409 | 429 | 500.. => Remedy::Retry(wait),
            _ if status == 413 || blames_request && TOO_LONG.iter().any(|it| body.contains(it)) => {
                Remedy::Shorten
            }
            _ => Remedy::None,
        };
        Self {
            why: format!("the model answered HTTP {status}: {said}"),
            blames_request,
            remedy,
        }
    }

    /// The text goes to whoever holds the session, who may be a visitor.
    pub(super) fn redacted(mut self, key: Option<&str>) -> Self {
        if let Some(key) = key.filter(|key| key.len() >= 8) {
            self.why = self.why.replace(key, "***");
        }
        Self {
            why: clipped(self.why, 500),
            ..self
        }
    }
}

impl From<genai::Error> for Failure {
    fn from(error: genai::Error) -> Self {
        match error {
            genai::Error::HttpError {
                status,
                body,
                headers,
                ..
            }
            | genai::Error::WebModelCall {
                webc_error:
                    WebError::ResponseFailedStatus {
                        status,
                        body,
                        headers,
                    },
                ..
            } => {
                let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
                Self::of_status(
                    status.as_u16(),
                    &body,
                    retry_after(header("retry-after-ms"), header("retry-after")),
                )
            }
            genai::Error::WebStream { error, .. } => match error.downcast::<genai::Error>() {
                Ok(inner) => (*inner).into(),
                Err(error) => Self::of_connection(&*error),
            },
            genai::Error::WebModelCall {
                webc_error: WebError::Reqwest(error),
                ..
            } => Self::of_connection(&error),
            genai::Error::WebModelCall { .. } => {
                Self::new("the model's answer is neither a stream nor JSON; check its `url`".into())
            }
            genai::Error::ChatResponse { body, .. } => {
                Self::passing(format!("the model reported an error: {body}"))
            }
            genai::Error::StreamParse { serde_error, .. } => {
                Self::new(format!("the model's answer cannot be read: {serde_error}"))
            }
            other => Self::new(format!("the model cannot be used: {other}")),
        }
    }
}

fn retry_after(millis: Option<&str>, standard: Option<&str>) -> Option<Duration> {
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
    millis
        .and_then(|text| seconds(text, 0.001))
        .or_else(|| standard.and_then(|it| seconds(it, 1.0).or_else(|| until(it))))
}
