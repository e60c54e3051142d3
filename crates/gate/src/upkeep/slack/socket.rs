//! Socket Mode: the connection on which Slack hands over clicks. Of several replicas, one gets each.

use std::time::Duration;

use askfirst_policy::SlackApp;
use futures_util::{SinkExt, StreamExt};
use reqwest::header::{
    CONNECTION, SEC_WEBSOCKET_ACCEPT, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION, UPGRADE,
};
use reqwest::{StatusCode, Upgraded};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::Role;
use tokio_tungstenite::tungstenite::{Bytes, Message};

use super::api::{self, Fault, TIMEOUT};
use super::clicks::Clicks;
use crate::upkeep::receivers::{Receivers, Warnings};
use crate::upkeep::webhooks::sentence::plain;

/// After this much silence Slack is pinged, and after as much again the connection counts as dead.
const SILENCE: Duration = Duration::from_secs(10);
/// Slack warns about ten seconds before it ends a connection, and may use it until then.
const LAST_WORDS: Duration = Duration::from_secs(15);
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

struct Socket {
    stream: WebSocketStream<Upgraded>,
    clicks: Clicks,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Envelope {
    #[serde(rename = "type")]
    kind: String,
    envelope_id: Option<String>,
    reason: String,
    payload: Value,
}

/// Stays connected until the gate drains, when Slack must turn to the other replicas.
pub(in crate::upkeep) async fn listen(parts: Receivers, app: SlackApp) {
    let stopping = parts.pipeline.registry().stopping().clone();
    stopping
        .run_until_cancelled(stay_connected(Clicks { parts, app }))
        .await;
}

async fn stay_connected(clicks: Clicks) {
    let mut warnings = Warnings::default();
    let mut ending = JoinSet::new();
    let mut pause = Duration::ZERO;
    loop {
        sleep(pause).await;
        let started = Instant::now();
        let outcome = match Socket::open(clicks.clone()).await {
            Ok(mut socket) => socket.read().await.map(|()| socket),
            Err(fault) => Err(fault),
        };
        pause = if started.elapsed() > LONGEST_PAUSE {
            Duration::ZERO
        } else {
            (2 * pause).clamp(FIRST_PAUSE, LONGEST_PAUSE)
        };
        match outcome {
            Ok(mut old) => {
                while ending.try_join_next().is_some() {}
                ending.spawn(timeout(LAST_WORDS, async move {
                    while old.read().await.is_ok() {}
                }));
            }
            Err(fault) => {
                if let Fault::RateLimited(wait) = fault {
                    pause = pause.max(Duration::from_millis(wait.unsigned_abs()));
                }
                if warnings.allow_one() {
                    tracing::warn!("Slack's buttons do not reach this server for now: {fault}");
                }
            }
        }
    }
}

impl Socket {
    /// The upgrade goes through the HTTP client, so that its proxy and certificate settings hold.
    async fn open(clicks: Clicks) -> Result<Self, Fault> {
        let address = api::socket_address(&clicks.app).await?;
        let url = match address.split_once("://") {
            Some(("wss", rest)) => format!("https://{rest}"),
            Some(("ws", rest)) if clicks.app.api_url.starts_with("http://") => {
                format!("http://{rest}")
            }
            _ => return Err(Fault::Failed("Slack gave no wss:// address".into())),
        };
        let key = generate_key();
        let request = api::client()?
            .get(url)
            .header(CONNECTION, "Upgrade")
            .header(UPGRADE, "websocket")
            .header(SEC_WEBSOCKET_VERSION, "13")
            .header(SEC_WEBSOCKET_KEY, &key);
        let response = request.send().await?;
        let (status, proof) = (
            response.status(),
            response.headers().get(SEC_WEBSOCKET_ACCEPT),
        );
        if status != StatusCode::SWITCHING_PROTOCOLS
            || proof.is_none_or(|it| *it != derive_accept_key(key.as_bytes()))
        {
            return Err(Fault::Failed(format!("no WebSocket was opened ({status})")));
        }
        let stream =
            WebSocketStream::from_raw_socket(response.upgrade().await?, Role::Client, None).await;
        Ok(Self { stream, clicks })
    }

    /// Returns `Ok` when Slack asks for a fresh connection.
    async fn read(&mut self) -> Result<(), Fault> {
        loop {
            let envelope: Envelope =
                serde_json::from_str(&self.next_text().await?).unwrap_or_default();
            // Slack waits three seconds for this, and a vote may take longer.
            if let Some(id) = &envelope.envelope_id {
                self.send(Message::text(json!({"envelope_id": id}).to_string()))
                    .await?;
            }
            match (&*envelope.kind, &*envelope.reason) {
                ("hello", _) => tracing::info!("connected to Slack"),
                ("interactive", _) => self.clicks.take(envelope.payload),
                ("disconnect", "warning" | "refresh_requested") => return Ok(()),
                ("disconnect", reason) => return Err(Fault::Refused(plain(reason))),
                _ => {}
            }
        }
    }

    async fn next_text(&mut self) -> Result<String, Fault> {
        let mut has_pinged = false;
        loop {
            match timeout(SILENCE, self.stream.next()).await {
                Ok(Some(Ok(Message::Text(text)))) => return Ok(text.as_str().to_owned()),
                Ok(Some(Ok(Message::Close(_)) | Err(_)) | None) => return Err(lost()),
                Ok(Some(Ok(_))) => has_pinged = false,
                Err(_) if has_pinged => return Err(lost()),
                Err(_) => {
                    self.send(Message::Ping(Bytes::new())).await?;
                    has_pinged = true;
                }
            }
        }
    }

    async fn send(&mut self, message: Message) -> Result<(), Fault> {
        match timeout(TIMEOUT, self.stream.send(message)).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(lost()),
        }
    }
}

fn lost() -> Fault {
    Fault::Failed("the connection was lost".into())
}
