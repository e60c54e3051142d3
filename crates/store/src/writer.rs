//! The one thread of a process that writes. It commits whatever has queued up together, so that many callers share
//! one sync of the disk.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::db::LazyDb;
use crate::feed::Feed;
use crate::job::{Job, Write};
use crate::log::Queue;
use crate::readers::Read;
use crate::{Result, Tx};

/// How long a queued log record waits for company; the commit must fit in the rest of the promised 100 ms.
pub(crate) const LOG_DELAY: Duration = Duration::from_millis(50);

/// After a commit that took this long to fail, those who queued up meanwhile are not made to wait for another.
const SLOW_FAILURE: Duration = Duration::from_secs(5);

/// PostgreSQL slows down past 64 savepoints in one transaction.
const MOST_JOBS: usize = 60;

pub(crate) enum Message {
    Job(Box<dyn Job>),
    /// In a store with no readers.
    Read(Read),
    /// The log's queue is no longer empty.
    Logged,
    /// Commit the log's queue now, without waiting for the disk.
    LogUnsynced(tokio::sync::oneshot::Sender<Result<()>>),
}

/// Work whose outcome nobody needs.
pub(crate) fn unawaited(work: impl FnOnce(&mut Tx<'_>) -> Result<()> + Send + 'static) -> Message {
    Write::queued(None, work).0
}

pub(crate) struct Writer {
    pub connection: LazyDb,
    pub inbox: Receiver<Message>,
    pub queue: Arc<Queue>,
    pub feed: Arc<Feed>,
    /// Whether the last commit left records in the log's inbox.
    pub is_behind: bool,
}

impl Writer {
    pub fn run(mut self) {
        let mut log_due: Option<Instant> = None;
        loop {
            let wait = log_due.map_or(Duration::MAX, |due| {
                due.saturating_duration_since(Instant::now())
            });
            let first = match self.inbox.recv_timeout(wait) {
                Ok(message) => Some(message),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            let mut jobs = Vec::new();
            let messages: Vec<_> = first
                .into_iter()
                .chain(self.inbox.try_iter())
                .take(MOST_JOBS)
                .collect();
            for message in messages {
                match message {
                    Message::Job(job) => jobs.push(job),
                    Message::Read(read) => read(&mut self.connection)(),
                    Message::LogUnsynced(reply) => drop(reply.send(self.commit_log_unsynced())),
                    Message::Logged => log_due = log_due.or(Some(Instant::now() + LOG_DELAY)),
                }
            }
            if jobs.is_empty() && log_due.is_none_or(|due| due > Instant::now()) {
                continue;
            }
            let begun = Instant::now();
            let outcome = self.commit(&mut jobs);
            log_due = match &outcome {
                Ok(()) => self.is_behind.then(Instant::now),
                Err(_) => Some(Instant::now() + 4 * LOG_DELAY),
            };
            if outcome.is_err() && begun.elapsed() > SLOW_FAILURE {
                for message in self.inbox.try_iter() {
                    match message {
                        Message::Job(job) => jobs.push(job),
                        Message::LogUnsynced(reply) => drop(reply.send(outcome.clone())),
                        // Its caller hears that it was dropped.
                        Message::Read(_) | Message::Logged => {}
                    }
                }
            }
            for job in jobs {
                job.finish(outcome.clone());
            }
        }
        if !self.queue.is_empty() {
            self.commit(&mut []).ok();
        }
    }

    fn commit_log_unsynced(&mut self) -> Result<()> {
        self.connection.get()?.set_syncing(false)?;
        let outcome = self.commit(&mut []);
        // A new connection syncs, so no later commit is ever left unsynced.
        if self
            .connection
            .get()
            .and_then(|db| db.set_syncing(true))
            .is_err()
        {
            self.connection.reset();
        }
        outcome
    }

    fn commit(&mut self, jobs: &mut [Box<dyn Job>]) -> Result<()> {
        let outcome = self.transact(jobs);
        match &outcome {
            Ok(true) => self.feed.nudge(),
            Ok(false) => {}
            Err(_) => self.connection.reset(),
        }
        let outcome = outcome.map(drop);
        self.queue.note_commit(&outcome);
        outcome
    }

    /// Says whether there were events.
    fn transact(&mut self, jobs: &mut [Box<dyn Job>]) -> Result<bool> {
        let db = self.connection.get()?;
        db.begin()?;
        // Only now, so that no record is held up by the wait for the lock.
        let turn = self.queue.take();
        let outcome = Tx::under_lock(db).and_then(|mut tx| {
            self.is_behind = tx.leaves_unsealed;
            tx.records.extend(turn.seal());
            let keys: Vec<_> = jobs.iter().filter_map(|job| job.same_key()).collect();
            tx.prefetch(&keys)?;
            for job in jobs {
                tx.attempt(|tx| job.run(tx))?;
            }
            tx.commit()
        });
        turn.settle(&outcome);
        let has_events = outcome?;
        self.connection.check_files()?;
        Ok(has_events)
    }
}
