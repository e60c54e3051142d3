//! Looking at how servers' tools have changed, and accepting that.

use askfirst_store::calls::Decider;
use askfirst_store::log::Record;
use askfirst_store::pins::Pin;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::desk::Desk;
use crate::authority::voter::Voter;
use crate::call::error::{Error, Result};
use crate::call::text::{difference, pretty, visible};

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

pub async fn tool_changes(desk: &Desk) -> Result<Vec<ToolChange>> {
    Ok(desk
        .store
        .pins()
        .await?
        .iter()
        .filter_map(ToolChange::of)
        .collect())
}

/// Accepts what a server offers now, for one tool or all of them, and gives the changes that this cleared. With a
/// `digest`, it accepts nothing if the server has changed the tool again since then.
pub async fn accept_tools(
    desk: &Desk,
    server: String,
    tool: Option<String>,
    digest: Option<String>,
    by: &Voter,
) -> Result<Vec<ToolChange>> {
    let decider = Some(Decider::Person(by.name.clone()).to_string());
    let work = desk.store.write(move |tx| {
        if let Some(digest) = digest {
            let is_shown = |pin: &Pin| Some(&pin.tool) == tool.as_ref() && digest_of(pin) == digest;
            if !tx.pins(Some(&server))?.iter().any(is_shown) {
                let reason =
                    "the server has changed this tool again; look at it before you accept it";
                return Err(Error::Conflict(reason.into()));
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
        Ok::<_, Error>(pins)
    });
    let changes = work.await?.iter().filter_map(ToolChange::of).collect();
    if let Some(pipeline) = &desk.pipeline {
        pipeline.registry().try_sync_pins().await;
    }
    Ok(changes)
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
