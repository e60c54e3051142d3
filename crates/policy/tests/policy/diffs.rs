//! What `diff` says of particular edits.

use askfirst_policy::{Diff, beyond_workspace, diff};

use crate::bind;

const TOOLS: &str = "{s: {orders_get: {}, orders_wipe: {destructiveHint: true}}}";

fn edit(policy: &str, old: &str, new: &str) -> Diff {
    diff(
        &bind(&policy.replace("HERE", old), TOOLS),
        &bind(&policy.replace("HERE", new), TOOLS),
    )
}

#[test]
fn a_loosening_comes_with_a_call() {
    let looser = edit(
        "tools: {q: {sql: text, dialect: sqlite}}\ntool_policy_defaults: {destructive: HERE, unknown: ask}",
        "ask",
        "allow",
    )
    .looser;
    let first = serde_json::to_value(&looser[0]).unwrap();
    assert_eq!(
        (&first["kind"], &first["tool"], &first["arguments"]["text"]),
        (&"decision".into(), &"q".into(), &"DROP TABLE t".into())
    );
    assert_eq!(
        (looser[0].before.as_str(), looser[0].after.as_str()),
        ("ask", "allow")
    );
}

#[test]
fn a_wider_pattern_names_a_tool_that_it_would_let_in() {
    let changes = edit(
        "servers: {s: {command: x, tools: [{match: HERE, read_only: true}]}}",
        "orders_*",
        "order*",
    );
    let looser: Vec<_> = changes
        .looser
        .iter()
        .map(|c| (c.kind, c.tool.as_deref().unwrap(), c.before.as_str()))
        .collect();
    assert_eq!(looser, [("future_tool", "orderexample", "hidden")]);
    assert!(changes.stricter.is_empty());
}

#[test]
fn each_edit_is_looser_one_way_only() {
    let rule = "tools: {run: {shell: line}, get: {does: read}}\ntool_policy_defaults: {default: ask}\nrules: [{name: r, tool: run, HERE}]";
    let card = "tools: {get: {does: read}, pay: {confirm: HERE}}";
    for (policy, strict, loose, kind) in [
        (
            rule,
            "command: 'git push*', then: deny",
            "command: 'git push origin*', then: deny",
            "decision",
        ),
        (
            rule,
            "command: 'cargo test*', then: approve",
            "command: 'cargo *', then: approve",
            "decision",
        ),
        (
            rule,
            "when: args.n < 5, then: approve",
            "then: approve",
            "decision",
        ),
        (
            rule,
            "then: approve, max: {count: 5, per: 1h}",
            "then: approve, max: {count: 6, per: 1h}",
            "max",
        ),
        (
            rule,
            "then: approve, max: {count: 5, per: 1h}",
            "then: approve, max: {count: 5, per: 1m}",
            "max",
        ),
        (
            rule,
            "then: approve, max: {count: 5, per: 1h}",
            "then: approve",
            "max",
        ),
        (
            rule,
            "when: args.n > 5, then: ask, approvers: {count: 2}",
            "when: args.n>5, then: ask",
            "approvers",
        ),
        (
            card,
            "{approvers: {roles: [a]}}",
            "{approvers: {roles: [a, b]}}",
            "approvers",
        ),
        (
            card,
            "{approvers: {not_requester: true}}",
            "true",
            "approvers",
        ),
        (
            card,
            "{preview: get}",
            "{preview: get, ignore: [/total]}",
            "preview",
        ),
        (card, "{preview: get}", "true", "preview"),
        (
            "approvals: {HERE}",
            "in_client: false",
            "in_client: true",
            "setting",
        ),
        ("log: {HERE}", "sync: true", "", "setting"),
        (
            "servers: {s: {command: x, HERE}}",
            "on_change: hide",
            "",
            "setting",
        ),
        ("servers: {HERE}", "", "s: {command: x}", "decision"),
        ("agents: {HERE}", "", "a: {}", "agent"),
        (
            "agents: {a: {members: [b, HERE]}, b: {}, c: {}}",
            "",
            "c",
            "setting",
        ),
    ] {
        let (forth, back) = (edit(policy, strict, loose), edit(policy, loose, strict));
        assert_eq!(
            forth.looser.first().map(|change| change.kind),
            Some(kind),
            "{loose}: {forth:#?}"
        );
        assert!(
            forth.stricter.is_empty() && back.looser.is_empty() && !back.stricter.is_empty(),
            "{strict}: {back:#?}"
        );
    }
}

#[test]
fn what_cannot_be_analysed_may_loosen() {
    let tangled: Vec<_> = ('a'..='n').map(|c| format!("'*{c}*'")).collect();
    for (policy, old, new) in [
        (
            "tools: {t: {}}\nrules: [{name: r, tool: t, when: args.n > HERE, then: deny}]",
            "100",
            "10",
        ),
        ("servers: {s: {command: HERE}}", "x", "y"),
        ("agents: {a: {}}\nmachines: {HERE}", "", "agent: a"),
        (
            &format!(
                "servers: {{s: {{command: x, deny: [{}, HERE]}}}}",
                tangled.join(",")
            ),
            "",
            "z",
        ),
    ] {
        assert_eq!(
            edit(policy, old, new)
                .looser
                .first()
                .map(|change| change.kind),
            Some("may_loosen"),
            "{policy}"
        );
        assert!(edit(policy, new, new).looser.is_empty());
    }
}

fn kinds(old: &str, new: &str, tools: &str) -> Vec<&'static str> {
    diff(&bind(old, tools), &bind(new, tools))
        .looser
        .iter()
        .map(|change| change.kind)
        .collect()
}

#[test]
fn the_order_of_patterns_is_part_of_a_policy() {
    let policy =
        "tool_policy_defaults: {destructive: ask}\nservers: {s: {command: x, behaviour: {HERE}}}";
    let looser = edit(
        policy,
        "'*_get': destroy, 'orders_*': read",
        "'orders_*': read, '*_get': destroy",
    )
    .looser;
    assert_eq!(
        (looser[0].tool.as_deref(), looser[0].after.as_str()),
        (Some("orders_get"), "allow")
    );
}

#[test]
fn a_name_that_passes_to_a_looser_server_is_reported() {
    let servers = |first: &str, second: &str| format!("servers: {{{first}, {second}}}");
    let (strict, open) = (
        "s: {command: x, tools: {confirm: [find*]}}",
        "t: {command: y}",
    );
    let (before, swapped) = (servers(strict, open), servers(open, strict));
    assert_eq!(
        kinds(&before, &swapped, "{s: {find: {}}, t: {find: {}}}")[0],
        "decision"
    );
    assert_eq!(kinds(&before, &swapped, "{s: {}, t: {}}"), ["may_loosen"]);
    assert_eq!(kinds(&swapped, &before, "{s: {}, t: {}}"), [""; 0]);

    let strict_prefixed = "s: {command: x, prefix: a_, tools: {confirm: [find]}}";
    for (other, expected) in [
        (open, &["may_loosen"][..]),
        ("t: {command: y, prefix: b_}", &[]),
    ] {
        assert_eq!(
            kinds(
                &servers(strict_prefixed, other),
                &servers(other, strict_prefixed),
                "{}"
            ),
            expected
        );
    }

    let hiding = "s: {command: x, tools: {confirm: [find*]}, deny: [find*]}";
    let expecting = "t: {command: y, tools: {read_only: [find*]}}";
    for (other, tools, expected) in [
        (expecting, "{s: {}, t: {}}", &["may_loosen"][..]),
        (open, "{s: {find: {}}}", &["may_loosen"]),
        (open, "{s: {find: {}}, t: {other: {}}}", &[]),
    ] {
        assert_eq!(
            kinds(&servers(strict, other), &servers(hiding, other), tools),
            expected,
            "{other} {tools}"
        );
    }
}

#[test]
fn a_removed_entry_no_longer_guards_what_a_hook_sees() {
    assert_eq!(
        kinds(
            "servers: {s: {command: x, tools: {confirm: [orders_wipe]}}}",
            "{}",
            TOOLS
        )[0],
        "may_loosen"
    );
    assert_eq!(kinds("servers: {s: {command: x}}", "{}", TOOLS), [""; 0]);
}

#[test]
fn patterns_for_the_servers_of_a_coding_agent_are_compared() {
    for (old, new) in [("gite*", "git*"), ("x*e", "x*"), ("a*eb", "a*b")] {
        let policy = "tool_policy_defaults: {default: ask, 'tool:HERE/push': allow}";
        assert_eq!(
            edit(policy, old, new)
                .looser
                .first()
                .map(|change| change.kind),
            Some("future_tool"),
            "{new}"
        );
        assert!(edit(policy, new, old).looser.is_empty(), "{new}");
    }
}

#[test]
fn named_tools_do_not_stand_in_for_the_rest() {
    let names = (1..30)
        .map(|length| "z".repeat(length))
        .chain(["example".to_owned()]);
    let named =
        Vec::from_iter(names.map(|name| format!("{{name: {name}, confirm: true}}"))).join(", ");
    let policy = format!("servers: {{s: {{command: x, tools: [{named}, HERE]}}}}");
    let [before, after] =
        ["", "{match: '*'}"].map(|more| bind(&policy.replace("HERE", more), "{s: {}}"));
    assert_eq!(
        diff(&before, &after)
            .looser
            .first()
            .map(|change| change.kind),
        Some("future_tool")
    );
}

#[test]
fn a_change_to_a_real_tool_is_told_once() {
    let policy = "servers: {s: {command: x}}\ntools: {pay: {}}\ntool_policy_defaults: {require_approval: [HERE]}";
    assert_eq!(
        Vec::from_iter(
            edit(policy, "pay", "")
                .looser
                .iter()
                .map(|change| change.kind)
        ),
        ["decision"]
    );
}

#[test]
fn a_developer_may_edit_an_agent_up_to_the_workspace_and_no_further() {
    let policy = "tools: {get: {does: read}, wipe: {does: destroy}, note: {}}\ntool_policy_defaults: {destructive: ask}\n\
                  agents: {free: {tool_policy: {destructive: allow}}, a: {HERE}}";
    for (old, new, allowed) in [
        ("", "tool_policy: {default: ask}", true),
        ("tool_policy: {default: deny}", "", true),
        ("tools: [get]", "tools: [get, note], memory: true", true),
        (
            "tool_policy: {destructive: allow}",
            "tool_policy: {destructive: allow}, instructions: Be brief.",
            true,
        ),
        ("tools: [get]", "tools: [get, wipe]", false),
        ("", "tool_policy: {'tool:wipe': allow}", false),
        (
            "",
            "rules: [{name: r, when: args.n < 5, then: approve}]",
            false,
        ),
        ("", "members: [free]", false),
    ] {
        let [before, after] = [old, new].map(|agent| bind(&policy.replace("HERE", agent), "{}"));
        let beyond = beyond_workspace(&before, &after, "a");
        assert_eq!(beyond.is_empty(), allowed, "{new}: {beyond:#?}");
    }
}

fn many(rule: &str) -> String {
    String::from_iter((0..300).map(|n| format!("- {}\n", rule.replace('N', &n.to_string()))))
}

#[test]
fn one_rule_among_many_is_the_only_change() {
    let policy = [
        "servers: {s: {command: x, tools: {allow: ['*']}}}\nrules:\n- {name: edited, when: HERE, then: deny}\n",
        &many("{when: 'has(args.a) && args.a == N', then: ask}"),
        &many("{when: 'has(args.b) && args.b == N', then: approve}"),
        &many("{tool: other_N, when: 'args.c == N', then: deny}"),
    ];
    let changes = edit(&policy.concat(), "args.n > 1", "args.n > 2");
    for changes in [changes.looser, changes.stricter] {
        assert!(
            changes
                .iter()
                .any(|it| it.tool.as_deref() == Some("orders_get"))
        );
        assert!(
            changes.iter().all(|it| it.why.contains("`edited`")),
            "{changes:#?}"
        );
    }
}

#[test]
fn an_example_that_one_of_many_rules_stops_is_not_shown_as_a_call() {
    let policy = [
        "tools: {t: {does: destroy}}\ntool_policy_defaults: {destructive: HERE}\nrules:\n",
        &many("{when: 'size(args) + 297 < N', then: deny}"),
    ];
    let looser = edit(&policy.concat(), "ask", "allow").looser;
    let kinds = looser.iter().filter(|it| it.tool.as_deref() == Some("t"));
    assert_eq!(Vec::from_iter(kinds.map(|it| it.kind)), ["may_loosen"]);
}
