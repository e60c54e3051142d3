//! What a caller is offered: its tools, and the servers behind its prompts and resources.

use askfirst_mcp::headers::Mirrored;
use askfirst_mcp::{Object, Raw, Upstream};
use askfirst_policy::{Offer, Target, Workspace};

use crate::error::Result;
use crate::state::{Listing, Slot, State};
use crate::{Caller, Door, Error, Gate, Mode};

/// A tool as one caller has it.
pub struct Tool {
    pub offer: Offer,
    /// Its MCP definition: the server's own bytes, but for a prefix and a replaced description.
    pub definition: Raw,
    /// The caller, not the gate, runs it.
    pub is_function: bool,
}

#[doc(hidden)]
impl Gate {
    /// In a stable order. It waits a little for servers that are starting.
    pub async fn tools(&self, door: Door, caller: &Caller) -> Result<Vec<Tool>> {
        let state = self.settled_state().await?;
        let (agent, roles) = (caller.agent.as_deref(), &caller.roles);
        let offers = match door {
            Door::Session => state.workspace.offered_in_session(agent, roles)?,
            _ => state.workspace.offered(agent, roles)?,
        };
        let reachable = offers
            .into_iter()
            .filter(|offer| self.reaches(&state, door, caller, &offer.target));
        let tools = reachable.map(|offer| Tool {
            definition: definition(&offer),
            is_function: is_function(&state, &offer.target),
            offer,
        });
        Ok(tools.collect())
    }

    /// Whether any call of this caller can wait for a person.
    pub fn can_ask(&self, caller: &Caller) -> bool {
        self.state()
            .workspace
            .can_ask(caller.agent.as_deref())
            .unwrap_or(false)
    }

    /// The servers that this caller's agent holds, in the order of the file. They cannot be used to call a tool.
    pub fn servers(&self, caller: &Caller) -> Result<Vec<Upstream>> {
        let state = self.state();
        let agent = state.policy.agent(caller.agent.as_deref())?;
        let held = state
            .policy
            .servers_of(agent)
            .filter(|_| agent.is_none_or(|agent| agent.admits(&caller.roles)));
        Ok(held
            .filter_map(|server| state.slots.get(&server.name)?.server.upstream().cloned())
            .collect())
    }

    /// What this server is told of the caller, if anything.
    pub fn forwarded(&self, caller: &Caller, server: &str) -> Option<Raw> {
        self.state()
            .policy
            .servers()
            .get(server)?
            .forward_caller
            .then(|| caller.as_meta())
    }

    /// The arguments that an HTTP request for this tool must repeat in headers. A hidden tool has none.
    pub async fn mirrored_arguments(&self, caller: &Caller, tool: &str) -> Vec<Mirrored> {
        let of = |state: &State| {
            let definition = state.workspace.definition(caller.agent.as_deref(), tool)?;
            Some(Mirrored::of(definition.raw.get()))
        };
        let known = of(&self.0.state.load());
        if known.is_some_and(|arguments| arguments.is_empty()) {
            return Vec::new();
        }
        let state =
            Box::pin(self.state_when(|state| state.is_settling() && of(state).is_none())).await;
        let Some(arguments) = of(&state).filter(|arguments| !arguments.is_empty()) else {
            return Vec::new();
        };
        let offers = state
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
        let state = self.state();
        let each = state.slots.iter().map(|(name, slot)| match &slot.listing {
            Listing::Listed | Listing::Renewing => (name.clone(), None),
            Listing::Starting => (name.clone(), Some("starting".to_owned())),
            Listing::Failed(why) => (name.clone(), Some(why.clone())),
        });
        each.collect()
    }

    /// The policy in use, bound to the tool lists that decisions go by, for explaining and comparing.
    pub async fn workspace(&self) -> Result<Workspace> {
        let state = self.settled_state().await?;
        Ok(Workspace::bind(
            state.policy.clone(),
            state.workspace.catalogs().clone(),
        ))
    }

    /// Starts every server, and waits until each has listed its tools or failed.
    pub async fn list_all_servers(&self) {
        self.state()
            .slots
            .values()
            .for_each(|slot| slot.server.start(self));
        self.state_when(|state| state.slots.values().any(Slot::is_due))
            .await;
    }

    /// What would happen to a call, with grants and `max` left out of account.
    pub async fn explain(
        &self,
        query: &askfirst_policy::Query,
    ) -> Result<askfirst_policy::Decision> {
        Ok(self.settled_state().await?.workspace.explain(query)?)
    }

    async fn settled_state(&self) -> Result<std::sync::Arc<State>> {
        self.glance_at_file().await;
        self.try_sync_pins().await;
        let state = self
            .state_when(|state| self.0.mode != Mode::Brief && state.is_settling())
            .await;
        state.fault.clone().map_or(Ok(state), Err)
    }

    /// Whether a tool that the policy lists is also there through this gate and this door.
    pub(crate) fn reaches(
        &self,
        state: &State,
        door: Door,
        caller: &Caller,
        target: &Target,
    ) -> bool {
        match target {
            Target::Server { server, tool } => !state.is_refused(&caller.person, server, tool),
            // An MCP client cannot run a function for the gate.
            Target::Custom(_) => {
                self.0.only_server.is_none() && (door != Door::Mcp || !is_function(state, target))
            }
            Target::BuiltIn(_) => door == Door::Session,
            _ => door == Door::Hook,
        }
    }
}

fn is_function(state: &State, target: &Target) -> bool {
    match target {
        Target::Custom(name) => state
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
    if *offer.name == *offer.def.name && offer.description.is_none() {
        return raw;
    }
    let mut members = Object::or_empty(Some(&raw)).with("name", Raw::string(&offer.name));
    if let Some(description) = &offer.description {
        members.set("description", Raw::string(description));
    }
    members.into()
}

impl From<askfirst_policy::UnknownAgent> for Error {
    fn from(unknown: askfirst_policy::UnknownAgent) -> Self {
        Self::UnknownAgent(unknown.0)
    }
}
