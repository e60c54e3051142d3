//! What SQL does.
//!
//! `lex` cuts the text as the engine would. Queries are parsed (`grammar`) and walked (`tree`); other statements are
//! looked up in tables of patterns (`rules`). `calls` looks up every function, and `judge` keeps the riskiest part.

mod calls;
mod engine;
mod grammar;
mod judge;
mod lex;
mod rules;
mod token;
mod tree;

use self::calls::Calls;
use self::engine::Engine;
use self::judge::Judge;
use self::lex::{Fault, Lexer, Reading};
use crate::{Effect, Part};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Postgres,
    Mysql,
    Sqlite,
}

impl Dialect {
    fn name(self) -> &'static str {
        match self {
            Dialect::Postgres => "postgres",
            Dialect::Mysql => "mysql",
            Dialect::Sqlite => "sqlite",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub effect: Effect,
    /// The riskiest part; `None` for a read.
    pub part: Option<Part>,
    /// `None` where the text did not parse, so that nobody mistakes it for "no tables".
    pub facts: Option<Facts>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Facts {
    /// Unquoted names in lower case, sorted. `public.orders` is listed both so and as `orders`.
    pub tables: Vec<String>,
    /// In lower case, such as `select` or `drop`.
    pub verbs: Vec<String>,
}

/// Judges every statement in `text`. `described` gives the operator's word on a function, by its lower-case name.
pub fn inspect(text: &str, dialect: Dialect, described: &dyn Fn(&str) -> Option<Effect>) -> Report {
    if text.contains('\0') {
        return unreadable(
            text,
            "it holds a NUL character, where some clients cut it short",
        );
    }
    let lower = text.to_ascii_lowercase();
    let read = |reading| judge(text, &lower, dialect, reading, described);
    grammar::with_stack(text.len(), || {
        let mut report = read(Reading::default());
        for reading in Reading::others(text, dialect) {
            report.allow_for(read(reading));
        }
        report
    })
}

impl Report {
    /// Adds what a server with other settings, or of another version, would make of the same text.
    fn allow_for(&mut self, other: Report) {
        if other.effect > self.effect {
            self.effect = Effect::Unknown;
            self.part = other.part.map(|Part { text, why }| Part {
                text,
                why: format!("as some servers read its quotes or comments, {why}"),
            });
        }
        self.facts = self
            .facts
            .take()
            .zip(other.facts)
            .map(|(mut facts, other)| {
                facts.tables.extend(other.tables);
                facts.tables.sort();
                facts.tables.dedup();
                for verb in other.verbs {
                    if !facts.verbs.contains(&verb) {
                        facts.verbs.push(verb);
                    }
                }
                facts
            });
    }
}

fn judge(
    text: &str,
    lower: &str,
    dialect: Dialect,
    reading: Reading,
    described: &dyn Fn(&str) -> Option<Effect>,
) -> Report {
    let usual = reading == Reading::default();
    let engine = Engine::of(dialect);
    let mut judge = Judge::new(Calls { engine, described });
    let mut lexer = Lexer::new(text, lower, dialect, reading);
    let mut empty = true;
    loop {
        match lexer.statement() {
            Ok(Some(tokens)) => {
                let start = tokens.first().map_or(0, |first| first.offset);
                let end = tokens.last().map_or(0, |last| last.end());
                judge.add(text.get(start..end).unwrap_or(text), &tokens);
                empty = false;
            }
            Ok(None) if empty && usual => return unreadable(text, "it holds no statement"),
            Ok(None) => break,
            // A server with such settings runs only the statements before this one.
            Err(Fault::Refused(_)) if !usual => break,
            Err(Fault::Refused(why) | Fault::Unclear(why)) => {
                judge.add_unreadable(text.get(lexer.start..).unwrap_or(text).trim(), why);
                break;
            }
        }
    }
    judge.report()
}

fn unreadable(text: &str, why: &str) -> Report {
    Report {
        effect: Effect::Unknown,
        part: Some(Part {
            text: text.to_owned(),
            why: why.to_owned(),
        }),
        facts: None,
    }
}
