//! Where a call stands.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    Pending,
    Approved,
    Running,
    Succeeded,
    Failed,
    /// It may have been sent, and is never sent again.
    Unknown,
    /// Handed to a coding agent's host, which runs it.
    Released,
    Rejected,
    Expired,
    Withdrawn,
    Denied,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Approved => "approved",
            Self::Running => "running",
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Unknown => "unknown",
            Self::Released => "released",
            Self::Rejected => "rejected",
            Self::Expired => "expired",
            Self::Withdrawn => "withdrawn",
            Self::Denied => "denied",
        }
    }

    /// Whether the call is yet to run.
    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Pending | Self::Approved)
    }

    /// Whether the call has been sent or handed over, or may have been.
    pub fn has_started(self) -> bool {
        use Status::*;
        matches!(self, Running | Succeeded | Failed | Unknown | Released)
    }

    /// Whether the call has an outcome. Only `unknown` can still change, by a late result or a person's word.
    pub fn is_settled(self) -> bool {
        !matches!(self, Self::Pending | Self::Approved | Self::Running)
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.as_str())
    }
}

impl std::str::FromStr for Status {
    type Err = serde_json::Error;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(word.to_ascii_lowercase().into())
    }
}
