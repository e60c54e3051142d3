//! Sends the outbox: each webhook by itself, so that a dead receiver holds up nothing, and at least once.

mod message;
mod post;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use askfirst_policy::Webhook;
use askfirst_store::outbox::{Delivery, Receiver};
use askfirst_store::{Millis, Store, digest};
use futures_util::future::join_all;
use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};
use tokio_util::sync::DropGuard;

use crate::call::error::Result;
use crate::registry::Registry;
use post::{Refusal, post};

const LEASE: Millis = 15_000;
const AT_ONCE: u32 = 8;
const BETWEEN_WARNINGS: Duration = Duration::from_secs(60);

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
        let mut warned = None;
        loop {
            if !self
                .send_due(&key, &webhook, &mut warned)
                .await
                .unwrap_or(false)
            {
                timeout(LOOK, watch.changed()).await.ok();
            }
            sleep(REST).await;
        }
    }

    /// Says whether there was anything to do.
    async fn send_due(
        &self,
        key: &str,
        webhook: &Webhook,
        warned: &mut Option<Instant>,
    ) -> Result<bool> {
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
        let refusals = send_round(self.registry.store(), key, webhook, claimed.await?).await?;
        warn(key, &refusals, warned);
        Ok(true)
    }
}

/// Posts the deliveries side by side, and stores what that shows of their receiver.
async fn send_round(
    store: &Store,
    key: &str,
    webhook: &Webhook,
    deliveries: Vec<Delivery>,
) -> Result<Vec<Refusal>> {
    let count = deliveries.len();
    let again = deliveries.iter().any(|delivery| delivery.attempts > 0);
    let attempts = deliveries.into_iter().map(|delivery| async move {
        let refusal = post(webhook, &delivery).await.err();
        let key = key.to_owned();
        let work = store.write(move |tx| {
            tx.finish_delivery(&delivery, refusal.is_none())?;
            if let Some(wish) = refusal.as_ref().and_then(|refusal| refusal.wish) {
                tx.note_receiver(&key, wish)?;
            }
            Ok::<_, askfirst_store::Error>(refusal)
        });
        work.await
    });
    let mut refusals = Vec::new();
    for attempt in join_all(attempts).await {
        refusals.extend(attempt?);
    }
    let receiver = if refusals.len() < count {
        Receiver::Accepts
    } else if refusals.iter().any(|refusal| refusal.wish.is_none()) {
        Receiver::Fails { again }
    } else {
        return Ok(refusals);
    };
    let key = key.to_owned();
    store
        .write(move |tx| tx.note_receiver(&key, receiver))
        .await?;
    Ok(refusals)
}

fn warn(key: &str, refusals: &[Refusal], warned: &mut Option<Instant>) {
    if refusals
        .iter()
        .any(|refusal| refusal.wish == Some(Receiver::IsGone))
    {
        tracing::warn!(
            webhook = key,
            "a webhook is off until the next start: its receiver answered 410 Gone"
        );
    } else if let Some(refusal) = refusals.first()
        && warned.is_none_or(|at| at.elapsed() > BETWEEN_WARNINGS)
    {
        *warned = Some(Instant::now());
        tracing::warn!(
            webhook = key,
            "a webhook will be tried again: {}",
            refusal.why
        );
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
