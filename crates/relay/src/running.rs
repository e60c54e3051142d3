//! A request that is under way at a server, and what the server and the client say to each other meanwhile.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use askfirst_mcp::protocol::meta;
use askfirst_mcp::{Era, FromServer, Leg, Object, Outcome, Raw, Reply, message};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::request::{Request, internal, invalid_params};
use crate::state::State;
use crate::{Answer, Relay, session};

/// How long a server is kept waiting for a new client to come back with input.
const SUSPENSION: Duration = Duration::from_secs(15 * 60);
const MAX_SUSPENDED: usize = 10_000;

pub(crate) enum Ending {
    Answered(Answer),
    InputRequired(Reply),
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Result(reply) => Self::Answered(Ok(reply.into_members())),
            Outcome::Error(error) => Self::Answered(Err(error)),
            Outcome::Failed(failure) => Self::Answered(Err(internal(failure))),
            Outcome::InputRequired(reply) => Self::InputRequired(reply),
        }
    }
}

pub(crate) struct Running {
    /// The stored call, if this is one. Such a call runs to its end whatever its client does.
    pub call: Option<String>,
    pub ending: BoxFuture<'static, Ending>,
    pub events: mpsc::Receiver<FromServer>,
    /// The server's requests that a new client has yet to answer, by key.
    asked: Vec<(String, Raw, oneshot::Sender<message::Answer>)>,
    cancel: Option<CancellationToken>,
    is_aside: bool,
}

impl Running {
    pub fn start<F>(mut leg: Leg, send: impl FnOnce(Leg) -> F) -> Self
    where
        F: Future<Output = Ending> + Send + 'static,
    {
        let (sender, events) = mpsc::channel(session::BACKLOG);
        leg.events = Some(sender);
        let cancel = leg.cancel.clone();
        Self {
            call: None,
            ending: Box::pin(send(leg)),
            events,
            asked: Vec::new(),
            cancel,
            is_aside: false,
        }
    }

    /// Lets it go on by itself, after the request that started it has been answered.
    pub fn set_aside(mut self, relay: &Relay) -> Self {
        if self.call.is_some() {
            self.cancel.iter().for_each(CancellationToken::cancel);
        }
        if !std::mem::replace(&mut self.is_aside, true) {
            let task = relay.0.tasks.spawn(self.ending);
            self.ending = Box::pin(async {
                task.await
                    .unwrap_or_else(|error| Ending::Answered(Err(internal(error))))
            });
        }
        self
    }

    /// Keeps a server's request for a new client, which can only be asked in a result.
    pub fn keep(
        &mut self,
        request: &Request,
        method: &str,
        params: Object,
        answer: oneshot::Sender<message::Answer>,
    ) {
        if !request.client.takes(method) {
            return drop(answer.send(Err(session::unsupported(method))));
        }
        let input = Object::default()
            .with("method", Raw::string(method))
            .with("params", params);
        self.asked.push((
            format!("input-{:016x}", rand::random::<u64>()),
            input.into(),
            answer,
        ));
    }

    pub fn input_requests(&mut self) -> Object {
        self.asked.retain(|(_, _, answer)| !answer.is_closed());
        let mut requests = Object::default();
        self.asked
            .iter()
            .for_each(|(key, input, _)| requests.push(key.clone(), input.clone()));
        requests
    }

    pub fn take_responses(&mut self, request: &Request) {
        for (key, input, answer) in std::mem::take(&mut self.asked) {
            match request
                .input_response(&key)
                .and_then(|response| Reply::parse(response).ok())
            {
                Some(response) => drop(answer.send(Ok(response))),
                None => self.asked.push((key, input, answer)),
            }
        }
    }
}

impl Relay {
    /// Answers `request` with the ending, or with the server's need for input.
    pub(crate) async fn attend(&self, request: &Request, mut running: Running) -> Answer {
        while running.asked.is_empty() || running.input_requests().is_empty() {
            tokio::select! {
                biased;
                Some(event) = running.events.recv() => pass_on(request, &mut running, event).await,
                ending = &mut running.ending => {
                    while let Ok(event) = running.events.try_recv() {
                        pass_on(request, &mut running, event).await;
                    }
                    if let Some(id) = running.call.filter(|_| running.is_aside) {
                        Box::pin(self.acknowledge(request, &id)).await;
                    }
                    return match ending {
                        Ending::Answered(answer) => answer,
                        Ending::InputRequired(reply) => Box::pin(self.wrap_input_required(request, reply)).await,
                    };
                }
                () = request.cancelled.cancelled(), if running.is_aside => {
                    running.cancel.iter().for_each(CancellationToken::cancel);
                    return Err(internal("the client cancelled the request"));
                }
            }
        }
        Box::pin(self.suspend(request, running)).await
    }

    async fn suspend(&self, request: &Request, mut running: Running) -> Answer {
        let (key, requests) = (
            format!("{:032x}", rand::random::<u128>()),
            running.input_requests(),
        );
        let state = State::Suspended {
            key: key.clone(),
            call: running.call.clone(),
        };
        self.0.suspended.insert(key, running.set_aside(self));
        self.input_required(request, state, requests).await
    }

    pub(crate) async fn resume_suspended(&self, request: &Request, key: &str) -> Option<Answer> {
        let mut running = self.0.suspended.take(key)?;
        running.take_responses(request);
        Some(self.attend(request, running).await)
    }
}

pub(crate) fn not_suspended() -> Raw {
    invalid_params(
        "this request is no longer under way here: it has ended, or waited too long, or the gate restarted",
    )
}

async fn pass_on(request: &Request, running: &mut Running, event: FromServer) {
    match (event, &request.session) {
        (FromServer::Notification { method, mut params }, _) => {
            if method == "notifications/progress" {
                // A later leg has a token of its own, or none.
                let Some(token) = request.meta.get(meta::PROGRESS) else {
                    return;
                };
                params.set(meta::PROGRESS, token.clone());
            }
            if session::wants(request.era(), request.log_level, &method, &params) {
                request.notify(&method, &params).await;
            }
        }
        (
            FromServer::Request {
                method,
                params,
                answer,
            },
            Some(session),
        ) => {
            session.pass_request(&request.outbox, method, params, answer);
        }
        (
            FromServer::Request {
                method,
                params,
                answer,
            },
            None,
        ) if request.era() == Era::New => {
            running.keep(request, &method, params, answer);
        }
        (FromServer::Request { .. }, None) => {}
    }
}

/// Requests under way that no request attends. Dropping one tells its server that no input will come.
#[derive(Default)]
pub(crate) struct Suspended(Arc<Mutex<HashMap<String, (Running, tokio_util::sync::DropGuard)>>>);

impl Suspended {
    pub fn insert(&self, key: String, running: Running) {
        let taken = CancellationToken::new();
        let mut all = self.0.lock();
        if all.len() < MAX_SUSPENDED {
            all.insert(key.clone(), (running, taken.clone().drop_guard()));
            let all = self.0.clone();
            tokio::spawn(taken.run_until_cancelled_owned(async move {
                tokio::time::sleep(SUSPENSION).await;
                all.lock().remove(&key);
            }));
        }
    }

    pub fn take(&self, key: &str) -> Option<Running> {
        self.0.lock().remove(key).map(|(running, _)| running)
    }

    pub fn with<T>(&self, key: &str, act: impl FnOnce(&mut Running) -> T) -> Option<T> {
        self.0.lock().get_mut(key).map(|(running, _)| act(running))
    }

    pub fn clear(&self) {
        self.0.lock().clear();
    }
}
