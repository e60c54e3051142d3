//! The parked calls that an allowed request must join.
//!
//! A call may be parked, and then come to be allowed. Sent again, it must not run beside the parked one. Allowed calls
//! do not wait for the store, so their keys are kept here, and read again whenever a verdict may have changed.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use askfirst_store::calls::Call;
use parking_lot::RwLock;
use tokio::time::{Instant, timeout};

use super::Pipeline;
use super::judge::Judged;
use crate::call::error::Result;
use crate::call::request::Request;

/// How long the keys serve while nothing changes, which bounds how many dead ones gather.
const LIFETIME: Duration = Duration::from_secs(30);
/// Allowed calls go on while the store is down.
const STORE_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Joinable(RwLock<Keys>);

#[derive(Default)]
struct Keys {
    /// The snapshot under which they were read, and when.
    read: Option<(u64, Instant)>,
    by_tool: HashMap<String, HashSet<String>>,
}

impl Pipeline {
    /// Whether an equal call may be parked, so that only the store can say what becomes of this one.
    pub(super) async fn may_join(&self, request: &Request, judged: &Judged) -> Result<bool> {
        if !request.runner().joins() {
            return Ok(false);
        }
        let keys = &self.0.joinable.0;
        let is_fresh = |(number, at): (u64, Instant)| {
            number >= judged.snapshot.number && at.elapsed() < LIFETIME
        };
        if !keys.read().read.is_some_and(is_fresh) {
            Box::pin(self.read_joinable(judged.snapshot.number)).await;
        }
        if !keys.read().by_tool.contains_key(&request.tool) {
            return Ok(false);
        }
        let key = judged.join_key(request)?;
        Ok(keys
            .read()
            .by_tool
            .get(&request.tool)
            .is_some_and(|it| it.contains(&key)))
    }

    async fn read_joinable(&self, snapshot: u64) {
        let found = timeout(STORE_PATIENCE, self.store().joinable_calls()).await;
        let mut keys = self.0.joinable.0.write();
        keys.read = Some((snapshot, Instant::now()));
        if let Ok(Ok(found)) = found {
            keys.by_tool.clear();
            for (tool, key) in found {
                keys.by_tool.entry(tool).or_default().insert(key);
            }
        }
    }

    pub(super) fn note_parked(&self, call: &Call) {
        let mut keys = self.0.joinable.0.write();
        let is_fresh = keys.read.is_some_and(|(_, at)| at.elapsed() < LIFETIME);
        if let Some(key) = call.join_key.as_ref().filter(|_| is_fresh) {
            keys.by_tool
                .entry(call.tool.clone())
                .or_default()
                .insert(key.clone());
        }
    }

    /// With other roles, a call that another replica has parked may be allowed here.
    pub(crate) fn forget_joinable(&self) {
        self.0.joinable.0.write().read = None;
    }
}
