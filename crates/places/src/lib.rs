//! This machine's files, as the judges of paths see them. It only reads.
//!
//! Internal to askfirst: its items may change in any release.

mod git;
mod glob;
pub mod process;

use std::cell::{Cell, OnceCell, RefCell};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use askfirst_effects::shell::reach::{Contents, FileKind, Machine};

const LARGEST_TEXT: u64 = 1024 * 1024;
/// How many entries of folders one call may have looked through.
const MOST_ENTRIES: usize = 50_000;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Make one for each call, since it bounds the work and remembers what it has read.
pub struct Disk {
    home: OnceCell<String>,
    entries_left: Cell<usize>,
    ignores: RefCell<git::Ignores>,
}

impl Disk {
    pub fn new() -> Self {
        Self {
            home: OnceCell::new(),
            entries_left: Cell::new(MOST_ENTRIES),
            ignores: RefCell::default(),
        }
    }

    /// The root of the work tree that holds `folder`, or else the folder itself.
    pub fn root_of(&self, folder: &Path) -> String {
        text(
            git::work_trees(folder)
                .first()
                .map_or(folder, PathBuf::as_path),
        )
    }
}

impl Default for Disk {
    fn default() -> Self {
        Self::new()
    }
}

impl Machine for Disk {
    fn home(&self) -> &str {
        self.home.get_or_init(|| {
            let home = std::env::home_dir().filter(|home| home.is_absolute());
            text(&home.unwrap_or_else(|| "/nonexistent".into()))
        })
    }

    fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok().filter(|value| !value.is_empty())
    }

    fn kind(&self, path: &str) -> Option<FileKind> {
        let is_folder = fs::metadata(path).ok()?.is_dir();
        Some(if is_folder {
            FileKind::Folder
        } else {
            FileKind::File
        })
    }

    fn text(&self, path: &str) -> Contents {
        read(Path::new(path))
    }

    fn matches(&self, glob: &str) -> Option<Vec<String>> {
        let mut paths = glob::matches(glob, &self.entries_left)?;
        paths.sort();
        Some(paths.iter().map(|path| text(path)).collect())
    }

    fn real(&self, path: &str) -> String {
        text(&real(Path::new(path)))
    }

    fn work_trees(&self, folder: &str) -> Vec<String> {
        git::work_trees(Path::new(folder))
            .iter()
            .map(|tree| text(tree))
            .collect()
    }

    fn is_ignored(&self, root: &str, path: &str) -> bool {
        self.ignores
            .borrow_mut()
            .has(Path::new(root), Path::new(path))
    }
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn read(path: &Path) -> Contents {
    // Opening a pipe or a device could wait for ever.
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    let Some(mut file) = file else {
        return Contents::None;
    };
    let mut bytes = Vec::new();
    let mut read_up_to =
        |size: u64, bytes: &mut Vec<u8>| file.by_ref().take(size).read_to_end(bytes).is_ok();
    if !read_up_to(256, &mut bytes) || bytes.contains(&0) || !read_up_to(LARGEST_TEXT, &mut bytes) {
        return Contents::None;
    }
    if bytes.len() as u64 > LARGEST_TEXT {
        return Contents::TooLarge;
    }
    Contents::Text(String::from_utf8_lossy(&bytes).into_owned())
}

/// Unlike `canonicalize`, it also follows a link whose target is yet to be made.
fn real(path: &Path) -> PathBuf {
    let parts = |path: &Path| -> Vec<PathBuf> {
        path.components()
            .rev()
            .map(|part| part.as_os_str().into())
            .collect()
    };
    let (mut real, mut todo) = (PathBuf::from("/"), parts(path));
    let mut links = 0..MOST_LINKS;
    while let Some(part) = todo.pop() {
        match part.components().next() {
            Some(Component::ParentDir) => drop(real.pop()),
            Some(Component::CurDir) | None => {}
            Some(_) => real.push(part),
        }
        if let Some(target) = fs::read_link(&real).ok().filter(|_| links.next().is_some()) {
            real.pop();
            todo.extend(parts(&target));
        }
    }
    real
}
