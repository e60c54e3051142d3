//! Commands whose operands say whether they are routine.

use crate::shell::reach::command::Call;
use crate::shell::reach::marks::{self, ANYTHING, GLOBS, PROCESSES};
use crate::shell::reach::options::{Argument, Options};
use crate::shell::reach::walker::Walker;
use crate::shell::reach::{Access, Risk, path, table};

impl Walker<'_> {
    pub(super) fn kill(&mut self, call: &Call) {
        if call.reading.only_reads {
            return;
        }
        let values: Vec<&str> = call
            .options
            .arguments
            .iter()
            .map(|it| it.value.as_str())
            .collect();
        let has_signal =
            values.first().is_some_and(|first| first.starts_with('-')) && values.len() > 1;
        let targets = values.get(usize::from(has_signal)..).unwrap_or_default();
        if targets.iter().any(|target| target.contains(PROCESSES)) {
            self.blame(Risk::Kills, "kill");
        } else if targets
            .iter()
            .any(|target| matches!(*target, "-1" | "0" | "1"))
        {
            self.flag(Risk::Kills, "`kill` ends every process that it can");
        } else {
            self.note_change("kill");
        }
    }

    /// `pip install` and `pip uninstall` are the project's only in an environment, or for what it lists.
    pub(super) fn pip(&mut self, call: &Call) {
        let options = &call.options;
        let operands = options.operands();
        let is_active = |name| {
            self.items(name)
                .iter()
                .any(|folder| folder.starts_with('/'))
        };
        let is_contained = is_active("VIRTUAL_ENV")
            || is_active("CONDA_PREFIX")
            || options.has("-t|--target|--dry-run");
        let is_listed = options.subcommands() == ["install"]
            && operands.iter().all(|word| word.starts_with('.'));
        if operands.iter().any(|word| word.contains("://")) {
            self.blame(Risk::Downloaded, &call.title());
        } else if options.has("--user|--break-system-packages") || !(is_contained || is_listed) {
            self.blame(Risk::Global, &call.title());
        } else {
            self.note_change(&call.title());
        }
    }

    /// `git checkout` either switches branches or throws away the changes to files.
    pub(super) fn checkout(&mut self, call: &Call) {
        let options = &call.options;
        let operands = options.operands();
        let discards = match operands.as_slice() {
            _ if options
                .has("-f|--force|--ours|--theirs|-p|--patch|-m|--merge|--pathspec-from-file") =>
            {
                true
            }
            _ if options.has("-b|-B|--orphan|--detach|-t|--track") => false,
            [] => false,
            [one] => {
                options.after("--").is_some_and(|paths| !paths.is_empty()) || self.may_be_file(one)
            }
            _ => true,
        };
        if discards {
            operands.iter().for_each(|path| self.format(path));
            self.flag(
                Risk::Discards,
                "`git checkout` discards the changes to files",
            );
        } else {
            self.note_change("git checkout");
        }
    }

    pub(super) fn clone_repository(&mut self, call: &Call) {
        let operands = call.options.operands();
        let Some(source) = operands.first() else {
            return;
        };
        let own_name = path::file_name(source).trim_end_matches(".git");
        let folder = operands.get(1).copied().unwrap_or(own_name);
        self.touch(folder, Access::Create);
        if self.kind(source).is_none() && self.spend(64 * self.clones.len()) {
            self.clones.push(self.tidied(folder) + "/");
        }
    }

    fn may_be_file(&mut self, word: &str) -> bool {
        let trees = self
            .local(".")
            .map(|folder| self.start.machine.work_trees(&folder));
        let is_branch = trees.iter().flatten().any(|tree| {
            self.kind(&format!("{tree}/.git/refs/heads/{word}"))
                .is_some()
        });
        let has_extension = word.rsplit_once('.').is_some_and(|(_, end)| {
            end != "x"
                && end.len() <= 5
                && end.starts_with(char::is_alphabetic)
                && end.chars().all(char::is_alphanumeric)
        });
        let is_no_branch = word.starts_with(['.', '/', ':'])
            || word.ends_with('/')
            || word.contains(GLOBS)
            || word.contains('*');
        is_no_branch
            || word.contains(ANYTHING)
            || word.contains(marks::BELOW)
            || (!is_branch && (has_extension || self.kind(word).is_some()))
    }

    pub(super) fn tar(&mut self, call: &Call) {
        let mut arguments = call.options.arguments.to_vec();
        if let Some(first) = arguments
            .first_mut()
            .filter(|first| !first.value.starts_with('-'))
        {
            // In `tar xfz FILE` the value comes after all the letters.
            let letters =
                first.value.replace('f', "") + if first.value.contains('f') { "f" } else { "" };
            *first = Argument::literal(&format!("-{letters}"));
        }
        let options = Options::read(
            table::find("tar").unwrap_or(table::Entry::EMPTY),
            &arguments,
        );
        let archive = options.value("-f|--file").unwrap_or("-");
        let folder = options.value("-C|--directory").unwrap_or(".");
        if options.has("-c|--create|-r|--append|-u|--update|--delete") {
            self.touch(archive, Access::Overwrite);
            let access = if options.has("--remove-files") {
                Access::Remove
            } else {
                Access::Search
            };
            for member in options.operands() {
                self.touch(&path::join(&self.absolute(folder), member), access);
            }
            return;
        }
        self.touch(archive, Access::Read);
        if options.has("-x|--extract|--get") && !options.has("-O|--to-stdout") {
            self.unpack(folder, !options.has("-k|--keep-old-files|--skip-old-files"));
        }
    }

    pub(super) fn unzip(&mut self, call: &Call) {
        call.options
            .operands()
            .iter()
            .take(1)
            .for_each(|archive| self.touch(archive, Access::Read));
        if !call.options.has("-l|-p|-t|-v|-Z|-z|-c") {
            // Without `-o` it stops to ask before it overwrites.
            self.unpack(
                call.options.value("-d").unwrap_or("."),
                call.options.has("-o"),
            );
        }
    }

    pub(super) fn dd(&mut self, call: &Call) {
        for operand in call.options.operands() {
            match operand.split_once('=') {
                Some(("if", path)) => self.touch(path, Access::Read),
                Some(("of", path)) => self.touch(path, Access::Overwrite),
                _ => {}
            }
        }
    }
}
