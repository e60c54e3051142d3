//! Where people look at calls and grants. Answering is in `vote`.

use askfirst_store::calls::Filter;
use askfirst_store::{Location, Store};

use crate::error::Result;
use crate::{CallView, Error, Gate, GrantView, Voter};

/// The approver's side of a store. It trusts the [`Voter`] that it is given, so it is never within an agent's reach.
#[derive(Clone)]
pub struct Desk {
    pub(crate) store: Store,
    /// Needed only to judge an edit.
    pub(crate) gate: Option<Gate>,
}

impl Desk {
    /// A desk that needs no policy, and so can do all but edit a call.
    pub async fn open(store: Location) -> Result<Self> {
        Ok(Self {
            store: Store::open(store).await?,
            gate: None,
        })
    }

    pub(crate) fn with_gate(gate: Gate) -> Self {
        Self {
            store: gate.store().clone(),
            gate: Some(gate),
        }
    }

    #[doc(hidden)]
    pub fn store(&self) -> &Store {
        &self.store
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
        self.list(
            Filter {
                status: Some(crate::Status::Pending),
                cursor: after,
                ..Filter::default()
            },
            limit,
        )
        .await
    }

    #[doc(hidden)]
    pub async fn list(&self, filter: Filter, limit: u32) -> Result<Vec<CallView>> {
        self.store.settle_overdue().await?;
        let read = self.store.read(move |db| {
            let now = db.now()?;
            Ok(db
                .calls(&filter, limit)?
                .into_iter()
                .map(|call| CallView::new(call, now))
                .collect())
        });
        Ok(read.await?)
    }

    pub async fn grants(&self) -> Result<Vec<GrantView>> {
        Ok(self
            .store
            .read(|db| db.live_grants())
            .await?
            .iter()
            .map(GrantView::new)
            .collect())
    }

    /// An approver may revoke any grant; anyone else, those that they made or that cover their own calls.
    pub async fn revoke(&self, id: &str, voter: Voter) -> Result<GrantView> {
        let id = id.to_owned();
        let work = self.store.write(move |tx| {
            let grant = tx.grant(&id)?.ok_or(Error::NotFound("grant", id))?;
            if !voter.decides_any && voter.name != grant.person && voter.name != grant.maker.name {
                return Err(Error::Forbidden(
                    "only an approver may revoke someone else's grant".into(),
                ));
            }
            tx.revoke_grant(&grant, &voter.name)?;
            Ok(GrantView::new(&grant))
        });
        work.await
    }
}
