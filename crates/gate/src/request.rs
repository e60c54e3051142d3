//! What a door hands to the gate.

use std::sync::Arc;

use askfirst_store::Tx;
use askfirst_store::calls::Call;
use askfirst_store::people::OWNER;
use serde_json::value::RawValue;

/// Who is calling. The door has authenticated it; nothing in a call's own text can change it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Caller {
    pub agent: Option<String>,
    /// Whom the agent acts for.
    pub person: String,
    pub roles: Vec<String>,
}

impl Caller {
    pub fn new(agent: Option<String>, person: impl Into<String>, roles: Vec<String>) -> Self {
        Self {
            agent,
            person: person.into(),
            roles,
        }
    }

    /// The person at this machine.
    pub fn local(agent: Option<String>, roles: Vec<String>) -> Self {
        Self::new(agent, OWNER, roles)
    }

    /// What a server with `forward_caller` is told.
    pub(crate) fn as_meta(&self) -> askfirst_mcp::Raw {
        serde_json::json!({"name": self.person, "roles": self.roles, "agent": self.agent}).into()
    }

    pub(crate) fn of(call: &Call) -> Self {
        Self::new(
            call.agent.clone(),
            call.person.clone(),
            call.details.roles.clone(),
        )
    }

    pub(crate) fn parked(&self, call: &Call) -> bool {
        self.agent == call.agent && self.person == call.person
    }
}

/// The way a call came in. It decides how the call waits, never whether it may run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Door {
    /// Equal calls join, and an approved call runs when its caller is there.
    Mcp,
    /// As `Mcp`, but the coding agent's host runs the tool.
    Hook,
    /// Each request is a call of its own, and runs as soon as it is approved.
    Api,
    /// As `Api`, with the hosted loop's built-in tools.
    Session,
}

impl Door {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Mcp => "mcp",
            Self::Hook => "hook",
            Self::Api => "api",
            Self::Session => "session",
        }
    }

    pub(crate) fn joins(self) -> bool {
        matches!(self, Self::Mcp | Self::Hook)
    }
}

/// Work that commits in the same transaction as a new call.
pub type Alongside = Arc<dyn Fn(&mut Tx<'_>, &Call) -> askfirst_store::Result<()> + Send + Sync>;

/// One tool call.
#[derive(Clone)]
#[non_exhaustive]
pub struct Request {
    pub door: Door,
    pub caller: Caller,
    /// As the agent sees it.
    pub tool: String,
    /// A JSON object. These bytes are the ones judged, shown and sent.
    pub arguments: Box<RawValue>,
    /// The turn has read a tool's result, a file or an image. True unless the door can see the turn.
    pub tainted: bool,
    /// From a button, with no model.
    pub direct: bool,
    /// Nobody can answer, so what would ask is denied.
    pub no_approver: bool,
    /// Shown on the card, such as the recent conversation.
    pub context: Option<Box<RawValue>>,
    /// Stored with the call, and given back to its claimant.
    pub snapshot: Option<Box<RawValue>>,
    /// Ids of what is being worked on, which a preview may use.
    pub job: Option<Box<RawValue>>,
    /// The same caller and key give the same call again.
    pub idempotency_key: Option<String>,
    #[doc(hidden)]
    pub session: Option<String>,
    #[doc(hidden)]
    pub alongside: Option<Alongside>,
    /// A coding agent's working folder, in which equal text is not an equal call.
    pub(crate) folder: Option<String>,
    /// The MCP server that a coding agent's host calls by itself.
    pub(crate) host_server: Option<String>,
    pub(crate) is_preview: bool,
}

impl Request {
    /// Absent arguments are `{}`.
    pub fn new(
        door: Door,
        caller: Caller,
        tool: impl Into<String>,
        arguments: Option<Box<RawValue>>,
    ) -> Self {
        Self {
            door,
            caller,
            tool: tool.into(),
            arguments: arguments
                .or_else(|| RawValue::from_string("{}".into()).ok())
                .unwrap_or_default(),
            tainted: true,
            direct: false,
            no_approver: false,
            context: None,
            snapshot: None,
            job: None,
            idempotency_key: None,
            session: None,
            alongside: None,
            folder: None,
            host_server: None,
            is_preview: false,
        }
    }

    /// The request that a stored call was made from, for judging it again.
    pub(crate) fn of(call: &Call, caller: Caller) -> Self {
        let doors = [Door::Mcp, Door::Hook, Door::Session];
        let door = doors
            .into_iter()
            .find(|door| door.as_str() == call.details.door)
            .unwrap_or(Door::Api);
        let has = |flag: &str| call.details.flags.iter().any(|it| it == flag);
        Self {
            tainted: has("tainted"),
            direct: has("direct"),
            no_approver: has("no_approver"),
            job: call.details.job.clone(),
            host_server: call
                .details
                .server
                .clone()
                .filter(|server| door == Door::Hook && server != askfirst_policy::HOST),
            ..Self::new(
                door,
                caller,
                call.tool.clone(),
                Some(call.arguments.clone()),
            )
        }
    }

    pub(crate) fn flags(&self) -> Vec<String> {
        let flags = [
            ("tainted", self.tainted),
            ("direct", self.direct),
            ("no_approver", self.no_approver),
        ];
        flags
            .into_iter()
            .filter(|(_, set)| *set)
            .map(|(name, _)| name.to_owned())
            .collect()
    }
}
