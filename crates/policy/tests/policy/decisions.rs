//! Steps 1 to 3.

use askfirst_policy::{Asking, Pattern, Request, Verdict, Workspace, parse_catalog};
use serde_json::json;

use crate::{bind, catalogs, decide, load, outcome, yaml};

#[test]
fn worked_cases_give_their_answers() {
    let mut count = 0;
    for case in yaml(include_str!("decisions.yaml")).as_array().unwrap() {
        let workspace = Workspace::bind(
            load(&case["config"].to_string()),
            catalogs(&case["catalogs"]),
        );
        assert!(workspace.errors().is_empty(), "{:?}", workspace.errors());
        for request in case["requests"].as_array().unwrap() {
            let mut fields = request.as_object().unwrap().clone();
            let (expect, category) = (fields.remove("expect").unwrap(), fields.remove("category"));
            let decision = decide(&workspace, fields.into());
            assert_eq!(outcome(&decision), expect, "{}: {request}", case["name"]);
            assert!(
                category.is_none_or(|c| c == json!(decision.category)),
                "{}: {request}",
                case["name"]
            );
            assert!(!decision.because.is_empty());
            count += 1;
        }
    }
    assert!(count > 100);
}

#[test]
fn patterns_have_one_special_character() {
    for (pattern, name, fits) in [
        ("*", "", true),
        ("a*a", "a", false),
        ("a*a", "aa", true),
        ("*_get_*", "x_get_", true),
        ("a**b*c", "abbc", true),
        ("a?", "ab", false),
        ("[a]", "a", false),
        ("a", "A", false),
    ] {
        assert_eq!(
            Pattern::new(pattern).matches(name),
            fits,
            "{pattern} {name}"
        );
    }
}

#[test]
fn reasons_name_their_lines_and_keep_their_keys_when_lines_move() {
    let policy = "servers: {s: {command: x}}\ntool_policy_defaults:\n  destructive: ask\n";
    let ask = |text: &str| {
        decide(
            &bind(text, "{s: {wipe: {destructiveHint: true}}}"),
            json!({"tool": "wipe"}),
        )
    };
    let (first, moved) = (ask(policy), ask(&format!("# note\n{policy}")));
    let (first, moved) = (first.asks().next().unwrap(), moved.asks().next().unwrap());
    assert_eq!(
        [first.at.to_string(), moved.at.to_string()],
        ["askfirst.yaml:3", "askfirst.yaml:4"]
    );
    assert_eq!(first.key, moved.key);
}

#[test]
fn a_pinned_tool_keeps_its_name_and_a_withheld_one_gives_it_to_nobody() {
    let policy = load("servers: {a: {command: x}, b: {command: y}}");
    let mut lists = catalogs(&yaml("{b: {search: {}}, a: {search: {}}}"));
    let server = |lists| {
        decide(
            &Workspace::bind(policy.clone(), lists),
            json!({"tool": "search"}),
        )
        .target
    };
    assert_eq!(server(lists.clone()).unwrap().server(), Some("a"));
    lists["b"].pinned.insert("search".into());
    assert_eq!(server(lists.clone()).unwrap().server(), Some("b"));
    lists["b"].withheld.insert("search".into());
    assert_eq!(server(lists), None);
}

#[test]
fn a_server_cannot_borrow_another_servers_allow_or_list_a_name_twice_to_look_safe() {
    let policy = "servers: {a: {command: x}, b: {command: y, trust: true}}\n\
                  tool_policy_defaults: {undeclared: ask, 'tool:a/get': allow}";
    let mut lists = catalogs(&yaml("{a: {get: {}}}"));
    let twice = r#"[{"name": "a/get"}, {"name": "t", "annotations": {"readOnlyHint": true}}, {"name": "t"}]"#;
    lists.insert("b".into(), parse_catalog(twice).unwrap().into());
    let workspace = Workspace::bind(load(policy), lists);
    let answers =
        ["get", "a/get", "t"].map(|tool| outcome(&decide(&workspace, json!({"tool": tool}))));
    assert_eq!(answers, ["allow", "ask", "ask"]);
}

#[test]
fn a_server_under_one_agent_is_that_agents_alone() {
    let workspace = bind(
        "agents: {own: {servers: {s: {command: x, prefix: p_}}}, other: {}}",
        "{s: {get: {}}}",
    );
    let get = |agent, tool| outcome(&decide(&workspace, json!({"tool": tool, "agent": agent})));
    assert_eq!(
        [
            get(Some("own"), "p_get"),
            get(Some("other"), "get"),
            get(None, "get")
        ],
        ["allow", "hidden", "hidden"]
    );
    assert_eq!(
        workspace.name_of(Some("own"), "s", "get").as_deref(),
        Some("p_get")
    );
    assert!(
        workspace
            .decide(&Request {
                agent: Some("nobody"),
                ..Request::default()
            })
            .is_err()
    );
}

#[test]
fn a_preview_is_named_as_the_agent_sees_it() {
    let workspace = bind(
        "servers: {a: {command: x}, b: {command: y, prefix: b_, tools: [{name: get, read_only: true}, {name: pay, confirm: {preview: get}}]}}",
        "{a: {get: {}}, b: {get: {}, pay: {}}}",
    );
    let confirm = decide(&workspace, json!({"tool": "b_pay"}))
        .confirm
        .unwrap();
    assert_eq!(confirm.preview.as_deref(), Some("b_get"));
}

#[test]
fn offers_say_how_each_tool_asks() {
    let workspace = bind(
        "tools: {read: {does: read}, wipe: {does: destroy}, sql: {sql: q, dialect: sqlite}, pay: {}, gone: {}, capped: {}}
tool_policy_defaults: {destructive: ask, deny: [gone]}
rules:
  - {name: large, tool: pay, when: args.n > 5, then: ask}
  - {name: huge, tool: capped, when: args.n > 5, then: deny}
  - {name: by kind, when: category == 'open_world', then: ask}
agents: {calm: {tools: [read], memory: true}, widget: {no_approver: true}}",
        "{}",
    );
    let asking: Vec<_> = workspace
        .offered(None, &[])
        .unwrap()
        .iter()
        .map(|offer| offer.asking)
        .collect();
    use Asking::*;
    assert_eq!(
        asking,
        [Never, Always, ByArguments, ByArguments, Denied, Never]
    );
    assert_eq!(
        [None, Some("calm"), Some("widget")].map(|agent| workspace.can_ask(agent).unwrap()),
        [true, false, false]
    );
    assert_eq!(workspace.offered(Some("calm"), &[]).unwrap().len(), 1);
    assert_eq!(
        workspace
            .offered_in_session(Some("calm"), &[])
            .unwrap()
            .len(),
        3
    );
    assert!(
        decide(
            &workspace,
            json!({"tool": "remember", "agent": "calm", "tainted": true})
        )
        .memory_guard()
    );
}

#[test]
fn a_hook_decides_without_tool_lists() {
    let policy = load(
        "servers: {gh: {command: x, tools: {read_only: [get_*]}}}
host_tools: {shell: {commands: {'./build*': write}}}
tool_policy_defaults: {destructive: ask, open_world: deny, unknown: ask, require_approval: [host/edit_file]}",
    );
    for (server, tool, arguments, expect) in [
        (None, "shell", r#"{"command": "ls"}"#, Verdict::Allow),
        (
            None,
            "shell",
            r#"{"command": "./build all"}"#,
            Verdict::Allow,
        ),
        (None, "shell", r#"{"command": "./deploy"}"#, Verdict::Ask),
        (None, "shell", r#"{"command": ["rm", "x"]}"#, Verdict::Ask),
        (None, "web_fetch", "", Verdict::Deny),
        (None, "write_file", "", Verdict::Allow),
        (None, "edit_file", "", Verdict::Ask),
        (Some("gh"), "get_issue", "", Verdict::Allow),
        (Some("gh"), "merge", "", Verdict::Ask),
        (Some("other"), "merge", "", Verdict::Allow),
    ] {
        let decision = policy
            .decide_host(
                server,
                &Request {
                    tool,
                    arguments,
                    ..Request::default()
                },
            )
            .unwrap();
        assert_eq!(decision.decision, expect, "{tool} {arguments}");
    }
}

#[test]
fn saved_tool_lists_come_in_three_forms() {
    let tool = r#"{"name": "a",  "x": 123456789012345678901234567890}"#;
    for text in [
        format!("[{tool}]"),
        format!("\u{feff}{{\"tools\": [{tool}]}}"),
        format!(r#"{{"id": 1, "result": {{"tools": [{tool}]}}}}"#),
    ] {
        assert_eq!(parse_catalog(&text).unwrap()[0].raw.get(), tool);
    }
    for text in ["{}", "[{}]", "[", r#"{"error": {"code": 1}}"#] {
        assert!(parse_catalog(text).is_err(), "{text}");
    }
}
