//! The handle through which async code reads, writes and watches.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use tokio::sync::oneshot;

use crate::db::LazyDb;
use crate::feed::{EVERYTHING, Feed};
use crate::log::{DAY, Queue, Record, Ticket};
use crate::readers::Readers;
use crate::writer::{Job, Message, Writer};
use crate::{Db, Error, Location, Millis, Result, Tx, Watch, schema};

/// Longer than a webhook is retried, or a client may stay away and still resume its stream.
const EVENTS_KEPT: Millis = 7 * DAY;

#[derive(Clone)]
pub struct Store(Arc<Inner>);

struct Inner {
    location: Location,
    writer: Sender<Message>,
    readers: Readers,
    queue: Arc<Queue>,
    feed: Arc<Feed>,
}

impl Store {
    /// Opens the store, creating or migrating it as needed.
    pub async fn open(location: Location) -> Result<Self> {
        let (sender, inbox) = channel();
        let (queue, feed) = (Arc::new(Queue::new()), Feed::new(location.clone()));
        let mut writer = Writer {
            connection: LazyDb::new(location.clone()),
            inbox,
            queue: queue.clone(),
            feed: feed.clone(),
        };
        let (report, migrated) = oneshot::channel();
        std::thread::Builder::new()
            .name("store-writer".into())
            .spawn(move || {
                let outcome = writer.connection.get().and_then(schema::migrate);
                let usable = outcome.is_ok();
                if report.send(outcome).is_ok() && usable {
                    writer.run();
                }
            })?;
        migrated.await.map_err(|_| stopped())??;
        Ok(Self(Arc::new(Inner {
            readers: Readers::new(location.clone()),
            location,
            writer: sender,
            queue,
            feed,
        })))
    }

    pub fn location(&self) -> &Location {
        &self.0.location
    }

    /// Runs `work` under the write lock, and returns once it is on disk. An `Err` undoes all of it.
    /// The work is queued at once, and goes ahead even if the future is dropped.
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
        let (reply, replied) = oneshot::channel();
        // A job that cannot be queued is dropped, which its receiver reports.
        self.0
            .writer
            .send(Message::Job(Box::new(Write {
                same_key,
                work: Some(work),
                outcome: None,
                reply,
            })))
            .ok();
        async { replied.await.map_err(|_| stopped())? }
    }

    /// Runs `work` on a connection of its own. Each statement sees the latest commit.
    pub async fn read<T, F>(&self, work: F) -> Result<T>
    where
        F: FnOnce(&mut Db) -> Result<T> + Send + 'static,
        T: Send + 'static,
    {
        let (reply, replied) = oneshot::channel();
        self.0.readers.submit(Box::new(move |db| {
            let outcome = db.and_then(work);
            Box::new(move || drop(reply.send(outcome)))
        }))?;
        replied.await.map_err(|_| stopped())?
    }

    /// Queues a record for the next group commit. A full queue waits, or fails if the store is down.
    pub async fn log(&self, record: Record) -> Result<Ticket> {
        let (ticket, was_empty) = self.0.queue.push(record).await?;
        if was_empty {
            self.0.writer.send(Message::Logged).map_err(|_| stopped())?;
        }
        Ok(ticket)
    }

    /// Returns once every queued record is on disk.
    pub async fn flush(&self) -> Result<()> {
        self.write(|_| Ok(())).await
    }

    /// Returns once every queued record is committed. They then survive this process, but not a loss of power.
    pub async fn flush_unsynced(&self) -> Result<()> {
        let (reply, replied) = oneshot::channel();
        self.0
            .writer
            .send(Message::LogUnsynced(reply))
            .map_err(|_| stopped())?;
        replied.await.map_err(|_| stopped())?
    }

    /// The store's clock, which all replicas share.
    pub async fn now(&self) -> Result<Millis> {
        self.read(Db::now).await
    }

    /// Removes some old events and, given a `retention`, some old records and finished calls. Says how many.
    pub async fn prune(&self, retention: Option<Millis>) -> Result<u64> {
        self.write(move |tx| {
            let events = tx.prune_events(tx.now() - EVENTS_KEPT)?;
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

struct Write<F, T, E> {
    same_key: Option<String>,
    work: Option<F>,
    outcome: Option<Result<T, E>>,
    reply: oneshot::Sender<Result<T, E>>,
}

impl<F, T, E> Job for Write<F, T, E>
where
    F: FnOnce(&mut Tx<'_>) -> Result<T, E> + Send,
    T: Send,
    E: From<Error> + Send,
{
    fn same_key(&self) -> Option<&str> {
        self.same_key.as_deref()
    }

    fn run(&mut self, tx: &mut Tx<'_>) -> bool {
        self.outcome = self.work.take().map(|work| work(tx));
        matches!(self.outcome, Some(Ok(_)))
    }

    fn finish(self: Box<Self>, commit: Result<()>) {
        let outcome = match (self.outcome, commit) {
            // The work's own error comes first: a full disk also breaks the rollback, with a less useful message.
            (Some(Err(error)), _) => Err(error),
            (_, Err(error)) => Err(error.into()),
            (Some(done), Ok(())) => done,
            (None, Ok(())) => Err(stopped().into()),
        };
        self.reply.send(outcome).ok();
    }
}
