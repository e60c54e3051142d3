//! One caller's work, on its way to the writer and back.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::oneshot;

use crate::store::stopped;
use crate::writer::Message;
use crate::{Error, Result, Tx};

/// `run` says whether to keep its changes, and `finish` gives it the commit's outcome.
pub(crate) trait Job: Send {
    fn same_key(&self) -> Option<&str>;
    fn run(&mut self, tx: &mut Tx<'_>) -> bool;
    fn finish(self: Box<Self>, commit: Result<()>);
}

pub(crate) struct Write<F, T, E> {
    same_key: Option<String>,
    work: Option<F>,
    outcome: Option<Result<T, E>>,
    reply: oneshot::Sender<Result<T, E>>,
    /// Its caller has been told that it failed, so it must not begin when the store is back.
    is_given_up: Arc<AtomicBool>,
}

impl<F, T, E> Write<F, T, E>
where
    F: FnOnce(&mut Tx<'_>) -> Result<T, E> + Send + 'static,
    T: Send + 'static,
    E: From<Error> + Send + 'static,
{
    pub fn queued(
        same_key: Option<String>,
        work: F,
    ) -> (Message, oneshot::Receiver<Result<T, E>>, Arc<AtomicBool>) {
        let (reply, replied) = oneshot::channel();
        let is_given_up = Arc::<AtomicBool>::default();
        let job = Box::new(Self {
            same_key,
            work: Some(work),
            outcome: None,
            reply,
            is_given_up: is_given_up.clone(),
        });
        (Message::Job(job), replied, is_given_up)
    }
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
        if self.is_given_up.load(Ordering::Relaxed) {
            return false;
        }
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
