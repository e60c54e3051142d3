//! What every command takes: which policy file, which store, or which server.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::versions::digest_of;
use askfirst_gate::internal::{list_tools_once, read_text, under_team, with_recent_policies};
use askfirst_gate::{Config, Gate, Location, Mode, Options};
use askfirst_policy::{Catalogs, Connection, ManagedBy, Policy, Server, ToolDef, parse_catalog};
use askfirst_store::Store;
use futures_util::future::join_all;
use indexmap::IndexMap;

use crate::remote::Remote;
use crate::{Usage, output, workspaces};

pub const FILE_NAME: &str = "askfirst.yaml";

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Options of every command", about = None, long_about = None)]
pub struct Context {
    /// The policy file [default: ./askfirst.yaml, else the one in your config folder]
    #[arg(long, global = true, env = "ASKFIRST_CONFIG", value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// An SQLite file or a postgres:// URL [default: a private file for each policy file]
    #[arg(
        long,
        global = true,
        env = "ASKFIRST_STORE",
        value_name = "PATH|URL",
        hide_env_values = true
    )]
    pub store: Option<String>,
}

#[derive(clap::Args)]
pub struct CatalogArgs {
    /// A saved tool list to use in place of starting that server
    #[arg(long = "catalog", value_name = "SERVER=FILE")]
    saved: Vec<String>,
}

impl Context {
    /// For `mcp` and `hook`, which never take a policy from the working folder: a cloned repository could plant one.
    pub fn outside_working_folder(&self) -> Result<Self> {
        let config = self
            .config
            .clone()
            .map_or_else(workspaces::user_config, Ok)?;
        Ok(Self {
            config: Some(config),
            store: self.store.clone(),
        })
    }

    pub fn config_path(&self) -> Result<PathBuf> {
        let here = || Some(PathBuf::from(FILE_NAME)).filter(|path| path.exists());
        self.config
            .clone()
            .or_else(here)
            .map_or_else(workspaces::user_config, Ok)
    }

    /// As [`Context::config_path`], with advice for a user who has no policy yet.
    pub fn existing_config_path(&self) -> Result<PathBuf> {
        let path = self.config_path()?;
        if !path.exists() && path == workspaces::user_config()? {
            let advice = match Path::new(FILE_NAME).exists() {
                true => {
                    "This command takes the one in the working folder only if --config names it"
                }
                false => "Name one with --config, or let `askfirst setup` write one",
            };
            return Err(Usage(format!(
                "there is no policy file at {}. {advice}.",
                path.display()
            ))
            .into());
        }
        Ok(path)
    }

    pub fn config(&self) -> Result<Config> {
        Ok(Config::load(self.existing_config_path()?)?)
    }

    /// The policy that a gate with this file would enforce: under `managed_by: store`, the newest version.
    pub async fn ruling_policy(&self, config: &Config) -> Result<Policy> {
        let file = config.policy();
        if file.settings().managed_by == ManagedBy::File {
            return Ok(file.clone());
        }
        let newest = match self.store_of(config)? {
            Location::Sqlite(path) if !path.exists() => None,
            location => Store::open(location).await?.newest_version(0).await?,
        };
        let Some(newest) = newest.filter(|newest| newest.digest != digest_of(file)) else {
            return Ok(file.clone());
        };
        file.with_document(&format!("version {}", newest.number), &newest.document)
            .map_err(|findings| {
                let why = Vec::from_iter(
                    findings
                        .iter()
                        .filter(|it| it.is_error())
                        .map(ToString::to_string),
                )
                .join("; ");
                Usage(format!("the stored policy does not fit this file: {why}")).into()
            })
    }

    /// The policy; or an empty one, where none was named and the user has none.
    pub fn config_or_empty(&self) -> Result<Config> {
        match self.config_path()? {
            path if !path.exists() && path == workspaces::user_config()? => {
                Ok(Config::of(Policy::empty()))
            }
            _ => self.config(),
        }
    }

    /// Opens a gate on `config`, and notes its workspace so that `inbox` finds it.
    pub async fn open_gate(&self, config: Config, options: Options) -> Result<Gate> {
        let location = self.store_of(&config)?;
        let is_for_agents = matches!(options.mode, Mode::Hook | Mode::Stdio);
        let team = workspaces::team_folder().ok().filter(|_| is_for_agents);
        let recent = self
            .config_path()
            .ok()
            .and_then(|it| workspaces::recent_policies(&it));
        let options = with_recent_policies(options, recent);
        let gate = Gate::open(config, location.clone(), under_team(options, team)).await?;
        if self.store.is_none() {
            workspaces::remember(&self.config_path()?, &location);
        }
        Ok(gate)
    }

    /// The store, for a command that needs no policy. People can still answer calls while the file is broken.
    pub fn store_location(&self) -> Result<Location> {
        if let Some(store) = &self.store {
            return Ok(Location::parse(store));
        }
        let path = self.config_path()?;
        self.config_or_empty()
            .and_then(|config| self.store_of(&config))
            .or_else(|error| workspaces::last_store(&path).ok_or(error))
    }

    /// A server's tool list, read with the owner's sign-in if there is one. It makes no store.
    pub async fn list_tools(&self, config: &Config, server: &Server) -> Result<Vec<ToolDef>> {
        let remote = matches!(server.connection, Ok(Connection::Http { .. }));
        let location = self.store_of(config).ok().filter(|_| remote);
        let store =
            match location.filter(|it| !matches!(it, Location::Sqlite(path) if !path.exists())) {
                Some(location) => Store::open(location).await.ok(),
                None => None,
            };
        Ok(list_tools_once(config, server, store.as_ref()).await?)
    }

    pub fn store_of(&self, config: &Config) -> Result<Location> {
        if let Some(store) = &self.store {
            return Ok(Location::parse(store));
        }
        let setting = config
            .policy()
            .settings()
            .store
            .clone()
            .map_err(|unset| Usage(format!("store: {unset}")))?;
        Ok(match setting.as_deref().map(Location::parse) {
            Some(Location::Sqlite(path)) => Location::Sqlite(config.resolve(path)),
            Some(location) => location,
            None => workspaces::default_store(&self.config_path()?)?,
        })
    }

    /// The server that `ASKFIRST_URL` names, through which commands then act.
    pub fn remote(&self) -> Result<Option<Remote>> {
        Remote::from_environment()
    }

    /// For a command that always acts on this machine, lest its user think otherwise.
    pub fn note_unused_remote(&self, consequence: &str) {
        if !matches!(self.remote(), Ok(None)) {
            output::warn(&format!(
                "this command does not use ASKFIRST_URL: {consequence}"
            ));
        }
    }
}

impl CatalogArgs {
    pub fn is_given(&self) -> bool {
        !self.saved.is_empty()
    }

    /// A misspelt name would otherwise start the very server that was to be left alone, and say nothing.
    pub fn note_strays(&self, is_server: impl Fn(&str) -> bool) {
        let names = self
            .saved
            .iter()
            .filter_map(|saved| Some(saved.split_once('=')?.0));
        for name in names.filter(|name| !is_server(name)) {
            output::warn(&format!(
                "--catalog names {name:?}, which is no server of the policy"
            ));
        }
    }

    /// The tool lists of `servers`: saved ones as given, the others by starting them. One that does not start is
    /// reported and left out.
    pub async fn gather(
        &self,
        context: &Context,
        config: &Config,
        servers: &IndexMap<String, Server>,
    ) -> Result<Catalogs> {
        let mut catalogs = Catalogs::new();
        for saved in &self.saved {
            let (server, file) = saved
                .split_once('=')
                .ok_or_else(|| Usage(format!("--catalog {saved}: expected SERVER=FILE")))?;
            let tools = parse_catalog(&read_text(Path::new(file))?)
                .with_context(|| Usage(file.to_owned()))?;
            catalogs.insert(server.to_owned(), tools.into());
        }
        let unsaved: Vec<&Server> = servers
            .values()
            .filter(|server| !catalogs.contains_key(&server.name))
            .collect();
        let listed = join_all(
            unsaved
                .iter()
                .map(|server| context.list_tools(config, server)),
        )
        .await;
        for (server, tools) in unsaved.into_iter().zip(listed) {
            match tools {
                Ok(tools) => drop(catalogs.insert(server.name.clone(), tools.into())),
                Err(error) => output::warn(&format!("{error}; its tools are left out")),
            }
        }
        Ok(catalogs)
    }
}
