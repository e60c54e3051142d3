//! Real gates on one store, moved on a step at a time by seeded dice.
//!
//! Each gate has a runtime of its own, which runs only when the dice say so, and then only until its tasks next wait
//! for the store or the tool. Between any two such steps another gate may act, the gate may crash, the store may refuse
//! commits, the policy, the previewed state, a person's rights or a grant may change, and the clock may jump.
//!
//! A seed fixes these choices, but not the timing of the store's threads, so a failure prints all that happened.

mod actors;
mod database;
mod people;
mod promises;
mod tool;
mod world;

use std::collections::BTreeSet;

use database::Cluster;
use world::World;

const STEPS: u32 = 1200;

/// What the seeds must have led to between them, or they prove too little.
const EVENTS: &str = "voted approved rejected edited reopened vote_refused running succeeded failed unknown released \
                      expired withdrawn denied granted revoked vote_lapsed";

#[test]
fn the_promises_hold_on_sqlite() {
    let mut missing: BTreeSet<&str> = EVENTS.split(' ').collect();
    let (least, mut sent) = (crate::seeds(8).end, 0);
    for seed in 0..least + 100 {
        let (events, runs) = World::new(seed, None).run(STEPS);
        missing.retain(|event| !events.contains(*event));
        sent += runs;
        if seed + 1 >= least && missing.is_empty() {
            return println!("{} seeds sent {sent} calls", seed + 1);
        }
    }
    panic!("no seed led to {missing:?}");
}

#[test]
fn the_promises_hold_on_postgresql() {
    let cluster = Cluster::start();
    let mut sent = 0;
    for seed in crate::seeds(3) {
        let store = cluster.create_database(&format!("seed_{seed}"));
        sent += World::new(seed, Some(store)).run(STEPS).1;
    }
    assert!(sent > 0, "no call was sent");
}

/// Runs seeds on a store that changes a call behind the gates' backs, until a promise fails. Rights stand still, so
/// that it is not the promise about them that fails first.
fn sabotage(when: &str, change: &str) {
    run_with(&changing_calls(when, change), false);
}

fn changing_calls(when: &str, change: &str) -> String {
    format!("CREATE TRIGGER sabotage {when} BEGIN UPDATE calls SET {change} WHERE id = new.id; END")
}

fn run_with(trigger: &str, rights_move: bool) {
    for seed in 0..100 {
        let mut world = World::new(seed, None);
        world.rights_move = rights_move;
        world.db.run(trigger);
        world.run(STEPS);
    }
}

#[test]
#[should_panic(expected = "promise 1")]
fn a_call_that_approves_itself_is_noticed() {
    sabotage(
        "AFTER INSERT ON calls WHEN new.status = 'pending'",
        r#"status = 'approved', details = json_set(details, '$.decider', 'person:owner',
            '$.votes', json('[{"name":"owner","roles":[],"via":"store","at":0}]'))"#,
    );
}

#[test]
#[should_panic(expected = "promise 2")]
fn arguments_that_change_after_the_vote_are_noticed() {
    sabotage(
        "AFTER UPDATE ON calls WHEN new.status = 'approved'",
        r#"arguments = '{"n":0}'"#,
    );
}

#[test]
#[should_panic(expected = "promise 3")]
fn a_claim_that_does_not_hold_is_noticed() {
    sabotage(
        "AFTER UPDATE ON calls WHEN new.status = 'running'",
        "status = 'approved'",
    );
}

#[test]
#[should_panic(expected = "promise 4")]
fn a_rejection_that_is_lost_is_noticed() {
    sabotage(
        "AFTER UPDATE ON calls WHEN new.status = 'rejected'",
        "status = 'expired'",
    );
}

#[test]
#[should_panic(expected = "promise 5")]
fn a_call_that_a_stranger_can_answer_is_noticed() {
    sabotage("AFTER INSERT ON calls", "person = 'stranger'");
}

#[test]
#[should_panic(expected = "promise 6")]
fn a_call_that_runs_without_the_approvers_that_the_policy_wants_is_noticed() {
    let vote = |name| format!(r#"{{"name":"{name}","roles":[],"via":"store","at":0}}"#);
    let forged = format!(
        "details = json_set(details, '$.votes', json('[{},{}]'))",
        vote("a"),
        vote("b")
    );
    sabotage(
        "AFTER UPDATE ON calls WHEN new.details ->> '$.votes[0]' IS NOT NULL",
        &forged,
    );
}

#[test]
#[should_panic(expected = "promise 7")]
fn a_vote_that_outlives_its_voters_rights_is_noticed() {
    let forged = "details = replace(details, '\"via\":\"server\"', '\"via\":\"program\"')";
    run_with(&changing_calls("AFTER UPDATE ON calls", forged), true);
}

#[test]
#[should_panic(expected = "promise 7")]
fn a_grant_that_outlives_its_revocation_is_noticed() {
    run_with(
        "CREATE TRIGGER sabotage BEFORE DELETE ON grants BEGIN SELECT RAISE(IGNORE); END",
        true,
    );
}
