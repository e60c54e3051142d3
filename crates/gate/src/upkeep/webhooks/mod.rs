//! Sends a webhook's messages, each at least once.

mod message;
pub(super) mod post;
pub(super) mod sentence;

use std::collections::HashMap;

use askfirst_policy::{Route, Webhook};
use askfirst_store::outbox::{Delivery, Receiver};
use askfirst_store::{Millis, Store, Tx};
use futures_util::future::join_all;

use super::receivers::{Receivers, Warnings, key_of};
use super::routing::Router;
use crate::call::error::Result;
use post::{Refusal, post};

const LEASE: Millis = 15_000;
const AT_ONCE: u32 = 8;

/// The entries that differ only in their routes. A call that fits several is sent once.
#[derive(Clone, PartialEq)]
pub(super) struct Hook {
    webhook: Webhook,
    routes: Vec<Route>,
}

pub(super) fn hooks<'a>(webhooks: impl Iterator<Item = &'a Webhook>) -> HashMap<String, Hook> {
    let mut hooks: HashMap<String, Hook> = HashMap::new();
    for webhook in webhooks {
        let key = key(webhook);
        let mut routes = hooks.remove(&key).map(|it| it.routes).unwrap_or_default();
        routes.push(webhook.route.clone());
        let webhook = webhook.clone();
        hooks.insert(key, Hook { webhook, routes });
    }
    hooks
}

impl Hook {
    pub async fn send_due(
        &self,
        parts: &Receivers,
        key: &str,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let (hook, name, console) = (self.clone(), key.to_owned(), parts.console());
        let claimed = parts.store().write(move |tx| {
            hook.queue(tx, &name, console.as_deref())?;
            tx.claim_deliveries(&name, AT_ONCE, LEASE)
        });
        let (store, name, webhook) = (parts.store().clone(), key.to_owned(), self.webhook.clone());
        // A new route does not cut it off: what is sent and not recorded is sent again.
        let round = async move { send_round(&store, &name, &webhook, claimed.await?).await };
        if let Ok(refusals) = tokio::spawn(round).await {
            warn(key, &refusals?, warnings);
        }
        Ok(())
    }

    fn queue(
        &self,
        tx: &mut Tx<'_>,
        receiver: &str,
        console: Option<&str>,
    ) -> askfirst_store::Result<()> {
        let routes = &self.routes;
        // One that takes everything needs no record of what it has been told.
        let news = if routes.iter().all(|it| *it == Route::default()) {
            tx.take_events(receiver)?
        } else {
            Router { receiver, routes }.news(tx)?
        };
        for event in news {
            if let Some(body) = message::body(tx, event, self, console)? {
                tx.queue_delivery(receiver, &body, tx.now())?;
            }
        }
        Ok(())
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

fn warn(key: &str, refusals: &[Refusal], warnings: &mut Warnings) {
    if refusals
        .iter()
        .any(|refusal| refusal.wish == Some(Receiver::IsGone))
    {
        tracing::warn!(
            webhook = key,
            "a webhook is off until the next start: its receiver answered 410 Gone"
        );
    } else if let Some(refusal) = refusals.first()
        && warnings.allow_one()
    {
        tracing::warn!(
            webhook = key,
            "a webhook will be tried again: {}",
            refusal.why
        );
    }
}

/// A new secret or route keeps what is still to be delivered; another receiver, format or choice of events starts afresh.
fn key(webhook: &Webhook) -> String {
    let (format, events) = (
        format!("{:?}", webhook.format),
        webhook.events.as_ref().map(|it| it.join(" ")),
    );
    key_of(&[&webhook.url, &format, events.as_deref().unwrap_or("*")])
}
