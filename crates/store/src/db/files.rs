//! The three files of an SQLite store, and whether their paths still lead to them.

use std::os::unix::fs::MetadataExt;

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use crate::error::{Failure, Trouble};

/// In bytes. With less free, the disk counts as full.
const LEAST_ROOM: u64 = 1 << 20;

pub(super) struct Files {
    database: File,
    wal: File,
    index: File,
}

struct File {
    path: String,
    /// Its device and inode, which no other file gets while a connection has it open.
    identity: Option<(u64, u64)>,
}

fn identity(path: &str) -> Option<(u64, u64)> {
    std::fs::metadata(path).ok().map(|it| (it.dev(), it.ino()))
}

impl File {
    fn is_in_place(&self) -> bool {
        identity(&self.path) == self.identity
    }
}

impl Files {
    pub fn of(connection: &Connection) -> Option<Self> {
        let base = connection.path()?;
        let [database, wal, index] = ["", "-wal", "-shm"].map(|ending| {
            let path = format!("{base}{ending}");
            File {
                identity: identity(&path),
                path,
            }
        });
        Some(Self {
            database,
            wal,
            index,
        })
    }

    pub fn check(&self, connection: Option<&Connection>) -> Result<(), Failure> {
        let all = [&self.database, &self.wal, &self.index];
        let Some(gone) = all.into_iter().find(|file| !file.is_in_place()) else {
            return Ok(());
        };
        if let Some(connection) = connection {
            // Closing would write this log over whatever another process has committed since.
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            // Where no other has begun a new log, the commits in the deleted one can be saved.
            if self.database.is_in_place() && identity(&self.wal.path).is_none() {
                connection.execute_batch("PRAGMA wal_checkpoint").ok();
            }
        }
        let cause = format!("{} was deleted or replaced while in use", gone.path);
        Err(Trouble::Replaced.because(cause))
    }

    pub fn check_room(&self) -> Result<(), Failure> {
        match rustix::fs::statvfs(&self.database.path) {
            // Some file systems report no size at all.
            Ok(disk)
                if disk.f_blocks > 0
                    && disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_ROOM =>
            {
                Err(Trouble::Full.because("its disk has less than 1 MiB free"))
            }
            _ => Ok(()),
        }
    }
}
