//! A session's row. Its size does not depend on the length of the conversation.

use askfirst_gate::Caller;
use askfirst_store::{Db, Millis, Row, Tx};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::turn::Turn;
use crate::{Error, Result};

const SELECT: &str =
    "SELECT id, agent, person, status, created_at, updated_at, due_at, state FROM sessions";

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
    /// The person's, when they last spoke.
    pub roles: Vec<String>,
    pub no_approver: bool,
    pub job: Option<Box<RawValue>>,
    pub title: Option<String>,
    /// It outlasts the turn, because later turns read the same results and files again.
    pub tainted: bool,
    pub events: i64,
    pub messages: i64,
    pub turn: Option<Turn>,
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

    pub fn find(db: &mut Db, id: &str) -> askfirst_store::Result<Option<Self>> {
        db.first(&format!("{SELECT} WHERE id = $1"), &[&id], Self::read)
    }

    /// Newest first.
    pub fn list(
        db: &mut Db,
        of: &Caller,
        before: Option<String>,
        limit: u32,
    ) -> askfirst_store::Result<Vec<Self>> {
        let conditions = [
            ("person =", &of.person as _),
            ("agent =", &of.agent as _),
            ("id <", &before as _),
        ];
        db.search(SELECT, &conditions, "ORDER BY id DESC", limit, Self::read)
    }

    fn read(mut row: Row) -> askfirst_store::Result<Self> {
        Ok(Self {
            id: row.text()?,
            agent: row.text()?,
            person: row.text()?,
            status: row.word()?,
            created_at: row.int()?,
            updated_at: row.int()?,
            is_due: row.maybe_int()?.is_some(),
            state: row.json()?,
        })
    }

    pub fn save(&self, tx: &mut Tx<'_>, due_at: Option<Millis>) -> Result<()> {
        let sql = "INSERT INTO sessions (id, agent, person, status, created_at, updated_at, due_at, state) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8) \
                   ON CONFLICT (id) DO UPDATE SET status = $4, updated_at = $6, due_at = $7, state = $8";
        let Self {
            id,
            agent,
            person,
            created_at,
            updated_at,
            ..
        } = self;
        let (status, state) = (self.status.as_str(), serde_json::to_string(&self.state)?);
        tx.execute(
            sql,
            &[
                id, agent, person, &status, created_at, updated_at, &due_at, &state,
            ],
        )?;
        Ok(())
    }

    pub fn delete(tx: &mut Tx<'_>, id: &str) -> Result<()> {
        for table in ["session_events", "session_messages", "session_call_ids"] {
            tx.execute(&format!("DELETE FROM {table} WHERE session = $1"), &[&id])?;
        }
        tx.execute("DELETE FROM sessions WHERE id = $1", &[&id])?;
        Ok(())
    }

    /// A caller with an agent, as an agent's key is, has only that agent's sessions.
    pub fn belongs_to(&self, caller: &Caller) -> bool {
        self.person == caller.person
            && caller
                .agent
                .as_ref()
                .is_none_or(|agent| *agent == self.agent)
    }

    pub fn caller(&self, agent: &str) -> Caller {
        Caller::new(
            Some(agent.to_owned()),
            &self.person,
            self.state.roles.clone(),
        )
    }

    /// The turn, if `lease` still holds it.
    pub fn held_by(&self, lease: &str) -> Option<&Turn> {
        self.state
            .turn
            .as_ref()
            .filter(|turn| turn.lease.as_ref().is_some_and(|it| it.token == lease))
    }
}
