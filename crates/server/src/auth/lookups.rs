//! Lets the requests that come with one key at one time share a read of the store.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Instant;

use askfirst_gate::internal::Holder;
use askfirst_store::credentials::Kind;
use askfirst_store::{Result, Store};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

/// When the last read of a key began, and what it found.
type LastRead = tokio::sync::Mutex<Option<(Instant, Result<Option<Holder>>)>>;

#[derive(Clone, Default)]
pub(crate) struct Lookups(Arc<Mutex<HashMap<[u8; 32], Weak<LastRead>>>>);

impl Lookups {
    /// The answer is from a read that began after this was called, so it has seen every earlier revocation.
    pub async fn holder(&self, store: &Store, key: &str) -> Result<Option<Holder>> {
        let (asked, shared) = (Instant::now(), self.last_read(key));
        let mut last = shared.lock().await;
        if let Some((_, found)) = last.as_ref().filter(|(began, _)| *began > asked) {
            return found.clone();
        }
        let began = Instant::now();
        let found = store.credential(Kind::Key, key.to_owned()).await;
        let found = found.map(|it| {
            it.map(|(key, person)| Holder {
                key_id: Some(key.id),
                key_expires_at: key.expires_at,
                ..Holder::new(person, key.agent)
            })
        });
        *last = Some((began, found.clone()));
        found
    }

    fn last_read(&self, key: &str) -> Arc<LastRead> {
        let digest = Sha256::digest(key).into();
        let mut all = self.0.lock();
        if all.len() == all.capacity() {
            all.retain(|_, read| read.strong_count() > 0);
        }
        let entry = all.entry(digest).or_default();
        entry.upgrade().unwrap_or_else(|| {
            let read = Arc::default();
            *entry = Arc::downgrade(&read);
            read
        })
    }
}
