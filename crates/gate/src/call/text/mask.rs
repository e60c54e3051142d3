//! Masks values that look like secrets, for cards and for the log.

use std::borrow::Cow;

use askfirst_mcp::json::unquote;
use serde_json::value::{RawValue, to_raw_value};
use sha2::{Digest, Sha256};

use super::json::tokens;
use super::secret_names::is_secret_name;
use super::secrets::secrets;

pub(crate) const MASK: &str = "[masked]";
const LONGEST_LOGGED_TEXT: usize = 4096;
const LONGEST_LOGGED_ARGUMENTS: usize = 16 * 1024;

/// In bytes: a longer element of an array is no program and no flag.
const LONGEST_FLAG: usize = 64;

pub fn mask_text(text: &str) -> Cow<'_, str> {
    mask_after("", text)
}

/// Masks `text` as it would be masked after `before`.
fn mask_after<'a>(before: &str, text: &'a str) -> Cow<'a, str> {
    let found = match before {
        "" => secrets(text),
        _ => secrets(&format!("{before}{text}")),
    };
    let mut masked = String::new();
    let mut copied = 0;
    for secret in found.into_iter().filter(|it| it.start >= before.len()) {
        masked.push_str(
            text.get(copied..secret.start - before.len())
                .unwrap_or_default(),
        );
        masked.push_str(MASK);
        copied = secret.end - before.len();
    }
    if copied == 0 {
        return text.into();
    }
    (masked + text.get(copied..).unwrap_or_default()).into()
}

/// Valid JSON with its secrets masked and its white space gone.
pub fn mask_json(json: &str) -> String {
    rewrite(json, false, usize::MAX, usize::MAX)
}

/// As [`mask_json`], for the value of the member `name`.
pub fn mask_member(name: &str, json: &str) -> String {
    rewrite(json, is_secret_name(name), usize::MAX, usize::MAX)
}

/// Arguments as the log keeps them. A hash stands for what was cut, so the full text can still be matched to it.
pub fn for_log(arguments: &RawValue) -> Option<Box<RawValue>> {
    let masked = rewrite(
        arguments.get(),
        false,
        LONGEST_LOGGED_TEXT,
        LONGEST_LOGGED_ARGUMENTS,
    );
    if masked.len() <= LONGEST_LOGGED_ARGUMENTS {
        return RawValue::from_string(masked).ok();
    }
    let start = masked
        .get(..masked.floor_char_boundary(LONGEST_LOGGED_TEXT))
        .unwrap_or_default();
    to_raw_value(
        &serde_json::json!({"askfirst/cut": format!("{start}{}", cut_note(arguments.get()))}),
    )
    .ok()
}

fn cut_note(whole: &str) -> String {
    format!(
        "[cut: {} bytes, sha256 {}]",
        whole.len(),
        hex::encode(Sha256::digest(whole))
    )
}

/// Stops once the output is longer than `longest`.
fn rewrite(json: &str, is_secret: bool, longest_text: usize, longest: usize) -> String {
    let mut masked = String::with_capacity(json.len().min(longest));
    // Whether each open container, and whether the coming value, stands under a secret's name.
    let (mut containers, mut under_secret) = (Vec::new(), is_secret);
    let mut argv = Argv::default();
    let mut tokens = tokens(json).peekable();
    while let Some(token) = tokens.next().filter(|_| masked.len() <= longest) {
        let inherited = containers.last().copied().unwrap_or(false);
        let mut replacement = None;
        match token {
            "{" | "[" => containers.push(under_secret),
            "}" | "]" => drop(containers.pop()),
            "," => under_secret = inherited,
            ":" | "null" | "true" | "false" => {}
            _ if tokens.peek() == Some(&":") => {
                under_secret = inherited || unquote(token).is_some_and(|name| is_secret_name(&name))
            }
            _ if under_secret => replacement = Some(MASK.to_owned()),
            _ => replacement = rewrite_string(&argv.before(), token, longest_text),
        }
        argv.pass(token);
        match replacement {
            Some(text) => masked.push_str(&serde_json::Value::String(text).to_string()),
            None => masked.push_str(token),
        }
    }
    masked
}

/// The new text of a string token, where it needs one.
fn rewrite_string(before: &str, token: &str, longest: usize) -> Option<String> {
    let text = unquote(token)?;
    let kept = text.get(..text.floor_char_boundary(longest))?;
    match mask_after(before, kept) {
        masked if kept.len() < text.len() => Some(format!("{masked}{}", cut_note(&text))),
        Cow::Owned(masked) => Some(masked),
        Cow::Borrowed(_) => None,
    }
}

/// An array of strings may be a command line, in which a flag says that the next word is a password.
#[derive(Default)]
struct Argv<'a> {
    is_open: bool,
    program: Option<&'a str>,
    flag: Option<&'a str>,
}

impl<'a> Argv<'a> {
    fn pass(&mut self, token: &'a str) {
        match token {
            "," => {}
            _ if self.is_open && token.starts_with('"') => {
                let word = Some(token.trim_matches('"')).filter(|word| word.len() <= LONGEST_FLAG);
                self.program = self.program.or(word);
                self.flag = word.filter(|word| word.starts_with('-'));
            }
            _ => {
                *self = Self {
                    is_open: token == "[",
                    ..Self::default()
                }
            }
        }
    }

    fn before(&self) -> String {
        self.program
            .into_iter()
            .chain(self.flag)
            .flat_map(|word| [word, " "])
            .collect()
    }
}
