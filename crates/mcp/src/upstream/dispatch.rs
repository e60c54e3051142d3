//! Takes each message from a server to whoever it is for.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::link::Link;
use super::{Event, Failure, FromServer};
use crate::json::{Object, Raw};
use crate::message::{self, Answer, Message, Reply};
use crate::protocol::{code, meta};

/// How many of its own requests a server may have open.
const MAX_ASKING: usize = 256;

impl Link {
    /// Never waits, so that a slow client cannot hold up a server. `stream` is the request on
    /// whose HTTP response the message came.
    pub(super) fn receive(self: &Arc<Self>, message: Message, stream: Option<u64>) {
        match message {
            Message::Response { id, answer } => {
                // Old servers turn down the probe of the new era under all sorts of ids.
                let handshake =
                    || (self.info.get().is_none() && answer.is_err()).then(|| self.oldest())?;
                let known = own_id(&id).filter(|id| self.pending.lock().contains_key(id));
                if let Some(id) = known
                    .or_else(handshake)
                    .or(stream.filter(|_| answer.is_err()))
                {
                    self.settle(id, Ok(answer));
                }
            }
            Message::Notification { method, params } => self.notified(method, params, stream),
            Message::Request { id, method, params } => self.asked(id, method, params, stream),
        }
    }

    /// Fails the request that a message which cannot be read was the response to.
    pub(super) fn unreadable(&self, head: &[u8], tail: &[u8], why: &str) -> bool {
        let is_request =
            memchr::memmem::find(head.get(..64).unwrap_or(head), b"\"method\"").is_some();
        let id = message::salvage_id(head, tail).filter(|_| !is_request);
        id.and_then(|id| own_id(&id))
            .is_some_and(|id| self.settle(id, Err(Failure::maybe_sent(why))))
    }

    fn settle(&self, id: u64, ending: Result<Answer, Failure>) -> bool {
        let pending = self.pending.lock().remove(&id);
        pending.is_some_and(|pending| pending.answer.send(ending).is_ok())
    }

    fn oldest(&self) -> Option<u64> {
        self.pending.lock().keys().min().copied()
    }

    fn notified(&self, method: String, mut params: Object, stream: Option<u64>) {
        let recipient = match method.as_str() {
            "notifications/progress" => {
                let id = params.get(meta::PROGRESS).and_then(own_id);
                let pending = self.pending.lock();
                let Some(request) = id.and_then(|id| pending.get(&id)) else {
                    return;
                };
                let Some(token) = request.progress_token.clone() else {
                    return;
                };
                params.set(meta::PROGRESS, token);
                request.events.clone()
            }
            "notifications/cancelled" => {
                let asked = params
                    .get("requestId")
                    .and_then(|id| self.asking.lock().remove(id.as_str()));
                return asked.iter().for_each(|token| token.cancel());
            }
            "notifications/subscriptions/acknowledged" => return,
            news if news.ends_with("/list_changed")
                || news == "notifications/resources/updated" =>
            {
                if let Some(events) = &self.events {
                    let _ = events.send(Event::Notification { method, params });
                }
                return;
            }
            _ => self.recipient(stream),
        };
        if let Some(recipient) = recipient {
            let _ = recipient.try_send(FromServer::Notification { method, params });
        }
    }

    fn asked(self: &Arc<Self>, id: Raw, method: String, params: Object, stream: Option<u64>) {
        let withdrawn = self.closed.child_token();
        {
            let mut asking = self.asking.lock();
            if asking.len() >= MAX_ASKING {
                return;
            }
            asking.insert(id.to_string(), withdrawn.clone());
        }
        let recipient = self.recipient(stream);
        let link = self.clone();
        tokio::spawn(async move {
            let answering = async {
                match method.as_str() {
                    "ping" => Ok(Object::default()),
                    _ => ask_client(recipient.as_ref(), method, params)
                        .await
                        .map(Reply::into_members),
                }
            };
            if let Some(answer) = withdrawn.run_until_cancelled(answering).await {
                let _ = link.post(message::response(&id, &answer)).await;
            }
            link.asking.lock().remove(id.as_str());
        });
    }

    /// Whom a message that names no request is for. Where the open requests are of several
    /// callers it is for nobody, since one person must not get another's prompt or log.
    fn recipient(&self, stream: Option<u64>) -> Option<mpsc::Sender<FromServer>> {
        let pending = self.pending.lock();
        if let Some(request) = stream.and_then(|id| pending.get(&id)) {
            return request.events.clone().or_else(|| self.sole_inbox.clone());
        }
        let open = || pending.iter().filter(|(_, request)| request.is_for_caller);
        let newest = open()
            .filter(|(_, request)| request.events.is_some())
            .max_by_key(|(id, _)| **id);
        let Some((_, newest)) = newest else {
            return self.sole_inbox.clone();
        };
        let identity = newest.client.as_ref().map(|client| &client.identity);
        let one_caller = self.sole_inbox.is_some()
            || open()
                .all(|(_, other)| other.client.as_ref().map(|client| &client.identity) == identity);
        newest.events.clone().filter(|_| one_caller)
    }
}

/// Puts a server's request to a client.
pub(super) async fn ask_client(
    client: Option<&mpsc::Sender<FromServer>>,
    method: String,
    params: Object,
) -> Answer {
    let unanswered = message::error(
        code::METHOD_NOT_FOUND,
        format!("no client can answer {method}"),
    );
    let (answer, answered) = oneshot::channel();
    if let Some(client) = client {
        let _ = client
            .send(FromServer::Request {
                method,
                params,
                answer,
            })
            .await;
        return answered.await.unwrap_or(Err(unanswered));
    }
    Err(unanswered)
}

/// One of our ids, also when a server hands it back as a string.
fn own_id(id: &Raw) -> Option<u64> {
    id.as_str().trim_matches('"').parse().ok()
}
