//! A session as the API shows it.

use askfirst_policy::Policy;
use askfirst_store::rfc3339;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::Status;
use crate::record::Session;
use crate::turn::Stage;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Session)]
pub struct SessionView {
    pub id: String,
    pub agent: String,
    pub person: String,
    pub status: Status,
    /// The start of the first message.
    pub title: Option<String>,
    #[schema(value_type = Option<Object>)]
    pub job: Option<Box<RawValue>>,
    pub no_approver: bool,
    pub has_overview: bool,
    pub waiting: Vec<Waiting>,
    /// The `id` of its newest event, or 0.
    pub last_event: i64,
    pub created_at: String,
    pub updated_at: String,
    /// Its cursor in a list that is ordered by last use.
    #[serde(skip)]
    pub place_by_use: String,
}

/// A call that waits for someone.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Waiting {
    pub tool_call_id: String,
    pub call_id: String,
    pub name: String,
    /// `approval` or `result`.
    #[serde(rename = "for")]
    pub wants: String,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = ChatAgent)]
pub struct AgentView {
    pub name: String,
    pub description: Option<String>,
}

/// A tool that a person may call with no model.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Button {
    pub name: String,
    pub description: Option<String>,
    pub input_schema: Value,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Overview {
    pub tool: String,
    /// The structured result, else its text parsed as JSON, else the text.
    #[schema(value_type = Value)]
    pub result: Box<RawValue>,
}

impl SessionView {
    pub(crate) fn new(session: Session, policy: &Policy) -> Self {
        let (agent, state) = (policy.agents().get(&session.agent), session.state);
        let waiting = state
            .turn
            .into_iter()
            .flat_map(|turn| turn.calls)
            .filter_map(|call| {
                let wants = match call.stage {
                    Stage::Asked { .. } => "approval",
                    Stage::AtClient => "result",
                    _ => return None,
                };
                Some(Waiting {
                    tool_call_id: call.id,
                    call_id: call.call_id?,
                    name: call.name,
                    wants: wants.into(),
                })
            });
        Self {
            waiting: waiting.collect(),
            has_overview: agent.is_some_and(|agent| agent.overview.is_some()),
            no_approver: state.no_approver || agent.is_some_and(|agent| agent.no_approver),
            place_by_use: format!("{}.{}", session.updated_at, session.id),
            id: session.id,
            agent: session.agent,
            person: session.person,
            status: session.status,
            title: state.title,
            job: state.job,
            last_event: state.events,
            created_at: rfc3339(session.created_at),
            updated_at: rfc3339(session.updated_at),
        }
    }
}
