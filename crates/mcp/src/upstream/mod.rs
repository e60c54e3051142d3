//! The gate as a client of one MCP server.

mod connector;
mod dispatch;
mod endpoint;
mod handshake;
mod http_transport;
mod inherit;
mod input;
mod leg;
mod link;
mod outcome;
mod process;
mod rounds;
mod sse;
mod stdio;
mod subscriptions;
mod supervisor;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::broadcast;
use tokio::time::Instant;
use tokio_util::sync::DropGuard;

pub use input::Stall;
pub use leg::{Client, FromServer, Leg, Owner};
pub use outcome::{Failure, FailureKind, Outcome};
pub use subscriptions::Subscription;
use supervisor::{State, Supervisor};

use crate::headers::Mirrored;
use crate::json::{Object, Raw, fold_case};
use crate::message;
use crate::protocol::{Era, code};

/// A server, for all but calling its tools. It is stopped when the last handle is dropped.
#[derive(Clone)]
pub struct Upstream {
    supervisor: Arc<Supervisor>,
    _running: Arc<DropGuard>,
}

/// The only way to send `tools/call`.
#[derive(Clone)]
pub struct ToolCaller(Upstream);

#[derive(Clone)]
pub enum Connection {
    /// The process gets `env` and, of the gate's own environment, only the likes of `PATH`.
    Stdio {
        command: String,
        args: Vec<String>,
        env: Vec<(String, String)>,
        cwd: Option<PathBuf>,
    },
    Http {
        url: String,
        headers: Vec<(String, String)>,
        token: Option<TokenSource>,
    },
}

/// Gives the bearer token for a request, if there is one. After a 401 it is asked again, and is
/// passed the token that was refused (empty if none was sent).
pub type TokenSource =
    Arc<dyn Fn(Option<String>) -> BoxFuture<'static, Result<Option<String>, String>> + Send + Sync>;

#[derive(Clone)]
pub struct Options {
    /// The largest message that the server may send, in bytes.
    pub max_message: usize,
    /// How long its handshake, or the reading of one list, may take.
    pub start_timeout: Duration,
    pub stall: Stall,
    pub owner: Option<Owner>,
}

impl Options {
    /// A server that is given long for a call is given as long to start, and to work without reading.
    pub fn allowing_calls_of(mut self, timeout: Duration) -> Self {
        self.start_timeout = self.start_timeout.max(timeout);
        self.stall.busy = self.stall.busy.max(timeout);
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_message: 32 << 20,
            start_timeout: Duration::from_secs(60),
            stall: Stall {
                idle: Duration::from_secs(15),
                busy: Duration::from_secs(600),
            },
            owner: None,
        }
    }
}

/// What a server said of itself.
#[derive(Debug)]
pub struct ServerInfo {
    pub era: Era,
    pub version: String,
    pub capabilities: Raw,
    pub instructions: Option<String>,
}

impl ServerInfo {
    /// Whether it declares the capability at this path, such as `["resources", "subscribe"]`.
    pub fn offers(&self, path: &[&str]) -> bool {
        self.capabilities
            .at(path)
            .is_some_and(|value| !matches!(value.as_str(), "false" | "null"))
    }
}

/// News of a server that concerns no one request.
#[derive(Debug, Clone)]
pub enum Event {
    /// It has been connected, for the first time or again, and its lists may have changed.
    Connected,
    /// A list has changed, or a resource was updated.
    Notification { method: String, params: Object },
}

impl Event {
    pub fn may_change_tools(&self) -> bool {
        match self {
            Self::Connected => true,
            Self::Notification { method, .. } => method == "notifications/tools/list_changed",
        }
    }
}

impl ToolCaller {
    /// Calls a tool with `arguments`, a verified JSON object. A call that may have arrived is
    /// never sent again. Dropping the future cancels the call.
    pub async fn call(&self, name: &str, arguments: &str, mut leg: Leg) -> Outcome {
        // A case-blind server must find nothing else to take for the name or the arguments.
        let rest = std::mem::take(&mut leg.params);
        leg.params.set("name", Raw::string(name));
        leg.params.set("arguments", arguments.to_owned());
        for (key, value) in rest
            .iter()
            .filter(|(key, _)| !matches!(&*fold_case(key), "name" | "arguments"))
        {
            leg.params.push(key.to_owned(), value.clone());
        }
        self.0.supervisor.perform("tools/call", leg).await
    }
}

impl Upstream {
    /// Returns at once and connects in the background. It must be called within a Tokio runtime.
    pub fn start(name: &str, connection: Connection, options: Options) -> (Self, ToolCaller) {
        let supervisor = Supervisor::start(name, connection, options);
        let upstream = Self {
            _running: Arc::new(supervisor.stop.clone().drop_guard()),
            supervisor,
        };
        (upstream.clone(), ToolCaller(upstream))
    }

    pub fn name(&self) -> &str {
        &self.supervisor.name
    }

    /// Whether both are handles of the same started server.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.supervisor, &other.supervisor)
    }

    /// Waits until the server is connected or an attempt has failed. Attempts go on after that.
    pub async fn ready(&self) -> Result<Arc<ServerInfo>, Failure> {
        let link = self
            .supervisor
            .link()
            .await
            .map_err(|failure| failure.at(self.name()))?;
        link.info
            .get()
            .cloned()
            .ok_or_else(|| Failure::not_sent("it is not connected").at(self.name()))
    }

    /// Tries a server that is down again now, whatever its back-off, and says whether it is up.
    pub async fn revive(&self) -> bool {
        self.supervisor.link_for(&Leg::default()).await.is_ok()
    }

    /// Fails if no request can reach the server now.
    pub async fn check_reachable(&self) -> Result<(), Failure> {
        let pinging = async {
            let link = self.supervisor.link_for(&Leg::default()).await?;
            // The end of a process or a stream is noticed without asking.
            if matches!(link.transport, link::Transport::Http(_)) {
                let _ = link.ping().await?;
            }
            Ok::<_, Failure>(())
        };
        match pinging.await {
            Err(failure) if failure.kind == FailureKind::Unreachable => {
                Err(failure.at(self.name()))
            }
            _ => Ok(()),
        }
    }

    /// What the server said of itself, if it is connected now.
    pub fn info(&self) -> Option<Arc<ServerInfo>> {
        match &*self.supervisor.state.borrow() {
            State::Ready(link) => link.info.get().cloned(),
            _ => None,
        }
    }

    pub fn events(&self) -> broadcast::Receiver<Event> {
        self.supervisor.events.subscribe()
    }

    /// Every tool's definition, in the server's order.
    pub async fn list_tools(&self) -> Result<Vec<Raw>, Failure> {
        let tools = self.list("tools/list", "tools", Leg::default()).await?;
        let mirrored = tools.iter().filter_map(|tool| {
            let arguments = Some(Mirrored::of(tool.as_str())).filter(|found| !found.is_empty())?;
            Some((tool.at(&["name"])?.text()?.into_owned(), arguments))
        });
        *self.supervisor.mirrored.write() = mirrored.collect();
        Ok(tools)
    }

    /// The items under `key` of every page of a list; none if the server has no such method.
    pub async fn list(&self, method: &str, key: &str, leg: Leg) -> Result<Vec<Raw>, Failure> {
        self.ready().await?;
        let patience = self.supervisor.options.start_timeout;
        let pages = tokio::time::timeout(patience, self.pages(method, key, leg)).await;
        pages.unwrap_or_else(|_| {
            Err(self.bad_list(method, &format!("no answer within {patience:?}")))
        })
    }

    async fn pages(&self, method: &str, key: &str, mut leg: Leg) -> Result<Vec<Raw>, Failure> {
        let limit = self.supervisor.options.max_message;
        let (mut items, mut cursors, mut size) = (Vec::new(), HashSet::new(), 0);
        leg.params.remove("cursor");
        loop {
            let page = match self.request(method, leg.clone()).await {
                Outcome::Error(error)
                    if message::error_code(&error) == Some(code::METHOD_NOT_FOUND) =>
                {
                    return Ok(items);
                }
                Outcome::Failed(failure) => return Err(failure),
                other => other
                    .into_result()
                    .map_err(|failure| self.bad_list(method, &failure.message))?,
            };
            size += page.raw().as_str().len();
            if size > limit {
                return Err(self.bad_list(method, &too_large(limit)));
            }
            // Its items are put together with other servers', which broken JSON would spoil.
            let listed = page
                .members()
                .get(key)
                .filter(|list| is_json(list))
                .and_then(|list| list.elements().ok());
            let listed = listed
                .ok_or_else(|| self.bad_list(method, &format!("`{key}` is not a JSON array")))?;
            let cursor = page
                .members()
                .get("nextCursor")
                .filter(|cursor| cursor.text().is_some());
            if cursor.is_some_and(|cursor| !cursors.insert(cursor.to_string())) {
                // An empty cursor is a valid one, but some servers end their list with it.
                return match cursors.contains("\"\"") {
                    true => Ok(items),
                    false => Err(self.bad_list(method, "its pages go round in a circle")),
                };
            }
            items.extend(listed);
            let Some(cursor) = cursor else {
                return Ok(items);
            };
            leg.params.set("cursor", cursor.clone());
        }
    }

    fn bad_list(&self, method: &str, why: &str) -> Failure {
        Failure::not_sent(format!("{method} failed: {why}")).at(self.name())
    }

    /// Any request but `tools/call`, with the parameters in `leg`.
    pub async fn request(&self, method: &str, leg: Leg) -> Outcome {
        match refuse_tool_call(method) {
            Ok(()) => self.supervisor.perform(method, leg).await,
            Err(failure) => Outcome::Failed(failure),
        }
    }

    /// Any notification but `tools/call`. The new era has none to pass on, so there it is dropped.
    pub async fn notify(&self, method: &str, leg: Leg) -> Result<(), Failure> {
        refuse_tool_call(method)?;
        let link = self.supervisor.link_for(&leg).await?;
        match link.era() {
            Era::Old => link.post(message::request(None, method, &leg.params)).await,
            Era::New => Ok(()),
        }
    }

    /// Tells an old server the leg's log level now, and not with its next request.
    pub async fn set_log_level(&self, leg: &Leg) {
        if let (Some(level), Ok(link)) = (leg.log_level, self.supervisor.link_for(leg).await) {
            link.want_logs(level).await;
        }
    }

    pub async fn subscribe(&self, uri: &str) -> Subscription {
        self.supervisor.subscribe(uri).await
    }

    /// Closes the server's input, then sends its whole process group TERM, then KILL.
    pub async fn shutdown(&self) {
        self.supervisor.stop.cancel();
        self.supervisor.tasks.close();
        self.supervisor.tasks.wait().await;
    }
}

fn refuse_tool_call(method: &str) -> Result<(), Failure> {
    match &*fold_case(method.trim()) {
        "tools/call" => Err(Failure::not_sent(
            "a tool is called only with the gate's permit",
        )),
        _ => Ok(()),
    }
}

fn is_json(text: &Raw) -> bool {
    serde_json::from_str::<&serde_json::value::RawValue>(text.as_str()).is_ok()
}

fn too_large(limit: usize) -> String {
    format!("its message is larger than the limit of {limit} bytes (`limits.message`)")
}

/// Pauses that double from 50 ms to 30 s, and start over after a stretch of health.
struct Backoff {
    pause: Duration,
    last_try: Instant,
}

impl Backoff {
    const FIRST: Duration = Duration::from_millis(50);
    const LONGEST: Duration = Duration::from_secs(30);

    fn new() -> Self {
        Self {
            pause: Self::FIRST,
            last_try: Instant::now(),
        }
    }

    async fn wait(&mut self) {
        if self.last_try.elapsed() > Self::LONGEST * 3 {
            self.pause = Self::FIRST;
        }
        let pause = self.pause;
        self.pause = (pause * 2).min(Self::LONGEST);
        self.last_try = Instant::now();
        tokio::time::sleep(pause).await;
    }
}
