//! Events: what changed, numbered without gaps in commit order, in the transaction that changed it.

use serde_json::Value;

use crate::{Db, Millis, Param, Result, Store, Tx};

#[derive(Debug, Clone)]
pub struct Event {
    pub seq: i64,
    pub at: Millis,
    /// Such as `call.pending`.
    pub kind: String,
    /// What [`crate::Store::watch`] follows: the id of a call, a session or a grant, or `policy`, `tools` or `people`.
    pub subject: String,
    pub data: Value,
}

pub(crate) struct NewEvent {
    kind: &'static str,
    subject: String,
    data: String,
}

impl Db {
    pub(crate) fn newest_event(&mut self) -> Result<i64> {
        self.int("SELECT event_seq FROM head", &[])
    }

    pub(crate) fn events_after(&mut self, seq: i64, limit: u32) -> Result<Vec<Event>> {
        let sql =
            "SELECT seq, at, kind, subject, data FROM events WHERE seq > $1 ORDER BY seq LIMIT $2";
        self.all(sql, &[&seq, &limit], |mut row| {
            Ok(Event {
                seq: row.int()?,
                at: row.int()?,
                kind: row.text()?,
                subject: row.text()?,
                data: row.json()?,
            })
        })
    }
}

impl Store {
    pub async fn newest_event(&self) -> Result<i64> {
        self.read(Db::newest_event).await
    }

    pub async fn events_after(&self, seq: i64, limit: u32) -> Result<Vec<Event>> {
        self.read(move |db| db.events_after(seq, limit)).await
    }
}

impl Tx<'_> {
    pub fn emit(&mut self, kind: &'static str, subject: &str, data: &Value) {
        self.events.push(NewEvent {
            kind,
            subject: subject.to_owned(),
            data: data.to_string(),
        });
    }

    /// Removes some of the events older than `before`, and says how many.
    pub(crate) fn prune_events(&mut self, before: Millis) -> Result<u64> {
        match self.last_before("events", before)? {
            Some(seq) => self.execute("DELETE FROM events WHERE seq <= $1", &[&seq]),
            None => Ok(0),
        }
    }

    pub(crate) fn append_events(&mut self) -> Result<()> {
        let now = self.now();
        let events: Vec<(i64, NewEvent)> = (self.event_seq + 1..)
            .zip(std::mem::take(&mut self.events))
            .collect();
        self.event_seq = events.last().map_or(self.event_seq, |(seq, _)| *seq);
        let rows: Vec<[&dyn Param; 5]> = events
            .iter()
            .map(|(seq, event)| {
                [
                    seq as &dyn Param,
                    &now,
                    &event.kind,
                    &event.subject,
                    &event.data,
                ]
            })
            .collect();
        self.insert_all("events (seq, at, kind, subject, data)", &rows)
    }
}
