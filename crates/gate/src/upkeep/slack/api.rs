//! One request to Slack's Web API.

use std::sync::OnceLock;
use std::time::Duration;

use askfirst_policy::SlackApp;
use askfirst_store::Millis;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, StatusCode, redirect};
use serde_json::{Value, json};

use crate::registry::http_client::cause;
use crate::upkeep::webhooks::post::retry_after;
use crate::upkeep::webhooks::sentence::plain;

pub(super) const TIMEOUT: Duration = Duration::from_secs(8);

/// Its text holds no token and no address.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("Slack asks for a pause of {0} ms")]
    RateLimited(Millis),
    /// Slack's own word, such as `not_in_channel`.
    #[error("Slack answered {0}")]
    Refused(String),
    #[error("{0}")]
    Failed(String),
}

impl Fault {
    pub fn is_one_of(&self, words: &[&str]) -> bool {
        matches!(self, Self::Refused(word) if words.contains(&word.as_str()))
    }
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        Self::Failed(cause(error))
    }
}

/// Only HTTP/1.1 can become a WebSocket.
pub(super) fn client() -> Result<&'static Client, Fault> {
    static CLIENT: OnceLock<reqwest::Result<Client>> = OnceLock::new();
    let client = CLIENT.get_or_init(|| {
        Client::builder()
            .http1_only()
            .redirect(redirect::Policy::none())
            .user_agent(concat!("askfirst/", env!("CARGO_PKG_VERSION")))
            .timeout(TIMEOUT)
            .build()
    });
    (client.as_ref()).map_err(|error| Fault::Failed(format!("no HTTP client: {error}")))
}

pub(super) async fn call(app: &SlackApp, method: &str, body: &Value) -> Result<Value, Fault> {
    request(app, &app.bot_token, method, body).await
}

/// The address of a WebSocket, which works once.
pub(super) async fn socket_address(app: &SlackApp) -> Result<String, Fault> {
    let answer = request(app, &app.app_token, "apps.connections.open", &json!({})).await?;
    text(&answer, "url")
}

pub(super) fn text(answer: &Value, name: &str) -> Result<String, Fault> {
    let text = answer.get(name).and_then(Value::as_str).map(str::to_owned);
    text.ok_or_else(|| Fault::Failed(format!("Slack's answer has no `{name}`")))
}

async fn request(app: &SlackApp, token: &str, method: &str, body: &Value) -> Result<Value, Fault> {
    let request = client()?
        .post(format!("{}/{method}", app.api_url.trim_end_matches('/')))
        .bearer_auth(token)
        .header(CONTENT_TYPE, "application/json; charset=utf-8");
    let response = request.body(body.to_string()).send().await?;
    if response.status() == StatusCode::TOO_MANY_REQUESTS {
        return Err(Fault::RateLimited(retry_after(&response).unwrap_or(30_000)));
    }
    let answer: Value = response.error_for_status()?.json().await?;
    if answer.get("ok") == Some(&Value::Bool(true)) {
        return Ok(answer);
    }
    Err(Fault::Refused(plain(&text(&answer, "error")?)))
}
