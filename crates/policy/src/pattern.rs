//! Names with `*` in them.

use std::fmt;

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
        let Some((head, rest)) = self.0.split_once('*') else {
            return self.0 == text;
        };
        let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
        let Some(between) = text.strip_prefix(head).and_then(|t| t.strip_suffix(tail)) else {
            return false;
        };
        // The leftmost place for each piece leaves the most room for the next, so nothing backtracks.
        middle.split('*').try_fold(between, |left, piece| Some(left.split_once(piece)?.1)).is_some()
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
