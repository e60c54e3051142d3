//! How a request to a server ends.

use crate::json::Raw;
use crate::message::{self, Answer, Reply};

#[derive(Debug, Clone)]
pub enum Outcome {
    Result(Reply),
    /// The server's JSON-RPC `error` object.
    Error(Raw),
    /// The server wants a further leg. Only a leg with `pass_input_required` ends this way.
    InputRequired(Reply),
    Failed(Failure),
}

/// No answer came. The message names the server and the cause, and is fit to show.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FailureKind {
    /// The request never reached the server, which may be back later.
    Unreachable,
    /// The server certainly did not act on the request.
    NotSent,
    /// It did not act, and answered HTTP 403 for a reason other than `insufficient_scope`.
    Forbidden,
    /// It may have acted.
    MaybeSent,
}

impl Failure {
    pub fn may_have_run(&self) -> bool {
        self.kind == FailureKind::MaybeSent
    }

    pub(super) fn unreachable(message: impl Into<String>) -> Self {
        Self {
            kind: FailureKind::Unreachable,
            message: message.into(),
        }
    }

    pub(super) fn not_sent(message: impl Into<String>) -> Self {
        Self {
            kind: FailureKind::NotSent,
            message: message.into(),
        }
    }

    pub(super) fn maybe_sent(message: impl Into<String>) -> Self {
        Self {
            kind: FailureKind::MaybeSent,
            message: message.into(),
        }
    }

    pub(super) fn at(self, server: &str) -> Self {
        Self {
            message: format!("server `{server}`: {}", self.message),
            ..self
        }
    }
}

impl Outcome {
    /// The result, for a caller to whom every other ending is a failure.
    pub fn into_result(self) -> Result<Reply, Failure> {
        match self {
            Self::Result(reply) => Ok(reply),
            Self::Error(error) => Err(Failure::maybe_sent(message::error_text(&error))),
            Self::InputRequired(_) => Err(Failure::maybe_sent("the server wants further input")),
            Self::Failed(failure) => Err(failure),
        }
    }
}

impl From<Result<Answer, Failure>> for Outcome {
    fn from(ending: Result<Answer, Failure>) -> Self {
        let reply = match ending {
            Ok(Ok(reply)) => reply,
            Ok(Err(error)) => return Self::Error(error),
            Err(failure) => return Self::Failed(failure),
        };
        match reply.members().text("resultType").as_deref() {
            None | Some("complete") => Self::Result(reply),
            Some("input_required") => Self::InputRequired(reply),
            // An old client would read any other kind as an empty success.
            Some(other) => Self::Failed(Failure::maybe_sent(format!(
                "it answered with a result of the unsupported type {:?}",
                crate::json::excerpt(other)
            ))),
        }
    }
}
