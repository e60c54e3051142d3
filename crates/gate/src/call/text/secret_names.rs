//! The names that secrets stand under, and keys that are known by their look.

use std::ops::Range;

const SHORTEST_KEY: usize = 20;
const OWN_SECRETS: [&str; 3] = ["askfirst_key_", "askfirst_link_", "askfirst_cookie_"];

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
];

pub(super) fn is_secret_name(name: &str) -> bool {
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

fn key_prefix(word: &str) -> Option<&'static str> {
    KEY_PREFIXES
        .iter()
        .copied()
        .find(|prefix| word.starts_with(prefix))
}

fn is_key_with_dots(prefix: &str) -> bool {
    matches!(prefix, "eyJ" | "ya29.")
}

pub(super) fn own_secret(word: &str) -> Option<Range<usize>> {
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
pub(super) fn issued_key(word: &str) -> Option<Range<usize>> {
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

/// A name such as `hf_models_Llama3_tuned` starts like a key too, but seldom changes between digits and the two cases.
pub(super) fn looks_random(text: &str) -> bool {
    let kinds: Vec<_> = text
        .bytes()
        .filter(u8::is_ascii_alphanumeric)
        .map(|it| (it.is_ascii_digit(), it.is_ascii_uppercase()))
        .collect();
    let changes = kinds
        .windows(2)
        .filter(|pair| pair.first() != pair.last())
        .count();
    let has_long_run = text
        .split(|c: char| !c.is_ascii_alphanumeric())
        .any(|run| run.len() >= 16);
    has_long_run || (kinds.len() >= 12 && 5 * changes >= 2 * kinds.len())
}
