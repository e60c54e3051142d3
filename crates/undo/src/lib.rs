//! Copies of the files that a call is about to overwrite or remove, and putting them back. It needs no git, and writes
//! nothing in a project but the files that it restores.
//!
//! Internal to askfirst: its items may change in any release.

mod prune;
mod restore;
mod save;
mod step;
#[cfg(test)]
mod tests;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use etcetera::{BaseStrategy, choose_base_strategy};

pub use restore::{Change, Restored};
pub use save::Saved;
pub use step::{About, Entry, Step};

type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("they are more than the limit of {0}")]
    TooLarge(&'static str),
    #[error("there is no home folder to keep copies in")]
    NoHome,
    #[error("there is no step {0:?}; `askfirst undo --list` shows them")]
    NoStep(String),
    #[error("the copy of {} is damaged, so nothing was restored", .0.display())]
    Damaged(PathBuf),
    #[error("{} is no longer a plain folder, so nothing was restored", .0.display())]
    NotAFolder(PathBuf),
}

/// Names the path in an error.
fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io {
        path: path.to_owned(),
        cause,
    }
}

/// One user's saved steps, each in a private folder named by its id.
pub struct History {
    folder: PathBuf,
}

impl History {
    /// The one in this user's data folder. Nothing is made until something is saved.
    pub fn of_user() -> Result<Self> {
        let base = choose_base_strategy().map_err(|_| Error::NoHome)?;
        Ok(Self {
            folder: base.data_dir().join("askfirst/undo"),
        })
    }

    /// Newest first. One that cannot be read is left out.
    pub fn steps(&self) -> Result<impl Iterator<Item = Step>> {
        Ok(self
            .ids()?
            .into_iter()
            .rev()
            .filter_map(|id| self.step(&id).ok()))
    }

    pub fn step(&self, id: &str) -> Result<Step> {
        let path = self.folder.join(id).join(step::FILE);
        if !step::is_id(id) || !path.exists() {
            return Err(Error::NoStep(id.to_owned()));
        }
        let json = fs::read(&path).map_err(at(&path))?;
        serde_json::from_slice(&json).map_err(|error| at(&path)(error.into()))
    }

    /// Oldest first.
    fn ids(&self) -> Result<Vec<String>> {
        let mut ids = self.names()?;
        ids.retain(|name| step::is_id(name));
        ids.sort();
        Ok(ids)
    }

    fn names(&self) -> Result<Vec<String>> {
        match fs::read_dir(&self.folder) {
            Ok(entries) => Ok(entries
                .flatten()
                .filter_map(|it| it.file_name().into_string().ok())
                .collect()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(at(&self.folder)(error)),
        }
    }
}
