//! A client's settings for signing in to a server, in the policy's words.

use anyhow::{Result, bail};
use askfirst_hooks::Client;
use serde_json::Value;

use super::variables::for_policy;
use crate::edit::Object;

/// Settings that replace what `login` finds out from the server, and that it cannot be given.
const CLIENTS_OWN: [&str; 5] = [
    "authServerMetadataUrl",
    "authorizationUrl",
    "tokenUrl",
    "audiences",
    "oauth_resource",
];

/// The policy's `oauth` for an entry. Fails for one whose sign-in only the client can make.
pub fn settings(entry: &Value, client: Client) -> Result<Object> {
    let find = |keys: &[&str]| {
        let holders = [entry.get("oauth"), entry.get("auth"), Some(entry)];
        let mut holders = holders.into_iter().flatten();
        holders.find_map(|holder| {
            keys.iter()
                .find_map(|key| holder.get(key).filter(|it| !it.is_null()))
        })
    };
    if let Some(key) = CLIENTS_OWN.into_iter().find(|key| find(&[key]).is_some()) {
        bail!("only the client can sign in with its `{key}`");
    }
    let text = |keys: &[&str]| Some(Value::from(for_policy(client, find(keys)?.as_str()?)));
    let scopes = find(&["scopes", "scope"]).map(|scopes| match scopes.as_str() {
        Some(line) => line.split_whitespace().collect(),
        None => scopes.clone(),
    });
    // A provider knows a client by the very address that it was registered with.
    let host = if client == Client::Codex {
        "127.0.0.1"
    } else {
        "localhost"
    };
    let by_port = find(&["callbackPort", "callback_port"])
        .and_then(Value::as_u64)
        .map(|port| format!("http://{host}:{port}/callback").into());
    let found = [
        (
            "client_id",
            text(&["clientId", "client_id", "CLIENT_ID", "oauthClientId"]),
        ),
        (
            "client_secret",
            text(&["clientSecret", "client_secret", "CLIENT_SECRET"]),
        ),
        ("scopes", scopes),
        (
            "redirect_uri",
            text(&["redirectUri", "callback_url"]).or(by_port),
        ),
    ];
    let set = found
        .into_iter()
        .filter_map(|(key, value)| Some((key.to_owned(), value?)));
    Ok(set.collect())
}
