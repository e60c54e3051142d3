//! Putting a step's files back. Nothing is deleted, and what is replaced is first saved as a step of its own.

use std::collections::HashSet;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use crate::save::{Found, Saved, kind_of};
use crate::step::{About, Entry, Kind, Step};
use crate::{Error, History, Result, at};

/// One path that is not as the step has it.
pub struct Change<'a> {
    pub entry: &'a Entry,
    number: usize,
    /// What is there now.
    now: Option<Metadata>,
}

pub struct Restored {
    /// The step that holds what was replaced.
    pub replaced: Option<String>,
    /// Folders that stood where a file belongs, under their new names.
    pub moved_aside: Vec<PathBuf>,
}

impl Change<'_> {
    pub fn is_missing(&self) -> bool {
        self.now.is_none()
    }

    fn has_folder(&self) -> bool {
        self.now.as_ref().is_some_and(Metadata::is_dir)
    }
}

impl History {
    /// What restoring would change. It fails if any of that could not be done safely.
    pub fn changes<'a>(&self, step: &'a Step) -> Result<Vec<Change<'a>>> {
        let mut changes = Vec::new();
        let mut own_folders = HashSet::new();
        // What lies below one of these is not there, even if a link leads to something of its name.
        let mut absent_folders = HashSet::new();
        for (number, entry) in step.entries.iter().enumerate() {
            let path = entry.path();
            let parent = path.parent().unwrap_or(&path);
            if !own_folders.contains(parent) {
                check_folders(parent)?;
            }
            let now = if absent_folders.contains(parent) {
                None
            } else {
                metadata_of(&path)?
            };
            let change = Change { entry, number, now };
            if entry.is_folder() {
                own_folders.insert(path.clone());
                if !change.has_folder() {
                    absent_folders.insert(path.clone());
                }
            }
            if !self.is_as_saved(step, &change)? {
                changes.push(change);
            }
        }
        Ok(changes)
    }

    pub fn restore(&self, step: &Step) -> Result<Restored> {
        let changes = self.changes(step)?;
        let mut replaced = Found::default();
        for change in &changes {
            if let Some(now) = &change.now {
                replaced.add(change.entry.path(), now)?;
            }
        }
        let about = About {
            project: step.about.project.clone(),
            tool: "undo".into(),
            summary: format!("askfirst undo {}", step.id),
            ..About::default()
        };
        let replaced = self.store(replaced, about)?.map(Saved::keep);

        let mut moved_aside = Vec::new();
        for change in &changes {
            let path = change.entry.path();
            if change.has_folder() && !change.entry.is_folder() {
                moved_aside.push(move_aside(&path).map_err(at(&path))?);
            }
            put_back(change, &self.copy_of(step, change)).map_err(at(&path))?;
        }
        // Last, and from the inside out, since a folder's mode may forbid writing to it.
        for change in changes.iter().rev() {
            if let Kind::Folder { mode } = change.entry.kind {
                let path = change.entry.path();
                fs::set_permissions(&path, Permissions::from_mode(mode)).map_err(at(&path))?;
            }
        }
        Ok(Restored {
            replaced,
            moved_aside,
        })
    }

    fn is_as_saved(&self, step: &Step, change: &Change<'_>) -> Result<bool> {
        let (path, copy) = (change.entry.path(), self.copy_of(step, change));
        let is_file = matches!(change.entry.kind, Kind::File { .. });
        if let Kind::File { bytes, .. } = change.entry.kind
            && !copy.metadata().is_ok_and(|it| it.len() == bytes)
        {
            return Err(Error::Damaged(path));
        }
        let Some(now) = &change.now else {
            return Ok(false);
        };
        let is_alike = kind_of(&path, now)?.as_ref() == Some(&change.entry.kind);
        Ok(is_alike && (!is_file || has_same_bytes(&path, &copy).map_err(at(&path))?))
    }

    fn copy_of(&self, step: &Step, change: &Change<'_>) -> PathBuf {
        self.folder.join(&step.id).join(change.number.to_string())
    }
}

/// Paths were saved with no link in them. One that has come since would lead the file somewhere else.
fn check_folders(folder: &Path) -> Result<()> {
    let mut from_the_top: Vec<&Path> = folder.ancestors().collect();
    from_the_top.reverse();
    for folder in from_the_top {
        if metadata_of(folder)?.is_some_and(|it| !it.is_dir()) {
            return Err(Error::NotAFolder(folder.to_owned()));
        }
    }
    Ok(())
}

fn metadata_of(path: &Path) -> Result<Option<Metadata>> {
    match path.symlink_metadata() {
        Ok(metadata) => Ok(Some(metadata)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(at(path)(error)),
    }
}

fn has_same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    let mut one = BufReader::new(File::open(one)?);
    let mut other = BufReader::new(File::open(other)?);
    loop {
        let (left, right) = (one.fill_buf()?, other.fill_buf()?);
        let shared = left.len().min(right.len());
        if shared == 0 || left.get(..shared) != right.get(..shared) {
            return Ok(left.is_empty() && right.is_empty());
        }
        one.consume(shared);
        other.consume(shared);
    }
}

fn move_aside(folder: &Path) -> io::Result<PathBuf> {
    let mut aside = folder.to_owned();
    while aside.symlink_metadata().is_ok() {
        aside.as_mut_os_string().push(".before-undo");
    }
    fs::rename(folder, &aside)?;
    Ok(aside)
}

/// A file or a link takes its place in one step, so a failure leaves what was there.
fn put_back(change: &Change<'_>, copy: &Path) -> io::Result<()> {
    let path = change.entry.path();
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    match &change.entry.kind {
        Kind::File { mode, .. } => {
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            io::copy(&mut File::open(copy)?, draft.as_file_mut())?;
            draft
                .as_file()
                .set_permissions(Permissions::from_mode(*mode))?;
            draft.persist(&path)?;
        }
        Kind::Link { target } => {
            let draft = tempfile::Builder::new()
                .make_in(folder, |draft| symlink(target.to_path(), draft))?;
            draft.persist(&path)?;
        }
        Kind::Folder { .. } if change.has_folder() => {}
        Kind::Folder { .. } => {
            if change.now.is_some() {
                fs::remove_file(&path)?;
            }
            fs::create_dir(&path)?;
        }
    }
    Ok(())
}
