//! What each key has used of its limits, as this process has seen it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, RwLock};
use tokio::sync::watch;

use super::holder::Holder;
use crate::call::caller::Caller;

const SECOND: Duration = Duration::from_secs(1);
const HOUR: Duration = Duration::from_hours(1);

/// By key. Someone who has signed in with none counts as one key, and so do all callers under `--no-auth`.
#[derive(Default)]
pub struct Usages(RwLock<HashMap<String, Arc<Usage>>>);

#[derive(Default)]
pub struct Usage {
    requests: Mutex<Bucket>,
    stored: Mutex<Bucket>,
    pub streams: Gauge,
    pub waits: Gauge,
    pub pages: Gauge,
    /// In bytes.
    pub in_flight: Gauge,
}

/// How much is in use now. A change wakes those who wait for room.
pub type Gauge = watch::Sender<usize>;

/// It fills with use, and drains by the limit in each period.
struct Bucket {
    level: f64,
    at: Instant,
}

impl Usages {
    pub fn of(&self, holder: Option<&Holder>) -> Arc<Usage> {
        self.named(holder.map_or("", |it| it.key_id.as_ref().unwrap_or(&it.id)))
    }

    pub(crate) fn of_caller(&self, caller: &Caller) -> Arc<Usage> {
        let name = caller.key_id.as_ref().or(caller.person_id.as_ref());
        self.named(name.map_or("", String::as_str))
    }

    fn named(&self, name: &str) -> Arc<Usage> {
        if let Some(usage) = self.0.read().get(name) {
            return usage.clone();
        }
        let mut all = self.0.write();
        if all.len() == all.capacity() {
            all.retain(|_, it| {
                Arc::strong_count(it) > 1 || it.requests.lock().at.elapsed() < 2 * HOUR
            });
        }
        all.entry(name.to_owned()).or_default().clone()
    }
}

impl Usage {
    /// Counts a request, or says how long the key must wait. A second's worth may come at once.
    pub fn request(&self, rate: usize) -> Result<(), Duration> {
        let mut bucket = self.requests.lock();
        bucket.room_for(1, rate, SECOND)?;
        bucket.level += 1.0;
        Ok(())
    }

    /// Or else says how long it is until the key may store more. What it then stores may take it past the limit.
    pub fn may_store(&self, limit: usize) -> Result<(), Duration> {
        self.stored.lock().room_for(0, limit, HOUR)
    }

    pub fn store(&self, bytes: usize, limit: usize) {
        let mut bucket = self.stored.lock();
        bucket.drain(limit, HOUR);
        bucket.level += bytes as f64;
    }
}

impl Default for Bucket {
    fn default() -> Self {
        Self {
            level: 0.0,
            at: Instant::now(),
        }
    }
}

impl Bucket {
    fn drain(&mut self, limit: usize, period: Duration) {
        let now = Instant::now();
        let periods = (now - std::mem::replace(&mut self.at, now)).div_duration_f64(period);
        self.level = (self.level - periods * limit as f64).max(0.0);
    }

    fn room_for(&mut self, amount: usize, limit: usize, period: Duration) -> Result<(), Duration> {
        self.drain(limit, period);
        let excess = self.level + amount as f64 - limit as f64;
        if excess <= 0.0 {
            return Ok(());
        }
        let seconds = period.as_secs_f64() * excess / limit as f64;
        Err(Duration::try_from_secs_f64(seconds).unwrap_or(period))
    }
}
