//! A path that a command names, and what is done to it.

use super::marks::{self, ANYTHING, BELOW};

/// In bytes. No system opens a longer one.
pub(super) const LONGEST_PATH: usize = 4096;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PathUse {
    /// Absolute, unless its form is `Unknown` or `Remote`. Links and `..` are still in it.
    pub path: String,
    pub form: Form,
    pub access: Access,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Exact,
    /// A backslash stands before each character that is not special, and `**` is any run of folders.
    Glob,
    /// Some files below this folder.
    Below,
    /// Known only at run time.
    Unknown,
    /// On another machine, or in a container.
    Remote,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Only names and sizes are seen.
    List,
    Read,
    /// All that lies below it is read too.
    Search,
    /// Given to a program that may do anything with it.
    Handed,
    /// Written in the code of a script.
    Named,
    Create,
    Append,
    Overwrite,
    Move,
    Remove,
}

impl Access {
    pub fn changes(self) -> bool {
        matches!(self, Self::Create | Self::Append) || self.replaces()
    }

    /// Whether what was there is lost.
    pub fn replaces(self) -> bool {
        matches!(self, Self::Overwrite | Self::Move | Self::Remove)
    }
}

impl PathUse {
    /// `value` is absolute, or starts with what is not known.
    pub(super) fn of(value: &str, access: Access) -> Self {
        if value.len() > LONGEST_PATH {
            return Self {
                path: marks::cut(value, 100),
                form: Form::Unknown,
                access,
            };
        }
        let may_climb = |rest: &str| rest.contains("..");
        let (path, form) = match value.split_once(BELOW) {
            _ if value.contains(ANYTHING) || !value.starts_with('/') => {
                (marks::shown(value), Form::Unknown)
            }
            Some((folder, rest)) if marks::is_known(folder) && !may_climb(rest) => {
                (folder.into(), Form::Below)
            }
            Some((folder, rest)) if !may_climb(rest) => (marks::glob(folder) + "/**", Form::Glob),
            Some(_) => (marks::shown(value), Form::Unknown),
            None if marks::is_known(value) => (value.into(), Form::Exact),
            None => (marks::glob(value), Form::Glob),
        };
        Self { path, form, access }
    }
}

/// `path` as seen from `folder`, without `.` parts. A closing slash stays, since it follows a link.
pub fn join(folder: &str, path: &str) -> String {
    let is_rooted = path.starts_with('/') || path.starts_with(ANYTHING);
    let whole = if is_rooted {
        path.to_owned()
    } else {
        format!("{folder}/{path}")
    };
    let parts: Vec<&str> = whole
        .split('/')
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    let root = if whole.starts_with('/') { "/" } else { "" };
    let is_folder = !parts.is_empty() && (path.ends_with('/') || path.ends_with("/."));
    format!(
        "{root}{}{}",
        parts.join("/"),
        if is_folder { "/" } else { "" }
    )
}

/// Without `..`, as `cd` reads a path.
pub fn tidy(path: &str) -> String {
    if !path.starts_with('/') || path.contains(ANYTHING) || path.contains(BELOW) {
        return path.into();
    }
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    format!("/{}", parts.join("/"))
}

pub(super) fn file_name(path: &str) -> &str {
    let path = path.trim_end_matches('/');
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub(super) fn parent(path: &str) -> &str {
    match path.trim_end_matches('/').rsplit_once('/') {
        Some(("", _)) => "/",
        Some((parent, _)) => parent,
        None if path.starts_with('/') => "/",
        None => ".",
    }
}

/// The folder, and each one above it.
pub(super) fn ancestors(folder: &str) -> impl Iterator<Item = &str> {
    let above = |folder: &&'_ str| !matches!(*folder, "/" | ".");
    std::iter::successors(Some(folder), move |folder| {
        above(folder).then(|| parent(folder))
    })
}
