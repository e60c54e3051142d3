//! Saving files. A step is built under another name, so one that is listed is whole.

use std::fs::{self, DirBuilder, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use walkdir::WalkDir;

use crate::step::{self, About, Entry, Kind, Step, StoredPath};
use crate::{Error, History, Result, at};

pub(crate) const MOST_BYTES: u64 = 256 << 20;
const MOST_ENTRIES: usize = 20_000;
pub(crate) const UNFINISHED: &str = "unfinished_";

/// A step that is removed again when this is dropped, unless it is kept.
#[must_use]
pub struct Saved {
    pub id: String,
    folder: Option<PathBuf>,
}

impl Saved {
    /// The call will run, or may.
    pub fn keep(mut self) -> String {
        self.folder = None;
        std::mem::take(&mut self.id)
    }
}

impl Drop for Saved {
    fn drop(&mut self) {
        if let Some(folder) = &self.folder {
            fs::remove_dir_all(folder).ok();
        }
    }
}

impl History {
    /// Saves these files, and these folders with all that they hold but the folders that `is_output` names. No link is
    /// followed at the end of a path or below it. `None` if nothing is there.
    pub fn save(
        &self,
        paths: &[PathBuf],
        about: About,
        is_output: impl Fn(&Path) -> bool,
    ) -> Result<Option<Saved>> {
        let mut paths: Vec<PathBuf> = paths.iter().map(|path| in_real_folder(path)).collect();
        paths.sort();
        paths.dedup_by(|inner, outer| inner.starts_with(outer));
        let mut found = Found::default();
        for path in paths {
            let walk = WalkDir::new(&path)
                .follow_root_links(false)
                .sort_by_file_name()
                .into_iter();
            let is_wanted = |it: &walkdir::DirEntry| {
                it.depth() == 0 || !it.file_type().is_dir() || !is_output(it.path())
            };
            for item in walk.filter_entry(is_wanted) {
                match item.and_then(|it| Ok((it.metadata()?, it.into_path()))) {
                    Ok((metadata, path)) => found.add(path, &metadata)?,
                    Err(error)
                        if error
                            .io_error()
                            .is_some_and(|it| it.kind() == ErrorKind::NotFound) => {}
                    Err(error) => {
                        let path = error.path().unwrap_or(&path).to_owned();
                        return Err(at(&path)(
                            error.into_io_error().unwrap_or(ErrorKind::Other.into()),
                        ));
                    }
                }
            }
        }
        let saved = self.store(found, about)?;
        if let Some(saved) = &saved {
            self.prune_if_due(&saved.id);
        }
        Ok(saved)
    }

    pub(crate) fn store(&self, found: Found, about: About) -> Result<Option<Saved>> {
        if found.entries.is_empty() {
            return Ok(None);
        }
        let now = SystemTime::now();
        let id = step::new_id(now);
        let draft = self.folder.join(format!("{UNFINISHED}{id}"));
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&draft)
            .map_err(at(&self.folder))?;
        let mut saved = Saved {
            id: id.clone(),
            folder: Some(draft.clone()),
        };

        let mut step = Step {
            id,
            at: now.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
            about,
            bytes: 0,
            entries: found.entries,
        };
        for (number, entry) in step.entries.iter_mut().enumerate() {
            let path = entry.path();
            if let Kind::File { bytes, .. } = &mut entry.kind {
                // It may have grown since it was measured.
                *bytes = copy(
                    &path,
                    &draft.join(number.to_string()),
                    MOST_BYTES - step.bytes + 1,
                )?;
                step.bytes += *bytes;
                check_size(step.bytes)?;
            }
        }
        let record = draft.join(step::FILE);
        let json = serde_json::to_vec(&step).map_err(io::Error::from);
        json.and_then(|json| create_private(&record)?.write_all(&json))
            .map_err(at(&record))?;

        let folder = self.folder.join(&step.id);
        fs::rename(&draft, &folder).map_err(at(&folder))?;
        saved.folder = Some(folder);
        Ok(Some(saved))
    }
}

/// What is to be saved. It is measured before anything is copied.
#[derive(Default)]
pub(crate) struct Found {
    entries: Vec<Entry>,
    bytes: u64,
}

impl Found {
    pub fn add(&mut self, path: PathBuf, metadata: &Metadata) -> Result<()> {
        // A socket or a pipe holds nothing.
        let Some(kind) = kind_of(&path, metadata)? else {
            return Ok(());
        };
        if let Kind::File { bytes, .. } = kind {
            self.bytes = self.bytes.saturating_add(bytes);
        }
        self.entries.push(Entry {
            path: StoredPath::of(path),
            kind,
        });
        if self.entries.len() > MOST_ENTRIES {
            return Err(Error::TooLarge("20,000 files"));
        }
        check_size(self.bytes)
    }
}

pub(crate) fn kind_of(path: &Path, metadata: &Metadata) -> Result<Option<Kind>> {
    let mode = metadata.mode() & 0o7777;
    Ok(if metadata.is_symlink() {
        Some(Kind::Link {
            target: StoredPath::of(fs::read_link(path).map_err(at(path))?),
        })
    } else if metadata.is_dir() {
        Some(Kind::Folder { mode })
    } else {
        metadata.is_file().then_some(Kind::File {
            mode,
            bytes: metadata.len(),
        })
    })
}

fn check_size(bytes: u64) -> Result<()> {
    if bytes > MOST_BYTES {
        return Err(Error::TooLarge("256 MiB"));
    }
    Ok(())
}

fn in_real_folder(path: &Path) -> PathBuf {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder
        .zip(path.file_name())
        .map_or_else(|| path.to_owned(), |(folder, name)| folder.join(name))
}

fn copy(from: &Path, to: &Path, most: u64) -> Result<u64> {
    let mut source = File::open(from).map_err(at(from))?.take(most);
    create_private(to)
        .and_then(|mut file| io::copy(&mut source, &mut file))
        .map_err(at(to))
}

fn create_private(path: &Path) -> io::Result<File> {
    OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(0o600)
        .open(path)
}
