//! The six promises, checked against what agents, people and the tool saw for themselves.

use std::collections::{BTreeSet, HashMap, HashSet};

use askfirst_gate::CallView;
use rusqlite::Connection;
use rusqlite::types::FromSql;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Anyone,
    TwoManagers,
    Denied,
    /// The file does not load.
    Broken,
}

/// A stretch of time in which neither the policy nor the previewed state changes.
#[derive(Debug, Clone, Copy)]
pub struct Epoch {
    pub rule: Rule,
    /// Where the tool `pay` is sent.
    pub path: &'static str,
    pub stock: u32,
}

/// An approval as its voter meant it, whether or not the gate took it.
#[derive(Debug)]
pub struct Vote {
    pub id: String,
    pub name: &'static str,
    pub revision: u32,
    pub arguments: String,
    pub preview: Option<u32>,
    pub epoch: usize,
}

#[derive(Default)]
pub struct Record {
    pub story: Vec<String>,
    pub breaches: Vec<String>,
    /// Calls that have been sent or claimed, and are not checked yet: the id, the path if any, and the arguments.
    pub runs: Vec<(String, Option<String>, String)>,
    /// How often a hook has told its host to go ahead.
    pub releases: usize,
    epochs: Vec<Epoch>,
    votes: Vec<Vote>,
    sent: HashSet<String>,
    expired: HashSet<String>,
    /// The path to which calls parked under one definition of the tool have gone.
    paths: HashMap<String, String>,
    /// What the gate has acknowledged, each as a query that must find a row.
    acknowledged: BTreeSet<String>,
}

pub fn column<T: FromSql>(db: &Connection, sql: &str) -> Vec<T> {
    db.prepare(sql)
        .unwrap()
        .query_map([], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

impl Record {
    pub fn now(&self) -> Epoch {
        *self.epochs.last().unwrap()
    }

    /// Says whether the policy differs from the one before.
    pub fn begin(&mut self, epoch: Epoch) -> bool {
        let is_new = self
            .epochs
            .last()
            .is_none_or(|last| (last.rule, last.path) != (epoch.rule, epoch.path));
        self.story
            .push(format!("epoch {}: {epoch:?}", self.epochs.len()));
        self.epochs.push(epoch);
        is_new
    }

    pub fn cast(&mut self, vote: Vote) {
        let vote = Vote {
            epoch: self.epochs.len() - 1,
            ..vote
        };
        self.story.push(format!("{vote:?}"));
        self.votes.push(vote);
    }

    pub fn parked(&mut self, call: &CallView) {
        self.story.push(format!(
            "{} {} by {} is {}",
            call.id, call.tool, call.door, call.status
        ));
        if call
            .explanation()
            .to_lowercase()
            .contains("askfirst approve")
        {
            self.breaches
                .push("promise 5: the agent is told how to approve".into());
        }
        // A denial stands without the store.
        if !call.status.is_settled() {
            self.acknowledged
                .insert(format!("calls WHERE id = '{}'", call.id));
        }
    }

    pub fn voted(&mut self, call: &CallView, name: &str) {
        self.story.push(format!(
            "{} is {} at revision {} after {name}",
            call.id, call.status, call.revision
        ));
        self.acknowledged.insert(format!(
            "log WHERE call_id = '{}' AND event IN ('voted', 'approved', 'rejected', 'edited') \
             AND body ->> 'decider' = 'person:{name}' AND body ->> 'outcome' = '{}'",
            call.id, call.status
        ));
        if call.status.is_settled() {
            self.ended(call);
        }
    }

    pub fn ended(&mut self, call: &CallView) {
        self.acknowledged.insert(format!(
            "calls WHERE id = '{}' AND status = '{}'",
            call.id, call.status
        ));
    }

    pub fn note_expiries(&mut self, db: &Connection) {
        let sql = "SELECT id FROM calls WHERE status IN ('pending', 'approved') AND expires_at < unixepoch() * 1000 - 60000";
        self.expired.extend(column(db, sql));
    }

    pub fn check_runs(&mut self, db: &Connection) {
        assert_eq!(self.breaches, [""; 0]);
        for (id, path, arguments) in std::mem::take(&mut self.runs) {
            self.check_run(db, &id, path, &arguments);
        }
        let released: Vec<String> = column(db, "SELECT id FROM calls WHERE status = 'released'");
        assert!(
            self.releases <= released.len(),
            "promise 3: two hooks were released by one approval"
        );
        for id in released {
            if !self.sent.contains(&id) {
                let arguments = column::<String>(
                    db,
                    &format!("SELECT arguments FROM calls WHERE id = '{id}'"),
                );
                self.check_run(db, &id, None, &arguments[0]);
            }
        }
    }

    fn check_run(&mut self, db: &Connection, id: &str, path: Option<String>, arguments: &str) {
        self.story
            .push(format!("{id} runs at {path:?} with {arguments}"));
        let sql = "SELECT status, revision, details ->> 'identity' FROM calls WHERE id = ?1";
        let row = db.query_row(sql, [id], |row| <(String, u32, String)>::try_from(row));
        let (status, revision, identity) =
            row.unwrap_or_else(|_| panic!("promise 1: {id} ran, and is not stored"));
        assert!(self.sent.insert(id.to_owned()), "promise 3: {id} ran twice");
        let is_claimed =
            ["running", "unknown", "released", "succeeded", "failed"].contains(&&*status);
        assert!(is_claimed, "promise 3: {id} ran while it was {status}");
        assert!(
            !self.expired.contains(id),
            "promise 1: {id} ran after it had expired"
        );

        let mut votes: Vec<&Vote> = self.votes.iter().filter(|vote| vote.id == id).collect();
        assert!(!votes.is_empty(), "promise 1: nobody approved {id}");
        votes.retain(|vote| vote.revision == revision && vote.arguments == arguments);
        assert!(
            !votes.is_empty(),
            "promise 2: nobody was shown revision {revision} of {id} with {arguments}"
        );
        let stock_since = |vote: &Vote| self.epochs[vote.epoch].stock..=self.now().stock;
        votes.retain(|vote| {
            vote.preview
                .is_none_or(|shown| stock_since(vote).contains(&shown))
        });
        assert!(
            !votes.is_empty(),
            "promise 2: the preview of {id} had changed before it was approved"
        );

        // At some time since the votes were cast, the policy must have been content with them.
        let is_content = |(number, epoch): (usize, &Epoch)| {
            let names: HashSet<&str> = votes
                .iter()
                .filter(|it| it.epoch <= number)
                .map(|it| it.name)
                .collect();
            path.as_ref().is_none_or(|path| path == epoch.path)
                && match epoch.rule {
                    Rule::Anyone => !names.is_empty(),
                    Rule::TwoManagers => {
                        names
                            .iter()
                            .filter(|name| name.starts_with("manager"))
                            .count()
                            >= 2
                    }
                    Rule::Denied | Rule::Broken => false,
                }
        };
        assert!(
            self.epochs.iter().enumerate().any(is_content),
            "promise 6: the policy did not let {id} run"
        );
        if let Some(path) = path {
            let first = self.paths.entry(identity).or_insert(path.clone());
            assert_eq!(
                *first, path,
                "promise 6: {id} went to another server than it was parked for"
            );
        }
    }

    /// Checks the store that is left, and gives the kinds of event in its log and how many calls were sent.
    pub fn conclude(&mut self, db: &Connection) -> (BTreeSet<String>, usize) {
        self.check_runs(db);
        for rows in &self.acknowledged {
            assert!(
                !column::<i64>(db, &format!("SELECT 1 FROM {rows}")).is_empty(),
                "promise 4: no row in {rows}"
            );
        }
        let stuck: Vec<String> = column(db, "SELECT id FROM calls WHERE status = 'running'");
        assert_eq!(
            stuck, [""; 0],
            "promise 3: a lapsed lease makes a call unknown"
        );
        let reclaimed = "SELECT call_id FROM log WHERE event IN ('running', 'released') GROUP BY 1 HAVING count(*) > 1";
        assert_eq!(
            column::<String>(db, reclaimed),
            [""; 0],
            "promise 3: a call is claimed once"
        );
        for id in column::<String>(db, "SELECT id FROM calls WHERE status = 'succeeded'") {
            assert!(self.sent.contains(&id), "{id} succeeded without being sent");
        }
        (
            column(db, "SELECT DISTINCT event FROM log")
                .into_iter()
                .collect(),
            self.sent.len(),
        )
    }
}
