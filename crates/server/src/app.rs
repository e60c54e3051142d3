//! What every request handler shares.

use std::net::SocketAddr;
use std::ops::Deref;
use std::sync::Arc;

use askfirst_gate::Gate;
use askfirst_store::Store;
use url::Url;

use crate::auth::Known;

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct App(Arc<Shared>);

pub(crate) struct Shared {
    pub gate: Gate,
    pub address: SocketAddr,
    pub known: Known,
}

impl App {
    pub fn new(gate: Gate, address: SocketAddr) -> Self {
        Self(Arc::new(Shared { known: Known::following(&gate), gate, address }))
    }

    pub fn store(&self) -> &Store {
        self.gate.store()
    }

    pub fn public_url(&self) -> Option<Url> {
        Url::parse(self.gate.policy().settings().public_url.as_ref().ok()?.as_ref()?).ok()
    }

    /// Where people reach this server, with no slash at the end.
    pub fn base_url(&self) -> String {
        match self.public_url() {
            Some(url) => url.as_str().trim_end_matches('/').to_owned(),
            None if self.address.ip().is_unspecified() => format!("http://localhost:{}", self.address.port()),
            None => format!("http://{}", self.address),
        }
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
