//! What a process's connections to one store share: whether its files are still there, or its server still answers.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::timeout;

use super::files::Files;
use super::pg_client::{Pulse, silence};
use super::{Backend, Db, Location};
use crate::Result;
use crate::store::stopped;

/// How long a caller waits once the server has fallen silent. It is time enough to find that it is back.
const BRIEF: Duration = Duration::from_secs(1);

pub(crate) struct Source {
    pub location: Location,
    pub place: String,
    pulse: Arc<Pulse>,
    /// As the first connection found them.
    files: OnceLock<Files>,
}

impl Source {
    pub fn new(location: Location) -> Arc<Self> {
        Arc::new(Self {
            place: location.place(),
            location,
            pulse: Arc::default(),
            files: OnceLock::new(),
        })
    }

    /// Waits for a thread's reply, but not for a server that has fallen silent. The work may then be done or not.
    pub async fn reply<T>(&self, mut replied: oneshot::Receiver<T>) -> Result<T> {
        if !self.location.is_postgres() {
            return replied.await.map_err(|_| stopped());
        }
        loop {
            match timeout(BRIEF, &mut replied).await {
                Ok(reply) => return reply.map_err(|_| stopped()),
                Err(_) if self.pulse.is_silent() => return Err(silence().at(&self.place)),
                Err(_) => {}
            }
        }
    }

    /// SQLite may still find room for a small commit in a file that it has, and none for the next.
    pub fn check_room(&self) -> Result<()> {
        let checked = self.files.get().map_or(Ok(()), Files::check_room);
        checked.map_err(|failure| failure.at(&self.place))
    }
}

/// A connection that is made when first needed, and made again after it is lost.
pub(crate) struct LazyDb {
    source: Arc<Source>,
    db: Option<Db>,
    is_spoiled: bool,
}

impl LazyDb {
    pub fn new(source: Arc<Source>) -> Self {
        Self {
            source,
            db: None,
            is_spoiled: false,
        }
    }

    pub fn get(&mut self) -> Result<&mut Db> {
        self.check_files()?;
        self.db.take_if(Db::is_stale);
        if self.is_spoiled {
            self.db = Some(self.connect()?);
            self.is_spoiled = false;
        }
        let db = match self.db.take() {
            Some(db) => db,
            None => self.connect()?,
        };
        Ok(self.db.insert(db))
    }

    fn connect(&self) -> Result<Db> {
        Db::open(&self.source.location, Some(self.source.pulse.clone()))
    }

    /// From now on the store is these files, and no others that come to stand at their paths.
    pub fn pin_files(&self) {
        if let Some(files) = self.sqlite().and_then(Files::of) {
            self.source.files.get_or_init(|| files);
        }
    }

    /// SQLite itself goes on committing to files that have been deleted.
    pub fn check_files(&self) -> Result<()> {
        let Some(files) = self.source.files.get() else {
            return Ok(());
        };
        let checked = files.check(self.sqlite());
        checked.map_err(|failure| failure.at(&self.source.place))
    }

    /// Rolls back whatever was open, and has the next use connect afresh.
    pub fn reset(&mut self) {
        // SQLite removes its side files with its last connection, so this one stays until the next is made.
        self.is_spoiled = self
            .sqlite()
            .is_some_and(|it| it.is_autocommit() || it.execute_batch("ROLLBACK").is_ok());
        if !self.is_spoiled {
            self.db = None;
        }
    }

    fn sqlite(&self) -> Option<&rusqlite::Connection> {
        match &self.db.as_ref()?.backend {
            Backend::Sqlite(connection) => Some(connection),
            Backend::Postgres(_) => None,
        }
    }
}
