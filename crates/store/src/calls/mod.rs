//! Calls that are committed before they run, in their stored form.

mod intake;
mod life;
mod rows;
mod votes;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub use intake::Background;
pub(crate) use intake::Intake;
pub use life::LEASE;
pub use rows::Filter;
pub use votes::{Approvers, Via, Vote};

use crate::Millis;
use crate::log::{Reason, Record};

#[derive(Debug, Clone)]
pub struct Call {
    pub id: String,
    /// Changed only by the methods in `life`, which check each step.
    status: Status,
    /// Raised whenever what an approver sees changes, so that a vote on the old card is refused.
    pub revision: u32,
    pub collector: Collector,
    pub agent: Option<String>,
    pub person: String,
    /// As the agent sees it.
    pub tool: String,
    pub created_at: Millis,
    pub expires_at: Millis,
    /// When it expires or its lease ends, unless something happens first.
    pub due_at: Option<Millis>,
    /// A caller is waiting for it until then.
    pub waiting_until: Millis,
    /// An equal request joins this call for as long as it has this key.
    pub join_key: Option<String>,
    /// Shared by equal calls, for good.
    pub same_key: String,
    pub idempotency_key: Option<String>,
    pub details: Details,
    /// The bytes that are judged, shown and sent.
    pub arguments: Box<RawValue>,
    pub snapshot: Option<Box<RawValue>>,
    pub result: Option<Box<RawValue>>,
}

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

/// Who sets an approved call going.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Collector {
    /// The gate, when the caller is waiting or comes back.
    Caller,
    /// Any serving gate, at once.
    Gate,
    /// The program that claims it and runs the function itself.
    Claimant,
    /// The hook, which releases it to its host.
    Host,
}

/// What is kept of a call beside the columns that queries need.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    pub door: String,
    pub roles: Vec<String>,
    pub flags: Vec<String>,
    pub server: Option<String>,
    /// The one server that the parking gate was bound to, which decides who keeps a name that two servers share.
    pub only_server: Option<String>,
    /// It was parked by a gate that had no policy file.
    pub wrapped: bool,
    /// A digest of the tool's connection and definition. Under another, the approval does not hold.
    pub identity: String,
    pub judgement: Judgement,
    pub logged_arguments: Option<Box<RawValue>>,
    /// What the agent sent, where an approver edited it.
    pub original_arguments: Option<Box<RawValue>>,
    pub context: Option<Box<RawValue>>,
    pub job: Option<Box<RawValue>>,
    pub session: Option<String>,
    pub folder: Option<String>,
    /// A digest of the request that came with the idempotency key.
    pub request: Option<String>,
    pub card: Card,
    /// The last equal call that ran or may have.
    pub earlier: Option<Earlier>,
    pub votes: Vec<Vote>,
    pub decider: Option<String>,
    pub decided_at: Option<Millis>,
    pub finished_at: Option<Millis>,
    /// Why it was rejected, denied or failed, or is pending again.
    pub reason: Option<String>,
    /// The result is a JSON-RPC error object, not a tool's result.
    pub protocol_error: bool,
    /// A digest of the token that the runner holds.
    pub lease: Option<String>,
}

/// The policy's word on a call.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Judgement {
    pub decision: String,
    pub category: Option<String>,
    pub does: Option<String>,
    pub outside: bool,
    pub repeatable: Option<bool>,
    pub because: Vec<Reason>,
    pub part: Option<Part>,
    /// A stable key for each reason for asking.
    pub ask_keys: Vec<String>,
    pub approvers: Vec<Approvers>,
    pub memory_guard: bool,
    pub sql_verbs: Vec<String>,
    /// Whether the tool is judged as a shell line, so that a grant may name a command pattern.
    pub shell: bool,
    pub policy: String,
    pub shadow: Option<String>,
}

/// The piece of an argument that caused the ask.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub argument: String,
    pub text: String,
    pub why: String,
}

/// What the approver is shown beside the arguments.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub title: Option<String>,
    pub body: Option<String>,
    pub button: Option<String>,
    /// JSON text, which may be `null`.
    pub preview: Option<String>,
    pub preview_error: Option<String>,
    /// The preview that had been approved, where it has changed since.
    pub previous_preview: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Earlier {
    pub id: String,
    pub status: Status,
    pub at: Millis,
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

    /// Whether the call has an outcome. Only `unknown` can still change, by a late result.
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

impl Collector {
    fn as_str(self) -> &'static str {
        match self {
            Self::Caller => "caller",
            Self::Gate => "gate",
            Self::Claimant => "claimant",
            Self::Host => "host",
        }
    }
}

impl Call {
    /// A call that is not stored yet; [`crate::Tx::admit`] gives it its status and times.
    pub fn new(
        person: String,
        tool: String,
        arguments: Box<RawValue>,
        collector: Collector,
    ) -> Self {
        Self {
            id: crate::new_id("call"),
            status: Status::Pending,
            revision: 1,
            collector,
            agent: None,
            person,
            tool,
            created_at: 0,
            expires_at: 0,
            due_at: None,
            waiting_until: 0,
            join_key: None,
            same_key: String::new(),
            idempotency_key: None,
            details: Details::default(),
            arguments,
            snapshot: None,
            result: None,
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn deny_for_want_of_an_approver(&mut self) {
        let text = "it needs a person's approval, and nobody can answer here (`no_approver`)";
        self.details.judgement.decision = "deny".into();
        self.details.judgement.because.push(Reason {
            at: "no_approver".into(),
            text: text.into(),
        });
        self.details.reason = Some(text.into());
    }

    /// A log record about this call.
    pub fn record(&self, event: &str) -> Record {
        let (details, judgement) = (&self.details, &self.details.judgement);
        Record {
            call_id: Some(self.id.clone()),
            door: Some(details.door.clone()),
            agent: self.agent.clone(),
            person: Some(self.person.clone()),
            roles: details.roles.clone(),
            server: details.server.clone(),
            tool: Some(self.tool.clone()),
            arguments: details.logged_arguments.clone(),
            flags: details.flags.clone(),
            decision: Some(judgement.decision.clone()),
            category: judgement.category.clone(),
            because: judgement.because.clone(),
            policy: Some(judgement.policy.clone()),
            shadow: judgement.shadow.clone(),
            decider: details.decider.clone(),
            outcome: Some(self.status.to_string()),
            reason: details.reason.clone(),
            ..Record::new(event)
        }
    }
}
