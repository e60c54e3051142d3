//! Listening, and stopping without cutting off what is under way.

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::time::Duration;

use askfirst_gate::internal::directory::Directory;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::{Error, Gate};
use axum::Router;
use axum::body::Body;
use axum::serve::Listener;
use futures_util::future::{BoxFuture, join};
use futures_util::stream::BoxStream;
use futures_util::{FutureExt, StreamExt};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, timeout};
use tokio_util::task::TaskTracker;

use crate::app::App;
use crate::router::{answer, router};

/// For a request's head, and between requests. Proxies keep an idle connection for about a minute, and must be the
/// ones to close it.
const IDLE: Duration = Duration::from_secs(75);

/// How long calls in flight may take to finish at shutdown.
const GRACE: Duration = Duration::from_secs(25);

pub struct Server {
    app: App,
    listener: TcpListener,
}

impl Server {
    /// With `open_mcp`, `/mcp` needs no key. The caller has seen that the listener is then on loopback.
    pub fn new(gate: Gate, listener: TcpListener, open_mcp: bool) -> io::Result<Self> {
        Ok(Self {
            app: App::new(gate, listener.local_addr()?, open_mcp),
            listener,
        })
    }

    /// The owner's sign-in link, if no server has run on this store before.
    pub async fn first_link(&self) -> Result<Option<String>, Error> {
        Directory::as_owner(self.app.store().clone())
            .note_server(self.app.base_url())
            .await
    }

    /// Serves until the first of the `signals`. Then waits end at once, and calls in flight have some time to finish,
    /// which a second signal cuts short.
    pub fn run(self, signals: BoxStream<'static, ()>) -> BoxFuture<'static, Result<(), Error>> {
        Box::pin(self.serve(signals))
    }

    async fn serve(self, mut signals: BoxStream<'static, ()>) -> Result<(), Error> {
        let Self { app, mut listener } = self;
        let router = router(app.clone());
        let connections = TaskTracker::new();
        loop {
            tokio::select! {
                (stream, _) = Listener::accept(&mut listener) => {
                    connections.spawn(converse(stream, app.clone(), router.clone()));
                }
                _ = signals.next() => break,
            }
        }
        drop(listener);
        tracing::info!("stopping");
        let deadline = Instant::now() + GRACE;
        app.gate.drain();
        connections.close();
        let gently = async {
            timeout(GRACE, join(app.relay.drain(), connections.wait()))
                .await
                .ok();
            app.sessions.hand_over().await;
            app.gate
                .shutdown(deadline.saturating_duration_since(Instant::now()))
                .await
        };
        tokio::select! {
            outcome = gently => outcome,
            Some(()) = signals.next() => app.gate.shutdown(Duration::ZERO).await,
        }
    }
}

async fn converse(stream: TcpStream, app: App, router: Router) {
    stream.set_nodelay(true).ok();
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(IDLE);
    // Boxed, so that an idle connection holds no room for a request.
    let service = service_fn(|request| {
        answer(app.clone(), router.clone(), request.map(Body::new))
            .map(Ok::<_, Infallible>)
            .boxed()
    });
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    if app
        .gate
        .stopping()
        .run_until_cancelled(connection.as_mut())
        .await
        .is_none()
    {
        connection.as_mut().graceful_shutdown();
        connection.await.ok();
    }
}
