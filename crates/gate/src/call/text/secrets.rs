//! Finds what looks like a secret in free text.
//!
//! A mask must not hide what a call does. So it ends at a space, unless quotes clearly hold the value together; it
//! never covers a step up a path; and the operands of a command that removes files are left alone.

use std::ops::Range;

use super::secret_names::{is_key_with_dots, is_secret_name, key_prefix};

/// A shorter word after a key's first line may be a command, which a card must show.
const SHORTEST_KEY_LINE: usize = 20;
const SHORTEST_KEY: usize = 20;
/// How far a closing quote, or the `@` after a URL's password, is looked for.
const LONGEST_PASSWORD: usize = 256;

const OWN_SECRETS: [&str; 3] = ["askfirst_key_", "askfirst_link_", "askfirst_cookie_"];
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
const REMOVERS: &[&str] = &["rm", "rmdir", "unlink", "shred", "mv", "truncate", "trash"];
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
        starts_command: true,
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
    starts_command: bool,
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
        let passed = self.slice(self.counted..at);
        let [single, double] = &mut self.open_quotes;
        *single ^= passed.matches('\'').count() % 2 == 1;
        *double ^= passed.matches('"').count() % 2 == 1;
        self.counted = self.counted.max(at);
        if quote == '"' { *double } else { *single }
    }

    /// Notes which command the word belongs to.
    fn enter(&mut self, gap: &str, word: &str, start: usize) {
        if gap.contains([';', '|', '&', '\n']) && !gap.contains("\\\n") {
            self.starts_command = true;
            self.removes_files = false;
            if !self.is_open('"', start) && !self.is_open('\'', start) {
                self.flags = None;
            }
        }
        let program = word.rsplit('/').next().unwrap_or(word);
        self.removes_files |= self.starts_command && REMOVERS.contains(&program);
        self.starts_command &= matches!(program, "sudo" | "xargs");
        let is_command = !word.starts_with("//") && self.from(start + word.len()).starts_with(' ');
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
        if self.removes_files {
            return None;
        }
        if let Some(key) = issued_key(word) {
            return Some(start + key.start..start + key.end);
        }
        if word.starts_with("//") {
            return self.in_url(end);
        }
        if (word.eq_ignore_ascii_case("bearer") || word == "Basic")
            && self.from(end).starts_with(' ')
        {
            return Some(self.bare_value(end + 1)).filter(|token| token.len() >= 12);
        }
        if is_secret_name(word) {
            return self.after_name(word, end);
        }
        self.after_flag(word, start)
    }

    /// The password of `//user:password@host`.
    fn in_url(&self, user_end: usize) -> Option<Range<usize>> {
        let rest = self.from(user_end).strip_prefix(':')?;
        let near = rest.get(..rest.floor_char_boundary(LONGEST_PASSWORD))?;
        let is_end = |c: char| c.is_whitespace() || "\"';|`".contains(c);
        let password = near.split(is_end).next()?.split_once('@')?.0;
        let is_port = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
        let is_path = password
            .split_once('/')
            .is_some_and(|(before, _)| is_port(before));
        let hides_more = is_path || password.contains("/..") || password.contains("$(");
        (!hides_more).then(|| user_end + 1..user_end + 1 + password.len())
    }

    /// The value of `name=value`, `"name": value`, `--name value` or `name 'value'`.
    fn after_name(&mut self, name: &str, name_end: usize) -> Option<Range<usize>> {
        let rest = self.from(name_end);
        let rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
        let signed = rest.trim_start_matches(' ');
        let is_spaced = signed.len() < rest.len();
        let sign = ["::", "=>", "==", ":=", "=", ":"]
            .into_iter()
            .find(|sign| signed.starts_with(sign));
        let value = signed.get(sign.map_or(0, str::len)..)?;
        let is_value = match sign {
            Some("::") => false,
            // After `NAME= ` comes a command, not a value.
            Some("=") => is_spaced || !value.starts_with(' '),
            Some(_) => true,
            None if name.starts_with("--") => is_spaced && !value.starts_with('-'),
            None => is_spaced && value.starts_with('\''),
        };
        let start = self.text.len() - value.trim_start_matches(' ').len();
        let first = self.value(start).filter(|_| is_value)?;
        let is_scheme = SCHEMES
            .iter()
            .any(|it| it.eq_ignore_ascii_case(self.slice(first.clone())));
        if is_scheme && self.from(first.end).starts_with(' ') {
            return Some(self.bare_value(first.end + 1));
        }
        Some(first)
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
            Takes::Login => Some(value.start + self.slice(value.clone()).find(':')? + 1..value.end),
            Takes::Value | Takes::Joined => Some(value),
        }
    }

    /// A value with or without quotes. A path or a variable only says where a secret is.
    fn value(&mut self, start: usize) -> Option<Range<usize>> {
        let quote = self
            .from(start)
            .chars()
            .next()
            .filter(|c| matches!(c, '"' | '\''));
        let inside = start + usize::from(quote.is_some());
        let is_literal = quote == Some('\'');
        let text = self.from(inside);
        if text.starts_with(['/', '~', '.']) || (text.starts_with('$') && !is_literal) {
            return None;
        }
        if let Some(quote) = quote.filter(|quote| !self.is_open(*quote, start)) {
            let near = text.get(..text.floor_char_boundary(LONGEST_PASSWORD))?;
            if let Some((quoted, _)) = near.split_once(quote).filter(|(it, _)| is_one_value(it)) {
                return Some(inside..inside + quoted.len());
            }
        }
        Some(self.bare_value(inside))
    }

    fn bare_value(&self, start: usize) -> Range<usize> {
        let rest = self.from(start);
        let is_end = |(at, c): &(usize, char)| {
            c.is_whitespace()
                || c.is_control()
                || SYNTAX.contains(c)
                || "\"',\\{}[]".contains(*c)
                || rest.get(*at..).is_some_and(|it| it.starts_with("/.."))
        };
        start
            ..start
                + rest
                    .char_indices()
                    .find(is_end)
                    .map_or(rest.len(), |(at, _)| at)
    }
}

/// Whether quoted text could not be a command, should the quotes not mean what they seem to.
fn is_one_value(quoted: &str) -> bool {
    let has = |parts: &[&str]| parts.iter().any(|part| quoted.contains(part));
    let is_like_a_command = quoted.contains(' ')
        && (quoted.starts_with(' ') || quoted.contains(SYNTAX) || has(&[" -", " /", " ~", " ."]));
    !is_like_a_command && !has(&["$(", "`", "/.."]) && !quoted.contains(char::is_control)
}

fn own_secret(word: &str) -> Option<Range<usize>> {
    let start = word.find("askfirst_")?;
    let rest = word.get(start..)?;
    let prefix = OWN_SECRETS
        .iter()
        .find(|prefix| rest.starts_with(**prefix))?;
    let random = rest
        .bytes()
        .skip(prefix.len())
        .take_while(u8::is_ascii_hexdigit)
        .count();
    (random >= SHORTEST_KEY).then(|| start..start + prefix.len() + random)
}

/// A key of a well-known issuer, as the whole word or as one step of a path.
fn issued_key(word: &str) -> Option<Range<usize>> {
    let mut start = 0;
    for step in word.split('/') {
        if let Some(prefix) = key_prefix(step) {
            let has_dots = is_key_with_dots(prefix);
            let belongs = |c: char| {
                c.is_ascii_alphanumeric() || c == '_' || c == '-' || (has_dots && c == '.')
            };
            let key = step.split(|c| !belongs(c)).next().unwrap_or(step);
            if key.len() >= SHORTEST_KEY && looks_random(key.get(prefix.len()..)?) {
                return Some(start..start + key.len());
            }
        }
        start += step.len() + 1;
    }
    None
}

/// A name such as `sk-learn-experiments-2024` starts like a key too.
fn looks_random(text: &str) -> bool {
    let has = |test: fn(&u8) -> bool| text.bytes().any(|byte| test(&byte));
    let is_mixed =
        has(u8::is_ascii_digit) && has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase);
    is_mixed || text.split(['_', '-', '.']).any(|run| run.len() >= 16)
}
