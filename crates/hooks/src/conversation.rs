//! What the hook remembers between the calls of one conversation. Each call is a process of its own.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::Host;

const KEPT_FOR: Duration = Duration::from_secs(90 * 24 * 3600);

/// A private folder of small files. It is made by the first write.
pub struct Conversation {
    folder: PathBuf,
}

impl Conversation {
    pub fn new(data_folder: &Path, host: Host, id: &str) -> Self {
        let name = format!("{}-{}", host.name(), digest(id));
        Self {
            folder: data_folder.join("conversations").join(name),
        }
    }

    /// The first folder that this was ever told.
    pub fn start_folder(&self, now: &Path) -> io::Result<PathBuf> {
        if !self.folder.join("start").exists() {
            self.add("start", now.as_os_str().as_bytes())?;
        }
        Ok(fs::read_to_string(self.folder.join("start"))?.into())
    }

    /// Does nothing where `name` is taken.
    pub fn add(&self, name: &str, content: &[u8]) -> io::Result<()> {
        if !self.folder.exists() {
            self.forget_old_ones();
            let mut builder = DirBuilder::new();
            builder.recursive(true).mode(0o700).create(&self.folder)?;
        }
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(content)?;
        match file.persist_noclobber(self.folder.join(name)) {
            Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => Err(failed.error),
            _ => Ok(()),
        }
    }

    /// The files whose names start with `prefix`.
    pub fn read_all(&self, prefix: &str) -> impl Iterator<Item = Vec<u8>> {
        let files = self.folder.read_dir().into_iter().flatten().flatten();
        files
            .filter(|file| file.file_name().as_bytes().starts_with(prefix.as_bytes()))
            .filter_map(|file| fs::read(file.path()).ok())
    }

    /// True for only one of several processes.
    pub fn remove(&self, name: &str) -> bool {
        fs::remove_file(self.folder.join(name)).is_ok()
    }

    /// Reads a file and removes it.
    pub fn take(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.folder.join(name))
            .ok()
            .filter(|_| self.remove(name))
    }

    fn forget_old_ones(&self) {
        let all = self.folder.parent().and_then(|it| it.read_dir().ok());
        for other in all.into_iter().flatten().flatten() {
            let age = other.metadata().and_then(|it| it.modified());
            if age.is_ok_and(|it| it.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
                fs::remove_dir_all(other.path()).ok();
            }
        }
    }
}

pub fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}
