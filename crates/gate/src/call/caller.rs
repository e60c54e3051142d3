//! Who is calling.

use askfirst_store::calls::Call;
use askfirst_store::people::OWNER;

/// Who is calling. The door has authenticated it; nothing in a call's own text can change it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Caller {
    pub agent: Option<String>,
    /// Whom the agent acts for.
    pub person: String,
    pub roles: Vec<String>,
    /// Set for one of the store's people, whose rights are read again before a call runs.
    pub(crate) person_id: Option<String>,
    /// The key that the request came with. Once that is revoked, the request gets nothing more.
    pub(crate) key_id: Option<String>,
}

impl Caller {
    /// Someone for whom this program answers. The roles hold as they are given.
    pub fn new(agent: Option<String>, person: impl Into<String>, roles: Vec<String>) -> Self {
        Self {
            agent,
            person: person.into(),
            roles,
            person_id: None,
            key_id: None,
        }
    }

    /// The person at this machine.
    pub fn local(agent: Option<String>, roles: Vec<String>) -> Self {
        Self::new(agent, OWNER, roles)
    }

    /// Never the same for two people, even of one name.
    pub(crate) fn person_key(&self) -> &str {
        self.person_id.as_deref().unwrap_or(&self.person)
    }

    /// What a server with `forward_caller` is told.
    pub(crate) fn as_meta(&self) -> askfirst_mcp::Raw {
        serde_json::json!({"name": self.person, "roles": self.roles, "agent": self.agent}).into()
    }

    pub(crate) fn of(call: &Call) -> Self {
        Self {
            person_id: call.person_id.clone(),
            ..Self::new(
                call.agent.clone(),
                call.person.clone(),
                call.details.roles.clone(),
            )
        }
    }

    pub(crate) fn parked(&self, call: &Call) -> bool {
        self.agent == call.agent
            && self.person == call.person
            && self.person_key() == call.person_key()
    }
}
