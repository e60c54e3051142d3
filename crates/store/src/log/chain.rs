//! Appending to the chain, checking it, and shortening it from the old end.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Record;
use super::kinds::kind_of;
use crate::db::as_stored;
use crate::{Db, Millis, Param, Result, Row, Tx, rfc3339};

/// A record may have tens of kilobytes.
const PAGE: i64 = 500;

/// A record's place in the chain.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Position {
    pub seq: i64,
    pub hash: String,
}

/// What checking the chain found.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Verdict {
    pub ok: bool,
    /// How many records were found sound.
    pub records: i64,
    /// The hash of the last sound record.
    pub head: String,
    pub problem: Option<String>,
    /// How many records are stored, and yet to be added to the chain.
    #[serde(default)]
    pub unsealed: i64,
}

#[derive(Serialize)]
struct Body<'a> {
    seq: i64,
    at: String,
    #[serde(flatten)]
    record: &'a Record,
}

impl Position {
    fn next(&self, body: &str) -> Self {
        Self {
            seq: self.seq + 1,
            hash: hex::encode(
                Sha256::new()
                    .chain_update(&self.hash)
                    .chain_update(body)
                    .finalize(),
            ),
        }
    }

    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            seq: row.int()?,
            hash: row.text()?,
        })
    }
}

impl Tx<'_> {
    pub(crate) fn append_records(&mut self) -> Result<()> {
        let records = std::mem::take(&mut self.records);
        let first_seq = self.chain.seq + 1;
        let mut chained = Vec::with_capacity(records.len());
        for (at, record) in &records {
            let body = serde_json::to_string(&Body {
                seq: self.chain.seq + 1,
                at: rfc3339(*at),
                record,
            })?;
            self.chain = self.chain.next(&body);
            chained.push((self.chain.clone(), body));
        }
        let kinds = self.note_kinds(&records)?;
        let rows =
            records
                .iter()
                .zip(&chained)
                .zip(&kinds)
                .map(|(((at, it), (position, body)), kind)| {
                    let Position { seq, hash } = position;
                    [
                        seq as &dyn Param,
                        at,
                        &it.event,
                        &it.decision,
                        &it.agent,
                        &it.person,
                        &it.tool,
                        &it.call_id,
                        kind,
                        hash,
                        body,
                    ]
                });
        self.insert_all(
            "log (seq, at, event, decision, agent, person, tool, call_id, kind, hash, body)",
            &rows.collect::<Vec<_>>(),
        )?;
        self.add_to_totals(first_seq, &records)
    }

    /// Removes some of the records older than `before`, keeps the last one's hash as the anchor, and says how many.
    pub(crate) fn prune_log(&mut self, before: Millis) -> Result<u64> {
        let last = self.last_before("log", before)?;
        let sql = "SELECT seq, hash FROM log WHERE seq = $1";
        let Some(anchor) = self.first(sql, &[&last], |mut row| Position::read(&mut row))? else {
            return Ok(0);
        };
        self.execute(
            "UPDATE head SET anchor_seq = $1, anchor_hash = $2",
            &[&anchor.seq, &anchor.hash],
        )?;
        let removed = self.execute("DELETE FROM log WHERE seq <= $1", &[&anchor.seq])?;
        self.prune_kinds()?;
        self.prune_totals(anchor.seq, before)?;
        Ok(removed)
    }
}

impl Db {
    /// Walks the chain from its anchor. `saved_head` is a head printed earlier, which must still be in it.
    pub(crate) fn verify_log(&mut self, saved_head: Option<&str>) -> Result<Verdict> {
        let unsealed = self.count_unsealed()?;
        let ends = self.first(
            "SELECT anchor_seq, anchor_hash, log_seq, log_hash FROM head",
            &[],
            |mut row| Ok((Position::read(&mut row)?, Position::read(&mut row)?)),
        )?;
        let (anchor, end) =
            ends.ok_or_else(|| crate::Error::Corrupt("the head row is gone".into()))?;
        let is_saved = |position: &Position| {
            saved_head.is_none_or(|saved| saved.trim().eq_ignore_ascii_case(&position.hash))
        };
        let mut saw_saved = is_saved(&anchor);
        let mut last = anchor.clone();
        let problem = 'walk: loop {
            let sql = "SELECT seq, hash, body, at, event, decision, agent, person, tool, call_id, kind FROM log \
                       WHERE seq > $1 AND seq <= $2 ORDER BY seq LIMIT $3";
            let page = self.all(sql, &[&last.seq, &end.seq, &PAGE], Ok)?;
            if page.is_empty() {
                break None;
            }
            for mut row in page {
                let (stored, body) = (Position::read(&mut row)?, row.text()?);
                if stored.seq != last.seq + 1 {
                    break 'walk Some(format!("record {} is missing", last.seq + 1));
                }
                if stored != last.next(&body) || !columns_agree(row, &body)? {
                    break 'walk Some(format!("record {} was changed", stored.seq));
                }
                saw_saved |= is_saved(&stored);
                last = stored;
            }
        };
        let problem = problem
            .or_else(|| {
                (!saw_saved).then(|| {
                    "the saved head is not in the log: its tail was cut or rewritten".into()
                })
            })
            .or_else(|| {
                (last != end).then(|| {
                    format!(
                        "the log ends at record {}, and should end at {}",
                        last.seq, end.seq
                    )
                })
            });
        Ok(Verdict {
            ok: problem.is_none(),
            records: last.seq - anchor.seq,
            head: last.hash,
            problem,
            unsealed,
        })
    }
}

/// A changed filter column would hide a record from searches without touching its hash.
fn columns_agree(mut row: Row, body: &str) -> Result<bool> {
    #[derive(Deserialize)]
    struct Columns {
        at: String,
        event: Option<String>,
        decision: Option<String>,
        agent: Option<String>,
        person: Option<String>,
        tool: Option<String>,
        call_id: Option<String>,
    }
    let Ok(it) = serde_json::from_str::<Columns>(body) else {
        return Ok(false);
    };
    let kind =
        kind_of([&it.event, &it.decision, &it.agent, &it.person, &it.tool].map(Option::as_deref));
    let mut agree = rfc3339(row.int()?) == it.at;
    for field in [
        it.event,
        it.decision,
        it.agent,
        it.person,
        it.tool,
        it.call_id,
    ] {
        agree &= row.maybe_text()? == field.map(|text| as_stored(&text).into_owned());
    }
    Ok(agree && row.int()? == kind)
}
