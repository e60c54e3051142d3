//! What a command does to its operands.

use super::command::Call;
use super::marks::{self, BELOW};
use super::path::{self, join};
use super::role::Role;
use super::walker::{Walker, Written};
use super::{Access, FileKind};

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
            let absolute = self.tidied(path);
            if program == "mkdir" && self.spend(absolute.len() * 4) {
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
            .filter(|word| word.len() < path::LONGEST_PATH && !word.contains("://"))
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
        let mut names = call.options.values("--include|-g|--glob|--iglob");
        names.retain(|name| name.starts_with('.') || name.contains("/."));
        if !self.spend(names.len() * paths.len()) {
            return;
        }
        for path in paths {
            self.touch(path, Access::Search);
            for name in &names {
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

    /// An archive's files land somewhere below `folder`.
    pub(super) fn unpack(&mut self, folder: &str, overwrites: bool) {
        let access = if overwrites {
            Access::Overwrite
        } else {
            Access::Create
        };
        self.touch(&format!("{folder}/{BELOW}"), access);
    }
}
