//! Copying, moving and linking.

use super::command::Call;
use super::marks::{self, BELOW, STAR};
use super::path::{self, file_name, join};
use super::role::Role;
use super::walker::{Walker, Written};
use super::{Access, FileKind, Risk};

const MOST_LINKS: usize = 32;

impl Walker<'_> {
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
        let origin = self.tidied(source);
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
            self.written.insert(self.tidied(target), carried);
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
        let link = self.tidied(link);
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
}
