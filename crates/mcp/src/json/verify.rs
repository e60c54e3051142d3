//! The strict reading of JSON, for all that a client sends. It does not recurse.

use super::{Error, excerpt, skim::Cursor, unquote};

/// Checks that `text` is one JSON value, nested at most `max_depth` deep, in which no object has
/// a key twice, however it is spelled.
pub fn verify(text: &str, max_depth: usize) -> Result<(), Error> {
    let mut keys = Vec::new();
    let mut first_keys = Vec::new();
    walk(text, max_depth, |token| {
        match token {
            Token::Open(b'{') => first_keys.push(keys.len()),
            Token::Key(key) => keys.push(unquote(key).unwrap_or_default()),
            Token::Close(b'}') => {
                let first = first_keys.pop().unwrap_or_default();
                let own = keys.get_mut(first..).unwrap_or_default();
                own.sort_unstable();
                if let Some([key, _]) = own.array_windows().find(|[a, b]| a == b) {
                    return Err(Error::DuplicateKey(excerpt(key)));
                }
                keys.truncate(first);
            }
            _ => {}
        }
        Ok(())
    })
}

pub(super) enum Token<'a> {
    Open(u8),
    Close(u8),
    Comma,
    Key(&'a str),
    Scalar(&'a str),
}

/// Shows `visit` each token of `text`, and fails at the first that breaks the grammar.
pub(super) fn walk<'a>(
    text: &'a str,
    max_depth: usize,
    mut visit: impl FnMut(Token<'a>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut cursor = Cursor::new(text);
    let mut closers = Vec::new();
    loop {
        if closers.last() == Some(&b'}') {
            visit(Token::Key(string(&mut cursor)?))?;
            cursor.require(b':', "a colon")?;
        }
        match cursor.peek() {
            Some(open @ (b'{' | b'[')) => {
                if closers.len() >= max_depth {
                    return Err(Error::TooDeep(max_depth));
                }
                let close = if open == b'{' { b'}' } else { b']' };
                cursor.at += 1;
                closers.push(close);
                visit(Token::Open(open))?;
                if cursor.peek() != Some(close) {
                    continue;
                }
            }
            Some(b'"') => visit(Token::Scalar(string(&mut cursor)?))?,
            _ => visit(Token::Scalar(literal(&mut cursor)?))?,
        }
        loop {
            let Some(&close) = closers.last() else {
                return cursor.end();
            };
            if cursor.take(b',') {
                visit(Token::Comma)?;
                break;
            }
            cursor.require(close, "a comma or a closing bracket")?;
            closers.pop();
            visit(Token::Close(close))?;
        }
    }
}

fn string<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str, Error> {
    cursor.require(b'"', "a string")?;
    let start = cursor.at - 1;
    loop {
        let rest = cursor.rest();
        let plain = rest
            .iter()
            .position(|&b| b == b'"' || b == b'\\' || b < 0x20);
        cursor.at += plain.unwrap_or(rest.len());
        cursor.at += match cursor.rest() {
            [b'"', ..] => break,
            [
                b'\\',
                b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't',
                ..,
            ] => 2,
            [b'\\', b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(|x| x.is_ascii_hexdigit()) => {
                6
            }
            [b'\\', ..] => return Err(cursor.expected("a valid escape")),
            _ => return Err(cursor.expected("a closing quote")),
        };
    }
    cursor.at += 1;
    Ok(cursor.since(start))
}

fn literal<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str, Error> {
    let error = cursor.expected("a value");
    let word = cursor.word();
    let valid = matches!(word, "true" | "false" | "null") || after_number(word) == Some("");
    if valid { Ok(word) } else { Err(error) }
}

fn after_number(word: &str) -> Option<&str> {
    fn after_digits(text: &str) -> Option<&str> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        (rest.len() < text.len()).then_some(rest)
    }
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let mut rest = unsigned
        .strip_prefix('0')
        .or_else(|| after_digits(unsigned))?;
    if let Some(fraction) = rest.strip_prefix('.') {
        rest = after_digits(fraction)?;
    }
    if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
        rest = after_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))?;
    }
    Some(rest)
}
