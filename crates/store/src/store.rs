//! The handle through which async code reads, writes and watches.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Sender, channel};
use std::time::Instant;

use tokio::sync::oneshot;

use crate::db::{LazyDb, Source};
use crate::feed::{EVERYTHING, Feed};
use crate::job::Write;
use crate::log::{DAY, Queue, Record, Ticket};
use crate::readers::{Read, Readers};
use crate::side::{self, Side};
use crate::writer::{Message, Writer};
use crate::{Db, Error, Location, Millis, Result, Tx, Watch, schema};

/// Longer than a webhook is retried, or a client may stay away and still resume its stream.
pub(crate) const EVENTS_KEPT: Millis = 7 * DAY;

#[derive(Clone)]
pub struct Store(pub(crate) Arc<Inner>);

pub(crate) struct Inner {
    pub source: Arc<Source>,
    writer: Sender<Message>,
    /// Only on PostgreSQL.
    pub side: Option<Sender<side::Message>>,
    /// `None` where the writer reads too.
    readers: Option<Readers>,
    long_reads: Arc<tokio::sync::Mutex<()>>,
    pub queue: Arc<Queue>,
    feed: Arc<Feed>,
    /// When a check of its health last wrote to it.
    pub checked: tokio::sync::Mutex<Option<Instant>>,
}

impl Store {
    /// Opens the store, creating or migrating it as needed.
    pub async fn open(location: Location) -> Result<Self> {
        Self::start(location, true).await
    }

    /// For a process that does one thing at a time, and is too short-lived for a second connection to pay.
    pub async fn open_for_one_call(location: Location) -> Result<Self> {
        Self::start(location, false).await
    }

    async fn start(location: Location, has_readers: bool) -> Result<Self> {
        let (sender, inbox) = channel();
        let source = Source::new(location);
        let (queue, feed) = (Arc::new(Queue::new()), Feed::new(source.clone()));
        let mut writer = Writer {
            connection: LazyDb::new(source.clone()),
            inbox,
            queue: queue.clone(),
            feed: feed.clone(),
            is_behind: false,
        };
        let (report, migrated) = oneshot::channel();
        std::thread::Builder::new()
            .name("store-writer".into())
            .spawn(move || {
                let outcome = writer.connection.get().and_then(schema::migrate);
                writer.connection.pin_files();
                let usable = outcome.is_ok();
                if report.send(outcome).is_ok() && usable {
                    writer.run();
                }
            })?;
        migrated.await.map_err(|_| stopped())??;
        let side = source
            .location
            .is_postgres()
            .then(|| Side::start(&source, &queue, &sender));
        Ok(Self(Arc::new(Inner {
            side: side.transpose()?,
            readers: has_readers.then(|| Readers::new(source.clone())),
            long_reads: Arc::default(),
            checked: tokio::sync::Mutex::default(),
            source,
            writer: sender,
            queue,
            feed,
        })))
    }

    pub fn location(&self) -> &Location {
        &self.0.source.location
    }

    /// Runs `work` under the write lock, and returns once it is on disk. An `Err` undoes all of it.
    /// The work is queued at once, and goes ahead even if the future is dropped.
    /// Where the server falls silent it fails, and work that had begun may have been committed all the same.
    pub fn write<T, E, F>(&self, work: F) -> impl Future<Output = Result<T, E>> + use<T, E, F>
    where
        F: FnOnce(&mut Tx<'_>) -> Result<T, E> + Send + 'static,
        T: Send + 'static,
        E: From<Error> + Send + 'static,
    {
        self.write_call(None, work)
    }

    /// As [`Self::write`], for work that may ask for the background of a new call with this `same_key`.
    pub fn write_call<T, E, F>(
        &self,
        same_key: Option<String>,
        work: F,
    ) -> impl Future<Output = Result<T, E>> + use<T, E, F>
    where
        F: FnOnce(&mut Tx<'_>) -> Result<T, E> + Send + 'static,
        T: Send + 'static,
        E: From<Error> + Send + 'static,
    {
        let (job, replied, is_given_up) = Write::queued(same_key, work);
        // A job that cannot be queued is dropped, which its receiver reports.
        self.0.writer.send(job).ok();
        let source = self.0.source.clone();
        async move {
            let reply = source.reply(replied).await;
            reply.inspect_err(|_| is_given_up.store(true, Ordering::Relaxed))?
        }
    }

    /// Runs `work` on a connection of its own. Each statement sees the latest commit.
    pub async fn read<T, F>(&self, work: F) -> Result<T>
    where
        F: FnOnce(&mut Db) -> Result<T> + Send + 'static,
        T: Send + 'static,
    {
        let (reply, replied) = oneshot::channel();
        self.submit_read(Box::new(move |connection| {
            if reply.is_closed() {
                return Box::new(|| {});
            }
            let outcome = connection
                .get()
                .and_then(|db| Ok((work(db)?, std::mem::take(&mut db.is_mark_due))));
            Box::new(move || drop(reply.send(outcome)))
        }))?;
        let (found, is_mark_due) = self.0.source.reply(replied).await??;
        if is_mark_due {
            self.flush().await.ok();
        }
        Ok(found)
    }

    fn submit_read(&self, read: Read) -> Result<()> {
        match &self.0.readers {
            Some(readers) => readers.submit(read),
            None => self
                .0
                .writer
                .send(Message::Read(read))
                .map_err(|_| stopped()),
        }
    }

    /// Only for PostgreSQL, and only for writes that are one statement each, which the server ends by itself.
    pub(crate) async fn write_unlocked<T, F>(&self, work: F) -> Result<T>
    where
        F: FnOnce(&mut Db) -> Result<T> + Send + 'static,
        T: Send + 'static,
    {
        self.read(work).await
    }

    /// As [`Self::read`], for work that takes seconds. Such reads take turns, which leaves the other connections free.
    pub(crate) async fn read_at_length<T, F>(&self, work: F) -> Result<T>
    where
        F: FnOnce(&mut Db) -> Result<T> + Send + 'static,
        T: Send + 'static,
    {
        let turn = self.0.long_reads.clone().lock_owned().await;
        self.read(move |db| {
            // The work goes on if its caller leaves, and so must its turn.
            let _turn = turn;
            work(db)
        })
        .await
    }

    /// Queues a record for the next group commit. A full queue waits, or fails if the store is down.
    pub async fn log(&self, record: Record) -> Result<Ticket> {
        let (ticket, was_empty) = self.0.queue.push(record).await?;
        if was_empty {
            self.commit_soon()?;
            if let Some(side) = &self.0.side {
                side.send(side::Message::Logged).map_err(|_| stopped())?;
            }
        }
        Ok(ticket)
    }

    pub(crate) fn commit_soon(&self) -> Result<()> {
        self.0.writer.send(Message::Logged).map_err(|_| stopped())
    }

    /// Returns once every queued record is on disk.
    pub async fn flush(&self) -> Result<()> {
        self.write(|_| Ok(())).await
    }

    /// Returns once every queued record is committed. They then survive this process, but not a loss of power.
    pub async fn flush_unsynced(&self) -> Result<()> {
        let (reply, replied) = oneshot::channel();
        let is_sent = match &self.0.side {
            Some(side) => side.send(side::Message::Flush(reply)).is_ok(),
            None => self.0.writer.send(Message::LogUnsynced(reply)).is_ok(),
        };
        if !is_sent {
            return Err(stopped());
        }
        self.0.source.reply(replied).await?
    }

    /// The store's clock, which all replicas share.
    pub async fn now(&self) -> Result<Millis> {
        self.read(Db::now).await
    }

    /// Removes some old events and, given a `retention`, some old records and finished calls. Says how many.
    pub async fn prune(&self, retention: Option<Millis>) -> Result<u64> {
        self.write(move |tx| {
            let events = tx.prune_events(tx.now() - EVENTS_KEPT)?
                + tx.prune_routed()?
                + tx.prune_deliveries()?
                + tx.prune_conversations()?;
            let Some(retention) = retention else {
                return Ok(events);
            };
            let before = tx.now().saturating_sub(retention);
            Ok(events + tx.prune_log(before)? + tx.prune_calls(before)?)
        })
        .await
    }

    /// Follows the events of one subject, such as a call's id.
    pub fn watch(&self, subject: &str) -> Watch {
        self.0.feed.watch(subject)
    }

    pub fn watch_everything(&self) -> Watch {
        self.0.feed.watch(EVERYTHING)
    }
}

pub(crate) fn stopped() -> Error {
    Error::Unavailable("its thread has stopped".into())
}
