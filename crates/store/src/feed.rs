//! Wakes those who wait for a change, whichever process commits it.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, Weak};
use std::thread::{self, Thread};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::watch;

use crate::db::{LazyDb, Source};
use crate::{Db, Result};

/// The subject that every event wakes.
pub(crate) const EVERYTHING: &str = "*";

/// Further behind than this, waking everyone is cheaper than reading each event.
const MOST_EVENTS: i64 = 2000;

/// Tells when a subject may have changed. Take it before reading the state, and no change is missed.
pub struct Watch {
    receiver: watch::Receiver<()>,
}

impl Watch {
    pub async fn changed(&mut self) {
        if self.receiver.changed().await.is_err() {
            std::future::pending::<()>().await;
        }
    }
}

pub(crate) struct Feed {
    source: Arc<Source>,
    subjects: Mutex<HashMap<String, watch::Sender<()>>>,
    thread: OnceLock<Option<Thread>>,
}

impl Feed {
    pub fn new(source: Arc<Source>) -> Arc<Self> {
        Arc::new(Self {
            source,
            subjects: Mutex::default(),
            thread: OnceLock::new(),
        })
    }

    pub fn watch(self: &Arc<Self>, subject: &str) -> Watch {
        let mut subjects = self.subjects.lock();
        let was_idle = subjects.is_empty();
        let receiver = subjects.entry(subject.to_owned()).or_default().subscribe();
        drop(subjects);
        self.thread.get_or_init(|| {
            let (feed, connection) = (Arc::downgrade(self), LazyDb::new(self.source.clone()));
            let spawned = thread::Builder::new()
                .name("store-feed".into())
                .spawn(move || follow(&feed, connection));
            spawned
                .inspect_err(|error| tracing::error!(%error, "cannot follow the store"))
                .ok()
                .map(|it| it.thread().clone())
        });
        if was_idle {
            self.nudge();
        }
        Watch { receiver }
    }

    pub fn nudge(&self) {
        if let Some(Some(thread)) = self.thread.get() {
            thread.unpark();
        }
    }

    /// Forgets the subjects that nobody watches any more, and says whether any is left.
    fn is_watched(&self) -> bool {
        let mut subjects = self.subjects.lock();
        subjects.retain(|_, sender| !sender.is_closed());
        !subjects.is_empty()
    }

    fn wake<'a>(&self, changed: impl Iterator<Item = &'a str>) {
        let subjects = self.subjects.lock();
        for sender in changed.filter_map(|name| subjects.get(name)) {
            sender.send_replace(());
        }
    }

    /// Wakes the watchers of all that came after `seen`, and gives the new position.
    fn catch_up(&self, db: &mut Db, seen: Option<i64>) -> Result<i64> {
        let newest = db.newest_event()?;
        match seen {
            Some(seen) if seen == newest => {}
            Some(seen) if (0..MOST_EVENTS).contains(&(newest - seen)) => {
                let sql = "SELECT DISTINCT subject FROM events WHERE seq > $1 AND seq <= $2";
                let changed = db.all(sql, &[&seen, &newest], |mut row| row.text())?;
                self.wake(changed.iter().map(String::as_str).chain([EVERYTHING]));
            }
            _ => self
                .subjects
                .lock()
                .values()
                .for_each(|sender| sender.send_replace(())),
        }
        Ok(newest)
    }
}

fn follow(feed: &Weak<Feed>, mut connection: LazyDb) {
    let mut seen = None;
    while let Some(feed) = feed.upgrade() {
        if !feed.is_watched() {
            drop(feed);
            // PostgreSQL keeps notifications for a listener that does not read them.
            connection.reset();
            thread::park_timeout(Duration::from_secs(30));
            continue;
        }
        let step = connection.get().and_then(|db| {
            seen = Some(feed.catch_up(db, seen)?);
            feed.wake(db.await_announcement()?.iter().map(String::as_str));
            Ok(())
        });
        if step.is_err() {
            seen = None;
            connection.reset();
            thread::sleep(Duration::from_millis(200));
        }
    }
}
