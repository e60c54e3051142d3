//! What a piece of SQL or shell does.
//!
//! Internal to askfirst: its items may change in any release.

mod riskiest;
pub mod shell;
pub mod sql;
mod wildcard;

pub use wildcard::fits;

/// What a text does, ordered by risk so that `max` combines parts.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// Changes nothing.
    Read,
    /// Only adds.
    Write,
    /// Removes or overwrites.
    Destroy,
    /// The text cannot tell.
    Unknown,
}

impl Effect {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Write => "write",
            Self::Destroy => "destroy",
            Self::Unknown => "unknown",
        }
    }

    /// By its word in the tables and the policy.
    pub fn named(word: &str) -> Option<Self> {
        match word {
            "read" => Some(Self::Read),
            "write" => Some(Self::Write),
            "destroy" => Some(Self::Destroy),
            "unknown" => Some(Self::Unknown),
            _ => None,
        }
    }
}

/// The piece of the text that decided its effect, for a card to show first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    /// The statement or command, as written.
    pub text: String,
    /// One short clause, such as "DROP TABLE removes a table".
    pub why: String,
}
