//! What a running gate does unasked: follow changes, settle overdue calls, run approved ones, and apply retention.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use askfirst_mcp::Leg;
use askfirst_store::calls::{Collector, Filter, Status};
use askfirst_store::versions;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::admit::millis;
use crate::claim::Claim;
use crate::error::Result;
use crate::wait::RETRY;
use crate::{Gate, Mode, Permit};

const TICK: Duration = Duration::from_millis(500);

/// Longer than a webhook is retried, or a client may stay away and still resume its stream.
const EVENTS_KEPT: Duration = Duration::from_secs(7 * 24 * 3600);

/// Approved calls that one gate runs at a time.
const MOST_RUNS: usize = 256;

impl Gate {
    pub(crate) fn start_upkeep(&self) {
        self.keep(async |gate| {
            sleep(TICK).await;
            gate.glance_at_file().await;
            Ok(())
        });
        self.keep(async |gate| {
            // Only a server follows the store closely: that costs a stdio gate wake-ups while it is idle.
            let mut watch =
                (gate.0.mode == Mode::Serve).then(|| gate.store().watch(versions::SUBJECT));
            gate.follow_versions().await?;
            gate.sync_webhooks().await?;
            gate.sync_pins().await?;
            gate.hold_names().await?;
            gate.store().settle_overdue().await?;
            match &mut watch {
                Some(watch) => drop(timeout(TICK, watch.changed()).await),
                None => sleep(2 * TICK).await,
            }
            Ok(())
        });
        self.keep(async |gate| {
            sleep(Duration::from_secs(1)).await;
            while gate.prune().await? > 0 {}
            sleep(Duration::from_secs(60)).await;
            Ok(())
        });
        if self.0.mode == Mode::Serve {
            self.keep(async |gate| gate.run_approved().await);
        }
    }

    /// Repeats `chore` until the gate stops. The store reports its own outages, so a failure only pauses it.
    fn keep<F: Future<Output = Result<()>> + Send>(
        &self,
        chore: impl Fn(Gate) -> F + Send + 'static,
    ) {
        let gate = self.clone();
        tokio::spawn(
            self.0
                .stopping
                .clone()
                .run_until_cancelled_owned(async move {
                    loop {
                        if let Err(error) = chore(gate.clone()).await {
                            tracing::debug!(%error, "upkeep failed");
                            sleep(TICK).await;
                        }
                    }
                }),
        );
    }

    async fn prune(&self) -> Result<u64> {
        let retention = self.policy().settings().log.retention.map(millis);
        let work = self.store().write(move |tx| {
            let events = tx.prune_events(tx.now() - millis(EVENTS_KEPT))?;
            let Some(before) = retention.map(|span| tx.now().saturating_sub(span)) else {
                return Ok(events);
            };
            Ok(events + tx.prune_log(before)? + tx.prune_calls(before)?)
        });
        work.await
    }

    /// Every serving gate tries each approved call of the API or a session, and the claim lets one win.
    async fn run_approved(&self) -> Result<()> {
        let mut watch = self.store().watch_everything();
        let (mut tried, mut attempts) = (HashSet::new(), FuturesUnordered::new());
        let room = Arc::new(Semaphore::new(MOST_RUNS));
        loop {
            let filter = Filter {
                status: Some(Status::Approved),
                collector: Some(Collector::Gate),
                ..Filter::default()
            };
            for id in self
                .store()
                .read(move |db| db.call_ids(&filter, 10_000))
                .await?
            {
                if tried.insert(id.clone()) {
                    let (gate, room) = (self.clone(), room.clone());
                    attempts.push(self.0.runs.spawn(async move {
                        // One that must wait does so without its place, so that it cannot starve the others.
                        if !gate.attempt(&id, &room).await.unwrap_or(false) {
                            sleep(RETRY).await;
                        }
                        id
                    }));
                }
            }
            tokio::select! {
                () = watch.changed() => {}
                () = sleep(RETRY) => {}
                Some(Ok(id)) = attempts.next() => drop(tried.remove(&id)),
            }
            while let Some(Some(Ok(id))) = attempts.next().now_or_never() {
                tried.remove(&id);
            }
        }
    }

    /// Says whether the call has moved on, here or elsewhere.
    async fn attempt(&self, id: &str, room: &Semaphore) -> Result<bool> {
        let _place = room.acquire().await;
        let Some((call, _)) = self
            .store()
            .call(id)
            .await?
            .filter(|(call, _)| call.status() == Status::Approved)
        else {
            return Ok(true);
        };
        let caller = self.current_caller(&call).await?;
        match self.claim_approved(call, caller).await? {
            Claim::Won(won) => Permit::claimed(self, *won)
                .send(Leg::default())
                .await
                .map(|_| true),
            Claim::Later(_) => Ok(false),
            Claim::Moved => Ok(true),
        }
    }
}
