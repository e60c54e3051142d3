//! Finding the sessions that are due, and holding a turn for as long as it has work.

mod ask;
mod submit;

use std::collections::HashSet;
use std::time::Duration;

use askfirst_gate::internal::prelude::*;
use askfirst_store::{millis, new_secret};
use futures_util::future::join_all;
use tokio::task::JoinSet;
use tokio::time::{Instant, interval_at, sleep, timeout};

use crate::record::Session;
use crate::turn::{LEASE, Work};
use crate::{Error, Result, Sessions};

/// No event announces a lapsed lease or a turn's deadline.
const TICK: Duration = Duration::from_millis(500);
const RENEWAL: Duration = Duration::from_millis(LEASE.unsigned_abs() / 4);
const BATCH: u32 = 100;

impl Sessions {
    pub(crate) fn start_dispatching(&self) {
        let (dispatcher, pruner, stopping) = (self.clone(), self.clone(), self.gate.stopping());
        tokio::spawn(stopping.clone().run_until_cancelled_owned(async move {
            let mut watch = dispatcher.store().watch_everything();
            loop {
                if !dispatcher
                    .take_due()
                    .await
                    .is_ok_and(|taken| taken == BATCH as usize)
                {
                    timeout(TICK, watch.changed()).await.ok();
                }
            }
        }));
        tokio::spawn(stopping.clone().run_until_cancelled_owned(async move {
            loop {
                while pruner.prune().await.is_ok_and(|pruned| pruned > 0) {}
                sleep(Duration::from_mins(10)).await;
            }
        }));
    }

    /// Every serving process tries, and the lease lets one win.
    async fn take_due(&self) -> Result<usize> {
        let due = self.store().due_sessions(BATCH);
        let tries = due.await?.into_iter().map(async |id| {
            let lease = new_secret();
            let session = self
                .bid(&id, &lease)
                .await
                .inspect_err(|error| tracing::warn!(%error, id, "a session is stuck"))?;
            if session.held_by(&lease).is_some() {
                self.holders.spawn(self.clone().hold(id, lease));
            }
            Ok::<_, Error>(())
        });
        Ok(join_all(tries).await.into_iter().flatten().count())
    }

    async fn bid(&self, id: &str, lease: &str) -> Result<Session> {
        let lease = lease.to_owned();
        let bidding = self.change(id, move |ledger| {
            ledger.bid = Some(lease);
            Ok(())
        });
        bidding.await
    }

    /// Returning drops the work in progress, which is how an interrupt stops a model.
    async fn hold(self, id: String, lease: String) {
        let mut watch = self.store().watch(&id);
        let mut renewals = interval_at(Instant::now() + RENEWAL, RENEWAL);
        let (mut started, mut jobs) = (HashSet::new(), JoinSet::new());
        loop {
            if let Ok(found) = self.find(&id).await {
                let Some((session, turn)) = found
                    .as_ref()
                    .and_then(|it| Some((it, it.held_by(&lease)?)))
                else {
                    return;
                };
                for work in turn
                    .work()
                    .into_iter()
                    .filter(|work| started.insert(work.clone()))
                {
                    jobs.spawn(self.clone().perform(session.clone(), lease.clone(), work));
                }
            }
            tokio::select! {
                () = watch.changed() => {}
                Some(Ok(work)) = jobs.join_next() => drop(started.remove(&work)),
                _ = renewals.tick() => drop(self.bid(&id, &lease).await),
                () = self.gate.stopping().cancelled() => break,
            }
        }
        drop(jobs);
        let released = self.change(&id, move |ledger| {
            ledger.require_lease(&lease)?;
            ledger.turn().map(|turn| turn.lease = None)
        });
        timeout(RENEWAL, released).await.ok();
    }

    /// Work that fails is still in the snapshot, and so is tried again.
    async fn perform(self, session: Session, lease: String, work: Work) -> Work {
        let done = match &work {
            Work::Ask { thread } => self.ask(&session, &lease, thread).await,
            Work::Submit { tool_call_id } => self.submit(&session, tool_call_id).await,
            Work::Claim { call_id } => self.claim(&session.id, call_id).await,
        };
        if let Err(error) = done {
            tracing::debug!(%error, session = session.id, "a turn's work failed");
            sleep(TICK).await;
        }
        work
    }

    /// Conversations are kept for as long as the log is.
    async fn prune(&self) -> Result<usize> {
        let Some(kept) = self.gate.policy().settings().log.retention else {
            return Ok(0);
        };
        Ok(self.store().prune_sessions(millis(kept)).await?)
    }
}
