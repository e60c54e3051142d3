//! A write transaction: the lock, the clock, and the log records and events that commit with it.

use std::ops::{Deref, DerefMut};

use crate::events::NewEvent;
use crate::log::{Link, Record};
use crate::{Db, Millis, Param, Result, schema};

/// Rows in one `INSERT`. Each size is a prepared statement of its own, so there are few.
const INSERT_SIZES: [usize; 4] = [64, 16, 4, 1];

pub struct Tx<'a> {
    db: &'a mut Db,
    now: Millis,
    pub(crate) chain: Link,
    pub(crate) event_seq: i64,
    pub(crate) records: Vec<(Millis, Record)>,
    pub(crate) events: Vec<NewEvent>,
}

impl<'a> Tx<'a> {
    pub(crate) fn begin(db: &'a mut Db) -> Result<Self> {
        db.begin()?;
        let head = db.first("SELECT format, log_seq, log_hash, event_seq FROM head", &[], |mut row| {
            // A newer replica may have migrated the store since this process opened it.
            schema::refuse_newer(row.int()?)?;
            Ok((Link { seq: row.int()?, hash: row.text()? }, row.int()?))
        })?;
        let (chain, event_seq) = head.ok_or_else(|| crate::Error::Corrupt("the head row is gone".into()))?;
        Ok(Self { now: db.now()?, db, chain, event_seq, records: Vec::new(), events: Vec::new() })
    }

    /// The store's clock when the lock was taken.
    pub fn now(&self) -> Millis {
        self.now
    }

    /// Runs one statement, and gives the number of rows that it changed.
    pub fn execute(&mut self, sql: &str, params: &[&dyn Param]) -> Result<u64> {
        self.db.run(sql, params)
    }

    /// Inserts many rows in few round trips. `into` is the table and its columns.
    pub fn insert_all<const COLUMNS: usize>(&mut self, into: &str, mut rows: &[[&dyn Param; COLUMNS]]) -> Result<()> {
        for size in INSERT_SIZES.into_iter().filter(|size| *size <= rows.len()).collect::<Vec<_>>() {
            let sql = insert_statement(into, COLUMNS, size);
            while let Some((batch, rest)) = rows.split_at_checked(size) {
                self.db.run(&sql, batch.as_flattened())?;
                rows = rest;
            }
        }
        Ok(())
    }

    /// Runs one caller's work, undoing it alone if it reports failure.
    pub(crate) fn attempt(&mut self, work: impl FnOnce(&mut Self) -> bool) -> Result<()> {
        let (records, events) = (self.records.len(), self.events.len());
        // The newest savepoint of a name hides the older ones, so none needs releasing.
        self.db.script("SAVEPOINT attempt")?;
        if !work(self) {
            self.db.script("ROLLBACK TO attempt")?;
            self.records.truncate(records);
            self.events.truncate(events);
        }
        Ok(())
    }

    /// Commits, and says whether there were events.
    pub(crate) fn commit(mut self) -> Result<bool> {
        let announce = !self.events.is_empty();
        self.append_records()?;
        self.append_events()?;
        // This also fails if PostgreSQL has aborted the transaction, where COMMIT would roll back in silence.
        let head: [&dyn Param; 3] = [&self.chain.seq, &self.chain.hash, &self.event_seq];
        self.db.run("UPDATE head SET log_seq = $1, log_hash = $2, event_seq = $3", &head)?;
        self.db.commit(announce)?;
        Ok(announce)
    }
}

fn insert_statement(into: &str, columns: usize, rows: usize) -> String {
    let row = |row: usize| (1..=columns).map(|n| format!("${}", row * columns + n)).collect::<Vec<_>>().join(",");
    format!("INSERT INTO {into} VALUES ({})", (0..rows).map(row).collect::<Vec<_>>().join("),("))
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
