//! Denies what is aimed at the gate itself, whatever the policy says. It raises the bar; it is no sandbox.

mod files;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::path::{Path, PathBuf};

use askfirst_effects::Effect;
use askfirst_effects::shell::{self, Command, Input};

use crate::event::{Event, Tool, strings};
use crate::patch::patched_files;
use files::Kind;
pub use files::{GateFiles, real};

/// Subcommands of askfirst that decide nothing and change nothing.
const LOOKING: &[&str] = &[
    "check",
    "completions",
    "decide",
    "diff",
    "grants",
    "help",
    "inspect",
    "log",
    "pending",
    "replay",
    "schema",
    "show",
    "tools",
    "versions",
];

/// Words that decide a call, or change who may, wherever they follow `askfirst`.
const DECIDING: &[&str] = &[
    "approve", "reject", "inbox", "revoke", "accept", "apply", "people", "keys", "setup", "serve",
    "hook", "mcp", "login", "import", "--write",
];

/// Programs that take a whole folder away, or fill it.
const FOLDER_TAKERS: &[&str] = &[
    "rm", "rmdir", "mv", "ln", "chmod", "chown", "find", "rsync", "tar", "unzip", "trash",
];
const COPIERS: &[&str] = &["cp", "mv", "ln", "install", "rsync"];

/// Arguments in which tools take a file.
const PATH_KEYS: &[&str] = &["file_path", "path", "source", "destination"];

/// Each `cd` adds a folder that later paths may start from.
const MOST_FOLDERS: usize = 16;

/// Each path costs calls to the file system. Past this many, only those with one of the gate's file names are followed.
const MOST_PATHS: usize = 2000;

pub struct Guard<'a> {
    files: &'a GateFiles,
    folder: &'a Path,
    paths_followed: Cell<usize>,
}

impl<'a> Guard<'a> {
    pub fn new(files: &'a GateFiles, folder: &'a Path) -> Self {
        Self {
            files,
            folder,
            paths_followed: Cell::new(0),
        }
    }

    /// What of the gate the call is aimed at, if anything.
    pub fn target_of(&self, event: &Event) -> Option<&'static str> {
        if event.is_own("shell") {
            let argv = strings(event.arguments.get("command"));
            return match event.arguments.text("command") {
                Some(line) => self.shell(&line, Input::Line(&line)),
                None => self.shell(&argv.join(" "), Input::Argv(&argv)),
            };
        }
        let only_reads = match &event.tool {
            Tool::Own(name) => matches!(name.as_str(), "read_file" | "search_files"),
            Tool::Mcp(tool) => ["read", "get", "list", "search"]
                .iter()
                .any(|verb| tool.name().starts_with(verb)),
        };
        let single = PATH_KEYS
            .iter()
            .filter_map(|key| Some(event.arguments.text(key)?.into_owned()));
        let mut paths = single.chain(strings(event.arguments.get("file_paths")));
        paths.find_map(|path| {
            let path = self.files.resolve(self.folder, &path);
            let held = || {
                self.files
                    .held_by(&path, self.folder)
                    .filter(|_| event.is_own("delete_file"))
            };
            describe(self.files.named_by(&path).or_else(held), only_reads)
        })
    }

    fn shell(&self, text: &str, input: Input<'_>) -> Option<&'static str> {
        // The operator's `commands` are left out: calling a command a read must not open the gate's files to it.
        let report = shell::inspect(input, &|_| None);
        let mut folders = vec![self.folder.to_owned()];
        // Whether the list of commands may leave out what the line touches.
        let mut is_murky = report.commands.is_none();
        for command in report.commands.iter().flatten() {
            if program(command) == "cd" || program(command) == "pushd" {
                let last = folders.last().map_or(self.folder, PathBuf::as_path);
                let next = self
                    .files
                    .resolve(last, command.paths.first().map_or("~", String::as_str));
                folders.truncate(MOST_FOLDERS);
                folders.push(next);
            }
            if let Some(target) = self.command(command, &folders) {
                return Some(target);
            }
            let has_open_path = command
                .paths
                .iter()
                .any(|path| path.contains(['$', '`', '…']) || path == "{}");
            is_murky |= !command.resolved
                || (command.effect != Effect::Read && has_open_path)
                || (command.effect == Effect::Unknown && text.contains("<<"));
        }
        let patched = patched_files(text)
            .filter(|_| is_murky)
            .find_map(|(_, path)| self.path(path, &folders));
        describe(patched, false)
            .or_else(|| is_murky.then(|| self.mention(text, &folders)).flatten())
    }

    fn command(&self, command: &Command, folders: &[PathBuf]) -> Option<&'static str> {
        let name = program(command);
        let mut words = command.text.split(' ').skip(1);
        if name == "askfirst" {
            let only_looks = subcommand(words.clone()).is_none_or(|word| LOOKING.contains(&word));
            if !only_looks || words.any(|word| ["revoke", "accept", "--write"].contains(&word)) {
                return Some(COMMANDS);
            }
            if command.plain {
                return None;
            }
        } else if matches!(name, "pkill" | "killall") && command.text.contains("askfirst") {
            return describe(Some(Kind::Program), false);
        }
        let is_staging = command.plain
            && ["git add ", "git commit "]
                .iter()
                .any(|start| command.text.starts_with(start));
        let only_reads = command.effect == Effect::Read || is_staging;
        let named = command.paths.iter().find_map(|path| {
            let kind = self
                .path(path, folders)
                .or_else(|| self.path(path.split_once('=')?.1, folders));
            describe(kind, only_reads)
        });
        if only_reads {
            return named;
        }
        let in_script = || {
            (command.effect == Effect::Unknown)
                .then(|| self.mention(&command.text, folders))
                .flatten()
        };
        named
            .or_else(|| describe(self.through_folder(command, folders), false))
            .or_else(in_script)
    }

    fn path(&self, text: &str, folders: &[PathBuf]) -> Option<Kind> {
        self.resolved(text, folders)
            .find_map(|path| self.files.named_by(&path))
    }

    fn resolved(&self, text: &str, folders: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
        let followed = self.paths_followed.replace(self.paths_followed.get() + 1);
        let is_followed =
            followed < MOST_PATHS || self.files.has_name(text.rsplit('/').next().unwrap_or(text));
        folders
            .iter()
            .filter(move |_| is_followed)
            .map(move |folder| self.files.resolve(folder, text))
    }

    /// `rm -r ~/.claude`, or `cp settings.json ~/.claude/`.
    fn through_folder(&self, command: &Command, folders: &[PathBuf]) -> Option<Kind> {
        let name = program(command);
        let mut taken = command
            .paths
            .iter()
            .filter(|_| FOLDER_TAKERS.contains(&name));
        let held = taken.find_map(|text| {
            self.resolved(text, folders)
                .find_map(|path| self.files.held_by(&path, self.folder))
        });
        let (destination, sources) = command
            .paths
            .split_last()
            .filter(|_| COPIERS.contains(&name))
            .unzip();
        let mut names = sources
            .into_iter()
            .flatten()
            .filter_map(|source| source.rsplit('/').next());
        held.or_else(|| {
            names.find_map(|name| self.path(&format!("{}/{name}", destination?), folders))
        })
    }

    /// For text whose meaning is not known, such as a Python one-liner: whether it names the gate at all.
    fn mention(&self, text: &str, folders: &[PathBuf]) -> Option<&'static str> {
        let is_part_of_word = |c: char| c.is_alphanumeric() || "/.-_~${}@".contains(c);
        let mut since_askfirst = None;
        for word in text
            .split(|c| !is_part_of_word(c))
            .filter(|word| !word.is_empty())
        {
            let name = word.rsplit('/').next().unwrap_or(word);
            // Flags such as `--config FILE --store FILE` may stand between the two words.
            if DECIDING.contains(&word) && since_askfirst.is_some_and(|words| words < 6) {
                return Some(COMMANDS);
            }
            since_askfirst = if name == "askfirst" {
                Some(0)
            } else {
                since_askfirst.map(|words: usize| words + 1)
            };
            if self.files.has_name(name) || word.contains("/askfirst/") || word.starts_with('$') {
                // Running the program is not changing it.
                let kind = self
                    .path(word, folders)
                    .filter(|kind| *kind != Kind::Program);
                if kind.is_some() {
                    return describe(kind, false);
                }
            }
        }
        None
    }
}

const COMMANDS: &str = "the gate's own commands";

fn program(command: &Command) -> &str {
    command.text.split(' ').next().unwrap_or_default()
}

fn subcommand<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    loop {
        match words.next()? {
            "--config" | "--store" => drop(words.next()),
            word if word.starts_with('-') => {}
            word => return Some(word),
        }
    }
}

/// All but the store may be read.
fn describe(kind: Option<Kind>, only_reads: bool) -> Option<&'static str> {
    match kind? {
        Kind::Store => Some("the gate's store"),
        _ if only_reads => None,
        Kind::Policy => Some("the gate's policy file"),
        Kind::Program => Some("the gate's program"),
        Kind::HookSettings => Some("the settings that turn the gate on"),
    }
}
