//! A call as the API and the command line show it.

use askfirst_store::calls::{Call, Collector, Status};
use askfirst_store::{Millis, rfc3339};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::card::Card;

/// A tool call, and what has become of it. Expect new fields and statuses.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = Call)]
#[non_exhaustive]
pub struct CallView {
    pub id: String,
    /// Raised by an edit or a changed preview. A vote names the revision that it saw.
    pub revision: u32,
    /// `pending`, `approved`, `running`, `succeeded`, `failed`, `unknown`, `released`, `rejected`, `expired`,
    /// `withdrawn` or `denied`.
    #[schema(value_type = String)]
    pub status: Status,
    /// The policy's word: `allow`, `ask` or `deny`.
    pub decision: String,
    pub category: Option<String>,
    pub does: Option<String>,
    pub outside: bool,
    /// Whether trying again is declared safe.
    pub repeatable: Option<bool>,
    pub because: Vec<Because>,
    pub agent: Option<String>,
    /// Whom the agent acts for.
    pub person: String,
    pub door: String,
    pub server: Option<String>,
    pub tool: String,
    /// Exactly what will be, or was, sent.
    #[schema(value_type = Object)]
    pub arguments: Box<RawValue>,
    /// What the agent sent, where an approver edited it.
    #[schema(value_type = Option<Object>)]
    pub original_arguments: Option<Box<RawValue>>,
    #[schema(value_type = Option<Value>)]
    pub preview: Option<Box<RawValue>>,
    pub preview_error: Option<String>,
    #[schema(value_type = Option<Value>)]
    pub context: Option<Box<RawValue>>,
    #[schema(value_type = Option<Value>)]
    pub job: Option<Box<RawValue>>,
    pub session: Option<String>,
    /// The working folder of a coding agent's call.
    pub folder: Option<String>,
    pub approvers: Vec<Requirement>,
    /// Who has approved this revision.
    pub votes: Vec<String>,
    /// `policy`, `rule:NAME`, `grant:ID`, `client` or `person:NAME`.
    pub decider: Option<String>,
    /// Why it was rejected, denied or failed, or is pending again.
    pub reason: Option<String>,
    /// The tool's result, or what the claimant reported.
    #[schema(value_type = Option<Value>)]
    pub result: Option<Box<RawValue>>,
    /// The JSON-RPC error that the server gave in place of a result.
    #[schema(value_type = Option<Object>)]
    pub error: Option<Box<RawValue>>,
    /// Once approved it runs: `at_once`, `when_caller_returns` or `when_claimed`.
    pub runs: String,
    /// The last equal call that ran, or may have.
    pub earlier: Option<EarlierRun>,
    pub created_at: String,
    pub expires_at: String,
    pub decided_at: Option<String>,
    pub finished_at: Option<String>,
    pub card: Card,
}

/// One reason for a decision, and where in the policy it is written.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Because {
    pub at: String,
    pub text: String,
}

/// People who must agree.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Requirement {
    pub roles: Vec<String>,
    pub count: u32,
    pub not_requester: bool,
    /// How many more votes it needs.
    pub missing: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct EarlierRun {
    pub id: String,
    #[schema(value_type = String)]
    pub status: Status,
    pub at: String,
}

impl CallView {
    /// `now` is the store's clock.
    #[doc(hidden)]
    pub fn new(call: Call, now: Millis) -> Self {
        let (card, status) = (Card::new(&call), call.status());
        let (details, person) = (call.details, call.person);
        let judgement = details.judgement;
        let approvers = judgement.approvers.iter().map(|it| Requirement {
            roles: it.roles.clone(),
            count: it.count,
            not_requester: it.not_requester,
            missing: it.missing(&details.votes, &person),
        });
        let (result, error) = if details.protocol_error {
            (None, call.result)
        } else {
            (call.result, None)
        };
        let runs = match call.collector {
            Collector::Claimant => "when_claimed",
            Collector::Caller | Collector::Host if call.waiting_until <= now => {
                "when_caller_returns"
            }
            _ => "at_once",
        };
        Self {
            id: call.id,
            revision: call.revision,
            status,
            approvers: approvers.collect(),
            decision: judgement.decision,
            category: judgement.category,
            does: judgement.does,
            outside: judgement.outside,
            repeatable: judgement.repeatable,
            because: judgement
                .because
                .into_iter()
                .map(|it| Because {
                    at: it.at,
                    text: it.text,
                })
                .collect(),
            agent: call.agent,
            person,
            door: details.door,
            server: details.server,
            tool: call.tool,
            arguments: call.arguments,
            original_arguments: details.original_arguments,
            preview: details
                .card
                .preview
                .and_then(|json| RawValue::from_string(json).ok()),
            preview_error: details.card.preview_error,
            context: details.context,
            job: details.job,
            session: details.session,
            folder: details.folder,
            votes: details.votes.into_iter().map(|vote| vote.name).collect(),
            decider: details.decider,
            reason: details.reason,
            result,
            error,
            runs: runs.to_owned(),
            earlier: details.earlier.map(|it| EarlierRun {
                id: it.id,
                status: it.status,
                at: rfc3339(it.at),
            }),
            created_at: rfc3339(call.created_at),
            expires_at: rfc3339(call.expires_at),
            decided_at: details.decided_at.map(rfc3339),
            finished_at: details.finished_at.map(rfc3339),
            card,
        }
    }
}
