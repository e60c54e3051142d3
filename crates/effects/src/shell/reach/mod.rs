//! How far a shell line reaches: the files that it names, and what kind of command each is.
//!
//! The line is followed as a shell would run it, through `cd`, variables, loops, functions and the
//! scripts that it starts. Nothing is run, and all that is read comes through a [`Machine`].

mod bodies;
mod command;
mod disk;
mod expand;
mod files;
mod flow;
mod marks;
mod names;
mod options;
mod output;
mod patch;
mod path;
mod programs;
mod reading;
mod risk;
mod role;
mod simple;
mod table;
mod transfer;
mod variables;
mod walker;

use super::{Input, LONGEST_TEXT};
use walker::Walker;

pub use patch::patched_files;
pub use path::{Access, Form, PathUse, join, tidy};
pub use risk::Risk;
pub use table::check_tables;

/// The file system and environment in which a call would run. All paths are absolute.
pub trait Machine {
    fn home(&self) -> &str;
    fn variable(&self, name: &str) -> Option<String>;
    /// With links followed.
    fn kind(&self, path: &str) -> Option<FileKind>;
    fn text(&self, path: &str) -> Contents;
    /// The paths that fit a glob, or `None` where there are too many to look at.
    fn matches(&self, glob: &str) -> Option<Vec<String>>;
    /// With links and `..` followed, as far as the path exists.
    fn real(&self, path: &str) -> String;
    /// The git work tree that holds `folder`, and then its other worktrees.
    fn work_trees(&self, folder: &str) -> Vec<String>;
    /// Whether git ignores `path`, which lies in the work tree `root`.
    fn is_ignored(&self, root: &str, path: &str) -> bool;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Contents {
    Text(String),
    /// There is no such file, or it holds no text.
    None,
    TooLarge,
}

/// Where a line starts.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub machine: &'a dyn Machine,
    pub folder: &'a str,
    /// Whether a program at this path is the project's own.
    pub is_own: &'a dyn Fn(&str) -> bool,
}

/// One command that would run, or one redirection.
#[derive(Debug, Clone, Default)]
pub struct Step {
    /// The start of the statement, as written.
    pub source: String,
    /// The script or recipe that holds it.
    pub within: Option<String>,
    /// The texts by which a loosening pattern may name it: those of the commands that started it, then its own.
    pub names: Vec<String>,
    /// The program's name and its arguments, with `…` for what is known only at run time.
    pub words: Vec<String>,
    /// What makes it more than a task, with a clause that says why.
    pub risk: Option<(Risk, String)>,
    pub paths: Vec<PathUse>,
    /// Text that it runs, and that could not be followed.
    pub code: Option<String>,
    pub is_on_other_machine: bool,
    /// It prints the environment into a filter that lets only one harmless variable through.
    pub is_filtered: bool,
}

pub fn steps(input: Input<'_>, start: Start<'_>) -> Vec<Step> {
    let mut walker = Walker::new(start);
    match input {
        Input::Line(line) => drop(walker.text(line)),
        Input::Argv(argv) => walker.argv(argv),
    }
    walker.finish()
}

/// The uses of a path that a tool takes as an argument. It may start with `~`.
pub fn path_use(text: &str, access: Access, start: Start<'_>) -> PathUse {
    let path = match text.strip_prefix('~') {
        Some(rest) if rest.is_empty() || rest.starts_with('/') => {
            format!("{}{rest}", start.machine.home())
        }
        _ => join(start.folder, text),
    };
    PathUse {
        path,
        form: Form::Exact,
        access,
    }
}

/// The same for a glob, in which `{a,b}` is a choice.
pub fn glob_uses(glob: &str, access: Access, start: Start<'_>) -> Vec<PathUse> {
    let folder = if glob.starts_with("~/") {
        start.machine.home()
    } else {
        start.folder
    };
    let choices = expand::alternatives(&expand::special(glob.trim_start_matches("~/")));
    choices
        .iter()
        .map(|choice| PathUse::of(&join(folder, choice), access))
        .collect()
}
