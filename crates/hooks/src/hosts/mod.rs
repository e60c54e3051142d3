//! One file for each host: how its event is read, how it is answered, and where it keeps its files.

mod claude;
mod codex;
mod copilot;
mod cursor;
mod gemini;
mod opencode;
mod process;

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use askfirst_edit::{self as edit, Format};
use askfirst_mcp::Object;
use serde_json::Value;

use crate::input::Stage;
use crate::wiring::{Handler, Obstacle, Wiring};
use crate::{Client, Event};

pub(crate) use cursor::is_hooked as cursor_is_hooked;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    Claude,
    Codex,
    Gemini,
    Cursor,
    Copilot,
    #[value(name = "opencode")]
    OpenCode,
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
    /// These list the user's MCP servers.
    pub servers: Vec<PathBuf>,
    /// Installed plugins lie below this folder.
    pub plugins: Option<PathBuf>,
}

/// All that differs between hosts.
pub(crate) struct Dialect {
    pub name: &'static str,
    pub client: Client,
    /// A little less than the time after which the host gives up on a hook.
    pub deadline: Duration,
    pub can_skip_prompts: bool,
    pub stage: fn(&Object) -> Result<Stage>,
    pub read: fn(&Object) -> Result<Event>,
    /// `None` where the host wants no output.
    pub render: fn(&Answer) -> Option<Value>,
    /// From the user's home.
    pub files: fn(&Path) -> HostFiles,
    pub wiring: Wiring,
    /// What keeps it from running an installed hook in a project.
    pub obstacle: fn(&HostFiles, &Path, &Handler) -> Option<Obstacle>,
}

impl Host {
    pub const ALL: [Self; 6] = [
        Self::Claude,
        Self::Codex,
        Self::Gemini,
        Self::Cursor,
        Self::Copilot,
        Self::OpenCode,
    ];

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

    /// Whether this user has ever run it.
    pub fn is_used(self, home: &Path) -> bool {
        let files = self.files(home);
        files.folder.is_dir() || files.servers.iter().any(|path| path.exists())
    }

    pub(crate) fn dialect(self) -> &'static Dialect {
        match self {
            Self::Claude => &claude::DIALECT,
            Self::Codex => &codex::DIALECT,
            Self::Gemini => &gemini::DIALECT,
            Self::Cursor => &cursor::DIALECT,
            Self::Copilot => &copilot::DIALECT,
            Self::OpenCode => &opencode::DIALECT,
        }
    }
}

/// The folder that a variable of the environment names.
pub(crate) fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable)
        .map(PathBuf::from)
        .filter(|folder| folder.is_absolute())
}

/// Null for a file that is missing or broken.
pub(crate) fn read_settings(path: &Path) -> Value {
    let is_toml = path.extension().is_some_and(|it| it == "toml");
    let format = if is_toml { Format::Toml } else { Format::Json };
    let text = edit::read(path).ok().flatten();
    let settings = text.and_then(|text| format.parse(&text).ok());
    settings.map_or(Value::Null, Value::Object)
}

/// Where the first of `files` that has the setting at `pointer` gives it the value `off`.
fn turned_off_in(files: &[PathBuf], pointer: &str, off: bool) -> Option<Obstacle> {
    let (file, value) = files
        .iter()
        .find_map(|file| Some((file, read_settings(file).pointer(pointer)?.as_bool()?)))?;
    let key = pointer.trim_start_matches('/').replace('/', ".");
    (value == off).then(|| Obstacle {
        why: format!("`{key}` turns it off"),
        fix: format!("remove `{key}` from {}", file.display()),
    })
}
