//! What SQL does.

use crate::{Effect, Part};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Postgres,
    Mysql,
    Sqlite,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub effect: Effect,
    /// The riskiest part; `None` for a read.
    pub part: Option<Part>,
    /// `None` where the text did not parse, so that nobody mistakes it for "no tables".
    pub facts: Option<Facts>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Facts {
    /// Unquoted names in lower case.
    pub tables: Vec<String>,
    /// In lower case, such as `select` or `drop`.
    pub verbs: Vec<String>,
}

/// Judges every statement in `text`. `described` gives the operator's word on a function, by its lower-case name.
pub fn inspect(_text: &str, _dialect: Dialect, _described: &dyn Fn(&str) -> Option<Effect>) -> Report {
    Report { effect: Effect::Unknown, part: None, facts: None }
}
