//! The calls that each receiver follows: what it has been told, when it is to hear next, and its message in Slack.

use serde::{Deserialize, Serialize};

use crate::calls::Call;
use crate::store::EVENTS_KEPT;
use crate::{Db, Millis, Result, Tx};

#[derive(Clone, Copy)]
pub struct Routed {
    /// When the call was last asked.
    pub asked_at: Millis,
    /// When the receiver last heard that it waits.
    pub told_at: Option<Millis>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SlackMessage {
    pub channel: String,
    /// Slack's name for it within the channel.
    pub ts: String,
    /// A digest of what it shows.
    pub shown: String,
}

impl Db {
    pub fn routed_call(&mut self, receiver: &str, call_id: &str) -> Result<Option<Routed>> {
        let sql = "SELECT asked_at, told_at FROM routed_calls WHERE call_id = $1 AND receiver = $2";
        self.first(sql, &[&call_id, &receiver], |mut row| {
            Ok(Routed {
                asked_at: row.int()?,
                told_at: row.maybe_int()?,
            })
        })
    }

    /// Some of the calls about which the receiver is due to hear.
    pub fn due_routed_calls(&mut self, receiver: &str, now: Millis) -> Result<Vec<String>> {
        let sql = "SELECT call_id FROM routed_calls WHERE receiver = $1 AND due_at <= $2 \
                   ORDER BY due_at LIMIT 200";
        self.all(sql, &[&receiver, &now], |mut row| row.text())
    }

    pub fn slack_message(&mut self, receiver: &str, call_id: &str) -> Result<Option<SlackMessage>> {
        let sql = "SELECT message FROM routed_calls \
                   WHERE call_id = $1 AND receiver = $2 AND message IS NOT NULL";
        self.first(sql, &[&call_id, &receiver], |mut row| row.json())
    }

    pub fn receivers_with_message(&mut self, call_id: &str) -> Result<Vec<String>> {
        let sql = "SELECT receiver FROM routed_calls WHERE call_id = $1 AND message IS NOT NULL";
        self.all(sql, &[&call_id], |mut row| row.text())
    }
}

impl Tx<'_> {
    pub fn put_routed_call(
        &mut self,
        receiver: &str,
        call: &Call,
        it: Routed,
        due_at: Option<Millis>,
    ) -> Result<()> {
        let sql = "INSERT INTO routed_calls (call_id, receiver, asked_at, told_at, due_at, kept_until) \
                   VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (call_id, receiver) \
                   DO UPDATE SET asked_at = $3, told_at = $4, due_at = $5, kept_until = $6";
        let kept_until = call.expires_at.max(self.now()).saturating_add(EVENTS_KEPT);
        self.execute(
            sql,
            &[
                &call.id,
                &receiver,
                &it.asked_at,
                &it.told_at,
                &due_at,
                &kept_until,
            ],
        )
        .map(drop)
    }

    pub fn stop_reminding(&mut self, receiver: &str, call_id: &str) -> Result<()> {
        let sql = "UPDATE routed_calls SET due_at = NULL WHERE call_id = $1 AND receiver = $2";
        self.execute(sql, &[&call_id, &receiver]).map(drop)
    }

    /// Has each of the receiver's pending calls looked at again, since its routes may have changed.
    pub fn reschedule(&mut self, receiver: &str) -> Result<()> {
        let sql = "UPDATE routed_calls SET due_at = 0 WHERE receiver = $1 \
                   AND call_id IN (SELECT id FROM calls WHERE status = 'pending')";
        self.execute(sql, &[&receiver]).map(drop)
    }

    pub fn set_slack_message(
        &mut self,
        receiver: &str,
        call_id: &str,
        message: Option<&SlackMessage>,
    ) -> Result<()> {
        let message = message.map(serde_json::to_string).transpose()?;
        let sql = "UPDATE routed_calls SET message = $3 WHERE call_id = $1 AND receiver = $2";
        self.execute(sql, &[&call_id, &receiver, &message])
            .map(drop)
    }

    pub(crate) fn prune_routed(&mut self) -> Result<u64> {
        let sql = "DELETE FROM routed_calls WHERE kept_until < $1 AND call_id IN \
                   (SELECT call_id FROM routed_calls WHERE kept_until < $1 LIMIT 1000)";
        self.execute(sql, &[&self.now()])
    }
}
