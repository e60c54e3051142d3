//! Loads the tables in `tables/`, whose format `docs/reference/shell.md` describes.
//!
//! A hook has a few milliseconds to live, so a program's entry is parsed only when it is met.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use super::blocks::blocks;
use super::entry::Entry;

macro_rules! tables {
    ($($name:literal),*) => { [$(include_str!(concat!("tables/", $name, ".txt"))),*] };
}

const TABLES: &[&str] = &tables![
    "builtins",
    "cloud",
    "containers",
    "databases",
    "files",
    "git",
    "github",
    "languages",
    "network",
    "packages",
    "system",
    "text",
    "wrappers"
];

/// A program's lines: its header, its rules and its subcommands.
struct Block {
    text: &'static str,
    parsed: OnceLock<Option<Box<Entry>>>,
}

static INDEX: LazyLock<HashMap<&'static str, Block>> = LazyLock::new(|| {
    let blocks = TABLES.iter().flat_map(|table| blocks(table));
    let named = Vec::from_iter(blocks.flat_map(|text| names(text).map(move |name| (name, text))));
    let block = |text| Block {
        text,
        parsed: OnceLock::new(),
    };
    named
        .into_iter()
        .map(|(name, text)| (name, block(text)))
        .collect()
});

fn names(block: &'static str) -> impl Iterator<Item = &'static str> {
    let header = block.lines().next().and_then(|line| line.rsplit_once(':'));
    let header = header.map_or("", |(names, _)| names);
    header.split_ascii_whitespace()
}

/// An entry with a mistake in it counts as absent, so its program is `unknown`.
pub(super) fn find(name: &str) -> Option<&'static Entry> {
    let block = INDEX.get(name)?;
    let entry = block
        .parsed
        .get_or_init(|| Entry::parse(block.text).ok().map(Box::new));
    entry.as_deref()
}

/// Parses every table. Returns how many programs and subcommands they describe, or the first mistake.
#[doc(hidden)]
pub fn check_tables() -> Result<(usize, usize), String> {
    let (mut programs, mut subcommands) = (0, 0);
    for block in TABLES.iter().flat_map(|table| blocks(table)) {
        if !block.is_empty() {
            subcommands += Entry::parse(block)?.count_subcommands();
        }
        for name in names(block) {
            programs += 1;
            if INDEX.get(name).is_none_or(|found| found.text != block) {
                return Err(format!("{name} has two entries"));
            }
        }
    }
    Ok((programs, subcommands))
}
