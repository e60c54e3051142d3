//! Keeps a channel's messages in step with their calls.
//!
//! A job names only its call, and is drawn from the store when it is sent. One gate at a time works on a channel, so
//! an older state never lands on a newer one.

use std::collections::HashMap;

use askfirst_policy::{Route, Show, Slack, SlackApp};
use askfirst_store::calls::Status;
use askfirst_store::outbox::Receiver;
use askfirst_store::routed::SlackMessage;
use askfirst_store::{Millis, Tx, digest};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::api::{self, Fault};
use super::blocks::{self, Drawing};
use crate::call::error::{Error, Result};
use crate::upkeep::receivers::{Receivers, Warnings, key_of};
use crate::upkeep::routing::{PENDING, REMINDER, Router, is_about_a_call};
use crate::upkeep::webhooks::sentence::{sentence, slack_code};

/// Longer than a job's two requests can take.
const LEASE: Millis = 20_000;

/// Slack has limits that it does not publish.
const UNFIT: [&str; 3] = ["invalid_blocks", "msg_blocks_too_long", "msg_too_long"];
const UNEDITABLE: [&str; 3] = [
    "message_not_found",
    "cant_update_message",
    "edit_window_closed",
];

/// The entries of one channel.
#[derive(Clone, PartialEq)]
pub(in crate::upkeep) struct Channel {
    app: SlackApp,
    name: String,
    /// The least that any of them allows.
    show: Show,
    routes: Vec<Route>,
}

#[derive(Serialize, Deserialize)]
struct Job {
    call: String,
    /// A line to post under the card, since a changed message notifies nobody. Without one the card is drawn again.
    reminder: Option<String>,
}

pub(in crate::upkeep) fn channels(slack: &Slack) -> HashMap<String, Channel> {
    let mut channels = HashMap::new();
    for entry in &slack.channels {
        let key = key_of(&["slack", &entry.channel]);
        let channel = channels.entry(key).or_insert_with(|| Channel {
            app: slack.app.clone(),
            name: entry.channel.clone(),
            show: entry.show,
            routes: Vec::new(),
        });
        channel.show = channel.show.min(entry.show);
        channel.routes.push(entry.route.clone());
    }
    channels
}

/// Has every message of this call drawn again.
pub(super) fn refresh(tx: &mut Tx<'_>, call: &str) -> Result<()> {
    for receiver in tx.receivers_with_message(call)? {
        queue(tx, &receiver, call, None, 0)?;
    }
    Ok(())
}

fn queue(
    tx: &mut Tx<'_>,
    receiver: &str,
    call: &str,
    reminder: Option<String>,
    due_at: Millis,
) -> Result<()> {
    let call = call.to_owned();
    let job = serde_json::to_string(&Job { call, reminder })?;
    Ok(tx.queue_delivery(receiver, &job, due_at)?)
}

impl Channel {
    pub async fn send_due(
        &self,
        parts: &Receivers,
        key: &str,
        warnings: &mut Warnings,
    ) -> Result<()> {
        if parts.pipeline.registry().stopping().is_cancelled() {
            return Err(Error::Unavailable("the gate is stopping".into()));
        }
        // A shutdown waits for it, and a new policy does not cut it off: a post that is not recorded is made again.
        let step = self.clone().step(parts.clone(), key.to_owned());
        if let Ok(outcome) = parts.pipeline.runs().spawn(step).await
            && let Some(fault) = outcome?
            && warnings.allow_one()
        {
            tracing::warn!(
                channel = self.name,
                "a Slack message will be tried again: {fault}"
            );
        }
        Ok(())
    }

    /// Does one job.
    async fn step(self, parts: Receivers, key: String) -> Result<Option<Fault>> {
        let (store, channel, name) = (parts.store(), self.clone(), key.clone());
        let claiming = store.write(move |tx| {
            channel.queue_news(tx, &name)?;
            Ok::<_, Error>(tx.claim_receiver(&name, LEASE)?)
        });
        let Some((delivery, until)) = claiming.await? else {
            return Ok(None);
        };
        let Job { call: id, reminder } = serde_json::from_str(&delivery.body)?;
        let (name, call_id) = (key.clone(), id.clone());
        let message = store
            .read(move |db| db.slack_message(&name, &call_id))
            .await?;
        let link = parts
            .console()
            .map(|console| format!("{console}/calls/{id}"));
        let drawing =
            (store.call(&id).await?).map(|(call, now)| Drawing::new(call, now, self.show, link));
        let outcome = self.send(drawing.as_ref(), message, reminder).await;
        let recording = store.write(move |tx| {
            tx.release_receiver(&key, until)?;
            tx.finish_delivery(&delivery, outcome.is_ok())?;
            if let Ok(message) = &outcome {
                tx.set_slack_message(&key, &id, message.as_ref())?;
            }
            let receiver = match outcome {
                Ok(_) => Receiver::Accepts,
                Err(Fault::RateLimited(wait)) => Receiver::Rests(wait),
                Err(_) => Receiver::Fails {
                    again: delivery.attempts > 0,
                },
            };
            tx.note_receiver(&key, receiver)?;
            Ok(outcome.err())
        });
        recording.await
    }

    fn queue_news(&self, tx: &mut Tx<'_>, receiver: &str) -> Result<()> {
        let (routes, now) = (&self.routes, tx.now());
        let news = Router { receiver, routes }.news(tx)?;
        for event in news.iter().filter(|event| is_about_a_call(event)) {
            let call = &event.subject;
            if tx.routed_call(receiver, call)?.is_none() {
                continue;
            }
            let is_posted = tx.slack_message(receiver, call)?.is_some();
            let line = sentence(event, slack_code);
            let reminder = match &*event.kind {
                REMINDER => Some(line),
                PENDING if is_posted => Some(format!("Asked again: {line}")),
                _ => None,
            };
            // Someone may be looking at a posted card, so its update goes before a backlog of new ones.
            queue(tx, receiver, call, None, if is_posted { 0 } else { now })?;
            if reminder.is_some() {
                queue(tx, receiver, call, reminder, now)?;
            }
        }
        Ok(())
    }

    /// Gives the message that the call has afterwards. There is no drawing of a call that retention has removed.
    async fn send(
        &self,
        drawing: Option<&Drawing>,
        message: Option<SlackMessage>,
        reminder: Option<String>,
    ) -> Result<Option<SlackMessage>, Fault> {
        let is_pending = drawing.is_some_and(|it| it.status() == Status::Pending);
        match (message, reminder) {
            (Some(message), Some(line)) if is_pending => {
                let reply = json!({
                    "channel": message.channel, "thread_ts": message.ts, "reply_broadcast": true, "text": line,
                });
                self.post(reply).await?;
                Ok(Some(message))
            }
            (None, _) if !is_pending => Ok(None),
            (message, _) => match self.draw(drawing, message).await {
                Err(fault) if fault.is_one_of(&UNEDITABLE) => Ok(None),
                outcome => outcome.map(Some),
            },
        }
    }

    async fn draw(
        &self,
        drawing: Option<&Drawing>,
        old: Option<SlackMessage>,
    ) -> Result<SlackMessage, Fault> {
        let whole = drawing.map_or_else(blocks::removed, Drawing::message);
        let shown = digest(&[&whole.to_string()]);
        if let Some(old) = old.clone().filter(|old| old.shown == shown) {
            return Ok(old);
        }
        let answer = match (self.put(whole, old.as_ref()).await, drawing) {
            (Err(fault), Some(drawing)) if fault.is_one_of(&UNFIT) => {
                self.put(drawing.short_message(), old.as_ref()).await?
            }
            (answer, _) => answer?,
        };
        Ok(SlackMessage {
            channel: api::text(&answer, "channel")?,
            ts: api::text(&answer, "ts")?,
            shown,
        })
    }

    async fn put(&self, content: Value, old: Option<&SlackMessage>) -> Result<Value, Fault> {
        let Some(SlackMessage { channel, ts, .. }) = old else {
            return self
                .post(joined(content, json!({"channel": self.name})))
                .await;
        };
        let place = json!({"channel": channel, "ts": ts, "parse": "none"});
        api::call(&self.app, "chat.update", &joined(content, place)).await
    }

    async fn post(&self, message: Value) -> Result<Value, Fault> {
        let inert = json!({"parse": "none", "unfurl_links": false, "unfurl_media": false});
        api::call(&self.app, "chat.postMessage", &joined(message, inert)).await
    }
}

fn joined(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}
