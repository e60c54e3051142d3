//! Finds what looks like a secret in free text.
//!
//! A mask must not hide what a call does. So it ends at a space, unless quotes clearly hold the value together; it
//! never covers a step up a path; and after a word such as `rm`, only a plain `NAME=value` or `--flag value` is masked.

use std::ops::Range;

use super::secret_names::{is_secret_name, issued_key, looks_random, own_secret};

/// A shorter word after a key's first line may be a command, which a card must show.
const SHORTEST_KEY_LINE: usize = 20;

/// How far a closing quote, or the `@` after a URL's password, is looked for.
const LONGEST_PASSWORD: usize = 256;

const SCHEMES: &[&str] = &[
    "apikey",
    "api-key",
    "basic",
    "bearer",
    "bot",
    "digest",
    "key",
    "negotiate",
    "ntlm",
    "oauth",
    "splunk",
    "ssws",
    "token",
];
const REMOVERS: &[&str] = &[
    "rm", "rmdir", "unlink", "delete", "dropdb", "shred", "mv", "truncate", "trash",
];
const QUOTES: [&str; 4] = ["\"", "'", "\\\"", "$'"];
/// Shell syntax, which ends a value that is not quoted.
const SYNTAX: &[char] = &[';', '|', '&', '<', '>', '(', ')', '$', '`'];

/// How a program's flag takes a password.
#[derive(Clone, Copy, PartialEq)]
enum Takes {
    /// As `user:password`.
    Login,
    Value,
    /// Only with no space before it.
    Joined,
}

const PASSWORD_FLAGS: &[(&[&str], &[&str], Takes)] = &[
    (
        &["curl"],
        &["--user", "--proxy-user", "-u", "-U"],
        Takes::Login,
    ),
    (&["http", "https", "xh"], &["--auth", "-a"], Takes::Login),
    (
        &["mysql", "mysqldump", "mysqladmin", "mariadb"],
        &["-p"],
        Takes::Joined,
    ),
    (
        &["sshpass", "login", "mongo", "mongosh"],
        &["-p"],
        Takes::Value,
    ),
    (
        &["redis-cli", "valkey-cli"],
        &["-a", "--pass"],
        Takes::Value,
    ),
];

/// The secrets of `text`, in order.
pub(super) fn secrets(text: &str) -> Vec<Range<usize>> {
    let mut scan = Scan {
        text,
        ..Scan::default()
    };
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(length) = scan.from(at).find(is_word_part) {
        let gap = scan.slice(at..at + length);
        let start = at + length;
        let word = scan.slice(start..scan.end_of(start, is_word_part));
        scan.enter(gap, word, start);
        at = start + word.len();
        if let Some(secret) = scan.secret(gap, word, start).filter(|it| !it.is_empty()) {
            at = secret.end;
            found.push(secret);
        }
        scan.previous = word;
    }
    found
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '+' | '/' | '~' | '%' | '!' | '^' | '#')
}

#[derive(Default)]
struct Scan<'a> {
    text: &'a str,
    previous: &'a str,
    removes_files: bool,
    /// The password flags of the program whose command this is.
    flags: Option<(&'static [&'static str], Takes)>,
    in_private_key: bool,
    /// Whether the numbers of `'` and of `"` before `counted` are odd.
    open_quotes: [bool; 2],
    counted: usize,
}

impl<'a> Scan<'a> {
    fn slice(&self, range: Range<usize>) -> &'a str {
        self.text.get(range).unwrap_or_default()
    }

    fn from(&self, start: usize) -> &'a str {
        self.text.get(start..).unwrap_or_default()
    }

    fn end_of(&self, start: usize, belongs: impl Fn(char) -> bool) -> usize {
        let rest = self.from(start);
        start + rest.find(|c| !belongs(c)).unwrap_or(rest.len())
    }

    fn is_open(&mut self, quote: char, at: usize) -> bool {
        let mut passed = self.slice(self.counted..at);
        // An apostrophe in a comment opens nothing on the next line.
        if let Some((_, line)) = passed.rsplit_once('\n') {
            self.open_quotes = [false; 2];
            passed = line;
        }
        let [single, double] = &mut self.open_quotes;
        *single ^= passed.matches('\'').count() % 2 == 1;
        *double ^= (passed.matches('"').count() - passed.matches("\\\"").count()) % 2 == 1;
        self.counted = self.counted.max(at);
        if quote == '"' { *double } else { *single }
    }

    /// Notes which command the word belongs to.
    fn enter(&mut self, gap: &str, word: &str, start: usize) {
        if gap.contains([';', '|', '&', '\n']) && !gap.contains("\\\n") {
            self.removes_files = false;
            if !self.is_open('"', start) && !self.is_open('\'', start) {
                self.flags = None;
            }
        }
        let program = word.rsplit('/').next().unwrap_or(word);

        let is_command = !word.starts_with("//") && self.from(start + word.len()).starts_with(' ');
        self.removes_files |= is_command && REMOVERS.contains(&program);
        let known = PASSWORD_FLAGS
            .iter()
            .find(|(programs, ..)| programs.contains(&program));
        if let Some((_, flags, takes)) = known.filter(|_| is_command) {
            self.flags = Some((flags, *takes));
        }
    }

    /// The secret that starts in this word, or that the word announces.
    fn secret(&mut self, gap: &str, word: &'a str, start: usize) -> Option<Range<usize>> {
        let end = start + word.len();
        let is_key_line = self.in_private_key
            && gap.contains('\n')
            && word.len() >= SHORTEST_KEY_LINE
            && !word.contains(['-', '.']);
        self.in_private_key = is_key_line
            || (self.previous == "PRIVATE"
                && word == "KEY-----"
                && self.from(end).starts_with(['\r', '\n']));
        if is_key_line {
            return Some(start..end);
        }
        if let Some(own) = own_secret(word) {
            return Some(start + own.start..start + own.end);
        }
        if let Some(key) = issued_key(word).filter(|_| !self.removes_files) {
            return Some(start + key.start..start + key.end);
        }
        if word.starts_with("//") {
            return self.in_url(end);
        }
        let is_scheme = word.eq_ignore_ascii_case("bearer") || word == "Basic";
        if is_scheme && !self.removes_files && self.from(end).starts_with(' ') {
            return Some(self.bare_value(end + 1)).filter(|token| token.len() >= 12);
        }
        if is_secret_name(word) && !word.starts_with("--no-") {
            return self.after_name(gap, word, end);
        }
        self.after_flag(word, start)
    }

    /// The password of `//user:password@host`. The user may be an address.
    fn in_url(&self, word_end: usize) -> Option<Range<usize>> {
        let colon = self.end_of(word_end, |c| c == '@' || (is_word_part(c) && c != '/'));
        let rest = self.from(colon).strip_prefix(':')?;
        let near = rest.get(..rest.floor_char_boundary(LONGEST_PASSWORD))?;
        let is_end = |c: char| c.is_whitespace() || "\"';|`".contains(c);
        let password = near.split(is_end).next()?.split_once('@')?.0;
        let is_port = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
        let is_path = password
            .split_once('/')
            .is_some_and(|(before, _)| is_port(before));
        let hides_more = is_path || password.contains("/..") || password.contains("$(");
        (!hides_more).then(|| colon + 1..colon + 1 + password.len())
    }

    /// The value of `name=value`, `"name": value`, `--name value` or `PASSWORD 'value'`.
    fn after_name(&mut self, gap: &str, name: &str, name_end: usize) -> Option<Range<usize>> {
        let unclosed = self.from(name_end);
        let rest = QUOTES
            .iter()
            .find_map(|quote| unclosed.strip_prefix(quote))
            .unwrap_or(unclosed);
        let signed = rest.trim_start_matches([' ', '\t']);
        let is_spaced = signed.len() < rest.len();
        let sign = ["::", "=>", "==", ":=", "=", ":"]
            .into_iter()
            .find(|sign| signed.starts_with(sign));
        let spaced_value = signed.get(sign.map_or(0, str::len)..)?;
        let value = spaced_value.trim_start_matches([' ', '\t']);
        let is_joined = value.len() == spaced_value.len();
        let is_quoted = QUOTES.iter().any(|quote| value.starts_with(quote));
        let is_value = match sign {
            // After `NAME= ` comes a command, not a value.
            Some("=") if !is_spaced => is_joined,
            None if name.starts_with("--") => is_spaced && !value.starts_with('-'),
            _ if self.removes_files => false,
            None => is_spaced && is_quoted && name.eq_ignore_ascii_case("password"),
            Some("::") => false,
            // As in `git push origin fix-token:main`.
            Some(":") if is_joined => is_quoted || !gap.ends_with([' ', ':']),
            // SQL compares with a column, and quotes a secret.
            Some(_) => {
                is_quoted
                    || !["where", "and", "or", "on"]
                        .iter()
                        .any(|it| it.eq_ignore_ascii_case(self.previous))
            }
        };
        let first = self
            .value(self.text.len() - value.len())
            .filter(|_| is_value)?;
        let name = name.to_ascii_lowercase();
        if name.ends_with("cookie") {
            return Some(self.with_further_cookies(first));
        }
        let word = self.slice(first.clone());
        let is_scheme = SCHEMES.iter().any(|it| it.eq_ignore_ascii_case(word));
        let may_be_scheme = name.ends_with("authorization")
            && word
                .bytes()
                .all(|it| it.is_ascii_alphabetic() || it == b'-');
        if !self.from(first.end).starts_with(' ') || !(is_scheme || may_be_scheme) {
            return Some(first);
        }
        let token = self.bare_value(first.end + 1);
        Some(if is_scheme {
            token
        } else {
            first.start..token.end
        })
    }

    /// `a=b; c=d`, up to the quote or the line that ends the header.
    fn with_further_cookies(&self, first: Range<usize>) -> Range<usize> {
        let mut end = first.end;
        while self.from(end).starts_with("; ") {
            let next = self.bare_value(end + 2);
            if !self.slice(next.clone()).contains('=') || self.from(next.end).starts_with(' ') {
                break;
            }
            end = next.end;
        }
        first.start..end
    }

    fn after_flag(&mut self, word: &str, start: usize) -> Option<Range<usize>> {
        let (flags, takes) = self.flags?;
        let is_flag =
            |flag: &&&str| word == **flag || (flag.len() == 2 && word.starts_with(**flag));
        // The last of several short flags, as in `curl -su`.
        let is_grouped = takes == Takes::Login
            && !word.starts_with("--")
            && word.starts_with('-')
            && word.ends_with('u');
        let mut start = match flags.iter().find(is_flag) {
            Some(flag) => start + flag.len(),
            None if is_grouped => start + word.len(),
            None => return None,
        };
        if self.from(start).starts_with([' ', '=']) {
            if takes == Takes::Joined {
                return None;
            }
            start += 1;
        }
        // The command that `sshpass` runs has a `-p` of its own.
        self.flags = self.flags.filter(|_| takes == Takes::Login);
        let value = self.value(start)?;
        match takes {
            Takes::Login => match value.start + self.slice(value.clone()).find(':')? + 1 {
                // With no password, the user is a key.
                password if password == value.end => Some(value.start..password - 1),
                password => Some(password..value.end),
            },
            Takes::Value | Takes::Joined => Some(value),
        }
    }

    /// A value with or without quotes. A path or a variable only says where a secret is.
    fn value(&mut self, start: usize) -> Option<Range<usize>> {
        let opening = QUOTES
            .into_iter()
            .find(|quote| self.from(start).starts_with(quote));
        let inside = start + opening.map_or(0, str::len);
        let closing = opening.map(|quote| quote.trim_start_matches('$'));
        let text = self.from(inside);
        let near = text.get(..text.floor_char_boundary(LONGEST_PASSWORD))?;
        let first_word = near.split([' ', '"', '\'', '\n']).next()?;
        let is_path = ["./", "../", "~"].iter().any(|it| text.starts_with(it))
            || (text.starts_with('/') && !looks_random(first_word));
        if is_path || (text.starts_with('$') && closing != Some("'")) {
            return None;
        }
        let is_closing = match closing {
            Some("'") => self.is_open('\'', start),
            Some("\"") => self.is_open('"', start),
            _ => false,
        };
        let quoted = closing
            .filter(|_| !is_closing)
            .and_then(|quote| near.split_once(quote));
        match quoted {
            Some((quoted, _)) if is_one_value(quoted) => Some(inside..inside + quoted.len()),
            _ => Some(self.bare_value(inside)),
        }
    }

    fn bare_value(&self, start: usize) -> Range<usize> {
        let mut rest = self.from(start);
        while let Some(c) = rest.chars().next() {
            let is_end = c.is_whitespace()
                || c.is_control()
                || SYNTAX.contains(&c)
                || "\"',\\{}[]".contains(c)
                || rest.starts_with("/..");
            rest = match rest.strip_prefix("\\ ") {
                Some(after_space) => after_space,
                None if is_end => break,
                None => rest.get(c.len_utf8()..).unwrap_or_default(),
            };
        }
        start..self.text.len() - rest.len()
    }
}

/// Whether quoted text could not be a command, should the quotes not mean what they seem to.
fn is_one_value(quoted: &str) -> bool {
    let has = |parts: &[&str]| parts.iter().any(|part| quoted.contains(part));
    let is_like_a_command = quoted.contains(' ')
        && (quoted.starts_with(' ') || quoted.contains(SYNTAX) || has(&[" -", " /", " ~", " ."]));
    !is_like_a_command && !has(&["$(", "`", "/.."]) && !quoted.contains(char::is_control)
}
