//! Changing files that people keep, and nothing in them but the values meant.
//!
//! A caller parses a file, changes the value, and asks for the text that has the new value. That text is parsed
//! again before it is given out, so a layout that an editor does not understand is an error and never damage.

mod json;
mod toml;
mod yaml;

use std::fs;
use std::io::{ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use yaml::render as to_yaml;

/// Read and write for the owner alone.
pub const PRIVATE: u32 = 0o600;
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub type Object = Map<String, Value>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// With comments and trailing commas.
    Json,
    Toml,
    Yaml,
}

impl Format {
    /// An empty file is an empty object.
    pub fn parse(self, text: &str) -> Result<Object> {
        let text = text.trim_start_matches(BYTE_ORDER_MARK);
        let value = match self {
            Self::Json => json::parse(text)?,
            Self::Toml => toml::parse(text)?,
            Self::Yaml => yaml::parse(text)?,
        };
        match value {
            Value::Object(fields) => Ok(fields),
            Value::Null => Ok(Object::new()),
            _ => anyhow::bail!("expected an object at the top"),
        }
    }

    /// `text`, changed as little as possible so that it holds `wanted`.
    pub fn rewrite(self, text: &str, wanted: &Object) -> Result<String> {
        let old = self.parse(text)?;
        if old == *wanted {
            return Ok(text.to_owned());
        }
        let body = text.trim_start_matches(BYTE_ORDER_MARK);
        let windows =
            body.contains("\r\n") && body.matches('\n').count() == body.matches("\r\n").count();
        let plain = if windows {
            body.replace("\r\n", "\n")
        } else {
            body.to_owned()
        };
        let new = match self {
            Self::Json => json::rewrite(&plain, &old, wanted)?,
            Self::Toml => toml::rewrite(&plain, &old, wanted)?,
            Self::Yaml => yaml::rewrite(plain, &old, wanted)?,
        };
        ensure!(
            self.parse(&new).is_ok_and(|found| found == *wanted),
            "it cannot be edited safely: look for a repeated key or an alias where the change belongs"
        );
        let mark = text.strip_suffix(body).unwrap_or_default();
        Ok(format!(
            "{mark}{}",
            if windows {
                new.replace('\n', "\r\n")
            } else {
                new
            }
        ))
    }
}

/// The object under `key`, made if it is absent or null.
pub fn object_at<'a>(parent: &'a mut Object, key: &str) -> Result<&'a mut Object> {
    let value = parent.entry(key).or_insert(Value::Null);
    if value.is_null() {
        *value = Object::new().into();
    }
    value
        .as_object_mut()
        .with_context(|| format!("`{key}` is not an object"))
}

/// `None` where there is no such file.
pub fn read(path: &Path) -> Result<Option<String>> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

pub fn mode(path: &Path) -> Option<u32> {
    fs::metadata(path).ok().map(|file| file.mode() & 0o7777)
}

/// Replaces the file that `path` leads to in one step, keeping its owner and, unless `new_mode` is given, its
/// permissions. A new file is private.
pub fn write(path: &Path, text: &str, new_mode: Option<u32>) -> Result<()> {
    write_dated(path, text, new_mode, SystemTime::now())
}

/// As [`write()`], with `date` as the time of the last change.
pub fn write_dated(path: &Path, text: &str, new_mode: Option<u32>, date: SystemTime) -> Result<()> {
    let replace = || -> Result<()> {
        let path = if path.is_symlink() {
            fs::canonicalize(path)?
        } else {
            std::path::absolute(path)?
        };
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        if let Ok(old) = fs::metadata(&path) {
            fchown(file.as_file(), Some(old.uid()), Some(old.gid()))?;
        }
        let permissions = fs::Permissions::from_mode(new_mode.or(mode(&path)).unwrap_or(PRIVATE));
        file.as_file().set_permissions(permissions)?;
        file.as_file().set_modified(date)?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}
