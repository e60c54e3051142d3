//! PostgreSQL's lexical rules.

use super::{
    BACKSLASH, Fault, GLUED_NUMBER, Kind, Lexer, Piece, Quoting, STRAY, UNCLOSED, in_word,
    starts_word, unquote,
};

const OPERATOR_BYTES: &[u8] = b"+-*/<>=~!@#%^&|`?";
const MAX_OPERATOR: usize = 63;

pub(super) fn piece(lexer: &mut Lexer<'_>, byte: u8) -> Result<Piece, Fault> {
    let plain_escapes = lexer.reading.quoting == Quoting::BackslashReversed;
    match (byte.to_ascii_lowercase(), lexer.peek(1), lexer.peek(2)) {
        (b'-', Some(b'-'), _) => {
            lexer.eat_while(|byte| !ends_line(byte));
            Ok(Piece::Blank)
        }
        (b'/', Some(b'*'), _) => nested_comment(lexer),
        (b'\'', ..) => string(lexer, 0, plain_escapes),
        (b'n', Some(b'\''), _) => string(lexer, 1, plain_escapes),
        (b'e', Some(b'\''), _) => string(lexer, 1, true),
        (b'b' | b'x', Some(b'\''), _) => string(lexer, 1, false),
        (b'u', Some(b'&'), Some(b'\'')) => string(lexer, 2, false),
        (b'u', Some(b'&'), Some(b'"')) => unicode_name(lexer),
        (b'"', ..) => lexer.quoted(false).map(|()| Piece::Token(Kind::Quoted)),
        (b'$', ..) => dollar(lexer),
        (b'\\', ..) => Err(BACKSLASH),
        _ if is_blank(byte) => {
            lexer.eat_while(is_blank);
            Ok(Piece::Blank)
        }
        _ if lexer.at_number() => lexer.number(),
        _ if starts_word(byte) => Ok(lexer.word()),
        (b'(' | b')' | b'[' | b']' | b',' | b';' | b'.' | b':', ..) => {
            Ok(lexer.sign(Kind::Punctuation, &["::", ":="]))
        }
        _ if OPERATOR_BYTES.contains(&byte) => operator(lexer),
        _ => Err(STRAY),
    }
}

fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn nested_comment(lexer: &mut Lexer<'_>) -> Result<Piece, Fault> {
    let mut depth = 0_usize;
    loop {
        match (lexer.peek(0).ok_or(UNCLOSED)?, lexer.peek(1)) {
            (b'/', Some(b'*')) => depth += 1,
            (b'*', Some(b'/')) => depth -= 1,
            _ => {
                lexer.at += 1;
                continue;
            }
        }
        lexer.at += 2;
        if depth == 0 {
            return Ok(Piece::Blank);
        }
    }
}

/// A quote on a later line continues the string, under the escape rules of its first part.
fn string(lexer: &mut Lexer<'_>, prefix: usize, escapes: bool) -> Result<Piece, Fault> {
    lexer.at += prefix;
    loop {
        lexer.quoted(escapes)?;
        let end = lexer.at;
        lexer.eat_while(is_blank);
        while lexer.eat("--") {
            lexer.eat_while(|byte| !ends_line(byte));
            lexer.eat_while(is_blank);
        }
        if lexer.peek(0) != Some(b'\'') || !lexer.since(end).bytes().any(ends_line) {
            lexer.at = end;
            return Ok(Piece::Token(Kind::String));
        }
    }
}

/// `U&"\0061"`. A `UESCAPE` after it would change the name, and is left to fail in the parser.
fn unicode_name(lexer: &mut Lexer<'_>) -> Result<Piece, Fault> {
    lexer.at += 2;
    let start = lexer.at;
    lexer.quoted(false)?;
    decode(&unquote(lexer.since(start)))
        .map(Piece::Decoded)
        .ok_or(Fault::Unclear("a name has an escape that cannot be read"))
}

fn decode(mut rest: &str) -> Option<String> {
    let mut name = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        name.push_str(plain);
        let (code, after) = match escape.strip_prefix('+') {
            Some(long) => long.split_at_checked(6)?,
            None if escape.starts_with('\\') => ("5c", escape.get(1..)?),
            None => escape.split_at_checked(4)?,
        };
        name.push(char::from_u32(u32::from_str_radix(code, 16).ok()?)?);
        rest = after;
    }
    Some(name + rest)
}

fn dollar(lexer: &mut Lexer<'_>) -> Result<Piece, Fault> {
    let start = lexer.at;
    lexer.at += 1;
    if lexer.peek(0).is_some_and(|byte| byte.is_ascii_digit()) {
        lexer.eat_while(|byte| byte.is_ascii_digit());
        if lexer.peek(0).is_some_and(in_word) {
            return Err(GLUED_NUMBER);
        }
        return Ok(Piece::Token(Kind::Variable));
    }
    lexer.eat_while(|byte| byte != b'$' && in_word(byte));
    if !lexer.eat("$") {
        return Err(STRAY);
    }
    lexer.eat_through(lexer.since(start))?;
    Ok(Piece::Token(Kind::String))
}

/// The longest run of operator characters before any comment. It may end in `+` or `-` only if it holds a character
/// that standard SQL's operators lack, so `a=-1` has two operators.
fn operator(lexer: &mut Lexer<'_>) -> Result<Piece, Fault> {
    let start = lexer.at;
    while lexer.peek(0).is_some_and(|b| OPERATOR_BYTES.contains(&b))
        && !lexer.rest().starts_with("--")
        && !lexer.rest().starts_with("/*")
    {
        lexer.at += 1;
    }
    let run = lexer.since(start);
    if run.len() > MAX_OPERATOR {
        return Err(Fault::Unclear("an operator is too long"));
    }
    if run.bytes().all(|byte| b"+-*/<>=".contains(&byte)) {
        lexer.at = start + run.trim_end_matches(['+', '-']).len().max(1);
    }
    Ok(Piece::Token(Kind::Operator))
}
