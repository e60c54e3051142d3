//! The gate's handle: a thin front to its parts.

use std::path::PathBuf;
use std::time::Duration;

use askfirst_mcp::Owner;
use askfirst_store::versions::Version;
use askfirst_store::{Location, Store};
use futures_util::future::BoxFuture;
use serde_json::value::RawValue;

use crate::approvals::desk::Desk;
use crate::call::error::Result;
use crate::call::request::Request;
use crate::call::view::CallView;
use crate::pipeline::Pipeline;
use crate::pipeline::lease::Claimed;
use crate::registry::config::Config;
use crate::registry::versions::{Applied, Proposal, Refusal};
use crate::registry::{Registry, Settings, Startup};
use crate::team::{Folder, Team};
use crate::upkeep::{self, Receivers};

/// Decides, parks, sends and records tool calls. Cheap to clone. It works until [`Gate::shutdown`].
#[derive(Clone)]
pub struct Gate {
    pub(crate) pipeline: Pipeline,
    pub(crate) receivers: Receivers,
}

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
    pub(crate) owner: Option<Owner>,
    pub(crate) is_guest: bool,
    pub(crate) team: Option<Folder>,
    pub(crate) recent_policies: Option<PathBuf>,
}

impl Options {
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            ..Self::default()
        }
    }
}

impl Gate {
    /// Returns once the store is open. Servers start in the background.
    pub async fn open(config: Config, store: Location, options: Options) -> Result<Self> {
        Self::opening(config, store, options).await
    }

    /// Not async itself, so that it is compiled in this crate and not in each that opens a gate.
    fn opening(
        config: Config,
        store: Location,
        options: Options,
    ) -> BoxFuture<'static, Result<Self>> {
        Box::pin(Self::assemble(config, store, options))
    }

    async fn assemble(config: Config, store: Location, options: Options) -> Result<Self> {
        let Options {
            mode,
            only_server,
            owner,
            is_guest,
            team,
            recent_policies,
        } = options;
        let own_store = match &store {
            Location::Sqlite(path) => std::path::absolute(path).ok(),
            Location::Postgres(_) => None,
        };
        let team = team.map(|folder| Team::new(folder, own_store, config.cache.clone()));
        let startup = match mode {
            Mode::Serve | Mode::Stdio => Startup::AtOpen,
            Mode::Brief => Startup::OnDemand,
            Mode::Hook => Startup::Never,
        };
        let settings = Settings {
            startup,
            serves: mode == Mode::Serve,
            is_guest,
            only_server,
            owner,
            recent_policies,
        };
        let store = match mode {
            Mode::Hook => Store::open_for_one_call(store).await?,
            _ => Store::open(store).await?,
        };
        let registry = Registry::open(config, store, settings).await?;
        let pipeline = Pipeline::new(
            registry.clone(),
            matches!(mode, Mode::Stdio | Mode::Hook),
            team,
        );
        let gate = Self {
            receivers: Receivers::new(pipeline.clone(), mode == Mode::Serve && !is_guest),
            pipeline,
        };
        if startup == Startup::AtOpen {
            gate.receivers.start().await?;
            registry.start_servers();
            upkeep::start(&gate.pipeline, &gate.receivers);
        }
        Ok(gate)
    }

    /// Decides a call, and runs it if it may run. One that must wait comes back `pending`, and a function tool that
    /// may run comes back `approved`, for [`Gate::claim`]. A call that has been sent finishes even if this is dropped.
    pub async fn call(&self, request: Request) -> Result<CallView> {
        self.pipeline.call(request).await
    }

    /// Gives a call as soon as `is_done` says so, or as it stands after `patience`. It neither runs nor receives it.
    pub async fn observe(
        &self,
        id: &str,
        patience: Duration,
        is_done: impl Fn(&CallView) -> bool,
    ) -> Result<CallView> {
        self.pipeline.observe(id, patience, is_done).await
    }

    /// Gives up a call that has not started to run. The door checks that the call is the caller's own.
    pub async fn withdraw(&self, id: &str) -> Result<CallView> {
        self.pipeline.withdraw(id).await
    }

    /// Takes an approved call of a function tool, after checking the policy and everyone's rights again. Every other
    /// claim is refused. The door checks that the call is the caller's own.
    pub async fn claim(&self, id: &str) -> Result<Claimed> {
        self.pipeline.claim_function(None, id).await
    }

    pub async fn renew(&self, id: &str, lease: &str) -> Result<CallView> {
        self.pipeline.renew(id, lease).await
    }

    /// Records how a claimed call ended. This also settles one that has become `unknown`.
    pub async fn report(
        &self,
        id: &str,
        lease: &str,
        result: Option<Box<RawValue>>,
        is_error: bool,
    ) -> Result<CallView> {
        self.pipeline.report(id, lease, result, is_error).await
    }

    /// Where people answer this gate's calls.
    pub fn desk(&self) -> Desk {
        Desk::of(self.pipeline.clone())
    }

    /// The newest version, which this gate has taken up if it can. Before the first it is the file's, as version 0.
    pub async fn newest_version(&self) -> Result<Version> {
        self.pipeline.registry().newest_version().await
    }

    /// The file that rules, or `None` where the store does.
    pub async fn managing_file(&self) -> Option<String> {
        self.pipeline.registry().managing_file().await
    }

    /// Checks an edit as a file would be checked, and stores it as the next version.
    pub async fn propose(&self, proposal: Proposal) -> Result<Applied, Refusal> {
        self.pipeline.registry().propose(proposal).await
    }

    /// Ends all waits, so that their requests can be answered. Calls in flight go on.
    pub fn drain(&self) {
        self.pipeline.registry().stopping().cancel();
    }

    /// Gives approved calls in flight up to `grace` to finish, stops the servers, and commits the log.
    pub async fn shutdown(&self, grace: Duration) -> Result<()> {
        self.drain();
        let runs = self.pipeline.runs();
        runs.close();
        tokio::time::timeout(grace, runs.wait()).await.ok();
        self.pipeline.registry().stop_servers().await;
        // What was cut off now records that its outcome is unknown.
        tokio::time::timeout(Duration::from_secs(1), runs.wait())
            .await
            .ok();
        // A version that is cut off is recorded at the next start.
        tokio::time::timeout(Duration::from_secs(1), self.pipeline.registry().recorded())
            .await
            .ok();
        Ok(self.pipeline.store().flush().await?)
    }
}
