//! The webhooks' outbox. An event commits with its cause; it then becomes a delivery, which stays until it is accepted.

use crate::events::Event;
use crate::{Db, Millis, Param, Result, Tx, new_id};

const EVENTS_AT_ONCE: u32 = 200;

pub struct Delivery {
    /// The same on every attempt, so that a receiver can tell a repeat.
    pub id: String,
    /// How many came before this one.
    pub attempts: i64,
    pub body: String,
}

impl Db {
    /// Whether the webhook has events to take in, or deliveries that are due.
    pub fn has_webhook_work(&mut self, webhook: &str) -> Result<bool> {
        let now = self.now()?;
        let sql = "SELECT count(*) FROM webhooks WHERE webhook = $1 AND (event_seq < (SELECT event_seq FROM head) \
                   OR EXISTS (SELECT 1 FROM deliveries WHERE webhook = $1 AND due_at <= $2))";
        Ok(self.int(sql, &[&webhook, &now])? > 0)
    }

    pub fn count_deliveries(&mut self) -> Result<i64> {
        self.int("SELECT count(*) FROM deliveries", &[])
    }
}

impl Tx<'_> {
    /// A webhook that is new to the store gets the events from now on.
    pub fn register_webhook(&mut self, webhook: &str) -> Result<()> {
        let seq = self.event_seq;
        self.execute(
            "INSERT INTO webhooks (webhook, event_seq) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            &[&webhook, &seq],
        )
        .map(drop)
    }

    /// Moves the webhook past some of its new events, making a delivery of each that `body` has a message for.
    pub fn queue_deliveries(
        &mut self,
        webhook: &str,
        body: impl Fn(&mut Db, &Event) -> Result<Option<String>>,
    ) -> Result<()> {
        let seen = self.int(
            "SELECT event_seq FROM webhooks WHERE webhook = $1",
            &[&webhook],
        )?;
        let (events, now) = (self.events_after(seen, EVENTS_AT_ONCE)?, self.now());
        for event in &events {
            if let Some(body) = body(self, event)? {
                let row: [&dyn Param; 5] = [&new_id("msg"), &webhook, &0i64, &now, &body];
                self.insert_all("deliveries (id, webhook, attempts, due_at, body)", &[row])?;
            }
        }
        let reached = events.last().map_or(self.event_seq, |event| event.seq);
        self.execute(
            "UPDATE webhooks SET event_seq = $2 WHERE webhook = $1",
            &[&webhook, &reached],
        )
        .map(drop)
    }

    /// Takes deliveries that are due. If this process dies, they are due again after `lease`.
    pub fn claim_deliveries(
        &mut self,
        webhook: &str,
        most: u32,
        lease: Millis,
    ) -> Result<Vec<Delivery>> {
        let now = self.now();
        let sql = "SELECT id, attempts, body FROM deliveries WHERE webhook = $1 AND due_at <= $2 ORDER BY due_at, id LIMIT $3";
        let due = self.all(sql, &[&webhook, &now, &most], |mut row| {
            Ok(Delivery {
                id: row.text()?,
                attempts: row.int()?,
                body: row.text()?,
            })
        })?;
        for delivery in &due {
            self.execute(
                "UPDATE deliveries SET attempts = attempts + 1, due_at = $2 WHERE id = $1",
                &[&delivery.id, &(now + lease)],
            )?;
        }
        Ok(due)
    }

    /// Removes a delivery that was accepted, or says when to try it again.
    pub fn finish_delivery(&mut self, id: &str, again_after: Option<Millis>) -> Result<()> {
        match again_after.map(|pause| self.now() + pause) {
            Some(due) => self
                .execute(
                    "UPDATE deliveries SET due_at = $2 WHERE id = $1",
                    &[&id, &due],
                )
                .map(drop),
            None => self
                .execute("DELETE FROM deliveries WHERE id = $1", &[&id])
                .map(drop),
        }
    }
}
