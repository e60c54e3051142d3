//! Keeps a server connected: starts it, restarts it with back-off, and hands out its link.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::{Mutex, RwLock};
use tokio::sync::{Notify, broadcast, watch};
use tokio::time::{sleep, timeout};
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use super::connector::{Connector, Way};
use super::link::{Link, Transport};
use super::{Backoff, Client, Connection, Event, Failure, Leg, Options, subscriptions};
use crate::headers::Mirrored;
use crate::protocol::Era;

/// However many requests wait for a failed server, it is not restarted more often than this.
const RESTART_PAUSE: Duration = Duration::from_millis(250);

pub(super) struct Supervisor {
    id: u64,
    pub name: Arc<str>,
    pub connector: Connector,
    pub options: Options,
    pub state: watch::Sender<State>,
    pub events: broadcast::Sender<Event>,
    pub stop: CancellationToken,
    pub tasks: TaskTracker,
    /// By tool, from the last listing.
    pub mirrored: RwLock<HashMap<String, Vec<Mirrored>>>,
    pub subscribed: Mutex<HashMap<String, Weak<DropGuard>>>,
    wanted: Notify,
    refuses_sessions: AtomicBool,
}

#[derive(Clone)]
pub(super) enum State {
    Connecting,
    Ready(Arc<Link>),
    Failed(String),
}

impl Supervisor {
    pub fn start(name: &str, connection: Connection, options: Options) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let this = Arc::new(Self {
            id: NEXT_ID.fetch_add(1, Relaxed),
            name: name.into(),
            connector: Connector::new(connection, &options),
            options,
            state: watch::Sender::new(State::Connecting),
            events: broadcast::Sender::new(64),
            stop: CancellationToken::new(),
            tasks: TaskTracker::new(),
            mirrored: RwLock::default(),
            subscribed: Mutex::default(),
            wanted: Notify::new(),
            refuses_sessions: AtomicBool::new(false),
        });
        let running = this.clone();
        this.tasks.spawn(async move {
            running
                .stop
                .run_until_cancelled(running.keep_connected())
                .await;
            running
                .state
                .send_replace(State::Failed("it was stopped".to_owned()));
        });
        this
    }

    /// The main link, once the present attempt to connect has ended.
    pub async fn link(&self) -> Result<Arc<Link>, Failure> {
        let settled = |state: &State| match state {
            State::Ready(link) if !link.closed.is_cancelled() => Some(Ok(link.clone())),
            State::Failed(cause) => Some(Err(Failure::unreachable(cause))),
            _ => None,
        };
        if let Some(found) = settled(&self.state.borrow()) {
            return found;
        }
        let mut state = self.state.subscribe();
        let state = state.wait_for(|state| settled(state).is_some()).await;
        state
            .ok()
            .and_then(|state| settled(&state))
            .unwrap_or_else(|| Err(Failure::unreachable("it was stopped")))
    }

    /// The link for a request. A server that is down is tried again at once, as it may be back.
    pub async fn link_for(&self, leg: &Leg) -> Result<Arc<Link>, Failure> {
        let link = match self.link().await {
            Ok(link) => link,
            Err(_) => {
                let mut state = self.state.subscribe();
                self.wanted.notify_one();
                let _ = timeout(
                    RESTART_PAUSE * 8,
                    self.stop.run_until_cancelled(state.changed()),
                )
                .await;
                self.link().await?
            }
        };
        match &leg.client {
            Some(client)
                if client.inbox.is_some()
                    && self.options.owner.is_none()
                    && !matches!(link.transport, Transport::Stdio(_))
                    && !self.refuses_sessions.load(Relaxed) =>
            {
                self.own_session(client, link).await
            }
            _ => Ok(link),
        }
    }

    /// An old client's own session, in which the server sees its true capabilities and keeps its
    /// state apart. A server of the new era alone has none to give.
    async fn own_session(&self, client: &Client, main: Arc<Link>) -> Result<Arc<Link>, Failure> {
        let session = client.session_with(self.id);
        let mut session = session.lock().await;
        if let Some(link) = session.as_ref().filter(|link| !link.closed.is_cancelled()) {
            return Ok(link.clone());
        }
        match Box::pin(self.connect_session(client, Way::of(&main))).await {
            Ok(link) => Ok(session.insert(link).clone()),
            Err(cause) if main.era() == Era::Old => Err(Failure::unreachable(cause)),
            Err(_) => {
                // Only a server that is up can be said to have refused.
                let is_up = matches!(main.ping().await, Ok(Ok(_)));
                self.refuses_sessions.store(is_up, Relaxed);
                Ok(main)
            }
        }
    }

    async fn keep_connected(&self) {
        let owner = match &self.options.owner {
            Some(owner) => owner.client().await,
            None => None,
        };
        let mut backoff = Backoff::new();
        let mut last_cause = String::new();
        loop {
            match self.connect(owner.as_deref()).await {
                Ok(link) => {
                    self.state.send_replace(State::Ready(link.clone()));
                    let _ = self.events.send(Event::Connected);
                    tokio::join!(
                        link.closed
                            .run_until_cancelled(subscriptions::hear_list_changes(&link)),
                        link.closed.cancelled()
                    );
                    if self.stop.is_cancelled() {
                        return;
                    }
                    tracing::warn!("server `{}`: {}", self.name, link.cause());
                    last_cause = link.cause().to_owned();
                    self.state.send_replace(State::Connecting);
                }
                Err(_) if self.stop.is_cancelled() => return,
                Err(cause) => {
                    if cause != last_cause {
                        tracing::warn!("server `{}`: {cause}", self.name);
                    }
                    self.state.send_replace(State::Failed(cause.clone()));
                    last_cause = cause;
                    sleep(RESTART_PAUSE).await;
                }
            }
            tokio::select! {
                () = backoff.wait() => {}
                () = self.wanted.notified() => {}
                () = sleep(RESTART_PAUSE * 4), if matches!(*self.state.borrow(), State::Connecting) => {}
            }
        }
    }
}
