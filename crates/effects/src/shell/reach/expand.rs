//! Turns a word into values: quotes, `~`, variables, substitutions, splitting and braces.

use super::marks::{self, NAME, OPEN};
use super::walker::Walker;
use crate::shell::syntax::{Piece, Word};

/// Unquoted `{`, `,` and `}`, until braces are expanded.
const BRACES: [char; 3] = ['\u{fde0}', '\u{fde1}', '\u{fde2}'];
/// What looking up a variable costs, in fuel.
const LOOKUP: usize = 100;
const MOST_ALTERNATIVES: usize = 256;

/// The path under which a command reads `<(…)`, before the substitution's number.
pub(super) const PIPE: &str = "/dev/fd/";

impl Walker<'_> {
    /// The arguments that a word becomes. Globs stay as marks.
    pub(super) fn fields(&mut self, word: &Word) -> Vec<String> {
        let mut fields = Fields::default();
        for (index, piece) in word.pieces.iter().enumerate() {
            match piece {
                Piece::Bare(text) => {
                    let (home, rest) = self.tilde(text, index == 0);
                    fields.push(&home);
                    fields.push(&special(rest));
                }
                Piece::Variable {
                    name,
                    operation,
                    is_list: true,
                    is_quoted,
                } if operation.is_empty() => {
                    for (index, item) in self.items(name).iter().enumerate() {
                        if index > 0 {
                            fields.close();
                        }
                        fields.push_expansion(item, *is_quoted);
                    }
                }
                Piece::Variable { is_quoted, .. } | Piece::Output { is_quoted, .. } => {
                    fields.push_expansion(&self.value_of(piece), *is_quoted);
                }
                _ => fields.push(&self.value_of(piece)),
            }
        }
        fields.close();
        let fields: Vec<String> = fields
            .done
            .iter()
            .flat_map(|field| alternatives(field))
            .collect();
        if !self.spend(fields.iter().map(|field| field.len() + 8).sum()) {
            return vec![marks::open()];
        }
        fields
    }

    /// One value, as in an assignment: nothing is split, and no glob is special.
    pub(super) fn joined(&mut self, pieces: &[Piece]) -> String {
        let mut value = String::new();
        for (index, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Bare(text) => {
                    let (home, rest) = self.tilde(text, index == 0);
                    value.extend([&home, rest]);
                }
                _ => value += &self.value_of(piece),
            }
        }
        value
    }

    fn value_of(&mut self, piece: &Piece) -> String {
        let value = match piece {
            Piece::Bare(text) | Piece::Quoted(text) => text.clone(),
            Piece::Variable {
                name, operation, ..
            } => self.parameter(name, operation),
            Piece::Output { number, .. } => self
                .outputs
                .get(number)
                .cloned()
                .unwrap_or_else(marks::open),
            Piece::Pipe(number) => format!("{PIPE}{number}"),
            Piece::Number => NAME.into(),
            Piece::Array(_) | Piece::Unknown => OPEN.into(),
        };
        if self.spend(value.len()) {
            value
        } else {
            marks::open()
        }
    }

    /// What a leading `~` stands for, with any `name=` before it, and the rest of the text.
    fn tilde<'t>(&self, text: &'t str, is_first: bool) -> (String, &'t str) {
        let name = text
            .split_once("=~")
            .map(|(name, _)| name)
            .filter(|name| crate::shell::syntax::is_name(name));
        let (before, from) = text.split_at(name.map_or(0, |name| name.len() + 1));
        let Some(after) = from.strip_prefix('~').filter(|_| is_first) else {
            return (String::new(), text);
        };
        let (user, rest) = after.split_at(after.find('/').unwrap_or(after.len()));
        let folder = match user {
            "" => self.items("HOME").concat(),
            "+" => self.folder.clone(),
            _ if user == super::path::file_name(self.start.machine.home()) => {
                self.start.machine.home().into()
            }
            _ => marks::open(),
        };
        (format!("{before}{folder}"), rest)
    }

    /// `${name…}`.
    fn parameter(&mut self, name: &str, operation: &[Piece]) -> String {
        if !self.spend(LOOKUP) {
            return marks::open();
        }
        let value = self.items(name).join(" ");
        let operation = self.joined(operation);
        let after = |operators: &[&str]| {
            operators
                .iter()
                .find_map(|operator| operation.strip_prefix(operator))
        };
        if operation.is_empty() || after(&[":?", "?"]).is_some() {
            return value;
        }
        if let Some(default) = after(&[":-", "-", ":=", "="]) {
            if !value.is_empty() && (self.is_set(name) || value.contains(marks::SECRET)) {
                return value;
            }
            let (home, rest) = self.tilde(default, true);
            let default = home + rest;
            if after(&[":=", "="]).is_some() {
                self.assign(name, vec![default.clone()]);
            }
            return default;
        }
        if let Some(other) = after(&[":+", "+"]) {
            let is_decided = marks::is_known(&value);
            return if !is_decided {
                marks::derived(other)
            } else if value.is_empty() {
                value
            } else {
                other.into()
            };
        }
        let is_plain = marks::is_known(&value) && marks::is_known(&operation);
        is_plain
            .then(|| trimmed(&value, &operation))
            .flatten()
            .unwrap_or_else(|| marks::derived(&value))
    }
}

/// `${value%suffix}` and its like, for a pattern with at most one `*`, at its far end.
fn trimmed(value: &str, operation: &str) -> Option<String> {
    let operators = ["%%", "%", "##", "#", "//", "/"];
    let (operator, pattern) = operators
        .iter()
        .find_map(|operator| Some((*operator, operation.strip_prefix(operator)?)))?;
    let is_suffix = operator.starts_with('%');
    let starred = if is_suffix {
        pattern.strip_suffix('*')
    } else {
        pattern.strip_prefix('*')
    };
    let text = starred.unwrap_or(pattern);
    if text.contains(['*', '?', '[']) {
        return None;
    }
    let (from, to) = text.split_once('/').unwrap_or((text, ""));
    let rest = match (operator, starred) {
        ("//", None) if !from.is_empty() && to.len() < 64 => return Some(value.replace(from, to)),
        ("/", None) if !from.starts_with(['#', '%']) => return Some(value.replacen(from, to, 1)),
        ("//" | "/", _) => return None,
        (_, None) if is_suffix => value.strip_suffix(text),
        (_, None) => value.strip_prefix(text),
        ("%", _) => value.rsplit_once(text).map(|(head, _)| head),
        ("%%", _) => value.split_once(text).map(|(head, _)| head),
        ("#", _) => value.split_once(text).map(|(_, tail)| tail),
        _ => value.rsplit_once(text).map(|(_, tail)| tail),
    };
    Some(rest.unwrap_or(value).into())
}

#[derive(Default)]
struct Fields {
    done: Vec<String>,
    current: Option<String>,
}

impl Fields {
    fn push(&mut self, text: &str) {
        self.current.get_or_insert_default().push_str(text);
    }

    fn close(&mut self) {
        self.done.extend(self.current.take());
    }

    fn push_expansion(&mut self, value: &str, is_quoted: bool) {
        if is_quoted {
            return self.push(value);
        }
        for (index, part) in value.split([' ', '\t', '\n']).enumerate() {
            if index > 0 {
                self.close();
            }
            if !part.is_empty() {
                self.push(&marks::globbed(part));
            }
        }
    }
}

pub(super) fn special(text: &str) -> String {
    let [open, comma, close] = BRACES;
    let brace = |c| match c {
        '{' => open,
        ',' => comma,
        '}' => close,
        c => c,
    };
    marks::globbed(text).chars().map(brace).collect()
}

/// Expands braces, the innermost first.
pub(super) fn alternatives(field: &str) -> Vec<String> {
    let [open, comma, close] = BRACES;
    if field.matches(open).count() > 16 {
        return vec![marks::derived(field)];
    }
    let (mut done, mut todo) = (Vec::new(), vec![field.to_owned()]);
    while let Some(field) = todo.pop() {
        if done.len() + todo.len() > MOST_ALTERNATIVES {
            return vec![marks::derived(&field)];
        }
        let pair = field
            .split_once(close)
            .map(|(head, tail)| (head, head.rsplit_once(open), tail));
        match pair {
            Some((_, Some((before, inside)), after)) if inside.contains(comma) => {
                let items = inside.rsplit(comma).take(MOST_ALTERNATIVES + 2);
                todo.extend(items.map(|item| format!("{before}{item}{after}")));
            }
            Some((_, Some((before, inside)), after))
                if inside.contains("..") && !inside.contains('/') =>
            {
                todo.push(format!("{before}{NAME}{after}"));
            }
            Some((_, Some((before, inside)), after)) => {
                todo.push(format!("{before}{{{inside}}}{after}"))
            }
            _ => done.push(
                field
                    .replace(open, "{")
                    .replace(comma, ",")
                    .replace(close, "}"),
            ),
        }
    }
    done
}
