//! Tools that work on this machine's files.

use serde_json::{Value, json};

use super::Subject;
use super::words::any_of;

const NOUNS: &[&str] = &["file", "files", "directory", "directories", "dir", "folder"];
const PATHS: &[&str] = &["path", "paths", "filepath", "source", "destination"];
/// Beside one of these, a path lies in a repository, a bucket or on another machine.
const ELSEWHERE: &[&str] = &[
    "owner",
    "repo",
    "repository",
    "branch",
    "ref",
    "bucket",
    "project",
    "host",
    "url",
    "drive",
    "site",
    "container",
    "sandbox",
    "id",
];

/// The `{path: …}` of its `behaviour`.
pub(super) fn inspector(tool: &Subject) -> Option<Value> {
    let is_remote = tool
        .arguments
        .iter()
        .any(|argument| any_of(&argument.words, ELSEWHERE));
    if is_remote || !any_of(&tool.name, NOUNS) {
        return None;
    }
    let paths = tool.arguments.iter().filter(|argument| {
        let last = argument.words.last();
        argument.is_free_text() && last.is_some_and(|last| PATHS.contains(&last.as_str()))
    });
    match paths
        .map(|argument| argument.name)
        .collect::<Vec<_>>()
        .as_slice()
    {
        [] => None,
        [name] => Some(json!({"path": name})),
        names => Some(json!({"path": names})),
    }
}
