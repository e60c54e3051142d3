//! On PostgreSQL, the thread that writes without the lock: presence marks, and records that the writer is late for.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::db::{LazyDb, Source};
use crate::log::Queue;
use crate::writer::{self, LOG_DELAY};
use crate::{Millis, Result};

/// The writer has had its chance by then, and there is still time to keep the promised 100 ms.
const OVERDUE: Duration = LOG_DELAY.saturating_add(Duration::from_millis(20));

pub(crate) enum Message {
    /// The log's queue is no longer empty.
    Logged,
    /// Commit the log's queue now.
    Flush(oneshot::Sender<Result<()>>),
    /// A caller waits for this call, for so long.
    Waiting(String, Millis),
}

pub(crate) struct Side {
    connection: LazyDb,
    inbox: Receiver<Message>,
    queue: Arc<Queue>,
    writer: Sender<writer::Message>,
}

impl Side {
    pub fn start(
        source: &Arc<Source>,
        queue: &Arc<Queue>,
        writer: &Sender<writer::Message>,
    ) -> Result<Sender<Message>> {
        let (sender, inbox) = channel();
        let side = Self {
            connection: LazyDb::new(source.clone()),
            inbox,
            queue: queue.clone(),
            writer: writer.clone(),
        };
        let thread = std::thread::Builder::new().name("store-side".into());
        thread.spawn(move || side.run())?;
        Ok(sender)
    }

    fn run(mut self) {
        let mut retry_at = Instant::now();
        loop {
            let due = |queue: &Queue| queue.since().map(|at| (at + OVERDUE).max(retry_at));
            let wait = due(&self.queue).map_or(Duration::MAX, |due| {
                due.saturating_duration_since(Instant::now())
            });
            let first = match self.inbox.recv_timeout(wait) {
                Ok(message) => Some(message),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let (mut flushes, mut marks) = (Vec::new(), HashMap::new());
            for message in first.into_iter().chain(self.inbox.try_iter()) {
                match message {
                    Message::Logged => {}
                    Message::Flush(reply) => flushes.push(reply),
                    Message::Waiting(id, span) => drop(marks.insert(id, span)),
                }
            }
            if !flushes.is_empty() || due(&self.queue).is_some_and(|due| due <= Instant::now()) {
                let outcome = self.commit_log();
                if outcome.is_err() {
                    retry_at = Instant::now() + 4 * LOG_DELAY;
                }
                for reply in flushes {
                    reply.send(outcome.clone()).ok();
                }
            }
            if !marks.is_empty() {
                // A mark that is lost is renewed, or runs out, within seconds.
                self.mark_waiting(marks).ok();
            }
        }
    }

    fn commit_log(&mut self) -> Result<()> {
        // Before the turn, which the writer may wait for while it holds the store's lock.
        let db = self.connection.get();
        let turn = self.queue.take();
        if turn.is_empty() {
            return Ok(());
        }
        let outcome = db.and_then(|db| db.add_plain_records(&turn.seal()));
        turn.settle(&outcome);
        self.writer.send(writer::Message::Logged).ok();
        outcome
    }

    fn mark_waiting(&mut self, marks: HashMap<String, Millis>) -> Result<()> {
        for (id, span) in self.connection.get()?.mark_waiting_where_free(marks)? {
            let job = writer::unawaited(move |tx| tx.mark_waiting(&id, span));
            self.writer.send(job).ok();
        }
        Ok(())
    }
}
