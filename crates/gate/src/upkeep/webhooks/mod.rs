//! Sends the outbox: each webhook by itself, so that a dead receiver holds up nothing, and at least once.

mod message;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use askfirst_policy::Webhook;
use askfirst_store::outbox::Delivery;
use askfirst_store::{Millis, digest};
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::future::join_all;
use hmac::{Hmac, KeyInit, Mac};
use reqwest::header::CONTENT_TYPE;
use sha2::Sha256;
use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};
use tokio_util::sync::DropGuard;

use crate::call::error::{Error, Result};
use crate::registry::{Registry, http_tool};

const TIMEOUT: Duration = Duration::from_secs(10);
const LEASE: Millis = 15_000;
const AT_ONCE: u32 = 8;
const FIRST_PAUSE: Millis = 500;
const LONGEST_PAUSE: Millis = 10 * 60_000;

/// How often a sender looks for retries that have come due, and the least time between two of its commits.
const LOOK: Duration = Duration::from_millis(250);
const REST: Duration = Duration::from_millis(20);

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct Webhooks {
    registry: Registry,
    /// The running senders by key. Dropping one's guard stops it.
    senders: Arc<Mutex<HashMap<String, (Webhook, DropGuard)>>>,
    /// Where this process serves the console.
    address: Arc<OnceLock<String>>,
}

impl Webhooks {
    pub fn new(registry: Registry) -> Self {
        Self {
            registry,
            senders: Arc::default(),
            address: Arc::default(),
        }
    }

    pub async fn start(&self) -> Result<()> {
        for webhook in &self.registry.policy().settings().webhooks {
            if let Err(unset) = webhook {
                tracing::error!("a webhook is not in use: {unset}");
            }
        }
        self.sync().await
    }

    /// Starts and stops senders until they match the policy's webhooks.
    pub async fn sync(&self) -> Result<()> {
        let mut senders = self.senders.lock().await;
        let policy = self.registry.policy();
        let wanted: HashMap<String, &Webhook> = policy
            .settings()
            .webhooks
            .iter()
            .flatten()
            .map(|it| (key(it), it))
            .collect();
        senders.retain(|key, (running, _)| wanted.get(key) == Some(&&*running));
        for (key, webhook) in wanted {
            if let Entry::Vacant(sender) = senders.entry(key.clone()) {
                let name = key.clone();
                self.registry
                    .store()
                    .write(move |tx| tx.register_webhook(&name))
                    .await?;
                let stop = self.registry.stopped().child_token();
                tokio::spawn(
                    stop.clone()
                        .run_until_cancelled_owned(self.clone().keep_sending(key, webhook.clone())),
                );
                sender.insert((webhook.clone(), stop.drop_guard()));
            }
        }
        Ok(())
    }

    /// Where links in messages point, unless the policy has a `public_url`.
    pub fn set_address(&self, url: String) {
        self.address.set(url).ok();
    }

    async fn keep_sending(self, key: String, webhook: Webhook) {
        let mut watch = self.registry.store().watch_everything();
        loop {
            if !self.send_due(&key, &webhook).await.unwrap_or(false) {
                timeout(LOOK, watch.changed()).await.ok();
            }
            sleep(REST).await;
        }
    }

    /// Says whether there was anything to do.
    async fn send_due(&self, key: &str, webhook: &Webhook) -> Result<bool> {
        let name = key.to_owned();
        if !self
            .registry
            .store()
            .read(move |db| db.has_webhook_work(&name))
            .await?
        {
            return Ok(false);
        }
        let public_url = self
            .registry
            .policy()
            .settings()
            .public_url
            .clone()
            .ok()
            .flatten();
        let (name, settings, base) = (
            key.to_owned(),
            webhook.clone(),
            public_url.or_else(|| self.address.get().cloned()),
        );
        let claimed = self.registry.store().write(move |tx| {
            tx.queue_deliveries(&name, |db, event| {
                message::body(db, event, &settings, base.as_deref())
            })?;
            tx.claim_deliveries(&name, AT_ONCE, LEASE)
        });
        let attempts = claimed.await?.into_iter().map(|delivery| async move {
            let failure = post(webhook, &delivery).await.err();
            if let Some(error) = &failure {
                tracing::warn!(
                    webhook = key,
                    message_id = delivery.id,
                    "a webhook will be tried again: {error}"
                );
            }
            let pause =
                failure.map(|_| (FIRST_PAUSE << delivery.attempts.min(20)).min(LONGEST_PAUSE));
            self.registry
                .store()
                .write(move |tx| tx.finish_delivery(&delivery.id, pause))
                .await
        });
        join_all(attempts)
            .await
            .into_iter()
            .collect::<Result<(), _>>()?;
        Ok(true)
    }
}

/// A new secret keeps what is still to be delivered; another receiver, format or choice of events starts afresh.
fn key(webhook: &Webhook) -> String {
    let (format, events) = (
        format!("{:?}", webhook.format),
        webhook.events.as_ref().map(|it| it.join(" ")),
    );
    digest(&[&webhook.url, &format, events.as_deref().unwrap_or("*")])
        .chars()
        .take(16)
        .collect()
}

async fn post(webhook: &Webhook, delivery: &Delivery) -> Result<()> {
    let time = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_secs();
    let mut request = http_tool::client()?
        .post(&webhook.url)
        .timeout(TIMEOUT)
        .header(CONTENT_TYPE, "application/json");
    request = request
        .header("webhook-id", &delivery.id)
        .header("webhook-timestamp", time);
    if let Some(secret) = &webhook.secret {
        request = request.header(
            "webhook-signature",
            signature(secret, &format!("{}.{time}.{}", delivery.id, delivery.body))?,
        );
    }
    match request.body(delivery.body.clone()).send().await {
        Ok(response) if response.status().is_success() => Ok(()),
        Ok(response) => Err(Error::Unavailable(format!(
            "its receiver answered {}",
            response.status()
        ))),
        Err(error) => Err(Error::Unavailable(http_tool::cause(error))),
    }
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
