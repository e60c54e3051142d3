//! The client's side of a request that is passed on.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot, watch};
use tokio_util::sync::CancellationToken;

use super::link::Link;
use crate::json::{Object, Raw, fold_case};
use crate::message::Answer;
use crate::protocol::{self, Era, LogLevel, meta};

/// All that goes with one request besides a tool's name and arguments. The default suits a
/// caller that is no MCP client.
#[derive(Clone, Default)]
pub struct Leg {
    pub client: Option<Arc<Client>>,
    /// Parameters other than `_meta`: unknown ones, `inputResponses`, the server's `requestState`.
    pub params: Object,
    /// The client's `_meta`. Its `askfirst/caller` is never sent.
    pub meta: Object,
    /// What to send as `_meta["askfirst/caller"]`.
    pub caller: Option<Raw>,
    /// The mildest log message that the client wants.
    pub log_level: Option<LogLevel>,
    pub cancel: Option<CancellationToken>,
    /// Where the server's progress, logs and requests go.
    pub events: Option<mpsc::Sender<FromServer>>,
    /// Hand an `input_required` result back. Otherwise its requests go to `events`, and the
    /// further legs are sent within the same call.
    pub pass_input_required: bool,
    /// Fail as unreachable, and do not wait for a restart: the right to send it may not last that long.
    pub is_urgent: bool,
}

/// What a server says to a client, other than a response.
#[derive(Debug)]
pub enum FromServer {
    Notification {
        method: String,
        params: Object,
    },
    /// `answer` closes if the server stops waiting.
    Request {
        method: String,
        params: Object,
        answer: oneshot::Sender<Answer>,
    },
}

/// An MCP client of the gate.
pub struct Client {
    pub era: Era,
    /// The old era's version that it speaks, which is asked of a server in its name.
    pub old_version: &'static str,
    pub capabilities: Raw,
    pub info: Option<Raw>,
    /// Equal for clients that may see each other's prompts and logs.
    pub identity: Arc<str>,
    /// Where a server's messages go that belong to no request. A client that has this gets
    /// sessions of its own with HTTP servers, which end when it is dropped.
    pub inbox: Option<mpsc::Sender<FromServer>>,
    sessions: Mutex<HashMap<u64, Arc<OwnSession>>>,
}

pub(super) type OwnSession = tokio::sync::Mutex<Option<Arc<Link>>>;

impl Client {
    pub fn new(
        era: Era,
        capabilities: Raw,
        info: Option<Raw>,
        identity: Arc<str>,
        inbox: Option<mpsc::Sender<FromServer>>,
    ) -> Self {
        let old_version = protocol::LATEST_OLD_VERSION;
        Self {
            era,
            old_version,
            capabilities,
            info,
            identity,
            inbox,
            sessions: Mutex::default(),
        }
    }

    /// Whether the client declared that it takes this request from a server.
    pub fn takes(&self, method: &str) -> bool {
        let family = method.split('/').next().unwrap_or_default();
        matches!(family, "sampling" | "elicitation" | "roots")
            && self
                .capabilities
                .at(&[family])
                .is_some_and(|value| value.is_object())
    }

    /// The capabilities to declare to a server. Tasks are the gate's own affair: a server's task
    /// would outlive the record of its call.
    pub(super) fn passed_capabilities(&self) -> Raw {
        if !self.capabilities.as_str().contains("tasks") {
            return self.capabilities.clone();
        }
        let mut capabilities = Object::or_empty(Some(&self.capabilities));
        capabilities.remove("tasks");
        let mut extensions = Object::or_empty(capabilities.remove("extensions").as_ref());
        extensions.remove(protocol::TASKS_EXTENSION);
        if !extensions.is_empty() {
            capabilities.set("extensions", extensions);
        }
        capabilities.into()
    }

    pub(super) fn session_with(&self, upstream: u64) -> Arc<OwnSession> {
        self.sessions.lock().entry(upstream).or_default().clone()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        for session in self.sessions.get_mut().values() {
            if let Ok(Some(link)) = session.try_lock().as_deref() {
                link.close("its client left");
            }
        }
    }
}

/// The one client of a gate that has only one. Servers are greeted in its era and with its
/// capabilities, so their handshake waits until it has spoken.
#[derive(Clone, Default)]
pub struct Owner(watch::Sender<Option<Arc<Client>>>);

impl Owner {
    /// Only the first client counts.
    pub fn introduce(&self, client: &Arc<Client>) {
        if self.0.borrow().is_none() {
            self.0.send_replace(Some(client.clone()));
        }
    }

    pub(super) async fn client(&self) -> Option<Arc<Client>> {
        self.0
            .subscribe()
            .wait_for(Option::is_some)
            .await
            .ok()?
            .clone()
    }
}

impl Leg {
    /// The parameters as a server of this era must get them; `id` doubles as the progress token.
    pub(super) fn params_for(&self, era: Era, id: u64, log_level: Option<LogLevel>) -> Object {
        let mut out = self.meta.clone();
        out.retain(|key| {
            let of_new_era = [
                meta::VERSION,
                meta::CLIENT_INFO,
                meta::CAPABILITIES,
                meta::LOG_LEVEL,
            ];
            !of_new_era.contains(&key) && fold_case(key) != meta::CALLER
        });
        if out.remove(meta::PROGRESS).is_some() {
            out.set(meta::PROGRESS, id.to_string());
        }
        if let Some(caller) = &self.caller {
            out.set(meta::CALLER, caller.clone());
        }
        if era == Era::New {
            let client = self.client.as_deref();
            let info = client.and_then(|client| client.info.clone());
            out.set(meta::VERSION, Raw::string(protocol::NEW_VERSION));
            out.set(
                meta::CLIENT_INFO,
                info.unwrap_or(Raw::literal(protocol::IMPLEMENTATION)),
            );
            out.set(
                meta::CAPABILITIES,
                client.map_or(Raw::EMPTY_OBJECT, Client::passed_capabilities),
            );
            if let Some(level) = log_level {
                out.set(meta::LOG_LEVEL, Raw::string(level.name()));
            }
        }
        let mut params = self.params.clone();
        params.retain(|key| !matches!(&*fold_case(key), "_meta" | "task"));
        if !out.is_empty() {
            params.set("_meta", out);
        }
        params
    }

    pub(super) async fn cancelled(&self) {
        match &self.cancel {
            Some(token) => token.cancelled().await,
            None => std::future::pending().await,
        }
    }
}
