//! Names with `*` in them.

use std::collections::HashMap;
use std::fmt;

use crate::Place;

/// So few are quicker to go through than to hash, and most rules have no more.
const MOST_UNINDEXED: usize = 4;

/// Text in which `*` is any run of characters, the empty one too. Nothing else is special.
#[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Pattern(String);

impl Pattern {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it has no `*`, and so fits one name.
    pub fn is_exact(&self) -> bool {
        !self.0.contains('*')
    }

    pub fn matches(&self, text: &str) -> bool {
        askfirst_effects::fits(&self.0, text)
    }

    /// Whether anything that starts with `start` can fit.
    pub(crate) fn may_start_with(&self, start: &str) -> bool {
        self.0.starts_with(start)
            || self
                .0
                .split_once('*')
                .is_some_and(|(head, _)| start.starts_with(head))
    }

    /// Whether everything that fits `other` fits this too.
    pub fn covers(&self, other: &Pattern) -> bool {
        // A `*` of `other` can be taken only by a `*` here, since no literal piece holds one.
        self.matches(&other.0)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Patterns in their written order, each with a value. Exact names are indexed, so a long list of them costs no scan.
#[derive(Debug, Clone)]
pub(crate) struct Patterns<T = ()> {
    items: Vec<Item<T>>,
    exact: HashMap<String, usize>,
    wild: Vec<usize>,
}

#[derive(Debug, Clone)]
pub(crate) struct Item<T = ()> {
    pub pattern: Pattern,
    pub at: Place,
    pub value: T,
}

impl<T> Patterns<T> {
    pub fn exact(&self, name: &str) -> Option<&Item<T>> {
        if self.items.len() > MOST_UNINDEXED {
            return self.items.get(*self.exact.get(name)?);
        }
        self.iter()
            .find(|item| item.pattern.0 == name && item.pattern.is_exact())
    }

    /// Everything that fits: the exact name, then the patterns in order.
    pub fn fitting<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Item<T>> {
        let wild = self.wild.iter().filter_map(|index| self.items.get(*index));
        let wild = wild.filter(move |item| item.pattern.matches(name));
        self.exact(name).into_iter().chain(wild)
    }

    pub fn find(&self, name: &str) -> Option<&Item<T>> {
        self.fitting(name).next()
    }

    /// Whether each of `others` is covered by one of these.
    pub fn cover(&self, others: &Patterns) -> bool {
        others
            .iter()
            .all(|item| self.find(item.pattern.as_str()).is_some())
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Item<T>> {
        self.items.iter()
    }

    pub fn placed(&self) -> impl Iterator<Item = (&Pattern, &Place)> {
        self.iter().map(|item| (&item.pattern, &item.at))
    }
}

impl<T> Default for Patterns<T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<T> FromIterator<Item<T>> for Patterns<T> {
    fn from_iter<I: IntoIterator<Item = Item<T>>>(items: I) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let (mut exact, mut wild) = (HashMap::new(), Vec::new());
        for (index, item) in items.iter().enumerate() {
            if !item.pattern.is_exact() {
                wild.push(index);
            } else if items.len() > MOST_UNINDEXED {
                exact.entry(item.pattern.0.clone()).or_insert(index);
            }
        }
        Self { items, exact, wild }
    }
}
