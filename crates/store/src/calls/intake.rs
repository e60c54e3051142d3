//! New calls, and the count of each caller's pending ones. Both wait in memory for the commit, so that many parks
//! cost PostgreSQL a few round trips between them.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::equal::LAST_RUN;
use super::{Call, Earlier, Filter, Status};
use crate::{Db, Param, Result, Tx};

/// What a transaction has yet to write.
#[derive(Default)]
pub(crate) struct Intake {
    pub calls: Vec<Call>,
    /// By agent and person, each 1 or -1.
    pub pending: Vec<(String, String, i64)>,
    /// Good until the transaction's first write.
    pub prefetched: Option<Prefetched>,
}

/// What was read for all the new calls of a commit at once.
pub(crate) struct Prefetched {
    /// The keys that no stored call has.
    unknown_keys: HashSet<String>,
    /// The numbers of pending calls and of grants, by agent, person and tool.
    counts: HashMap<[String; 3], (i64, i64)>,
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
    SELECT (SELECT count FROM pending_counts WHERE agent = $2 AND person = $3), \
    (SELECT count(*) FROM grants WHERE person = $3 AND agent = $2 AND tool = $4)";

impl Tx<'_> {
    /// SQLite has no round trips to save.
    pub(crate) fn prefetch(&mut self, same_keys: &[&str]) -> Result<()> {
        if self.is_postgres() && same_keys.len() > 1 {
            let sql = "SELECT key FROM unnest(string_to_array($1, ',')) AS key \
                       WHERE (SELECT id FROM calls WHERE same_key = key ORDER BY id LIMIT 1) IS NULL \
                AND (SELECT id FROM calls WHERE edited_key = key ORDER BY id LIMIT 1) IS NULL";
            let unknown_keys = self
                .all(sql, &[&same_keys.join(",")], |mut row| row.text())?
                .into_iter()
                .collect();
            self.intake.prefetched = Some(Prefetched {
                unknown_keys,
                counts: HashMap::new(),
            });
        }
        Ok(())
    }

    /// The numbers of the caller's stored pending calls and of its grants, and the id of the last equal call.
    fn stored_background(
        &mut self,
        agent: &str,
        call: &Call,
    ) -> Result<(i64, i64, Option<String>)> {
        let caller = [agent, &call.person, &call.tool].map(str::to_owned);
        let prefetched = self
            .intake
            .prefetched
            .as_ref()
            .filter(|it| it.unknown_keys.contains(&call.same_key));
        if let Some(&(pending, grants)) = prefetched.and_then(|it| it.counts.get(&caller)) {
            return Ok((pending, grants, None));
        }
        let found = self.first(
            &format!("{BACKGROUND}, ({LAST_RUN})"),
            &[&call.same_key, &agent, &call.person, &call.tool],
            |mut row| Ok((row.maybe_int()?.unwrap_or(0), row.int()?, row.maybe_text()?)),
        )?;
        let (pending, grants, earlier) = found.unwrap_or_default();
        if let Some(prefetched) = &mut self.intake.prefetched {
            prefetched.counts.insert(caller, (pending, grants));
        }
        Ok((pending, grants, earlier))
    }

    pub fn background(&mut self, call: &Call) -> Result<Background> {
        let agent = call.agent.as_deref().unwrap_or_default();
        let (stored, grants, earlier) = self.stored_background(agent, call)?;
        let own = self
            .intake
            .pending
            .iter()
            .filter(|(its_agent, person, _)| its_agent == agent && *person == call.person);
        let pending = (stored + own.map(|(.., change)| change).sum::<i64>())
            .max(0)
            .unsigned_abs();
        let earlier = match earlier {
            Some(id) => self.earlier_run("$1", &id)?,
            None => None,
        };
        Ok(Background {
            pending,
            has_grants: grants > 0,
            earlier,
        })
    }

    /// Includes the calls that this commit adds.
    pub fn call_ids(&mut self, filter: &Filter, limit: u32) -> Result<Vec<String>> {
        self.prepare_to_write()?;
        Db::call_ids(self, filter, limit)
    }

    /// `from` is `None` for a new call.
    pub(super) fn count_step(&mut self, call: &Call, from: Option<Status>) {
        let change =
            i64::from(call.status == Status::Pending) - i64::from(from == Some(Status::Pending));
        if change != 0 {
            self.intake.pending.push((
                call.agent.clone().unwrap_or_default(),
                call.person.clone(),
                change,
            ));
        }
    }

    /// Makes sure that a call with this id or key is in the table, before it is looked for there.
    pub(super) fn reveal(&mut self, id_or_key: &str) -> Result<()> {
        let fits = |call: &Call| {
            [
                Some(&call.id),
                call.join_key.as_ref(),
                call.idempotency_key.as_ref(),
            ]
            .into_iter()
            .flatten()
            .any(|it| it == id_or_key)
        };
        if self.intake.calls.iter().any(fits) {
            self.prepare_to_write()
        } else {
            Ok(())
        }
    }

    pub(crate) fn append_pending_counts(&mut self) -> Result<()> {
        let mut sums = BTreeMap::new();
        for (agent, person, change) in std::mem::take(&mut self.intake.pending) {
            *sums.entry((agent, person)).or_insert(0i64) += change;
        }
        let rows = sums
            .iter()
            .map(|((agent, person), sum)| [agent as &dyn Param, person, sum]);
        let adding = " ON CONFLICT (agent, person) DO UPDATE SET count = pending_counts.count + excluded.count";
        self.upsert_all(
            "pending_counts (agent, person, count)",
            &rows.collect::<Vec<_>>(),
            adding,
        )
    }
}
