//! A machine's side of having joined a server: what it keeps, the team's policy, and sending its log.
//!
//! It holds an agent's key and no more, so nothing here can answer a call. `pipeline/team.rs` uses it, and
//! `machines.rs` is the server's side.

mod client;
mod folder;
mod sync;
pub mod wire;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use askfirst_policy::Policy;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::time::Instant;

use crate::call::error::{Error, Result};
use crate::registry::cache::Cache;
use crate::registry::config::rendered;
pub use client::{Client, Failure};
pub use folder::{Folder, Membership, State};
pub use sync::Syncer;
use wire::Terms;

/// A policy is no older than this, unless the server has been tried since.
const FRESH_FOR: Duration = Duration::from_secs(50);
/// How long a call waits for the policy, where no `askfirst sync` has kept it fresh.
const PATIENCE: Duration = Duration::from_secs(2);
const SYNC_CHECK: Duration = Duration::from_secs(10);

/// The membership as it is on disk, with its policy loaded.
pub(crate) struct Joined {
    pub membership: Membership,
    pub state: State,
    pub policy: Policy,
}

/// One gate's view of the folder, which it follows as it changes.
pub(crate) struct Team {
    folder: Folder,
    /// The gate's store. `None` for one that others share.
    store: Option<PathBuf>,
    cache: Cache,
    read: Mutex<Option<(folder::Stamp, Arc<Joined>)>>,
    checked: Mutex<Option<Instant>>,
}

impl Team {
    pub fn new(folder: Folder, store: Option<PathBuf>, cache: Cache) -> Self {
        Self {
            folder,
            store,
            cache,
            read: Mutex::default(),
            checked: Mutex::default(),
        }
    }

    /// `None` where the machine has not joined. What cannot be read is an error, and never the lack of a team.
    pub fn joined(&self) -> Result<Option<Arc<Joined>>> {
        let Some(stamp) = self.folder.stamp()? else {
            return Ok(None);
        };
        let mut read = self.read.lock();
        if let Some((_, joined)) = read.as_ref().filter(|(seen, _)| *seen == stamp) {
            return Ok(Some(joined.clone()));
        }
        let Some(membership) = self.folder.membership()? else {
            return Ok(None);
        };
        let store = self.store.as_ref().ok_or_else(|| {
            Error::Unavailable(
                "a machine that has joined a server keeps a store of its own; take `store` out of its policy file".into(),
            )
        })?;
        self.folder.note_store(store)?;
        let state = self.folder.state()?;
        let joined = Arc::new(Joined {
            policy: load(&state.terms, &self.folder, &self.cache)?,
            membership,
            state,
        });
        *read = Some((stamp, joined.clone()));
        Ok(Some(joined))
    }

    /// Sees to it that `askfirst sync` runs. Only where none has, as after a restart or a sleep, is the server asked here.
    pub async fn keep_in_touch(&self) {
        let tried_at = match self.joined() {
            Ok(None) => return,
            Ok(Some(joined)) => Ok(joined.state.tried_at),
            // The server may have a policy by now that does load.
            Err(_) => self.folder.state().map(|state| state.tried_at),
        };
        if tried_at.is_ok_and(|at| folder::age(at) > FRESH_FOR)
            && let Ok(Some(membership)) = self.folder.membership()
        {
            // The outcome is in the state, which the call is then judged by.
            let checking = sync::check_in(&self.folder, &membership, PATIENCE);
            Box::pin(checking).await.ok();
        }
        let mut checked = self.checked.lock();
        if checked.is_none_or(|at| at.elapsed() > SYNC_CHECK) {
            *checked = Some(Instant::now());
            sync::start_syncing(&self.folder);
        }
    }
}

fn load(terms: &Terms, folder: &Folder, cache: &Cache) -> Result<Policy> {
    let name = format!("team policy {}", terms.version);
    let part = terms.document.as_ref().unwrap_or(&Value::Null);
    let text = format!("{name} {part}");
    let loaded = cache.load(folder.path(), &text, &|_| None, || {
        Policy::of_part(&name, part)
    });
    loaded.map_err(|findings| {
        Error::Unavailable(format!(
            "the team's policy does not load, and may need a newer askfirst: {}",
            rendered(findings)
        ))
    })
}
