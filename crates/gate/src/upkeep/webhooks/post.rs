//! One attempt at one delivery, as Standard Webhooks describes it.

use std::time::{Duration, SystemTime};

use askfirst_policy::{Webhook, WebhookFormat};
use askfirst_store::outbox::{Delivery, Receiver};
use askfirst_store::{Millis, system_now};
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use reqwest::header::{CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Response, StatusCode};
use sha2::Sha256;

use super::message::Notification;
use crate::call::error::{Error, Result};
use crate::registry::http_client;

const TIMEOUT: Duration = Duration::from_secs(10);
const LONGEST_REST: Duration = Duration::from_secs(24 * 3600);

pub(super) struct Refusal {
    pub why: String,
    /// What the receiver asked for, if anything.
    pub wish: Option<Receiver>,
}

pub(super) async fn post(webhook: &Webhook, delivery: &Delivery) -> Result<(), Refusal> {
    let response = send(webhook, delivery).await.map_err(|error| Refusal {
        why: error.to_string(),
        wish: None,
    })?;
    let wish = match response.status() {
        status if status.is_success() => return Ok(()),
        StatusCode::GONE => Some(Receiver::IsGone),
        _ => retry_after(&response).map(Receiver::Rests),
    };
    let why = format!("its receiver answered {}", response.status());
    Err(Refusal { why, wish })
}

async fn send(webhook: &Webhook, delivery: &Delivery) -> Result<Response> {
    let time = system_now() / 1000;
    let mut request = http_client::client()?
        .post(&webhook.url)
        .timeout(TIMEOUT)
        .header("webhook-id", &delivery.id)
        .header("webhook-timestamp", time);
    let mut body = delivery.body.clone();
    if webhook.format == WebhookFormat::Ntfy {
        // A topic's own address takes the text as the body, and the rest as parameters.
        let Notification { message, click } = serde_json::from_str(&body)?;
        request = request
            .header(CONTENT_TYPE, "text/plain; charset=utf-8")
            .query(&[("title", Some("askfirst")), ("click", click.as_deref())]);
        body = message;
    } else {
        request = request.header(CONTENT_TYPE, "application/json");
    }
    if let Some(token) = &webhook.token {
        request = request.bearer_auth(token);
    }
    if let Some(secret) = &webhook.secret {
        let content = format!("{}.{time}.{body}", delivery.id);
        request = request.header("webhook-signature", signature(secret, &content)?);
    }
    let sent = request.body(body).send().await;
    sent.map_err(|error| Error::Unavailable(http_client::cause(error)))
}

/// The header holds seconds, or a date.
pub fn retry_after(response: &Response) -> Option<Millis> {
    let text = response.headers().get(RETRY_AFTER)?.to_str().ok()?;
    let span = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok()?,
        Err(_) => httpdate::parse_http_date(text)
            .ok()?
            .duration_since(SystemTime::now())
            .ok()?,
    };
    // Rounded up, so that no attempt is early.
    Millis::try_from(span.min(LONGEST_REST).as_millis() + 1).ok()
}

/// As Standard Webhooks has it: the secret is base64 after `whsec_`. One that is not base64 is used as it is.
fn signature(secret: &str, content: &str) -> Result<String> {
    let lenient =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let base64 = GeneralPurpose::new(&STANDARD, lenient.with_decode_allow_trailing_bits(true));
    let key = base64
        .decode(secret.strip_prefix("whsec_").unwrap_or(secret))
        .unwrap_or_else(|_| secret.into());
    let mac =
        Hmac::<Sha256>::new_from_slice(&key).map_err(|error| Error::Invalid(error.to_string()))?;
    Ok(format!(
        "v1,{}",
        BASE64_STANDARD.encode(mac.chain_update(content).finalize().into_bytes())
    ))
}
