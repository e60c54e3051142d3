//! What every request passes first: where it is from, what it is addressed to, and how fast its body comes.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use axum::BoxError;
use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::time::{Instant, timeout};
use url::{Host, Url};

use crate::app::App;
use crate::problem::{Problem, Result};

/// How long a client may be silent in the middle of a request.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

/// Bytes a second that a body must keep up.
const SLOWEST: f64 = 16_384.0;

#[derive(Debug, thiserror::Error)]
#[error("the body came too slowly")]
pub(crate) struct TooSlow;

pub(crate) async fn guard<F>(
    app: &App,
    request: Request,
    next: impl FnOnce(Request) -> F,
) -> Response
where
    F: Future<Output = Response>,
{
    let request = request.map(paced);
    // A load balancer's probe may name any host, and learns nothing.
    let checked = if request.uri().path() == "/healthz" {
        Ok(())
    } else {
        check(app, request.headers())
    };
    let mut response = match checked {
        Ok(()) => next(request).await,
        Err(problem) => problem.into_response(),
    };
    let headers = response.headers_mut();
    headers
        .entry(header::CACHE_CONTROL)
        .or_insert(HeaderValue::from_static("no-store"));
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    response
}

/// The `Host` header, as the origin of a plain HTTP server.
pub(crate) fn addressed(headers: &HeaderMap) -> Option<Url> {
    let host = headers
        .get(header::HOST)?
        .to_str()
        .ok()
        .filter(|host| !host.contains(['@', '/', '\\', '?', '#']))?;
    Url::parse(&format!("http://{host}")).ok()
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => IpAddr::from(address).to_canonical().is_loopback(),
        None => false,
    }
}

fn check(app: &App, headers: &HeaderMap) -> Result<()> {
    let bare = headers
        .get(header::HOST)
        .and_then(|host| host.to_str().ok()?.parse::<SocketAddr>().ok());
    if bare == Some(app.address) && !headers.contains_key(header::ORIGIN) {
        return Ok(());
    }
    let public = app.public_url();
    // A hostile page reaches a private server by pointing its own name at it.
    let is_ours = |host: &Url| {
        is_loopback(host)
            || public
                .as_ref()
                .is_some_and(|public| public.host() == host.host())
            || !app.address.ip().is_loopback() && (public.is_none() || host.domain().is_none())
    };
    let host = addressed(headers).filter(is_ours).ok_or_else(|| {
        Problem::forbidden(
            "the Host header does not name this server; `public_url` says which name it has",
        )
    })?;
    let is_same = |origin: Url| {
        let is_same_host =
            origin.host() == host.host() || is_loopback(&origin) && is_loopback(&host);
        match &public {
            Some(public) if public.origin() == origin.origin() => true,
            Some(public) if public.host() == origin.host() && !is_loopback(public) => false,
            _ => is_same_host && origin.port() == host.port(),
        }
    };
    match headers.get_all(header::ORIGIN).iter().all(|it| {
        it.to_str()
            .is_ok_and(|it| Url::parse(it).is_ok_and(is_same))
    }) {
        true => Ok(()),
        false => Err(Problem::forbidden(
            "the Origin header names another site, whose pages may not call this server",
        )),
    }
}

fn paced(body: Body) -> Body {
    if body.is_end_stream() {
        return body;
    }
    let start = Incoming {
        chunks: Some(body.into_data_stream()),
        patience: PATIENCE,
    };
    Body::from_stream(
        stream::unfold(start, async |mut incoming| {
            Some((incoming.next().await?, incoming))
        })
        .fuse(),
    )
}

struct Incoming {
    /// `None` once there is no more to read.
    chunks: Option<BodyDataStream>,
    /// It runs down only while the server waits for the client, and not while the request waits for its turn.
    patience: Duration,
}

impl Incoming {
    async fn next(&mut self) -> Option<Result<Bytes, BoxError>> {
        let start = Instant::now();
        let last = match timeout(self.patience, self.chunks.as_mut()?.next()).await {
            Ok(Some(Ok(chunk))) => {
                let earned = Duration::from_secs_f64(chunk.len() as f64 / SLOWEST);
                self.patience = (self.patience + earned)
                    .saturating_sub(start.elapsed())
                    .min(PATIENCE);
                return Some(Ok(chunk));
            }
            Ok(Some(Err(error))) => Some(Err(error.into())),
            Ok(None) => None,
            Err(_) => Some(Err(TooSlow.into())),
        };
        self.chunks = None;
        last
    }
}

impl Drop for Incoming {
    /// Closing on a client that is still sending resets the connection, and it would never read why it was refused.
    fn drop(&mut self) {
        if let (Some(chunks), Ok(runtime)) =
            (self.chunks.take(), tokio::runtime::Handle::try_current())
        {
            runtime.spawn(timeout(
                PATIENCE,
                chunks
                    .take_while(|it| std::future::ready(it.is_ok()))
                    .count(),
            ));
        }
    }
}
