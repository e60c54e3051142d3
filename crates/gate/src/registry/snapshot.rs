//! The snapshot that decisions read, and the inputs from which it is built again whenever one of them changes.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use askfirst_policy::{Catalogs, CustomTool, Policy, ToolDef, Workspace};
use indexmap::IndexMap;
use tokio::time::Instant;

use super::config::{Config, rendered};
use super::http_tool::Schema;
use super::pins::Pins;
use super::refusals::Refusals;
use super::server::Server;
use super::settling::Unsettled;
use super::{Registry, Startup, versions};
use crate::call::error::{Error, Result};

/// Once one server is ready, how long the others may keep lists and contested names waiting.
const GRACE: Duration = Duration::from_secs(8);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Listing {
    Starting,
    /// It has said that its tools have changed.
    Renewing,
    Listed,
    Failed(String),
}

#[derive(Clone)]
pub(crate) struct Slot {
    pub server: Arc<Server>,
    pub listing: Listing,
    /// Its latest list in this process. Without one, the pinned list stands in.
    pub tools: Option<Arc<[Arc<ToolDef>]>>,
}

impl Slot {
    pub fn is_due(&self) -> bool {
        matches!(self.listing, Listing::Starting | Listing::Renewing)
    }
}

pub(crate) struct Inputs {
    /// How many snapshots have been built.
    built: u64,
    pub(super) policy: Policy,
    pub(super) unsettled: Option<Unsettled<Policy>>,
    shadow: Option<Policy>,
    digest: String,
    /// The policy has passed the checks that need tool lists. A server's later changes do not undo that.
    verified: bool,
    grace_ends: Option<Instant>,
    pub slots: IndexMap<String, Slot>,
    pub pins: Pins,
    pub refusals: Arc<Refusals>,
}

pub(crate) struct Snapshot {
    /// Rises with each new snapshot.
    pub number: u64,
    pub policy: Policy,
    pub digest: String,
    pub workspace: Workspace,
    /// Its file may still be being written.
    pub unsettled: Option<Unsettled<Workspace>>,
    pub shadow: Option<Workspace>,
    pub slots: IndexMap<String, Slot>,
    pub refusals: Arc<Refusals>,
    pub has_unaccepted_changes: bool,
    pub grace_ends: Option<Instant>,
    /// The policy's errors, which showed only when the tool lists came in. No call runs until they are mended.
    pub fault: Option<Error>,
    /// Of the custom tools that have been called, by name.
    schemas: parking_lot::Mutex<HashMap<String, Arc<Schema>>>,
}

impl Inputs {
    pub fn new() -> Self {
        Self {
            built: 0,
            policy: Policy::empty(),
            unsettled: None,
            shadow: None,
            digest: String::new(),
            verified: false,
            grace_ends: None,
            slots: IndexMap::new(),
            pins: Pins::default(),
            refusals: Arc::default(),
        }
    }

    fn catalogs(
        &self,
        policy: &Policy,
        slots: &IndexMap<String, Slot>,
        pinned_too: bool,
    ) -> Catalogs {
        let usable = slots
            .iter()
            .filter(|(_, slot)| pinned_too || slot.tools.is_some());
        let each = usable.filter_map(|(name, slot)| {
            Some((
                name.clone(),
                self.pins
                    .catalog(policy.servers().get(name)?, slot.tools.as_deref())?,
            ))
        });
        each.collect()
    }

    /// Errors that show against the lists that servers have given this process.
    fn verify(&self, policy: &Policy, slots: &IndexMap<String, Slot>) -> Result<()> {
        if slots.values().all(|slot| slot.tools.is_none()) {
            return Ok(());
        }
        let errors = Workspace::bind(policy.clone(), self.catalogs(policy, slots, false)).errors();
        if errors.is_empty() {
            Ok(())
        } else {
            Err(rendered(errors))
        }
    }

    pub fn build(&mut self) -> Snapshot {
        let fault = if self.verified {
            None
        } else {
            self.verify(&self.policy, &self.slots).err()
        };
        self.verified |= fault.is_none() && self.slots.values().all(|slot| slot.tools.is_some());
        if !self.slots.values().any(Slot::is_due) {
            self.grace_ends = None;
        } else if self
            .slots
            .values()
            .any(|slot| slot.listing == Listing::Listed)
        {
            self.grace_ends.get_or_insert(Instant::now() + GRACE);
        }
        let catalogs = self.catalogs(&self.policy, &self.slots, true);
        self.built += 1;
        Snapshot {
            number: self.built,
            unsettled: self.unsettled.as_ref().map(|it| it.bind(&catalogs)),
            shadow: self
                .shadow
                .clone()
                .map(|shadow| Workspace::bind(shadow, catalogs.clone())),
            workspace: Workspace::bind(self.policy.clone(), catalogs),
            policy: self.policy.clone(),
            digest: self.digest.clone(),
            slots: self.slots.clone(),
            refusals: self.refusals.clone(),
            has_unaccepted_changes: self.pins.has_changes(),
            grace_ends: self.grace_ends,
            fault,
            schemas: parking_lot::Mutex::default(),
        }
    }
}

impl Snapshot {
    /// With those that ruled before a file that has not settled, since half a file may lack what they say.
    pub fn workspace_and_earlier(&self) -> impl Iterator<Item = &Workspace> {
        let earlier = self.unsettled.iter().flat_map(|it| &it.before).flatten();
        std::iter::once(&self.workspace).chain(earlier)
    }

    pub fn has_server(&self, name: &str) -> bool {
        self.slots.contains_key(name)
    }

    pub fn schema_of(&self, tool: &CustomTool) -> Arc<Schema> {
        let mut schemas = self.schemas.lock();
        let entry = schemas.entry(tool.def.name.clone());
        entry
            .or_insert_with(|| Schema::compile(&tool.parameters).into())
            .clone()
    }

    /// Whether a slow server may still be waited for on another's account.
    pub fn waits_for_slow_servers(&self) -> bool {
        self.grace_ends.is_none_or(|end| Instant::now() < end)
    }

    pub fn is_settling(&self) -> bool {
        self.slots.values().any(Slot::is_due) && self.waits_for_slow_servers()
    }
}

impl Registry {
    /// Changes an input, and publishes the state that follows.
    pub(crate) fn update(&self, change: impl FnOnce(&mut Inputs)) {
        let mut inputs = self.0.inputs.lock();
        change(&mut inputs);
        let snapshot = inputs.build();
        if let (Some(fault), None) = (&snapshot.fault, &self.0.snapshot.load().fault) {
            tracing::error!(
                "the policy does not fit the servers' tools, so no call runs until it is mended:\n{fault}"
            );
        }
        self.0.snapshot.store(Arc::new(snapshot));
        self.0.changes.send_replace(());
    }

    /// Puts `policy` in force, unless it has errors. A server whose connection is the same keeps running.
    /// `first` changes the inputs in the same step.
    pub(crate) fn adopt(
        &self,
        config: &Config,
        policy: Policy,
        first: fn(&mut Inputs),
    ) -> Result<()> {
        let slots = {
            let inputs = self.0.inputs.lock();
            let slots = self.slots_for(config, &policy, &inputs.slots);
            inputs.verify(&policy, &slots)?;
            slots
        };
        let digest = versions::digest_of(&policy);
        self.update(|inputs| {
            first(inputs);
            // A list may have come in since the check.
            let newest = |(name, slot): (String, Slot)| match inputs.slots.get(&name) {
                Some(now) if Arc::ptr_eq(&now.server, &slot.server) => (name, now.clone()),
                _ => (name, slot),
            };
            inputs.slots = slots.into_iter().map(newest).collect();
            (inputs.policy, inputs.shadow, inputs.digest, inputs.verified) =
                (policy, config.shadow.clone(), digest, false);
        });
        Ok(())
    }

    fn slots_for(
        &self,
        config: &Config,
        policy: &Policy,
        running: &IndexMap<String, Slot>,
    ) -> IndexMap<String, Slot> {
        let is_wanted = |name: &String| {
            self.startup() != Startup::Never
                && self
                    .0
                    .settings
                    .only_server
                    .as_ref()
                    .is_none_or(|only| only == name)
        };
        let slots = policy
            .servers()
            .iter()
            .filter(|(name, _)| is_wanted(name))
            .map(|(name, settings)| {
                let server = Server::new(
                    config,
                    settings,
                    self.0.settings.owner.clone(),
                    Some(self.store()),
                );
                let kept = running
                    .get(name)
                    .filter(|slot| slot.server.serves_as(&server))
                    .cloned();
                let slot = kept.unwrap_or_else(|| {
                    let listing = server
                        .fault()
                        .cloned()
                        .map_or(Listing::Starting, Listing::Failed);
                    Slot {
                        server: Arc::new(server),
                        listing,
                        tools: None,
                    }
                });
                (name.clone(), slot)
            });
        slots.collect()
    }

    /// Starts the servers that are not running yet, in a gate that keeps them running.
    pub(crate) fn start_servers(&self) {
        if self.startup() == Startup::AtOpen {
            self.snapshot()
                .slots
                .values()
                .for_each(|slot| slot.server.start(self));
        }
    }

    /// Changes a server's slot, unless a reload has put another server in its place.
    pub(crate) fn update_slot(
        &self,
        name: &str,
        fingerprint: &str,
        change: impl FnOnce(&mut Slot),
    ) {
        self.update(|inputs| {
            inputs
                .slots
                .get_mut(name)
                .filter(|slot| slot.server.fingerprint == fingerprint)
                .map_or((), change)
        });
    }

    /// The state, once `must_wait` no longer says so of it.
    pub(crate) async fn snapshot_when(
        &self,
        must_wait: impl Fn(&Snapshot) -> bool,
    ) -> Arc<Snapshot> {
        let mut changes = self.0.changes.subscribe();
        loop {
            let snapshot = self.snapshot();
            if !must_wait(&snapshot) || self.0.stopping.is_cancelled() {
                return snapshot;
            }
            let grace_left = snapshot
                .grace_ends
                .and_then(|end| end.checked_duration_since(Instant::now()));
            drop(snapshot);
            let changed = tokio::time::timeout(grace_left.unwrap_or(GRACE), changes.changed());
            self.0.stopping.run_until_cancelled(changed).await;
        }
    }
}
