//! A blocking client of PostgreSQL that gives up on a server which does not answer.
//!
//! A frozen server's kernel still acknowledges every packet, so no timeout of TCP's ever ends the wait.

use std::future::poll_fn;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::task::{JoinHandle, yield_now};
use tokio::time::timeout;
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{AsyncMessage, Config, Socket};

use crate::error::{Failure, Trouble};

/// Callers stop waiting once the server has answered none of this process's connections for so long.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

/// A connection is given up when one statement takes this long. It is longer than any wait for a lock.
const LONGEST_STATEMENT: Duration = Duration::from_secs(20);

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const GOODBYE: Duration = Duration::from_millis(100);

/// Since when the server has owed this process an answer, and given it none.
#[derive(Default)]
pub(super) struct Pulse(Mutex<Option<Instant>>);

impl Pulse {
    pub fn is_silent(&self) -> bool {
        let since = *self.0.lock();
        since.is_some_and(|since| since.elapsed() > LONGEST_SILENCE)
    }

    /// Runs `future` for no longer than `limit`. With no pulse, as in a migration or a backup, there is no limit.
    fn wait<T>(
        pulse: Option<&Self>,
        runtime: &Runtime,
        limit: Duration,
        future: impl Future<Output = T>,
    ) -> Option<T> {
        let Some(pulse) = pulse else {
            return Some(runtime.block_on(future));
        };
        pulse.0.lock().get_or_insert_with(Instant::now);
        let answer = runtime.block_on(async { timeout(limit, future).await.ok() })?;
        *pulse.0.lock() = None;
        Some(answer)
    }
}

pub(super) fn silence() -> Failure {
    Trouble::Silent.because("the server gave no answer in time")
}

pub(super) struct Client {
    // Before `driver`, which waits for the goodbye that dropping this sends.
    client: tokio_postgres::Client,
    driver: Driver,
    notifications: UnboundedReceiver<String>,
    pub pulse: Option<Arc<Pulse>>,
    is_given_up: bool,
}

struct Driver {
    runtime: Runtime,
    task: JoinHandle<()>,
}

impl Drop for Driver {
    fn drop(&mut self) {
        let ending = async { timeout(GOODBYE, &mut self.task).await };
        self.runtime.block_on(ending).ok();
    }
}

impl Client {
    pub fn connect<T>(config: &Config, tls: T, pulse: Option<Arc<Pulse>>) -> Result<Self, Failure>
    where
        T: MakeTlsConnect<Socket>,
        T::Stream: Send + 'static,
    {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        // The driver's own timeout is for each host, and ends before the handshake.
        let each = *config.get_connect_timeout().unwrap_or(&CONNECT_TIMEOUT);
        let hosts = u32::try_from(config.get_hosts().len()).unwrap_or(1).max(1);
        let mut config = config.clone();
        let connecting = config.connect_timeout(each).connect(tls);
        let watching = pulse.clone().unwrap_or_default();
        let limit = each.saturating_mul(hosts).saturating_add(each / 5);
        let connected = Pulse::wait(Some(&watching), &runtime, limit, connecting);
        let (client, mut connection) = connected.ok_or_else(silence)??;
        let (sender, notifications) = unbounded_channel();
        let task = runtime.spawn(async move {
            while let Some(Ok(message)) = poll_fn(|cx| connection.poll_message(cx)).await {
                if let AsyncMessage::Notification(it) = message {
                    sender.send(it.payload().to_owned()).ok();
                }
            }
        });
        Ok(Self {
            client,
            driver: Driver { runtime, task },
            notifications,
            pulse,
            is_given_up: false,
        })
    }

    /// After a timeout nothing more is sent, so a transaction that was open can never commit.
    pub fn run<T>(
        &mut self,
        work: impl AsyncFnOnce(&tokio_postgres::Client) -> Result<T, tokio_postgres::Error>,
    ) -> Result<T, Failure> {
        if self.is_given_up {
            return Err(silence());
        }
        let (pulse, runtime) = (self.pulse.as_deref(), &self.driver.runtime);
        let answer = Pulse::wait(pulse, runtime, LONGEST_STATEMENT, work(&self.client));
        self.is_given_up = answer.is_none();
        Ok(answer.ok_or_else(silence)??)
    }

    /// Reads what the server has sent, such as its goodbye, without a round trip.
    pub fn is_closed(&self) -> bool {
        self.driver.runtime.block_on(async {
            // The first turn polls the socket, and the second lets the connection's task read it.
            yield_now().await;
            yield_now().await;
        });
        self.is_given_up || self.client.is_closed()
    }

    /// The payloads of the notifications that have come, or that come within `patience`.
    pub fn notifications(&mut self, patience: Duration) -> Result<Vec<String>, Failure> {
        let mut payloads = Vec::new();
        let receiving = self.notifications.recv_many(&mut payloads, usize::MAX);
        let waiting = async { timeout(patience, receiving).await };
        match self.driver.runtime.block_on(waiting) {
            Ok(0) => Err(Trouble::Unreachable.because("connection closed")),
            _ => Ok(payloads),
        }
    }
}
