//! A record's kind stands for its event, decision, agent, person and tool together. An index for each of these would
//! make appending several times dearer; the one on the kind serves any filter, by way of the small table of kinds.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use sha2::{Digest, Sha256};

use super::{Filter, Record};
use crate::{Db, Millis, Param, Result, Tx};

/// The first 64 bits of the SHA-256 of the columns, each as `-` or as its length, `:` and its text.
pub(super) fn kind_of(columns: [Option<&str>; 5]) -> i64 {
    let mut hasher = Sha256::new();
    for column in columns {
        hasher.update(column.map_or("-".to_owned(), |text| format!("{}:{text}", text.len())));
    }
    hasher
        .finalize()
        .first_chunk()
        .copied()
        .map_or(0, i64::from_be_bytes)
}

impl Tx<'_> {
    /// Stores the kinds that are new, and gives each record's.
    pub(super) fn note_kinds(&mut self, records: &[(Millis, Record)]) -> Result<Vec<i64>> {
        let mut distinct = HashMap::new();
        let each = records.iter().map(|(_, it)| {
            let [decision, agent, person, tool] =
                [&it.decision, &it.agent, &it.person, &it.tool].map(Option::as_deref);
            let columns = [Some(it.event.as_str()), decision, agent, person, tool];
            *distinct.entry(columns).or_insert_with(|| kind_of(columns))
        });
        let kinds = each.collect();
        let rows = distinct.iter().map(
            |([event, decision, agent, person, tool], kind)| -> [&dyn Param; 6] {
                [kind, event, decision, agent, person, tool]
            },
        );
        let into = "log_kinds (kind, event, decision, agent, person, tool)";
        self.upsert_all(into, &rows.collect::<Vec<_>>(), " ON CONFLICT DO NOTHING")?;
        Ok(kinds)
    }

    pub(super) fn prune_kinds(&mut self) -> Result<()> {
        let sql = "DELETE FROM log_kinds WHERE NOT EXISTS (SELECT 1 FROM log WHERE log.kind = log_kinds.kind)";
        self.execute(sql, &[]).map(drop)
    }
}

impl Db {
    /// Each kind that fits and has a record in `seqs`, with the one of those that the filter's order puts first.
    pub(super) fn kinds_nearest_first(
        &mut self,
        it: &Filter,
        seqs: &RangeInclusive<i64>,
    ) -> Result<Vec<(i64, i64)>> {
        let sql = format!(
            "SELECT kind, (SELECT seq FROM log WHERE log.kind = log_kinds.kind AND seq >= $1 AND seq <= $2 \
                           ORDER BY seq {} LIMIT 1) FROM log_kinds \
             WHERE ($3 IS NULL OR event = $3) AND ($4 IS NULL OR decision = $4) AND ($5 IS NULL OR agent = $5) \
               AND ($6 IS NULL OR person = $6) AND ($7 IS NULL OR tool = $7)",
            it.order()
        );
        let params: [&dyn Param; 7] = [
            seqs.start(),
            seqs.end(),
            &it.event,
            &it.decision,
            &it.agent,
            &it.person,
            &it.tool,
        ];
        let found = self.all(&sql, &params, |mut row| {
            Ok(Some(row.int()?).zip(row.maybe_int()?))
        })?;
        let mut kinds: Vec<_> = found.into_iter().flatten().collect();
        kinds.sort_by_key(|(_, seq)| if it.newest_first { -seq } else { *seq });
        Ok(kinds)
    }
}
