//! New calls, and the count of each caller's pending ones. Both wait in memory for the commit, so that many parks
//! cost PostgreSQL a few round trips between them.

use std::collections::BTreeMap;

use super::{Call, Earlier, Filter, Status};
use crate::{Db, Result, Tx};

/// What a transaction has yet to write.
#[derive(Default)]
pub(crate) struct Intake {
    pub calls: Vec<Call>,
    /// By agent and person, each 1 or -1.
    pub pending: Vec<(String, String, i64)>,
}

/// What the store knows that bears on a new call's ask.
pub struct Background {
    /// How many pending calls its caller has.
    pub pending: u64,
    /// Whether there is any grant for its caller and tool.
    pub has_grants: bool,
    /// The last equal call that ran, or may have.
    pub earlier: Option<Earlier>,
}

const BACKGROUND: &str = "\
    SELECT (SELECT count FROM pending_counts WHERE agent = $1 AND person = $2), \
           (SELECT count(*) FROM grants WHERE person = $2 AND agent = $1 AND tool = $3), \
           (SELECT id FROM calls WHERE same_key = $4 \
            AND status || '' IN ('running', 'succeeded', 'failed', 'unknown', 'released') ORDER BY id DESC LIMIT 1)";

impl Tx<'_> {
    pub fn background(&mut self, call: &Call) -> Result<Background> {
        let agent = call.agent.as_deref().unwrap_or_default();
        let found = self.first(BACKGROUND, &[&agent, &call.person, &call.tool, &call.same_key], |mut row| {
            Ok((row.maybe_int()?.unwrap_or(0), row.int()?, row.maybe_text()?))
        })?;
        let (stored, grants, earlier) = found.unwrap_or_default();
        let own =
            self.intake.pending.iter().filter(|(its_agent, person, _)| its_agent == agent && *person == call.person);
        let pending = (stored + own.map(|(.., change)| change).sum::<i64>()).max(0).unsigned_abs();
        let sql = "SELECT id, status, created_at FROM calls WHERE id = $1";
        let read = |mut row: crate::Row| Ok(Earlier { id: row.text()?, status: row.word()?, at: row.int()? });
        let earlier = earlier.map(|id| self.first(sql, &[&id], read)).transpose()?.flatten();
        Ok(Background { pending, has_grants: grants > 0, earlier })
    }

    /// Includes the calls that this commit adds.
    pub fn call_ids(&mut self, filter: &Filter, limit: u32) -> Result<Vec<String>> {
        self.prepare_to_write()?;
        Db::call_ids(self, filter, limit)
    }

    /// `from` is `None` for a new call.
    pub(super) fn count_step(&mut self, call: &Call, from: Option<Status>) {
        let change = i64::from(call.status == Status::Pending) - i64::from(from == Some(Status::Pending));
        if change != 0 {
            self.intake.pending.push((call.agent.clone().unwrap_or_default(), call.person.clone(), change));
        }
    }

    /// Makes sure that a call with this id or key is in the table, before it is looked for there.
    pub(super) fn reveal(&mut self, id_or_key: &str) -> Result<()> {
        let fits = |call: &Call| {
            [Some(&call.id), call.join_key.as_ref(), call.idempotency_key.as_ref()]
                .into_iter()
                .flatten()
                .any(|it| it == id_or_key)
        };
        if self.intake.calls.iter().any(fits) { self.prepare_to_write() } else { Ok(()) }
    }

    pub(crate) fn append_pending_counts(&mut self) -> Result<()> {
        let mut sums = BTreeMap::new();
        for (agent, person, change) in std::mem::take(&mut self.intake.pending) {
            *sums.entry((agent, person)).or_insert(0i64) += change;
        }
        let sql = "INSERT INTO pending_counts (agent, person, count) VALUES ($1, $2, $3) \
                   ON CONFLICT (agent, person) DO UPDATE SET count = pending_counts.count + $3";
        sums.iter().try_for_each(|((agent, person), sum)| self.run(sql, &[agent, person, sum]).map(drop))
    }
}
