//! The names that secrets stand under, and how well-known keys begin.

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

pub(super) fn key_prefix(word: &str) -> Option<&'static str> {
    KEY_PREFIXES
        .iter()
        .copied()
        .find(|prefix| word.starts_with(prefix))
}

pub(super) fn is_key_with_dots(prefix: &str) -> bool {
    matches!(prefix, "eyJ" | "ya29.")
}
