//! What a door hands to the gate.

use std::sync::Arc;

use askfirst_policy::{Facts, HOST, Labels};
use askfirst_store::Tx;
use askfirst_store::calls::{Call, Door, Runner};
use askfirst_store::conversations::{Bringer, Trail};
use serde_json::value::RawValue;

use super::caller::Caller;
use super::error::Result;
use super::facts;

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
    pub(crate) facts: Facts,
    pub(crate) session: Option<String>,
    pub(crate) alongside: Option<Alongside>,
    /// The MCP server that a coding agent's host calls by itself.
    pub(crate) host_server: Option<String>,
    /// The host has a safe prompt of its own, which then asks unless the call names its approvers.
    pub(crate) host_prompts: bool,
    /// It is stored before it runs, even where the policy allows it.
    pub(crate) is_stored: bool,
    pub(crate) is_preview: bool,
    pub(crate) team_release: Option<Box<Release>>,
    /// `None` where nothing is kept of what its conversation reads.
    pub(crate) conversation: Option<Box<History>>,
    pub(crate) trail: Option<Box<Trail>>,
}

/// What a request's conversation had read when the request came.
#[derive(Clone, Default)]
pub(crate) struct History {
    pub id: String,
    /// With those of the conversations that count for it.
    pub labels: Labels,
    pub own: Vec<Bringer>,
}

/// The flag of a call that ran on the word of the team's server.
pub(crate) const RELEASED_BY_TEAM: &str = "released_by_team";

/// That server's word that a call may run, for one pass through the pipeline. It is never stored.
#[derive(Clone)]
pub(crate) struct Release {
    /// The server's id for it.
    pub call: Option<String>,
    pub how: String,
    /// Those that the server was told.
    pub facts: Facts,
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
            facts: Facts::default(),
            host_prompts: false,
            is_stored: false,
            host_server: None,
            is_preview: false,
            team_release: None,
            conversation: None,
            trail: None,
        }
    }

    /// Who runs the call, unless its tool turns out to be a function. All else about waiting follows from this.
    pub(crate) fn runner(&self) -> Runner {
        runner_of(self.door)
    }

    /// The request that a stored call was made from, for judging it again.
    pub(crate) fn of(call: &Call, caller: Caller) -> Result<Self> {
        let details = &call.details;
        let has = |flag: &str| details.flags.iter().any(|it| it == flag);
        Ok(Self {
            tainted: has("tainted"),
            direct: has("direct"),
            no_approver: has("no_approver"),
            job: details.job.clone(),
            facts: facts::restored(&details.facts)?,
            host_server: host_server_of(call).map(str::to_owned),
            conversation: details.reading.as_ref().map(|it| {
                Box::new(History {
                    id: it.conversation.clone(),
                    ..History::default()
                })
            }),
            ..Self::new(
                details.door,
                caller,
                call.tool.clone(),
                Some(call.arguments.clone()),
            )
        })
    }

    pub(crate) fn flags(&self) -> Vec<String> {
        let flags = [
            ("tainted", self.tainted),
            ("direct", self.direct),
            ("no_approver", self.no_approver),
            (RELEASED_BY_TEAM, self.team_release.is_some()),
        ];
        flags
            .into_iter()
            .filter(|(_, set)| *set)
            .map(|(name, _)| name.to_owned())
            .collect()
    }
}

pub(crate) fn runner_of(door: Door) -> Runner {
    match door {
        Door::Mcp => Runner::Caller,
        Door::Hook => Runner::Host,
        _ => Runner::Gate,
    }
}

pub(crate) fn host_server_of(call: &Call) -> Option<&str> {
    let server = call.details.server.as_deref();
    server.filter(|server| call.runner == Runner::Host && *server != HOST)
}
