//! Swaps what the grammar stumbles on for text of the same length.
//!
//! Only the grammar sees the result. The reader checks the tree against the real text, so a wrong
//! guess here can make a line `unknown` but cannot hide a command.

use std::collections::VecDeque;

/// On a syntax error the grammar's work grows with the square of a pipeline's length.
const MAX_PIPES: usize = 256;

pub(super) fn stumbling_blocks(text: &[u8]) -> Vec<u8> {
    let hides_pipes = text.iter().filter(|&&byte| byte == b'|').count() > MAX_PIPES;
    let masked = text.iter().enumerate().map(|(at, &byte)| {
        let before = at.checked_sub(1).and_then(|at| text.get(at));
        match (before, byte, text.get(at + 1)) {
            // `[` is a program like any other, but the grammar wants an expression after it.
            (None | Some(b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'('), b'[', Some(b' ')) => {
                b'x'
            }
            // A `$` that expands nothing.
            (Some(b'{' | b'$'), b'$', _) => byte,
            (
                _,
                b'$',
                None | Some(b' ' | b'\n' | b'/' | b'|' | b';' | b')' | b'"' | b'.' | b','),
            ) => b'x',
            (_, b'<', Some(b'>')) => b'>',

            (Some(b'|'), b'|', _) | (_, b'|', Some(b'|')) if hides_pipes => b'&',
            (_, b'|', _) if hides_pipes => b';',
            (_, b'\t' | b'\n' | b' '..=b'~', _) => byte,
            // The grammar takes these for spaces, or passes them to C's `isdigit`. To bash they are letters.
            _ => b'x',
        }
    });
    masked.collect()
}

/// For a second try: the grammar knows only some of what may follow `<<EOF`, and takes any `==`
/// for part of a test. `None` where there is nothing to hide.
pub(super) fn heredocs_and_tests(text: &[u8]) -> Option<Vec<u8>> {
    let text = str::from_utf8(text).ok()?;
    let mut masked = String::with_capacity(text.len());
    let mut delimiters = VecDeque::new();
    for line in text.split_inclusive('\n') {
        if let Some(&delimiter) = delimiters.front() {
            if line.trim() == delimiter {
                delimiters.pop_front();
            }
            masked.extend(line.chars().map(|c| if c == '\n' { c } else { ' ' }));
            continue;
        }
        for after in line
            .split("<<")
            .skip(1)
            .filter(|after| !after.starts_with('<'))
        {
            let name = after.trim_start_matches(['-', ' ', '\'', '"', '\\']);
            delimiters.extend(name.split(|c| !super::word::is_name_char(c)).next());
        }
        let swaps = [
            ("<<<", "<  "),
            ("<<-", "<  "),
            ("<<", "< "),
            ("[[ ", "xx "),
            (" =", " x"),
        ];
        let swap = |line: String, (from, to): &(&str, &str)| line.replace(from, to);
        masked.push_str(&swaps.iter().fold(line.into(), swap));
    }
    (masked != text).then(|| masked.into_bytes())
}
