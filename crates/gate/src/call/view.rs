//! A call as the API and the command line show it.

use askfirst_store::calls::Status;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::card::Card;
use super::text::visible_line;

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
    /// The coding agent or MCP client that made the call.
    pub host: Option<String>,
    /// The host's id for its conversation, or the session's.
    pub conversation: Option<String>,
    /// The working folder of a coding agent, or of a stdio gate.
    pub folder: Option<String>,
    /// The joined machine that it came from.
    pub machine: Option<String>,
    /// What its conversation had read when it was made: `untrusted`, `private`, both or neither.
    #[serde(default)]
    pub flow: Vec<String>,
    /// The labels that its result gives the conversation.
    #[serde(default)]
    pub returns: Vec<String>,
    /// The arguments that hold a value which first appeared in an untrusted result, and which the person never typed.
    #[serde(default)]
    pub sources: Vec<Source>,
    pub approvers: Vec<Requirement>,
    /// Who has approved this revision.
    pub votes: Vec<String>,
    /// `policy`, `rule:NAME`, `grant:ID`, `client` or `person:NAME`.
    pub decider: Option<String>,
    /// Why it was approved, rejected, denied or failed, or is pending again.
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
    /// Something is left out for this reader: a person's words, or a preview that is not for an agent.
    #[serde(default)]
    pub withheld: bool,
    /// What the person who reads this may do with it. An agent's key gets none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub you: Option<ReaderRights>,
    #[serde(skip)]
    pub(crate) person_id: Option<String>,
    #[serde(skip)]
    pub(crate) voter_ids: Vec<String>,
    /// Its arguments and its result are a person's words.
    #[serde(skip)]
    pub(crate) is_personal: bool,
    #[serde(skip)]
    pub(crate) is_preview_for_people: bool,
}

/// What one person may do with a call, by the rights that they have now.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ReaderRights {
    /// They may reject it while it is pending, and settle it if its outcome is unknown.
    pub may_answer: bool,
    /// It is pending, and their approval would count.
    pub may_approve: bool,
    /// Why they may not approve a pending call, in words for them.
    pub why_not: Option<String>,
}

/// One reason for a decision, and where in the policy it is written.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Because {
    pub at: String,
    pub text: String,
}

/// Where an argument's value came from. It is evidence for a person, and its absence proves nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Source {
    pub argument: String,
    pub tool: String,
    /// Absent for a preview, an attachment or a resource.
    pub call_id: Option<String>,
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
    /// Leaves out the preview, and all that is made from it.
    pub(crate) fn withhold_preview(&mut self) {
        self.withheld = true;
        self.preview = None;
        self.preview_error = self
            .preview_error
            .take()
            .map(|_| "it is withheld from an agent".into());
        self.card.preview = None;
        self.card.preview_change = None;
        self.card.title = visible_line(&self.tool).into();
        self.card.body = None;
    }

    /// Leaves out what the person said, and what an agent noted or passed on of it.
    pub(crate) fn withhold_words(&mut self) {
        self.withheld = true;
        self.context = None;
        self.card.context = None;
        if self.is_personal {
            self.arguments = RawValue::from_string("{}".into()).unwrap_or_default();
            self.original_arguments = None;
            self.result = None;
            self.card.arguments.clear();
            self.card.blocks.clear();
            self.card.edit = None;
        }
    }
}
