//! Calls as rows: finding, inserting and updating them.

use serde_json::value::RawValue;

use super::{Call, Runner, Status};
use crate::{Db, Error, Millis, Param, Result, Row, Store, Tx, page};

const COLUMNS: &str = "id, status, revision, collector, agent, person, tool, created_at, expires_at, due_at, \
                       waiting_until, join_key, same_key, idempotency_key, details, arguments, snapshot, result, person_id, edited_key";

/// The same without the columns that may be large, apart from the details.
const SHORT_COLUMNS: &str = "id, status, revision, collector, agent, person, tool, created_at, expires_at, due_at, \
                             waiting_until, join_key, same_key, idempotency_key, details, '{}', NULL, NULL, person_id, edited_key";

/// Neither database reads a value to tell its length in bytes.
const BYTES: &str = "octet_length(details) + octet_length(arguments) + coalesce(octet_length(snapshot), 0) \
                     + coalesce(octet_length(result), 0)";

const SAME_PERSON: &str = "coalesce(person_id, ?) = ?";
const SEARCHED: u32 = 10_000;

#[derive(Debug, Clone, Default)]
pub struct Filter {
    pub status: Option<Status>,
    pub runner: Option<Runner>,
    pub person: Option<String>,
    /// With `person`: leaves out the calls of others who had that name.
    pub person_id: Option<String>,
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
        runner: row.word()?,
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
        person_id: row.maybe_text()?,
        edited_key: row.maybe_text()?,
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

    pub(super) fn call_ids(&mut self, filter: &Filter, limit: u32) -> Result<Vec<String>> {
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
        let conditions: [(&str, &dyn Param); 8] = [
            (SAME_PERSON, &filter.person_id),
            ("collector =", &filter.runner.map(Runner::as_str)),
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

    fn count_calls(&mut self, status: Status, of: &Filter) -> Result<i64> {
        let (select, status) = match status {
            Status::Pending => (
                "SELECT CAST(coalesce(sum(count), 0) AS BIGINT) FROM pending_counts",
                None,
            ),
            other => ("SELECT count(*) FROM calls", Some(other.as_str())),
        };
        // A removed person has no pending calls.
        let person_id = of.person_id.as_deref().filter(|_| status.is_some());
        let conditions: [(&str, &dyn Param); 3] = [
            ("status =", &status),
            ("person || '' =", &of.person),
            (SAME_PERSON, &person_id),
        ];
        Ok(self
            .search(select, &conditions, "", 1, |mut row| row.int())?
            .into_iter()
            .sum())
    }

    pub(super) fn due_calls(&mut self, now: Millis) -> Result<Vec<String>> {
        self.all(
            "SELECT id FROM calls WHERE due_at <= $1 ORDER BY due_at LIMIT 200",
            &[&now],
            |mut row| row.text(),
        )
    }
}

impl Store {
    /// The calls as they stand now, and the store's clock.
    pub async fn calls(&self, filter: Filter, limit: u32) -> Result<(Vec<Call>, Millis)> {
        self.settle_overdue().await?;
        self.read(move |db| {
            let mut calls = db.find_calls(COLUMNS, &filter, limit, read)?;
            for call in &mut calls {
                db.note_earlier_run(call)?;
            }
            Ok((calls, db.now()?))
        })
        .await
    }

    /// How many of those calls make a page; `None` if all do.
    pub async fn calls_in_page(&self, filter: Filter, limit: u32) -> Result<Option<u32>> {
        let sizes = self.read(move |db| db.find_calls(BYTES, &filter, limit, page::size));
        Ok(page::fitting(sizes.await?))
    }

    /// The same for [`Self::stored_calls`].
    pub async fn stored_calls_in_page(&self, filter: Filter, limit: u32) -> Result<Option<u32>> {
        let sizes =
            self.read(move |db| db.find_calls("octet_length(details)", &filter, limit, page::size));
        Ok(page::fitting(sizes.await?))
    }

    /// The calls as stored, without their arguments, snapshots and results, which is enough for a list's short rows.
    pub async fn stored_calls(&self, filter: Filter, limit: u32) -> Result<Vec<Call>> {
        self.read(move |db| db.find_calls(SHORT_COLUMNS, &filter, limit, read))
            .await
    }

    pub async fn call_ids(&self, filter: Filter, limit: u32) -> Result<Vec<String>> {
        self.read(move |db| db.call_ids(&filter, limit)).await
    }

    /// Of the filter only the person counts.
    pub async fn count_calls(&self, status: Status, of: Filter) -> Result<i64> {
        self.read(move |db| db.count_calls(status, &of)).await
    }

    pub async fn mark_delivered(&self, id: String) -> Result<()> {
        self.write(move |tx| tx.mark_delivered(&id)).await
    }
}

/// The columns of a call that are not ready to be parameters.
struct Derived<'a> {
    status: &'static str,
    runner: &'static str,
    agent: &'a str,
    details: String,
    arguments: &'a str,
    snapshot: Option<&'a str>,
    result: Option<&'a str>,
    settled_at: Option<Millis>,
}

impl Db {
    pub(crate) fn insert_calls(&mut self, calls: &[Call]) -> Result<()> {
        let derived = calls.iter().map(|it| {
            let ended = it.details.finished_at.unwrap_or(it.created_at);
            Ok(Derived {
                status: it.status.as_str(),
                runner: it.runner.as_str(),
                agent: it.agent.as_deref().unwrap_or_default(),
                details: serde_json::to_string(&it.details)?,
                arguments: it.arguments.get(),
                snapshot: it.snapshot.as_deref().map(RawValue::get),
                result: it.result.as_deref().map(RawValue::get),
                settled_at: it.status.is_settled().then_some(ended),
            })
        });
        let derived = derived.collect::<Result<Vec<_>>>()?;
        let mut rows: Vec<[&dyn Param; 21]> = Vec::new();
        for (it, derived) in calls.iter().zip(&derived) {
            rows.push([
                &it.id,
                &derived.status,
                &it.revision,
                &derived.runner,
                &derived.agent,
                &it.person,
                &it.tool,
                &it.created_at,
                &it.expires_at,
                &it.due_at,
                &it.waiting_until,
                &it.join_key,
                &it.same_key,
                &it.idempotency_key,
                &derived.details,
                &derived.arguments,
                &derived.snapshot,
                &derived.result,
                &it.person_id,
                &it.edited_key,
                &derived.settled_at,
            ]);
        }
        self.insert_rows(&format!("calls ({COLUMNS}, settled_at)"), &rows, "")
    }
}

impl Tx<'_> {
    /// Writes what a step may change, on condition that the row still has the status that the step began from.
    pub(super) fn update_call(&mut self, it: &Call, from: Status) -> Result<()> {
        let sql = "UPDATE calls SET status = $3, revision = $4, due_at = $5, details = $6, result = $7, \
            settled_at = $8 WHERE id = $1 AND status || '' = $2";
        let (details, result) = (
            serde_json::to_string(&it.details)?,
            it.result.as_deref().map(RawValue::get),
        );
        let settled_at = it.status.is_settled().then_some(self.now());
        let row: [&dyn Param; 8] = [
            &it.id,
            &from.as_str(),
            &it.status.as_str(),
            &it.revision,
            &it.due_at,
            &details,
            &result,
            &settled_at,
        ];
        match self.execute(sql, &row)? {
            1 => Ok(()),
            _ => Err(Error::Corrupt(format!("{} is no longer {from}", it.id))),
        }
    }

    /// Notes that a request has received the outcome, so that the next equal one is a new call.
    pub fn mark_delivered(&mut self, id: &str) -> Result<()> {
        self.execute(
            "UPDATE calls SET join_key = NULL WHERE id = $1 AND due_at IS NULL",
            &[&id],
        )
        .map(drop)
    }

    /// The calls that are yet to run and that someone has approved.
    pub fn voted_calls(&mut self) -> Result<Vec<String>> {
        self.prepare_to_write()?;
        let sql = r#"SELECT id FROM calls WHERE due_at IS NOT NULL AND status || '' <> 'running'
            AND details LIKE '%"votes":[{%'"#;
        self.all(sql, &[], |mut row| row.text())
    }
}
