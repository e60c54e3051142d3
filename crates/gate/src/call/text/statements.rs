//! Puts each statement of SQL, or command of a shell line, on a line of its own.
//!
//! A line break in a comment would show what never runs as if it did. So the text is broken only up to the first sign
//! that may begin a comment, an escape or an unusual quote, and stays as it is from there on.

pub(crate) struct Syntax {
    separators: &'static [&'static str],
    quotes: &'static [char],
    doubts: &'static [&'static str],
}

pub(crate) const SQL: Syntax = Syntax {
    separators: &["; "],
    quotes: &['\'', '"', '`'],
    doubts: &["--", "/*", "//", "#", "$", "[", "q'", "Q'"],
};

pub(crate) const SHELL: Syntax = Syntax {
    separators: &["; ", "&& ", "|| "],
    quotes: &['\'', '"'],
    doubts: &["#", "<<"],
};

/// These may end a quote early or late, so they count inside one too.
const DOUBTS_ANYWHERE: [&str; 6] = ["\\", "$(", "${", "$'", "'''", "\"\"\""];

/// A statement longer than this fills the screen, and a break beside it would not be seen.
const LONGEST_LINE: usize = 2000;

/// `text` with a line feed for the space after each separator.
pub(crate) fn one_to_a_line(text: &str, syntax: &Syntax) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut rest = text;
    let mut open_quote = None;
    while let Some(c) = rest.chars().next() {
        let first_of =
            |signs: &[&'static str]| signs.iter().copied().find(|it| rest.starts_with(it));
        let is_substitution = c == '`' && !syntax.quotes.contains(&c);
        let is_doubtful = is_substitution
            || first_of(&DOUBTS_ANYWHERE).is_some()
            || (open_quote.is_none() && first_of(syntax.doubts).is_some());
        if is_doubtful {
            break;
        }
        if let Some(separator) = first_of(syntax.separators).filter(|_| open_quote.is_none()) {
            rest = rest.get(separator.len()..).unwrap_or_default();
            shown.push_str(separator.trim_end());
            shown.push(if rest.is_empty() || rest.starts_with('\n') {
                ' '
            } else {
                '\n'
            });
            continue;
        }
        if open_quote == Some(c) {
            open_quote = None;
        } else if open_quote.is_none() && syntax.quotes.contains(&c) {
            open_quote = Some(c);
        }
        shown.push(c);
        rest = rest.get(c.len_utf8()..).unwrap_or_default();
    }
    if shown.lines().any(|line| line.len() > LONGEST_LINE) {
        return text.into();
    }
    shown + rest
}
