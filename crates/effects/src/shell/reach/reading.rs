//! What the shell inspector's own tables say of one command.

use super::marks::{self, ANYTHING, NAME};
use super::options::Argument;
use crate::Effect;
use crate::shell::arguments::Arguments;
use crate::shell::finding::Finding;
use crate::shell::judge::find_program;
use crate::shell::languages;
use crate::shell::syntax::Word;

/// A pattern that ends in `*` still fits a longer text by its start.
const LONGEST_NAME: usize = 400;

pub(super) struct Reading {
    pub is_listed: bool,
    /// Nothing in its text says that it does more than read.
    pub only_reads: bool,
    /// The effect of its sed script or SQL.
    pub script: Effect,
    pub outside: bool,
    pub is_forced: bool,
    /// The text that a pattern sees. `None` for a wrapper, and where the text does not tell all.
    pub name: Option<String>,
}

impl Reading {
    pub fn of(program: &str, arguments: &[Argument], input: &str) -> Self {
        let words: Vec<Word> = arguments
            .iter()
            .map(|argument| word(&argument.value))
            .collect();
        let Some(entry) = find_program(program) else {
            return Self {
                is_listed: false,
                only_reads: false,
                script: Effect::Read,
                outside: false,
                is_forced: false,
                name: Some(spell(program, arguments.iter())),
            };
        };
        let read = Arguments::read(program, entry, &words);
        let mut script = Finding::read();
        let input = (!input.contains(ANYTHING)).then(|| word(input));
        languages::judge(&read, input.as_ref(), &mut script);

        let mut shown = read.shown.iter().peekable();
        let pairs = words.iter().zip(arguments);
        let shown =
            pairs.filter(|(word, _)| shown.next_if(|next| std::ptr::eq(**next, *word)).is_some());
        let name = spell(program, shown.map(|(_, argument)| argument));
        let is_wrapper =
            read.entry.is("runs") || (read.entry.is("shell") && !read.values.is_empty());
        let may_be_forced =
            read.can_be_forced() && arguments.iter().any(|it| it.value.contains(ANYTHING));
        let starts_more = ["runs", "shell", "carries"]
            .iter()
            .any(|name| read.entry.is(name));
        Self {
            is_listed: true,
            only_reads: read.plain_effect.max(script.effect) == Effect::Read
                && read.commands.is_empty()
                && !starts_more,
            script: script.effect,
            outside: read.finding.outside,
            is_forced: read.is_forced,
            name: (!is_wrapper && !may_be_forced).then_some(name),
        }
    }
}

/// What is not known is taken for a number, which fits in a script or a statement and selects nothing.
fn word(value: &str) -> Word {
    let text = marks::unglobbed(value).replace(marks::is_mark, "1");
    let is_wholly_open =
        value.chars().all(|c| marks::is_mark(c) && c != NAME) && value.contains(ANYTHING);
    if is_wholly_open {
        Word::some_file(&text)
    } else {
        Word::literal(&text)
    }
}

pub(super) fn spell<'a>(program: &str, arguments: impl Iterator<Item = &'a Argument>) -> String {
    let mut text = program.to_owned();
    for written in arguments.filter_map(|argument| argument.written.as_deref()) {
        if text.len() > 4 * LONGEST_NAME {
            break;
        }
        text.extend([" ", written]);
    }
    marks::cut(&text, LONGEST_NAME)
}
