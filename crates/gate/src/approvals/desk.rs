//! Where people look at calls and grants. Answering is in `vote`.

use askfirst_store::calls::{Decider, Filter, Status};
use askfirst_store::grants::Grant;
use askfirst_store::pins::Pin;
use askfirst_store::{Location, Store};

use super::grant::GrantView;
use crate::authority::grants::maker_suffices;
use crate::authority::voter::Voter;
use crate::call::error::{Error, Result};
use crate::call::view::CallView;
use crate::pipeline::Pipeline;
use crate::registry::pins::{definition_digest, definition_text};

/// The approver's side of a store. It trusts the [`Voter`] that it is given, so it is never within an agent's reach.
#[derive(Clone)]
pub struct Desk {
    pub(crate) store: Store,
    /// Needed only to judge an edit.
    pub(crate) pipeline: Option<Pipeline>,
}

impl Desk {
    /// A desk that needs no policy, and so can do all but edit a call.
    pub async fn open(store: Location) -> Result<Self> {
        Ok(Self {
            store: Store::open(store).await?,
            pipeline: None,
        })
    }

    pub(crate) fn of(pipeline: Pipeline) -> Self {
        Self {
            store: pipeline.store().clone(),
            pipeline: Some(pipeline),
        }
    }

    pub async fn get(&self, id: &str) -> Result<CallView> {
        let (call, now) = self
            .store
            .call(id)
            .await?
            .ok_or_else(|| Error::no_call(id))?;
        Ok(CallView::new(call, now))
    }

    /// Up to `limit` pending calls, oldest first, after the one whose id is `after`.
    pub async fn pending(&self, after: Option<String>, limit: u32) -> Result<Vec<CallView>> {
        let filter = Filter {
            status: Some(Status::Pending),
            cursor: after,
            ..Filter::default()
        };
        list_calls(self, filter, limit).await
    }

    /// The grants that would answer a call now.
    pub async fn grants(&self) -> Result<Vec<GrantView>> {
        // Finding the clock set back may end them.
        self.store.now().await?;
        let reading = self.store.read(|db| {
            let mut grants = Vec::new();
            for grant in db.live_grants()? {
                if maker_suffices(db, &grant, &grant.approvers)? {
                    grants.push(grant);
                }
            }
            Ok(grants)
        });
        let mut grants = reading.await?;
        let pins = self.store.pins().await?;
        grants.retain(|grant| self.has_its_tool(grant, &pins));
        Ok(grants.iter().map(GrantView::new).collect())
    }

    /// False only where the tool is known to have another definition than the grant was made for.
    fn has_its_tool(&self, grant: &Grant, pins: &[Pin]) -> bool {
        let Some(digest) = &grant.definition else {
            return true;
        };
        if let Some(server) = &grant.server {
            let offered = pins.iter().filter(|pin| pin.server == *server);
            return offered
                .filter_map(|pin| pin.seen.as_deref())
                .any(|it| definition_digest(it) == *digest);
        }
        let Some(pipeline) = &self.pipeline else {
            return true;
        };
        let snapshot = pipeline.registry().snapshot();
        let now = snapshot
            .workspace
            .definition(grant.agent.as_deref(), &grant.tool);
        now.is_none_or(|tool| definition_digest(&definition_text(tool)) == *digest)
    }

    /// An approver may revoke any grant; anyone else, those that they made or that cover their own calls.
    pub async fn revoke(&self, id: &str, voter: Voter) -> Result<GrantView> {
        let id = id.to_owned();
        let work = self.store.write(move |tx| {
            let grant = tx.grant(&id)?.ok_or(Error::NotFound("grant", id))?;
            let voter = voter.current(tx)?;
            if !voter.may_answer_for(&grant.person) && voter.name != grant.maker.name {
                return Err(Error::Forbidden(
                    "only an approver may revoke someone else's grant".into(),
                ));
            }
            tx.revoke_grant(&grant, &Decider::Person(voter.name))?;
            Ok(GrantView::new(&grant))
        });
        work.await
    }
}

pub async fn list_calls(desk: &Desk, filter: Filter, limit: u32) -> Result<Vec<CallView>> {
    let (calls, now) = desk.store.calls(filter, limit).await?;
    Ok(calls
        .into_iter()
        .map(|call| CallView::new(call, now))
        .collect())
}
