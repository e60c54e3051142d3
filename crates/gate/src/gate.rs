//! The gate's handle: opening it, and stopping it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use arc_swap::ArcSwap;
use askfirst_mcp::Owner;
use askfirst_policy::{Answer as Verdict, Policy};
use askfirst_store::{Location, Store};
use tokio::sync::{Mutex, OnceCell, watch};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::error::Result;
use crate::reload::Origin;
use crate::state::{Inputs, State};
use crate::webhooks::Senders;
use crate::{Config, Desk};

/// Decides, parks, sends and records tool calls. Cheap to clone. It works until [`Gate::shutdown`].
#[derive(Clone)]
pub struct Gate(pub(crate) Arc<Inner>);

/// What the process that holds a gate is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Starts the servers, runs approved calls at once, and follows the store's newest policy version.
    #[default]
    Serve,
    /// Starts the servers for one MCP client, and raises desktop notifications.
    Stdio,
    /// Judges one call of a coding agent. It starts nothing and keeps no background task.
    Hook,
    /// Judges by the pinned tool lists, and starts a server only when a preview needs it.
    Brief,
}

#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    pub mode: Mode,
    /// Stand before this one server, without the others and without custom tools.
    pub only_server: Option<String>,
    #[doc(hidden)]
    pub owner: Option<Owner>,
}

impl Options {
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            ..Self::default()
        }
    }
}

pub(crate) struct Inner {
    pub store: Store,
    pub mode: Mode,
    pub only_server: Option<String>,
    /// It has no policy file.
    pub wrapped: bool,
    pub owner: Option<Owner>,
    /// All that a decision needs, replaced whole whenever an input changes.
    pub state: ArcSwap<State>,
    pub inputs: parking_lot::Mutex<Inputs>,
    pub changes: watch::Sender<()>,
    pub origin: Mutex<Origin>,
    /// Held while versions, and pins, are read from the store, so that an older read never lands last.
    pub following: Mutex<()>,
    pub pinning: Mutex<()>,
    pub senders: Mutex<Senders>,
    /// Where this process serves the console.
    pub address: OnceCell<String>,
    pub seal_key: OnceCell<String>,
    /// Cancelled when no new work may start.
    pub stopping: CancellationToken,
    /// Cancelled when the servers must go.
    pub stopped: CancellationToken,
    /// Claimed calls in flight.
    pub runs: TaskTracker,
    pub servers: TaskTracker,
    /// How many calls have had each verdict, from `allow` to `deny`.
    pub verdicts: [AtomicU64; 3],
}

impl Gate {
    /// Returns once the store is open. Servers start in the background.
    pub async fn open(config: Config, store: Location, options: Options) -> Result<Self> {
        let Options {
            mode,
            mut only_server,
            owner,
        } = options;
        if config.source.is_none() {
            // A wrapped server shares its store with other gates, whose calls it must leave alone.
            only_server = only_server.or_else(|| config.policy.servers().keys().next().cloned());
        }
        let mut inputs = Inputs::new();
        let gate = Self(Arc::new(Inner {
            store: Store::open(store).await?,
            state: ArcSwap::from_pointee(inputs.build()),
            inputs: inputs.into(),
            changes: watch::Sender::default(),
            origin: Origin::new(config.clone()).into(),
            following: Mutex::default(),
            pinning: Mutex::default(),
            senders: Mutex::default(),
            address: OnceCell::new(),
            seal_key: OnceCell::new(),
            stopping: CancellationToken::new(),
            stopped: CancellationToken::new(),
            runs: TaskTracker::new(),
            servers: TaskTracker::new(),
            verdicts: Default::default(),
            mode,
            only_server,
            wrapped: config.source.is_none() && !config.policy.servers().is_empty(),
            owner,
        }));
        if mode != Mode::Hook {
            gate.sync_pins().await?;
        }
        gate.adopt(&config, config.policy.clone())?;
        gate.follow_versions().await?;
        if let Some(error) = gate.version_fault().await {
            return Err(error);
        }
        if let Some(name) = gate
            .0
            .only_server
            .as_ref()
            .filter(|name| !gate.state().has_server(name))
        {
            return Err(crate::Error::Policy(format!(
                "the policy has no server named {name:?}"
            )));
        }
        if matches!(mode, Mode::Serve | Mode::Stdio) {
            for unset in config
                .policy
                .settings()
                .webhooks
                .iter()
                .filter_map(|webhook| webhook.as_ref().err())
            {
                tracing::error!("a webhook is not in use: {unset}");
            }
            gate.sync_webhooks().await?;
            gate.start_servers();
            gate.start_upkeep();
        }
        Ok(gate)
    }

    /// Where people answer this gate's calls.
    pub fn desk(&self) -> Desk {
        Desk::with_gate(self.clone())
    }

    /// Ends all waits, so that their requests can be answered. Calls in flight go on.
    pub fn drain(&self) {
        self.0.stopping.cancel();
    }

    /// Gives approved calls in flight up to `grace` to finish, stops the servers, and commits the log.
    pub async fn shutdown(&self, grace: Duration) -> Result<()> {
        self.drain();
        self.0.runs.close();
        tokio::time::timeout(grace, self.0.runs.wait()).await.ok();
        self.0.stopped.cancel();
        self.0.servers.close();
        self.0.servers.wait().await;
        // What was cut off now records that its outcome is unknown.
        tokio::time::timeout(Duration::from_secs(1), self.0.runs.wait())
            .await
            .ok();
        Ok(self.store().flush().await?)
    }

    pub(crate) fn state(&self) -> Arc<State> {
        self.0.state.load_full()
    }
}

#[doc(hidden)]
impl Gate {
    pub fn store(&self) -> &Store {
        &self.0.store
    }

    /// The policy in use now.
    pub fn policy(&self) -> Policy {
        self.0.state.load().policy.clone()
    }

    /// The digest of the policy in use now.
    pub fn policy_digest(&self) -> String {
        self.0.state.load().digest.clone()
    }

    /// Changes whenever the policy, a server's state or a tool list may have.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.0.changes.subscribe()
    }

    /// How many calls this process has judged, by verdict.
    pub fn decision_counts(&self) -> impl Iterator<Item = (Verdict, u64)> {
        let counts = self
            .0
            .verdicts
            .iter()
            .map(|count| count.load(Ordering::Relaxed));
        [Verdict::Allow, Verdict::Ask, Verdict::Deny]
            .into_iter()
            .zip(counts)
    }

    pub(crate) fn count(&self, verdict: Verdict) {
        self.0
            .verdicts
            .get(verdict as usize)
            .map(|count| count.fetch_add(1, Ordering::Relaxed));
    }

    /// Cancelled once the gate is draining.
    pub fn stopping(&self) -> &CancellationToken {
        &self.0.stopping
    }
}
