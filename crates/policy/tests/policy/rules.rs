//! Inspectors, and steps 4 and 5.

use askfirst_policy::{Category, Decision, Effect, Pattern, Request, Verdict, Workspace};
use serde_json::{Value, json};

use crate::{bind, decide, outcome};

fn shell(rest: &str) -> Workspace {
    bind(
        &format!("tools: {{run: {{shell: line}}, other: {{}}}}\n{rest}"),
        "{}",
    )
}

fn expect_lines(workspace: &Workspace, cases: &[(&str, &str)]) {
    for (line, expect) in cases {
        let decision = decide(
            workspace,
            json!({"tool": "run", "arguments": {"line": line}}),
        );
        assert_eq!(
            outcome(&decision),
            *expect,
            "{line}: {:#?}",
            decision.because
        );
    }
}

/// What `when` comes to: `Some` of its value, or `None` where it fails.
fn holds(when: &str, arguments: Value) -> Option<bool> {
    let answer = |then: &str, default: &str| {
        let policy = json!({"tools": {"t": {}}, "tool_policy_defaults": {"default": default}, "rules": [{"when": when, "then": then}]});
        let request =
            json!({"tool": "t", "arguments": arguments, "caller": "manager", "roles": ["lead"]});
        decide(&bind(&policy.to_string(), "{}"), request).decision
    };
    let (tightens, approves) = (
        answer("deny", "allow") == Verdict::Deny,
        answer("approve", "ask") == Verdict::Allow,
    );
    assert!(tightens || !approves);
    (tightens == approves).then_some(approves)
}

#[test]
fn a_denied_command_is_found_wherever_it_is_nested() {
    let workspace = shell("rules: [{name: keep, command: 'terraform destroy*', then: deny}]");
    expect_lines(
        &workspace,
        &[
            ("cd infra && terraform destroy", "deny"),
            ("ls\nterraform destroy -auto-approve", "deny"),
            ("echo $(terraform destroy)", "deny"),
            ("sh -c 'terraform destroy'", "deny"),
            ("echo 'terraform destroy'", "allow"),
            ("echo 'never closed", "ask"),
        ],
    );
    assert_eq!(
        outcome(&decide(&workspace, json!({"tool": "other"}))),
        "allow"
    );
}

#[test]
fn a_command_that_cannot_be_worked_out_asks() {
    expect_lines(
        &shell("rules: [{name: push, command: 'git push*', then: ask}]"),
        &[
            ("git --no-pager -C app push", "ask"),
            ("env A=1 /usr/bin/git -C app push", "ask"),
            ("$G push", "ask"),
            ("git log --grep push", "allow"),
        ],
    );
    let no_inspector = shell("rules: [{name: rm, tool: other, command: 'rm*', then: deny}]");
    assert_eq!(
        outcome(&decide(&no_inspector, json!({"tool": "other"}))),
        "ask"
    );
}

#[test]
fn an_approved_command_carries_only_local_reads_along() {
    let workspace = shell(
        "tool_policy_defaults: {default: ask}\nrules: [{name: tests, command: 'cargo test*', then: approve}]",
    );
    expect_lines(
        &workspace,
        &[
            ("cargo test --all", "allow"),
            ("cd app && cargo test 2>&1 | tail -5", "allow"),
            ("cargo test && cargo publish", "ask"),
            ("cargo test $(rm -r x)", "ask"),
            ("cargo test > ~/.profile", "ask"),
            ("sudo cargo test", "ask"),
            ("LD_PRELOAD=./x.so cargo test", "ask"),
            ("cargo test; curl https://example.com", "ask"),
            ("ls", "ask"),
        ],
    );
    let decision = decide(
        &workspace,
        json!({"tool": "run", "arguments": {"line": "git push origin"}}),
    );
    assert!(
        decision.covered_by(&Pattern::new("git push*"))
            && !decision.covered_by(&Pattern::new("git pull*"))
    );
}

#[test]
fn only_what_is_known_to_read_is_a_read() {
    let workspace = bind(
        "tools: {q: {sql: text, dialect: postgres, functions: {Total: read}}, any: {sql: text}}\nlimits: {inspector_text: 100}",
        "{}",
    );
    let does = |tool, arguments: &str| {
        workspace
            .decide(&Request {
                tool,
                arguments,
                ..Request::default()
            })
            .unwrap()
            .does
    };
    for (text, read) in [
        ("/* r */ DELETE FROM pets", false),
        (
            "WITH d AS (DELETE FROM pets RETURNING *) SELECT * FROM d",
            false,
        ),
        ("SELECT nextval('n')", false),
        ("SELECT 'drop table'", true),
        ("SELECT total(1)", true),
    ] {
        assert_eq!(
            does("q", &json!({"text": text}).to_string()) == Some(Effect::Read),
            read,
            "{text}"
        );
    }
    let long = json!({"text": format!("SELECT 1{}", " ".repeat(100))}).to_string();
    for arguments in [
        "",
        "[]",
        r#"{"text": 1}"#,
        r#"{"Text": "SELECT 1"}"#,
        r#"{"text": "SELECT 1", "text": "DROP TABLE t"}"#,
        r#"{"text": "SELECT 1", "TEXT": "DROP TABLE t"}"#,
        &long,
    ] {
        assert_eq!(does("q", arguments), Some(Effect::Unknown), "{arguments}");
    }
    assert_eq!(does("any", r#"{"text": "SELECT 1"}"#), Some(Effect::Read));
    assert_ne!(
        does("any", r#"{"text": "SELECT 1 /*! ; DROP TABLE t */"}"#),
        Some(Effect::Read)
    );
    let drop = decide(
        &workspace,
        json!({"tool": "q", "arguments": {"text": "SELECT 1; DROP TABLE t"}}),
    );
    assert_eq!(drop.category, Some(Category::Destructive));
    assert!(drop.sql_verbs.unwrap().contains(&"drop".into()));
    assert!(
        drop.part
            .is_some_and(|part| part.argument == "text" && part.text.starts_with("DROP TABLE t"))
    );
}

#[test]
fn facts_of_text_that_does_not_parse_are_errors() {
    let workspace = bind(
        "tools: {q: {sql: text, dialect: sqlite}}\nrules: [{name: pay, when: \"'salary' in sql.tables\", then: deny}]",
        "{}",
    );
    let answers = ["SELECT * FROM pets", "SELECT * FROM \"Salary\"", "SELEC"].map(|text| {
        outcome(&decide(
            &workspace,
            json!({"tool": "q", "arguments": {"text": text}}),
        ))
    });
    assert_eq!(answers, ["allow", "deny", "deny"]);
    let workspace = shell(
        "rules: [{name: env, when: \"shell.paths.exists(p, p.endsWith('.env'))\", then: deny}]",
    );
    expect_lines(
        &workspace,
        &[
            ("cat app/.env", "deny"),
            ("cat README", "allow"),
            ("cat '", "deny"),
        ],
    );
}

#[test]
fn conditions_see_the_call() {
    let arguments = json!({"n": 7, "price": 2.5, "to": "A@Example.com", "items": [{"n": 1}, {"n": 2}], "id": 9007199254740993_u64});
    for (when, expect) in [
        ("args.n + 1 == 8 && args.price < 3", Some(true)),
        ("args.n > 7.5", Some(false)),
        ("args.id == 9007199254740992", Some(false)),
        (
            "args.to.lowerAscii().matches('@example[.]com$')",
            Some(true),
        ),
        ("args.to.matches('(?i)@EXAMPLE')", Some(true)),
        ("args.to.matches('@example')", Some(false)),
        ("args.to.matches('^Example')", Some(false)),
        ("args.to.matches('nobody|ample')", Some(true)),
        ("args.to.matches('(nobody)?')", Some(true)),
        (
            "matches(args.to, '[.]com$') && !args.to.matches('[.]org$')",
            Some(true),
        ),
        ("args.n.matches('7')", None),
        ("args.to.split('@')[1] == 'Example.com'", Some(true)),
        ("args.items.map(i, i.n).all(n, n < args.n)", Some(true)),
        ("has(args.none) && args.none > 1", Some(false)),
        ("type(args.n) == int", Some(true)),
        (
            "caller.name == 'manager' && 'lead' in caller.roles",
            Some(true),
        ),
        (
            "[tool, server, agent, category] == ['t', '', '', 'undeclared'] && does == null && !outside && !tainted",
            Some(true),
        ),
        ("args.none > 1", None),
        ("args.n", None),
        ("args.n / 0 == 1", None),
        ("size(sql.tables) == 0", None),
    ] {
        assert_eq!(holds(when, arguments.clone()), expect, "{when}");
    }
}

#[test]
fn a_condition_that_would_cost_too_much_fails_instead() {
    let list = |length: usize| json!({"a": (0..length).collect::<Vec<_>>(), "limit": -1});
    let nested = "args.a.all(x, args.a.all(y, args.a.all(z, x + y + z >= 0)))";
    assert_eq!(holds(nested, list(10)), Some(true));
    assert_eq!(holds(nested, list(1000)), None);
    assert_eq!(holds("args.a.all(x, x in args.a)", list(20_000)), None);
    assert_eq!(
        holds("args.a.map(x, args.a).size() > 0", list(20_000)),
        None
    );
    assert_eq!(
        holds("args.a.all(x, x > args.limit)", list(20_000)),
        Some(true)
    );
    assert_eq!(
        holds(
            "args.s.split('').all(x, args.s.contains(x))",
            json!({"s": "a".repeat(100_000)})
        ),
        None
    );
}

#[test]
fn the_gate_can_tell_what_answered_an_ask() {
    let workspace = bind(
        "tools: {pay: {}, wire: {confirm: {approvers: {roles: [manager], count: 2}}}}
tool_policy_defaults: {require_approval: [pay]}
rules:
  - {name: few, then: approve, max: {count: 2, per: 1h}}
  - {name: large, tool: wire, then: ask, approvers: {not_requester: true}, reason: Wires are checked.}",
        "{}",
    );
    let pay = decide(&workspace, json!({"tool": "pay", "no_approver": true}));
    assert_eq!((pay.verdict, pay.decision), (Verdict::Ask, Verdict::Allow));
    assert_eq!(
        (
            pay.approve_rules[0].key.as_str(),
            pay.approve_rules[0].max.as_ref().unwrap().count.unwrap()
        ),
        ("workspace:rule:few", 2)
    );
    assert_eq!(pay.without_approve_rules().decision, Verdict::Deny);
    let wire = decide(&workspace, json!({"tool": "wire"}));
    assert_eq!((wire.decision, wire.approvers().count()), (Verdict::Ask, 2));
    assert!(wire.reason_for_agent().ends_with("; Wires are checked."));
}

fn decide_text(workspace: &Workspace, tool: &str, arguments: &str) -> Decision {
    let query = format!(r#"{{"tool": "{tool}", "arguments": {arguments}}}"#);
    workspace
        .explain(&serde_json::from_str(&query).unwrap())
        .unwrap()
}

#[test]
fn the_agent_is_told_when_a_rule_holds_only_because_it_failed() {
    let workspace = bind(
        "tools: {pay: {}}\nrules: [{when: args.amount > 100, then: deny, reason: Too much.}]",
        "{}",
    );
    let told = |arguments| decide_text(&workspace, "pay", arguments).reason_for_agent();
    assert_eq!(told(r#"{"amount": 101}"#), "Too much.");
    assert!(told(r#"{"amount": 1, "note": "\ud800"}"#).contains("half a surrogate pair"));
}

#[test]
fn a_path_argument_that_may_be_there_is_not_taken_for_missing() {
    let workspace = bind(
        "presets: [coding]\ntools: {show: {does: read, path: path}}",
        "{}",
    );
    for (arguments, expected) in [
        ("{}", "allow"),
        (r#"{"lines": 3}"#, "allow"),
        (r#"{"Path": "~/.ssh/id_rsa"}"#, "ask"),
        (r#"{"path": "~/.ssh/id_rsa", "\ud800": 1}"#, "ask"),
    ] {
        let decision = decide_text(&workspace, "show", arguments);
        assert_eq!(outcome(&decision), expected, "{arguments}");
    }
}
