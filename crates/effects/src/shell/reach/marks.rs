//! A value is text in which these characters stand for what is not yet known.
//!
//! They are Unicode's noncharacters, so they survive being joined, split and piped like any text.

/// Any text.
pub const OPEN: char = '\u{fdd0}';
/// Part of one name, such as a number or a date.
pub const NAME: char = '\u{fdd1}';
/// Any path below the folder that stands before it.
pub const BELOW: char = '\u{fdd2}';
/// The numbers of processes that were looked up.
pub const PROCESSES: char = '\u{fdd3}';
/// The value of a variable that holds a secret.
pub const SECRET: char = '\u{fdd4}';
/// What another machine sent.
pub const DOWNLOADED: char = '\u{fdd5}';

/// A glob's `*`, `?` and `[`.
pub const STAR: char = '\u{fdd6}';
pub const QUESTION: char = '\u{fdd7}';
pub const BRACKET: char = '\u{fdd8}';

/// The marks that may stand for any text.
pub const ANYTHING: [char; 4] = [OPEN, PROCESSES, SECRET, DOWNLOADED];
pub const GLOBS: [char; 3] = [STAR, QUESTION, BRACKET];

pub fn is_mark(c: char) -> bool {
    (OPEN..=BRACKET).contains(&c)
}

pub fn is_known(value: &str) -> bool {
    !value.contains(is_mark)
}

pub fn open() -> String {
    OPEN.into()
}

/// An unknown value made from `value`, which keeps the marks of where that came from.
pub fn derived(value: &str) -> String {
    let origins = [PROCESSES, SECRET, DOWNLOADED].into_iter();
    origins
        .filter(|mark| value.contains(*mark))
        .chain([OPEN])
        .collect()
}

/// What is known of a value that is one of these two.
pub fn either(one: String, other: &str) -> String {
    if one == other {
        one
    } else {
        derived(&(one + other))
    }
}

/// Makes the glob characters of unquoted text special.
pub fn globbed(text: &str) -> String {
    let has_class = text.rfind(']') > text.find('[');
    let special = |c| match c {
        '*' => STAR,
        '?' => QUESTION,
        '[' if has_class => BRACKET,
        c => c,
    };
    text.chars().map(special).collect()
}

/// Makes them plain text again.
pub fn unglobbed(value: &str) -> String {
    let plain = |c| match c {
        STAR => '*',
        QUESTION => '?',
        BRACKET => '[',
        c => c,
    };
    value.chars().map(plain).collect()
}

/// For a person to read.
pub fn shown(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    for c in unglobbed(value).chars() {
        if !is_mark(c) {
            text.push(c);
        } else if !text.ends_with('…') {
            text.push('…');
        }
    }
    text
}

/// In the usual syntax, with backslashes before the characters that are not special.
pub fn glob(value: &str) -> String {
    let mut glob = String::with_capacity(value.len());
    for c in value.chars() {
        match c {
            STAR => glob.push('*'),
            QUESTION => glob.push('?'),
            BRACKET => glob.push('['),
            NAME => glob.push_str("?*"),
            '*' | '?' | '[' | '{' | '}' | '\\' => glob.extend(['\\', c]),
            c => glob.push(c),
        }
    }
    glob
}

/// The first `most` characters, and `…` if there are more.
pub fn cut(text: &str, most: usize) -> String {
    let end = text.char_indices().nth(most).map(|(end, _)| end);
    match end.and_then(|end| text.get(..end)) {
        Some(start) => shown(start) + "…",
        None => shown(text),
    }
}
