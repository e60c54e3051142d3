//! The log: a hash-chained record of every decision and of all that followed from it.

mod chain;
pub(crate) mod inbox;
mod kinds;
mod query;
mod queue;
mod totals;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub(crate) use chain::Position;
pub use chain::Verdict;
pub use query::{Filter, Line};
pub(crate) use queue::Queue;
pub use queue::Ticket;
pub use totals::{Asks, DAY, HOUR, Period, WAIT_LIMITS};

use crate::{Facts, Millis, Result, Store, Tx};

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
    #[serde(flatten)]
    pub facts: Facts,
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
    /// On a vote that came through Slack, who clicked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slack_user: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// How long the call had waited when a person answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waited_ms: Option<i64>,
    /// When a joined machine made the record, by its own clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made_at: Option<String>,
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

impl Store {
    pub async fn log_page(&self, filter: Filter, limit: u32) -> Result<Vec<Line>> {
        self.try_to_seal_log().await;
        self.read(move |db| db.log_page(&filter, limit)).await
    }

    /// `saved_head` is a head printed earlier, which must still be in the chain.
    pub async fn verify_log(&self, saved_head: Option<String>) -> Result<Verdict> {
        self.try_to_seal_log().await;
        self.read_at_length(move |db| db.verify_log(saved_head.as_deref()))
            .await
    }

    /// The totals from `since` on, in periods of `span`, without those in which nothing happened.
    pub async fn log_periods(&self, since: Millis, span: Millis) -> Result<Vec<Period>> {
        self.read(move |db| db.log_periods(since, span)).await
    }

    /// The tools that asked most, from the day of `since` on.
    pub async fn most_asked(&self, since: Millis, limit: u32) -> Result<Vec<Asks>> {
        self.read(move |db| db.most_asked(since, limit)).await
    }
}
