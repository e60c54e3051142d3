//! Taking in the records of joined machines, each exactly once.

use crate::log::Record;
use crate::{Db, Millis, Param, Result, Store, Tx, schema};

/// Gives a row only if the log's end is still `$7`, so that of two deliveries at once, one counts.
const MOVE_END: &str = "INSERT INTO machine_logs (machine, log, seq) VALUES ($4, $5, $6) \
    ON CONFLICT (machine, log) DO UPDATE SET seq = excluded.seq WHERE machine_logs.seq = $7 RETURNING seq";

/// The part of one of a machine's logs that comes after one `seq` and runs through another.
pub struct Stretch {
    pub machine: String,
    pub log: String,
    pub after: i64,
    pub through: i64,
    /// Each with its `seq` there.
    pub records: Vec<(i64, Record)>,
}

impl Stretch {
    /// The `seq` up to which its log is in this one, and the time.
    fn end(&self, db: &mut Db) -> Result<(i64, Option<Millis>)> {
        let sql = format!(
            "SELECT format, (SELECT seq FROM machine_logs WHERE machine = $1 AND log = $2), {} FROM head",
            db.clock()
        );
        let found = db.first(&sql, &[&self.machine, &self.log], |mut row| {
            Ok((row.int()?, row.maybe_int()?, row.maybe_int()?))
        })?;
        let (format, end, now) = found.unwrap_or_default();
        schema::refuse_newer(format, db)?;
        Ok((end.unwrap_or(0), now))
    }

    fn follows(&self, end: i64) -> bool {
        (self.after..self.through).contains(&end)
    }

    fn past(&self, end: i64) -> impl Iterator<Item = Record> {
        let new = self.records.iter().filter(move |(seq, _)| *seq > end);
        new.map(|(_, record)| record.clone())
    }

    fn add_unlocked(&self, db: &mut Db) -> Result<i64> {
        loop {
            let (end, now) = self.end(db)?;
            if !self.follows(end) {
                return Ok(end);
            }
            let dated = self.past(end).map(|it| (now.unwrap_or_default(), it));
            let params: [&dyn Param; 4] = [&self.machine, &self.log, &self.through, &end];
            if db.add_to_inbox(&dated.collect::<Vec<_>>(), MOVE_END, &params)? {
                return Ok(self.through);
            }
        }
    }

    fn add(&self, tx: &mut Tx<'_>) -> Result<i64> {
        let (end, _) = self.end(tx)?;
        if !self.follows(end) {
            return Ok(end);
        }
        let sql = "INSERT INTO machine_logs (machine, log, seq) VALUES ($1, $2, $3) \
            ON CONFLICT (machine, log) DO UPDATE SET seq = excluded.seq";
        tx.execute(sql, &[&self.machine, &self.log, &self.through])?;
        for record in self.past(end) {
            tx.log(record);
        }
        Ok(self.through)
    }
}

impl Store {
    /// Adds the records that the log lacks, and moves the end of the machine's log, in one commit. Gives that end.
    pub async fn receive(&self, stretch: Stretch) -> Result<i64> {
        if !self.location().is_postgres() {
            return self.write(move |tx| stretch.add(tx)).await;
        }
        let end = self
            .write_unlocked(move |db| stretch.add_unlocked(db))
            .await?;
        self.commit_soon()?;
        Ok(end)
    }
}
