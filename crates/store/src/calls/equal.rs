//! Calls that are equal to another: those that a request may join, and those that have run before.

use super::{Call, Earlier};
use crate::{Db, Result, Row, Store};

/// The id of the last call that ran, or may have, with the key `$1` before or after an edit.
pub(super) const LAST_RUN: &str = "SELECT max(id) FROM (\
    SELECT id, status FROM calls WHERE same_key = $1 UNION ALL \
    SELECT id, status FROM calls WHERE edited_key = $1) AS equal \
    WHERE status || '' IN ('running', 'succeeded', 'failed', 'unknown', 'released')";

impl Db {
    /// Brings `earlier` up to date on a call that is yet to run, since an equal one may have run while it waited.
    pub fn note_earlier_run(&mut self, call: &mut Call) -> Result<()> {
        if call.status.is_waiting() {
            let key = call.edited_key.as_ref().unwrap_or(&call.same_key);
            let found = self.earlier_run(&format!("({LAST_RUN})"), key)?;
            call.details.earlier = found.or(call.details.earlier.take());
        }
        Ok(())
    }

    /// `id` is an expression over `value`.
    pub(super) fn earlier_run(&mut self, id: &str, value: &str) -> Result<Option<Earlier>> {
        let sql = format!("SELECT id, status, created_at FROM calls WHERE id = {id}");
        self.first(&sql, &[&value], |mut row: Row| {
            Ok(Earlier {
                id: row.text()?,
                status: row.word()?,
                at: row.int()?,
            })
        })
    }
}

impl Store {
    /// The equal call that is approved and waits for its caller.
    pub async fn approved_equal(&self, same_key: String) -> Result<Option<String>> {
        let sql = "SELECT id FROM calls \
            WHERE same_key = $1 AND status || '' = 'approved' AND join_key IS NOT NULL";
        self.read(move |db| db.first(sql, &[&same_key], |mut row| row.text()))
            .await
    }

    /// The tool and the join key of each call that is open, or that ran and whose outcome nobody has received.
    pub async fn joinable_calls(&self) -> Result<Vec<(String, String)>> {
        let sql = "SELECT tool, join_key FROM calls WHERE join_key IS NOT NULL \
            AND status || '' NOT IN ('rejected', 'expired', 'withdrawn', 'denied')";
        self.read(|db| db.all(sql, &[], |mut row| Ok((row.text()?, row.text()?))))
            .await
    }
}
