//! Answers with plain JSON where it can, and with a stream once there is more to say or the answer is slow.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::time::Duration;

use askfirst_mcp::json::Rope;
use askfirst_mcp::protocol::code;
use askfirst_mcp::{Era, message};
use axum::body::{Body, BodyDataStream};
use axum::response::Response;
use bytes::Bytes;
use futures_util::future::BoxFuture;
use futures_util::{StreamExt, stream};
use http::header::{CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE};
use http::{HeaderValue, StatusCode};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::Relay;
use crate::request::Request;

/// Proxies and clients drop a stream that is silent for long.
const KEEP_ALIVE: Duration = Duration::from_secs(10);
const COMMENT: Bytes = Bytes::from_static(b": keep-alive\n\n");

/// The response, unless the request was cancelled.
type Final = Option<(StatusCode, Rope)>;

pub(super) async fn to(
    relay: &Relay,
    request: Request,
    mut outgoing: mpsc::Receiver<Rope>,
    may_stream: bool,
) -> Response {
    let on_hang_up = if request.era() == Era::New {
        &request.cancelled
    } else {
        &request.abandoned
    }
    .clone();
    let mut work = Work {
        relay,
        on_hang_up,
        future: Some(Box::pin(answer(relay.clone(), request))),
    };
    if !may_stream {
        outgoing.close();
    }
    let first = tokio::select! {
        biased;
        done = work.finish() => match (outgoing.try_recv(), done) {
            (Err(_), Some((status, response))) => return json(status, response),
            (first, done) => return stream(first.ok(), outgoing, tokio::spawn(async { done }), None),
        },
        Some(message) = outgoing.recv() => Some(message),
        () = sleep(KEEP_ALIVE), if may_stream => None,
    };
    // On a task of its own, the work does not depend on how fast the client reads.
    let future = work.future.take();
    let task = relay.0.tasks.spawn(async { future?.await });
    stream(
        first,
        outgoing,
        task,
        Some(work.on_hang_up.clone().drop_guard()),
    )
}

async fn answer(relay: Relay, request: Request) -> Final {
    let _tracked = request
        .session
        .as_ref()
        .map(|session| session.track(&request.id, &request.cancelled));
    let answer = relay.answer(&request).await;
    let status = match answer
        .as_ref()
        .err()
        .filter(|_| request.era() == Era::New)
        .and_then(message::error_code)
    {
        Some(code::METHOD_NOT_FOUND) => StatusCode::NOT_FOUND,
        Some(code::HEADER_MISMATCH | code::MISSING_CAPABILITY | code::UNSUPPORTED_VERSION) => {
            StatusCode::BAD_REQUEST
        }
        _ => StatusCode::OK,
    };
    (!request.cancelled.is_cancelled()).then(|| (status, message::response(&request.id, &answer)))
}

/// Work that runs in the connection's task, which saves a hand-over, and moves to its own if the client hangs up: a
/// call must be seen to its end to be recorded.
struct Work<'a> {
    relay: &'a Relay,
    on_hang_up: CancellationToken,
    future: Option<BoxFuture<'static, Final>>,
}

impl Work<'_> {
    async fn finish(&mut self) -> Final {
        let done = self.future.as_mut()?.await;
        self.future = None;
        done
    }
}

impl Drop for Work<'_> {
    fn drop(&mut self) {
        if let Some(future) = self.future.take()
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            self.on_hang_up.cancel();
            self.relay.0.tasks.spawn_on(future, &runtime);
        }
    }
}

pub(super) fn json(status: StatusCode, message: Rope) -> Response {
    let mut response = match <[Bytes; 1]>::try_from(message.into_chunks()) {
        Ok([whole]) => Response::new(Body::from(whole)),
        Err(chunks) => {
            let length: usize = chunks.iter().map(Bytes::len).sum();
            let mut response = Response::new(Body::from_stream(
                stream::iter(chunks).map(Ok::<_, Infallible>),
            ));
            response.headers_mut().insert(CONTENT_LENGTH, length.into());
            response
        }
    };
    *response.status_mut() = status;
    response
        .headers_mut()
        .insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

/// Streams `first`, then `outgoing`, then what `task` ends with. `on_hang_up` fires if the client leaves before that.
pub(super) fn stream(
    first: Option<Rope>,
    outgoing: mpsc::Receiver<Rope>,
    task: JoinHandle<Final>,
    on_hang_up: Option<DropGuard>,
) -> Response {
    let ready = first.map_or_else(|| vec![COMMENT], event).into();
    let events = Events {
        ready,
        outgoing,
        task: Some(task),
        on_hang_up,
    };
    let chunks = stream::unfold(events, |mut events| async {
        Some((Ok::<_, Infallible>(events.next().await?), events))
    });
    let mut response = Response::new(Body::from_stream(chunks));
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static("text/event-stream"));
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    headers.insert("x-accel-buffering", HeaderValue::from_static("no"));
    response
}

struct Events {
    ready: VecDeque<Bytes>,
    outgoing: mpsc::Receiver<Rope>,
    task: Option<JoinHandle<Final>>,
    on_hang_up: Option<DropGuard>,
}

impl Events {
    async fn next(&mut self) -> Option<Bytes> {
        while self.ready.is_empty() {
            let task = self.task.as_mut()?;
            tokio::select! {
                biased;
                Some(message) = self.outgoing.recv() => self.ready.extend(event(message)),
                done = task => {
                    self.task = None;
                    self.on_hang_up.take().map(DropGuard::disarm);
                    while let Ok(message) = self.outgoing.try_recv() {
                        self.ready.extend(event(message));
                    }
                    self.ready.extend(done.ok().flatten().map(|(_, response)| event(response)).unwrap_or_default());
                }
                () = sleep(KEEP_ALIVE) => self.ready.push_back(COMMENT),
            }
        }
        self.ready.pop_front()
    }
}

fn event(message: Rope) -> Vec<Bytes> {
    message.into_line("event: message\ndata: ", "\n\n")
}

/// Reads on for a moment in a body that was refused, since many clients look for a response only after sending all.
pub(super) fn discard(mut body: BodyDataStream) {
    tokio::spawn(timeout(Duration::from_secs(5), async move {
        while let Some(Ok(_)) = body.next().await {}
    }));
}
