//! Calls as rows: finding, inserting and updating them.

use serde_json::value::RawValue;

use super::{Call, Collector, Status};
use crate::{Db, Error, Millis, Param, Result, Row, Tx};

const COLUMNS: &str = "id, status, revision, collector, agent, person, tool, created_at, expires_at, due_at, \
                       waiting_until, join_key, same_key, idempotency_key, details, arguments, snapshot, result";

const SEARCHED: u32 = 10_000;

#[derive(Debug, Clone, Default)]
pub struct Filter {
    pub status: Option<Status>,
    pub collector: Option<Collector>,
    pub person: Option<String>,
    pub agent: Option<String>,
    pub tool: Option<String>,
    /// A part of the name of the tool, the agent or the person, in any letter case.
    pub search: Option<String>,
    /// The id of the last call of the page before.
    pub cursor: Option<String>,
    pub newest_first: bool,
}

/// A pattern for `LIKE ... ESCAPE '!'`.
fn containing(text: &str) -> String {
    format!(
        "%{}%",
        text.to_ascii_lowercase()
            .replace('!', "!!")
            .replace('%', "!%")
            .replace('_', "!_")
    )
}

fn raw(text: Option<String>) -> Result<Option<Box<RawValue>>> {
    Ok(text.map(RawValue::from_string).transpose()?)
}

fn read(mut row: Row) -> Result<Call> {
    Ok(Call {
        id: row.text()?,
        status: row.word()?,
        revision: u32::try_from(row.int()?).map_err(|error| Error::Corrupt(error.to_string()))?,
        collector: row.word()?,
        agent: Some(row.text()?).filter(|agent| !agent.is_empty()),
        person: row.text()?,
        tool: row.text()?,
        created_at: row.int()?,
        expires_at: row.int()?,
        due_at: row.maybe_int()?,
        waiting_until: row.int()?,
        join_key: row.maybe_text()?,
        same_key: row.text()?,
        idempotency_key: row.maybe_text()?,
        details: row.json()?,
        arguments: RawValue::from_string(row.text()?)?,
        snapshot: raw(row.maybe_text()?)?,
        result: raw(row.maybe_text()?)?,
    })
}

impl Db {
    /// The call as stored, even if it is past its `due_at`.
    pub fn stored_call(&mut self, id: &str) -> Result<Option<Call>> {
        self.call_where("id = $1", id)
    }

    pub(super) fn call_where(&mut self, condition: &str, value: &str) -> Result<Option<Call>> {
        self.first(
            &format!("SELECT {COLUMNS} FROM calls WHERE {condition}"),
            &[&value],
            read,
        )
    }

    pub fn calls(&mut self, filter: &Filter, limit: u32) -> Result<Vec<Call>> {
        self.find_calls(COLUMNS, filter, limit, read)
    }

    pub fn call_ids(&mut self, filter: &Filter, limit: u32) -> Result<Vec<String>> {
        self.find_calls("id", filter, limit, |mut row| row.text())
    }

    fn find_calls<T>(
        &mut self,
        columns: &str,
        filter: &Filter,
        limit: u32,
        read: fn(Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (past_cursor, direction) = if filter.newest_first {
            ("id <", "DESC")
        } else {
            ("id >", "ASC")
        };
        // These statuses have few calls, so their index is the short one: one person's calls are without end.
        let is_rare = matches!(
            filter.status,
            Some(Status::Approved | Status::Running | Status::Unknown)
        );
        let oldest = self.oldest_searched(filter)?;
        let pattern = filter.search.as_deref().map(containing);
        let conditions: [(&str, &dyn Param); 7] = [
            ("collector =", &filter.collector.map(Collector::as_str)),
            (
                if is_rare {
                    "person || '' ="
                } else {
                    "person ="
                },
                &filter.person,
            ),
            ("agent =", &filter.agent),
            ("tool =", &filter.tool),
            (past_cursor, &filter.cursor),
            ("id >=", &oldest),
            (
                "lower(tool || ' ' || agent || ' ' || person) LIKE",
                &pattern,
            ),
        ];
        let escape = if pattern.is_some() { "ESCAPE '!'" } else { "" };
        // The status is spelled out, since a planner cannot match a parameter to the partial index.
        let ending = match filter.status.map(Status::as_str) {
            None => format!("{escape} ORDER BY id {direction}"),
            // Given `=`, PostgreSQL takes each status to be spread evenly over time, and walks the primary key.
            Some(status) if self.is_postgres() => {
                format!(
                    "{escape} AND status IN ('{status}', '{status}') ORDER BY status {direction}, id {direction}"
                )
            }
            Some(status) => format!("{escape} AND status = '{status}' ORDER BY id {direction}"),
        };
        self.search(
            &format!("SELECT {columns} FROM calls"),
            &conditions,
            &ending,
            limit,
            read,
        )
    }

    /// No index serves a search, so among calls that have ended it goes only so far back.
    fn oldest_searched(&mut self, filter: &Filter) -> Result<Option<String>> {
        if filter.search.is_none() || filter.status.is_some_and(|status| !status.is_settled()) {
            return Ok(None);
        }
        let newest = Filter {
            search: None,
            cursor: None,
            newest_first: true,
            ..filter.clone()
        };
        Ok(self.call_ids(&newest, SEARCHED)?.pop())
    }

    pub fn count_pending(&mut self) -> Result<i64> {
        self.count_calls(Status::Pending, None)
    }

    pub fn count_calls(&mut self, status: Status, person: Option<&str>) -> Result<i64> {
        let (select, status) = match status {
            Status::Pending => (
                "SELECT CAST(coalesce(sum(count), 0) AS BIGINT) FROM pending_counts",
                None,
            ),
            other => ("SELECT count(*) FROM calls", Some(other.as_str())),
        };
        let conditions: [(&str, &dyn Param); 2] =
            [("status =", &status), ("person || '' =", &person)];
        Ok(self
            .search(select, &conditions, "", 1, |mut row| row.int())?
            .into_iter()
            .sum())
    }

    /// The equal call that is approved and waits for its caller.
    pub fn approved_equal(&mut self, same_key: &str) -> Result<Option<String>> {
        let sql = "SELECT id FROM calls WHERE same_key = $1 AND status || '' = 'approved' AND join_key IS NOT NULL";
        self.first(sql, &[&same_key], |mut row| row.text())
    }

    pub(super) fn due_calls(&mut self, now: Millis) -> Result<Vec<String>> {
        self.all(
            "SELECT id FROM calls WHERE due_at <= $1 ORDER BY due_at LIMIT 200",
            &[&now],
            |mut row| row.text(),
        )
    }
}

impl Db {
    pub(crate) fn insert_calls(&mut self, calls: &[Call]) -> Result<()> {
        let texts = calls.iter().map(|it| {
            let words = [
                it.status.as_str(),
                it.collector.as_str(),
                it.agent.as_deref().unwrap_or_default(),
                it.arguments.get(),
            ];
            let extras = [&it.snapshot, &it.result].map(|json| json.as_deref().map(RawValue::get));
            Ok((words, serde_json::to_string(&it.details)?, extras))
        });
        let texts = texts.collect::<Result<Vec<_>>>()?;
        let rows = calls.iter().zip(&texts).map(
            |(it, ([status, collector, agent, arguments], details, [snapshot, result]))| -> [&dyn Param; 18] {
                [
                    &it.id,
                    status,
                    &it.revision,
                    collector,
                    agent,
                    &it.person,
                    &it.tool,
                    &it.created_at,
                    &it.expires_at,
                    &it.due_at,
                    &it.waiting_until,
                    &it.join_key,
                    &it.same_key,
                    &it.idempotency_key,
                    details,
                    arguments,
                    snapshot,
                    result,
                ]
            },
        );
        self.insert_rows(&format!("calls ({COLUMNS})"), &rows.collect::<Vec<_>>(), "")
    }
}

impl Tx<'_> {
    /// Writes what a step may change, on condition that the row still has the status that the step began from.
    pub(super) fn update_call(&mut self, it: &Call, from: Status) -> Result<()> {
        let sql = "UPDATE calls SET status = $3, revision = $4, due_at = $5, details = $6, result = $7 \
                   WHERE id = $1 AND status || '' = $2";
        let (details, result) = (
            serde_json::to_string(&it.details)?,
            it.result.as_deref().map(RawValue::get),
        );
        match self.execute(
            sql,
            &[
                &it.id,
                &from.as_str(),
                &it.status.as_str(),
                &it.revision,
                &it.due_at,
                &details,
                &result,
            ],
        )? {
            1 => Ok(()),
            _ => Err(Error::Corrupt(format!("{} is no longer {from}", it.id))),
        }
    }

    /// Notes that a caller is waiting for the next `span` milliseconds; 0 says that it has stopped.
    pub fn mark_waiting(&mut self, id: &str, span: Millis) -> Result<()> {
        let until = self.now() + span;
        self.execute(
            "UPDATE calls SET waiting_until = $2 WHERE id = $1",
            &[&id, &until],
        )
        .map(drop)
    }

    /// Notes that a request has received the outcome, so that the next equal one is a new call.
    pub fn mark_delivered(&mut self, id: &str) -> Result<()> {
        self.execute(
            "UPDATE calls SET join_key = NULL WHERE id = $1 AND due_at IS NULL",
            &[&id],
        )
        .map(drop)
    }

    /// Removes some of the settled calls created before `before`, and says how many.
    pub fn prune_calls(&mut self, before: Millis) -> Result<u64> {
        // Ids sort by time, so this reads only the oldest rows.
        let sql = "DELETE FROM calls WHERE created_at < $1 \
                   AND id IN (SELECT id FROM calls WHERE due_at IS NULL ORDER BY id LIMIT 1000)";
        self.execute(sql, &[&before])
    }
}
