//! A write transaction: the lock, the clock, and the log records and events that commit with it.

use std::ops::{Deref, DerefMut};

use crate::calls::Intake;
use crate::clock::Mark;
use crate::events::NewEvent;
use crate::log::{Position, Record, inbox};
use crate::{Db, Millis, Param, Result, Trouble, schema};

/// How far one caller's work has come. Most parks only read, and so need no savepoint.
enum Attempt {
    None,
    Clean { earlier_calls: usize },
    Saved,
    Broken,
}

pub struct Tx<'a> {
    db: &'a mut Db,
    pub(crate) mark: Mark,
    /// Whether this commit leaves records in the log's inbox.
    pub(crate) leaves_unsealed: bool,
    pub(crate) chain: Position,
    pub(crate) event_seq: i64,
    pub(crate) records: Vec<(Millis, Record)>,
    pub(crate) events: Vec<NewEvent>,
    pub(crate) intake: Intake,
    attempt: Attempt,
}

impl<'a> Tx<'a> {
    pub(crate) fn begin(db: &'a mut Db) -> Result<Self> {
        db.begin()?;
        Self::under_lock(db)
    }

    /// For a connection that has just taken the lock.
    pub(crate) fn under_lock(db: &'a mut Db) -> Result<Self> {
        let columns = format!("format, log_seq, log_hash, event_seq, {}", inbox::OLDEST);
        let (reading, mut head) = db.read_clock(&columns)?;
        // A newer replica may have migrated the store since this process opened it.
        schema::refuse_newer(head.int()?, db)?;
        let mut tx = Self {
            db,
            mark: reading.mark.clone(),
            leaves_unsealed: false,
            chain: Position {
                seq: head.int()?,
                hash: head.text()?,
            },
            event_seq: head.int()?,
            records: Vec::new(),
            events: Vec::new(),
            intake: Intake::default(),
            attempt: Attempt::None,
        };
        if head.maybe_int()?.is_some() {
            tx.leaves_unsealed = tx.seal_inbox()?;
        }
        tx.follow_clock(&reading)?;
        Ok(tx)
    }

    /// The store's clock when the lock was taken.
    pub fn now(&self) -> Millis {
        self.mark.at
    }

    /// Runs one statement, and gives the number of rows that it changed.
    pub(crate) fn execute(&mut self, sql: &str, params: &[&dyn Param]) -> Result<u64> {
        self.prepare_to_write()?;
        self.db.run(sql, params)
    }

    /// Inserts many rows in few round trips. `into` is the table and its columns.
    pub(crate) fn insert_all<const COLUMNS: usize>(
        &mut self,
        into: &str,
        rows: &[[&dyn Param; COLUMNS]],
    ) -> Result<()> {
        self.upsert_all(into, rows, "")
    }

    /// As `insert_all`, with an `ON CONFLICT` clause. No two of the rows may have the same key.
    pub(crate) fn upsert_all<const COLUMNS: usize>(
        &mut self,
        into: &str,
        rows: &[[&dyn Param; COLUMNS]],
        on_conflict: &str,
    ) -> Result<()> {
        self.prepare_to_write()?;
        self.db.insert_rows(into, rows, on_conflict)
    }

    /// Writes the new calls that are still in memory: earlier attempts' before this one's savepoint, and its own after.
    pub(crate) fn prepare_to_write(&mut self) -> Result<()> {
        self.intake.prefetched = None;
        if let Attempt::Clean { earlier_calls } = self.attempt {
            // If this fails, other callers' work is lost with it, and the whole transaction must fail.
            self.attempt = Attempt::Broken;
            self.db
                .insert_calls(&self.intake.calls.drain(..earlier_calls).collect::<Vec<_>>())?;
            // The newest savepoint of a name hides the older ones, so none needs releasing.
            self.db.script("SAVEPOINT attempt")?;
            self.attempt = Attempt::Saved;
        }
        match std::mem::take(&mut self.intake.calls) {
            calls if calls.is_empty() => Ok(()),
            calls => self.db.insert_calls(&calls),
        }
    }

    /// The `seq` up to which the oldest rows of the log, or of the events, are from before `before`.
    /// One that is dated in the future goes with the next that is not.
    pub(crate) fn last_before(&mut self, table: &str, before: Millis) -> Result<Option<i64>> {
        let sql = format!("SELECT seq, at FROM {table} WHERE at <= $1 ORDER BY seq LIMIT 5000");
        let now = self.now();
        let oldest = self.all(&sql, &[&now], |mut row| Ok((row.int()?, row.int()?)))?;
        let old = oldest.into_iter().take_while(|(_, at)| *at < before);
        Ok(old.last().map(|(seq, _)| seq))
    }

    /// Runs one caller's work, undoing it alone if it reports failure.
    pub(crate) fn attempt(&mut self, work: impl FnOnce(&mut Self) -> bool) -> Result<()> {
        let (records, events, pending) = (
            self.records.len(),
            self.events.len(),
            self.intake.pending.len(),
        );
        self.attempt = Attempt::Clean {
            earlier_calls: self.intake.calls.len(),
        };
        let is_kept = work(self);
        match std::mem::replace(&mut self.attempt, Attempt::None) {
            state if matches!(state, Attempt::Broken) || self.db.has_rolled_back() => {
                let failure = Trouble::Other.because("a write that shared this commit failed");
                return Err(failure.at(self.db.place()));
            }
            _ if is_kept => return Ok(()),
            Attempt::Clean { earlier_calls } => self.intake.calls.truncate(earlier_calls),
            _ => {
                self.intake.calls.clear();
                self.db.script("ROLLBACK TO attempt")?;
            }
        }
        self.records.truncate(records);
        self.events.truncate(events);
        self.intake.pending.truncate(pending);
        Ok(())
    }

    /// Commits, and says whether there were events.
    pub(crate) fn commit(mut self) -> Result<bool> {
        let announce = !self.events.is_empty();
        self.db.hold_inserts();
        self.prepare_to_write()?;
        self.append_pending_counts()?;
        self.append_records()?;
        self.append_events()?;
        // This also fails if PostgreSQL has aborted the transaction, where COMMIT would roll back in silence.
        let head: [&dyn Param; 6] = [
            &self.chain.seq,
            &self.chain.hash,
            &self.event_seq,
            &self.mark.at,
            &self.mark.boot_id,
            &self.mark.booted_at,
        ];
        let sql = "UPDATE head SET log_seq = $1, log_hash = $2, event_seq = $3, \
            clock_at = $4, boot_id = $5, booted_at = $6";
        self.db.run(sql, &head)?;
        self.db.commit(announce)?;
        Ok(announce)
    }
}

impl Deref for Tx<'_> {
    type Target = Db;

    fn deref(&self) -> &Db {
        self.db
    }
}

impl DerefMut for Tx<'_> {
    fn deref_mut(&mut self) -> &mut Db {
        self.db
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Location;

    #[test]
    fn nothing_is_acknowledged_once_sqlite_has_rolled_the_commit_back() {
        let folder = tempfile::TempDir::new().unwrap();
        let mut db = Db::connect(&Location::Sqlite(folder.path().join("store.db"))).unwrap();
        schema::migrate(&mut db).unwrap();
        let mut tx = Tx::begin(&mut db).unwrap();
        tx.attempt(|tx| tx.set_setting("before", "").is_ok())
            .unwrap();
        // As SQLite does by itself when a read meets a failing disk.
        let outcome = tx.attempt(|tx| tx.int("ROLLBACK", &[]).is_err());
        assert!(matches!(outcome, Err(crate::Error::Failed { .. })));
        assert_eq!(db.setting("before").unwrap(), None);
    }
}
