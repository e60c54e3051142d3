//! Pinned definitions: what a server said of a tool when it was first seen, against what it says now.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use askfirst_mcp::json::canonical;
use askfirst_policy::{Catalog, Hints, OnChange, Server, ToolDef};
use askfirst_store::pins::{Pin, Remembered};
use indexmap::IndexMap;

use super::Registry;
use super::refusals::Refusals;
use super::snapshot::Listing;
use crate::call::error::Result;

/// With the store down, the pins in memory serve.
const STORE_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Pins {
    epoch: Option<String>,
    by_server: HashMap<String, IndexMap<String, Pin>>,
    /// A list has come in whose tools may not hold their names yet.
    names_due: bool,
}

pub(crate) fn definition_text(tool: &ToolDef) -> String {
    canonical(tool.raw.get()).unwrap_or_else(|_| tool.raw.get().to_owned())
}

/// Tells a stored call or grant which definition of its tool it is for.
pub(crate) fn definition_digest(text: &str) -> String {
    askfirst_store::digest(&[text])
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

impl Registry {
    /// Loads the pins and refusals, if any process has changed them.
    pub(crate) async fn sync_pins(&self) -> Result<()> {
        let _alone = self.0.pinning.lock().await;
        let known = self.0.inputs.lock().pins.epoch.clone();
        let only = self.only_server().map(str::to_owned);
        let Some(Remembered {
            epoch,
            pins,
            refusals,
            now,
        }) = self.store().pins_since(known, only).await?
        else {
            return Ok(());
        };
        super::oauth::reread_tokens();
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
                    .snapshot()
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
            self.store().observe_tools(name, offered).await?;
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
        let snapshot = self.snapshot();
        if snapshot.is_settling() || !std::mem::take(&mut self.0.inputs.lock().pins.names_due) {
            return Ok(());
        }
        let scopes: Vec<_> = [None]
            .into_iter()
            .chain(
                snapshot
                    .policy
                    .agents()
                    .keys()
                    .map(|name| Some(name.as_str())),
            )
            .collect();
        let mut holders = Vec::new();
        for (server, catalog) in snapshot.workspace.catalogs() {
            let is_offered = |tool: &str| {
                scopes
                    .iter()
                    .any(|agent| snapshot.workspace.name_of(*agent, server, tool).is_some())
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
        self.store().hold_names(holders).await?;
        self.sync_pins().await
    }
}
