//! Groups of tools that one pattern covers.

use serde::Serialize;

use super::words::{self, Verb};
use crate::Pattern;

/// A list this short needs no grouping.
const SHORT_LIST: usize = 20;
const MAX_AREAS: usize = 100;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Area {
    pub pattern: String,
    /// How many of the tools fit it. Areas may overlap.
    pub count: usize,
}

/// The areas with two tools or more, largest first.
pub(super) fn find(names: &[&str]) -> Vec<Area> {
    if names.len() <= SHORT_LIST {
        return Vec::new();
    }
    let first_word = |name| words::pieces(name).first().copied();
    let shared = names
        .windows(2)
        .all(|pair| matches!(pair, [a, b] if first_word(a) == first_word(b)));
    let mut areas = count(names, usize::from(shared));
    if areas.is_empty() {
        areas = count(names, 0);
    }
    areas
}

fn count(names: &[&str], skip: usize) -> Vec<Area> {
    let mut votes = indexmap::IndexMap::<String, usize>::new();
    for pattern in names.iter().filter_map(|name| pattern_for(name, skip)) {
        *votes.entry(pattern).or_default() += 1;
    }
    votes.sort_by(|_, a, _, b| b.cmp(a));
    let patterns: Vec<_> = votes
        .into_keys()
        .take(MAX_AREAS)
        .map(Pattern::new)
        .collect();
    let mut areas: Vec<_> = patterns
        .iter()
        .filter(|pattern| {
            !patterns
                .iter()
                .any(|other| other != *pattern && other.covers(pattern))
        })
        .map(|pattern| Area {
            pattern: pattern.to_string(),
            count: names.iter().filter(|name| pattern.matches(name)).count(),
        })
        .filter(|area| area.count > 1)
        .collect();
    areas.sort_by_key(|area| std::cmp::Reverse(area.count));
    areas
}

/// `cart_*` for `cart_get`; `*_issue*` for `list_issues`.
fn pattern_for(name: &str, skip: usize) -> Option<String> {
    let pieces = words::pieces(name);
    let is_noun = |piece: &str| {
        let word = piece.to_lowercase();
        !words::is("joiner", &word) && matches!(Verb::of(&word), None | Some(Verb::WriteOrNoun))
    };
    let (place, noun) = pieces
        .iter()
        .enumerate()
        .skip(skip)
        .find(|(_, piece)| is_noun(piece))?;
    let start = noun.as_ptr().addr() - name.as_ptr().addr();
    let separator = |at: usize| {
        name.get(at..=at)
            .filter(|text| ["_", "-", ".", "/"].contains(text))
    };
    if name.contains('*') {
        None
    } else if place == skip {
        let end = start + noun.len();
        Some(format!(
            "{}{}*",
            name.get(..end)?,
            separator(end).unwrap_or_default()
        ))
    } else {
        let singular = noun
            .strip_suffix("ies")
            .or(noun.strip_suffix('s'))
            .filter(|stem| stem.len() > 2);
        let before = separator(start.checked_sub(1)?).unwrap_or_default();
        Some(format!("*{before}{}*", singular.unwrap_or(noun)))
    }
}
