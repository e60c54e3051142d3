//! Work trees and ignored files, read from git's files. Running git would run a repository's own settings.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use askfirst_effects::shell::reach::Contents;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::{read, real};

const MOST_WORKTREES: usize = 256;

pub fn work_trees(folder: &Path) -> Vec<PathBuf> {
    let folder = real(folder);
    let Some(root) = folder
        .ancestors()
        .find(|folder| folder.join(".git").exists())
    else {
        return Vec::new();
    };
    let own = pointed_at(&root.join(".git"), "gitdir:").unwrap_or_else(|| root.join(".git"));
    let common = pointed_at(&own.join("commondir"), "").unwrap_or(own);
    let linked = fs::read_dir(common.join("worktrees"))
        .into_iter()
        .flatten()
        .flatten()
        .take(MOST_WORKTREES);
    // A worktree that was deleted stays in git's list, and another folder may have taken its name.
    let linked = linked.filter_map(|entry| {
        let marker = pointed_at(&entry.path().join("gitdir"), "")?;
        (pointed_at(&marker, "gitdir:")? == real(&entry.path())).then_some(marker)
    });
    let markers = linked.chain(common.ends_with(".git").then(|| common.clone()));
    let others = markers.filter_map(|marker| Some(marker.parent()?.to_owned()));
    [root.to_owned()]
        .into_iter()
        .chain(others.filter(|tree| tree != root))
        .collect()
}

/// The path that a one-line file of git's holds.
fn pointed_at(file: &Path, prefix: &str) -> Option<PathBuf> {
    let Contents::Text(text) = read(file) else {
        return None;
    };
    Some(real(
        &file.parent()?.join(text.strip_prefix(prefix)?.trim()),
    ))
}

/// The `.gitignore` of each folder that was asked about.
#[derive(Default)]
pub struct Ignores(HashMap<PathBuf, Gitignore>);

impl Ignores {
    pub fn has(&mut self, root: &Path, path: &Path) -> bool {
        if !root.join(".git").exists() {
            return false;
        }
        let is_folder = path.is_dir();
        // Tools such as pytest and venv put a `.gitignore` of `*` in their own folder.
        let inside = path.join("any");
        let own = is_folder.then_some((path, inside.as_path()));
        let above = path
            .ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(root));
        let answer = own
            .into_iter()
            .chain(above.map(|folder| (folder, path)))
            .find_map(|(folder, path)| {
                let rules = self
                    .0
                    .entry(folder.to_owned())
                    .or_insert_with(|| rules_of(folder));
                let found = rules.matched_path_or_any_parents(path, is_folder);
                (!found.is_none()).then(|| found.is_ignore())
            });
        answer == Some(true)
    }
}

fn rules_of(folder: &Path) -> Gitignore {
    let mut rules = GitignoreBuilder::new(folder);
    for file in [".git/info/exclude", ".gitignore"] {
        if let Contents::Text(text) = read(&folder.join(file)) {
            for line in text.trim_start_matches('\u{feff}').lines() {
                // git passes over a line that it cannot read.
                rules.add_line(None, line).ok();
            }
        }
    }
    rules.build().unwrap_or_else(|_| Gitignore::empty())
}
