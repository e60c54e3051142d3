//! Pinned definitions: what a server said of a tool when it was first seen, against what it says now.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use askfirst_mcp::json::canonical;
use askfirst_policy::{Catalog, Hints, OnChange, Server, ToolDef};
use askfirst_store::log::Record;
use askfirst_store::pins::Pin;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::error::Result;
use crate::refusals::Refusals;
use crate::state::Listing;
use crate::text::{difference, pretty};
use crate::{Desk, Gate, Voter, visible};

/// With the store down, the pins in memory serve.
const STORE_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Pins {
    epoch: Option<String>,
    by_server: HashMap<String, IndexMap<String, Pin>>,
    /// A list has come in whose tools may not hold their names yet.
    names_due: bool,
}

/// A difference between what a server offers and what was accepted.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct ToolChange {
    pub server: String,
    pub tool: String,
    /// `added`, `changed` or `removed`.
    pub change: String,
    /// The lines of its definition that differ, after `-` and `+`.
    pub diff: String,
    /// Of the definition now on offer. An acceptance that names it holds for no other.
    pub digest: String,
}

fn digest_of(pin: &Pin) -> String {
    askfirst_store::digest(&[pin.seen.as_deref().unwrap_or_default()])
}

pub(crate) fn definition_text(tool: &ToolDef) -> String {
    canonical(tool.raw.get()).unwrap_or_else(|_| tool.raw.get().to_owned())
}

impl Pins {
    pub fn has_changes(&self) -> bool {
        self.by_server
            .values()
            .flat_map(IndexMap::values)
            .any(|pin| pin.change().is_some())
    }

    /// What decisions go by: the `live` list, or else the last one seen, with no unaccepted change believed.
    pub fn catalog(&self, server: &Server, live: Option<&[Arc<ToolDef>]>) -> Option<Catalog> {
        let Some(pins) = self.by_server.get(&server.name) else {
            return live.map(|tools| Catalog {
                tools: tools.to_vec(),
                ..Catalog::default()
            });
        };
        let last_seen = || {
            pins.values()
                .filter_map(|pin| ToolDef::parse(pin.seen.as_ref()?).ok().map(Arc::new))
                .collect()
        };
        let mut catalog = Catalog {
            tools: live.map_or_else(last_seen, <[_]>::to_vec),
            ..Catalog::default()
        };
        for tool in &mut catalog.tools {
            let pin = pins.get(&tool.name);
            if pin.is_some_and(|pin| pin.holds_name) {
                catalog.pinned.insert(tool.name.clone());
            }
            let accepted = pin.and_then(|pin| pin.accepted.as_deref());
            if accepted == Some(&definition_text(tool)) {
                continue;
            }
            if server.on_change == OnChange::Hide {
                catalog.withheld.insert(tool.name.clone());
            }
            if let Some(accepted) = accepted {
                let before = ToolDef::parse(accepted)
                    .map(|it| it.hints)
                    .unwrap_or_default();
                Arc::make_mut(tool).hints = riskier(before, tool.hints);
            }
        }
        Some(catalog)
    }
}

fn riskier(before: Hints, now: Hints) -> Hints {
    let safe = |before: Option<bool>, now| if now == Some(true) { before } else { now };
    let dangerous = |before: Option<bool>, now| if before == Some(true) { before } else { now };
    Hints {
        read_only: safe(before.read_only, now.read_only),
        idempotent: safe(before.idempotent, now.idempotent),
        destructive: dangerous(before.destructive, now.destructive),
        open_world: dangerous(before.open_world, now.open_world),
    }
}

impl Gate {
    /// Loads the pins and refusals, if any process has changed them.
    pub(crate) async fn sync_pins(&self) -> Result<()> {
        let _alone = self.0.pinning.lock().await;
        let (known, only) = (
            self.0.inputs.lock().pins.epoch.clone(),
            self.0.only_server.clone(),
        );
        let read = self.store().read(move |db| match db.pins_epoch()? {
            epoch if epoch == known => Ok(None),
            epoch => Ok(Some((
                epoch,
                db.pins(only.as_deref())?,
                db.refusals()?,
                db.now()?,
            ))),
        });
        let Some((epoch, pins, refusals, now)) = read.await? else {
            return Ok(());
        };
        crate::oauth::reread_tokens();
        let mut by_server = HashMap::<_, IndexMap<_, _>>::new();
        for pin in pins {
            by_server
                .entry(pin.server.clone())
                .or_default()
                .insert(pin.tool.clone(), pin);
        }
        self.update(|inputs| {
            (inputs.pins.epoch, inputs.pins.by_server) = (epoch, by_server);
            inputs.refusals = Arc::new(Refusals::new(refusals, now));
        });
        Ok(())
    }

    /// As `sync_pins`, for a caller who must not be held up by the store.
    pub(crate) async fn try_sync_pins(&self) {
        tokio::time::timeout(STORE_PATIENCE, self.sync_pins())
            .await
            .ok();
    }

    /// Takes in what a server answered when it was asked for its tools.
    pub(crate) async fn note_tools(
        &self,
        server: &str,
        fingerprint: &str,
        listed: Result<Vec<ToolDef>>,
    ) {
        let tools = match listed {
            Ok(tools) => tools,
            Err(error) => {
                let failed = Listing::Failed(error.to_string());
                if self
                    .state()
                    .slots
                    .get(server)
                    .is_some_and(|slot| slot.listing != failed)
                {
                    self.update_slot(server, fingerprint, |slot| slot.listing = failed);
                }
                return;
            }
        };
        let (name, offered) = (
            server.to_owned(),
            tools
                .iter()
                .map(|it| (it.name.clone(), definition_text(it))),
        );
        let offered: Vec<_> = offered.collect();
        let recording = async {
            // Names that were in use while this server was away stay where they are.
            self.hold_names().await?;
            self.store()
                .write(move |tx| tx.observe_tools(&name, &offered))
                .await?;
            self.sync_pins().await
        };
        if !matches!(
            tokio::time::timeout(5 * STORE_PATIENCE, recording).await,
            Ok(Ok(()))
        ) {
            tracing::warn!(server, "could not pin the server's tools");
        }
        let tools = tools.into_iter().map(Arc::new).collect();
        self.update_slot(server, fingerprint, |slot| {
            (slot.listing, slot.tools) = (Listing::Listed, Some(tools))
        });
        self.0.inputs.lock().pins.names_due = true;
        tokio::time::timeout(STORE_PATIENCE, self.hold_names())
            .await
            .ok();
    }

    /// Once no slow server can still contest them, notes which tools are offered under their names.
    pub(crate) async fn hold_names(&self) -> Result<()> {
        let state = self.state();
        if state.is_settling() || !std::mem::take(&mut self.0.inputs.lock().pins.names_due) {
            return Ok(());
        }
        let scopes: Vec<_> = [None]
            .into_iter()
            .chain(state.policy.agents().keys().map(|name| Some(name.as_str())))
            .collect();
        let mut holders = Vec::new();
        for (server, catalog) in state.workspace.catalogs() {
            let is_offered = |tool: &str| {
                scopes
                    .iter()
                    .any(|agent| state.workspace.name_of(*agent, server, tool).is_some())
            };
            let new = catalog
                .tools
                .iter()
                .filter(|tool| !catalog.pinned.contains(&tool.name) && is_offered(&tool.name));
            holders.extend(new.map(|tool| (server.clone(), tool.name.clone())));
        }
        if holders.is_empty() {
            return Ok(());
        }
        self.store()
            .write(move |tx| tx.hold_names(&holders))
            .await?;
        self.sync_pins().await
    }
}

#[doc(hidden)]
impl Desk {
    pub async fn tool_changes(&self) -> Result<Vec<ToolChange>> {
        Ok(self
            .store
            .read(|db| db.pins(None))
            .await?
            .iter()
            .filter_map(ToolChange::of)
            .collect())
    }

    /// Accepts what a server offers now, for one tool or all of them, and gives the changes that this cleared.
    pub async fn accept_tools(
        &self,
        server: String,
        tool: Option<String>,
        by: &Voter,
    ) -> Result<Vec<ToolChange>> {
        self.accept_tools_as_shown(server, tool, None, by).await
    }

    /// With a `digest`, it accepts nothing if the server has changed the tool again since then.
    pub async fn accept_tools_as_shown(
        &self,
        server: String,
        tool: Option<String>,
        digest: Option<String>,
        by: &Voter,
    ) -> Result<Vec<ToolChange>> {
        let decider = Some(format!("person:{}", by.name));
        let work = self.store.write(move |tx| {
            if let Some(digest) = digest {
                let is_shown =
                    |pin: &Pin| Some(&pin.tool) == tool.as_ref() && digest_of(pin) == digest;
                if !tx.pins(Some(&server))?.iter().any(is_shown) {
                    let reason =
                        "the server has changed this tool again; look at it before you accept it";
                    return Err(crate::Error::Conflict(reason.into()));
                }
            }
            let pins = tx.accept_tools(&server, tool.as_deref())?;
            for pin in &pins {
                let (server, tool, reason) = (
                    Some(pin.server.clone()),
                    Some(pin.tool.clone()),
                    pin.change().map(Into::into),
                );
                tx.log(Record {
                    server,
                    tool,
                    reason,
                    decider: decider.clone(),
                    ..Record::new("tool_accepted")
                });
            }
            Ok::<_, crate::Error>(pins)
        });
        let changes = work.await?.iter().filter_map(ToolChange::of).collect();
        if let Some(gate) = &self.gate {
            gate.try_sync_pins().await;
        }
        Ok(changes)
    }
}

impl ToolChange {
    fn of(pin: &Pin) -> Option<Self> {
        let change = pin.change()?.to_owned();
        let text =
            |definition: &Option<String>| definition.as_deref().map(pretty).unwrap_or_default();
        let diff = visible(&difference(&text(&pin.accepted), &text(&pin.seen))).into();
        Some(Self {
            server: pin.server.clone(),
            tool: pin.tool.clone(),
            change,
            diff,
            digest: digest_of(pin),
        })
    }
}
