//! Counts over all replicas, for metrics.

use crate::calls::Status;
use crate::{Millis, Result, Store, Tx};

const ANSWERS: &str = "answers";
const WAITED: &str = "waited_ms";

pub struct Tallies {
    /// How many stored calls have come to each outcome.
    pub outcomes: Vec<(Status, i64)>,
    /// How many calls people have decided, and how long those had waited in all.
    pub answers: i64,
    pub waited: Millis,
    /// How long the oldest pending call has waited.
    pub longest_wait: Millis,
    pub unknown_calls: i64,
    pub undelivered_webhooks: i64,
}

impl Tx<'_> {
    pub(crate) fn tally_outcome(&mut self, status: Status) -> Result<()> {
        self.tally(status.as_str(), 1)
    }

    pub(crate) fn tally_answer(&mut self, waited: Millis) -> Result<()> {
        self.tally(ANSWERS, 1)?;
        self.tally(WAITED, waited.max(0))
    }

    fn tally(&mut self, name: &str, more: i64) -> Result<()> {
        let sql = "INSERT INTO tallies (name, value) VALUES ($1, $2) \
            ON CONFLICT (name) DO UPDATE SET value = tallies.value + $2";
        self.execute(sql, &[&name, &more]).map(drop)
    }
}

impl Store {
    pub async fn tallies(&self) -> Result<Tallies> {
        self.read(|db| {
            let sql = "SELECT name, value FROM tallies ORDER BY name";
            let all = db.all(sql, &[], |mut row| Ok((row.text()?, row.int()?)))?;
            let named = |wanted| {
                all.iter()
                    .find(|(name, _)| name == wanted)
                    .map_or(0, |it| it.1)
            };
            let outcomes = all
                .iter()
                .filter_map(|(name, count)| Some((name.parse().ok()?, *count)));
            let sql =
                "SELECT created_at FROM calls WHERE status = 'pending' ORDER BY status, id LIMIT 1";
            let oldest = db.first(sql, &[], |mut row| row.int())?;
            let now = db.now()?;
            Ok(Tallies {
                outcomes: outcomes.collect(),
                answers: named(ANSWERS),
                waited: named(WAITED),
                longest_wait: oldest.map_or(0, |at| now - at),
                unknown_calls: db
                    .int("SELECT count(*) FROM calls WHERE status = 'unknown'", &[])?,
                undelivered_webhooks: db.count_deliveries()?,
            })
        })
        .await
    }
}
