//! Why the store could not do what was asked.

use std::io::ErrorKind;

use rusqlite::ErrorCode;
use tokio_postgres::error::SqlState;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("the store is unavailable: {0}")]
    Unavailable(String),
    /// The database, or the disk under it, has failed. `store` says where it is, with no password.
    #[error("the store is unavailable: {store}: {cause}; {}", trouble.remedy())]
    Failed {
        store: String,
        trouble: Trouble,
        cause: String,
    },
    #[error(
        "the store at {store} has format {found}, and this build knows up to {known}; upgrade askfirst"
    )]
    Newer {
        store: String,
        found: i64,
        known: i64,
    },
    #[error("the store holds a row that cannot be read: {0}")]
    Corrupt(String),
}

/// The kinds of failure that call for different remedies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    Full,
    ReadOnly,
    /// The file, or its folder, cannot be used.
    Inaccessible,
    Locked,
    Damaged,
    Replaced,
    Unreachable,
    Silent,
    /// The server does not accept what the URL says.
    Refused,
    /// The server does not accept this way of connecting, with TLS or without.
    Unwelcome,
    Other,
}

/// A failure that does not yet say which store it is of.
pub(crate) struct Failure {
    pub trouble: Trouble,
    pub cause: String,
}

impl Trouble {
    fn remedy(self) -> &'static str {
        match self {
            Self::Full => "free some space on its disk",
            Self::ReadOnly => "make it writable, or name a store that is with --store",
            Self::Inaccessible => {
                "check that this user may write to the file and its folder, or name another with --store"
            }
            Self::Locked => "resume or end the process that is stuck with its write lock",
            Self::Damaged => "move it away, and bring back a backup with `askfirst restore`",
            Self::Replaced => {
                "put the files back, or restart askfirst to go on with what is there now"
            }
            Self::Unreachable | Self::Silent => {
                "check that the server is running and can be reached from here"
            }
            Self::Refused | Self::Unwelcome => {
                "check the user, password, database and TLS settings in its URL"
            }
            Self::Other => "check the database and its disk, or name another with --store",
        }
    }

    fn summary(self) -> &'static str {
        match self {
            Self::Full => "the store is unavailable: its disk is full",
            Self::ReadOnly => "the store is unavailable: it is read-only",
            Self::Locked => "the store is unavailable: another process holds its write lock",
            Self::Damaged => "the store is unavailable: it is damaged",
            Self::Replaced => "the store is unavailable: its files were deleted or replaced",
            Self::Unreachable | Self::Silent => "the store is unavailable: it does not answer",
            Self::Inaccessible | Self::Refused | Self::Unwelcome | Self::Other => {
                "the store is unavailable"
            }
        }
    }

    pub(crate) fn because(self, cause: impl ToString) -> Failure {
        Failure {
            trouble: self,
            cause: cause.to_string(),
        }
    }
}

impl Error {
    /// What anyone may be told. It names no path, host or user.
    pub fn summary(&self) -> &'static str {
        match self {
            Self::Failed { trouble, .. } => trouble.summary(),
            Self::Newer { .. } => "the store is unavailable: a newer build has migrated it",
            Self::Unavailable(_) | Self::Corrupt(_) => Trouble::Other.summary(),
        }
    }
}

impl Failure {
    pub fn at(self, store: &str) -> Error {
        Error::Failed {
            store: store.to_owned(),
            trouble: self.trouble,
            cause: self.cause,
        }
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        let trouble = match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Trouble::Full,
            Some(ErrorCode::ReadOnly) => Trouble::ReadOnly,
            Some(ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => Trouble::Inaccessible,
            Some(ErrorCode::DatabaseBusy) => Trouble::Locked,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Trouble::Damaged,
            _ => Trouble::Other,
        };
        trouble.because(error)
    }
}

impl From<tokio_postgres::Error> for Failure {
    fn from(error: tokio_postgres::Error) -> Self {
        let Some(refusal) = error.as_db_error() else {
            let cause = match std::error::Error::source(&error) {
                Some(cause) => format!("{error}: {cause}"),
                None => error.to_string(),
            };
            // The driver tells a failed handshake only by its text.
            if cause.contains("TLS handshake") {
                return Trouble::Unwelcome.because(cause);
            }
            return Trouble::Unreachable.because(cause);
        };
        let trouble = match *refusal.code() {
            SqlState::DISK_FULL => Trouble::Full,
            SqlState::READ_ONLY_SQL_TRANSACTION => Trouble::ReadOnly,
            SqlState::LOCK_NOT_AVAILABLE => Trouble::Locked,
            SqlState::INVALID_AUTHORIZATION_SPECIFICATION => Trouble::Unwelcome,
            SqlState::INVALID_PASSWORD
            | SqlState::INVALID_CATALOG_NAME
            | SqlState::INSUFFICIENT_PRIVILEGE => Trouble::Refused,
            _ => Trouble::Other,
        };
        // Its detail can quote the row, and so a secret.
        trouble.because(refusal.message())
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        let trouble = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Trouble::Full,
            ErrorKind::ReadOnlyFilesystem => Trouble::ReadOnly,
            _ => Trouble::Inaccessible,
        };
        trouble.because(error)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Corrupt(error.to_string())
    }
}
