//! The backups that `setup` keeps, and putting them back.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entry::is_gate;
use crate::edit::{self, Format, Object, PRIVATE};

const POLICY_HEADER: &str = "# The policy for askfirst. `askfirst check` checks it, and a running gate follows each save.\n";

/// A private folder. Change number N has its record in `N.json`, and the file as it was in `N.backup`.
pub struct Journal {
    pub folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub struct Change {
    pub path: PathBuf,
    /// `None` for a file that is all ours.
    pub format: Option<Format>,
    /// The policy that it was made for.
    pub config: PathBuf,
    after: String,
    /// Where the change made the file private, its permissions before.
    old_mode: Option<u32>,
}

pub enum Undone {
    Restored,
    Removed,
    /// The file has been edited since; those edits stay.
    Merged,
    /// A policy or a plugin that has been edited since is the owner's work.
    Kept,
    Gone,
}

impl Journal {
    /// Applies `change` to the file's values.
    pub fn edit(
        &self,
        path: &Path,
        format: Format,
        config: &Path,
        change: impl FnOnce(&mut Object) -> Result<()>,
    ) -> Result<()> {
        self.edit_text(path, Some(format), config, |text| {
            let mut value = format.parse(text)?;
            change(&mut value)?;
            format.rewrite(text, &value)
        })
    }

    /// Applies `change` to the file as it is now, after backing it up.
    pub fn edit_text(
        &self,
        path: &Path,
        format: Option<Format>,
        config: &Path,
        change: impl FnOnce(&str) -> Result<String>,
    ) -> Result<()> {
        let before = edit::read(path)?;
        let text = before
            .as_deref()
            .unwrap_or(if path == config { POLICY_HEADER } else { "" });
        let after = change(text)?;
        if after == text {
            return Ok(());
        }
        // The policy takes in the servers' secrets.
        let old_mode = edit::mode(path).filter(|mode| path == config && mode & 0o077 != 0);
        let record = Change {
            path: path.into(),
            format,
            config: config.into(),
            after,
            old_mode,
        };

        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&self.folder)?;
        let number = self.numbers()?.last().map_or(1, |last| last + 1);
        if let Some(before) = &before {
            edit::write(&self.file(number, "backup"), before, Some(PRIVATE))?;
        }
        edit::write(
            &self.file(number, "json"),
            &serde_json::to_string(&record)?,
            Some(PRIVATE),
        )?;
        let write = if path == config {
            crate::drafting::save
        } else {
            edit::write
        };
        write(path, &record.after, old_mode.map(|_| PRIVATE))
            .inspect_err(|_| drop(self.forget(number)))
    }

    /// Oldest first.
    pub fn changes(&self) -> Result<Vec<(u32, Change)>> {
        let read = |number| {
            let path = self.file(number, "json");
            let change = serde_json::from_slice(&fs::read(&path)?);
            Ok((
                number,
                change.with_context(|| format!("{} is damaged", path.display()))?,
            ))
        };
        self.numbers()?.into_iter().map(read).collect()
    }

    pub fn undo(&self, number: u32, change: &Change) -> Result<Undone> {
        let before = edit::read(&self.file(number, "backup"))?;
        let undone = match (edit::read(&change.path)?, &before) {
            (None, _) => Undone::Gone,
            (Some(now), Some(before)) if now == change.after || now == *before => {
                edit::write(&change.path, before, change.old_mode)?;
                Undone::Restored
            }
            (Some(now), None) if now == change.after => {
                fs::remove_file(&change.path)?;
                Undone::Removed
            }
            (Some(now), _) => match change.format.filter(|_| change.path != change.config) {
                Some(format) => {
                    let old = before.as_deref().unwrap_or_default();
                    edit::write(
                        &change.path,
                        &without_change(format, old, &change.after, &now)?,
                        None,
                    )?;
                    Undone::Merged
                }
                None => Undone::Kept,
            },
        };
        self.forget(number)?;
        Ok(undone)
    }

    fn forget(&self, number: u32) -> Result<()> {
        fs::remove_file(self.file(number, "json"))?;
        let backup = self.file(number, "backup");
        if backup.exists() {
            fs::remove_file(backup)?;
        }
        Ok(())
    }

    fn file(&self, number: u32, extension: &str) -> PathBuf {
        self.folder.join(format!("{number}.{extension}"))
    }

    fn numbers(&self) -> Result<Vec<u32>> {
        let mut numbers = Vec::new();
        if self.folder.exists() {
            for file in fs::read_dir(&self.folder)? {
                numbers.extend(
                    file?
                        .file_name()
                        .to_str()
                        .and_then(|name| name.strip_suffix(".json")?.parse::<u32>().ok()),
                );
            }
        }
        numbers.sort_unstable();
        Ok(numbers)
    }
}

fn without_change(format: Format, old: &str, ours: &str, now: &str) -> Result<String> {
    let parse = |text: &str| format.parse(text).map(Value::Object);
    match revert(Some(&parse(old)?), Some(&parse(ours)?), Some(&parse(now)?)) {
        Some(Value::Object(wanted)) => format.rewrite(now, &wanted),
        _ => anyhow::bail!("it is no longer an object"),
    }
}

/// `now` without the change from `old` to `ours`. Where someone has changed the same value since, theirs stands.
fn revert(old: Option<&Value>, ours: Option<&Value>, now: Option<&Value>) -> Option<Value> {
    if old == ours {
        return now.cloned();
    }
    if now == ours {
        return old.cloned();
    }
    match (ours, now?) {
        (Some(ours), now) if is_gate(ours) && !is_gate(now) => Some(now.clone()),
        // A private entry that stood in for a shared one.
        (Some(ours), _) if is_gate(ours) && old.is_none() => None,
        // Hooks: only what was added goes.
        (Some(Value::Array(ours)), Value::Array(now)) => {
            let had = |item| {
                old.and_then(Value::as_array)
                    .is_some_and(|old| old.contains(item))
            };
            let kept = now.iter().filter(|item| had(item) || !ours.contains(item));
            // One that was given a flag comes back as it was.
            let is_ours_there = now.iter().any(|item| !had(item) && ours.contains(item));
            let replaced = old.and_then(Value::as_array).into_iter().flatten();
            let replaced = replaced.filter(|item| is_ours_there && !ours.contains(item));
            Some(kept.chain(replaced).cloned().collect())
        }
        (_, Value::Object(fields)) => {
            let wrapped = ours.is_some_and(is_gate);
            let keys = fields.keys().chain(
                old.and_then(Value::as_object)
                    .into_iter()
                    .flat_map(Object::keys),
            );
            let field = |key: &String| {
                let (old, ours) = (
                    old.and_then(|old| old.get(key)),
                    ours.and_then(|ours| ours.get(key)),
                );
                let value = match key.as_str() {
                    // Flags that were added for the gate mean nothing to the server.
                    "command" | "args" if wrapped => old.cloned(),
                    _ => revert(old, ours, fields.get(key)),
                };
                Some((key.clone(), value?))
            };
            Some(Value::Object(keys.filter_map(field).collect()))
        }
        (_, now) => Some(now.clone()),
    }
}
