//! SQLite's lexical rules.

use super::{Fault, Kind, Lexer, Piece, STRAY, in_word, starts_word};

pub(super) fn piece(lexer: &mut Lexer<'_>, byte: u8) -> Result<Piece, Fault> {
    match (byte.to_ascii_lowercase(), lexer.peek(1)) {
        (b' ' | b'\t' | b'\n' | b'\x0c' | b'\r', _) => {
            lexer.eat_while(|byte| byte.is_ascii_whitespace() && byte != b'\n');
            if lexer.eat("\n") && at_shell_terminator(lexer.rest()) {
                return Err(Fault::Unclear(
                    "the sqlite3 program ends a statement at a lone / or go",
                ));
            }
            Ok(Piece::Blank)
        }
        _ if lexer.eat("\u{feff}") => Ok(Piece::Blank),
        (b'-', Some(b'-')) => {
            lexer.eat_while(|byte| byte != b'\n');
            Ok(Piece::Blank)
        }
        (b'/', Some(b'*')) => {
            lexer.at += 2;
            if lexer.eat_through("*/").is_err() {
                lexer.at = lexer.text.len();
            }
            Ok(Piece::Blank)
        }
        (b'\'', _) => lexer.quoted(false).map(|()| Piece::Token(Kind::String)),
        (b'"' | b'`', _) => lexer.quoted(false).map(|()| Piece::Token(Kind::Quoted)),
        (b'[', _) => lexer.eat_through("]").map(|()| Piece::Token(Kind::Quoted)),
        (b'x', Some(b'\'')) => {
            lexer.at += 2;
            lexer.eat_through("'").map(|()| Piece::Token(Kind::Number))
        }
        (b'?', _) => {
            lexer.at += 1;
            lexer.eat_while(|byte| byte.is_ascii_digit());
            Ok(Piece::Token(Kind::Variable))
        }
        (b'$' | b'@' | b':', Some(next)) if in_word(next) => {
            lexer.at += 1;
            lexer.eat_while(in_word);
            // Most builds take `$a(…)` as one parameter, quotes and semicolons included.
            if matches!(lexer.peek(0), Some(b'(' | b':')) {
                return Err(Fault::Unclear("builds differ on where this parameter ends"));
            }
            Ok(Piece::Token(Kind::Variable))
        }
        _ if lexer.at_number() => lexer.number(),
        _ if starts_word(byte) => Ok(lexer.word()),
        (b'(' | b')' | b',' | b';' | b'.', _) => Ok(lexer.sign(Kind::Punctuation, &[])),
        _ if b"+-*/<>=~!%&|".contains(&byte) => Ok(lexer.sign(
            Kind::Operator,
            &["->>", "->", "<=", ">=", "<>", "!=", "==", "<<", ">>", "||"],
        )),
        _ => Err(STRAY),
    }
}

/// Whether the line holds only `/` or `go`, and perhaps a comment.
fn at_shell_terminator(line: &str) -> bool {
    const BLANKS: [char; 5] = [' ', '\t', '\r', '\x0b', '\x0c'];
    let line = line.trim_start_matches(BLANKS);
    ["/", "go", "GO", "Go", "gO"]
        .iter()
        .filter_map(|terminator| line.strip_prefix(terminator))
        .map(|after| after.trim_start_matches(BLANKS))
        .any(|after| ["\n", "--", "/*"].iter().any(|end| after.starts_with(end)))
}
