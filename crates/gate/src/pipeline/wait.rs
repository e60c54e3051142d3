//! Waiting for a parked call, on behalf of the caller that parked it.

use std::time::Duration;

use askfirst_mcp::Leg;
use askfirst_policy::Facts;
use askfirst_store::calls::{Call, LEASE, Runner, Status};
use askfirst_store::{Millis, Store, Watch, people};
use futures_util::future::BoxFuture;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::Pipeline;
use super::claim::Claim;
use super::submit::Step;
use crate::authority::grants::folder_of;
use crate::authority::{self, Lapse};
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::request::Request;
use crate::call::view::CallView;

/// How soon an approved call is tried again while its server or the policy file is not usable.
pub(crate) const RETRY: Duration = Duration::from_millis(500);
/// How often a waiter looks again with no event, which also renews its mark on the card.
const HEARTBEAT: Duration = Duration::from_millis(LEASE.unsigned_abs() * 2 / 3);
/// About as long as a revocation takes to reach every replica.
const QUICK: Duration = Duration::from_millis(50);
const STORE_PATIENCE: Duration = Duration::from_secs(2);
const LONGEST_HOLD: Duration = Duration::from_secs(365 * 24 * 3600);

/// A request that has come for a parked call.
pub struct Waiter<'a> {
    pub caller: &'a Caller,
    pub facts: &'a Facts,
    /// It gets only calls that were parked for this runner.
    pub runner: Runner,
    pub hold: Duration,
    /// Ends the wait, and never in the middle of a claim, whose call would end `unknown`.
    pub over: CancellationToken,
}

impl<'a> Waiter<'a> {
    pub fn new(caller: &'a Caller, facts: &'a Facts, runner: Runner, hold: Duration) -> Self {
        Self {
            caller,
            facts,
            runner,
            hold,
            over: CancellationToken::new(),
        }
    }
}

impl Pipeline {
    /// If the call is approved meanwhile, this request may be the one that gets to run it. Dropping the future ends
    /// the wait, not the call.
    pub fn wait<'a>(&'a self, id: &'a str, waiter: Waiter<'a>) -> BoxFuture<'a, Result<Step>> {
        Box::pin(self.hold(id, waiter))
    }

    async fn hold(&self, id: &str, waiter: Waiter<'_>) -> Result<Step> {
        let deadline = Instant::now() + waiter.hold.min(LONGEST_HOLD);
        if self.is_with_team(id, waiter.caller) {
            return Box::pin(self.wait_for_team(id, waiter, deadline)).await;
        }
        let Waiter {
            caller,
            facts,
            runner,
            over,
            ..
        } = waiter;
        let mut watch = self.store().watch(id);
        let mut keys = caller
            .key_id
            .as_ref()
            .map(|_| self.store().watch(people::SUBJECT));
        let mut presence = Presence {
            store: self.store().clone(),
            id: id.to_owned(),
            marked: None,
        };
        loop {
            let (mut call, now) = self.own_call(id, caller, runner).await?;
            if folder_of(&call).is_some_and(|folder| Some(folder) != facts.folder.as_ref()) {
                return Err(Error::no_call(id));
            }
            self.check_key(caller).await?;
            let mut pause = time_to_act(&call, now);
            if call.status().has_started() && call.details.reading.is_some() {
                let mut request = Request::new(call.details.door, caller.clone(), &call.tool, None);
                request.facts = facts.clone();
                Box::pin(self.share_result(&request, &call)).await?;
            }
            if call.status().is_settled() {
                return Ok(Step::Settled(Box::new(self.deliver(call, now).await)));
            }
            if call.status() == Status::Approved {
                match self
                    .claim_approved(call.clone(), now, caller, Some(facts))
                    .await?
                {
                    Claim::Started(started) => return Ok(self.hand_over(started.0, started.1)),
                    Claim::Moved => continue,
                    Claim::Later(why) => {
                        call.details.reason = Some(why);
                        pause = RETRY;
                    }
                }
            }
            if Instant::now() < deadline {
                presence.renew();
                tokio::select! {
                    biased;
                    () = over.cancelled() => {}
                    () = watch.changed() => continue,
                    () = changed(&mut keys) => continue,
                    () = sleep_until(deadline.min(Instant::now() + pause)) => continue,
                    () = self.registry().stopping().cancelled() => {}
                }
            }
            return Ok(Step::Waiting(Box::new(CallView::new(call, now))));
        }
    }

    /// A request may outlast its key, and must then learn nothing more.
    pub(crate) async fn check_key(&self, caller: &Caller) -> Result<()> {
        if caller.key_id.is_none() {
            return Ok(());
        }
        match authority::read_standing(self.store(), caller).await? {
            Err(lapse @ (Lapse::KeyRevoked | Lapse::Removed)) => Err(lapse.into()),
            Ok(_) | Err(Lapse::Demoted) => Ok(()),
        }
    }

    /// As [`Self::check_key`], before the result of a call that began at `start` is handed over. A quick call is spared
    /// the store, and a call that has run gives its result even if the store is down.
    pub async fn check_key_since(&self, caller: &Caller, start: std::time::Instant) -> Result<()> {
        if caller.key_id.is_none() || start.elapsed() < QUICK {
            return Ok(());
        }
        match tokio::time::timeout(STORE_PATIENCE, Box::pin(self.check_key(caller))).await {
            Ok(Err(Error::Forbidden(why))) => Err(Error::Forbidden(format!(
                "the call was sent, and its outcome is withheld: {why}"
            ))),
            _ => Ok(()),
        }
    }

    /// Runs an approved call that no caller has to be there for. Says whether it has moved on, here or elsewhere.
    pub(crate) async fn run_unattended(&self, id: &str) -> Result<bool> {
        let found = self.store().call(id).await?;
        let Some((call, now)) = found.filter(|(call, _)| call.status() == Status::Approved) else {
            return Ok(true);
        };
        let caller = Caller::of(&call);
        match self.claim_approved(call, now, &caller, None).await? {
            Claim::Started(started) => {
                if let Step::Run(permit) = self.hand_over(started.0, started.1) {
                    permit.send(Leg::default()).await?;
                }
                Ok(true)
            }
            Claim::Moved => Ok(true),
            Claim::Later(_) => Ok(false),
        }
    }

    pub(crate) async fn observe(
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
            let stopping = self.registry().stopping();
            if is_done(&view) || Instant::now() >= deadline || stopping.is_cancelled() {
                return Ok(view);
            }
            // It may be large, and many may wait.
            drop(view);
            tokio::select! {
                () = watch.changed() => {}
                () = sleep_until(deadline.min(Instant::now() + pause)) => {}
                () = stopping.cancelled() => {}
            }
        }
    }

    pub(crate) async fn withdraw(&self, id: &str) -> Result<CallView> {
        if self.parked_with_team(id).is_some() {
            return self.withdraw_from_team(id).await;
        }
        let id = id.to_owned();
        let work = self.store().write(move |tx| {
            let mut call = tx.call(&id)?.ok_or_else(|| Error::no_call(&id))?;
            if !call.status().is_waiting() {
                return Err(Error::WrongStatus(call.status(), Status::Pending));
            }
            tx.end(&mut call, Status::Withdrawn, None)?;
            tx.mark_delivered(&id)?;
            Ok((call, tx.now()))
        });
        work.await.map(|(call, now)| CallView::new(call, now))
    }

    /// A call that this caller parked through a gate like this one. Any other is as good as not there.
    pub async fn own_call(
        &self,
        id: &str,
        caller: &Caller,
        runner: Runner,
    ) -> Result<(Call, Millis)> {
        let is_own =
            |call: &Call| caller.parked(call) && call.runner == runner && self.stands_before(call);
        let found = self.store().call(id).await?;
        found
            .filter(|(call, _)| is_own(call))
            .ok_or_else(|| Error::no_call(id))
    }

    /// Gates that are bound to different servers share a store, and must not judge each other's calls.
    fn stands_before(&self, call: &Call) -> bool {
        match (self.registry().only_server(), &call.details.only_server) {
            (Some(mine), _) => call.details.server.as_deref() == Some(mine),
            (None, Some(theirs)) => self.registry().snapshot().has_server(theirs),
            (None, None) => true,
        }
    }

    /// Hands a request the outcome. If noting that fails, the next equal request gets the same outcome: no harm.
    pub(super) async fn deliver(&self, call: Call, now: Millis) -> CallView {
        if call.join_key.is_some() {
            self.store().mark_delivered(call.id.clone()).await.ok();
        }
        CallView::new(call, now)
    }
}

async fn changed(watch: &mut Option<Watch>) {
    match watch {
        Some(watch) => watch.changed().await,
        None => std::future::pending().await,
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
            self.store.mark_waiting(self.id.clone(), LEASE);
        }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        if self.marked.is_some() {
            self.store.mark_waiting(self.id.clone(), 0);
        }
    }
}
