//! A session's row. Its size does not depend on the length of the conversation.

use askfirst_gate::Caller;
use askfirst_gate::internal::prelude::*;
use askfirst_store::people::Whose;
use askfirst_store::{Millis, Tx, sessions};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::turn::{OpenCall, Turn};
use crate::{Error, Result, parse_stored};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = SessionStatus)]
pub enum Status {
    Idle,
    Running,
    /// Nothing moves until a person decides, or the client answers a function tool's call.
    RequiresAction,
}

#[derive(Clone)]
pub(crate) struct Session {
    pub id: String,
    pub agent: String,
    pub person: String,
    pub person_id: String,
    pub status: Status,
    pub created_at: Millis,
    pub updated_at: Millis,
    /// Whether, when it was read, a server had yet to look at it.
    pub is_due: bool,
    pub state: State,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    /// The person's, when the turn last moved.
    pub roles: Vec<String>,
    /// They were named on a command line, and are not those of the person's row.
    pub roles_are_given: bool,
    pub no_approver: bool,
    pub job: Option<Box<RawValue>>,
    pub title: Option<String>,
    /// It outlasts the turn, because later turns read the same results and files again.
    pub tainted: bool,
    pub events: i64,
    pub messages: i64,
    pub turn: Option<Turn>,
    /// The main thread's calls that were still running when their turn ended.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outlasting: Vec<OpenCall>,
}

impl Status {
    fn as_str(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Running => "running",
            Self::RequiresAction => "requires_action",
        }
    }
}

impl Session {
    pub fn missing(id: &str) -> Error {
        Error::NotFound("session", id.to_owned())
    }

    pub fn read(row: sessions::Session) -> Result<Self> {
        let status =
            serde_json::from_value(row.status.into()).map_err(askfirst_store::Error::from)?;
        Ok(Self {
            id: row.id,
            agent: row.agent,
            person: row.person,
            person_id: row.person_id,
            status,
            created_at: row.created_at,
            updated_at: row.updated_at,
            is_due: row.due_at.is_some(),
            state: parse_stored(&row.state)?,
        })
    }

    pub fn save(&self, tx: &mut Tx<'_>, due_at: Option<Millis>) -> Result<()> {
        Ok(tx.save_session(&sessions::Session {
            id: self.id.clone(),
            agent: self.agent.clone(),
            person: self.person.clone(),
            person_id: self.person_id.clone(),
            status: self.status.as_str().to_owned(),
            created_at: self.created_at,
            updated_at: self.updated_at,
            due_at,
            state: serde_json::to_string(&self.state)?,
        })?)
    }

    /// A caller with an agent, as an agent's key is, has only that agent's sessions.
    pub fn belongs_to(&self, caller: &Caller) -> bool {
        self.person_id == caller.whose().person_id
            && caller
                .agent
                .as_ref()
                .is_none_or(|agent| *agent == self.agent)
    }

    pub fn caller(&self, agent: &str) -> Caller {
        if self.state.roles_are_given {
            return Caller::new(
                Some(agent.to_owned()),
                &self.person,
                self.state.roles.clone(),
            );
        }
        let whose = Whose {
            person: self.person.clone(),
            person_id: self.person_id.clone(),
            agent: Some(agent.to_owned()),
        };
        Caller::registered(whose, self.state.roles.clone())
    }

    pub fn open_call(&self, tool_call_id: &str) -> Option<&OpenCall> {
        self.state.turn.as_ref()?.call(tool_call_id)
    }

    /// The turn, if `lease` still holds it.
    pub fn held_by(&self, lease: &str) -> Option<&Turn> {
        self.state
            .turn
            .as_ref()
            .filter(|turn| turn.lease.as_ref().is_some_and(|it| it.token == lease))
    }
}
