//! The one way from a request to a tool, for every door.
//!
//! ```text
//! submit ──> judge ──> (admit ──> a person ──> wait ──> claim) ──> permit
//! ```

mod admit;
mod claim;
pub(crate) mod conversation;
pub(crate) mod draft;
mod duty;
mod given;
mod heavy;
mod hold;
mod joinable;
pub(crate) mod judge;
pub(crate) mod lease;
mod notify;
pub(crate) mod permit;
mod preview;
mod rehearse;
mod route;
mod seal;
mod show;
mod spend;
pub(crate) mod submit;
mod team;
mod template;
pub(crate) mod wait;
mod weight;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use askfirst_policy::Verdict;
use askfirst_store::Store;
use tokio::sync::OnceCell;
use tokio_util::task::TaskTracker;

use crate::authority::usage::Usages;
use crate::call::caller::Caller;
use crate::registry::Registry;
use crate::team::Team;
use joinable::Joinable;

/// Cheap to clone.
#[derive(Clone)]
pub struct Pipeline(Arc<Inner>);

struct Inner {
    registry: Registry,
    /// It serves a client program on this machine, whose person may be told on the desktop.
    is_local: bool,
    /// That program's name, once it has been needed.
    client: OnceLock<Option<String>>,
    /// Claimed calls in flight.
    runs: TaskTracker,
    joinable: Joinable,
    usages: Usages,
    /// For a hook or a stdio gate, whose machine may have joined a server.
    membership: Option<team::Membership>,
    seal_key: OnceCell<String>,
    /// How many calls have had each verdict, from `allow` to `deny`.
    verdicts: [AtomicU64; 3],
}

impl Pipeline {
    pub(crate) fn new(registry: Registry, is_local: bool, team: Option<Team>) -> Self {
        Self(Arc::new(Inner {
            registry,
            is_local,
            client: OnceLock::new(),
            runs: TaskTracker::new(),
            joinable: Joinable::default(),
            usages: Usages::default(),
            membership: team.map(team::Membership::new),
            seal_key: OnceCell::new(),
            verdicts: Default::default(),
        }))
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.0.registry
    }

    pub(crate) fn store(&self) -> &Store {
        self.0.registry.store()
    }

    pub(crate) fn runs(&self) -> &TaskTracker {
        &self.0.runs
    }

    /// What each key has used of its limits.
    pub fn usages(&self) -> &Usages {
        &self.0.usages
    }

    /// Counts bytes that a call leaves in the store against its key.
    fn note_stored(&self, caller: &Caller, bytes: usize) {
        if self.registry().serves() {
            let limit = self.registry().policy().settings().limits.stored;
            self.0.usages.of_caller(caller).store(bytes, limit);
        }
    }

    /// How many calls this process has judged, by verdict.
    pub fn decision_counts(&self) -> impl Iterator<Item = (Verdict, u64)> {
        let counts = self
            .0
            .verdicts
            .iter()
            .map(|count| count.load(Ordering::Relaxed));
        [Verdict::Allow, Verdict::Ask, Verdict::Deny]
            .into_iter()
            .zip(counts)
    }

    fn count(&self, verdict: Verdict) {
        if let Some(count) = self.0.verdicts.get(verdict as usize) {
            count.fetch_add(1, Ordering::Relaxed);
        }
    }
}
