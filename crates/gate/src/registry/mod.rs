//! The policy in force, its servers, their pinned tools, and the policy's versions. It gives an immutable snapshot.

pub(crate) mod cache;
pub(crate) mod config;
mod connections;
mod history;
pub(crate) mod http_client;
pub(crate) mod http_tool;
mod instructions;
pub mod oauth;
pub(crate) mod offer;
pub(crate) mod pins;
mod private_file;
mod recent;
mod refusals;
mod reload;
pub(crate) mod server;
mod settling;
pub(crate) mod snapshot;
mod token_key;
pub mod versions;
pub(crate) mod writing;

use std::path::PathBuf;
use std::sync::Arc;

use arc_swap::ArcSwap;
use askfirst_mcp::Owner;
use askfirst_policy::Policy;
use askfirst_store::Store;
use tokio::sync::{Mutex, watch};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::call::error::{Error, Result};
use config::Config;
use reload::Origin;
use snapshot::{Inputs, Snapshot};

/// Cheap to clone.
#[derive(Clone)]
pub struct Registry(Arc<Inner>);

/// When the policy's servers are started.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Startup {
    AtOpen,
    /// The pinned tool lists stand in until a server is needed.
    OnDemand,
    /// No server is this process's to run, and it is too short-lived to follow its file.
    Never,
}

pub(crate) struct Settings {
    pub startup: Startup,
    /// It obeys the store's newest version, as all replicas of a server do.
    pub serves: bool,
    /// It serves for a moment only, so a real server's policy is not its to replace.
    pub is_guest: bool,
    pub only_server: Option<String>,
    pub owner: Option<Owner>,
    /// Where gates on this policy file note which policy ruled last.
    pub recent_policies: Option<PathBuf>,
}

struct Inner {
    store: Store,
    settings: Settings,
    /// It has no policy file.
    wrapped: bool,
    /// All that a decision needs, replaced whole whenever an input changes.
    snapshot: ArcSwap<Snapshot>,
    inputs: parking_lot::Mutex<Inputs>,
    changes: watch::Sender<()>,
    origin: Mutex<Origin>,
    /// Held while versions, and pins, are read from the store, so that an older read never lands last.
    following: Mutex<()>,
    pinning: Mutex<()>,
    /// The file, which rules already, is being compared with the version before it.
    is_comparing: watch::Sender<bool>,
    stopping: CancellationToken,
    stopped: CancellationToken,
    servers: TaskTracker,
}

impl Registry {
    pub(crate) async fn open(config: Config, store: Store, mut settings: Settings) -> Result<Self> {
        let wrapped_server = config
            .policy
            .servers()
            .keys()
            .next()
            .filter(|_| config.source.is_none());
        // A wrapped server shares its store with other gates, whose calls it must leave alone.
        settings.only_server = settings.only_server.or(wrapped_server.cloned());
        settings.recent_policies = settings.recent_policies.filter(|_| config.source.is_some());
        let mut inputs = Inputs::new();
        let registry = Self(Arc::new(Inner {
            store,
            settings,
            wrapped: wrapped_server.is_some(),
            snapshot: ArcSwap::from_pointee(inputs.build()),
            inputs: inputs.into(),
            changes: watch::Sender::default(),
            origin: Origin::new(config.clone()).into(),
            following: Mutex::default(),
            pinning: Mutex::default(),
            is_comparing: watch::Sender::default(),
            stopping: CancellationToken::new(),
            stopped: CancellationToken::new(),
            servers: TaskTracker::new(),
        }));
        if registry.startup() != Startup::Never {
            registry.sync_pins().await?;
        }
        registry.adopt(&config, config.policy.clone(), |_| ())?;
        registry.doubt_if_fresh(&config);
        registry.catch_up().await?;
        if let Some(error) = registry.version_fault().await {
            return Err(error);
        }
        if let Some(name) = registry
            .only_server()
            .filter(|name| !registry.snapshot().has_server(name))
        {
            return Err(Error::Policy(format!(
                "the policy has no server named {name:?}"
            )));
        }
        registry.recall_recent_policies();
        Ok(registry)
    }

    pub fn store(&self) -> &Store {
        &self.0.store
    }

    /// The policy in use now.
    pub fn policy(&self) -> Policy {
        self.0.snapshot.load().policy.clone()
    }

    /// Changes whenever the policy, a server's state or a tool list may have.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.0.changes.subscribe()
    }

    /// Cancelled when no new work may start.
    pub fn stopping(&self) -> &CancellationToken {
        &self.0.stopping
    }

    /// Cancelled when the servers must go.
    pub(crate) fn stopped(&self) -> &CancellationToken {
        &self.0.stopped
    }

    pub(crate) async fn stop_servers(&self) {
        self.0.stopped.cancel();
        self.0.servers.close();
        self.0.servers.wait().await;
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        self.0.snapshot.load_full()
    }

    /// The snapshot once it has settled, and the number of the stored version that it is of.
    pub(crate) async fn version_in_force(&self) -> Result<(i64, Arc<Snapshot>)> {
        loop {
            self.settle().await?;
            let origin = self.0.origin.lock().await;
            if self.is_settled() {
                return Ok((origin.version, self.snapshot()));
            }
        }
    }

    pub(crate) fn startup(&self) -> Startup {
        self.0.settings.startup
    }

    pub(crate) fn serves(&self) -> bool {
        self.0.settings.serves
    }

    pub(crate) fn only_server(&self) -> Option<&str> {
        self.0.settings.only_server.as_deref()
    }

    pub(crate) fn is_wrapped(&self) -> bool {
        self.0.wrapped
    }
}
