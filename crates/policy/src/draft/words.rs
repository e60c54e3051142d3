//! Splitting names and text into words, and looking them up in `words.txt`.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

static LISTS: LazyLock<HashMap<&str, HashSet<&str>>> = LazyLock::new(|| {
    let mut lists = HashMap::<_, HashSet<_>>::new();
    let mut section = "";
    let lines = include_str!("words.txt").lines();
    for line in lines.filter(|line| !line.starts_with('#')) {
        match line.strip_prefix('[') {
            Some(name) => section = name.trim_end_matches(']'),
            None => lists
                .entry(section)
                .or_default()
                .extend(line.split_whitespace()),
        }
    }
    lists
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Read,
    Write,
    Destroy,
    WriteOrNoun,
    Run,
}

impl Verb {
    /// Undoing a change, or making it again, is a change: "unstake", "rescale".
    pub fn of(word: &str) -> Option<Self> {
        Self::listed(word).or_else(|| {
            let base = word.strip_prefix("un").or(word.strip_prefix("re"))?;
            let changes = !matches!(Self::listed(base)?, Self::Read | Self::Run);
            changes.then_some(Self::WriteOrNoun)
        })
    }

    fn listed(word: &str) -> Option<Self> {
        [
            ("run", Self::Run),
            ("destroy", Self::Destroy),
            ("write", Self::Write),
            ("read", Self::Read),
            ("write-or-noun", Self::WriteOrNoun),
        ]
        .into_iter()
        .find_map(|(list, verb)| is(list, word).then_some(verb))
    }

    /// As `of`, for a word of a sentence: "lists", "applies", "fetching".
    pub fn inflected(word: &str) -> Option<Self> {
        stems(word).find_map(|stem| Self::of(&stem))
    }

    pub fn surely_writes(self) -> bool {
        matches!(self, Self::Write | Self::Destroy)
    }
}

/// The word itself, then the base forms that it may be an inflection of.
pub fn stems(word: &str) -> impl Iterator<Item = String> {
    let endings = [
        ("", ""),
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ing", ""),
        ("ing", "e"),
        ("tting", "t"),
        ("nning", "n"),
    ];
    endings
        .into_iter()
        .filter_map(move |(ending, base)| Some(format!("{}{base}", word.strip_suffix(ending)?)))
}

pub fn is(list: &str, word: &str) -> bool {
    LISTS.get(list).is_some_and(|words| words.contains(word))
}

/// The first word, or run of up to three, that the list has.
pub fn find(list: &str, words: &[String]) -> Option<String> {
    (1..=3)
        .flat_map(|length| words.windows(length))
        .find(|run| is(list, &run.join("+")))
        .map(|run| run.join(" "))
}

/// For a language that puts no spaces between words.
pub fn within(list: &str, text: &str) -> Option<&'static str> {
    let listed = LISTS.get(list)?.iter().copied();
    listed.filter(|word| text.contains(word)).min()
}

pub fn has(list: &str, words: &[String]) -> bool {
    find(list, words).is_some()
}

pub fn any_of(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

/// The words of an identifier, as written: `getHTTPStatus` gives `get`, `HTTP`, `Status`.
pub fn pieces(name: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for part in name.split(|c: char| !c.is_ascii_alphanumeric()) {
        let upper = |at: usize| part.as_bytes().get(at).map(u8::is_ascii_uppercase);
        let mut start = 0;
        for at in 1..part.len() {
            let lower_next = part
                .as_bytes()
                .get(at + 1)
                .is_some_and(u8::is_ascii_lowercase);
            if upper(at) == Some(true) && (upper(at - 1) == Some(false) || lower_next) {
                pieces.extend(part.get(start..at));
                start = at;
            }
        }
        pieces.extend(part.get(start..).filter(|piece| !piece.is_empty()));
    }
    pieces
}

pub fn of_name(name: &str) -> Vec<String> {
    pieces(name).into_iter().map(str::to_lowercase).collect()
}

/// The words of prose, in lower case. Identifiers stay whole, and a comma or slash is the word ",".
pub fn of_text(text: &str) -> Vec<String> {
    text.to_lowercase()
        .replace([',', '/'], " , ")
        .split(|c: char| !(c.is_alphanumeric() || c == '_' || c == ','))
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .flat_map(|line| line.split(". "))
        .map(str::trim)
        .filter(|sentence| sentence.chars().any(char::is_alphabetic))
}
