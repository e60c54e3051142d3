//! Cuts text into statements and tokens exactly where the engine would.
//!
//! The parser library's own tokenizer serves many dialects at once and differs from each engine on comments and
//! quotes, which is enough to hide a `DELETE`. So it is given these tokens and never sees the text.

mod mysql;
mod postgres;
mod sqlite;

use std::borrow::Cow;

use super::Dialect;
use super::token::{Kind, Token};

const MAX_NESTING: usize = 100;

/// Server settings that move the ends of strings and comments. The default is how each engine ships.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reading {
    quoting: Quoting,
    /// One bit for each distinct version condition on MySQL's executable comments, set where it is not met.
    skipped: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Quoting {
    #[default]
    Usual,
    /// `standard_conforming_strings = off`, or `NO_BACKSLASH_ESCAPES`.
    BackslashReversed,
    AnsiQuotes,
}

impl Reading {
    /// Every reading but the default that could cut `text` differently.
    pub fn others(text: &str, dialect: Dialect) -> impl Iterator<Item = Reading> {
        let quotings: &[Quoting] = match dialect {
            Dialect::Postgres if text.contains("\\'") => {
                &[Quoting::Usual, Quoting::BackslashReversed]
            }
            Dialect::Mysql if text.contains("\\'") || text.contains("\\\"") => &[
                Quoting::Usual,
                Quoting::BackslashReversed,
                Quoting::AnsiQuotes,
            ],
            _ => &[Quoting::Usual],
        };
        let conditional =
            dialect == Dialect::Mysql && (text.contains("/*!") || text.contains("/*M!"));
        let masks = 1
            << if conditional {
                mysql::MAX_CONDITIONS
            } else {
                0
            };
        quotings
            .iter()
            .flat_map(move |&quoting| (0..masks).map(move |skipped| Reading { quoting, skipped }))
            .skip(1)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Fault {
    /// The engine refuses the statement, and runs nothing after it.
    Refused(&'static str),
    /// Versions or clients of the engine differ here, so anything may follow.
    Unclear(&'static str),
}

const UNCLOSED: Fault = Fault::Refused("a quote or comment is never closed");
const BACKSLASH: Fault = Fault::Refused("a backslash stands outside any string");
const STRAY: Fault = Fault::Unclear("a character has no meaning in SQL here");
const UNPAIRED: Fault = Fault::Unclear("the parentheses do not pair up");
const GLUED_NUMBER: Fault =
    Fault::Unclear("a number runs into a word, which versions split differently");

/// What an engine's rules found at the cursor, after moving the cursor past it.
enum Piece {
    Blank,
    Token(Kind),
    /// A quoted name whose text had to be decoded.
    Decoded(String),
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    /// `text` in ASCII lower case, with the same offsets, so that words need no copy.
    lower: &'a str,
    dialect: Dialect,
    reading: Reading,
    at: usize,
    /// Where the statement being read starts.
    pub start: usize,
    comments: mysql::ExecutableComments<'a>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, lower: &'a str, dialect: Dialect, reading: Reading) -> Self {
        Lexer {
            text,
            lower,
            dialect,
            reading,
            at: 0,
            start: 0,
            comments: mysql::ExecutableComments::default(),
        }
    }

    /// The next statement that is not empty.
    pub fn statement(&mut self) -> Result<Option<Vec<Token<'a>>>, Fault> {
        let mut tokens: Vec<Token<'a>> = Vec::new();
        let mut open = Vec::new();
        self.start = self.at;
        while let Some(mut token) = self.token()? {
            if token.is(";") {
                if tokens.is_empty() {
                    self.start = self.at;
                    continue;
                }
                break;
            } else if token.is("(") {
                open.push(tokens.len());
                if open.len() > MAX_NESTING {
                    return Err(Fault::Unclear("it is nested too deep"));
                }
            } else if token.is(")") {
                let opening = open.pop().ok_or(UNPAIRED)?;
                let reach = tokens.len() - opening;
                tokens.get_mut(opening).ok_or(UNPAIRED)?.reach = reach;
            }
            token.qualified = tokens.last().is_some_and(|last| last.is("."));
            tokens.push(token);
        }
        if !open.is_empty() {
            return Err(UNPAIRED);
        }
        Ok((!tokens.is_empty()).then_some(tokens))
    }

    fn token(&mut self) -> Result<Option<Token<'a>>, Fault> {
        while let Some(byte) = self.peek(0) {
            let offset = self.at;
            let piece = match self.dialect {
                Dialect::Postgres => postgres::piece(self, byte),
                Dialect::Mysql => mysql::piece(self, byte),
                Dialect::Sqlite => sqlite::piece(self, byte),
            }?;
            let written = self.since(offset);
            let (kind, text) = match piece {
                Piece::Blank => continue,
                Piece::Decoded(name) => (Kind::Quoted, Cow::Owned(name)),
                Piece::Token(kind @ (Kind::Quoted | Kind::String)) => (kind, unquote(written)),
                Piece::Token(kind) => {
                    let lower = self.lower.get(offset..self.at).unwrap_or_default();
                    (kind, Cow::Borrowed(lower))
                }
            };
            return Ok(Some(Token {
                kind,
                text,
                written,
                offset,
                qualified: false,
                reach: 0,
            }));
        }
        if self.comments.inside {
            return Err(Fault::Unclear("an executable comment is never closed"));
        }
        Ok(None)
    }

    fn peek(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.at + ahead).copied()
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn since(&self, offset: usize) -> &'a str {
        self.text.get(offset..self.at).unwrap_or_default()
    }

    fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        if found {
            self.at += expected.len();
        }
        found
    }

    fn eat_while(&mut self, wanted: impl Fn(u8) -> bool) {
        while self.peek(0).is_some_and(&wanted) {
            self.at += 1;
        }
    }

    fn eat_through(&mut self, end: &str) -> Result<(), Fault> {
        self.at += self.rest().find(end).ok_or(UNCLOSED)? + end.len();
        Ok(())
    }

    /// Takes one byte, or the first of `longer` that fits.
    fn sign(&mut self, kind: Kind, longer: &[&str]) -> Piece {
        if !longer.iter().any(|sign| self.eat(sign)) {
            self.at += 1;
        }
        Piece::Token(kind)
    }

    /// From an opening quote through its closing one. A doubled quote closes nothing.
    fn quoted(&mut self, backslash_escapes: bool) -> Result<(), Fault> {
        let quote = self.peek(0);
        self.at += 1;
        loop {
            let byte = self.peek(0).ok_or(UNCLOSED)?;
            self.at += 1;
            let closes = Some(byte) == quote;
            if (closes && self.peek(0) == quote) || (byte == b'\\' && backslash_escapes) {
                self.at += 1;
            } else if closes {
                return Ok(());
            }
        }
    }

    fn at_number(&self) -> bool {
        let first = usize::from(self.peek(0) == Some(b'.'));
        self.peek(first).is_some_and(|byte| byte.is_ascii_digit())
    }

    fn number(&mut self) -> Result<Piece, Fault> {
        if ["0x", "0X", "0o", "0b"].iter().any(|base| self.eat(base)) {
            self.eat_while(|byte| byte.is_ascii_hexdigit() || byte == b'_');
        } else {
            self.digits();
            if self.eat(".") {
                self.digits();
            }
            let signed = usize::from(matches!(self.peek(1), Some(b'+' | b'-')));
            if matches!(self.peek(0), Some(b'e' | b'E'))
                && self.peek(1 + signed).is_some_and(|b| b.is_ascii_digit())
            {
                self.at += 1 + signed;
                self.digits();
            }
        }
        if self.peek(0).is_some_and(in_word) {
            return Err(GLUED_NUMBER);
        }
        Ok(Piece::Token(Kind::Number))
    }

    fn digits(&mut self) {
        self.eat_while(|byte| byte.is_ascii_digit());
        while self.peek(0) == Some(b'_') && self.peek(1).is_some_and(|b| b.is_ascii_digit()) {
            self.at += 1;
            self.eat_while(|byte| byte.is_ascii_digit());
        }
    }

    fn word(&mut self) -> Piece {
        self.eat_while(in_word);
        Piece::Token(Kind::Word)
    }
}

/// All three engines take every character outside ASCII for a letter.
fn starts_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || !byte.is_ascii()
}

fn in_word(byte: u8) -> bool {
    starts_word(byte) || byte.is_ascii_digit() || byte == b'$'
}

fn unquote(written: &str) -> Cow<'_, str> {
    let inner = written.get(1..written.len() - 1).unwrap_or_default();
    match written.get(..1) {
        Some(quote @ ("\"" | "`" | "'")) if inner.contains(quote) => {
            Cow::Owned(inner.replace(&quote.repeat(2), quote))
        }
        _ => Cow::Borrowed(inner),
    }
}
