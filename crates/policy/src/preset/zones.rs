//! The five places, and the patterns that put a path in one.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::Pattern;
use crate::file::Node;

const TABLE: &str = include_str!("zones.txt");

/// What the manual calls a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Zone {
    Project,
    Scratch,
    Secret,
    Startup,
    Elsewhere,
}

impl Zone {
    pub(crate) const NAMES: [(Self, &str); 5] = [
        (Self::Project, "project"),
        (Self::Scratch, "scratch"),
        (Self::Secret, "secret"),
        (Self::Startup, "startup"),
        (Self::Elsewhere, "elsewhere"),
    ];
}

/// The policy's `places`.
#[derive(Debug, Default)]
pub(crate) struct Zones(pub Vec<(Zone, PathPattern)>);

/// Fits a path and all below it. Letter case is ignored, as macOS ignores it.
#[derive(Debug, PartialEq)]
pub(crate) struct PathPattern {
    pub written: String,
    anchor: Anchor,
    parts: Vec<Pattern>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Anchor {
    Root,
    Home,
    Anywhere,
}

/// A path in lower case, as its parts.
pub(super) struct Parts<'a> {
    pub all: Vec<&'a str>,
    /// How many of them are the home, where it lies there.
    pub home: Option<usize>,
}

static BUILT_IN: LazyLock<Vec<(&str, PathPattern)>> = LazyLock::new(|| {
    let lines = TABLE
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(": "));
    lines
        .flat_map(|(list, patterns)| {
            patterns
                .split(' ')
                .map(move |pattern| (list, PathPattern::new(pattern)))
        })
        .collect()
});

/// One list of `zones.txt`.
pub(super) fn built_in(list: &str) -> impl Iterator<Item = &'static PathPattern> {
    BUILT_IN
        .iter()
        .filter(move |(name, _)| *name == list)
        .map(|(_, pattern)| pattern)
}

impl Zones {
    pub fn read(tree: &Node) -> Self {
        let patterns = |(zone, name): (Zone, &'static str)| {
            let texts = tree.get("places").and_then(|places| places.texts(name));
            texts
                .into_iter()
                .flatten()
                .map(move |text| (zone, PathPattern::new(&text)))
        };
        Self(Zone::NAMES.into_iter().flat_map(patterns).collect())
    }

    pub(super) fn of(&self, zone: Zone) -> impl Iterator<Item = &PathPattern> {
        self.0
            .iter()
            .filter(move |(own, _)| *own == zone)
            .map(|(_, pattern)| pattern)
    }
}

impl PathPattern {
    fn new(written: &str) -> Self {
        let text = written.to_lowercase();
        let (anchor, rest) = match (text.strip_prefix('~'), text.strip_prefix('/')) {
            (Some(rest), _) if rest.is_empty() || rest.starts_with('/') => (Anchor::Home, rest),
            (_, Some(rest)) => (Anchor::Root, rest),
            _ => (Anchor::Anywhere, text.trim_start_matches("**/")),
        };
        let parts = rest
            .trim_end_matches("/**")
            .split('/')
            .filter(|part| !matches!(*part, "" | "."));
        Self {
            written: written.into(),
            anchor,
            parts: parts.map(Pattern::new).collect(),
        }
    }

    /// How many of the path's parts it takes in, at the most, if it fits.
    pub(super) fn depth_in(&self, path: &Parts) -> Option<usize> {
        let end =
            |start: usize| end_of(&self.parts, path.all.get(start..)?).map(|length| start + length);
        match self.anchor {
            Anchor::Root => end(0),
            Anchor::Home => end(path.home?),
            Anchor::Anywhere if self.parts.is_empty() => None,
            Anchor::Anywhere => (0..path.all.len()).rev().find_map(end),
        }
    }

    /// The one path that it names, if it has no `*`.
    pub(super) fn literal(&self, home: &str) -> Option<String> {
        match self.anchor {
            _ if self.written.contains('*') => None,
            Anchor::Root => Some(self.written.clone()),
            Anchor::Home => Some(format!("{home}{}", self.written.get(1..)?)),
            Anchor::Anywhere => None,
        }
    }
}

/// A part that is `**` takes any number of folders, and as few as it can.
fn end_of(patterns: &[Pattern], parts: &[&str]) -> Option<usize> {
    let mut end = 0;
    for (index, run) in patterns
        .split(|pattern| pattern.as_str() == "**")
        .enumerate()
    {
        let fits_at = |start: &usize| {
            let window = parts.get(*start..start + run.len());
            window.is_some_and(|window| {
                run.iter()
                    .zip(window)
                    .all(|(pattern, part)| pattern.matches(part))
            })
        };
        let last = if index == 0 { 0 } else { parts.len() };
        end = (end..=last).find(fits_at)? + run.len();
    }
    Some(end)
}
