//! Waiting for a parked call, on behalf of the caller that parked it.

use std::time::Duration;

use askfirst_store::calls::{Call, Collector, LEASE, Status};
use askfirst_store::{Millis, Store};
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use crate::claim::{Claim, Won};
use crate::error::Result;
use crate::{CallView, Caller, Error, Gate, Mode, Permit, Step};

/// How soon an approved call is tried again while its server or the policy file is not usable.
pub(crate) const RETRY: Duration = Duration::from_millis(500);

/// How often a waiter looks again with no event, which also renews its mark on the card.
const HEARTBEAT: Duration = Duration::from_millis(LEASE.unsigned_abs() * 2 / 3);

const LONGEST_HOLD: Duration = Duration::from_secs(365 * 24 * 3600);

pub(crate) enum Waited {
    Won(Box<Won>),
    Open(Box<CallView>),
    Settled(Box<CallView>),
}

impl Gate {
    /// Waits up to `hold` for a call that `caller` parked over MCP. If it is approved, this request may be
    /// the one that gets the permit. Dropping the future ends the wait, not the call.
    #[doc(hidden)]
    pub async fn wait(&self, id: &str, caller: &Caller, hold: Duration) -> Result<Step> {
        self.wait_unless(id, caller, hold, &CancellationToken::new())
            .await
    }

    /// As [`Gate::wait`], but `over` ends it, and never in the middle of a claim, whose call would end `unknown`.
    #[doc(hidden)]
    pub async fn wait_unless(
        &self,
        id: &str,
        caller: &Caller,
        hold: Duration,
        over: &CancellationToken,
    ) -> Result<Step> {
        Ok(match self.wait_to_claim(id, caller, hold, over).await? {
            Waited::Won(won) => Step::Run(Box::new(Permit::claimed(self, *won))),
            Waited::Open(call) => Step::Waiting(call),
            Waited::Settled(call) => Step::Settled(call),
        })
    }

    pub(crate) async fn wait_to_claim(
        &self,
        id: &str,
        caller: &Caller,
        hold: Duration,
        over: &CancellationToken,
    ) -> Result<Waited> {
        let deadline = Instant::now() + hold.min(LONGEST_HOLD);
        let mut watch = self.store().watch(id);
        let mut presence = Presence {
            store: self.store().clone(),
            id: id.to_owned(),
            marked: None,
        };
        loop {
            let (mut call, now) = self.own_call(id, caller).await?;
            let mut pause = time_to_act(&call, now);
            match call.status() {
                status if status.is_settled() => {
                    return Ok(Waited::Settled(Box::new(self.deliver(call, now).await)));
                }
                Status::Approved => {
                    match self.claim_approved(call.clone(), caller.clone()).await? {
                        Claim::Won(won) => return Ok(Waited::Won(won)),
                        Claim::Moved => continue,
                        Claim::Later(why) => (call.details.reason, pause) = (Some(why), RETRY),
                    }
                }
                _ => {}
            }
            if Instant::now() >= deadline {
                return Ok(Waited::Open(Box::new(CallView::new(call, now))));
            }
            presence.renew();
            tokio::select! {
                biased;
                () = over.cancelled() => return Ok(Waited::Open(Box::new(CallView::new(call, now)))),
                () = watch.changed() => {}
                () = sleep_until(deadline.min(Instant::now() + pause)) => {}
                () = self.0.stopping.cancelled() => return Ok(Waited::Open(Box::new(CallView::new(call, now)))),
            }
        }
    }

    /// Gives a call as soon as `is_done` says so, or as it stands after `patience`. It neither runs nor receives it.
    pub async fn observe(
        &self,
        id: &str,
        patience: Duration,
        is_done: impl Fn(&CallView) -> bool,
    ) -> Result<CallView> {
        let deadline = Instant::now() + patience.min(LONGEST_HOLD);
        let mut watch = self.store().watch(id);
        loop {
            let (call, now) = self
                .store()
                .call(id)
                .await?
                .ok_or_else(|| Error::no_call(id))?;
            let pause = time_to_act(&call, now);
            let view = CallView::new(call, now);
            if is_done(&view) || Instant::now() >= deadline {
                return Ok(view);
            }
            tokio::select! {
                () = watch.changed() => {}
                () = sleep_until(deadline.min(Instant::now() + pause)) => {}
                () = self.0.stopping.cancelled() => return Ok(view),
            }
        }
    }

    /// Gives up a call that has not started to run. The door checks that the call is the caller's own.
    pub async fn withdraw(&self, id: &str) -> Result<CallView> {
        let id = id.to_owned();
        let work = self.store().write(move |tx| {
            let mut call = tx.call(&id)?.ok_or_else(|| Error::no_call(&id))?;
            if !matches!(call.status(), Status::Pending | Status::Approved) {
                return Err(Error::WrongStatus(call.status(), Status::Pending));
            }
            tx.end(&mut call, Status::Withdrawn, None)?;
            tx.mark_delivered(&id)?;
            Ok((call, tx.now()))
        });
        work.await.map(|(call, now)| CallView::new(call, now))
    }

    /// A call that this caller parked through a gate like this one. Any other is as good as not there.
    #[doc(hidden)]
    pub async fn own_call(&self, id: &str, caller: &Caller) -> Result<(Call, Millis)> {
        let is_own = |call: &Call| caller.parked(call) && self.collects(call);
        self.store()
            .call(id)
            .await?
            .filter(|(call, _)| is_own(call))
            .ok_or_else(|| Error::no_call(id))
    }

    /// Gates that are bound to different servers share a store, and must not judge each other's calls.
    fn collects(&self, call: &Call) -> bool {
        let state = self.state();
        let is_within = match (&self.0.only_server, &call.details.only_server) {
            (Some(mine), _) => call.details.server.as_ref() == Some(mine),
            (None, Some(theirs)) => state.has_server(theirs),
            (None, None) => true,
        };
        is_within
            && call.collector
                == if self.0.mode == Mode::Hook {
                    Collector::Host
                } else {
                    Collector::Caller
                }
    }

    /// Hands a request the outcome. If noting that fails, the next equal request gets the same outcome: no harm.
    pub(crate) async fn deliver(&self, call: Call, now: Millis) -> CallView {
        if call.join_key.is_some() {
            let id = call.id.clone();
            self.store()
                .write(move |tx| tx.mark_delivered(&id))
                .await
                .ok();
        }
        CallView::new(call, now)
    }
}

/// No event announces an expiry or a lapsed lease until someone looks.
fn time_to_act(call: &Call, now: Millis) -> Duration {
    let left = call.due_at.map_or(Millis::MAX, |due| (due - now).max(1));
    Duration::from_millis(left.unsigned_abs()).min(HEARTBEAT)
}

/// Shows on the card, for as long as it lives, that the caller is waiting.
struct Presence {
    store: Store,
    id: String,
    marked: Option<Instant>,
}

impl Presence {
    fn renew(&mut self) {
        if self.marked.is_none_or(|at| at.elapsed() > HEARTBEAT / 3) {
            self.marked = Some(Instant::now());
            self.mark(LEASE);
        }
    }

    fn mark(&self, span: Millis) {
        let id = self.id.clone();
        drop(self.store.write(move |tx| tx.mark_waiting(&id, span)));
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        if self.marked.is_some() {
            self.mark(0);
        }
    }
}
