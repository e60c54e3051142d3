//! The lexical rules of MySQL and MariaDB.

use super::{BACKSLASH, Fault, Kind, Lexer, Piece, Quoting, STRAY, in_word};

/// Each distinct condition doubles the readings of a text.
pub(super) const MAX_CONDITIONS: usize = 2;

const ODD_COMMENT: Fault = Fault::Unclear("servers differ on where this executable comment ends");

/// `/*! … */` holds code. With a version, or as MariaDB's `/*M! … */`, only some servers run it.
#[derive(Default)]
pub(super) struct ExecutableComments<'a> {
    pub inside: bool,
    conditions: Vec<&'a str>,
}

pub(super) fn piece(lexer: &mut Lexer<'_>, byte: u8) -> Result<Piece, Fault> {
    let quoting = lexer.reading.quoting;
    match (byte.to_ascii_lowercase(), lexer.peek(1)) {
        (b' ' | b'\t'..=b'\r', _) => {
            lexer.at += 1;
            Ok(Piece::Blank)
        }
        (b'#', _) => Ok(line_comment(lexer)),
        (b'-', Some(b'-'))
            if lexer
                .peek(2)
                .is_none_or(|b| b == b' ' || b.is_ascii_control()) =>
        {
            Ok(line_comment(lexer))
        }
        (b'/', Some(b'*')) => comment(lexer),
        (b'*', Some(b'/')) if lexer.comments.inside => {
            lexer.at += 2;
            lexer.comments.inside = false;
            Ok(Piece::Blank)
        }
        (b';', _) if lexer.comments.inside => Err(ODD_COMMENT),
        (b'\'' | b'"' | b'`', _) => quoted(lexer, quoting),
        (b'x' | b'b', Some(b'\'')) => {
            lexer.at += 2;
            lexer.eat_while(|byte| byte.is_ascii_hexdigit());
            let closed = lexer.eat("'");
            closed.then_some(Piece::Token(Kind::String)).ok_or(STRAY)
        }
        (b'@', _) => {
            lexer.eat_while(|byte| byte == b'@');
            if matches!(lexer.peek(0), Some(b'\'' | b'"' | b'`')) {
                quoted(lexer, quoting)?;
            } else {
                lexer.eat_while(|byte| in_word(byte) || byte == b'.');
            }
            Ok(Piece::Token(Kind::Variable))
        }
        (b'?', _) => Ok(lexer.sign(Kind::Variable, &[])),
        // MariaDB reads `\N` as NULL.
        (b'\\', next) if next != Some(b'N') => Err(BACKSLASH),
        (b':', Some(b'=')) => Ok(lexer.sign(Kind::Operator, &[":="])),
        _ if lexer.at_number() && !at_name_with_digits(lexer) => lexer.number(),
        _ if in_word(byte) => Ok(lexer.word()),
        (b'(' | b')' | b',' | b';' | b'.', _) => Ok(lexer.sign(Kind::Punctuation, &[])),
        _ if b"+-*/<>=~!%^&|".contains(&byte) => Ok(lexer.sign(
            Kind::Operator,
            &[
                "<=>", "->>", "->", "<=", ">=", "<>", "!=", "<<", ">>", "&&", "||",
            ],
        )),
        _ => Err(STRAY),
    }
}

/// `2024_orders` and `0x1F` are single words; `1e5` and `1.5` are numbers.
fn at_name_with_digits(lexer: &Lexer<'_>) -> bool {
    let after = lexer
        .rest()
        .trim_start_matches(|c: char| c.is_ascii_digit());
    after
        .bytes()
        .next()
        .is_some_and(|byte| in_word(byte) && !byte.eq_ignore_ascii_case(&b'e'))
}

fn quoted(lexer: &mut Lexer<'_>, quoting: Quoting) -> Result<Piece, Fault> {
    let (kind, escapes) = match lexer.peek(0) {
        Some(b'\'') => (Kind::String, quoting != Quoting::BackslashReversed),
        Some(b'"') => (Kind::Quoted, quoting == Quoting::Usual),
        _ => (Kind::Quoted, false),
    };
    lexer.quoted(escapes).map(|()| Piece::Token(kind))
}

fn line_comment(lexer: &mut Lexer<'_>) -> Piece {
    lexer.eat_while(|byte| byte != b'\n');
    Piece::Blank
}

fn comment(lexer: &mut Lexer<'_>) -> Result<Piece, Fault> {
    if lexer.comments.inside {
        return Err(ODD_COMMENT);
    }
    lexer.at += 2;
    let start = lexer.at;
    if !lexer.eat("!") && !lexer.eat("M!") {
        return lexer.eat_through("*/").map(|()| Piece::Blank);
    }
    match lexer.rest().bytes().take_while(u8::is_ascii_digit).count() {
        0 => {}
        5 => lexer.at += 5,
        6 if lexer.peek(6).is_some_and(|byte| byte.is_ascii_whitespace()) => lexer.at += 6,
        _ => return Err(ODD_COMMENT),
    }
    if runs(lexer, start)? {
        lexer.comments.inside = true;
    } else {
        // A skipped comment ends at the first `*/`, even one in quotes.
        let body = lexer.at;
        lexer.eat_through("*/")?;
        if lexer.since(body).contains("/*") {
            return Err(ODD_COMMENT);
        }
    }
    Ok(Piece::Blank)
}

/// Whether this reading's server meets the condition written since `start`.
fn runs(lexer: &mut Lexer<'_>, start: usize) -> Result<bool, Fault> {
    let condition = lexer.since(start);
    if condition == "!" {
        return Ok(true);
    }
    let known = &mut lexer.comments.conditions;
    if !known.contains(&condition) {
        known.push(condition);
    }
    match known.iter().position(|known| *known == condition) {
        Some(bit) if bit < MAX_CONDITIONS => Ok(lexer.reading.skipped & (1 << bit) == 0),
        _ => Err(Fault::Unclear(
            "its comments depend on too many server versions",
        )),
    }
}
