//! What a shell line does.

mod arguments;
mod blocks;
mod entry;
mod finding;
mod flags;
mod judge;
mod languages;
pub mod reach;
mod redirects;
mod syntax;
mod table;
mod variables;
mod wrappers;

use crate::{Effect, Part};
use judge::Judge;
use syntax::Session;

pub use table::check_tables;

const LONGEST_TEXT: usize = 1024 * 1024;

#[derive(Debug, Clone, Copy)]
pub enum Input<'a> {
    Line(&'a str),
    Argv(&'a [String]),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub effect: Effect,
    /// Whether any command uses the network.
    pub outside: bool,
    /// The riskiest command; `None` for a local read.
    pub part: Option<Part>,
    /// `None` where the text did not parse, so that nobody mistakes it for "no commands".
    pub commands: Option<Vec<Command>>,
}

/// One command of a line, wherever it is nested.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Command {
    /// Program and arguments, without wrappers, variable prefixes, the program's folder or its global flags.
    pub text: String,
    pub effect: Effect,
    /// Whether this command uses the network.
    pub outside: bool,
    /// False where the program, or a word that selects what it does, is known only at run time (`$G push`, `git $X`).
    pub resolved: bool,
    /// Whether `text` tells all that the command does. False with a redirection that writes, a variable prefix or
    /// global flag that could run other code, or `sudo`: a pattern that loosens must not cover such a command.
    pub plain: bool,
    /// Operands and redirection targets that may name files.
    pub paths: Vec<String>,
}

/// Judges every command in `input`. `described` gives the operator's word on a [`Command::text`].
pub fn inspect(input: Input<'_>, described: &dyn Fn(&str) -> Option<Effect>) -> Report {
    let bytes = match input {
        Input::Line(line) => line.len(),
        Input::Argv(argv) => argv.iter().map(|word| word.len() + 1).sum(),
    };
    if bytes > LONGEST_TEXT {
        return unparsed(input, "the text is longer than 1 MiB");
    }
    // A variable's value is trusted until the line turns out to set that variable twice.
    for fills_variables in [true, false] {
        let mut judge = Judge::new(Session::new(bytes, fills_variables), described);
        if judge.input(input).is_err() {
            break;
        }
        if judge.filled_soundly() {
            return judge.report();
        }
    }
    unparsed(
        input,
        "the text does not parse as shell, nests too deep, or has too many words",
    )
}

fn unparsed(input: Input<'_>, why: &str) -> Report {
    let text = match input {
        Input::Line(line) => line.into(),
        Input::Argv(argv) => argv.join(" "),
    };
    Report {
        effect: Effect::Unknown,
        // Nothing rules the network out, and an error must not loosen a rule on `outside`.
        outside: true,
        part: Some(Part {
            text,
            why: why.into(),
        }),
        commands: None,
    }
}
