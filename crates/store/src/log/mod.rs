//! The log: a hash-chained record of every decision and of all that followed from it.

mod chain;
mod kinds;
mod query;
mod queue;
mod totals;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub(crate) use chain::Link;
pub use chain::Verdict;
pub use query::{Filter, Line};
pub(crate) use queue::Queue;
pub use queue::Ticket;
pub use totals::{Asks, DAY, HOUR, Period, WAIT_LIMITS};

use crate::Tx;

/// One reason for a decision, and where in the policy it is written.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    pub at: String,
    pub text: String,
}

/// What happened. The store adds `seq`, `at` and `hash`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// `decided` for the policy's decision on a call; else what followed, such as `approved` or `succeeded`.
    pub event: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub door: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub person: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// With secrets masked, and large values cut and hashed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Box<RawValue>>,
    /// Which of `tainted`, `direct` and `no_approver` the request had.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub because: Vec<Reason>,
    /// The version of the policy that decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<String>,
    /// What the shadow policy would have decided, where that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadow: Option<String>,
    /// `policy`, `rule:NAME`, `grant:ID`, `client`, or `person:NAME`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decider: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// How long the call had waited when a person answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waited_ms: Option<i64>,
}

impl Record {
    pub fn new(event: &str) -> Self {
        Self {
            event: event.to_owned(),
            ..Self::default()
        }
    }
}

impl Tx<'_> {
    /// Adds a record that commits with this transaction.
    pub fn log(&mut self, record: Record) {
        self.records.push((self.now(), record));
    }
}
