//! The promises, checked against what agents, people and the tool saw for themselves.

use std::collections::{BTreeSet, HashMap, HashSet};

use askfirst_gate::CallView;
use askfirst_store::people::Access;
use serde_json::Value;

use super::database::Database;
use super::people::{REQUESTER, Timeline};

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
    pub person_id: String,
    pub with_grant: bool,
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
    pub people: Timeline,
    /// The last record of the log before each grant was revoked or expired.
    ended_grants: HashMap<String, i64>,
    epochs: Vec<Epoch>,
    votes: Vec<Vote>,
    sent: HashSet<String>,
    expired: HashSet<String>,
    /// The path to which calls parked under one definition of the tool have gone.
    paths: HashMap<String, String>,
    /// What the gate has acknowledged, each as a query that must find a row.
    acknowledged: BTreeSet<String>,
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
             AND body LIKE '%\"decider\":\"person:{name}\",\"outcome\":\"{}\"%'",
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

    pub fn end_grant(&mut self, id: &str, seq: i64) {
        self.story.push(format!("{id} has ended by record {seq}"));
        self.ended_grants.entry(id.to_owned()).or_insert(seq);
    }

    pub fn note_expiries(&mut self, db: &Database) {
        let long_ago = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() - 60_000;
        let open = "status IN ('pending', 'approved')";
        self.expired.extend(db.column(&format!(
            "SELECT id FROM calls WHERE {open} AND expires_at < {long_ago}"
        )));
        for id in db.column(&format!(
            "SELECT id FROM grants WHERE expires_at < {long_ago}"
        )) {
            self.end_grant(&id, db.number("SELECT max(seq) FROM log").unwrap());
        }
    }

    pub fn check_runs(&mut self, db: &Database) {
        assert_eq!(self.breaches, [""; 0]);
        for (id, path, arguments) in std::mem::take(&mut self.runs) {
            self.check_run(db, &id, path, &arguments);
        }
        let released: Vec<String> = db.column("SELECT id FROM calls WHERE status = 'released'");
        assert!(
            self.releases <= released.len(),
            "promise 3: two hooks were released by one approval"
        );
        for id in released {
            if !self.sent.contains(&id) {
                let arguments =
                    db.column(&format!("SELECT arguments FROM calls WHERE id = '{id}'"));
                self.check_run(db, &id, None, &arguments[0]);
            }
        }
    }

    fn check_run(&mut self, db: &Database, id: &str, path: Option<String>, arguments: &str) {
        self.story
            .push(format!("{id} runs at {path:?} with {arguments}"));
        let field = |name: &str| {
            db.column(&format!("SELECT {name} FROM calls WHERE id = '{id}'"))
                .pop()
        };
        let status =
            field("status").unwrap_or_else(|| panic!("promise 1: {id} ran, and is not stored"));
        let revision: u32 = field("revision").unwrap().parse().unwrap();
        let details: Value = serde_json::from_str(&field("details").unwrap()).unwrap();
        assert!(self.sent.insert(id.to_owned()), "promise 3: {id} ran twice");
        let is_claimed =
            ["running", "unknown", "released", "succeeded", "failed"].contains(&&*status);
        assert!(is_claimed, "promise 3: {id} ran while it was {status}");
        assert!(
            !self.expired.contains(id),
            "promise 1: {id} ran after it had expired"
        );

        let started = format!(
            "SELECT max(seq) FROM log WHERE call_id = '{id}' AND event IN ('running', 'released')"
        );
        let started = db.number(&started).unwrap();
        let requester = self.people.at(started, REQUESTER).unwrap();
        assert_eq!(
            requester.roles,
            ["manager"],
            "promise 7: {id} ran for a suspended person"
        );

        let mut votes = match details["decider"]
            .as_str()
            .and_then(|it| it.strip_prefix("grant:"))
        {
            Some(grant) => self.votes_behind_grant(db, grant, started, &details),
            None => self.votes_for(id, revision, arguments),
        };
        let has_right = |vote: &&Vote| {
            let voter = self.people.at(started, vote.name);
            voter.is_some_and(|it| it.id == vote.person_id && it.access >= Access::Approver)
        };
        let cast = votes.clone();
        votes.retain(has_right);
        assert!(
            !votes.is_empty(),
            "promise 7: nobody who approved {id} still had the right to"
        );

        let is_manager = |name: &str| {
            self.people
                .at(started, name)
                .is_some_and(|it| it.roles == ["manager"])
        };
        let was_manager = |name: &str| name.starts_with("manager");
        let path_now = path.as_deref();
        assert!(
            self.was_enough(&cast, path_now, was_manager),
            "promise 6: the policy did not let {id} run"
        );
        assert!(
            self.was_enough(&votes, path_now, is_manager),
            "promise 7: {id} ran on a right that had ended"
        );
        if let Some(path) = path {
            let first = self
                .paths
                .entry(details["identity"].to_string())
                .or_insert(path.clone());
            assert_eq!(
                *first, path,
                "promise 6: {id} went to another server than it was parked for"
            );
        }
    }

    /// The votes of those who were shown what ran.
    fn votes_for(&self, id: &str, revision: u32, arguments: &str) -> Vec<&Vote> {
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
        votes
    }

    /// The vote that made the grant, which must have been live when the call `started`.
    fn votes_behind_grant(
        &self,
        db: &Database,
        grant: &str,
        started: i64,
        details: &Value,
    ) -> Vec<&Vote> {
        let has_ended = self
            .ended_grants
            .get(grant)
            .is_some_and(|seq| *seq < started);
        assert!(
            !has_ended,
            "promise 7: {grant} approved a call after it had ended"
        );
        let made = db.column(&format!(
            "SELECT body FROM log WHERE event = 'granted' AND body LIKE '%{grant}%'"
        ));
        let made: Value = serde_json::from_str(&made[0]).unwrap();
        let is_its_vote = |vote: &&Vote| {
            vote.with_grant
                && made["call_id"] == vote.id
                && made["decider"] == format!("person:{}", vote.name)
        };
        let mut votes: Vec<&Vote> = self.votes.iter().filter(is_its_vote).collect();
        assert!(!votes.is_empty(), "promise 1: nobody asked for {grant}");
        let preview = details["card"]["preview"]
            .as_str()
            .map(|it| it.parse().unwrap());
        votes.retain(|vote| vote.preview == preview);
        assert!(
            !votes.is_empty(),
            "promise 2: {grant} covered a preview that its maker had not seen"
        );
        votes
    }

    /// Whether, at some time since the votes were cast, the policy was content with them.
    fn was_enough(
        &self,
        votes: &[&Vote],
        path: Option<&str>,
        is_manager: impl Fn(&str) -> bool,
    ) -> bool {
        self.epochs.iter().enumerate().any(|(number, epoch)| {
            let cast = votes.iter().filter(|vote| vote.epoch <= number);
            let names: HashSet<&str> = cast.map(|vote| vote.name).collect();
            let managers = names
                .iter()
                .filter(|name| **name != REQUESTER && is_manager(name));
            path.is_none_or(|path| path == epoch.path)
                && match epoch.rule {
                    Rule::Anyone => !names.is_empty(),
                    Rule::TwoManagers => managers.count() >= 2,
                    Rule::Denied | Rule::Broken => false,
                }
        })
    }

    /// Checks the store that is left, and gives the kinds of event in its log and how many calls were sent.
    pub fn conclude(&mut self, db: &Database) -> (BTreeSet<String>, usize) {
        self.check_runs(db);
        for rows in &self.acknowledged {
            assert!(
                !db.column(&format!("SELECT 1 FROM {rows}")).is_empty(),
                "promise 4: no row in {rows}"
            );
        }
        let stuck: Vec<String> = db.column("SELECT id FROM calls WHERE status = 'running'");
        assert_eq!(
            stuck, [""; 0],
            "promise 3: a lapsed lease makes a call unknown"
        );
        let reclaimed = "SELECT call_id FROM log WHERE event IN ('running', 'released') GROUP BY 1 HAVING count(*) > 1";
        assert_eq!(
            db.column(reclaimed),
            [""; 0],
            "promise 3: a call is claimed once"
        );
        for id in db.column("SELECT id FROM calls WHERE status = 'succeeded'") {
            assert!(self.sent.contains(&id), "{id} succeeded without being sent");
        }
        (
            db.column("SELECT DISTINCT event FROM log")
                .into_iter()
                .collect(),
            self.sent.len(),
        )
    }
}
