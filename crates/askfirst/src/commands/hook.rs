//! `askfirst hook`

use std::path::{PathBuf, absolute};

use anyhow::Result;
use askfirst_gate::{Config, Gate, Location, Mode, Options};
use askfirst_hooks::{Paths, Workspace};

use crate::{Context, workspaces};

impl Workspace for Context {
    fn data_folder(&self) -> Option<PathBuf> {
        workspaces::data_folder().ok()
    }

    fn load(&self) -> Result<(Config, Paths)> {
        let context = self.outside_working_folder()?;
        let config = context.config()?;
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

    async fn open_gate(&self, config: Config) -> Result<Gate> {
        let context = self.outside_working_folder()?;
        context.open_gate(config, Options::new(Mode::Hook)).await
    }
}
