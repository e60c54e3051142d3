//! What a name says: of a script, a variable, a subcommand or a host.

use super::marks;

const IRREVERSIBLE: &str = "deploy redeploy undeploy publish unpublish release migrate migration migrations reset \
    push upload ship promote rollback provision teardown destroy drop wipe nuke purge flash erase uninstall";
/// As a name's first word, they say that it only checks or builds the rest.
const CHECKING: &str =
    "test tests lint check validate verify build compile bench typecheck generate gen";
const LOOKING: &str = "dry status check list help";

const READING: &str = "list ls get show view describe status logs log info inspect whoami version help search diff \
    history tail top events check validate lint doctor cat head ps stats usage explain preview plan docs completion";
const CHANGING: &str = "create delete remove rm add set unset update put apply run exec start stop restart kill send post \
    edit close merge sync import restore scale enable disable cancel login logout install upgrade up down write";
const SECRET_WORDS: &str = "token tokens secret secrets password passwd passphrase credential credentials apikey pat pgpassword";

/// The parts of a name such as `db:resetAll`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars().take(256) {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

fn has_any(list: &str, words: &[String]) -> bool {
    words.iter().any(|word| is_in(list, word))
}

/// Whether a script, recipe or subcommand is named like a step that cannot be undone.
pub(super) fn is_irreversible(name: &str) -> bool {
    let words = words(name);
    let only_checks = words
        .first()
        .is_some_and(|first| is_in(CHECKING, first) || first == "pre")
        || words.last().is_some_and(|last| is_in(LOOKING, last))
        || has_any("dry", &words);
    has_any(IRREVERSIBLE, &words) && (!only_checks || has_any("and then", &words))
}

/// Whether the subcommands of a service's command line only look.
pub(super) fn only_look(subcommands: &[&str]) -> bool {
    let words: Vec<String> = subcommands.iter().flat_map(|word| words(word)).collect();
    let is_verb = |word: &&String| {
        is_in(READING, word)
            || is_in(CHANGING, word)
            || is_in(
                "destroy drop reset push publish deploy trigger rerun upload",
                word,
            )
    };
    words
        .iter()
        .find(is_verb)
        .is_some_and(|verb| is_in(READING, verb))
}

pub(super) fn speaks_of_secrets(subcommands: &[&str]) -> bool {
    subcommands
        .iter()
        .any(|word| has_any(SECRET_WORDS, &words(word)))
}

pub(super) fn holds_a_secret(variable: &str) -> bool {
    let words = words(variable);
    let is_about_one = words
        .last()
        .is_some_and(|last| is_in("file path dir name id length count limit type", last));
    let is_key = words.len() > 1
        && words
            .last()
            .is_some_and(|last| is_in("key pass pwd dsn", last));
    let is_address =
        has_any("database db postgres mongo mongodb redis", &words) && has_any("url uri", &words);
    let is_exported = !variable.contains(char::is_lowercase);
    is_exported
        && !is_about_one
        && !has_any("public max cache", &words)
        && (has_any(SECRET_WORDS, &words) || is_key || is_address)
}

/// The host of a URL, or of `user@host:port`.
fn host(address: &str) -> &str {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    let authority = rest
        .split(['/', '?', '#', '\\', marks::QUESTION])
        .next()
        .unwrap_or_default();
    let host = authority.rsplit('@').next().unwrap_or_default();
    let host = match host.split_once(']') {
        Some((bracketed, _)) => bracketed,
        None if host == "::1" => host,
        None => host.split(':').next().unwrap_or_default(),
    };
    host.trim_start_matches(['[', marks::BRACKET])
}

pub(super) fn is_loopback(address: &str) -> bool {
    let host = host(address).to_ascii_lowercase();
    match host.parse::<std::net::IpAddr>() {
        Ok(ip) => ip.is_loopback() || ip.is_unspecified(),
        Err(_) => host == "localhost" || host.ends_with(".localhost"),
    }
}

/// Whether it surely names another machine, and no file or socket of this one.
pub(super) fn is_remote_address(address: &str) -> bool {
    let is_file = ["sqlite", "file:", "unix:", "/", ".", ":memory:"]
        .iter()
        .any(|start| address.starts_with(start));
    let host = host(address);
    !is_file && !host.is_empty() && marks::is_known(host) && !is_loopback(address)
}
