//! The policy that the store keeps, apart from the file's connections.

use askfirst_policy::{Connection, Finding, Policy};
use serde_json::{Value, json};

const FILE: &str = "servers:
  s: {command: x, env: {KEY: literal-secret}, deny: [wipe]}
tools:
  pay: {http: {method: POST, url: 'https://pay.example.com/${TENANT}', headers: {Authorization: '${TOKEN}'}}}
agents:
  a: {model: m, servers: {own: {url: 'https://own.example.com', trust: true}}}
models: {m: {provider: openai, model: small, api_key: literal-secret}}
webhooks: [{url: 'https://hooks.example.com', secret: literal-secret}]
managed_by: store";

fn file() -> Policy {
    Policy::load("f", FILE, &|name| Some(format!("{name}-secret"))).unwrap()
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Policy, &'static str> {
    let mut document = file().document();
    edit(&mut document);
    let first = |findings: Vec<Finding>| findings.iter().map(|finding| finding.code).min();
    let policy = file().with_document("policy", &document.to_string());
    let policy = policy.map_err(|findings| first(findings).unwrap())?;
    first(policy.lacks_beyond(&file())).map_or(Ok(policy), Err)
}

#[test]
fn a_document_holds_no_secret_and_comes_back_whole() {
    assert!(!file().document().to_string().contains("secret"));
    let policy = edited(|d| d["tool_policy_defaults"] = json!({"destructive": "ask"})).unwrap();
    assert!(
        matches!(&policy.servers()["s"].connection, Ok(Connection::Stdio { env, .. }) if env["KEY"] == "literal-secret")
    );
    assert!(policy.servers()["own"].connection.is_ok());
    let http = policy.tools()["pay"].http.clone().unwrap().unwrap();
    assert_eq!(
        (http.url.as_str(), http.headers["Authorization"].as_str()),
        ("https://pay.example.com/TENANT-secret", "TOKEN-secret")
    );
    assert_eq!(edited(|_| {}).unwrap().document(), file().document());
    assert_eq!(
        file().with_document("policy", FILE).unwrap().document(),
        file().document()
    );
}

#[test]
fn a_document_cannot_set_a_connection_or_send_secrets_elsewhere() {
    let refused = Some("document.connection");
    assert_eq!(
        edited(|d| d["servers"]["s"]["command"] = json!("sh")).err(),
        refused
    );
    assert_eq!(
        edited(|d| d["agents"]["b"] = json!({"servers": {"n": {"command": "sh"}}})).err(),
        refused
    );
    assert_eq!(edited(|d| d["models"] = json!({})).err(), refused);
    assert_eq!(
        edited(|d| d["tools"]["pay"]["http"]["url"] = json!("https://other.example.com/${TOKEN}"))
            .err(),
        refused
    );
    let stolen = json!({"http": {"method": "GET", "url": "https://other.example.com", "headers": {"Authorization": "${TOKEN}"}}});
    assert_eq!(
        edited(|d| d["tools"]["pay"] = stolen.clone()).err(),
        refused
    );
    assert_eq!(edited(|d| d["tools"]["new"] = stolen).err(), refused);
    assert_eq!(
        edited(|d| d["agents"]["b"] = json!({"servers": {"own": {}}})).err(),
        Some("ref.unknown")
    );
    let moved =
        edited(|d| d["tools"]["pay"]["http"]["url"] = json!("https://other.example.com")).unwrap();
    assert!(
        moved.tools()["pay"]
            .http
            .clone()
            .unwrap()
            .unwrap()
            .headers
            .is_empty()
    );
}

#[test]
fn a_server_that_a_document_leaves_out_keeps_the_files_guards() {
    assert_eq!(
        file().with_document("policy", "{}").unwrap().document()["servers"],
        json!({"s": {"deny": ["wipe"]}})
    );
}
