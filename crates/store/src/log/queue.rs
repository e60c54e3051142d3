//! Records of calls that need no commit before they run. They wait here for the next group commit.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use tokio::sync::Semaphore;

use super::Record;
use crate::text::system_now;
use crate::{Error, Millis, Result, Trouble};

const CAPACITY: usize = 4096;

/// A queued record, whose outcome can be filled in until it is written. So a quick call costs one record, and a slow
/// one is still on disk in time.
#[derive(Clone)]
pub struct Ticket(Arc<Mutex<Entry>>);

struct Entry {
    at: Millis,
    record: Record,
    sealed: bool,
}

impl Ticket {
    /// Adds the outcome. If it is too late for that, gives a second record for the caller to log.
    #[must_use]
    pub fn conclude(self, outcome: &str) -> Option<Record> {
        let mut entry = self.0.lock();
        if entry.sealed {
            return Some(Record {
                event: outcome.to_owned(),
                outcome: Some(outcome.to_owned()),
                ..entry.record.clone()
            });
        }
        entry.record.outcome = Some(outcome.to_owned());
        None
    }

    fn seal(&self) -> (Millis, Record) {
        let mut entry = self.0.lock();
        entry.sealed = true;
        (entry.at, entry.record.clone())
    }
}

pub(crate) struct Queue {
    tickets: Mutex<Vec<Ticket>>,
    /// When it last stopped being empty.
    since: Mutex<Instant>,
    turn: Mutex<()>,
    room: Semaphore,
    outage: Mutex<Option<Error>>,
}

/// The records that one thread is committing. No other takes any meanwhile, so they stay in order.
pub(crate) struct Turn<'a> {
    queue: &'a Queue,
    taken: Vec<Ticket>,
    _turn: MutexGuard<'a, ()>,
}

impl Turn<'_> {
    pub fn is_empty(&self) -> bool {
        self.taken.is_empty()
    }

    pub fn seal(&self) -> Vec<(Millis, Record)> {
        self.taken.iter().map(Ticket::seal).collect()
    }

    /// Frees the room of what was committed, or puts back what was not.
    pub fn settle<T>(self, commit: &Result<T>) {
        match commit {
            Ok(_) => self.queue.room.add_permits(self.taken.len()),
            Err(_) => drop(self.queue.tickets.lock().splice(..0, self.taken)),
        }
    }
}

impl Queue {
    pub fn new() -> Self {
        Self {
            tickets: Mutex::default(),
            since: Mutex::new(Instant::now()),
            turn: Mutex::default(),
            room: Semaphore::new(CAPACITY),
            outage: Mutex::default(),
        }
    }

    /// Also says whether the queue was empty, in which case the writer must be told.
    pub async fn push(&self, record: Record) -> Result<(Ticket, bool)> {
        self.refuse_if_replaced()?;
        self.make_room().await?;
        let ticket = Ticket(Arc::new(Mutex::new(Entry {
            at: system_now(),
            record,
            sealed: false,
        })));
        let mut tickets = self.tickets.lock();
        if tickets.is_empty() {
            *self.since.lock() = Instant::now();
        }
        tickets.push(ticket.clone());
        Ok((ticket, tickets.len() == 1))
    }

    /// Other outages pass, but these files are unlikely to come back for the record.
    fn refuse_if_replaced(&self) -> Result<()> {
        match &*self.outage.lock() {
            Some(
                error @ Error::Failed {
                    trouble: Trouble::Replaced,
                    ..
                },
            ) => Err(error.clone()),
            _ => Ok(()),
        }
    }

    async fn make_room(&self) -> Result<()> {
        let mut room = self.room.try_acquire().ok();
        while room.is_none() {
            if let Some(error) = &*self.outage.lock() {
                return Err(Error::Unavailable(format!(
                    "the log's queue of {CAPACITY} records is full ({error})"
                )));
            }
            room = tokio::time::timeout(Duration::from_millis(250), self.room.acquire())
                .await
                .ok()
                .and_then(Result::ok);
        }
        room.into_iter()
            .for_each(tokio::sync::SemaphorePermit::forget);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.tickets.lock().is_empty()
    }

    /// When the oldest record came.
    pub fn since(&self) -> Option<Instant> {
        (!self.is_empty()).then(|| *self.since.lock())
    }

    pub fn take(&self) -> Turn<'_> {
        let turn = self.turn.lock();
        Turn {
            queue: self,
            taken: std::mem::take(&mut self.tickets.lock()),
            _turn: turn,
        }
    }

    /// Whether the writer's last commit failed.
    pub fn is_down(&self) -> bool {
        self.outage.lock().is_some()
    }

    pub fn note_commit(&self, commit: &Result<()>) {
        let before = std::mem::replace(&mut *self.outage.lock(), commit.clone().err());
        match (before, commit) {
            (None, Err(error)) => tracing::error!("{error}"),
            (Some(_), Ok(())) => tracing::info!("the store is back"),
            _ => {}
        }
    }
}
