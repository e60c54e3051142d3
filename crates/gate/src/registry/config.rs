//! The policy file, as read from disk.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use askfirst_policy::{Finding, Policy};
use askfirst_store::digest;

use super::cache::Cache;
use crate::call::error::{Error, Result};
use crate::call::text::visible;

const LARGEST_FILE: u64 = 32 << 20;

/// A policy that has loaded, and the files that it came from.
#[derive(Clone)]
pub struct Config {
    pub(crate) policy: Policy,
    /// Tried on live calls, and enforced never.
    pub(crate) shadow: Option<Policy>,
    pub(crate) source: Option<Source>,
    pub(crate) cache: Cache,
}

#[derive(Clone)]
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
}

/// What changes when a file is saved. Its size and date are not enough: some tools give every file the same date.
pub(crate) type Stamp = Option<([u64; 2], [i64; 4])>;

impl Config {
    /// Reads and checks a policy file. A gate opened on it follows the file's changes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_through(path.as_ref(), Cache::default())
    }

    pub(crate) fn load_through(path: &Path, cache: Cache) -> Result<Self> {
        let path = std::path::absolute(path).map_err(|error| unreadable(path, error))?;
        let text = read_policy(&path)?;
        Self::parse_through(Source { path, text }, cache)
    }

    /// The policy that `text` would be if it were saved at `path`.
    pub(crate) fn as_saved_at(path: &Path, text: &str) -> Result<Self> {
        Self::parse(Source {
            path: path.to_owned(),
            text: text.to_owned(),
        })
    }

    /// One stdio server and no file: its tools ask unless it hints that they only read.
    pub fn wrapping(command: &str, args: &[String]) -> Result<Self> {
        // Wrapped servers share a store, where pins go by the server's name.
        let words: Vec<&str> = [command]
            .into_iter()
            .chain(args.iter().map(String::as_str))
            .collect();
        let program = Path::new(command)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace('*', "");
        let name = format!("{program}-{}", digest(&words).get(..8).unwrap_or_default());
        Ok(Self::without_file(
            Policy::wrapping(&name, command, args).map_err(rendered)?,
        ))
    }

    pub(crate) fn without_file(policy: Policy) -> Self {
        Self {
            policy,
            shadow: None,
            source: None,
            cache: Cache::default(),
        }
    }

    /// An empty policy in the place of a file that may not load, for starting that file's servers.
    pub(crate) fn empty_at(path: &Path) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Self {
            source: Some(Source {
                path,
                text: String::new(),
            }),
            ..Self::without_file(Policy::empty())
        }
    }

    pub(crate) fn parse(source: Source) -> Result<Self> {
        Self::parse_through(source, Cache::default())
    }

    fn parse_through(source: Source, cache: Cache) -> Result<Self> {
        let policy = load_policy(&source.path, &source.text, &cache)?;
        let mut config = Self {
            policy,
            shadow: None,
            source: Some(source),
            cache,
        };
        config.shadow = config.shadow_path().and_then(|path| {
            let shadow = read_text(&path).and_then(|text| load_policy(&path, &text, &config.cache));
            // It enforces nothing, so it must not be able to stop the real policy.
            shadow
                .inspect_err(|error| tracing::warn!("the shadow policy is not in use: {error}"))
                .ok()
        });
        Ok(config)
    }

    /// A path that the file names, which starts at the file's own folder.
    pub(crate) fn beside_file(&self, path: impl AsRef<Path>) -> PathBuf {
        self.source
            .as_ref()
            .and_then(|source| source.path.parent())
            .unwrap_or(Path::new(""))
            .join(path)
    }

    fn shadow_path(&self) -> Option<PathBuf> {
        self.policy
            .settings()
            .shadow
            .as_ref()
            .map(|path| self.beside_file(path))
    }

    /// Whether the file still holds this text. One that cannot be read holds no other.
    pub(crate) fn is_as_saved(&self) -> bool {
        self.source.as_ref().is_none_or(|source| {
            read_text(&source.path)
                .ok()
                .is_none_or(|text| text == source.text)
        })
    }

    pub(crate) fn stamps(&self) -> [Stamp; 2] {
        let stamp = |path: &Path| {
            let it = std::fs::metadata(path).ok()?;
            let times = [it.mtime(), it.mtime_nsec(), it.ctime(), it.ctime_nsec()];
            Some(([it.ino(), it.len()], times))
        };
        [
            self.source.as_ref().and_then(|source| stamp(&source.path)),
            self.shadow_path().and_then(|path| stamp(&path)),
        ]
    }
}

/// A file's text, in UTF-8 or, behind a byte-order mark, UTF-16.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if read.map_err(|error| unreadable(path, error))? as u64 > LARGEST_FILE {
        return Err(unreadable(path, "it is larger than the limit of 32 MiB"));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(unreadable(path, "it is not UTF-8 text; save it as UTF-8")),
    }
}

/// A save that fails leaves an empty file, or only its opening comments, which as a policy would allow everything.
pub fn read_policy(path: &Path) -> Result<String> {
    let empty = || {
        Error::Policy(format!(
            "{} is empty, or has only comments; write {{}} for a policy with nothing in it",
            path.display()
        ))
    };
    let says_nothing = |line: &str| {
        let line = line.split('#').next().unwrap_or_default();
        matches!(line.trim(), "" | "---" | "...")
    };
    Some(read_text(path)?)
        .filter(|text| !text.split(['\n', '\r']).all(says_nothing))
        .ok_or_else(empty)
}

fn load_policy(path: &Path, text: &str, cache: &Cache) -> Result<Policy> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let env = |variable: &str| look_up(path, variable);
    cache.load(path, text, &env, || {
        Policy::load(&name, text, &env).map_err(rendered)
    })
}

/// What `${name}` stands for in the policy file at `policy`. A relative `file:PATH` starts at that file's folder.
pub fn look_up(policy: &Path, name: &str) -> Option<String> {
    let Some(path) = name.strip_prefix("file:") else {
        return std::env::var(name).ok();
    };
    let text = read_text(&policy.parent()?.join(path)).ok()?;
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

pub(crate) fn rendered(findings: Vec<Finding>) -> Error {
    let errors = findings.iter().filter(|finding| finding.is_error());
    // One line each, quoting nothing of the file: this goes to logs, and the file may hold secrets.
    let lines = errors.map(|it| {
        it.fix.as_ref().map_or_else(
            || it.to_string(),
            |fix| format!("{it}\n  fix: {}", visible(fix)),
        )
    });
    Error::Policy(lines.collect::<Vec<_>>().join("\n"))
}

fn unreadable(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::Policy(format!("cannot read {}: {why}", path.display()))
}
