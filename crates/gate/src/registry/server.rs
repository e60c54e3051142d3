//! One of the policy's MCP servers, and the task that keeps its tool list current.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use askfirst_mcp::{self as mcp, ToolCaller, Upstream};
use askfirst_policy::{self as policy, ToolDef};
use askfirst_store::{Store, digest};
use tokio::sync::broadcast::error::RecvError;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::Registry;
use super::config::Config;
use super::oauth::SignIn;
use super::snapshot::Listing;
use crate::call::error::{Error, Result};

const RELIST_AFTER_FAILURE: Duration = Duration::from_secs(2);

/// It stops once the policy has replaced it and its last call is done.
pub(crate) struct Server {
    pub name: String,
    /// A digest of its resolved connection: what is really behind the name.
    pub fingerprint: String,
    inherits_env: bool,
    connection: Result<mcp::Connection, String>,
    options: mcp::Options,
    started: OnceLock<(Upstream, ToolCaller, DropGuard)>,
}

impl Server {
    pub fn new(
        config: &Config,
        server: &policy::Server,
        owner: Option<mcp::Owner>,
        store: Option<&Store>,
    ) -> Self {
        let mut connection = connection(config, server, store);
        if server.inherit_cwd && owner.is_some() {
            connection = connection.map(mcp::Connection::in_working_folder);
        }
        let options = mcp::Options {
            max_message: config.policy.settings().limits.message,
            owner,
            ..mcp::Options::default()
        }
        .allowing_calls_of(server.timeout.unwrap_or_default());
        let fingerprint = connection.as_ref().map(fingerprint).unwrap_or_default();
        // Only now: what it inherits differs between terminals, and does not make it another server.
        if server.inherit_env {
            connection = connection.map(mcp::Connection::with_own_environment);
        }
        Self {
            name: server.name.clone(),
            fingerprint,
            inherits_env: server.inherit_env,
            connection,
            options,
            started: OnceLock::new(),
        }
    }

    /// Whether a reload can keep this server running in the place of `other`.
    pub fn serves_as(&self, other: &Self) -> bool {
        let settings = |it: &Self| (it.options.max_message, it.options.start_timeout);
        self.fingerprint == other.fingerprint
            && self.inherits_env == other.inherits_env
            && settings(self) == settings(other)
    }

    pub fn runs_in_gates_folder(&self) -> bool {
        matches!(
            self.connection,
            Ok(mcp::Connection::Stdio { cwd: None, .. })
        )
    }

    /// Why it cannot be started at all.
    pub fn fault(&self) -> Option<&String> {
        self.connection.as_ref().err()
    }

    pub fn upstream(&self) -> Option<&Upstream> {
        self.started.get().map(|(upstream, ..)| upstream)
    }

    /// Only a permit may call this; clippy refuses it anywhere else.
    pub fn tool_caller(&self) -> Option<&ToolCaller> {
        self.started.get().map(|(_, caller, _)| caller)
    }

    /// Does nothing if it has been started.
    pub fn start(self: &Arc<Self>, registry: &Registry) {
        let Ok(connection) = &self.connection else {
            return;
        };
        self.started.get_or_init(|| {
            let (upstream, caller) =
                Upstream::start(&self.name, connection.clone(), self.options.clone());
            let retired = registry.0.stopped.child_token();
            registry.0.servers.spawn(attend(
                registry.clone(),
                self.fingerprint.clone(),
                upstream.clone(),
                retired.clone(),
            ));
            (upstream, caller, retired.drop_guard())
        });
    }
}

async fn attend(
    registry: Registry,
    fingerprint: String,
    upstream: Upstream,
    retired: CancellationToken,
) {
    retired
        .run_until_cancelled(keep_listed(&registry, &fingerprint, &upstream))
        .await;
    upstream.shutdown().await;
}

async fn keep_listed(registry: &Registry, fingerprint: &str, upstream: &Upstream) {
    let mut events = upstream.events();
    loop {
        // Connecting is itself an event, which the list that follows makes old news.
        upstream.ready().await.ok();
        events = events.resubscribe();
        let listed = list_tools(upstream).await;
        let patience = if listed.is_ok() {
            Duration::MAX
        } else {
            RELIST_AFTER_FAILURE
        };
        registry
            .note_tools(upstream.name(), fingerprint, listed)
            .await;
        if let Some(info) = upstream.info() {
            registry.keep_instructions(fingerprint, &info).await.ok();
        }
        let news = async {
            while events.recv().await.map_or_else(
                |error| error == RecvError::Closed,
                |event| !event.may_change_tools(),
            ) {}
        };
        if tokio::time::timeout(patience, news).await.is_ok() {
            // Until the new list is in, a call would be judged by hints that the server has taken back.
            registry.update_slot(upstream.name(), fingerprint, |slot| {
                slot.listing = Listing::Renewing
            });
        }
    }
}

async fn list_tools(upstream: &Upstream) -> Result<Vec<ToolDef>> {
    let listed = upstream
        .list_tools()
        .await
        .map_err(|failure| Error::Unavailable(failure.message))?;
    let parsed = listed.iter().filter_map(|raw| {
        let skip = |error: &_| {
            tracing::warn!(
                server = upstream.name(),
                "left out a tool that cannot be read: {error}"
            )
        };
        ToolDef::parse(raw.as_str()).inspect_err(skip).ok()
    });
    let tools: Vec<ToolDef> = parsed.collect();
    let mut names = std::collections::HashSet::new();
    let repeated: Vec<String> = tools
        .iter()
        .filter(|tool| !names.insert(&tool.name))
        .map(|tool| tool.name.clone())
        .collect();
    if !repeated.is_empty() {
        // There is no telling which of the definitions the server would run.
        tracing::warn!(
            server = upstream.name(),
            "left out tools that are listed twice: {repeated:?}"
        );
    }
    let repeated: std::collections::HashSet<String> = repeated.into_iter().collect();
    Ok(tools
        .into_iter()
        .filter(|tool| !repeated.contains(&tool.name))
        .collect())
}

/// Starts a server, reads its tool list, and stops it. No tool is called. `store` holds its sign-in, if it has one.
pub async fn list_tools_once(
    config: &Config,
    server: &policy::Server,
    store: Option<&Store>,
) -> Result<Vec<ToolDef>> {
    let Server {
        connection,
        options,
        ..
    } = Server::new(config, server, None, store);
    let (upstream, _) = Upstream::start(
        &server.name,
        connection.map_err(Error::Unavailable)?,
        options,
    );
    let tools = list_tools(&upstream).await;
    upstream.shutdown().await;
    tools
}

fn connection(
    config: &Config,
    server: &policy::Server,
    store: Option<&Store>,
) -> Result<mcp::Connection, String> {
    Ok(
        match server
            .connection
            .clone()
            .map_err(|unset| format!("server `{}`: {unset}", server.name))?
        {
            policy::Connection::Stdio {
                command,
                args,
                env,
                cwd,
            } => mcp::Connection::Stdio {
                command,
                args,
                env: env.into_iter().collect(),
                cwd: cwd.map(|it| config.beside_file(it)),
            },
            policy::Connection::Http { url, headers } => {
                let token =
                    store.map(|store| SignIn::new(store.clone(), &server.name, &url).into_source());
                mcp::Connection::Http {
                    url,
                    headers: headers.into_iter().collect(),
                    token,
                }
            }
        },
    )
}

fn fingerprint(connection: &mcp::Connection) -> String {
    let sorted = |pairs: &[(String, String)]| {
        pairs
            .iter()
            .cloned()
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    let described = match connection {
        mcp::Connection::Stdio {
            command,
            args,
            env,
            cwd,
        } => {
            // `server .` in two projects is two servers.
            let is_relative = |word: &String| matches!(word.split('/').next(), Some("." | ".."));
            let here = || {
                std::env::current_dir()
                    .ok()
                    .filter(|_| args.iter().chain([command]).any(is_relative))
            };
            let folder: Option<PathBuf> = cwd.clone().or_else(here);
            serde_json::json!([
                command,
                args,
                sorted(env),
                folder.map(|it| it.to_string_lossy().into_owned())
            ])
        }
        mcp::Connection::Http { url, headers, .. } => serde_json::json!([url, sorted(headers)]),
    };
    digest(&[&described.to_string()])
}
