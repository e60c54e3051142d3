//! Where a chat's session is held: in this process, or on a server.

use std::time::Duration;

use anyhow::{Context as _, Result};
use askfirst_gate::internal::as_guest;
use askfirst_gate::{CallView, Caller, Gate, Mode, Options};
use askfirst_mcp::events::Events;
use askfirst_sessions::{Button, Input, NewSession, Overview, Sender, SessionView, Sessions};
use futures_util::stream::BoxStream;
use futures_util::{StreamExt, stream};
use reqwest::{Method, header};
use serde_json::value::to_raw_value;
use serde_json::{Value, json};

use crate::Context;
use crate::remote::{Remote, send};

pub enum Backend {
    Local {
        gate: Gate,
        sessions: Sessions,
        caller: Caller,
    },
    Remote(Remote),
}

impl Backend {
    pub async fn open(context: &Context, roles: Vec<String>) -> Result<Self> {
        if let Some(remote) = context.remote()? {
            return Ok(Self::Remote(remote));
        }
        let gate = context
            .open_gate(context.config()?, as_guest(Options::new(Mode::Serve)))
            .await?;
        Ok(Self::Local {
            sessions: Sessions::start(gate.clone()),
            gate,
            caller: Caller::local(None, roles),
        })
    }

    pub async fn create(&self, agent: &str) -> Result<SessionView> {
        match self {
            Self::Local {
                sessions, caller, ..
            } => Ok(sessions
                .create(
                    caller,
                    NewSession {
                        agent: Some(agent.into()),
                        ..NewSession::default()
                    },
                )
                .await?),
            Self::Remote(it) => {
                send(
                    it.request(Method::POST, &["sessions"])
                        .json(&json!({"agent": agent})),
                )
                .await
            }
        }
    }

    pub async fn session(&self, id: &str) -> Result<SessionView> {
        match self {
            Self::Local {
                sessions, caller, ..
            } => Ok(sessions.get(caller, id).await?),
            Self::Remote(remote) => remote.get(&["sessions", id]).await,
        }
    }

    pub async fn overview(&self, id: &str) -> Result<Overview> {
        match self {
            Self::Local {
                sessions, caller, ..
            } => Ok(sessions.overview(caller, id).await?),
            Self::Remote(remote) => remote.get(&["sessions", id, "overview"]).await,
        }
    }

    pub async fn buttons(&self, id: &str) -> Result<Vec<Button>> {
        #[derive(serde::Deserialize)]
        struct List {
            data: Vec<Button>,
        }
        match self {
            Self::Local {
                sessions, caller, ..
            } => Ok(sessions.buttons(caller, id).await?),
            Self::Remote(remote) => Ok(remote.get::<List>(&["sessions", id, "tools"]).await?.data),
        }
    }

    pub async fn call(&self, id: &str) -> Result<CallView> {
        match self {
            Self::Local { gate, .. } => Ok(gate.desk().get(id).await?),
            Self::Remote(remote) => remote.get(&["calls", id]).await,
        }
    }

    pub async fn send(&self, id: &str, event: &impl serde::Serialize) -> Result<SessionView> {
        let events = [to_raw_value(event)?];
        match self {
            Self::Local {
                sessions, caller, ..
            } => Ok(sessions
                .send(Sender::Owner(caller), id, Input::parse_all(&events)?)
                .await?),
            Self::Remote(remote) => {
                let body = std::collections::BTreeMap::from([("events", events)]);
                send(
                    remote
                        .request(Method::POST, &["sessions", id, "events"])
                        .json(&body),
                )
                .await
            }
        }
    }

    /// The events after `after`. The stream ends when its connection does.
    pub async fn events(&self, id: &str, after: i64) -> Result<BoxStream<'static, Value>> {
        let texts = match self {
            Self::Local {
                sessions, caller, ..
            } => sessions
                .follow(caller, id, after)
                .await?
                .map(|event| event.json.to_string().into_bytes())
                .boxed(),
            Self::Remote(remote) => {
                let request = remote
                    .request(Method::GET, &["sessions", id, "events"])
                    .query(&[("cursor", after)]);
                let response = request
                    .header(header::ACCEPT, "text/event-stream")
                    .send()
                    .await;
                let response = response
                    .and_then(|it| it.error_for_status())
                    .map_err(reqwest::Error::without_url);
                let response = response.context("cannot follow the session")?;
                // The server has bounded each event by its own limits.
                let events = Events::new(response, usize::MAX);
                stream::unfold(events, |mut events| async move {
                    let event = events.next().await.ok()??;
                    Some((event.data, events))
                })
                .boxed()
            }
        };
        Ok(texts
            .filter_map(|text| std::future::ready(serde_json::from_slice(&text).ok()))
            .boxed())
    }

    pub async fn close(self) -> Result<()> {
        if let Self::Local { gate, sessions, .. } = self {
            gate.drain();
            sessions.hand_over().await;
            gate.shutdown(Duration::from_secs(5)).await?;
        }
        Ok(())
    }
}
