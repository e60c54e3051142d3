//! Running totals of the log, kept as it is appended to, so that plots cost the same however long it grows.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Record;
use crate::db::as_stored;
use crate::{Db, Millis, Param, Result, Tx};

pub const HOUR: Millis = 3_600_000;
pub const DAY: Millis = 24 * HOUR;

/// An answer counts under the first of these that it came within, or else past the last.
pub const WAIT_LIMITS: [Millis; 6] = [10_000, 60_000, 300_000, 900_000, HOUR, 4 * HOUR];

/// PostgreSQL cannot index a row of more than about 2,700 bytes, and would refuse the whole commit.
const LONGEST_NAME: usize = 256;

const HOUR_COUNTS: [&str; 10] = [
    "allowed", "asked", "denied", "wait_0", "wait_1", "wait_2", "wait_3", "wait_4", "wait_5",
    "wait_6",
];

#[derive(Debug, Clone, Default)]
pub struct Period {
    pub start: Millis,
    /// With no person asked, so also by a rule or a grant.
    pub allowed: i64,
    pub asked: i64,
    pub denied: i64,
    pub waits: [i64; WAIT_LIMITS.len() + 1],
}

/// How often one agent's calls of one tool went to a person, and what came of it.
#[derive(Debug, Clone, Default)]
pub struct Asks {
    pub agent: Option<String>,
    pub tool: String,
    pub asked: i64,
    pub approved: i64,
    pub rejected: i64,
    pub edited: i64,
}

impl Record {
    fn is_ask(&self) -> bool {
        self.event == "decided" && self.decision.as_deref() == Some("ask") && self.decider.is_none()
    }
}

impl Period {
    fn count(&mut self, record: &Record) {
        let wait = record
            .waited_ms
            .map(|waited| WAIT_LIMITS.partition_point(|limit| *limit < waited));
        let counter = match (record.event.as_str(), record.decision.as_deref()) {
            ("decided" | "refused", Some("deny")) => Some(&mut self.denied),
            _ if record.is_ask() => Some(&mut self.asked),
            ("decided", _) => Some(&mut self.allowed),
            _ => wait.and_then(|index| self.waits.get_mut(index)),
        };
        counter.into_iter().for_each(|counter| *counter += 1);
    }
}

fn start_of(span: Millis, at: Millis) -> Millis {
    at.saturating_sub(at.rem_euclid(span))
}

fn adding(table: &str, columns: &[&str]) -> String {
    columns
        .iter()
        .map(|it| format!("{it} = {table}.{it} + excluded.{it}"))
        .collect::<Vec<_>>()
        .join(", ")
}

impl Tx<'_> {
    pub(super) fn add_to_totals(
        &mut self,
        first_seq: i64,
        records: &[(Millis, Record)],
    ) -> Result<()> {
        let mut hours = BTreeMap::<Millis, (i64, i64, Period)>::new();
        for ((at, record), seq) in records.iter().zip(first_seq..) {
            let (_, last, period) = hours
                .entry(start_of(HOUR, *at))
                .or_insert_with(|| (seq, seq, Period::default()));
            *last = seq;
            period.count(record);
        }
        for (start, (first, last, it)) in &hours {
            let [w0, w1, w2, w3, w4, w5, w6] = &it.waits;
            let row: [&dyn Param; 13] = [
                start,
                first,
                last,
                &it.allowed,
                &it.asked,
                &it.denied,
                w0,
                w1,
                w2,
                w3,
                w4,
                w5,
                w6,
            ];
            let into = format!(
                "log_hours (start, first_seq, last_seq, {})",
                HOUR_COUNTS.join(", ")
            );
            let sums = adding("log_hours", &HOUR_COUNTS);
            self.upsert_all(
                &into,
                &[row],
                &format!(" ON CONFLICT (start) DO UPDATE SET last_seq = excluded.last_seq, {sums}"),
            )?;
        }
        self.add_asks(records)
    }

    fn add_asks(&mut self, records: &[(Millis, Record)]) -> Result<()> {
        let mut days = BTreeMap::<_, [i64; 4]>::new();
        for (at, it) in records {
            let happened = [
                it.is_ask(),
                it.event == "approved",
                it.event == "rejected",
                it.event == "edited",
            ];
            if happened.contains(&true) {
                // Two names that the store spells alike must be one row.
                let name = |name: &Option<String>| {
                    let name = name
                        .as_deref()
                        .unwrap_or_default()
                        .chars()
                        .take(LONGEST_NAME);
                    as_stored(&name.collect::<String>()).into_owned()
                };
                let counts = days
                    .entry((start_of(DAY, *at), name(&it.agent), name(&it.tool)))
                    .or_default();
                counts
                    .iter_mut()
                    .zip(happened)
                    .for_each(|(count, happened)| *count += i64::from(happened));
            }
        }
        let rows = days.iter().map(
            |((start, agent, tool), [asked, approved, rejected, edited])| -> [&dyn Param; 7] {
                [start, agent, tool, asked, approved, rejected, edited]
            },
        );
        let sums = adding("log_asks", &["asked", "approved", "rejected", "edited"]);
        self.upsert_all(
            "log_asks (start, agent, tool, asked, approved, rejected, edited)",
            &rows.collect::<Vec<_>>(),
            &format!(" ON CONFLICT (start, agent, tool) DO UPDATE SET {sums}"),
        )
    }

    pub(super) fn prune_totals(&mut self, up_to_seq: i64, before: Millis) -> Result<()> {
        self.execute("DELETE FROM log_hours WHERE last_seq <= $1", &[&up_to_seq])?;
        // The second test finds days in the future, whose records have gone.
        let sql =
            "DELETE FROM log_asks WHERE start < $1 OR start > (SELECT max(start) FROM log_hours)";
        self.execute(sql, &[&start_of(DAY, before)]).map(drop)
    }
}

impl Db {
    /// The totals from `since` on, in periods of `span`, without those in which nothing happened.
    pub(super) fn log_periods(&mut self, since: Millis, span: Millis) -> Result<Vec<Period>> {
        let sums = HOUR_COUNTS
            .map(|it| format!("CAST(sum({it}) AS BIGINT)"))
            .join(", ");
        let sql = format!(
            "SELECT (start - $1) / $2, {sums} FROM log_hours WHERE start >= $1 GROUP BY 1 ORDER BY 1"
        );
        self.all(&sql, &[&since, &span], |mut row| {
            let (start, allowed, asked, denied) = (
                since + row.int()? * span,
                row.int()?,
                row.int()?,
                row.int()?,
            );
            let mut period = Period {
                start,
                allowed,
                asked,
                denied,
                ..Period::default()
            };
            for count in &mut period.waits {
                *count = row.int()?;
            }
            Ok(period)
        })
    }

    /// The tools that asked most, from the day of `since` on.
    pub(super) fn most_asked(&mut self, since: Millis, limit: u32) -> Result<Vec<Asks>> {
        let sums = ["asked", "approved", "rejected", "edited"]
            .map(|it| format!("CAST(sum({it}) AS BIGINT)"))
            .join(", ");
        let sql = format!(
            "SELECT agent, tool, {sums} FROM log_asks WHERE start >= $1 GROUP BY agent, tool ORDER BY 3 DESC, 1, 2 LIMIT $2"
        );
        self.all(&sql, &[&start_of(DAY, since), &limit], |mut row| {
            Ok(Asks {
                agent: Some(row.text()?).filter(|agent| !agent.is_empty()),
                tool: row.text()?,
                asked: row.int()?,
                approved: row.int()?,
                rejected: row.int()?,
                edited: row.int()?,
            })
        })
    }

    /// A range that holds every record of that time. Records are only roughly in order of time.
    pub(super) fn seqs_between(
        &mut self,
        since: Option<Millis>,
        until: Option<Millis>,
    ) -> Result<RangeInclusive<i64>> {
        let read =
            |mut row: crate::Row| Ok(row.maybe_int()?.unwrap_or(1)..=row.maybe_int()?.unwrap_or(0));
        let range = if since.is_none() && until.is_none() {
            self.first(
                "SELECT (SELECT min(seq) FROM log), (SELECT max(seq) FROM log)",
                &[],
                read,
            )?
        } else {
            let sql = "SELECT min(first_seq), max(last_seq) FROM log_hours WHERE start >= $1 AND start < $2";
            self.first(
                sql,
                &[
                    &start_of(HOUR, since.unwrap_or(0)),
                    &until.unwrap_or(Millis::MAX),
                ],
                read,
            )?
        };
        Ok(range.unwrap_or(0..=0))
    }
}
