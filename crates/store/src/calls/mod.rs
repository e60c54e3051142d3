//! Calls that are committed before they run, in their stored form.

mod equal;
mod erase;
mod intake;
mod life;
mod presence;
mod rows;
mod status;
mod votes;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub use erase::is_personal;
pub use intake::Background;
pub(crate) use intake::Intake;
pub use life::LEASE;
pub use rows::Filter;
pub use status::Status;
pub use votes::{Approvers, Decider, Via, Vote};

use crate::conversations::{Reading, Trail};
use crate::grants::Grant;
use crate::log::{Reason, Record};
use crate::{Facts, Millis};

#[derive(Debug, Clone)]
pub struct Call {
    pub id: String,
    /// Changed only by the methods in `life`, which check each step.
    status: Status,
    /// Raised whenever what an approver sees changes, so that a vote on the old card is refused.
    pub revision: u32,
    pub runner: Runner,
    pub agent: Option<String>,
    pub person: String,
    /// `None` where whoever runs the gate named the person and the roles.
    pub person_id: Option<String>,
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
    /// The same for the arguments that an approver put in.
    pub edited_key: Option<String>,
    pub idempotency_key: Option<String>,
    pub details: Details,
    /// The bytes that are judged, shown and sent.
    pub arguments: Box<RawValue>,
    pub snapshot: Option<Box<RawValue>>,
    pub result: Option<Box<RawValue>>,
}

/// The way a call came in. It decides how the call waits, never whether it may run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Door {
    /// Equal calls join, and an approved call runs when its caller is there.
    Mcp,
    /// As `Mcp`, but the coding agent's host runs the tool.
    Hook,
    /// Each request is a call of its own, and runs as soon as it is approved.
    #[default]
    Api,
    /// As `Api`, with the hosted loop's built-in tools.
    Session,
}

/// Who runs a call once it may run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Runner {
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
    pub door: Door,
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
    #[serde(flatten)]
    pub facts: Facts,
    /// The rest of the facts with secrets masked, where they hold any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logged_facts: Option<serde_json::Map<String, serde_json::Value>>,
    /// A digest of the tool's definition alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<String>,
    /// A digest of the request that came with the idempotency key.
    pub request: Option<String>,
    pub card: Card,
    /// The last equal call that ran or may have.
    pub earlier: Option<Earlier>,
    pub votes: Vec<Vote>,
    pub decider: Option<Decider>,
    /// The rules that approved it, where its targets took more than the one in `decider`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub further_rules: Vec<String>,
    /// A digest of each amount that it has taken from a budget.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub receipts: Vec<String>,
    /// The grant that starts once this call's preview has been found unchanged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grant: Option<Box<Grant>>,
    pub decided_at: Option<Millis>,
    pub finished_at: Option<Millis>,
    /// Why it was rejected, denied or failed, or is pending again.
    pub reason: Option<String>,
    /// The result is a JSON-RPC error object, not a tool's result.
    pub protocol_error: bool,
    /// A digest of the token that the runner holds.
    pub lease: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub postponed: Option<Postponed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<Reading>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trail: Option<Box<Trail>>,
}

/// An approved call could not be sent, because a server could not be reached.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Postponed {
    pub times: u32,
    pub until: Millis,
    pub why: String,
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
    /// No command pattern could cover this line.
    pub resists_patterns: bool,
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
    /// The preview is a read about which the policy asks, so no agent is shown it.
    pub for_people: bool,
    /// The preview that had been approved, where it has changed since.
    pub previous_preview: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Earlier {
    pub id: String,
    pub status: Status,
    pub at: Millis,
}

impl Door {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Mcp => "mcp",
            Self::Hook => "hook",
            Self::Api => "api",
            Self::Session => "session",
        }
    }
}

impl Runner {
    /// Whether the call runs only when its caller asks again, so that an equal request must join it.
    pub fn joins(self) -> bool {
        matches!(self, Self::Caller | Self::Host)
    }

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
    pub fn new(person: String, tool: String, arguments: Box<RawValue>, runner: Runner) -> Self {
        Self {
            id: crate::new_id("call"),
            status: Status::Pending,
            revision: 1,
            runner,
            agent: None,
            person,
            person_id: None,
            edited_key: None,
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

    /// Never the same for two people, even of one name.
    pub fn person_key(&self) -> &str {
        self.person_id.as_deref().unwrap_or(&self.person)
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

    /// Only a decision is replayed, so only its record has all of them.
    fn logged_facts(&self, event: &str) -> Facts {
        let mut facts = self.details.facts.clone();
        if event != "decided" {
            facts.rest.clear();
        } else if let Some(masked) = &self.details.logged_facts {
            facts.rest = masked.clone();
        }
        facts
    }

    /// A log record about this call.
    pub fn record(&self, event: &str) -> Record {
        let (details, judgement) = (&self.details, &self.details.judgement);
        Record {
            call_id: Some(self.id.clone()),
            door: Some(details.door.as_str().to_owned()),
            facts: self.logged_facts(event),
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
            decider: details.decider.as_ref().map(Decider::to_string),
            outcome: Some(self.status.to_string()),
            reason: details.reason.clone(),
            ..Record::new(event)
        }
    }
}
