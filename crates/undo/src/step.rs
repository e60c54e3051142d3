//! One step as it is stored: `step.json`, beside a numbered copy of each file. Add fields, and never rename one.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

pub(crate) const FILE: &str = "step.json";

#[derive(Debug, Serialize, Deserialize)]
pub struct Step {
    pub id: String,
    /// Seconds since the Unix epoch.
    pub at: u64,
    #[serde(flatten)]
    pub about: About,
    pub bytes: u64,
    /// Each folder comes before what it holds. The copy of a file is named by its place here.
    pub entries: Vec<Entry>,
}

/// What the files were saved for.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub project: String,
    pub tool: String,
    /// The command, or what else tells this call from others. It holds no secret.
    pub summary: String,
    pub host: Option<String>,
    pub conversation: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    pub(crate) path: StoredPath,
    #[serde(flatten)]
    pub(crate) kind: Kind,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Kind {
    File { mode: u32, bytes: u64 },
    Folder { mode: u32 },
    Link { target: StoredPath },
}

/// A file's name need not be Unicode.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum StoredPath {
    Text(String),
    Bytes(Vec<u8>),
}

impl Entry {
    pub fn path(&self) -> PathBuf {
        self.path.to_path()
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.kind, Kind::Folder { .. })
    }
}

impl StoredPath {
    pub fn of(path: PathBuf) -> Self {
        match path.into_os_string().into_string() {
            Ok(text) => Self::Text(text),
            Err(bytes) => Self::Bytes(bytes.into_vec()),
        }
    }

    pub fn to_path(&self) -> PathBuf {
        match self {
            Self::Text(text) => text.into(),
            Self::Bytes(bytes) => OsString::from_vec(bytes.clone()).into(),
        }
    }
}

/// It sorts by time.
pub(crate) fn new_id(now: SystemTime) -> String {
    let micros = now
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_micros();
    format!(
        "undo_{micros:013x}{}",
        hex::encode(rand::random::<[u8; 2]>())
    )
}

pub(crate) fn is_id(name: &str) -> bool {
    let digits = name.strip_prefix("undo_");
    digits.is_some_and(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
