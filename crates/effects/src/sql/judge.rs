//! Judges statements one by one, and keeps the riskiest part.

use std::collections::BTreeSet;
use std::ops::Range;

use super::calls::{Call, Calls};
use super::engine::{Action, Builtin};
use super::rules::Inner;
use super::token::{Token, is_at};
use super::tree::{self, Role, Verb};
use super::{Dialect, Facts, Report};
use crate::Effect;
use crate::riskiest::Riskiest;

/// As in `SET STATEMENT … FOR EXPLAIN …`.
const MAX_WRAPPERS: usize = 4;
const UNPARSED: &str = "it does not parse, or is too large or too deeply nested";

pub(super) struct Judge<'j> {
    calls: Calls<'j>,
    /// The statement being judged, as written.
    statement: &'j str,
    /// Set inside an `EXPLAIN` that does not run its statement.
    planning: bool,
    riskiest: Riskiest,
    /// The `BEGIN` of a transaction that this text has not yet ended.
    open: Option<&'j str>,
    /// A statement that acts on a transaction from before this text.
    foreign: Option<&'j str>,
    parsed: bool,
    tables: BTreeSet<String>,
    verbs: Vec<String>,
}

impl<'j> Judge<'j> {
    pub fn new(calls: Calls<'j>) -> Self {
        Judge {
            calls,
            statement: "",
            planning: false,
            riskiest: Riskiest::new(),
            open: None,
            foreign: None,
            parsed: true,
            tables: BTreeSet::new(),
            verbs: Vec::new(),
        }
    }

    pub fn add(&mut self, written: &'j str, tokens: &[Token<'_>]) {
        self.statement = written;
        self.planning = false;
        self.statement(tokens, MAX_WRAPPERS);
    }

    pub fn add_unreadable(&mut self, written: &'j str, why: &str) {
        self.statement = written;
        self.opaque(why);
    }

    pub fn report(mut self) -> Report {
        // Ending or holding a transaction can at worst destroy, so it need not hide a DROP beside it.
        if self.riskiest.effect < Effect::Destroy
            && let Some(statement) = self.foreign.or(self.open)
        {
            self.statement = statement;
            self.note(
                Effect::Unknown,
                "the transaction does not both begin and end in this text",
            );
        }
        Report {
            effect: self.riskiest.effect,
            part: self.riskiest.part(),
            facts: self.parsed.then(|| Facts {
                tables: self.tables.into_iter().collect(),
                verbs: self.verbs,
            }),
        }
    }

    fn statement(&mut self, tokens: &[Token<'_>], wrappers: usize) {
        let found = self.calls.engine.statements.find(tokens, 0);
        let (Some((outcome, found)), Some(first)) = (found, tokens.first()) else {
            return self.query("", tokens);
        };
        self.verb(&first.text);
        self.tables(tokens, found.tables);
        match outcome.action {
            Action::Does(effect) => self.runs(effect, outcome.why),
            Action::Opaque | Action::Query => self.opaque(outcome.why),
            Action::Plans => self.planning = true,
            Action::Begins | Action::Ends | Action::Within if self.planning => {}
            Action::Begins if self.open.is_none() => self.open = Some(self.statement),
            Action::Ends if self.open.is_some() => self.open = None,
            Action::Within if self.open.is_some() => {}
            Action::Begins | Action::Ends | Action::Within => {
                self.foreign.get_or_insert(self.statement);
            }
        }
        let Some((kind, range)) = found.inner else {
            return;
        };
        let inner = tokens.get(range).unwrap_or_default();
        match (kind, wrappers.checked_sub(1)) {
            (Inner::Statement, Some(wrappers)) => self.statement(inner, wrappers),
            (Inner::Statement, None) => self.opaque(UNPARSED),
            (Inner::Query, _) => self.query("", inner),
            (Inner::Filter, _) => self.query("select 1", inner),
            (Inner::Definition, _) => self.definition(inner),
        }
    }

    /// A `SELECT`, `INSERT`, `UPDATE`, `DELETE` or `MERGE`, with all that is nested in it.
    fn query(&mut self, prefix: &'static str, tokens: &[Token<'_>]) {
        let engine = self.calls.engine;
        let head = tokens.first().map_or("", |first| &first.text);
        let known = ["select", "with", "values", "table", "(", "where"].contains(&head)
            || ["insert", "replace", "update", "delete", "merge"].contains(&head);
        if !known {
            return self.opaque("it is no statement that the judge knows");
        }
        let Some(tree) = tree::walk(engine, prefix, tokens) else {
            return self.opaque(UNPARSED);
        };
        for verb in tree.verbs {
            let (word, effect, why) = match verb {
                Verb::Select => ("select", Effect::Read, ""),
                Verb::Insert => ("insert", Effect::Write, "INSERT adds rows"),
                Verb::Merge => ("merge", Effect::Write, "MERGE adds rows"),
                Verb::Update => ("update", Effect::Destroy, "UPDATE overwrites rows"),
                Verb::Delete => ("delete", Effect::Destroy, "DELETE removes rows"),
            };
            self.verb(word);
            self.runs(effect, why);
        }
        self.tables(tokens, tree.tables);

        let mut next_clause = 0;
        for (at, role) in tree.roles.into_iter().enumerate() {
            if let Some(call) = self.calls.at(tokens, at, role) {
                self.call(&call);
            }
            if engine.dialect == Dialect::Sqlite && inserts_into_own_name(tokens, at) {
                self.runs(
                    Effect::Destroy,
                    "a full-text table takes this for a command, such as 'delete-all'",
                );
            }
            if at >= next_clause {
                next_clause = self.clause(tokens, at);
            }
        }
    }

    /// Judges any clause that starts at `at`, and returns where the next may start.
    fn clause(&mut self, tokens: &[Token<'_>], at: usize) -> usize {
        let Some((outcome, found)) = self.calls.engine.clauses.find(tokens, at) else {
            return at + 1;
        };
        match outcome.action {
            // MySQL evaluates constant subqueries while it plans.
            Action::Does(Effect::Write | Effect::Unknown)
                if self.calls.engine.dialect == Dialect::Mysql && self.planning =>
            {
                self.note(Effect::Unknown, outcome.why);
            }
            Action::Does(effect) if self.planning && effect == Effect::Unknown => {}
            Action::Does(effect) => self.runs(effect, outcome.why),
            _ => self.opaque(outcome.why),
        }
        if outcome.action == Action::Does(Effect::Destroy) {
            for verb in ["update", "delete", "replace"] {
                if (at..found.end).any(|at| is_at(tokens, at, verb)) {
                    self.verb(verb);
                }
            }
        }
        self.tables(tokens, found.tables);
        found.end
    }

    /// Defaults, checks and index expressions run on existing rows now, or on new ones later.
    fn definition(&mut self, tokens: &[Token<'_>]) {
        let engine = self.calls.engine;
        let mut at = 0;
        while at < tokens.len() {
            let Some((outcome, found)) = engine.definitions.find(tokens, at) else {
                // MySQL allows no stored function here, and its key syntax looks like calls.
                if let Some(call) = self.calls.at(tokens, at, Role::Unseen)
                    && (call.effect.is_some() || engine.dialect != Dialect::Mysql)
                {
                    self.call(&call);
                }
                at += 1;
                continue;
            };
            match outcome.action {
                Action::Query => {
                    while at > 0 && is_at(tokens, at - 1, "(") {
                        at -= 1;
                    }
                    return self.query("", tokens.get(at..).unwrap_or_default());
                }
                Action::Does(effect) => self.runs(effect, outcome.why),
                _ => self.opaque(outcome.why),
            }
            self.tables(tokens, found.tables);
            at = found.end;
        }
    }

    /// A qualified name is listed both whole and bare, so that a rule on either spelling sees it.
    fn tables(&mut self, tokens: &[Token<'_>], names: Vec<Range<usize>>) {
        for name in names {
            let parts = tokens.get(name).unwrap_or_default();
            let bare = parts.last().map(|last| last.text.to_lowercase());
            if let Some(call) = bare.as_deref().and_then(|bare| self.calls.as_table(bare)) {
                self.call(&call);
            }
            self.tables.extend(bare);
            if let [.., schema, _, table] = parts {
                let whole = format!("{}.{}", schema.text, table.text);
                self.tables.insert(whole.to_lowercase());
            }
        }
    }

    fn verb(&mut self, verb: &str) {
        if !self.verbs.iter().any(|known| known == verb) {
            self.verbs.push(verb.to_owned());
        }
    }

    /// Counts even under `EXPLAIN`, since planners evaluate some functions. PostgreSQL's spares its own that write.
    fn call(&mut self, call: &Call) {
        let engine = self.calls.engine;
        let effect = call.effect.unwrap_or(Effect::Unknown);
        let spared = self.planning
            && engine.dialect == Dialect::Postgres
            && matches!(
                engine.functions.get(call.name.as_str()),
                Some(Builtin::Function(Effect::Write | Effect::Destroy))
            );
        if effect != Effect::Read && !spared {
            self.note(effect, &call.why());
        }
    }

    /// An effect that comes only from running the statement.
    fn runs(&mut self, effect: Effect, why: &str) {
        if !self.planning || effect == Effect::Unknown {
            self.note(effect, why);
        }
    }

    fn opaque(&mut self, why: &str) {
        self.parsed = false;
        self.note(Effect::Unknown, why);
    }

    fn note(&mut self, effect: Effect, why: &str) {
        if effect != Effect::Read {
            self.riskiest.note(effect, self.statement, why);
        }
    }
}

/// `INTO docs (docs, …)`, where `at` is the parenthesis.
fn inserts_into_own_name(tokens: &[Token<'_>], at: usize) -> bool {
    let Some((open, before)) = tokens
        .get(..=at)
        .and_then(<[_]>::split_last)
        .filter(|(open, _)| open.is("("))
    else {
        return false;
    };
    let before = match before {
        [before @ .., word, _] if word.is("as") => before,
        _ => before,
    };
    let table = match before {
        [.., into, table] | [.., into, _, _, table] if into.is("into") => table,
        _ => return false,
    };
    let columns = tokens.get(at..at + open.reach).unwrap_or_default();
    columns
        .iter()
        .any(|column| column.text.eq_ignore_ascii_case(&table.text))
}
