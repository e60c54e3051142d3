//! What must hold of every policy. `ASKFIRST_SEEDS` sets how many are tried.

use std::collections::BTreeSet;

use askfirst_policy::{Catalogs, Policy, Workspace, beyond_workspace, diff};
use serde_json::{Value, json};

use crate::random::{Dice, PATTERNS, answers, at, bind};

/// Runs `check` on pairs of a policy and its edit; enough of them must say that they tested something.
fn for_pairs(
    edit: impl Fn(&mut Dice, &Value) -> Value,
    check: impl Fn(&Workspace, &Workspace, &str) -> bool,
) {
    let pair = |dice: &mut Dice| {
        let old = dice.policy();
        let new = edit(dice, &old);
        [old, new]
    };
    for_each_seed(pair, check);
}

fn for_each_seed(
    pair: impl Fn(&mut Dice) -> [Value; 2],
    check: impl Fn(&Workspace, &Workspace, &str) -> bool,
) {
    let seeds = std::env::var("ASKFIRST_SEEDS").map_or(150, |count| count.parse().unwrap());
    let telling = (0..seeds).filter(|seed| {
        let mut dice = Dice::new(*seed);
        let catalogs = dice.catalogs();
        let [old, new] = pair(&mut dice);
        let pair = bind(&old, &catalogs).zip(bind(&new, &catalogs));
        pair.is_some_and(|(a, b)| check(&a, &b, &format!("seed {seed}\n{old}\n{new}")))
    });
    assert!(telling.count() as u64 > seeds / 20);
}

fn loosened(old: &Workspace, new: &Workspace, agent: Option<&str>) -> BTreeSet<String> {
    let pairs = answers(old, agent).into_iter().zip(answers(new, agent));
    pairs
        .filter(|(before, after)| after.1 < before.1)
        .map(|(before, _)| before.0)
        .collect()
}

fn add_a_guard(dice: &mut Dice, policy: &Value) -> Value {
    let (name, own, rule) = (
        json!(dice.name()),
        json!(dice.pick(&PATTERNS)),
        dice.rule(&["ask", "deny"]),
    );
    let (path, item) = dice.pick(&[
        ("/tool_policy_defaults/deny", &name),
        ("/tool_policy_defaults/require_approval", &name),
        ("/agents/g/tool_policy/deny", &name),
        ("/agents/g/tool_policy/require_approval", &name),
        ("/servers/s/deny", &own),
        ("/rules", &rule),
        ("/agents/g/rules", &rule),
    ]);
    let mut policy = policy.clone();
    let list = at(&mut policy, path);
    *list = list
        .as_array()
        .into_iter()
        .flatten()
        .chain([item])
        .cloned()
        .collect();
    policy
}

#[test]
fn adding_a_deny_or_an_ask_never_loosens_and_diff_agrees() {
    for_pairs(add_a_guard, |old, new, case| {
        for agent in [None, Some("g")] {
            assert_eq!(loosened(old, new, agent), BTreeSet::new(), "{case}");
        }
        let changes = diff(old, new);
        assert!(changes.looser.is_empty(), "{case}\n{:#?}", changes.looser);
        !changes.stricter.is_empty()
    });
}

#[test]
fn diff_misses_no_loosening_even_of_tools_that_it_is_not_shown() {
    for_pairs(
        |dice, policy| dice.edit(policy, "/"),
        reports_each_loosening,
    );
}

#[test]
fn diff_misses_no_loosening_among_many_rules_that_stay() {
    let pair = |dice: &mut Dice| {
        let old = dice.policy();
        let within = dice.pick(&["/", "/rules"]);
        let mut pair = [dice.edit(&old, within), old];
        let stay = dice.similar_rules();
        for policy in &mut pair {
            at(policy, "/rules")
                .as_array_mut()
                .unwrap()
                .extend(stay.clone());
        }
        pair
    };
    for_each_seed(pair, reports_each_loosening);
}

fn reports_each_loosening(old: &Workspace, new: &Workspace, case: &str) -> bool {
    let blind =
        |workspace: &Workspace| Workspace::bind(workspace.policy().clone(), Catalogs::new());
    let (shown, unshown) = (diff(old, new).looser, diff(&blind(old), &blind(new)).looser);
    let mut telling = false;
    for agent in [None, Some("g")] {
        for own in loosened(old, new, agent) {
            let seen = new
                .name_of(agent, "s", &own)
                .map_or(own.clone(), |name| name.to_string());
            assert!(
                shown
                    .iter()
                    .any(|c| c.agent.as_deref() == agent && c.tool.as_ref() == Some(&seen)),
                "{agent:?} {own}: {case}"
            );
            let server = (own != "c").then_some("s");
            assert!(
                unshown
                    .iter()
                    .any(|c| c.agent.as_deref() == agent && c.server.as_deref() == server),
                "{agent:?} {own}: {case}"
            );
            telling = true;
        }
    }
    for change in shown.iter().filter(|change| change.kind == "decision") {
        let request = json!({
            "tool": change.tool, "arguments": change.arguments, "agent": change.agent,
            "roles": change.roles, "tainted": change.tainted, "direct": change.direct,
        });
        assert_eq!(
            crate::outcome(&crate::decide(new, request)),
            change.after,
            "{change:?}: {case}"
        );
    }
    telling
}

#[test]
fn no_edit_of_an_agent_gets_past_the_workspace_unreported() {
    for_pairs(
        |dice, policy| (0..5).fold(policy.clone(), |policy, _| dice.edit(&policy, "/agents")),
        |old, new, case| {
            let (before, after, shared) = (
                answers(old, Some("g")),
                answers(new, Some("g")),
                answers(new, None),
            );
            let beyond =
                (0..after.len()).any(|n| after[n].1 < before[n].1 && after[n].1 < shared[n].1);
            assert!(
                !beyond || !beyond_workspace(old, new, "g").is_empty(),
                "{case}"
            );
            beyond
        },
    );
}

#[test]
fn an_unpacked_policy_is_the_same_policy() {
    for_pairs(
        |_, policy| policy.clone(),
        |loaded, _, case| {
            let policy = Policy::unpack(&loaded.policy().pack().unwrap(), &|_| None).unwrap();
            assert_eq!(policy.document(), loaded.policy().document(), "{case}");
            let unpacked = Workspace::bind(policy, loaded.catalogs().clone());
            for agent in [None, Some("g")] {
                assert_eq!(answers(&unpacked, agent), answers(loaded, agent), "{case}");
            }
            true
        },
    );
}
