//! One live connection to a server: requests go out, and what comes back finds its way.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use http::HeaderMap;
use parking_lot::Mutex;
use tokio::sync::{broadcast, mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::input::{Outgoing, Tracked};
use super::{Client, Event, Failure, FromServer, Leg, ServerInfo, http_transport, sse};
use crate::json::{Object, Raw, Rope};
use crate::message::{self, Answer};
use crate::protocol::{Era, LogLevel, meta};

pub(super) struct Link {
    pub server: Arc<str>,
    pub transport: Transport,
    /// Set by the handshake.
    pub info: OnceLock<Arc<ServerInfo>>,
    /// The inbox of the one client that this link serves, if it serves only one.
    pub sole_inbox: Option<mpsc::Sender<FromServer>>,
    /// Absent on a client's own session, whose news the main link gets as well.
    pub events: Option<broadcast::Sender<Event>>,
    pub pending: Mutex<HashMap<u64, Pending>>,
    /// The server's own open requests, by its id for them.
    pub asking: Mutex<HashMap<String, CancellationToken>>,
    pub closed: CancellationToken,
    cause: OnceLock<String>,
    next_id: AtomicU64,
    log_level: Mutex<Option<LogLevel>>,
}

pub(super) enum Transport {
    Stdio(mpsc::Sender<Outgoing>),
    Http(http_transport::Session),
    Sse(sse::Outbox),
}

/// A request that awaits its response.
pub(super) struct Pending {
    pub answer: oneshot::Sender<Result<Answer, Failure>>,
    pub client: Option<Arc<Client>>,
    pub events: Option<mpsc::Sender<FromServer>>,
    pub progress_token: Option<Raw>,
    /// False for the gate's own listings and subscriptions, which say nothing about whom a message is for.
    pub is_for_caller: bool,
}

impl Link {
    pub fn new(
        server: Arc<str>,
        transport: Transport,
        sole_inbox: Option<mpsc::Sender<FromServer>>,
        events: Option<broadcast::Sender<Event>>,
        closed: CancellationToken,
    ) -> Arc<Self> {
        Arc::new(Self {
            server,
            transport,
            info: OnceLock::new(),
            sole_inbox,
            events,
            pending: Mutex::default(),
            asking: Mutex::default(),
            closed,
            cause: OnceLock::new(),
            next_id: AtomicU64::new(1),
            log_level: Mutex::default(),
        })
    }

    pub fn era(&self) -> Era {
        self.info.get().map_or(Era::Old, |info| info.era)
    }

    pub fn close(&self, cause: impl Into<String>) {
        self.cause.get_or_init(|| cause.into());
        self.closed.cancel();
    }

    pub fn cause(&self) -> &str {
        self.cause.get().map_or("it was stopped", String::as_str)
    }

    /// Sends one request and waits for its response. Dropping the future cancels the request.
    pub async fn exchange(
        self: &Arc<Self>,
        era: Era,
        method: &str,
        leg: &Leg,
        headers: HeaderMap,
    ) -> Result<Answer, Failure> {
        if self.closed.is_cancelled() {
            return Err(Failure::unreachable(self.cause()));
        }
        if leg
            .cancel
            .as_ref()
            .is_some_and(CancellationToken::is_cancelled)
        {
            return Err(Failure::not_sent("the client cancelled the request"));
        }
        let id = self.next_id.fetch_add(1, Relaxed);
        let params = leg.params_for(era, id, self.log_level_for(leg));
        let (answer, mut answered) = oneshot::channel();
        let is_for_caller = leg.client.is_some() || method == "tools/call";
        let pending = Pending {
            answer,
            client: leg.client.clone(),
            events: leg.events.clone(),
            progress_token: leg.meta.get(meta::PROGRESS).cloned(),
            is_for_caller,
        };
        self.pending.lock().insert(id, pending);
        let mut open = OpenRequest {
            link: self,
            id,
            era,
            needs_cancelling: self.info.get().is_some(),
        };

        let carried = async {
            match &self.transport {
                Transport::Http(session) => {
                    session
                        .request(self, era, id, method, &params, headers)
                        .await
                }
                Transport::Sse(_) => {
                    self.post(message::request(Some(id), method, &params))
                        .await?;
                    self.closed.cancelled().await;
                    Err(Failure::maybe_sent(self.cause()))
                }
                Transport::Stdio(queue) => {
                    let written = Arc::new(AtomicBool::new(false));
                    let outgoing = Outgoing {
                        message: message::request(Some(id), method, &params),
                        request: Some(Tracked {
                            written: Arc::downgrade(&written),
                            is_for_caller,
                        }),
                    };
                    self.closed.run_until_cancelled(queue.send(outgoing)).await;
                    self.closed.cancelled().await;
                    // Claiming the flag keeps the writer from starting on the request after all.
                    Err(match written.swap(true, Relaxed) {
                        true => Failure::maybe_sent(self.cause()),
                        false => Failure::unreachable(self.cause()),
                    })
                }
            }
        };
        let ending = tokio::select! {
            biased;
            Ok(ending) = &mut answered => ending,
            ending = carried => answered.try_recv().unwrap_or(ending),
            () = leg.cancelled() => return Err(Failure::maybe_sent("the client cancelled the request")),
        };
        open.needs_cancelling = false;
        ending
    }

    /// A request of the gate's own, in the era that the link speaks.
    pub async fn ask(self: &Arc<Self>, method: &str, params: Object) -> Result<Answer, Failure> {
        self.exchange(
            self.era(),
            method,
            &Leg {
                params,
                ..Leg::default()
            },
            HeaderMap::new(),
        )
        .await
    }

    /// The least that a server of its era answers.
    pub async fn ping(self: &Arc<Self>) -> Result<Answer, Failure> {
        let method = match self.era() {
            Era::Old => "ping",
            Era::New => "server/discover",
        };
        Box::pin(self.ask(method, Object::default())).await
    }

    /// Sends a message, and waits for no response.
    pub async fn post(&self, message: Rope) -> Result<(), Failure> {
        let sending = async {
            match &self.transport {
                Transport::Stdio(queue) => {
                    let _ = queue
                        .send(Outgoing {
                            message,
                            request: None,
                        })
                        .await;
                    Ok(())
                }
                Transport::Http(session) => session.post(self, message).await,
                Transport::Sse(outbox) => Box::pin(outbox.post(self, message)).await,
            }
        };
        if self.closed.is_cancelled() {
            return Err(Failure::unreachable(self.cause()));
        }
        tokio::select! {
            biased;
            sent = sending => sent,
            () = self.closed.cancelled() => Err(Failure::maybe_sent(self.cause())),
        }
    }

    /// An old client gets all log messages until it sets a level; a new server must be told so.
    fn log_level_for(&self, leg: &Leg) -> Option<LogLevel> {
        leg.log_level.or_else(|| {
            let old_client = leg.client.as_ref()?.era == Era::Old;
            (old_client && self.info.get()?.offers(&["logging"])).then_some(LogLevel::DEBUG)
        })
    }

    /// Has an old server log at `level`. One that clients share only ever gets more talkative.
    pub async fn want_logs(self: &Arc<Self>, level: LogLevel) {
        let wanted = |now: LogLevel| level < now || (level > now && self.sole_inbox.is_some());
        if self.log_level.lock().is_none_or(wanted)
            && self
                .info
                .get()
                .is_some_and(|info| info.era == Era::Old && info.offers(&["logging"]))
        {
            *self.log_level.lock() = Some(level);
            let params = Object::default().with("level", Raw::string(level.name()));
            // Logs are not worth failing or stalling a request for.
            let patience = std::time::Duration::from_secs(2);
            let _ = tokio::time::timeout(patience, Box::pin(self.ask("logging/setLevel", params)))
                .await;
        }
    }
}

struct OpenRequest<'a> {
    link: &'a Arc<Link>,
    id: u64,
    era: Era,
    needs_cancelling: bool,
}

impl Drop for OpenRequest<'_> {
    fn drop(&mut self) {
        let pending = self.link.pending.lock().remove(&self.id);
        let closing_cancels =
            self.era == Era::New && matches!(self.link.transport, Transport::Http(_));
        if pending.is_some()
            && self.needs_cancelling
            && !closing_cancels
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            let params = Object::default().with("requestId", self.id.to_string());
            let link = self.link.clone();
            runtime.spawn(async move {
                link.post(message::request(None, "notifications/cancelled", &params))
                    .await
            });
        }
    }
}
