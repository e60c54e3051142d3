//! The servers in a host's settings for one folder.

use std::path::{Path, PathBuf};

use askfirst_edit as edit;
use serde_json::Value;

use crate::Client;
use crate::clients::Scope;

#[derive(Default)]
pub struct Entries {
    pub all: Vec<Entry>,
    /// The files that could not be read, and why.
    pub unread: Vec<(PathBuf, anyhow::Error)>,
}

pub struct Entry {
    pub name: String,
    /// In [the usual form](Client::usual_form).
    pub value: Value,
    pub file: PathBuf,
    pub scope: Scope,
}

impl Entries {
    pub fn read(client: Client, home: &Path, folder: &Path) -> Self {
        let mut files: Vec<_> = folder
            .ancestors()
            .flat_map(|at| client.files(home, at))
            .collect();
        // In the home, the user's file is also where a project's would be.
        files.sort_by_key(|file| (file.path.clone(), file.project.is_some()));
        files.dedup_by(|left, right| left.path == right.path);
        let main = main_worktree(folder);
        let applies =
            |project: &PathBuf| folder.starts_with(project) || main.as_ref() == Some(project);

        let mut found = Self::default();
        for file in files {
            let text = edit::read(&file.path).map(Option::unwrap_or_default);
            let root = match text.and_then(|text| client.format().parse(&text)) {
                Ok(root) => root,
                Err(error) => {
                    found.unread.push((file.path, error));
                    continue;
                }
            };
            for section in file.sections(&root) {
                let servers = section.servers(&root);
                let servers = servers.filter(|_| section.project.as_ref().is_none_or(applies));
                found
                    .all
                    .extend(servers.into_iter().flatten().map(|(name, value)| Entry {
                        name: name.clone(),
                        value: client.usual_form(value),
                        file: file.path.clone(),
                        scope: section.scope,
                    }));
            }
        }
        found
    }

    pub fn names(&self) -> Vec<&str> {
        self.all.iter().map(|entry| entry.name.as_str()).collect()
    }

    /// Leaves out those that a private entry of the same name replaces.
    pub fn in_use(&self) -> impl Iterator<Item = &Entry> {
        let private = || self.all.iter().filter(|it| it.scope == Scope::Local);
        self.all.iter().filter(move |entry| {
            entry.scope == Scope::Local || !private().any(|it| it.name == entry.name)
        })
    }
}

/// The first work tree of the repository that `folder` is in, by which Claude Code knows the project.
pub fn main_worktree(folder: &Path) -> Option<PathBuf> {
    let top = folder.ancestors().find(|it| it.join(".git").exists())?;
    let link = std::fs::read_to_string(top.join(".git")).unwrap_or_default();
    let main = link
        .strip_prefix("gitdir: ")
        .and_then(|it| it.rsplit_once("/.git/worktrees/"))
        .and_then(|(main, _)| top.join(main).canonicalize().ok());
    Some(main.unwrap_or(top.into()))
}

/// An entry's command and arguments, or its URL.
pub fn words_of(entry: &Value) -> Vec<String> {
    let start = ["command", "url", "httpUrl"]
        .iter()
        .find_map(|key| entry.get(key));
    let args = entry.get("args").and_then(Value::as_array);
    start
        .into_iter()
        .chain(args.into_iter().flatten())
        .filter_map(Value::as_str)
        .map(str::to_owned)
        .collect()
}
