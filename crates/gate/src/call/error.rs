//! Why the gate did not do what was asked. No error ever lets a call run.

use askfirst_store::calls::Status;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The policy does not load. The text is ready to print, with lines and fixes.
    #[error("{0}")]
    Policy(String),
    #[error(transparent)]
    Store(#[from] askfirst_store::Error),
    #[error("there is no agent named {0:?}")]
    UnknownAgent(String),
    /// Over MCP, a tool that is not there for this caller. Other doors get a denied call.
    #[error("Unknown tool: {0}")]
    UnknownTool(String),
    #[error("there is no {0} with the id {1:?}")]
    NotFound(&'static str, String),
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Forbidden(String),
    #[error("this caller already has {0} calls waiting, which is the limit (`limits.pending`)")]
    TooManyPending(u64),
    #[error("this idempotency key was used for another request")]
    KeyReused,
    #[error("the call is not {1}: its status is {0}")]
    WrongStatus(Status, Status),
    #[error(
        "the call has changed: it is at revision {current}, and the answer was for revision {seen}"
    )]
    Stale { seen: u32, current: u32 },
    /// The call cannot take this step as it stands, for a reason other than its status or revision.
    #[error("{0}")]
    Conflict(String),
    /// A server, or the policy file, is not usable now. Trying again later may work.
    #[error("{0}")]
    Unavailable(String),
}

impl Error {
    pub(crate) fn no_call(id: &str) -> Self {
        Self::NotFound("call", id.to_owned())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl From<askfirst_mcp::json::Error> for Error {
    fn from(error: askfirst_mcp::json::Error) -> Self {
        Self::Invalid(format!("arguments: {error}"))
    }
}

impl From<askfirst_policy::UnknownAgent> for Error {
    fn from(unknown: askfirst_policy::UnknownAgent) -> Self {
        Self::UnknownAgent(unknown.0)
    }
}
