//! Expands a glob as a shell does, within a budget.

use std::cell::Cell;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use globset::GlobBuilder;

/// `None` once `entries_left` runs out, or where the glob is not well formed.
pub fn matches(glob: &str, entries_left: &Cell<usize>) -> Option<Vec<PathBuf>> {
    let parts: Vec<&str> = glob.split('/').filter(|part| !part.is_empty()).collect();
    // `find` sees hidden names, and it is what `**` stands for.
    let sees_hidden = parts.contains(&"**");
    let mut paths = vec![PathBuf::from("/")];
    for part in parts {
        if part == "**" {
            let mut next = 0;
            let is_last = glob.trim_end_matches('/').ends_with("**");
            while let Some(folder) = paths.get(next) {
                let is_link = next > 0 && folder.is_symlink();
                let inside = if is_link {
                    Vec::new()
                } else {
                    entries(folder, entries_left)?
                };
                let is_wanted = |entry: &&DirEntry| {
                    is_last || entry.file_type().is_ok_and(|kind| kind.is_dir())
                };
                paths.extend(inside.iter().filter(is_wanted).map(DirEntry::path));
                next += 1;
            }
        } else if part.contains(['*', '?', '[', '\\']) {
            let matcher = GlobBuilder::new(part)
                .backslash_escape(true)
                .build()
                .ok()?
                .compile_matcher();
            let is_visible = |entry: &DirEntry| {
                sees_hidden
                    || part.starts_with('.')
                    || !entry.file_name().as_encoded_bytes().starts_with(b".")
            };
            let mut found = Vec::new();
            for folder in &paths {
                let inside = entries(folder, entries_left)?
                    .into_iter()
                    .filter(is_visible);
                found.extend(
                    inside
                        .filter(|entry| matcher.is_match(entry.file_name()))
                        .map(|entry| entry.path()),
                );
            }
            paths = found;
        } else {
            paths.iter_mut().for_each(|path| path.push(part));
        }
    }
    paths.retain(|path| path.symlink_metadata().is_ok());
    Some(paths)
}

fn entries(folder: &Path, entries_left: &Cell<usize>) -> Option<Vec<DirEntry>> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    let entries: Vec<DirEntry> = all.take(entries_left.get()).collect();
    entries_left.set(entries_left.get().saturating_sub(entries.len() + 1));
    (entries_left.get() > 0).then_some(entries)
}
