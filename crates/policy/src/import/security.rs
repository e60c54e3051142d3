//! Where an operation's credentials go, and the variables that they come from.

use serde_json::Value;

use super::{list, schema, text, variable};

pub enum Credential {
    Header { name: String, scheme: &'static str },
    Query { name: String },
}

/// The first of the operation's ways to sign in that the gate can send, each part with its variable.
pub fn credentials(document: &Value, operation: &Value) -> Vec<(Credential, String)> {
    let holder = if operation.get("security").is_some() {
        operation
    } else {
        document
    };
    let schemes = document.pointer("/components/securitySchemes");
    let part = |name: &String| {
        let scheme = schema::resolve(document, schemes?.get(name)?).ok()?;
        Some((credential(scheme)?, variable(document, name)))
    };
    list(holder, "security")
        .iter()
        .filter_map(Value::as_object)
        .filter(|way| !way.is_empty())
        .find_map(|way| way.keys().map(part).collect())
        .unwrap_or_default()
}

fn credential(scheme: &Value) -> Option<Credential> {
    let authorization = |scheme| Credential::Header {
        name: "Authorization".into(),
        scheme,
    };
    let http = text(scheme, "scheme").map(str::to_lowercase);
    let name = || text(scheme, "name").map(str::to_owned);
    match (text(scheme, "type")?, text(scheme, "in"), http.as_deref()) {
        ("apiKey", Some("header"), _) => Some(Credential::Header {
            name: name()?,
            scheme: "",
        }),
        ("apiKey", Some("query"), _) => Some(Credential::Query { name: name()? }),
        ("http", _, Some("basic")) => Some(authorization("Basic ")),
        ("http", _, Some("bearer")) | ("oauth2" | "openIdConnect", ..) => {
            Some(authorization("Bearer "))
        }
        _ => None,
    }
}
