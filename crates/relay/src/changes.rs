//! Tells clients of changed lists and updated resources: unasked in the old era, by subscription in the new.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use askfirst_gate::Caller;
use askfirst_mcp::protocol::meta;
use askfirst_mcp::{Era, Event, FromServer, Object, Raw, Subscription, Upstream, message};
use futures_util::future::select_all;
use futures_util::stream::{self, BoxStream, StreamExt};
use parking_lot::Mutex;
use tokio::sync::{broadcast, watch};

use crate::request::{Request, invalid_params};
use crate::session::{self, Session};
use crate::{Answer, Outbox, Relay};

const TOOLS: &str = "notifications/tools/list_changed";
const PROMPTS: &str = "notifications/prompts/list_changed";
const RESOURCES: &str = "notifications/resources/list_changed";
const UPDATED: &str = "notifications/resources/updated";
const FILTERS: [(&str, &str); 3] = [
    ("toolsListChanged", TOOLS),
    ("promptsListChanged", PROMPTS),
    ("resourcesListChanged", RESOURCES),
];
const MAX_SUBSCRIPTIONS: usize = 1000;

/// The changes that a client wants to hear of.
pub(crate) struct Interests {
    lists: Vec<&'static str>,
    resources: Mutex<HashMap<String, Vec<Subscription>>>,
}

impl Interests {
    pub fn in_all_lists() -> Self {
        Self {
            lists: vec![TOOLS, PROMPTS, RESOURCES],
            resources: Mutex::default(),
        }
    }

    fn include(&self, method: &str, params: &Object) -> bool {
        // An update may name a part of what was subscribed to.
        let is_within = |uri: &str, whole: &str| {
            uri.strip_prefix(whole).is_some_and(|rest| {
                rest.is_empty() || whole.ends_with('/') || rest.starts_with(['/', '#', '?'])
            })
        };
        match params.text("uri").filter(|_| method == UPDATED) {
            Some(uri) => self
                .resources
                .lock()
                .keys()
                .any(|whole| is_within(&uri, whole)),
            None => self.lists.contains(&method),
        }
    }
}

impl Relay {
    pub(crate) async fn listen(&self, request: &Request) -> Answer {
        let filter = request
            .params
            .get("notifications")
            .filter(|filter| filter.is_object());
        let filter = Object::or_empty(Some(
            filter.ok_or_else(|| invalid_params("`notifications` must be an object"))?,
        ));
        if filter.get("taskIds").is_some() {
            // Tasks are polled, so these are left out of what is agreed.
            request.require_tasks()?;
        }
        let mut changes = Changes::stream(self, &request.caller);
        let mut interests = Interests {
            lists: Vec::new(),
            resources: Mutex::default(),
        };
        let mut agreed = Object::default();
        for (flag, method) in FILTERS {
            if let Some(wanted) = filter.get(flag).filter(|wanted| wanted.as_str() == "true") {
                interests.lists.push(method);
                agreed.set(flag, wanted.clone());
            }
        }
        if let Some(list) = filter.get("resourceSubscriptions") {
            for uri in list
                .elements()
                .unwrap_or_default()
                .iter()
                .filter_map(Raw::text)
            {
                self.subscribe(request, &interests, &uri).await?;
            }
            agreed.set("resourceSubscriptions", list.clone());
        }
        let tagged = |params: Object| {
            let tag =
                Object::or_empty(params.get("_meta")).with(meta::SUBSCRIPTION, request.id.clone());
            params.with("_meta", tag)
        };
        let acknowledgement = tagged(Object::default().with("notifications", agreed));
        request
            .notify("notifications/subscriptions/acknowledged", &acknowledgement)
            .await;
        loop {
            tokio::select! {
                Some((method, params)) = changes.next() => if interests.include(&method, &params) {
                    request.notify(&method, &tagged(params)).await;
                },
                () = request.abandoned.cancelled() => break,
                () = self.0.closing.cancelled() => break,
            }
        }
        Ok(tagged(Object::default()))
    }

    pub(crate) async fn change_subscription(&self, request: &Request) -> Answer {
        let uri = request.text("uri")?;
        let session = request
            .session
            .as_ref()
            .ok_or_else(|| invalid_params("a subscription needs a session"))?;
        if request.method == "resources/subscribe" {
            self.subscribe(request, &session.interests, &uri).await?;
        } else {
            session.interests.resources.lock().remove(&*uri);
        }
        Ok(Object::default())
    }

    async fn subscribe(
        &self,
        request: &Request,
        interests: &Interests,
        uri: &str,
    ) -> Result<(), Raw> {
        if interests.resources.lock().len() >= MAX_SUBSCRIPTIONS {
            return Err(invalid_params(format!(
                "a client may subscribe to at most {MAX_SUBSCRIPTIONS} resources"
            )));
        }
        let mut held = Vec::new();
        for server in self.resource_owners(request, uri).await {
            held.push(server.subscribe(uri).await);
        }
        interests.resources.lock().insert(uri.to_owned(), held);
        Ok(())
    }

    /// Sends an old client all that belongs to no request, until it or the gate stops.
    pub(crate) fn keep_informed(
        &self,
        session: &Arc<Session>,
        caller: &Caller,
        outbox: Outbox,
    ) -> impl Future<Output = ()> + use<> {
        let (mut changes, session, closing) = (
            Changes::stream(self, caller),
            session.clone(),
            self.0.closing.clone(),
        );
        async move {
            let informing = async {
                let mut inbox = session.inbox.lock().await;
                loop {
                    let (method, params) = tokio::select! {
                        Some((method, params)) = changes.next() => {
                            if !session.interests.include(&method, &params) {
                                continue;
                            }
                            (method, params)
                        }
                        Some(event) = inbox.recv() => match event {
                            FromServer::Request { method, params, answer } => {
                                session.pass_request(&outbox, method, params, answer);
                                continue;
                            }
                            FromServer::Notification { method, params } => {
                                if !session::wants(Era::Old, session.log_level(), &method, &params) {
                                    continue;
                                }
                                (method, params)
                            }
                        },
                    };
                    let _ = outbox.send(message::request(None, &method, &params)).await;
                }
            };
            tokio::select! {
                () = informing => {}
                () = outbox.closed() => {}
                () = session.ended.cancelled() => {}
                () = closing.cancelled() => {}
            }
        }
    }
}

/// The changes in what one caller is offered.
struct Changes {
    relay: Relay,
    caller: Caller,
    /// Fires when the gate has taken in a new policy, a server's new tools, or much else.
    gate: watch::Receiver<()>,
    servers: Vec<(Upstream, broadcast::Receiver<Event>)>,
    /// A digest of the caller's tools; none once a server has said that they changed.
    tools: Option<u64>,
    is_first: bool,
    queue: VecDeque<(String, Object)>,
}

impl Changes {
    /// Notifications, as method and parameters, from now on.
    fn stream(relay: &Relay, caller: &Caller) -> BoxStream<'static, (String, Object)> {
        let servers = relay
            .servers(caller)
            .into_iter()
            .map(|server| (server.clone(), server.events()))
            .collect();
        let (relay, caller, gate) = (relay.clone(), caller.clone(), relay.registry().changes());
        let changes = Self {
            relay,
            caller,
            gate,
            servers,
            tools: None,
            is_first: true,
            queue: VecDeque::new(),
        };
        stream::unfold(changes, |mut changes| async {
            Some((changes.next().await, changes))
        })
        .boxed()
    }

    async fn next(&mut self) -> (String, Object) {
        if std::mem::take(&mut self.is_first) {
            self.tools = Some(self.digest().await);
        }
        loop {
            if let Some(notification) = self.queue.pop_front() {
                return notification;
            }
            tokio::select! {
                biased;
                (server, event) = next_event(&mut self.servers) => match event {
                    // The client is told once the gate has the new list, or it would fetch the old one.
                    Some(Event::Notification { method, .. }) if method == TOOLS => self.tools = None,
                    Some(Event::Notification { method, mut params }) => {
                        params.remove("_meta");
                        self.queue.push_back((method, params));
                    }
                    Some(Event::Connected) | None => self.lists_changed(&server),
                },
                Ok(()) = self.gate.changed() => {
                    let digest = self.digest().await;
                    if self.tools.replace(digest) != Some(digest) {
                        self.queue.push_back((TOOLS.to_owned(), Object::default()));
                    }
                    self.follow_policy();
                }
            }
        }
    }

    fn digest(&self) -> impl Future<Output = u64> + use<> {
        let (relay, caller) = (self.relay.clone(), self.caller.clone());
        async move {
            let mut hasher = DefaultHasher::new();
            relay
                .offered(&caller)
                .await
                .iter()
                .flatten()
                .for_each(|tool| tool.as_str().hash(&mut hasher));
            hasher.finish()
        }
    }

    fn follow_policy(&mut self) {
        let now = self.relay.servers(&self.caller);
        let (kept, gone): (Vec<_>, Vec<_>) = self
            .servers
            .drain(..)
            .partition(|(known, _)| now.iter().any(|it| it.is(known)));
        self.servers = kept;
        if !gone.is_empty() {
            self.queue
                .extend([PROMPTS, RESOURCES].map(|method| (method.to_owned(), Object::default())));
        }
        for server in now {
            if !self.servers.iter().any(|(known, _)| known.is(&server)) {
                self.servers.push((server.clone(), server.events()));
                self.lists_changed(&server);
            }
        }
    }

    fn lists_changed(&mut self, server: &Upstream) {
        for (capability, method) in [("prompts", PROMPTS), ("resources", RESOURCES)] {
            if server.info().is_some_and(|info| info.offers(&[capability])) {
                self.queue.push_back((method.to_owned(), Object::default()));
            }
        }
    }
}

/// `None` stands for events that were missed.
async fn next_event(
    servers: &mut [(Upstream, broadcast::Receiver<Event>)],
) -> (Upstream, Option<Event>) {
    let mut waits = Vec::new();
    for (server, events) in servers {
        waits.push(Box::pin(async {
            (server.clone(), events.recv().await.ok())
        }));
    }
    if waits.is_empty() {
        return std::future::pending().await;
    }
    select_all(waits).await.0
}
