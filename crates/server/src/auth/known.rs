//! Keys and tokens that were good a moment ago, so that an MCP request need not ask the store.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use askfirst_gate::Gate;
use askfirst_gate::internal::Holder;
use askfirst_gate::internal::prelude::*;
use askfirst_store::{Store, people};
use parking_lot::RwLock;
use sha2::{Digest, Sha256};

const MOST: usize = 50_000;
const LONGEST_KEPT: Duration = Duration::from_hours(24);
const NOTE_USE_EVERY: Duration = Duration::from_secs(60);

/// Forgets everything whenever any process changes a person or a key, or the `oidc` settings change.
#[derive(Clone, Default)]
pub(crate) struct Known(Arc<RwLock<Memory>>);

#[derive(Default)]
struct Memory {
    epoch: u64,
    /// When each key's use was last written to the store.
    noted: HashMap<String, Instant>,
    /// By the secret's digest, so that the time of a lookup says nothing of a secret.
    holders: HashMap<[u8; 32], (Holder, Option<End>)>,
}

/// By two clocks, since one can be set back, and the other may stand still while the machine sleeps.
#[derive(Clone, Copy)]
struct End(SystemTime, Instant);

impl End {
    fn at(time: SystemTime) -> Self {
        let left = time.duration_since(SystemTime::now()).unwrap_or_default();
        Self(time, Instant::now() + left.min(LONGEST_KEPT))
    }

    fn is_ahead(self) -> bool {
        SystemTime::now() < self.0 && Instant::now() < self.1
    }
}

impl Known {
    pub fn following(gate: &Gate) -> Self {
        let (known, mut watch) = (Self::default(), gate.store().watch(people::SUBJECT));
        let (follower, gate, mut changes) =
            (known.clone(), gate.clone(), gate.registry().changes());
        let oidc = |gate: &Gate| gate.policy().settings().oidc.clone().ok().flatten();
        let mut trusted = oidc(&gate);
        tokio::spawn(
            gate.stopping()
                .clone()
                .run_until_cancelled_owned(async move {
                    loop {
                        tokio::select! {
                            () = watch.changed() => follower.forget(),
                            Ok(()) = changes.changed() => {
                                if std::mem::replace(&mut trusted, oidc(&gate)) != trusted {
                                    follower.forget();
                                }
                            }
                        }
                    }
                }),
        );
        known
    }

    pub fn forget(&self) {
        let mut memory = self.0.write();
        memory.epoch += 1;
        memory.holders.clear();
    }

    /// Take it before reading the store, and give it to [`Self::keep`]: what a change has overtaken is not kept.
    pub fn epoch(&self) -> u64 {
        self.0.read().epoch
    }

    pub fn keep(&self, epoch: u64, secret: &str, holder: &Holder, until: Option<SystemTime>) {
        let mut memory = self.0.write();
        if memory.holders.len() >= MOST {
            memory.holders.clear();
        }
        if memory.epoch == epoch {
            memory.holders.insert(
                Sha256::digest(secret).into(),
                (holder.clone(), until.map(End::at)),
            );
        }
    }

    pub fn note_use(&self, store: &Store, holder: &Holder) {
        let is_recent = |at: &Instant| at.elapsed() < NOTE_USE_EVERY;
        let is_due = |id: &&String| !self.0.read().noted.get(*id).is_some_and(is_recent);
        let Some(id) = holder.key_id.as_ref().filter(is_due) else {
            return;
        };
        let noted = &mut self.0.write().noted;
        if noted.len() == noted.capacity() {
            noted.retain(|_, at| is_recent(at));
        }
        noted.insert(id.clone(), Instant::now());
        store.note_key_use(id.clone());
    }

    pub fn holder(&self, secret: &str) -> Option<Holder> {
        let memory = self.0.read();
        let (holder, until) = memory
            .holders
            .get::<[u8; 32]>(&Sha256::digest(secret).into())?;
        until.is_none_or(End::is_ahead).then(|| holder.clone())
    }
}
