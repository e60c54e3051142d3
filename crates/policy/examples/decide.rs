//! The time of one decision, among 100 tools and among 10,000.
//!
//! `cargo run --release --workspace --example decide [DECISIONS]`

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use askfirst_policy::{Policy, Request, Verdict, Workspace, parse_catalog};
use serde_json::{Value, json};

const POLICY: &str = "
servers:
  s:
    command: unused
    tools: {read_only: [get_*], confirm: [pay_*]}
    behaviour: {query_*: {sql: text, dialect: postgres}, run_*: {shell: text}}
tool_policy_defaults: {destructive: ask, undeclared: ask, deny: [drop_*]}
agents:
  support:
    rules: [{name: small, tool: refund_*, when: args.amount <= 100, then: approve}]
";

/// A label, the start of the tools' names, the arguments, and the answer that must come.
const CASES: [(&str, &str, &str, Verdict); 6] = [
    ("allowed read", "get", r#"{"id": 7}"#, Verdict::Allow),
    ("ask", "pay", r#"{"id": 7}"#, Verdict::Ask),
    ("denial", "drop", r#"{"id": 7}"#, Verdict::Deny),
    ("CEL rule", "refund", r#"{"amount": 20}"#, Verdict::Allow),
    (
        "SQL",
        "query",
        r#"{"text": "SELECT name FROM pets WHERE id = 7"}"#,
        Verdict::Allow,
    ),
    (
        "shell",
        "run",
        r#"{"text": "git status | head -5"}"#,
        Verdict::Allow,
    ),
];

fn main() -> Result<(), Box<dyn Error>> {
    let decisions = std::env::args()
        .nth(1)
        .map_or(Ok(200_000), |count| count.parse())?;
    let (few, many) = (measure(100, decisions)?, measure(10_000, decisions)?);
    println!(
        "{:<14}{:>12}{:>15}{:>8}",
        "µs a decision", "100 tools", "10,000 tools", "ratio"
    );
    for ((label, ..), (few, many)) in CASES.iter().zip(few.iter().zip(many)) {
        println!("{label:<14}{few:>12.2}{many:>15.2}{:>8.2}", many / few);
    }
    Ok(())
}

/// Calls go round all the tools of a kind, so that the larger list does not sit in the cache.
fn measure(tools: usize, decisions: usize) -> Result<Vec<f64>, Box<dyn Error>> {
    let names = CASES.map(|(_, start, ..)| {
        (0..tools.div_ceil(CASES.len()))
            .map(|n| format!("{start}_{n}"))
            .collect::<Vec<_>>()
    });
    let list: Value = names
        .iter()
        .flatten()
        .map(|name| json!({"name": name}))
        .collect();
    let policy =
        Policy::load("benchmark", POLICY, &|_| None).map_err(|findings| format!("{findings:?}"))?;
    let workspace = Workspace::bind(
        policy,
        [("s".to_owned(), parse_catalog(&list.to_string())?.into())].into(),
    );
    workspace.offered(Some("support"), &[])?;
    let time =
        |((label, _, arguments, expect), names): (&(&str, &str, &str, Verdict), Vec<String>)| {
            let start = Instant::now();
            for tool in names.iter().cycle().take(decisions) {
                let request = Request {
                    tool,
                    arguments,
                    agent: Some("support"),
                    ..Request::default()
                };
                if workspace.decide(black_box(&request))?.decision != *expect {
                    return Err(format!("{label}: {tool} did not get {expect}").into());
                }
            }
            Ok(start.elapsed().as_secs_f64() * 1e6 / decisions as f64)
        };
    CASES.iter().zip(names).map(time).collect()
}
