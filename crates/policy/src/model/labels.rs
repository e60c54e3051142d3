//! What a result holds, and so what a conversation has read.

use std::ops::BitOr;

use serde::{Deserialize, Serialize};

use crate::file::Node;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    /// An outsider may have written it.
    Untrusted,
    /// An outsider must not see it.
    Private,
}

/// Serialises as a list of words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Label>", into = "Vec<Label>")]
pub struct Labels {
    pub untrusted: bool,
    pub private: bool,
}

impl Label {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Untrusted => "untrusted",
            Self::Private => "private",
        }
    }
}

impl std::str::FromStr for Label {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let mut all = Labels::BOTH.iter();
        all.find(|label| label.as_str().eq_ignore_ascii_case(word))
            .ok_or_else(|| "a label is `untrusted` or `private`".into())
    }
}

impl Labels {
    pub const NONE: Self = Self::new(false, false);
    pub const UNTRUSTED: Self = Self::new(true, false);
    pub const PRIVATE: Self = Self::new(false, true);
    pub const BOTH: Self = Self::new(true, true);

    pub const fn new(untrusted: bool, private: bool) -> Self {
        Self { untrusted, private }
    }

    /// Words that are no labels are passed over.
    pub fn of_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let labels = words.into_iter().filter_map(|word| word.parse().ok());
        Vec::<Label>::from_iter(labels).into()
    }

    /// `None` where the key is absent.
    pub(crate) fn read(holder: &Node, key: &str) -> Option<Self> {
        Some(Self::of_words(
            holder.texts(key)?.iter().map(String::as_str),
        ))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    pub fn without(self, other: Self) -> Self {
        Self::new(
            self.untrusted && !other.untrusted,
            self.private && !other.private,
        )
    }

    pub fn iter(self) -> impl Iterator<Item = Label> {
        let untrusted = self.untrusted.then_some(Label::Untrusted);
        untrusted
            .into_iter()
            .chain(self.private.then_some(Label::Private))
    }

    pub fn words(self) -> Vec<String> {
        self.iter().map(|label| label.as_str().into()).collect()
    }
}

impl BitOr for Labels {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::new(
            self.untrusted || other.untrusted,
            self.private || other.private,
        )
    }
}

impl FromIterator<Labels> for Labels {
    fn from_iter<I: IntoIterator<Item = Labels>>(all: I) -> Self {
        all.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl From<Vec<Label>> for Labels {
    fn from(labels: Vec<Label>) -> Self {
        Self::new(
            labels.contains(&Label::Untrusted),
            labels.contains(&Label::Private),
        )
    }
}

impl From<Labels> for Vec<Label> {
    fn from(labels: Labels) -> Self {
        labels.iter().collect()
    }
}

impl std::fmt::Display for Labels {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "[{}]", self.words().join(", "))
    }
}
