//! What a caller is offered: its tools, and the servers behind its prompts and resources.

use askfirst_mcp::headers::Mirrored;
use askfirst_mcp::{Object, Raw, Upstream};
use askfirst_policy::{Asking, Offer, Target, Workspace};
use askfirst_store::calls::{Door, Runner};

use super::snapshot::{Listing, Slot, Snapshot};
use super::{Registry, Startup};
use crate::call::answer::{mcp_answer, with_room_for_edits};
use crate::call::caller::Caller;
use crate::call::error::Result;
use crate::call::request::runner_of;
use crate::call::view::CallView;

/// A tool as one caller has it.
pub struct Tool {
    pub offer: Offer,
    /// Its MCP definition: the server's own bytes, but for a prefix, a replaced description, and room in a closed
    /// output schema for the note of an edit.
    pub definition: Raw,
    /// The caller, not the gate, runs it.
    pub is_function: bool,
}

impl Registry {
    /// In a stable order. It waits a little for servers that are starting.
    pub async fn tools(&self, door: Door, caller: &Caller) -> Result<Vec<Tool>> {
        let snapshot = self.settled_snapshot().await?;
        let (agent, roles) = (caller.agent.as_deref(), &caller.roles);
        let offers = match door {
            Door::Session => snapshot.workspace.offered_in_session(agent, roles)?,
            _ => snapshot.workspace.offered(agent, roles)?,
        };
        let reachable = offers
            .into_iter()
            .filter(|offer| self.reaches(&snapshot, door, caller, &offer.target));
        let tools = reachable.map(|offer| Tool {
            definition: definition(&offer),
            is_function: is_function(&snapshot, &offer.target),
            offer,
        });
        Ok(tools.collect())
    }

    /// The MCP answer to this caller's request for a stored call: the tool's own, or an error result that explains.
    pub fn mcp_answer(&self, caller: &Caller, call: &CallView) -> Result<Object, Raw> {
        mcp_answer(call, || {
            let offers = self
                .snapshot()
                .workspace
                .offered(caller.agent.as_deref(), &caller.roles)
                .ok()?;
            let offer = offers.iter().find(|offer| *offer.name == call.tool)?;
            serde_json::from_str(definition(offer).at(&["outputSchema"])?.as_str()).ok()
        })
    }

    /// Whether any call of this caller can wait for a person.
    pub fn can_ask(&self, caller: &Caller) -> bool {
        self.snapshot()
            .workspace
            .can_ask(caller.agent.as_deref())
            .unwrap_or(false)
    }

    /// The servers that this caller's agent holds, in the order of the file. They cannot be used to call a tool.
    pub fn servers(&self, caller: &Caller) -> Result<Vec<Upstream>> {
        let snapshot = self.snapshot();
        let agent = snapshot.policy.agent(caller.agent.as_deref())?;
        let held = snapshot
            .policy
            .servers_of(agent)
            .filter(|_| agent.is_none_or(|agent| agent.admits(&caller.roles)));
        Ok(held
            .filter_map(|server| snapshot.slots.get(&server.name)?.server.upstream().cloned())
            .collect())
    }

    /// What this server is told of the caller, if anything.
    pub fn forwarded(&self, caller: &Caller, server: &str) -> Option<Raw> {
        self.snapshot()
            .policy
            .servers()
            .get(server)?
            .forward_caller
            .then(|| caller.as_meta())
    }

    /// The arguments that an HTTP request for this tool must repeat in headers. A hidden tool has none.
    pub async fn mirrored_arguments(&self, caller: &Caller, tool: &str) -> Vec<Mirrored> {
        let of = |snapshot: &Snapshot| {
            let definition = snapshot
                .workspace
                .definition(caller.agent.as_deref(), tool)?;
            Some(Mirrored::of(definition.raw.get()))
        };
        let known = of(&self.0.snapshot.load());
        if known.is_some_and(|arguments| arguments.is_empty()) {
            return Vec::new();
        }
        let snapshot = Box::pin(
            self.snapshot_when(|snapshot| snapshot.is_settling() && of(snapshot).is_none()),
        )
        .await;
        let Some(arguments) = of(&snapshot).filter(|arguments| !arguments.is_empty()) else {
            return Vec::new();
        };
        let offers = snapshot
            .workspace
            .offered(caller.agent.as_deref(), &caller.roles)
            .unwrap_or_default();
        if offers.iter().any(|offer| *offer.name == *tool) {
            arguments
        } else {
            Vec::new()
        }
    }

    /// Each server, and why it is not usable now.
    pub fn server_health(&self) -> Vec<(String, Option<String>)> {
        let snapshot = self.snapshot();
        let each = snapshot
            .slots
            .iter()
            .map(|(name, slot)| match &slot.listing {
                Listing::Listed | Listing::Renewing => (name.clone(), None),
                Listing::Starting => (name.clone(), Some("starting".to_owned())),
                Listing::Failed(why) => (name.clone(), Some(why.clone())),
            });
        each.collect()
    }

    /// The policy in use, bound to the tool lists that decisions go by, for explaining and comparing.
    pub async fn workspace(&self) -> Result<Workspace> {
        let snapshot = self.settled_snapshot().await?;
        Ok(Workspace::bind(
            snapshot.policy.clone(),
            snapshot.workspace.catalogs().clone(),
        ))
    }

    /// Starts every server, and waits until each has listed its tools or failed.
    pub async fn list_all_servers(&self) {
        self.snapshot()
            .slots
            .values()
            .for_each(|slot| slot.server.start(self));
        self.snapshot_when(|snapshot| snapshot.slots.values().any(Slot::is_due))
            .await;
    }

    /// What would happen to a call, with grants and `max` left out of account.
    pub async fn explain(
        &self,
        query: &askfirst_policy::Query,
    ) -> Result<askfirst_policy::Decision> {
        Ok(self.settled_snapshot().await?.workspace.explain(query)?)
    }

    async fn settled_snapshot(&self) -> Result<std::sync::Arc<Snapshot>> {
        self.reload_if_changed().await;
        self.try_sync_pins().await;
        let snapshot = self
            .snapshot_when(|snapshot| self.startup() != Startup::OnDemand && snapshot.is_settling())
            .await;
        snapshot.fault.clone().map_or(Ok(snapshot), Err)
    }

    /// Whether a tool that the policy lists is also there through this gate and this door.
    pub(crate) fn reaches(
        &self,
        snapshot: &Snapshot,
        door: Door,
        caller: &Caller,
        target: &Target,
    ) -> bool {
        match target {
            Target::Server { server, tool } => !snapshot.is_refused(&caller.person, server, tool),
            // An MCP client cannot run a function for the gate.
            Target::Custom(_) => {
                self.0.settings.only_server.is_none()
                    && (runner_of(door) != Runner::Caller || !is_function(snapshot, target))
            }
            Target::BuiltIn(_) => door == Door::Session,
            Target::Host(_) => runner_of(door) == Runner::Host,
        }
    }
}

fn is_function(snapshot: &Snapshot, target: &Target) -> bool {
    match target {
        Target::Custom(name) => snapshot
            .policy
            .tools()
            .get(&**name)
            .is_some_and(|tool| tool.http.is_none()),
        Target::BuiltIn(_) => true,
        _ => false,
    }
}

fn definition(offer: &Offer) -> Raw {
    let raw = Raw::from(offer.def.raw.get().to_owned());
    let can_be_edited = matches!(offer.asking, Asking::Always | Asking::ByArguments);
    let output_schema = can_be_edited
        .then(|| with_room_for_edits(&raw.at(&["outputSchema"])?))
        .flatten();
    if *offer.name == *offer.def.name && offer.description.is_none() && output_schema.is_none() {
        return raw;
    }
    let mut members = Object::or_empty(Some(&raw)).with("name", Raw::string(&offer.name));
    if let Some(description) = &offer.description {
        members.set("description", Raw::string(description));
    }
    if let Some(schema) = output_schema {
        members.set("outputSchema", schema);
    }
    members.into()
}
