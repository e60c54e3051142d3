//! Judges one command: its program and arguments, by the tables.

use super::marks::{self, ANYTHING, SECRET};
use super::names::{is_irreversible, only_look, speaks_of_secrets};
use super::options::{Argument, Options};
use super::path::{self, join};
use super::reading::Reading;
use super::role::Role;
use super::table::{self, Entry, Kind};
use super::walker::{Site, Walker};
use super::{Access, Risk, Step};
use crate::Effect;

/// What judging a command costs, in fuel.
const COMMAND: usize = 600;

/// A command, with what the tables say of it.
pub(super) struct Call<'a> {
    pub program: &'a str,
    pub options: Options<'a>,
    pub reading: Reading,
    pub role: Role,
}

impl Call<'_> {
    /// The program and its subcommands.
    pub fn title(&self) -> String {
        [vec![self.program], self.options.subcommands()]
            .concat()
            .join(" ")
    }
}

impl Walker<'_> {
    pub(super) fn argv(&mut self, argv: &[String]) {
        self.set_source(&argv.join(" "));
        if self.spend(argv.iter().map(|word| word.len() + 8).sum()) {
            let words: Vec<Argument> = argv.iter().map(|word| Argument::literal(word)).collect();
            self.command(&words);
        }
    }

    /// Returns what it prints.
    pub(super) fn command(&mut self, words: &[Argument]) -> String {
        let Some((program, arguments)) = words.split_first() else {
            return String::new();
        };
        if !self.spend(COMMAND + 4 * words.len()) {
            return marks::open();
        }
        let program = program.value.as_str();
        if let Some(body) = self.shell.functions.get(program).cloned() {
            return self.function(&body, arguments);
        }
        if let Some(output) = self.builtin(program, arguments) {
            return output;
        }
        self.nested(|walker| {
            if program.contains('/') || !marks::is_known(program) {
                walker.program_at(program, arguments)
            } else {
                walker.program(program, arguments)
            }
        })
    }

    /// Starts the step of a command, which a pattern may name by `name`.
    pub(super) fn begin(&mut self, program: &str, arguments: &[Argument], name: Option<String>) {
        self.add_name(name);
        let values = arguments.iter().map(|argument| argument.value.as_str());
        let words = [program]
            .into_iter()
            .chain(values)
            .map(marks::shown)
            .collect();
        self.steps.push(Step {
            words,
            ..self.step()
        });
    }

    pub(super) fn add_name(&mut self, name: Option<String>) {
        if let Some(name) = name.filter(|_| self.frame.site == Site::Here) {
            self.frame.names = self.frame.names.iter().cloned().chain([name]).collect();
        }
    }

    /// A program that is known by its name alone.
    pub(super) fn program(&mut self, program: &str, arguments: &[Argument]) -> String {
        let mut reading = Reading::of(program, arguments, &self.input());
        self.begin(program, arguments, reading.name.take());
        let entry = table::find(program);
        let mut options = Options::read(entry.unwrap_or(Entry::EMPTY), arguments);
        let verdict = options.verdict(entry.unwrap_or(Entry::EMPTY));
        let mut call = Call {
            program,
            options,
            reading,
            role: verdict.role,
        };
        if asks_for_help(arguments, !call.reading.is_listed) {
            return marks::open();
        }
        self.flags(&call.options);
        let kind = match verdict.kind {
            Kind::Handled(handler) => return self.handle(handler, &call),
            Kind::Asks(Risk::Secret) => verdict.kind,
            _ if call.reading.only_reads => {
                call.role = call.role.reading();
                Kind::Runs
            }
            _ if call.reading.is_forced => Kind::Asks(Risk::Forced),
            _ if call.reading.script != Effect::Read => Kind::Asks(Risk::Unknown),
            _ if entry.is_none() && self.is_dependency(program) => Kind::ByName,
            _ if entry.is_none() && call.reading.outside => Kind::Asks(Risk::Leaves),
            kind => kind,
        };
        self.operands(&call);
        self.conclude(kind, &call);
        self.output(&call)
    }

    fn conclude(&mut self, kind: Kind, call: &Call) {
        let operands = call.options.operands();
        let subcommands: Vec<&str> = operands
            .iter()
            .copied()
            .take(3)
            .take_while(|word| is_word(word))
            .collect();
        let title = [vec![call.title().as_str()], subcommands.clone()]
            .concat()
            .join(" ");
        match kind {
            Kind::Asks(Risk::Undescribed) => self.blame(Risk::Undescribed, &title),
            Kind::Asks(risk) => self.blame(risk, &call.title()),
            Kind::ByName => self.judge_names(&operands, call.options.arguments),
            Kind::ByVerb if !only_look(&subcommands) => self.blame(Risk::Leaves, &title),
            Kind::ByVerb if speaks_of_secrets(&subcommands) && !subcommands.contains(&"list") => {
                self.blame(Risk::Secret, &title);
            }
            Kind::ByVerb => {}
            _ if call.reading.only_reads => {}
            _ => self.note_change(&title),
        }
        let prints = matches!(call.program, "echo" | "print" | "printf")
            || (call.program == "cat" && operands.is_empty());
        let shows_secret = call
            .options
            .arguments
            .iter()
            .any(|it| it.value.contains(SECRET))
            || self
                .frame
                .input
                .as_ref()
                .is_some_and(|input| input.contains(SECRET));
        if prints && shows_secret && !self.frame.is_captured {
            self.flag(Risk::Secret, "it prints a variable that holds a secret");
        }
    }

    /// Even a task changes the machine that it runs on.
    pub(super) fn note_change(&mut self, subject: &str) {
        if self.frame.site == Site::OtherMachine {
            self.blame(Risk::Leaves, subject);
        }
    }

    /// For a task whose body is not known. `names` are its own name and its subcommands.
    pub(super) fn judge_names(&mut self, names: &[&str], arguments: &[Argument]) {
        let is_dry = arguments
            .iter()
            .any(|it| matches!(it.value.as_str(), "--dry-run" | "--help"));
        let mut words = names.iter().take(3).filter(|name| is_word(name));
        let is_checked = names
            .first()
            .is_some_and(|first| matches!(*first, "test" | "lint" | "check"));
        match words.find(|name| is_irreversible(name)) {
            Some(name) if !is_dry && !is_checked => self.blame(Risk::Named, name),
            _ => self.note_change(names.first().unwrap_or(&"it")),
        }
    }

    /// The folders and files that flags name.
    fn flags(&mut self, options: &Options) {
        for flag in &options.flags {
            match (flag.list, flag.value) {
                ("@folder", Some(folder)) => self.folder = path::tidy(&join(&self.folder, folder)),
                ("@reads", Some(path)) => self.touch(path, Access::Read),
                ("@creates", Some(path)) => self.touch(path, Access::Create),
                ("@overwrites", Some(path)) => self.overwrite(path),
                ("@removes", Some(path)) => self.touch(path, Access::Remove),
                _ => {}
            }
        }
    }
}

/// Whether it could be a subcommand or a task's name, and is no path or sentence.
fn is_word(value: &str) -> bool {
    !value.contains(['/', ' ', '.', '=']) && !value.contains(ANYTHING)
}

/// `TOOL [SUBCOMMAND…] --help`. A program with operands that are not subcommands might act on them first.
fn asks_for_help(arguments: &[Argument], has_subcommands: bool) -> bool {
    match arguments {
        [only] => {
            matches!(only.value.as_str(), "--help" | "--version")
                || (has_subcommands && matches!(only.value.as_str(), "help" | "-h"))
        }
        [words @ .., last] => {
            has_subcommands
                && last.value == "--help"
                && words
                    .iter()
                    .all(|it| is_word(&it.value) && !it.value.starts_with('-'))
        }
        [] => false,
    }
}
