//! The private files in which a machine keeps its membership.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use askfirst_store::{Millis, digest, new_id, rfc3339, system_now};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::wire::Terms;
use crate::call::error::{Error, Result};
use crate::call::millis;

const MEMBERSHIP: &str = "membership.json";
const STATE: &str = "state.json";
const STORES: &str = "stores";

/// Changes whenever the state is saved.
pub(super) type Stamp = (u64, i64, i64);

#[derive(Clone)]
pub struct Folder(PathBuf);

/// Written by joining, and by nothing else.
#[derive(Clone, Serialize, Deserialize)]
pub struct Membership {
    pub url: String,
    /// An agent's key.
    pub key: String,
    pub machine: String,
    pub name: String,
    /// Records from before this are not the team's.
    pub joined_at: Millis,
}

/// What the server last said, and what has happened since.
#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub terms: Terms,
    pub heard_at: Millis,
    pub tried_at: Millis,
    /// Why the last try failed.
    pub fault: Option<String>,
    /// The server has refused the key, and has not taken it since.
    pub is_refused: bool,
}

impl Membership {
    pub fn new(url: String, key: String, name: String) -> Self {
        Self {
            url,
            key,
            machine: new_id("machine"),
            name,
            joined_at: system_now(),
        }
    }
}

impl State {
    pub fn holds_until(&self) -> Millis {
        let span = Duration::from_secs(self.terms.offline_seconds);
        self.heard_at.saturating_add(millis(span))
    }

    /// Why only reads run, if that is so.
    pub fn lapse(&self) -> Option<String> {
        if self.is_refused {
            return Some("the team's server has refused this machine's key, which may be revoked, so only reads run".into());
        }
        (age(self.heard_at).as_secs() >= self.terms.offline_seconds).then(|| {
            format!(
                "the team's server has not been heard since {}, which is longer than its policy holds, so only reads run",
                rfc3339(self.heard_at)
            )
        })
    }
}

impl Folder {
    pub fn of_home(home: &Path) -> Self {
        Self(home.join(".local/share/askfirst/team"))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn membership(&self) -> Result<Option<Membership>> {
        self.read(MEMBERSHIP)
    }

    pub fn state(&self) -> Result<State> {
        self.read(STATE)?
            .ok_or_else(|| self.broken(STATE, "it is missing"))
    }

    /// The state goes first, since a membership without one denies everything.
    pub(super) fn join(&self, membership: &Membership, state: &State) -> Result<()> {
        let mut builder = DirBuilder::new();
        let made = builder
            .recursive(true)
            .mode(0o700)
            .create(self.0.join(STORES));
        made.map_err(|error| self.broken(STORES, error))?;
        self.save_state(state)?;
        self.write(MEMBERSHIP, &serde_json::to_vec(membership)?)?;
        // Running gates go by the state's stamp.
        self.save_state(state)
    }

    pub fn remove(&self) -> io::Result<()> {
        fs::remove_file(self.0.join(MEMBERSHIP)).ok();
        match fs::remove_dir_all(&self.0) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    pub(super) fn save_state(&self, state: &State) -> Result<()> {
        self.write(STATE, &serde_json::to_vec(state)?)
    }

    /// `None` where the machine has not joined.
    pub(super) fn stamp(&self) -> Result<Option<Stamp>> {
        match fs::metadata(self.0.join(MEMBERSHIP)) {
            Ok(_) => {}
            Err(error) if is_absent(&error) => return Ok(None),
            Err(error) => return Err(self.broken(MEMBERSHIP, error)),
        }
        let it = fs::metadata(self.0.join(STATE)).map_err(|error| self.broken(STATE, error))?;
        Ok(Some((it.ino(), it.mtime(), it.mtime_nsec())))
    }

    /// Has `askfirst sync` send this store's log.
    pub(super) fn note_store(&self, store: &Path) -> Result<()> {
        let name = format!("{STORES}/{}", digest(&[&store.to_string_lossy()]));
        if self.0.join(&name).exists() {
            return Ok(());
        }
        self.write(&name, store.as_os_str().as_bytes())
    }

    pub fn stores(&self) -> Vec<PathBuf> {
        let notes = self.0.join(STORES).read_dir().into_iter().flatten();
        let paths = notes.filter_map(|note| fs::read_to_string(note.ok()?.path()).ok());
        paths.map(PathBuf::from).filter(|it| it.exists()).collect()
    }

    /// `None` while another process holds it.
    pub(super) fn sync_lock(&self) -> Option<File> {
        // An older build that still runs knows the lock by this name.
        let file = private().open(self.0.join("courier.lock")).ok()?;
        file.try_lock().ok().map(|()| file)
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        match fs::read(self.0.join(name)) {
            Ok(bytes) => {
                serde_json::from_slice(&bytes).map_err(|_| self.broken(name, "it is damaged"))
            }
            Err(error) if is_absent(&error) => Ok(None),
            Err(error) => Err(self.broken(name, error)),
        }
    }

    /// Whole or not at all. It makes no folder, so it cannot bring back one that leaving has removed.
    fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        let draft = self.0.join(new_id("draft"));
        let written = private().open(&draft).and_then(|mut file| {
            file.write_all(content)?;
            file.sync_all()?;
            fs::rename(&draft, self.0.join(name))
        });
        written.map_err(|error| {
            fs::remove_file(&draft).ok();
            self.broken(name, error)
        })
    }

    fn broken(&self, name: &str, why: impl std::fmt::Display) -> Error {
        Error::Unavailable(format!(
            "cannot use {}: {why}. Join again with `askfirst setup --join`",
            self.0.join(name).display()
        ))
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).create(true).mode(0o600);
    options
}

/// A time in the future counts too, so that turning the clock back makes nothing last longer.
pub(super) fn age(at: Millis) -> Duration {
    Duration::from_millis(system_now().abs_diff(at))
}
