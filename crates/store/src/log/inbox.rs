//! Records that are committed without PostgreSQL's write lock, and sealed into the chain by whoever next holds it.
//!
//! Each batch goes in by one statement, so a replica that freezes holds nothing that another waits for.

use std::time::Duration;

use tokio::time::timeout;

use super::Record;
use crate::{Db, Millis, Param, Result, Store, Tx, schema};

/// As an expression: null while the inbox is empty.
pub(crate) const OLDEST: &str = "(SELECT min(id) FROM log_inbox)";

/// Takes about 4 MB, so that the lock is soon free again. Batches that are not visible yet stay, whatever their id.
const TAKE: &str = "DELETE FROM log_inbox WHERE id IN (SELECT id FROM (\
        SELECT id, sum(bytes) OVER (ORDER BY id) - bytes AS ahead \
        FROM (SELECT id, bytes FROM log_inbox ORDER BY id LIMIT 1000) AS oldest\
    ) AS sized WHERE ahead < 4000000) RETURNING id, body";

/// How long a reader waits for the inbox to be sealed, before it makes do with the chain as it is.
const PATIENCE: Duration = Duration::from_secs(2);

impl Db {
    /// Adds the batch if the statement `condition`, whose parameters begin at `$4`, gives a row. Says whether it did.
    pub(crate) fn add_to_inbox(
        &mut self,
        records: &[(Millis, Record)],
        condition: &str,
        params: &[&dyn Param],
    ) -> Result<bool> {
        let body = serde_json::to_string(records)?;
        let (count, bytes) = (records.len() as i64, body.len() as i64);
        let batch: [&dyn Param; 3] = [&count, &bytes, &body];
        let sql = format!(
            "WITH wanted AS ({condition}) INSERT INTO log_inbox (id, records, bytes, body) \
             SELECT txid_current(), $1, $2, $3 FROM wanted"
        );
        Ok(self.run(&sql, &[&batch, params].concat())? > 0)
    }

    /// For this process's own queue.
    pub(crate) fn add_plain_records(&mut self, records: &[(Millis, Record)]) -> Result<()> {
        // A round trip first, or a server that is frozen now would run the insert when it wakes, long since given up.
        schema::refuse_newer(self.int("SELECT format FROM head", &[])?, self)?;
        self.add_to_inbox(records, "SELECT 1", &[]).map(drop)
    }

    fn has_unsealed(&mut self) -> Result<bool> {
        Ok(self.int(&format!("SELECT {OLDEST}"), &[])? > 0)
    }

    pub(crate) fn count_unsealed(&mut self) -> Result<i64> {
        self.int("SELECT CAST(sum(records) AS BIGINT) FROM log_inbox", &[])
    }
}

impl Tx<'_> {
    /// Moves the oldest batches into this commit, and says whether any are left.
    pub(crate) fn seal_inbox(&mut self) -> Result<bool> {
        let mut batches = self.all(TAKE, &[], |mut row| Ok((row.int()?, row.text()?)))?;
        batches.sort_by_key(|(id, _)| *id);
        for (id, body) in batches {
            match serde_json::from_str::<Vec<(Millis, Record)>>(&body) {
                Ok(records) => self.records.extend(records),
                // Failing would stop every write for good.
                Err(error) => self.log(Record {
                    reason: Some(format!("batch {id}: {error}")),
                    ..Record::new("unreadable")
                }),
            }
        }
        self.has_unsealed()
    }
}

impl Store {
    /// Seals what a process has left in the inbox.
    pub async fn seal_log(&self) -> Result<()> {
        if self.location().is_postgres() && self.read(Db::has_unsealed).await? {
            self.flush().await?;
        }
        Ok(())
    }

    /// The log can be read while it cannot be written.
    pub(super) async fn try_to_seal_log(&self) {
        if self.location().is_postgres() {
            timeout(PATIENCE, self.seal_log()).await.ok();
        }
    }
}
