//! What an awk program does: `print >` writes a file; `system`, `|` and `@` run other code.

use crate::Effect;

pub(super) fn effect(program: &str) -> Effect {
    scan(program).unwrap_or(Effect::Unknown)
}

/// What the last token was, which decides whether a `/` divides or starts a pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Value,
    Operator,
    /// The awks differ on what follows.
    Either,
}

const KEYWORDS_BEFORE_VALUES: &[&str] = &["print", "printf", "return", "else", "do", "exit"];

fn scan(mut rest: &str) -> Option<Effect> {
    let mut effect = Effect::Read;
    let mut last = Last::Operator;
    // For each open parenthesis, whether it holds the condition of an `if` or a loop.
    let mut parentheses: Vec<bool> = Vec::new();
    let mut is_at_condition = false;
    // The depth of parentheses at which a `print` is open, where `>` redirects.
    let mut printing_at = None;
    let mut continues_line = false;
    let last_less_than = rest.rfind('<').map(|at| rest.len() - at);
    while let Some(c) = rest.chars().next() {
        let mut after = rest.get(c.len_utf8()..)?;
        if c == ' ' || c == '\t' || (c == '\n' && continues_line) {
            rest = after;
            continue;
        }
        let follows_keyword = std::mem::take(&mut is_at_condition);
        let before = std::mem::replace(&mut last, Last::Operator);
        match c {
            '#' => {
                (rest, last) = (after.trim_start_matches(|c| c != '\n'), before);
                continue;
            }
            '\\' => return None,
            '"' => (after, last) = (after_string(after)?, Last::Value),
            '/' if before == Last::Either => return None,
            '/' if before == Last::Operator => {
                (after, last) = (after_pattern(after)?, Last::Either)
            }
            '(' => parentheses.push(follows_keyword),
            ')' if parentheses.pop()? => last = Last::Either,
            ')' | ']' => last = Last::Value,
            '+' | '-' if after.starts_with(c) => (after, last) = (after.get(1..)?, Last::Either),
            '|' => after = after.strip_prefix('|')?,
            '>' if printing_at == Some(parentheses.len()) => {
                let target = after.strip_prefix('>');
                if !is_standard_stream(target.unwrap_or(after)) {
                    let writes = target.map_or(Effect::Destroy, |_| Effect::Write);
                    effect = effect.max(writes);
                }
                after = target.unwrap_or(after);
            }
            ';' | '}' | '\n' if printing_at >= Some(parentheses.len()) => printing_at = None,
            '@' => return None,
            c if is_word_char(c) => {
                // A number ends where a name starts: `1system("…")` is two tokens.
                after = rest.trim_start_matches(is_word_char);
                let word = rest.get(..rest.len() - after.len())?;
                let is_odd_number = !c.is_ascii_alphabetic()
                    && ["system", "print", "getline"]
                        .iter()
                        .any(|name| word.contains(name));
                if is_odd_number || matches!(word, "system" | "ARGV" | "SYMTAB" | "extension") {
                    return None;
                }
                // gawk's `getline < name` opens a connection for a name built at run time.
                if word == "getline" && last_less_than.is_some_and(|left| left < rest.len()) {
                    return None;
                }
                if matches!(word, "print" | "printf") {
                    printing_at = Some(parentheses.len());
                }
                is_at_condition = matches!(word, "if" | "while" | "for" | "switch");
                if matches!(word, "length" | "getline" | "case" | "in") {
                    last = Last::Either;
                } else if !KEYWORDS_BEFORE_VALUES.contains(&word) {
                    last = Last::Value;
                }
            }
            '.' => last = Last::Value,
            _ => {}
        }
        continues_line = matches!(c, ',' | '&' | '|' | '?' | ':');
        rest = after;
    }
    Some(effect)
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn is_standard_stream(target: &str) -> bool {
    let streams = ["\"/dev/stderr\"", "\"/dev/stdout\"", "\"/dev/null\""];
    let mut ends = streams
        .iter()
        .filter_map(|name| target.trim_start().strip_prefix(name));
    ends.any(|end| end.trim_start_matches(' ').starts_with([';', '}', '\n']))
}

fn after_string(text: &str) -> Option<&str> {
    let mut chars = text.chars();
    loop {
        match chars.next()? {
            '"' => return Some(chars.as_str()),
            '\\' => drop(chars.next()?),
            '\n' => return None,
            _ => {}
        }
    }
}

fn after_pattern(text: &str) -> Option<&str> {
    let mut chars = text.chars();
    let mut open_brackets = 0_usize;
    loop {
        match chars.next()? {
            '/' if open_brackets == 0 => return Some(chars.as_str()),
            // Some awks end the pattern at a `/` in brackets, and some do not.
            '/' | '\n' => return None,
            '\\' => drop(chars.next()?),
            // An awk that ends the pattern here finds it invalid, and runs nothing.
            '[' if open_brackets == 0 && chars.as_str().starts_with("^/]") => drop(chars.nth(2)),
            '[' => {
                open_brackets += 1;
                let inside = chars.as_str();
                let inside = inside.strip_prefix('^').unwrap_or(inside);
                chars = inside.strip_prefix(']').unwrap_or(inside).chars();
            }
            ']' => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
    }
}
