//! What a shell line does.

use crate::{Effect, Part};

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
    /// False where the program, or a word that selects what it does, is known only at run time (`$G push`, `git $X`).
    pub resolved: bool,
    /// Whether `text` tells all that the command does. False with a redirection that writes, a variable prefix or
    /// global flag that could run other code, or `sudo`: a pattern that loosens must not cover such a command.
    pub plain: bool,
    /// Operands and redirection targets that may name files.
    pub paths: Vec<String>,
}

/// Judges every command in `input`. `described` gives the operator's word on a [`Command::text`].
pub fn inspect(_input: Input<'_>, _described: &dyn Fn(&str) -> Option<Effect>) -> Report {
    Report { effect: Effect::Unknown, outside: false, part: None, commands: None }
}
