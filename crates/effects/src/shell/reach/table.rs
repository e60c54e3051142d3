//! Loads the tables in `tables/`, whose format `docs/reference/coding.md` describes.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Risk;
use super::programs::Handler;
use super::role::Role;
use crate::shell::blocks::blocks;

const TASKS: &str = include_str!("tables/tasks.txt");
const TABLES: &[&str] = &[
    include_str!("tables/files.txt"),
    include_str!("tables/git.txt"),
    include_str!("tables/machine.txt"),
    include_str!("tables/packages.txt"),
    include_str!("tables/services.txt"),
    TASKS,
    include_str!("tables/wrappers.txt"),
];

/// The lists of flags that an entry may have.
const LISTS: &[&str] = &[
    "@takes",
    "@folder",
    "@reads",
    "@creates",
    "@overwrites",
    "@removes",
    "@code",
    "@words",
];

/// A program's lines: a header, then its lists and rules, indented.
#[derive(Clone, Copy)]
pub(super) struct Entry(&'static str);

#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub kind: Kind,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Runs,
    /// Runs, unless an operand is named like a step that cannot be undone.
    ByName,
    /// A service's command line: runs where its subcommand only looks.
    ByVerb,
    Asks(Risk),
    Handled(Handler),
}

static INDEX: LazyLock<HashMap<&'static str, Entry>> = LazyLock::new(|| {
    let named = entries().flat_map(|entry| entry.names().map(move |name| (name, entry)));
    // By way of a list, so that the map is made at its full size.
    Vec::from_iter(named).into_iter().collect()
});

fn entries() -> impl Iterator<Item = Entry> {
    TABLES.iter().flat_map(|table| blocks(table)).map(Entry)
}

pub(super) fn find(name: &str) -> Option<Entry> {
    // `python3.12` and `gcc-14` go by the entries of `python` and `gcc`.
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
    INDEX.get(name).or_else(|| INDEX.get(unversioned)).copied()
}

/// Whether it is a toolchain's program, and not one of the system's.
pub(super) fn is_task(name: &str) -> bool {
    find(name).is_some_and(|entry| TASKS.as_bytes().as_ptr_range().contains(&entry.0.as_ptr()))
}

impl Entry {
    /// For a program that no table lists.
    pub const EMPTY: Self = Self("");

    /// A header's names may go on over several lines, up to the colon.
    fn split(self) -> (&'static str, &'static str, &'static str) {
        let (names, rest) = self.0.split_once(": ").unwrap_or_default();
        let (verdict, body) = rest.split_once('\n').unwrap_or((rest, ""));
        (names, verdict, body)
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        self.split().0.split_ascii_whitespace()
    }

    fn lines(self) -> impl Iterator<Item = &'static str> {
        self.split()
            .2
            .lines()
            .map(str::trim)
            .filter(|line| !line.starts_with('#'))
    }

    /// Each listed flag, with the name of its list. A list with no flags gives one empty flag.
    pub fn flags(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let lists = self.lines().take_while(|line| line.starts_with('@'));
        lists.flat_map(|line| {
            let (list, flags) = line.split_once(' ').unwrap_or((line, ""));
            flags.split(' ').map(move |flag| (list, flag))
        })
    }

    /// Each pattern with its verdict, and last the header's, whose pattern is empty.
    pub fn rules(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let rules = self.lines().skip_while(|line| line.starts_with('@'));
        rules
            .map(|line| line.rsplit_once(": ").unwrap_or((line, "")))
            .chain([("", self.split().1)])
    }
}

impl Verdict {
    pub fn parse(text: &str) -> Option<Self> {
        let (kind, role) = text.split_once(' ').unwrap_or((text, "handed"));
        let kind = match kind {
            "runs" => Kind::Runs,
            "by-name" => Kind::ByName,
            "by-verb" => Kind::ByVerb,
            _ => Risk::from_word(kind)
                .map(Kind::Asks)
                .or(Handler::from_word(kind).map(Kind::Handled))?,
        };
        Some(Self {
            kind,
            role: Role::from_word(role)?,
        })
    }
}

/// Parses every table. Returns how many programs they describe, or the first mistake.
#[doc(hidden)]
pub fn check_tables() -> Result<usize, String> {
    for entry in entries().filter(|entry| !entry.0.is_empty()) {
        let wrong_rule = entry
            .rules()
            .find(|(_, verdict)| Verdict::parse(verdict).is_none());
        let wrong_list = entry.flags().find(|(list, _)| !LISTS.contains(list));
        if let Some((first, second)) = wrong_rule.or(wrong_list) {
            return Err(format!(
                "a wrong word in `{first} {second}`, under {}",
                entry.split().0
            ));
        }
        let twice = entry
            .names()
            .find(|name| INDEX.get(name).is_none_or(|found| found.0 != entry.0));
        if let Some(name) = twice {
            return Err(format!("{name} has two entries"));
        }
    }
    Ok(INDEX.len())
}
