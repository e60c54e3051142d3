//! The loopback address that the browser comes back to (RFC 8252).

use std::collections::HashMap;
use std::future::IntoFuture;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use url::Url;

const PATIENCE: Duration = Duration::from_secs(600);

pub struct Redirect {
    listener: TcpListener,
    pub address: String,
}

impl Redirect {
    pub async fn listen(port: u16) -> Result<Self> {
        let listener = TcpListener::bind(("127.0.0.1", port))
            .await
            .with_context(|| format!("cannot listen on port {port}"))?;
        Ok(Self {
            address: format!("http://{}/callback", listener.local_addr()?),
            listener,
        })
    }

    /// Providers compare the address as text, and some register only `localhost`.
    pub async fn listen_at(address: &Url) -> Result<Self> {
        let is_local = matches!(address.host_str(), Some("localhost" | "127.0.0.1"));
        ensure!(
            address.scheme() == "http" && is_local,
            "--redirect-uri must begin with http://localhost or http://127.0.0.1"
        );
        Ok(Self {
            address: address.to_string(),
            ..Self::listen(address.port().unwrap_or(80)).await?
        })
    }

    /// The query of the first request that carries `state`. Any page can call a loopback port, so others are ignored.
    pub async fn answer(self, state: String) -> Result<HashMap<String, String>> {
        let (sender, mut answers) = mpsc::channel(1);
        let callback = async move |Query(query): Query<HashMap<String, String>>| {
            if query.get("state") == Some(&state) && sender.try_send(query).is_ok() {
                (
                    StatusCode::OK,
                    "askfirst has the answer. You can close this page and go back to the terminal.",
                )
            } else {
                (
                    StatusCode::BAD_REQUEST,
                    "This is not the sign-in that askfirst is waiting for.",
                )
            }
        };
        tokio::spawn(
            axum::serve(self.listener, Router::new().fallback(get(callback))).into_future(),
        );
        tokio::time::timeout(PATIENCE, answers.recv())
            .await
            .ok()
            .flatten()
            .context("nobody signed in within ten minutes")
    }
}
