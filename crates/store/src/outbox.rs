//! The outbox of webhooks and Slack channels. An event commits with its cause; it then becomes a delivery, which stays
//! until it is accepted.

use crate::events::Event;
use crate::store::EVENTS_KEPT;
use crate::{Db, Millis, Param, Result, Tx, new_id};

const EVENTS_AT_ONCE: u32 = 200;
const FIRST_PAUSE: Millis = 500;
const LONGEST_PAUSE: Millis = 10 * 60_000;
/// A receiver with waiting messages that no gate has tended for this long is in no running gate's policy.
const UNTENDED: Millis = 2 * LONGEST_PAUSE;

/// The deliveries whose receiver no gate has tended since the time `$1`.
const LEFT: &str = "due_at < $1 AND webhook IN \
                    (SELECT webhook FROM webhooks WHERE tended_at < $1 AND quiet_until < $1)";

/// The deliveries of webhook `$1` that may be sent at the time `$2`.
const DUE: &str = "FROM deliveries JOIN webhooks USING (webhook) \
                   WHERE webhook = $1 AND is_gone = 0 AND quiet_until <= $2 \
                   AND due_at <= $2 AND (attempts = 0 OR retry_at <= $2)";

pub struct Delivery {
    /// The same on every attempt, so that a receiver can tell a repeat.
    pub id: String,
    /// How many came before this one.
    pub attempts: i64,
    pub body: String,
}

/// What a round of attempts showed of a webhook's receiver.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    Accepts,
    /// It accepted none. `again` if one of them had been tried before.
    Fails {
        again: bool,
    },
    /// It wants nothing for this long.
    Rests(Millis),
    /// It wants nothing more.
    IsGone,
}

/// The pause after this many failures.
fn pause(failures: i64) -> Millis {
    (FIRST_PAUSE << failures.clamp(0, 20)).min(LONGEST_PAUSE)
}

impl Db {
    /// Whether the webhook has events to take in, or deliveries or reminders that are due.
    pub fn has_webhook_work(&mut self, webhook: &str) -> Result<bool> {
        let now = self.now()?;
        let sql = format!(
            "SELECT count(*) FROM webhooks WHERE webhook = $1 AND is_gone = 0 \
             AND (event_seq < (SELECT event_seq FROM head) OR EXISTS (SELECT 1 {DUE}) \
             OR EXISTS (SELECT 1 FROM routed_calls WHERE receiver = $1 AND due_at <= $2))"
        );
        Ok(self.int(&sql, &[&webhook, &now])? > 0)
    }

    /// Without those of receivers that have been removed.
    pub(crate) fn count_deliveries(&mut self) -> Result<i64> {
        let since = self.now()? - UNTENDED;
        self.int(
            &format!("SELECT count(*) FROM deliveries WHERE NOT ({LEFT})"),
            &[&since],
        )
    }
}

impl Tx<'_> {
    /// A webhook that is new to the store, or was gone, gets the events from now on.
    pub fn register_webhook(&mut self, webhook: &str) -> Result<()> {
        let seq = self.event_seq;
        self.execute(
            "INSERT INTO webhooks (webhook, event_seq) VALUES ($1, $2) \
             ON CONFLICT (webhook) DO UPDATE SET event_seq = $2, is_gone = 0 WHERE webhooks.is_gone = 1",
            &[&webhook, &seq],
        )?;
        let sql = "UPDATE webhooks SET tended_at = $2 WHERE webhook = $1";
        self.execute(sql, &[&webhook, &self.now()]).map(drop)
    }

    /// Drops what waits for a removed receiver. That may return, so its messages are kept as long as events are.
    pub(crate) fn prune_deliveries(&mut self) -> Result<u64> {
        let sql = format!(
            "DELETE FROM deliveries WHERE id IN (SELECT id FROM deliveries WHERE {LEFT} LIMIT 1000)"
        );
        self.execute(&sql, &[&(self.now() - EVENTS_KEPT)])
    }

    /// Moves the webhook past some of its new events, and gives them.
    pub fn take_events(&mut self, webhook: &str) -> Result<Vec<Event>> {
        let seen = self.int(
            "SELECT event_seq FROM webhooks WHERE webhook = $1",
            &[&webhook],
        )?;
        let events = self.events_after(seen, EVENTS_AT_ONCE)?;
        let reached = events.last().map_or(self.event_seq, |event| event.seq);
        self.execute(
            "UPDATE webhooks SET event_seq = $2, tended_at = $3 WHERE webhook = $1",
            &[&webhook, &reached, &self.now()],
        )?;
        Ok(events)
    }

    /// Those with an earlier `due_at` go first.
    pub fn queue_delivery(&mut self, webhook: &str, body: &str, due_at: Millis) -> Result<()> {
        let row: [&dyn Param; 5] = [&new_id("msg"), &webhook, &0i64, &due_at, &body];
        self.insert_all("deliveries (id, webhook, attempts, due_at, body)", &[row])
    }

    /// Takes one delivery, and lets no gate take another until [`Self::release_receiver`] or the time that this gives.
    pub fn claim_receiver(
        &mut self,
        webhook: &str,
        lease: Millis,
    ) -> Result<Option<(Delivery, Millis)>> {
        let Some(delivery) = self.claim_deliveries(webhook, 1, lease)?.pop() else {
            return Ok(None);
        };
        let until = self.now() + lease;
        let sql = "UPDATE webhooks SET quiet_until = $2 WHERE webhook = $1";
        self.execute(sql, &[&webhook, &until])?;
        Ok(Some((delivery, until)))
    }

    pub fn release_receiver(&mut self, webhook: &str, until: Millis) -> Result<()> {
        let sql = "UPDATE webhooks SET quiet_until = 0 WHERE webhook = $1 AND quiet_until = $2";
        self.execute(sql, &[&webhook, &until]).map(drop)
    }

    /// Takes deliveries that are due. If this process dies, they are due again after `lease`.
    /// While the receiver fails, one retry at a time stands for all, and new messages do not wait for it.
    pub fn claim_deliveries(
        &mut self,
        webhook: &str,
        most: u32,
        lease: Millis,
    ) -> Result<Vec<Delivery>> {
        let now = self.now();
        let sql = format!("SELECT id, attempts, body {DUE} ORDER BY attempts, due_at, id LIMIT $3");
        let mut due = self.all(&sql, &[&webhook, &now, &most], |mut row| {
            Ok(Delivery {
                id: row.text()?,
                attempts: row.int()?,
                body: row.text()?,
            })
        })?;
        if self.failures(webhook)? > 0
            && let Some(first_retry) = due.iter().position(|delivery| delivery.attempts > 0)
        {
            due.truncate(first_retry + 1);
            let sql = "UPDATE webhooks SET retry_at = $2 WHERE webhook = $1";
            self.execute(sql, &[&webhook, &(now + lease)])?;
        }
        for delivery in &due {
            self.execute(
                "UPDATE deliveries SET attempts = attempts + 1, due_at = $2 WHERE id = $1",
                &[&delivery.id, &(now + lease)],
            )?;
        }
        Ok(due)
    }

    /// Removes a delivery that was accepted. Any other is due again after a pause of its own.
    pub fn finish_delivery(&mut self, delivery: &Delivery, is_accepted: bool) -> Result<()> {
        if is_accepted {
            self.execute("DELETE FROM deliveries WHERE id = $1", &[&delivery.id])?;
        } else {
            let due = self.now() + pause(delivery.attempts);
            self.execute(
                "UPDATE deliveries SET due_at = $2 WHERE id = $1",
                &[&delivery.id, &due],
            )?;
        }
        Ok(())
    }

    pub fn note_receiver(&mut self, webhook: &str, receiver: Receiver) -> Result<()> {
        let now = self.now();
        let failures = self.failures(webhook)?;
        let (failures, retry_at) = match receiver {
            Receiver::Accepts => (0, 0),
            Receiver::Fails { again: false } if failures > 0 => return Ok(()),
            Receiver::Fails { .. } => (failures + 1, now + pause(failures)),
            Receiver::Rests(span) => {
                let sql =
                    "UPDATE webhooks SET quiet_until = $2 WHERE webhook = $1 AND quiet_until < $2";
                self.execute(sql, &[&webhook, &now.saturating_add(span)])?;
                (failures.max(1), now + FIRST_PAUSE)
            }
            Receiver::IsGone => {
                self.execute(
                    "UPDATE webhooks SET is_gone = 1 WHERE webhook = $1",
                    &[&webhook],
                )?;
                self.execute("DELETE FROM deliveries WHERE webhook = $1", &[&webhook])?;
                (0, 0)
            }
        };
        let sql = "UPDATE webhooks SET failures = $2, retry_at = $3 WHERE webhook = $1";
        self.execute(sql, &[&webhook, &failures, &retry_at])
            .map(drop)
    }

    fn failures(&mut self, webhook: &str) -> Result<i64> {
        self.int(
            "SELECT failures FROM webhooks WHERE webhook = $1",
            &[&webhook],
        )
    }
}
