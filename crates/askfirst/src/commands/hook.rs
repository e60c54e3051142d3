//! `askfirst hook`

use std::path::{PathBuf, absolute};

use anyhow::Result;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::{Config, Gate, Location, Mode, Options};
use askfirst_hooks::{Paths, Workspace};
use futures_util::future::LocalBoxFuture;

use crate::{Context, workspaces};

impl Workspace for Context {
    fn data_folder(&self) -> Option<PathBuf> {
        workspaces::data_folder().ok()
    }

    fn load(&self) -> Result<(Config, Paths)> {
        let context = self.outside_working_folder()?;
        let cache = self.data_folder().map(|it| it.join("policies"));
        let config = Config::load_cached(&context.existing_config_path()?, cache)?;
        let store = match context.store_of(&config)? {
            Location::Sqlite(path) => Some(absolute(path)?),
            Location::Postgres(_) => None,
        };
        let paths = Paths {
            config: absolute(context.config_path()?)?,
            default_config: workspaces::user_config().ok(),
            store,
        };
        Ok((config, paths))
    }

    fn has_joined(&self) -> bool {
        workspaces::has_joined()
    }

    fn open_gate(&self, config: Config) -> LocalBoxFuture<'_, Result<Gate>> {
        Box::pin(async {
            let context = self.outside_working_folder()?;
            context.open_gate(config, Options::new(Mode::Hook)).await
        })
    }
}
