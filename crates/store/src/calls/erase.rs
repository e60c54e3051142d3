//! Removing calls, and the words of a person that calls hold.

use serde_json::value::RawValue;

use super::{Call, Door};
use crate::log::DAY;
use crate::{Millis, Result, Tx};

/// How long a repeat of a call that ran is told from a new call, however short the log's retention.
const REPEATS_KNOWN: Millis = DAY;

/// The hosted loop's own tools. Their arguments and results are notes and parts of a conversation.
const PERSONAL_TOOLS: [&str; 4] = ["remember", "recall", "spawn_subtask", "delegate"];

/// Whether a call's arguments and result are a person's words.
pub fn is_personal(door: Door, server: Option<&str>, tool: &str) -> bool {
    door == Door::Session && server.is_none() && PERSONAL_TOOLS.contains(&tool)
}

impl Call {
    pub fn is_personal(&self) -> bool {
        is_personal(
            self.details.door,
            self.details.server.as_deref(),
            &self.tool,
        )
    }
}

impl Tx<'_> {
    /// Removes some of the calls that ended before `before`, and says how many.
    pub(crate) fn prune_calls(&mut self, before: Millis) -> Result<u64> {
        let sql = "DELETE FROM calls WHERE id IN (SELECT id FROM calls WHERE settled_at < $1 \
            AND (settled_at < $2 OR coalesce(idempotency_key, join_key) IS NULL \
                OR status || '' IN ('rejected', 'expired', 'withdrawn', 'denied')) \
            LIMIT 1000)";
        let forgotten = self.now() - REPEATS_KNOWN;
        let old = self.execute(sql, &[&before, &forgotten])?;
        // One that is dated in the future goes with its records.
        let sql = "DELETE FROM calls WHERE id IN (SELECT id FROM calls WHERE settled_at > $1 \
            AND NOT EXISTS (SELECT 1 FROM log WHERE call_id = calls.id) LIMIT 1000)";
        let tomorrow = self.now() + DAY;
        Ok(old + self.execute(sql, &[&tomorrow])?)
    }

    pub(crate) fn erase_words_of_session(&mut self, person: &str, session: &str) -> Result<()> {
        self.prepare_to_write()?;
        // Ids sort by time, so no call before the session's start is read.
        let start = if self.was_clock_set_back() {
            String::new()
        } else {
            session.replacen("sesn", "call", 1)
        };
        let sql = "SELECT id FROM calls WHERE person = $1 AND id >= $2 AND details LIKE $3";
        let mention = format!(r#"%"session":"{session}"%"#);
        for id in self.all(sql, &[&person, &start, &mention], |mut row| row.text())? {
            let Some(mut call) = self.stored_call(&id)? else {
                continue;
            };
            if call.details.session.as_deref() != Some(session) {
                continue;
            }
            call.details.context = None;
            if call.is_personal() {
                call.arguments = RawValue::from_string("{}".into())?;
                call.result = None;
                call.details.original_arguments = None;
                call.details.logged_arguments = None;
                call.details.trail = None;
            }
            let sql = "UPDATE calls SET details = $2, arguments = $3, result = $4 WHERE id = $1";
            let details = serde_json::to_string(&call.details)?;
            let result = call.result.as_deref().map(RawValue::get);
            self.execute(sql, &[&id, &details, &call.arguments.get(), &result])?;
        }
        Ok(())
    }
}
