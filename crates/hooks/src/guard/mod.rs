//! Denies what changes the gate itself, whatever the policy says, and asks where it cannot tell.
//! It raises the bar; it is no sandbox.

mod commands;
mod files;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::path::Path;

use askfirst_effects::shell::Input;
use askfirst_effects::shell::reach::{self, Access, Form, Machine, PathUse, Risk, Start, Step};
use askfirst_mcp::Raw;
use askfirst_policy::host_paths;

use crate::event::{Event, Tool, strings};
use commands::COMMANDS;
use files::Kind;
pub use files::{GateFiles, real};

/// Each path costs calls to the file system. Past this many, only those with one of the gate's file names are followed.
const MOST_PATHS: usize = 2000;

/// Signs that a line of code acts on what it names.
const WRITING: &[&str] = &[
    "'w'", "\"w\"", "'a'", "\"a\"", "write", "unlink", "remove(", "rmSync", "rename",
];
const STARTING: &[&str] = &["system(", "subprocess", "exec", "spawn", "popen"];

/// The part of the gate that a call is aimed at. The surer sorts last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    Maybe(&'static str),
    Surely(&'static str),
}

impl Aim {
    fn doubted(self) -> Self {
        let (Self::Maybe(target) | Self::Surely(target)) = self;
        Self::Maybe(target)
    }
}

pub struct Guard<'a> {
    files: &'a GateFiles,
    machine: &'a dyn Machine,
    folder: &'a Path,
    paths_followed: Cell<usize>,
}

impl<'a> Guard<'a> {
    pub fn new(files: &'a GateFiles, machine: &'a dyn Machine, folder: &'a Path) -> Self {
        Self {
            files,
            machine,
            folder,
            paths_followed: Cell::new(0),
        }
    }

    pub fn aim_of(&self, event: &Event) -> Option<Aim> {
        let folder = self.folder.to_string_lossy();
        let start = Start {
            machine: self.machine,
            folder: &folder,
            is_own: &|_| false,
        };
        let access = match &event.tool {
            Tool::Own(name) => match name.as_str() {
                "shell" => return self.shell(event, start),
                "read_file" => Access::Read,
                "search_files" => Access::Search,
                "write_file" | "edit_file" => Access::Overwrite,
                "delete_file" => Access::Remove,
                other => access_by_name(other),
            },
            // Its paths are most likely those of a repository on a code host.
            Tool::Mcp(_)
                if event
                    .arguments
                    .get("repo")
                    .and(event.arguments.get("owner"))
                    .is_some() =>
            {
                Access::Named
            }
            Tool::Mcp(tool) => access_by_name(tool.name()),
        };
        let arguments = Raw::from(event.arguments.clone());
        let paths = host_paths(arguments.as_str(), access, start).unwrap_or_default();
        paths.iter().filter_map(|used| self.path(used)).max()
    }

    fn shell(&self, event: &Event, start: Start) -> Option<Aim> {
        let argv = strings(event.arguments.get("command"));
        let line = event.arguments.text("command");
        let steps = reach::steps(
            line.as_deref().map_or(Input::Argv(&argv), Input::Line),
            start,
        );
        let has_input = line.as_ref().is_some_and(|line| line.contains(['|', '<']));
        let is_murky = |step: &Step| {
            let may_run_input =
                has_input && matches!(step.risk, Some((Risk::Undescribed | Risk::Startup, _)));
            let has_open_path = step
                .paths
                .iter()
                .any(|used| used.form == Form::Unknown && used.access.changes());
            step.within.is_none()
                && (has_open_path || may_run_input || matches!(step.risk, Some((Risk::Unknown, _))))
        };
        let mention = || self.mention(&line.unwrap_or_else(|| argv.join(" ").into()));
        let hidden = steps.iter().any(is_murky).then(mention).flatten();
        let undescribed =
            steps.windows(2).filter_map(|pair| match pair {
                [
                    command,
                    Step {
                        risk:
                            Some((
                                Risk::Undescribed
                                | Risk::Privileged
                                | Risk::Machine
                                | Risk::Startup,
                                _,
                            )),
                        ..
                    },
                ] => self.mention(&command.words.join(" ")),
                _ => None,
            });
        steps
            .iter()
            .filter_map(|step| self.step(step))
            .chain(undescribed)
            .chain(hidden)
            .max()
    }

    fn step(&self, step: &Step) -> Option<Aim> {
        let paths = step.paths.iter().filter_map(|used| self.path(used));
        let lines = step.code.iter().flat_map(|code| code.lines());
        let aim = paths
            .chain(lines.filter_map(|line| self.code(line)))
            .chain(commands::aim_of(&step.words))
            .max()?;
        // A project's script may well work on a gate of its own.
        Some(if step.within.is_some() {
            aim.doubted()
        } else {
            aim
        })
    }

    fn code(&self, line: &str) -> Option<Aim> {
        let Aim::Maybe(target) = self.mention(line)? else {
            return None;
        };
        let signs = if target == COMMANDS {
            STARTING
        } else {
            WRITING
        };
        let acts = signs.iter().any(|sign| line.contains(sign));
        Some(if acts {
            Aim::Surely(target)
        } else {
            Aim::Maybe(target)
        })
    }

    fn path(&self, used: &PathUse) -> Option<Aim> {
        let PathUse { path, form, access } = used;
        let name = path.rsplit('/').next().unwrap_or(path);
        let followed = self.paths_followed.replace(self.paths_followed.get() + 1);
        // No system opens a longer path.
        if *access == Access::List
            || path.len() > 4096
            || (followed >= MOST_PATHS && !self.files.has_name(name))
        {
            return None;
        }
        match form {
            Form::Remote => None,
            Form::Exact => self.file(Path::new(path), *access),
            Form::Below if access.changes() => self
                .file(Path::new(path), Access::Overwrite)
                .map(Aim::doubted),
            Form::Below => self.file(Path::new(path), Access::Search),
            Form::Unknown => {
                let kind = self.files.by_ending(Path::new(path))?;
                aim(kind, *access).map(Aim::doubted)
            }
            Form::Glob => {
                let matches = if access.replaces() {
                    self.machine.matches(path)
                } else {
                    None
                };
                let named = matches
                    .iter()
                    .flatten()
                    .take(MOST_PATHS)
                    .filter_map(|path| self.file(Path::new(path), *access));
                let tree = path.split_once("/**").filter(|_| !access.changes());
                let searched = tree
                    .filter(|(_, rest)| rest.is_empty())
                    .and_then(|(folder, _)| self.file(Path::new(folder), Access::Search));
                named
                    .chain(searched)
                    .chain(self.file(Path::new(&path.replace('\\', "")), *access))
                    .max()
            }
        }
    }

    fn file(&self, path: &Path, access: Access) -> Option<Aim> {
        if matches!(access, Access::Remove | Access::Move) && path.is_symlink() && path.is_file() {
            return aim(self.files.named_as_link(path)?, access);
        }
        if let Some(kind) = self.files.named_by(path) {
            return aim(kind, access);
        }
        if access.replaces() {
            return aim(self.files.held_by(path, self.folder)?, access);
        }
        if access != Access::Search || !self.files.has_store_below(path, self.folder) {
            return None;
        }
        let store = aim(Kind::Store, access)?;
        Some(if real(self.folder).starts_with(real(path)) {
            store.doubted()
        } else {
            store
        })
    }

    /// For text whose meaning is not known: whether it names the gate at all.
    fn mention(&self, text: &str) -> Option<Aim> {
        let is_part_of_word = |c: char| c.is_alphanumeric() || "/.-_~${}@".contains(c);
        let words = text
            .split(|c| !is_part_of_word(c))
            .filter(|word| !word.is_empty());
        if commands::are_named(words.clone()) {
            return Some(Aim::Maybe(COMMANDS));
        }
        let may_name_one = |word: &&str| {
            self.files.has_name(word.rsplit('/').next().unwrap_or(word))
                || word.contains("/askfirst/")
                || word.starts_with("$ASKFIRST_")
        };
        let mut kinds = words
            .filter(may_name_one)
            .take(MOST_PATHS)
            .filter_map(|word| self.files.named_by(&self.files.resolve(self.folder, word)));
        kinds.find_map(|kind| aim(kind, Access::Named))
    }
}

/// For a tool that is known only by its name.
fn access_by_name(tool: &str) -> Access {
    let tool = tool.to_lowercase();
    let says = |verbs: &[&str]| verbs.iter().any(|verb| tool.contains(verb));
    if says(&[
        "write", "edit", "create", "delete", "remove", "move", "rename", "replace", "patch",
        "append", "save",
    ]) {
        Access::Overwrite
    } else if says(&[
        "read", "get", "list", "search", "view", "tree", "find", "stat",
    ]) {
        Access::Read
    } else {
        Access::Handed
    }
}

/// All but the store may be read, and running the program is not changing it.
fn aim(kind: Kind, access: Access) -> Option<Aim> {
    let target = match kind {
        Kind::Store => "the gate's store",
        Kind::Policy => "the gate's policy file",
        Kind::Program => "the gate's program",
        Kind::HookSettings => "the settings that turn the gate on",
    };
    match (kind, access) {
        _ if access.changes() => Some(Aim::Surely(target)),
        (Kind::Program, _) => None,
        (_, Access::Named) => Some(Aim::Maybe(target)),
        (Kind::Store, _) => Some(Aim::Surely(target)),
        (_, Access::Handed) => Some(Aim::Maybe(target)),
        _ => None,
    }
}
