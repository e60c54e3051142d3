//! The HTTP+SSE transport of 2024-11-05. All that the server says comes on one stream, whose first
//! event names the address to post to.

use std::sync::Arc;

use bytes::Bytes;
use http::header::{ACCEPT, CONTENT_TYPE};
use http::{HeaderMap, HeaderValue, Method, StatusCode};

use super::Failure;
use super::endpoint::{self, Endpoint};
use super::link::Link;
use crate::events::{Events, is_stream};
use crate::json::{Raw, Rope};
use crate::message::Message;

/// The name of the first event.
pub(super) const GREETING: &str = "endpoint";

/// Where a session's messages are posted.
pub(super) struct Outbox(Endpoint);

/// Opens a session. `None` if the server does not speak this transport.
pub(super) async fn open(endpoint: &Endpoint) -> Result<Option<(Outbox, Events)>, Failure> {
    let accept = HeaderMap::from_iter([(ACCEPT, HeaderValue::from_static("text/event-stream"))]);
    let response = endpoint.send(Method::GET, accept, Bytes::new()).await?;
    if let Some(failure) = endpoint::access_refused(&response) {
        return Err(failure);
    }
    if !is_stream(&response) {
        return Ok(None);
    }
    let mut events = Events::new(response, endpoint.limit);
    match events.next().await {
        Ok(Some(event)) if event.name == GREETING => {
            let target = endpoint.beside(String::from_utf8_lossy(&event.data).trim())?;
            Ok(Some((Outbox(target), events)))
        }
        _ => Ok(None),
    }
}

/// Passes on the stream's messages. The session ends with it.
pub(super) async fn listen(link: Arc<Link>, mut events: Events, limit: usize) {
    let cause = loop {
        match events.next().await {
            Ok(Some(event)) if matches!(&*event.name, "" | "message") => take(&link, event.data),
            Ok(Some(_)) => {}
            Ok(None) => break "its stream ended".to_owned(),
            Err(broken) => break endpoint::broken(broken, limit).message,
        }
    };
    link.close(cause);
}

fn take(link: &Arc<Link>, data: Vec<u8>) {
    let unreadable = |bytes: &[u8], why: &str| link.unreadable(bytes, bytes, why);
    match String::from_utf8(data).map(Raw::from) {
        Ok(text) => match Message::parse(&text) {
            Ok(message) => link.receive(message, None),
            Err(error) => {
                let why = format!("its message is malformed: {error}");
                unreadable(text.as_str().as_bytes(), &why);
            }
        },
        Err(error) => {
            unreadable(error.as_bytes(), "its message is not UTF-8");
        }
    }
}

impl Outbox {
    /// Success means only that the server has the message.
    pub async fn post(&self, link: &Link, message: Rope) -> Result<(), Failure> {
        let json = HeaderValue::from_static("application/json");
        let headers = HeaderMap::from_iter([(CONTENT_TYPE, json)]);
        let body = message.into_string().into();
        let response = self.0.send(Method::POST, headers, body).await?;
        if let Some(failure) = endpoint::access_refused(&response) {
            return Err(failure);
        }
        match response.status() {
            status if status.is_success() => Ok(()),
            StatusCode::NOT_FOUND | StatusCode::GONE => {
                link.close("it ended the session");
                Err(Failure::not_sent(link.cause()))
            }
            status => Err(endpoint::no_result(status)),
        }
    }
}
