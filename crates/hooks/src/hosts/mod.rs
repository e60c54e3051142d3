//! One file for each host: how its event is read, how it is answered, and where it keeps its files.

mod claude;
mod codex;
mod cursor;
mod gemini;

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use askfirst_mcp::Object;
use serde_json::Value;

use crate::{Client, Event};

pub(crate) use cursor::is_hooked as cursor_is_hooked;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    Claude,
    Codex,
    Gemini,
    Cursor,
}

pub(crate) enum Answer {
    /// The host's own prompts still apply.
    NoObjection,
    /// The host skips its own prompts, if it can be told to.
    Allow,
    /// Only for an event that has a safe prompt.
    Ask(String),
    Deny(String),
}

/// Where a host keeps one user's files.
pub struct HostFiles {
    pub folder: PathBuf,
    pub hooks: PathBuf,
    /// Lists the user's MCP servers.
    pub servers: PathBuf,
    /// Past conversations lie somewhere below this folder.
    pub transcripts: PathBuf,
    /// The file or folder that says what the user has allowed for good.
    pub allow_list: PathBuf,
}

/// All that differs between hosts.
pub(crate) struct Dialect {
    pub name: &'static str,
    pub client: Client,
    /// A little less than the time after which the host gives up on a hook.
    pub deadline: Duration,
    pub read: fn(&Object) -> Result<Event>,
    /// `None` where the host wants no output.
    pub render: fn(&Answer) -> Option<Value>,
    /// From the user's home.
    pub files: fn(&Path) -> HostFiles,
}

impl Host {
    pub const ALL: [Self; 4] = [Self::Claude, Self::Codex, Self::Gemini, Self::Cursor];

    /// As on the command line and in the log.
    pub fn name(self) -> &'static str {
        self.dialect().name
    }

    pub fn client(self) -> Client {
        self.dialect().client
    }

    pub fn files(self, home: &Path) -> HostFiles {
        (self.dialect().files)(home)
    }

    pub(crate) fn dialect(self) -> &'static Dialect {
        match self {
            Self::Claude => &claude::DIALECT,
            Self::Codex => &codex::DIALECT,
            Self::Gemini => &gemini::DIALECT,
            Self::Cursor => &cursor::DIALECT,
        }
    }
}

/// The folder that a variable of the environment names.
pub(crate) fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable)
        .map(PathBuf::from)
        .filter(|folder| folder.is_absolute())
}
