//! The Streamable HTTP transport.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use http::header::CONTENT_TYPE;
use http::{HeaderMap, HeaderValue, Method, StatusCode};
use reqwest::Response;
use tokio::time::{sleep, timeout};

use super::endpoint::{self, Endpoint};
use super::link::Link;
use super::{Backoff, Failure, sse};
use crate::events::{Broken, Events, is_stream};
use crate::headers;
use crate::json::{Object, Raw, Rope};
use crate::message::{self, Answer, Message};
use crate::protocol::{self, Era};

/// How long a stream may stay open after its response and still have its connection reused.
const DRAIN: Duration = Duration::from_secs(1);
/// The pause before a broken stream is picked up again, unless the server names one.
const RETRY: Duration = Duration::from_secs(1);

pub(super) struct Session {
    endpoint: Endpoint,
    id: OnceLock<HeaderValue>,
    seems_older: AtomicBool,
}

impl Session {
    pub fn new(endpoint: Endpoint) -> Self {
        Self {
            endpoint,
            id: OnceLock::new(),
            seems_older: AtomicBool::new(false),
        }
    }

    /// Whether the server met the greeting as one on the HTTP+SSE transport would.
    pub fn seems_older(&self) -> bool {
        self.seems_older.load(Relaxed)
    }

    pub async fn request(
        &self,
        link: &Arc<Link>,
        era: Era,
        id: u64,
        method: &str,
        params: &Object,
        mut extra: HeaderMap,
    ) -> Result<Answer, Failure> {
        if era == Era::New {
            extra.insert(
                headers::VERSION,
                HeaderValue::from_static(protocol::NEW_VERSION),
            );
            extra.extend(headers::encode(method).map(|value| (headers::METHOD, value)));
            let name = headers::named_by(method).and_then(|key| params.text(key));
            extra.extend(
                name.and_then(|name| headers::encode(&name))
                    .map(|value| (headers::NAME, value)),
            );
        }
        let response = self
            .send(link, extra, message::request(Some(id), method, params))
            .await?;
        if method == "initialize"
            && let Some(session) = response.headers().get(headers::SESSION)
        {
            self.id.get_or_init(|| session.clone());
        }
        if let Some(failure) = endpoint::access_refused(&response) {
            return Err(failure);
        }
        if is_stream(&response) {
            return Box::pin(self.follow(link, era, id, response)).await;
        }
        let status = response.status();
        if method == "initialize" && matches!(status.as_u16(), 400 | 404 | 405) {
            self.seems_older.store(true, Relaxed);
        }
        let message = parse(self.endpoint.text(response).await?);
        match message {
            _ if self.is_lost(status, &message) => {
                link.close("it ended the session");
                Err(Failure::not_sent(link.cause()))
            }
            Ok(Message::Response { answer, .. }) if status.is_success() || answer.is_err() => {
                Ok(answer)
            }
            Err(failure) if status == StatusCode::OK => Err(failure),
            _ => Err(endpoint::no_result(status)),
        }
    }

    pub async fn post(&self, link: &Link, message: Rope) -> Result<(), Failure> {
        let status = self.send(link, HeaderMap::new(), message).await?.status();
        status
            .is_success()
            .then_some(())
            .ok_or_else(|| Failure::not_sent(format!("it answered HTTP {status}")))
    }

    /// Hears what an old server says outside any request. `opened` is dropped after the first try.
    pub async fn listen(&self, link: &Arc<Link>, opened: tokio::sync::oneshot::Sender<()>) {
        let mut opened = Some(opened);
        let mut last_id = None;
        let mut backoff = Backoff::new();
        let mut has_streamed = false;
        loop {
            let response = self.get(link, last_id.as_deref()).await;
            opened.take();
            match response {
                Ok(response) if is_stream(&response) => {
                    has_streamed = true;
                    let mut events = Events::new(response, self.endpoint.limit);
                    let _ = self.read(link, None, &mut events).await;
                    last_id = events.last_id.or(last_id);
                }
                Ok(response) if has_streamed && matches!(response.status().as_u16(), 400 | 404) => {
                    return link.close("it ended the session");
                }
                Ok(_) if !has_streamed => return,
                _ => {}
            }
            backoff.wait().await;
        }
    }

    /// Tells an old server that the session is over.
    pub async fn end(&self, link: &Link) {
        if self.id.get().is_some() {
            let headers = self.with_session(link, HeaderMap::new());
            let _ = timeout(
                DRAIN,
                self.endpoint.send(Method::DELETE, headers, Bytes::new()),
            )
            .await;
        }
    }

    /// The specification says 404; servers built from the SDKs' examples say 400.
    fn is_lost(&self, status: StatusCode, message: &Result<Message, Failure>) -> bool {
        let names_session = || match message {
            Ok(Message::Response {
                answer: Err(error), ..
            }) => message::error_text(error)
                .to_lowercase()
                .contains("session"),
            _ => false,
        };
        self.id.get().is_some()
            && (status == StatusCode::NOT_FOUND
                || (status == StatusCode::BAD_REQUEST && names_session()))
    }

    /// Reads a response stream. Picking a broken one up again does not send the request again.
    async fn follow(
        &self,
        link: &Arc<Link>,
        era: Era,
        id: u64,
        mut response: Response,
    ) -> Result<Answer, Failure> {
        let (mut last_id, mut retry) = (None, RETRY);
        loop {
            let mut events = Events::new(response, self.endpoint.limit);
            let broken = match self.read(link, Some(id), &mut events).await? {
                Ok(answer) => {
                    tokio::spawn(timeout(DRAIN, async move {
                        while let Ok(Some(_)) = events.next().await {}
                    }));
                    return Ok(answer);
                }
                Err(broken) => broken,
            };
            last_id = events.last_id.or(last_id);
            retry = events.retry.unwrap_or(retry);
            if era == Era::New || last_id.is_none() {
                return Err(broken);
            }
            sleep(retry).await;
            let resumed = self.get(link, last_id.as_deref()).await.ok();
            response = resumed.filter(is_stream).ok_or(broken)?;
        }
    }

    /// Passes on a stream's messages until the response to `id`. The inner error is a stream that
    /// broke off; the outer one is final.
    async fn read(
        &self,
        link: &Arc<Link>,
        id: Option<u64>,
        events: &mut Events,
    ) -> Result<Result<Answer, Failure>, Failure> {
        let failure = |broken| endpoint::broken(broken, self.endpoint.limit);
        loop {
            let event = match events.next().await {
                Ok(Some(event)) => event,
                Ok(None) => {
                    return Ok(Err(Failure::maybe_sent(
                        "its stream ended without a result",
                    )));
                }
                Err(broken @ Broken::Connection(_)) => return Ok(Err(failure(broken))),
                Err(broken @ Broken::TooLarge) => return Err(failure(broken)),
            };
            // Some servers open their stream whatever the method.
            if event.name == sse::GREETING && link.info.get().is_none() {
                self.seems_older.store(true, Relaxed);
                return Err(Failure::not_sent("it does not speak Streamable HTTP"));
            }
            match parse(String::from_utf8(event.data).ok()) {
                Ok(Message::Response {
                    id: answered,
                    answer,
                }) if id.is_some_and(|id| answered.as_str().parse() == Ok(id)) => {
                    return Ok(Ok(answer));
                }
                Ok(message) => link.receive(message, id),
                // Old servers open a stream with an empty event.
                Err(_) => {}
            }
        }
    }

    async fn send(
        &self,
        link: &Link,
        mut headers: HeaderMap,
        message: Rope,
    ) -> Result<Response, Failure> {
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        let headers = self.with_session(link, headers);
        self.endpoint
            .send(Method::POST, headers, message.into_string().into())
            .await
    }

    async fn get(&self, link: &Link, last_id: Option<&str>) -> Result<Response, Failure> {
        let mut headers = self.with_session(link, HeaderMap::new());
        if let Some(Ok(last)) = last_id.map(HeaderValue::from_str) {
            headers.insert("last-event-id", last);
        }
        self.endpoint.send(Method::GET, headers, Bytes::new()).await
    }

    fn with_session(&self, link: &Link, mut headers: HeaderMap) -> HeaderMap {
        if let Some(info) = link.info.get().filter(|info| info.era == Era::Old) {
            headers
                .extend(headers::encode(&info.version).map(|version| (headers::VERSION, version)));
            headers.extend(self.id.get().map(|id| (headers::SESSION, id.clone())));
        }
        headers
    }
}

fn parse(text: Option<String>) -> Result<Message, Failure> {
    let text = text.ok_or_else(|| Failure::maybe_sent("its message is not UTF-8"))?;
    Message::parse(&Raw::from(text))
        .map_err(|error| Failure::maybe_sent(format!("its message is malformed: {error}")))
}
