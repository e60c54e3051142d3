//! One spelling for equal JSON values. Unlike RFC 8785 it leaves numbers as written, since
//! rounding would make two large record ids equal.

use std::fmt::Write;

use super::Error;
use super::strings::characters;
use super::verify::{Token, walk};

/// Each level of unsorted keys moves its text once, so depth bounds the work.
const MAX_DEPTH: usize = 1024;

/// `text` with keys sorted, no white space, strings with the fewest escapes, and numbers as written.
pub fn canonical(text: &str) -> Result<String, Error> {
    let mut out = String::with_capacity(text.len());
    let mut member_starts = Vec::new();
    let mut first_members = Vec::new();
    walk(text, MAX_DEPTH, |token| {
        match token {
            Token::Open(bracket) => {
                if bracket == b'{' {
                    first_members.push(member_starts.len());
                }
                out.push(bracket.into());
            }
            Token::Close(bracket) => {
                if bracket == b'}' {
                    let first = first_members.pop().unwrap_or_default();
                    sort_members(&mut out, member_starts.get(first..).unwrap_or_default());
                    member_starts.truncate(first);
                }
                out.push(bracket.into());
            }
            Token::Comma => out.push(','),
            Token::Key(key) => {
                member_starts.push(out.len());
                push_scalar(&mut out, key);
                out.push(':');
            }
            Token::Scalar(scalar) => push_scalar(&mut out, scalar),
        }
        Ok(())
    })?;
    Ok(out)
}

/// Sorts the comma-separated members that end `out`. Each starts with its quoted key.
fn sort_members(out: &mut String, starts: &[usize]) {
    let Some(&first) = starts.first() else { return };
    let ends = starts
        .iter()
        .skip(1)
        .map(|next| next - 1)
        .chain([out.len()]);
    let spans = starts.iter().zip(ends);
    let mut members: Vec<&str> = spans
        .filter_map(|(&start, end)| out.get(start..end))
        .collect();
    if !members.is_sorted() {
        members.sort_unstable();
        let sorted = members.join(",");
        out.replace_range(first.., &sorted);
    }
}

fn push_scalar(out: &mut String, scalar: &str) {
    let body = scalar
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let Some(body) = body.filter(|body| body.contains('\\')) else {
        return out.push_str(scalar);
    };
    out.push('"');
    for character in characters(body) {
        match character {
            Ok('"') => out.push_str("\\\""),
            Ok('\\') => out.push_str("\\\\"),
            Ok('\n') => out.push_str("\\n"),
            Ok('\r') => out.push_str("\\r"),
            Ok('\t') => out.push_str("\\t"),
            Ok(plain @ ' '..) => out.push(plain),
            other => {
                let _ = write!(out, "\\u{:04x}", other.map_or_else(|half| half, u32::from));
            }
        }
    }
    out.push('"');
}
