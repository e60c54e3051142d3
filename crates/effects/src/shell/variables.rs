//! Which variables change what later programs do.

use std::collections::HashMap;

use super::finding::{Finding, brief};
use super::syntax::{Number, Word, is_name, is_set_by_bash};
use crate::{Effect, fits};

const TABLE: &str = include_str!("tables/variables.txt");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Risk {
    Harmless,
    /// In no list: harmless in the shell itself, but a program might read it.
    Unlisted,
    Loads,
}

fn risk(name: &str, value: &Word) -> Risk {
    if !is_name(name) {
        return Risk::Loads;
    }
    let is_listed = |item: &str| match item.split_once('=') {
        Some((pattern, only)) => fits(pattern, name) && value.exact() == Some(only),
        None => fits(item, name),
    };
    match list_with(is_listed) {
        Some("harmless") => Risk::Harmless,
        Some(_) => Risk::Loads,
        None => Risk::Unlisted,
    }
}

/// Whether it holds a folder or an address, and so no flag. Setting such a variable is never a read.
pub(super) fn holds_a_place(name: &str) -> bool {
    list_with(|item| fits(item, name)) == Some("place")
}

fn list_with(is_listed: impl Fn(&str) -> bool) -> Option<&'static str> {
    let mut lines = TABLE
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(": "));
    lines
        .find(|(_, items)| items.split(' ').any(&is_listed))
        .map(|(list, _)| list)
}

/// Every variable that a line sets, however it does so.
#[derive(Default)]
pub(super) struct Bindings {
    /// How often each was set, and whether always to a number.
    seen: HashMap<String, (usize, bool)>,
}

impl Bindings {
    pub fn set(&mut self, name: &str, value: &Word, finding: &mut Finding) -> Risk {
        let (count, is_number) = self.seen.entry(name.into()).or_insert((0, true));
        *count += 1;
        *is_number &= value.number == Number::Yes;
        let risk = risk(name, value);
        if risk == Risk::Loads {
            finding.raise(Effect::Unknown, || {
                format!("setting {} can make programs run other code", brief(name))
            });
        }
        risk
    }

    pub fn is_set_once(&self, name: &str) -> bool {
        self.seen.get(name).is_some_and(|(count, _)| *count == 1)
    }

    pub fn is_number(&self, name: &str) -> bool {
        !is_set_by_bash(name) && self.seen.get(name).is_some_and(|(_, number)| *number)
    }
}
