//! Files as people write them.

use std::time::Duration;

use askfirst_policy::{Connection, Finding, Policy};
use serde_json::json;

use crate::load;

fn errors(text: &str) -> Vec<Finding> {
    let findings = Policy::load("askfirst.yaml", text, &|_| None).expect_err(text);
    assert!(
        findings
            .iter()
            .all(|finding| finding.render(false).contains(finding.code))
    );
    findings.into_iter().filter(Finding::is_error).collect()
}

#[test]
fn every_spelling_of_a_file_means_the_same() {
    let clean = "servers:\n  s:\n    command: x\n    behaviour: {a: {does: read}}\n    tools: {read_only: [b]}\n    trust: true\ntool_policy_defaults: {destructive: deny, undeclared: ask}\n";
    let expected = load(clean).document();
    let as_json = serde_json::to_string_pretty(&crate::yaml(clean)).unwrap();
    for text in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        format!("# é\n---\n{clean}...\n"),
        clean
            .replace("behaviour", "behavior")
            .replace("read_only", "readOnly"),
        clean
            .replace("deny", "BLOCK")
            .replace("ask", "Confirm")
            .replace("true", "Yes"),
        clean.replace("    command: x\n", "    <<: &base {command: x}\n"),
        as_json.replace("  ", "\t"),
        as_json,
    ] {
        assert_eq!(load(&text).document(), expected, "{text}");
    }
    for text in ["", "\n", "# nothing\n", "---\n", "{}", "servers:\nrules:\n"] {
        assert_eq!(load(text).document(), json!({}), "{text:?}");
    }
    assert_eq!(
        load(r#"{"tools": {"t": {"description": "\ud83d\ude00"}}}"#).tools()["t"]
            .def
            .description
            .as_deref(),
        Some("😀")
    );
}

#[test]
fn all_mistakes_come_at_once_with_their_lines() {
    let found = errors(
        "\u{feff}# é\r\nservers:\r\n  s:\r\n    command: x\r\n    tols: []\r\ntool_policy_defaults:\r\n  destructve: ask\r\n  undeclared: aks\r\n",
    );
    let lines: Vec<_> = found
        .iter()
        .map(|f| (f.at.to_string(), f.fix.as_deref().unwrap()))
        .collect();
    assert_eq!(
        lines,
        [
            ("askfirst.yaml:5".into(), "write `tools`"),
            ("askfirst.yaml:7".into(), "write `destructive`"),
            ("askfirst.yaml:8".into(), "write `ask`"),
        ]
    );
    assert!(
        found[0].render(false).contains("tols: []\n  |     ^^^^\n"),
        "{}",
        found[0].render(false)
    );
}

#[test]
fn a_syntax_error_points_at_its_character() {
    let found = errors("# é\ntool_policy_defaults:\n  deny: [é, *_delete]\n");
    let shown = found[0].render(false);
    assert!(
        shown.contains("askfirst.yaml:3:13") && shown.contains("in quotes"),
        "{shown}"
    );
    for (text, cause) in [
        ("// a\n{\n\"rules\": []}", "not //"),
        ("log:\u{a0}{}\nrules: []", "no-break space"),
    ] {
        assert!(errors(text)[0].render(false).contains(cause), "{text}");
    }
    assert_eq!(
        errors("tool_policy: {}")[0].fix.as_deref(),
        Some("write `tool_policy_defaults`")
    );
}

#[test]
fn a_file_that_could_be_misread_is_refused() {
    let deep = format!(
        "tools: {{t: {{parameters: {{a: {}{}}}}}}}",
        "[".repeat(5000),
        "]".repeat(5000)
    );
    let laughs = (1..12).fold("a0: &a0 [x, x]\n".to_owned(), |text, n| {
        format!(
            "{text}a{n}: &a{n} [{}]\n",
            vec![format!("*a{}", n - 1); 9].join(",")
        )
    });
    for (text, code) in [
        ("tools: {a: {}}\ntools: {b: {}}", "file.syntax"),
        (r#"{"tools": {"a": {}, "a": {}}}"#, "file.syntax"),
        ("tools: [", "file.syntax"),
        ("tools: {}\n---\nrules: []", "file.syntax"),
        (&deep, "file.syntax"),
        (&laughs, "file.syntax"),
        ("[a]", "value.invalid"),
        ("version: 2", "value.invalid"),
        (
            "servers: {s: {command: x, behavior: {}, behaviour: {}}}",
            "key.duplicate",
        ),
        (
            "servers: {s: {command: x, tools: [{name: a}, {name: a, confirm: true}]}}",
            "key.duplicate",
        ),
        (
            "servers:\n  s:\n    command: x\n    tools:\n    # - name: a\n",
            "value.invalid",
        ),
        ("agents:\n  a:\n    roles:\n", "value.invalid"),
        (
            "servers: {s: {command: x, url: 'http://a'}}",
            "value.invalid",
        ),
        ("servers: {s: {url: example.com}}", "value.invalid"),
        ("servers: {s: {trust: true}}", "ref.unknown"),
        (
            "servers: {s: {command: x}}\nagents: {a: {servers: {s: {command: y}}}}",
            "value.invalid",
        ),
        ("servers: {s: {command: x, deny: a}}", "value.invalid"),
        ("tools: {t: {does: read, sql: q}}", "value.invalid"),
        ("tools: {t: {dialect: mysql}}", "key.missing"),
        (
            "tools: {t: {http: {method: GET, url: 'https://{host}/a'}}}",
            "value.invalid",
        ),
        ("tool_policy_defaults: {read_only: ask}", "key.unknown"),
        (
            "tool_policy_defaults: {destructive: '${MODE}'}",
            "value.invalid",
        ),
        ("approvals: {hold: 45}", "value.invalid"),
        ("rules: [{name: r}]", "key.missing"),
        ("rules: [{name: r, then: allow}]", "value.invalid"),
        (
            "rules: [{name: r, then: deny, max: {count: 1, per: 1h}}]",
            "rule.invalid",
        ),
    ] {
        assert_eq!(errors(text)[0].code, code, "{:.200}", text);
    }
}

#[test]
fn an_expression_is_bounded_and_checked_when_it_is_loaded() {
    for when in [
        "args.a >".into(),
        "amount > 1".into(),
        "caller.role == 'a'".into(),
        "args.a.all(x, x > 1) && x > 1".into(),
        "args.a.matches('(')".into(),
        "args.a.matches(args.b)".into(),
        format!("{}1{}", "[".repeat(1000), "]".repeat(1000)),
        format!("{}true", "!".repeat(5000)),
        format!("1{} > 0", "+1".repeat(900)),
        format!("args{}", ".a".repeat(1900)),
    ] {
        let text = json!({"rules": [{"name": "r", "when": when, "then": "deny"}]}).to_string();
        assert_eq!(errors(&text)[0].code, "rule.invalid", "{when:.50}");
    }
}

#[test]
fn variables_expand_in_connections_and_an_unset_one_breaks_only_its_own() {
    let text = "servers:
  a: {command: '${BIN}', args: [1.10, 007, no, '${EMPTY:-x}', '$${BIN}', '$BIN'], prefix: '${BIN}'}
  b: {url: 'https://example.com', headers: {Authorization: 'Bearer ${TOKEN}'}}
approvals: {hold: 1m 30s}
limits: {message: 2MiB}";
    let env = |name: &str| {
        [("BIN", "secret"), ("EMPTY", "")]
            .iter()
            .find(|(n, _)| *n == name)
            .map(|(_, v)| (*v).to_owned())
    };
    let policy = Policy::load("f", text, &env).unwrap();
    let Ok(Connection::Stdio { command, args, .. }) = &policy.servers()["a"].connection else {
        panic!()
    };
    assert_eq!(
        (command.as_str(), args.join(" ").as_str()),
        ("secret", "1.10 007 no x ${BIN} $BIN")
    );
    assert_eq!(
        policy.servers()["b"]
            .connection
            .as_ref()
            .unwrap_err()
            .to_string(),
        "f:3: the environment variable `TOKEN` is not set"
    );
    assert_eq!(
        policy.document()["servers"]["a"],
        json!({"prefix": "${BIN}"})
    );
    assert_eq!(
        (policy.hold(None), policy.settings().limits.message),
        (Duration::from_secs(90), 2 << 20)
    );
    assert!(!format!("{:?}", policy.servers()).contains("secret"));
}

#[test]
fn a_wrapped_command_is_taken_as_typed() {
    let words = [
        "${HOME}".to_owned(),
        "$${A}".into(),
        "a\"\n\u{85}\u{7f}\u{2028} b".into(),
        "null".into(),
    ];
    let policy = Policy::wrapping("server", "run", &words).unwrap();
    assert!(
        matches!(&policy.servers()["server"].connection, Ok(Connection::Stdio { args, .. }) if *args == words)
    );
    assert_eq!(
        policy.document(),
        json!({"servers": {"server": {"tools": {}}}})
    );
}
