//! What a command does to its operands.

use super::command::Call;
use super::marks::{self, BELOW, STAR};
use super::path::{self, file_name, join};
use super::walker::{Walker, Written};
use super::{Access, Contents, FileKind, Risk};

const MOST_LINKS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// They are no paths.
    Text,
    /// Those that are paths may be used in any way.
    Handed,
    /// Those that are paths are read.
    Seen,
    Each(Access),
    /// The first is a pattern or a script, and the rest are read.
    Filter,
    /// The same, with all that lies below them.
    Search,
    /// The first is a script or a mode, and the rest are changed in place.
    Change,
    /// A formatter's: files are overwritten, and folders gone through.
    Format,
    /// The first is written, and the rest are packed into it.
    Pack,
    /// The last is written, and the rest are read.
    Convert,
    Copy,
    Move,
    Link,
}

impl Role {
    pub fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "text" => Self::Text,
            "handed" => Self::Handed,
            "seen" => Self::Seen,
            "list" => Self::Each(Access::List),
            "read" => Self::Each(Access::Read),
            "tree" => Self::Each(Access::Search),
            "create" => Self::Each(Access::Create),
            "append" => Self::Each(Access::Append),
            "overwrite" => Self::Each(Access::Overwrite),
            "remove" => Self::Each(Access::Remove),
            "filter" => Self::Filter,
            "search" => Self::Search,
            "change" => Self::Change,
            "format" => Self::Format,
            "pack" => Self::Pack,
            "convert" => Self::Convert,
            "copy" => Self::Copy,
            "move" => Self::Move,
            "link" => Self::Link,
            _ => return None,
        })
    }

    /// For a call that turns out to only read, such as a dry run.
    pub fn reading(self) -> Self {
        match self {
            Self::Text | Self::Filter | Self::Search => self,
            Self::Each(access) if !access.changes() => self,
            _ => Self::Seen,
        }
    }
}

impl Walker<'_> {
    pub(super) fn operands(&mut self, call: &Call) {
        let operands = call.options.operands();
        // BSD's `sed -i ''` has an empty suffix before the script.
        let filled: Vec<&str> = operands
            .iter()
            .copied()
            .filter(|it| !it.is_empty() || call.role != Role::Change)
            .collect();
        let has_script_flag = call.options.flags.iter().any(|flag| {
            flag.value.is_some()
                && [
                    "-e",
                    "-f",
                    "--regexp",
                    "--file",
                    "--expression",
                    "--from-file",
                    "--reference",
                ]
                .contains(&flag.name.as_str())
        });
        let files = filled
            .get(usize::from(!has_script_flag)..)
            .unwrap_or_default();
        match call.role {
            Role::Text => {}
            Role::Handed => self.mention(&operands, Access::Handed),
            Role::Seen => self.mention(&operands, Access::Read),
            Role::Each(access) => self.each_path(&operands, access, call.program),
            Role::Filter => self.each_path(files, Access::Read, call.program),
            Role::Search => self.search(files, call),
            Role::Change => self.each_path(files, Access::Overwrite, call.program),
            Role::Format => operands.iter().for_each(|path| self.format(path)),
            Role::Pack => {
                operands
                    .iter()
                    .take(1)
                    .for_each(|archive| self.touch(archive, Access::Overwrite));
                operands
                    .iter()
                    .skip(1)
                    .for_each(|path| self.touch(path, Access::Search));
            }
            Role::Convert => match operands.split_last() {
                Some((output, inputs)) if !inputs.is_empty() || call.options.has("-i") => {
                    self.mention(inputs, Access::Read);
                    self.overwrite(output);
                }
                _ => self.mention(&operands, Access::Read),
            },
            Role::Copy | Role::Move | Role::Link => self.transfer(call),
        }
    }

    fn each_path(&mut self, paths: &[&str], access: Access, program: &str) {
        for path in paths {
            self.touch(path, access);
            let absolute = path::tidy(&self.absolute(path));
            if program == "mkdir" {
                self.made_folders
                    .extend(path::ancestors(&absolute).take(16).map(str::to_owned));
            } else if program == "tee" && access == Access::Overwrite {
                self.written
                    .insert(absolute, Written::Text(self.input().into()));
            }
        }
    }

    /// Notes the words that are files, or are spelled like paths.
    pub(super) fn mention(&mut self, words: &[&str], access: Access) {
        for word in words
            .iter()
            .filter(|word| word.len() < 4096 && !word.contains("://"))
        {
            // As in `HEAD:.env` and `config=/etc/app`.
            let value = word
                .rsplit([':', '='])
                .next()
                .filter(|value| value.starts_with(['.', '/']));
            let word = &value.filter(|_| !word.contains(' ')).unwrap_or(word);
            let is_spelled_so =
                word.starts_with(['.', '/']) || word.contains("/.") || word.contains(marks::GLOBS);
            if (is_spelled_so && !word.contains([' ', '\n'])) || self.kind(word).is_some() {
                self.touch(word, access);
            }
        }
    }

    fn search(&mut self, paths: &[&str], call: &Call) {
        let is_piped = self.frame.input.is_some() && paths.is_empty();
        let paths = if paths.is_empty() && !is_piped {
            &["."]
        } else {
            paths
        };
        let names = call.options.values("--include|-g|--glob|--iglob");
        for path in paths {
            self.touch(path, Access::Search);
            for name in names
                .iter()
                .filter(|name| name.starts_with('.') || name.contains("/."))
            {
                self.touch(&join(path, &marks::globbed(name)), Access::Read);
            }
        }
    }

    /// Writes a file, or new files into a folder.
    pub(super) fn overwrite(&mut self, path: &str) {
        let is_folder = self.kind(path) == Some(FileKind::Folder);
        self.touch(
            path,
            if is_folder {
                Access::Create
            } else {
                Access::Overwrite
            },
        );
    }

    pub(super) fn format(&mut self, path: &str) {
        match self.kind(path) {
            Some(FileKind::File) => self.touch(path, Access::Overwrite),
            Some(FileKind::Folder) => self.touch(path, Access::Create),
            None => self.mention(&[path], Access::Create),
        }
    }

    /// `cp`, `mv` and `ln`.
    pub(super) fn transfer(&mut self, call: &Call) {
        let options = &call.options;
        let mut sources = options.operands();
        let folder = options
            .value("-t|--target-directory")
            .filter(|_| call.program != "rsync");
        let Some(destination) = folder
            .or_else(|| {
                if sources.len() > 1 {
                    sources.pop()
                } else {
                    None
                }
            })
            .or((call.role == Role::Link).then_some("."))
        else {
            return self.mention(&sources, Access::Handed);
        };
        let is_folder = folder.is_some()
            || sources.len() > 1
            || destination.ends_with('/')
            || (self.kind(destination) == Some(FileKind::Folder)
                && !options.has("-T|--no-target-directory"))
            || destination == self.start.machine.home();
        let keeps = match call.role {
            Role::Link => !options.has("-f|--force"),
            _ => options.has("-n|--no-clobber") && !options.has("-f|--force"),
        };
        let access = if keeps {
            Access::Create
        } else {
            Access::Overwrite
        };
        // `mv * elsewhere` empties a folder, which its files one by one do not show.
        for glob in sources
            .iter()
            .filter(|it| call.role == Role::Move && it.ends_with(STAR))
        {
            self.touch(glob, Access::Move);
        }
        let sources: Vec<String> = sources
            .into_iter()
            .flat_map(|source| self.each_match(source))
            .collect();
        for source in &sources {
            let is_contents = source.ends_with("/.")
                || source == "."
                || (call.program == "rsync" && source.ends_with('/'));
            let name = if source.contains(marks::ANYTHING) || source.contains(BELOW) {
                BELOW.into()
            } else {
                file_name(source).to_owned()
            };
            let target = if is_folder && !is_contents {
                format!("{destination}/{name}")
            } else {
                destination.into()
            };
            match call.role {
                Role::Link => self.link(source, &target, access, options.has("-s|--symbolic")),
                Role::Move => self.copy(source, &target, Access::Move, access),
                _ => self.copy(source, &target, Access::Search, access),
            }
        }
    }

    fn each_match(&mut self, value: &str) -> Vec<String> {
        let found = value
            .contains(marks::GLOBS)
            .then(|| self.matches(value))
            .flatten();
        found
            .filter(|paths| !paths.is_empty())
            .unwrap_or_else(|| vec![value.into()])
    }

    fn copy(&mut self, source: &str, target: &str, taking: Access, writing: Access) {
        let origin = path::tidy(&self.absolute(source));
        let carried = self
            .written
            .get(&origin)
            .cloned()
            .unwrap_or(Written::CopyOf(origin.clone()));
        let is_tree = self.kind(source) == Some(FileKind::Folder);
        // What lands in a folder that exists, or in a hidden one, matters file by file.
        let merges = self.kind(target).is_some() || file_name(target).starts_with('.');
        let inside = (is_tree && merges)
            .then(|| self.matches(&format!("{origin}/{STAR}{STAR}")))
            .flatten();
        self.touch(source, taking);
        let Some(inside) = inside else {
            self.touch(target, writing);
            self.written
                .insert(path::tidy(&self.absolute(target)), carried);
            return;
        };
        self.touch(target, Access::Create);
        for path in inside {
            if let Some(rest) = path
                .strip_prefix(&origin)
                .filter(|_| self.kind(&path) != Some(FileKind::Folder))
            {
                self.touch(&format!("{target}{rest}"), writing);
            }
        }
    }

    fn link(&mut self, source: &str, link: &str, access: Access, is_symbolic: bool) {
        self.touch(link, access);
        let link = path::tidy(&self.absolute(link));
        let target = if is_symbolic {
            join(path::parent(&link), source)
        } else {
            self.absolute(source)
        };
        // Nothing shows later that a hard link is the same file.
        self.touch(
            &target,
            if is_symbolic {
                Access::List
            } else {
                Access::Append
            },
        );
        if self.links.len() == MOST_LINKS {
            return self.flag(Risk::Unknown, "it makes too many links to follow");
        }
        self.links.push((link, target));
    }

    /// An archive's files land somewhere below `folder`.
    pub(super) fn unpack(&mut self, folder: &str, overwrites: bool) {
        self.touch(folder, Access::Create);
        if overwrites {
            self.touch(&format!("{folder}/{BELOW}"), Access::Overwrite);
        }
    }

    /// `patch` and `apply_patch`, whose text names the files.
    pub(super) fn patch(&mut self, call: &Call) {
        let operands = call.options.operands();
        let text = match (
            call.program,
            operands.as_slice(),
            call.options.value("-i|--input"),
        ) {
            ("patch", [file, ..], _) => return self.touch(file, Access::Overwrite),
            ("patch", _, Some(file)) => match self.contents(file) {
                Contents::Text(text) => text,
                _ => marks::open(),
            },
            (_, [text, ..], _) => (*text).into(),
            _ => self.input(),
        };
        let strip = call
            .options
            .value("-p|--strip")
            .and_then(|count| count.parse().ok());
        let headers = text
            .lines()
            .filter_map(|line| line.strip_prefix("+++ ").or(line.strip_prefix("--- ")));
        let paths = headers
            .filter_map(|header| header.split('\t').next())
            .filter(|path| *path != "/dev/null" && call.program == "patch");
        let stripped = paths.filter_map(|path| {
            strip.map_or(Some(file_name(path)), |count: usize| {
                path.splitn(count + 1, '/').last()
            })
        });
        let mut files: Vec<_> = stripped
            .map(|path| (Access::Overwrite, path))
            .chain(patched_files(&text))
            .collect();
        files.dedup();
        if files.is_empty() {
            self.unpack(".", true);
        }
        for (access, path) in files {
            self.touch(path, access);
        }
    }
}

/// The files that a patch in Codex's format names.
pub fn patched_files(patch: &str) -> impl Iterator<Item = (Access, &str)> {
    patch.lines().filter_map(|line| {
        let (action, path) = line.trim().strip_prefix("*** ")?.split_once(':')?;
        let access = match action {
            "Add File" | "Update File" | "Move to" => Access::Overwrite,
            "Delete File" => Access::Remove,
            _ => return None,
        };
        Some((access, path.trim()))
    })
}
