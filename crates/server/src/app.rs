//! What every request handler shares.

use std::net::SocketAddr;
use std::ops::Deref;
use std::sync::Arc;

use askfirst_gate::Gate;
use askfirst_gate::internal::prelude::*;
use askfirst_policy::Oidc;
use askfirst_relay::Relay;
use askfirst_sessions::Sessions;
use askfirst_store::Store;
use axum::http::HeaderMap;
use url::Url;

use crate::auth::{Known, Lookups, Provider};
use crate::guard::addressed;
use crate::monitor::Metrics;

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct App(Arc<Shared>);

pub(crate) struct Shared {
    pub gate: Gate,
    pub sessions: Sessions,
    pub address: SocketAddr,
    /// `/mcp` needs no key from this machine.
    pub open_mcp: bool,
    pub relay: Relay,
    pub known: Known,
    pub lookups: Lookups,
    pub provider: Provider,
    pub metrics: Metrics,
}

impl App {
    pub fn new(gate: Gate, address: SocketAddr, open_mcp: bool) -> Self {
        let app = Self(Arc::new(Shared {
            relay: Relay::new(gate.clone()),
            sessions: Sessions::start(gate.clone()),
            known: Known::following(&gate),
            lookups: Lookups::default(),
            provider: Provider::default(),
            metrics: Metrics::default(),
            gate,
            address,
            open_mcp,
        }));
        app.gate.set_address(app.base_url());
        app
    }

    pub fn store(&self) -> &Store {
        self.gate.store()
    }

    pub fn oidc(&self) -> Option<Oidc> {
        self.gate.policy().settings().oidc.clone().ok().flatten()
    }

    pub fn public_url(&self) -> Option<Url> {
        Url::parse(
            self.gate
                .policy()
                .settings()
                .public_url
                .as_ref()
                .ok()?
                .as_ref()?,
        )
        .ok()
    }

    /// Where people reach this server, with no slash at the end.
    pub fn base_url(&self) -> String {
        match self.public_url() {
            Some(url) => url.as_str().trim_end_matches('/').to_owned(),
            None if self.address.ip().is_unspecified() => {
                format!("http://localhost:{}", self.address.port())
            }
            None => format!("http://{}", self.address),
        }
    }

    /// As [`Self::base_url`], but without a `public_url` it keeps to the name that this client used.
    pub fn base_url_for(&self, headers: &HeaderMap) -> String {
        let used = addressed(headers).filter(|_| self.public_url().is_none());
        used.map_or_else(|| self.base_url(), |url| url.origin().ascii_serialization())
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
