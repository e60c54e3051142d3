//! Holding a part of what a key may have at once.

use std::sync::Arc;
use std::time::Duration;

use askfirst_gate::internal::Usage;
use tokio::sync::watch;
use tokio::time::timeout;

const LONGEST_STANDSTILL: Duration = Duration::from_secs(60);

/// A part of one of a key's gauges, which is given back when this is dropped.
pub(super) struct Share {
    usage: Arc<Usage>,
    gauge: Gauge,
    amount: usize,
}

type Gauge = fn(&Usage) -> &watch::Sender<usize>;

impl Share {
    /// One that is larger than the limit is given out alone.
    pub fn take(usage: &Arc<Usage>, gauge: Gauge, amount: usize, limit: usize) -> Option<Self> {
        let is_taken = gauge(usage).send_if_modified(|used| {
            let fits = *used == 0 || used.saturating_add(amount) <= limit;
            *used += if fits { amount } else { 0 };
            fits
        });
        is_taken.then(|| Self {
            usage: usage.clone(),
            gauge,
            amount,
        })
    }

    /// Waits for room, for as long as the queue moves.
    pub async fn queue(
        usage: &Arc<Usage>,
        gauge: Gauge,
        amount: usize,
        limit: usize,
    ) -> Option<Self> {
        let mut changes = gauge(usage).subscribe();
        loop {
            match Self::take(usage, gauge, amount, limit) {
                None => timeout(LONGEST_STANDSTILL, changes.changed())
                    .await
                    .ok()?
                    .ok()?,
                share => return share,
            }
        }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        (self.gauge)(&self.usage).send_modify(|used| *used -= self.amount);
    }
}
