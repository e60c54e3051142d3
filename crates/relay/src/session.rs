//! What the old era remembers of a client between requests.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use askfirst_gate::Caller;
use askfirst_gate::internal::prelude::*;
use askfirst_mcp::message::{self, Answer};
use askfirst_mcp::protocol::{OLD_VERSIONS, code};
use askfirst_mcp::{Client, Era, FromServer, LogLevel, Object, Raw};
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::Outbox;
use crate::changes::Interests;

/// How many of a server's messages wait for a client that is not reading. Later notifications are dropped.
pub(crate) const BACKLOG: usize = 1024;

pub(crate) struct Session {
    /// How the log names it.
    pub conversation: String,
    client: Mutex<Arc<Client>>,
    /// What servers say outside any request.
    pub inbox: tokio::sync::Mutex<mpsc::Receiver<FromServer>>,
    pub interests: Interests,
    /// The calls, with their revisions, for which the client is showing an approval prompt.
    pub prompts: Mutex<HashSet<(String, u32)>>,
    pub ended: CancellationToken,
    log_level: Mutex<Option<LogLevel>>,
    /// The client's open requests, and ours, by id.
    theirs: Mutex<HashMap<String, CancellationToken>>,
    ours: Mutex<HashMap<String, oneshot::Sender<Answer>>>,
    next_id: AtomicU64,
}

pub(crate) fn client(
    caller: &Caller,
    era: Era,
    capabilities: Raw,
    info: Option<Raw>,
    inbox: Option<mpsc::Sender<FromServer>>,
) -> Arc<Client> {
    let identity = caller.identity();
    Arc::new(Client::new(era, capabilities, info, identity.into(), inbox))
}

impl Session {
    pub fn new(caller: &Caller, conversation: String) -> Arc<Self> {
        let (sender, inbox) = mpsc::channel(BACKLOG);
        Arc::new(Self {
            conversation,
            client: Mutex::new(client(
                caller,
                Era::Old,
                Raw::EMPTY_OBJECT,
                None,
                Some(sender),
            )),
            inbox: tokio::sync::Mutex::new(inbox),
            interests: Interests::in_all_lists(),
            prompts: Mutex::default(),
            ended: CancellationToken::new(),
            log_level: Mutex::default(),
            theirs: Mutex::default(),
            ours: Mutex::default(),
            next_id: AtomicU64::new(1),
        })
    }

    /// Takes the client's word for itself from the parameters of `initialize`.
    pub fn initialize(&self, params: &Object) {
        let capabilities = params
            .get("capabilities")
            .filter(|value| value.is_object())
            .cloned();
        let info = params
            .get("clientInfo")
            .filter(|value| value.is_object())
            .cloned();
        let mut client = self.client.lock();
        let (identity, inbox) = (client.identity.clone(), client.inbox.clone());
        let mut introduced = Client::new(
            Era::Old,
            capabilities.unwrap_or(Raw::EMPTY_OBJECT),
            info,
            identity,
            inbox,
        );
        let asked = params.text("protocolVersion").unwrap_or_default();
        if let Some(version) = OLD_VERSIONS.into_iter().find(|known| *known == asked) {
            introduced.old_version = version;
        }
        *client = Arc::new(introduced);
    }

    pub fn client(&self) -> Arc<Client> {
        self.client.lock().clone()
    }

    pub fn log_level(&self) -> Option<LogLevel> {
        *self.log_level.lock()
    }

    pub fn set_log_level(&self, level: LogLevel) {
        *self.log_level.lock() = Some(level);
    }

    /// Lets the client cancel a request of its own, for as long as the result lives.
    pub fn track(self: &Arc<Self>, id: &Raw, cancelled: &CancellationToken) -> Tracked {
        self.theirs.lock().insert(id.to_string(), cancelled.clone());
        Tracked {
            session: self.clone(),
            id: id.clone(),
        }
    }

    pub fn open_requests(&self) -> usize {
        self.theirs.lock().len()
    }

    pub fn cancel(&self, id: &Raw) {
        if let Some(cancelled) = self.theirs.lock().get(id.as_str()) {
            cancelled.cancel();
        }
    }

    pub fn cancel_all(&self) {
        self.theirs
            .lock()
            .values()
            .for_each(CancellationToken::cancel);
    }

    /// Sends the client a request, and withdraws it if the future is dropped.
    pub async fn ask(&self, outbox: &Outbox, method: &str, params: &Object) -> Answer {
        if method != "ping" && !self.client().takes(method) {
            return Err(unsupported(method));
        }
        let id = self.next_id.fetch_add(1, Relaxed);
        let (answer, answered) = oneshot::channel();
        self.ours.lock().insert(id.to_string(), answer);
        let _asking = Asking {
            session: self,
            outbox,
            id,
        };
        let answering = async {
            outbox
                .send(message::request(Some(id), method, params))
                .await
                .ok()?;
            answered.await.ok()
        };
        let answer = self.ended.run_until_cancelled(answering).await.flatten();
        answer.unwrap_or_else(|| Err(message::error(code::INTERNAL, "the client has left")))
    }

    pub fn answered(&self, id: &Raw, answer: Answer) {
        if let Some(waiting) = self.ours.lock().remove(id.as_str()) {
            let _ = waiting.send(answer);
        }
    }

    /// Passes a server's request on in the background, so that its other messages are not held up.
    pub fn pass_request(
        self: &Arc<Self>,
        outbox: &Outbox,
        method: String,
        params: Object,
        mut answer: oneshot::Sender<Answer>,
    ) {
        let (session, outbox) = (self.clone(), outbox.clone());
        tokio::spawn(async move {
            tokio::select! {
                given = session.ask(&outbox, &method, &params) => drop(answer.send(given)),
                () = answer.closed() => {}
            }
        });
    }
}

pub(crate) struct Tracked {
    session: Arc<Session>,
    id: Raw,
}

impl Drop for Tracked {
    fn drop(&mut self) {
        self.session.theirs.lock().remove(self.id.as_str());
    }
}

struct Asking<'a> {
    session: &'a Session,
    outbox: &'a Outbox,
    id: u64,
}

impl Drop for Asking<'_> {
    fn drop(&mut self) {
        if self
            .session
            .ours
            .lock()
            .remove(&self.id.to_string())
            .is_some()
        {
            let params = Object::default().with("requestId", self.id.to_string());
            let _ =
                self.outbox
                    .try_send(message::request(None, "notifications/cancelled", &params));
        }
    }
}

pub(crate) fn unsupported(method: &str) -> Raw {
    message::error(
        code::METHOD_NOT_FOUND,
        format!("the client does not support {method}"),
    )
}

/// Whether a client wants a server's notification. Only these few reach it: the gate speaks for itself on the rest.
pub(crate) fn wants(era: Era, log_level: Option<LogLevel>, method: &str, params: &Object) -> bool {
    match (method, log_level) {
        ("notifications/progress", _) => true,
        ("notifications/message", Some(mildest)) => params
            .text("level")
            .and_then(|name| LogLevel::parse(&name))
            .is_none_or(|level| level >= mildest),
        ("notifications/message" | "notifications/elicitation/complete", _) => era == Era::Old,
        _ => false,
    }
}
