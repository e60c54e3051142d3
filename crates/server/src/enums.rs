//! The words that fields of answers take, for the OpenAPI document.
//!
//! They are written beside each field's `type`, since a reference in its place would change the released document.
//! Requests get none: what the gate has accepted must stay valid.

use serde_json::{Value, json};

const STATUS: &[&str] = &[
    "pending",
    "approved",
    "running",
    "succeeded",
    "failed",
    "unknown",
    "released",
    "rejected",
    "expired",
    "withdrawn",
    "denied",
];
const DECISION: &[&str] = &["allow", "ask", "deny"];
const CATEGORY: &[&str] = &[
    "read_only",
    "undeclared",
    "open_world",
    "destructive",
    "unknown",
];
const DOES: &[&str] = &["read", "write", "destroy", "unknown"];
const DOOR: &[&str] = &["mcp", "hook", "api", "session"];
const RUNS: &[&str] = &["at_once", "when_caller_returns", "when_claimed"];
const SCOPE: &[&str] = &["exact", "arguments", "command", "tool"];
const ACCESS: &[&str] = &[
    "member",
    "viewer",
    "approver",
    "developer",
    "admin",
    "owner",
];
const MEMBERSHIP: &[&str] = &["joined", "left", "revoked"];

const FIELDS: &[(&str, &str, &[&str])] = &[
    ("Call", "status", STATUS),
    ("Call", "decision", DECISION),
    ("Call", "category", CATEGORY),
    ("Call", "does", DOES),
    ("Call", "door", DOOR),
    ("Call", "runs", RUNS),
    ("Card", "grant_scopes/items", SCOPE),
    ("EarlierRun", "status", STATUS),
    ("Grant", "category", CATEGORY),
    ("Grant", "scope", SCOPE),
    ("Holder", "access", ACCESS),
    ("InboxRow", "category", CATEGORY),
    ("InboxRow", "status", STATUS),
    ("Machine", "status", MEMBERSHIP),
    ("Person", "access", ACCESS),
];

pub(crate) fn add_to(document: &mut Value) {
    for (schema, field, words) in FIELDS {
        let pointer = format!("/components/schemas/{schema}/properties/{field}");
        let Some(Value::Object(field)) = document.pointer_mut(&pointer) else {
            continue;
        };
        let mut values: Vec<Value> = words.iter().map(|word| json!(word)).collect();
        if field.get("type") == Some(&json!(["string", "null"])) {
            values.push(Value::Null);
        }
        field.insert("enum".to_owned(), values.into());
    }
}
