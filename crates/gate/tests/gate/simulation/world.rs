//! The gates, the store, the policy file and the dice.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use askfirst_gate::internal::prelude::*;
use askfirst_gate::{Config, Desk, Gate, Location, Mode, Options};
use parking_lot::Mutex;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

use super::database::Database;
use super::promises::{Epoch, Record, Rule};
use super::tool::Tool;

/// Each gate is known by its place here.
const MODES: [Mode; 4] = [Mode::Serve, Mode::Serve, Mode::Stdio, Mode::Hook];
pub const HOOK: usize = 3;

pub struct Process {
    pub runtime: Runtime,
    pub gate: Gate,
}

pub struct World {
    pub dice: StdRng,
    /// Whether grants are made, and people's rights change.
    pub rights_move: bool,
    pub processes: [Option<Process>; 4],
    pub record: Arc<Mutex<Record>>,
    pub db: Database,
    /// An admin's, which no crash ends.
    pub desk: Desk,
    store: Location,
    tool: Tool,
    /// Waits for a gate's store without running that gate.
    pub outside: Runtime,
    folder: TempDir,
}

fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}

impl World {
    /// The store is a new SQLite file, unless one is given.
    pub fn new(seed: u64, store: Option<Location>) -> Self {
        // A crash here loses no page of memory, so a disk would only slow it down.
        let folder = TempDir::new_in("/dev/shm")
            .or_else(|_| TempDir::new())
            .unwrap();
        let store = store.unwrap_or(Location::Sqlite(folder.path().join("store.db")));
        let outside = runtime();
        let mut world = Self {
            desk: outside.block_on(Desk::open(store.clone())).unwrap(),
            dice: StdRng::seed_from_u64(seed),
            rights_move: true,
            processes: Default::default(),
            record: Arc::default(),
            db: Database::open(&store),
            store,
            tool: Tool::new(),
            outside,
            folder,
        };
        world.note(format!("seed {seed}"));
        world.add_people();
        world.begin(Epoch {
            rule: Rule::Anyone,
            path: "/pay",
            stock: 0,
        });
        (0..MODES.len()).for_each(|which| world.start(which));
        assert!(
            world.processes.iter().all(Option::is_some),
            "a gate did not start"
        );
        world
    }

    /// Gives the kinds of event in the log, and how many calls were sent.
    pub fn run(mut self, steps: u32) -> (BTreeSet<String>, usize) {
        for _ in 0..steps {
            self.step();
        }
        // In the end all gates die, and a new one finds what they left once every lease has lapsed.
        self.processes = Default::default();
        self.db.set_outage(false);
        self.observe();
        self.pass(Duration::from_secs(16));
        let verdict = self.outside.block_on(async {
            self.desk.store().settle_overdue().await?;
            self.desk.store().verify_log(None).await
        });
        assert_eq!(verdict.unwrap().problem, None);
        self.record.lock().conclude(&self.db)
    }

    fn step(&mut self) {
        let which = self.dice.random_range(0..MODES.len());
        let now = self.record.lock().now();
        match self.dice.random_range(0..1000) {
            0..8 => self.crash(which),
            8..11 => {
                let rule = *[Rule::Anyone, Rule::TwoManagers, Rule::Denied, Rule::Broken]
                    .choose(&mut self.dice)
                    .unwrap();
                let path = if self.dice.random_bool(0.25) {
                    "/elsewhere"
                } else {
                    now.path
                };
                self.begin(Epoch { rule, path, ..now });
            }
            11..22 if matches!(now.rule, Rule::Denied | Rule::Broken) => self.begin(Epoch {
                rule: Rule::Anyone,
                ..now
            }),
            22..28 => self.begin(Epoch {
                stock: now.stock + 1,
                ..now
            }),
            28..31 => self.pass(Duration::from_secs(16)),
            31 => self.pass(Duration::from_secs(25 * 3600)),
            32..36 => self.db.set_outage(true),
            36..90 => self.db.set_outage(false),
            90..200 if !self.tool.unanswered.is_empty() => {
                let index = self.dice.random_range(0..self.tool.unanswered.len());
                let status = [Some(500), None]
                    .get(self.dice.random_range(0..16))
                    .copied()
                    .unwrap_or(Some(200));
                self.tool.answer(index, status);
            }
            980..995 if self.rights_move => self.change_rights(),
            995.. => self.revoke_a_grant(),
            _ if self.processes[which].is_none() => self.start(which),
            200..330 => self.act(which),
            _ => self.advance(which),
        }
        self.observe();
    }

    /// Runs a gate's ready tasks, and lets its store do what they asked for.
    fn advance(&self, which: usize) {
        let Process { runtime, gate } = self.processes[which].as_ref().unwrap();
        runtime.block_on(tokio::task::yield_now());
        self.outside.block_on(gate.store().newest_event()).unwrap();
        self.outside.block_on(gate.store().flush()).ok();
    }

    fn start(&mut self, which: usize) {
        let (runtime, store) = (runtime(), self.store.clone());
        let gate = Config::load(self.path("askfirst.yaml")).and_then(|config| {
            runtime.block_on(Gate::open(config, store, Options::new(MODES[which])))
        });
        self.note(format!(
            "gate {which} starts: {:?}",
            gate.as_ref().map(drop)
        ));
        self.processes[which] = gate.ok().map(|gate| Process { runtime, gate });
    }

    /// Its tasks end where they stand. What they had handed to the store is committed, unless there is an outage.
    fn crash(&mut self, which: usize) {
        self.note(format!("gate {which} crashes"));
        self.processes[which] = None;
    }

    fn begin(&mut self, epoch: Epoch) {
        let is_new_policy = self.record.lock().begin(epoch);
        if !is_new_policy {
            return;
        }
        let url = self.tool.url();
        let mut rule = json!({"name": "guard", "tool": ["pay", "hand", "shell"], "then": "ask"});
        match epoch.rule {
            Rule::Anyone => {}
            Rule::TwoManagers => {
                rule["approvers"] = json!({"roles": ["manager"], "count": 2, "not_requester": true})
            }
            Rule::Denied => rule["then"] = json!("deny"),
            Rule::Broken => rule["then"] = json!("perhaps"),
        }
        let tools = json!({
            "pay": {"does": "write", "confirm": {"preview": "stock"},
                    "http": {"method": "POST", "url": format!("{url}{}", epoch.path)}},
            "stock": {"does": "read", "http": {"method": "GET", "url": format!("{url}/stock")}},
            "hand": {"does": "write"},
        });
        let suspension =
            json!({"name": "suspended", "when": "'suspended' in caller.roles", "then": "deny"});
        let policy =
            json!({"tools": tools, "rules": [rule, suspension], "approvals": {"notify": false}});
        std::fs::write(
            self.path("draft"),
            format!("# {}\n{policy}", self.dice.random::<u64>()),
        )
        .unwrap();
        // A gate waits for more of a file that has only just been written.
        let earlier = std::time::SystemTime::now() - Duration::from_secs(100);
        let draft = std::fs::File::open(self.path("draft")).unwrap();
        draft.set_modified(earlier).unwrap();
        std::fs::rename(self.path("draft"), self.path("askfirst.yaml")).unwrap();
    }

    /// Moves the store's clock on, by moving every deadline back.
    fn pass(&self, span: Duration) {
        let span = span.as_millis();
        self.note(format!("{span} ms pass"));
        self.db.write(&format!(
            "UPDATE calls SET due_at = due_at - {span}, expires_at = expires_at - {span}; \
             UPDATE grants SET expires_at = expires_at - {span}"
        ));
        self.record.lock().note_expiries(&self.db);
    }

    fn observe(&mut self) {
        let mut record = self.record.lock();
        for arrival in self.tool.receive(record.now().stock) {
            record
                .runs
                .push((arrival.id, Some(arrival.path), arrival.body));
        }
        record.check_runs(&self.db);
    }

    fn note(&self, what: String) {
        self.record.lock().story.push(what);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

impl Drop for World {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.record.lock().story.join("\n"));
        }
    }
}
