//! This user's folders, and the workspaces that have had a gate running. A workspace is one policy file and its store.

use std::path::{Path, PathBuf};

use anyhow::Result;
use askfirst_gate::Location;
use askfirst_gate::internal::team::Folder;
use etcetera::{BaseStrategy, choose_base_strategy};
use serde::{Deserialize, Serialize};

use crate::context::FILE_NAME;

#[derive(Serialize, Deserialize, PartialEq)]
struct Note {
    config: PathBuf,
    /// Never a URL, which may hold a password.
    sqlite: Option<PathBuf>,
}

pub fn user_config() -> Result<PathBuf> {
    Ok(choose_base_strategy()?
        .config_dir()
        .join("askfirst")
        .join(FILE_NAME))
}

pub fn data_folder() -> Result<PathBuf> {
    Ok(choose_base_strategy()?.data_dir().join("askfirst"))
}

/// It ignores `XDG_DATA_HOME`: a hook that is started without that variable must still find its team.
pub fn team_folder() -> Result<Folder> {
    Ok(Folder::of_home(&etcetera::home_dir()?))
}

pub fn has_joined() -> bool {
    team_folder().is_ok_and(|it| matches!(it.membership(), Ok(Some(_))))
}

pub fn default_store(config: &Path) -> Result<Location> {
    Ok(Location::Sqlite(file_for(config, "db")?))
}

/// Where gates note which of this file's policies ruled last.
pub fn recent_policies(config: &Path) -> Option<PathBuf> {
    file_for(config, "ruled").ok()
}

/// The policy files of all workspaces, in a stable order.
pub fn all() -> Vec<PathBuf> {
    let entries = data_folder()
        .ok()
        .and_then(|folder| folder.join("workspaces").read_dir().ok())
        .into_iter()
        .flatten();
    let notes = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|it| it == "json"));
    let mut configs: Vec<PathBuf> = notes.filter_map(|path| Some(read(&path)?.config)).collect();
    configs.sort();
    configs
}

/// The store that this file's gate last used.
pub fn last_store(config: &Path) -> Option<Location> {
    read(&file_for(config, "json").ok()?)?
        .sqlite
        .filter(|path| path.exists())
        .map(Location::Sqlite)
}

pub fn remember(config: &Path, store: &Location) {
    let write = || -> Result<()> {
        let sqlite = if let Location::Sqlite(path) = store {
            Some(path.clone())
        } else {
            None
        };
        let (note, path) = (
            Note {
                config: identity(config)?,
                sqlite,
            },
            file_for(config, "json")?,
        );
        if read(&path).as_ref() != Some(&note) {
            std::fs::create_dir_all(data_folder()?.join("workspaces"))?;
            std::fs::write(path, serde_json::to_vec(&note)?)?;
        }
        Ok(())
    };
    if let Err(error) = write() {
        tracing::warn!("`askfirst inbox` will need --config for this workspace: {error}");
    }
}

fn read(path: &Path) -> Option<Note> {
    serde_json::from_slice(&std::fs::read(path).ok()?).ok()
}

fn file_for(config: &Path, extension: &str) -> Result<PathBuf> {
    let name: String = askfirst_store::digest(&[&identity(config)?.to_string_lossy()])
        .chars()
        .take(16)
        .collect();
    Ok(data_folder()?
        .join("workspaces")
        .join(name)
        .with_extension(extension))
}

/// Only the folder is resolved: a link to the file itself may be pointed elsewhere, and its calls must stay.
fn identity(config: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(config)?;
    let resolved = path
        .parent()
        .and_then(|folder| folder.canonicalize().ok())
        .zip(path.file_name());
    Ok(resolved.map_or_else(|| path.clone(), |(folder, name)| folder.join(name)))
}
