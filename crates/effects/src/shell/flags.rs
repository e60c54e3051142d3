//! Finds a flag among an entry's rules.

use super::entry::{Entry, Meaning, Subject};
use super::syntax::Word;
use crate::fits;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Takes {
    Nothing,
    /// A value only where it is attached, as in `-i.bak`.
    Attached,
    One,
    Two,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Flag {
    pub takes: Takes,
    /// Patterns parted by `|`, of which the value must fit one. Empty for any value.
    values: &'static str,
    pub meaning: Meaning,
}

/// A flag's name without its value: one letter of a bundle, or a whole word with its dashes.
#[derive(Clone, Copy)]
pub(super) enum Name<'a> {
    Letter(char),
    Whole(&'a str),
}

/// Every line that names the flag, in order.
pub(super) fn lookup<'a>(entry: &'a Entry, name: Name<'a>) -> impl Iterator<Item = Flag> + 'a {
    let has_words = entry.is("words");
    entry.rules_for(Subject::Flags).flat_map(move |rule| {
        rule.items.iter().filter_map(move |item| {
            let (written, takes, values) = split_item(item);
            let is_whole = has_words || written.starts_with("--");
            let is_named = match name {
                Name::Letter(letter) => !is_whole && written.get(1..)?.contains(letter),
                Name::Whole(name) => {
                    is_whole && (written == name || (written.contains('*') && fits(written, name)))
                }
            };
            is_named.then_some(Flag {
                takes,
                values,
                meaning: rule.meaning,
            })
        })
    })
}

/// Many programs accept `--forc` for `--force`. This finds only flags that add risk.
pub(super) fn abbreviated<'a>(entry: &'a Entry, name: &'a str) -> impl Iterator<Item = Meaning> {
    let rules = entry.rules_for(Subject::Flags);
    rules
        .filter(move |rule| name.len() > 2 && rule.items.iter().any(|item| item.starts_with(name)))
        .map(|rule| rule.meaning)
        .filter(|meaning| !meaning.instead && meaning.role.is_none())
}

fn split_item(item: &'static str) -> (&'static str, Takes, &'static str) {
    let Some(at) = item.bytes().position(|c| c == b'=' || c == b'?') else {
        return (item, Takes::Nothing, "");
    };
    let (name, rest) = item.split_at(at);
    match (rest, rest.split_at(1)) {
        ("==", _) => (name, Takes::Two, ""),
        (_, ("?", values)) => (name, Takes::Attached, values),
        (_, (_, values)) => (name, Takes::One, values),
    }
}

impl Flag {
    pub fn accepts(&self, value: Option<&Word>) -> bool {
        match value {
            // `--dry-run=false` is not `--dry-run`.
            Some(_) if self.takes == Takes::Nothing => !self.meaning.instead,
            _ if self.values.is_empty() => true,
            Some(value) => self.values.split('|').any(|one| surely_fits(one, value)),
            None => false,
        }
    }

    /// Whether a value that is not yet known could turn out to be one that the flag lists.
    pub fn may_accept(&self, value: Option<&Word>) -> bool {
        value.is_some_and(|value| self.values.split('|').any(|one| may_fit(one, value)))
    }
}

pub(super) fn surely_fits(pattern: &str, word: &Word) -> bool {
    (word.exact().is_some() || pattern.ends_with('*')) && fits(pattern, word.prefix())
}

pub(super) fn may_fit(pattern: &str, word: &Word) -> bool {
    let (head, has_star) = pattern
        .split_once('*')
        .map_or((pattern, false), |(head, _)| (head, true));
    let prefix = word.prefix();
    word.exact().is_none() && (head.starts_with(prefix) || (has_star && prefix.starts_with(head)))
}
