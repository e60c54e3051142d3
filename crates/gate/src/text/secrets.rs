//! Masks values that look like secrets, for cards and for the log.
//!
//! Inside free text only single words are masked, and a word has no quote, space, `$` or `;`. So a mask cannot hide
//! a command from the approver.

use std::borrow::Cow;

use askfirst_mcp::json::unquote;
use serde_json::value::{RawValue, to_raw_value};
use sha2::{Digest, Sha256};

use super::json::tokens;

const MASK: &str = "[masked]";
const LONGEST_LOGGED_TEXT: usize = 4096;
const LONGEST_LOGGED_ARGUMENTS: usize = 16 * 1024;

/// A shorter word after a key's first line may be a command, which a card must show.
const SHORTEST_KEY_LINE: usize = 20;

/// How the name of a secret ends, in lower case and without separators.
const NAME_ENDINGS: &[&str] = &[
    "password",
    "passwd",
    "passphrase",
    "pwd",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "signingkey",
    "authorization",
    "credential",
    "credentials",
    "cookie",
    "cardnumber",
    "creditcard",
    "cvv",
    "cvc",
    "ssn",
];

/// Names that end like a secret's and are none.
const HARMLESS_ENDINGS: &[&str] = &[
    "pagetoken",
    "nexttoken",
    "continuationtoken",
    "progresstoken",
    "oldpwd",
];

/// How well-known issuers begin their keys.
const KEY_PREFIXES: &[&str] = &[
    "sk-",
    "sk_live_",
    "sk_test_",
    "rk_live_",
    "whsec_",
    "ghp_",
    "gho_",
    "ghu_",
    "ghs_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "xoxb-",
    "xoxp-",
    "xoxa-",
    "xapp-",
    "AKIA",
    "ASIA",
    "AIza",
    "ya29.",
    "npm_",
    "pypi-",
    "hf_",
    "eyJ",
    "afk_",
];

fn is_secret_name(name: &str) -> bool {
    let ends_with = |ending: &&str| {
        let mut letters = name
            .bytes()
            .rev()
            .filter(u8::is_ascii_alphanumeric)
            .map(|byte| byte.to_ascii_lowercase());
        ending
            .bytes()
            .rev()
            .all(|expected| letters.next() == Some(expected))
    };
    NAME_ENDINGS.iter().any(ends_with) && !HARMLESS_ENDINGS.iter().any(ends_with)
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '+' | '/' | '~' | '%' | '!' | '^' | '#')
}

/// Whether `word` is a secret, going by its own look or by the word and the `gap` before it.
fn is_secret_word(previous: &str, gap: &str, word: &str, rest: &str) -> bool {
    let sign = gap.trim_matches([' ', '"', '\'']);
    let is_scheme = |word: &str| word.eq_ignore_ascii_case("bearer") || word == "Basic";
    let is_issued = word.len() >= 20 && KEY_PREFIXES.iter().any(|prefix| word.starts_with(prefix));
    // After `NAME= ` comes a command, not a value.
    let is_assigned = (sign == "=" && (gap == " = " || !gap.ends_with(' '))) || sign == ":";
    let is_given = sign.is_empty() && (previous.starts_with("--") || gap.ends_with('\''));
    let is_path = word.starts_with(['/', '~', '.']);
    let follows_name =
        (is_assigned || is_given) && !is_path && !is_scheme(word) && is_secret_name(previous);
    let follows_scheme = gap == " " && word.len() >= 12 && is_scheme(previous);
    let is_in_url = gap == ":" && previous.starts_with("//") && rest.starts_with('@');
    is_issued || follows_name || follows_scheme || is_in_url
}

pub fn mask_text(text: &str) -> Cow<'_, str> {
    let (mut masked, mut copied) = (String::new(), 0);
    let (mut previous, mut rest, mut in_private_key) = ("", text, false);
    while let Some((gap, tail)) = rest
        .find(is_word_part)
        .and_then(|start| rest.split_at_checked(start))
    {
        let (word, after) = tail.split_at(tail.find(|c| !is_word_part(c)).unwrap_or(tail.len()));
        let is_key_line = in_private_key
            && gap.contains('\n')
            && word.len() >= SHORTEST_KEY_LINE
            && !word.contains(['-', '.']);
        if is_key_line || is_secret_word(previous, gap, word, after) {
            masked.push_str(
                text.get(copied..text.len() - tail.len())
                    .unwrap_or_default(),
            );
            masked.push_str(MASK);
            copied = text.len() - after.len();
        }
        in_private_key = is_key_line
            || (previous == "PRIVATE" && word == "KEY-----" && after.starts_with(['\r', '\n']));
        (previous, rest) = (word, after);
    }
    if copied == 0 {
        text.into()
    } else {
        (masked + text.get(copied..).unwrap_or_default()).into()
    }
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
            _ => replacement = rewrite_string(token, longest_text),
        }
        match replacement {
            Some(text) => masked.push_str(&serde_json::Value::String(text).to_string()),
            None => masked.push_str(token),
        }
    }
    masked
}

/// The new text of a string token, where it needs one.
fn rewrite_string(token: &str, longest: usize) -> Option<String> {
    let text = unquote(token)?;
    let kept = text.get(..text.floor_char_boundary(longest))?;
    match mask_text(kept) {
        masked if kept.len() < text.len() => Some(format!("{masked}{}", cut_note(&text))),
        Cow::Owned(masked) => Some(masked),
        Cow::Borrowed(_) => None,
    }
}
