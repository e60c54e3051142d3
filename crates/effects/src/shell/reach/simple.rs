//! A simple command's words, variables and redirections.

use super::marks;
use super::names::is_loopback;
use super::options::Argument;
use super::walker::{Walker, Written};
use super::{Access, Risk};
use crate::shell::judge::quote;
use crate::shell::syntax::{Mode, Simple, Word};

impl Walker<'_> {
    /// Judges it once in each folder that the shell may be in.
    pub(super) fn simple(&mut self, simple: &Simple) -> String {
        let outer = self.frame.clone();
        let (mut after, mut failed) = (Vec::new(), Vec::new());
        let mut output: Option<String> = None;
        for folder in self.shell.folders.clone() {
            self.enter(folder);
            self.set_source(&simple.source);
            let printed = self.simple_here(simple);
            output = Some(match output {
                Some(other) => marks::either(other, &printed),
                None => printed,
            });
            after.append(&mut self.shell.folders);
            failed.append(&mut self.shell.if_cd_failed);
            self.frame = outer.clone();
        }
        after.sort();
        after.dedup();
        (self.shell.folders, self.shell.if_cd_failed) = (after, failed);
        output.unwrap_or_default()
    }

    fn simple_here(&mut self, simple: &Simple) -> String {
        let words: Vec<Argument> = simple
            .words
            .iter()
            .flat_map(|word| self.arguments(word))
            .collect();
        if let Some(input) = &simple.input {
            self.frame.input = Some(self.joined(&input.pieces).into());
        }
        let mut outputs = Vec::new();
        for redirect in &simple.redirects {
            for target in self.fields(&redirect.target) {
                self.redirect(redirect.mode, &target);
                if matches!(redirect.mode, Mode::Overwrite | Mode::Append) {
                    outputs.push((redirect.mode, self.tidied(&target)));
                }
            }
        }
        let is_lasting = simple.words.first().is_none_or(Word::is_declaration);
        let variables =
            (!is_lasting && !simple.assignments.is_empty()).then(|| self.shell.variables.clone());
        for (name, value) in &simple.assignments {
            self.assignment(name, value);
        }
        if words.first().is_some_and(|word| word.value == "local") {
            let bare = words.iter().skip(1).map(|word| word.value.clone());
            self.locals.extend(
                simple
                    .assignments
                    .iter()
                    .map(|(name, _)| name.clone())
                    .chain(bare),
            );
        }
        let is_bare = simple.assignments.is_empty() || !is_lasting;
        let printed = if is_bare {
            self.command(&words)
        } else {
            String::new()
        };
        // `IFS= read line` sets a variable itself.
        if let Some(variables) =
            variables.filter(|_| words.first().is_none_or(|word| word.value != "read"))
        {
            self.shell.variables = variables;
        }
        for (mode, path) in outputs
            .into_iter()
            .filter(|(_, path)| !path.starts_with("/dev/"))
        {
            let text = if mode == Mode::Append {
                marks::derived(&printed)
            } else {
                printed.clone()
            };
            self.written.insert(path, Written::Text(text.into()));
        }
        printed
    }

    fn arguments(&mut self, word: &Word) -> Vec<Argument> {
        let mut written = Some(quote(word).into());
        let fields = self.fields(word).into_iter();
        fields
            .map(|value| Argument {
                value,
                written: written.take(),
            })
            .collect()
    }

    fn redirect(&mut self, mode: Mode, target: &str) {
        let socket = target
            .strip_prefix("/dev/tcp/")
            .or(target.strip_prefix("/dev/udp/"));
        match (socket, mode) {
            (Some(address), _) if is_loopback(address) => {}
            (Some(_), _) => self.flag(
                Risk::Leaves,
                "the redirection opens a connection to another machine",
            ),
            (_, Mode::Read) => {
                self.touch(target, Access::Read);
                self.frame.input = Some(self.file_as_stream(target).into());
            }
            (_, Mode::Append) => self.touch(target, Access::Append),
            (_, Mode::Overwrite) => self.touch(target, Access::Overwrite),
            (_, Mode::Crossed) if target.parse::<u8>().is_ok() => {}
            (_, Mode::Crossed) => self.touch(target, Access::Overwrite),
        }
    }
}
