//! One connection to either database, behind the little that both have in common: integers, text and `$1`.

mod files;
mod location;
mod pg;
mod pg_client;
mod pg_inserts;
mod pg_tls;
mod source;
mod sqlite;
mod value;

use std::sync::Arc;
use std::time::Duration;

pub use location::Location;
use pg_client::Pulse;
pub(crate) use source::{LazyDb, Source};
use value::Value;
pub(crate) use value::as_stored;
pub use value::{Param, Row};

use crate::error::Failure;
use crate::{Error, Result};

/// A connection. Methods that only read are on this type; those that write are on [`crate::Tx`].
pub struct Db {
    backend: Backend,
    place: String,
    /// A read has seen something of the clock that only a commit can make last.
    pub(crate) is_mark_due: bool,
}

enum Backend {
    Sqlite(rusqlite::Connection),
    Postgres(Box<pg::Connection>),
}

impl Db {
    /// A connection on which a statement may take any time.
    pub(crate) fn connect(location: &Location) -> Result<Self> {
        Self::open(location, None)
    }

    fn open(location: &Location, pulse: Option<Arc<Pulse>>) -> Result<Self> {
        let place = location.place();
        let backend = match location {
            Location::Sqlite(path) => sqlite::connect(path).map(Backend::Sqlite),
            Location::Postgres(url) => {
                pg::Connection::open(url, pulse).map(|it| Backend::Postgres(Box::new(it)))
            }
        };
        Ok(Self {
            backend: backend.map_err(|failure| failure.at(&place))?,
            place,
            is_mark_due: false,
        })
    }

    pub(crate) fn place(&self) -> &str {
        &self.place
    }

    /// Every use of a database goes through here, so that each failure names the store.
    fn on<T>(&mut self, work: impl FnOnce(&mut Backend) -> Result<T, Failure>) -> Result<T> {
        work(&mut self.backend).map_err(|failure| failure.at(&self.place))
    }

    fn name_corrupt(&self, error: Error) -> Error {
        match error {
            Error::Corrupt(why) => Error::Corrupt(format!(
                "{}: {why}; bring back a backup with `askfirst restore`",
                self.place
            )),
            other => other,
        }
    }

    pub(crate) fn without_time_limit<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let pulse = self.replace_pulse(None);
        let outcome = work(self);
        self.replace_pulse(pulse);
        outcome
    }

    fn replace_pulse(&mut self, pulse: Option<Arc<Pulse>>) -> Option<Arc<Pulse>> {
        match &mut self.backend {
            Backend::Sqlite(_) => None,
            Backend::Postgres(connection) => std::mem::replace(&mut connection.client.pulse, pulse),
        }
    }

    /// The clock as an SQL expression, which is null where it is this machine's.
    pub(crate) fn clock(&self) -> &'static str {
        if self.is_postgres() { pg::NOW } else { "NULL" }
    }

    pub(crate) fn is_postgres(&self) -> bool {
        matches!(self.backend, Backend::Postgres(_))
    }

    pub(crate) fn all<T>(
        &mut self,
        sql: &str,
        params: &[&dyn Param],
        read: impl FnMut(Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let all: Result<_> = self.rows(sql, params)?.into_iter().map(read).collect();
        all.map_err(|error| self.name_corrupt(error))
    }

    pub(crate) fn first<T>(
        &mut self,
        sql: &str,
        params: &[&dyn Param],
        read: impl FnOnce(Row) -> Result<T>,
    ) -> Result<Option<T>> {
        let first = self.rows(sql, params)?.into_iter().next().map(read);
        first.transpose().map_err(|error| self.name_corrupt(error))
    }

    /// Runs `select` with those of the `conditions` whose value is not null, such as `("at >=", &since)`.
    /// The value follows the test, unless a `?` stands for it.
    pub(crate) fn search<T>(
        &mut self,
        select: &str,
        conditions: &[(&str, &dyn Param)],
        ending: &str,
        limit: u32,
        read: impl FnMut(Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let given = conditions
            .iter()
            .filter(|(_, param)| !matches!(param.value(), Value::Int(None) | Value::Text(None)));
        let (tests, mut params): (Vec<&str>, Vec<&dyn Param>) = given.copied().unzip();
        let tests: String = tests
            .iter()
            .zip(1..)
            .map(|(test, n)| {
                if test.contains('?') {
                    format!(" AND {}", test.replace('?', &format!("${n}")))
                } else {
                    format!(" AND {test} ${n}")
                }
            })
            .collect();
        params.push(&limit);
        self.all(
            &format!(
                "{select} WHERE 1 = 1{tests} {ending} LIMIT ${}",
                params.len()
            ),
            &params,
            read,
        )
    }

    /// The one integer that a query gives, or 0 where it gives none.
    pub(crate) fn int(&mut self, sql: &str, params: &[&dyn Param]) -> Result<i64> {
        Ok(self
            .first(sql, params, |mut row| row.maybe_int())?
            .flatten()
            .unwrap_or(0))
    }

    fn rows(&mut self, sql: &str, params: &[&dyn Param]) -> Result<Vec<Row>> {
        self.on(|backend| match backend {
            Backend::Sqlite(connection) => sqlite::query(connection, sql, params),
            Backend::Postgres(connection) => connection.query(sql, params),
        })
    }

    pub(crate) fn run(&mut self, sql: &str, params: &[&dyn Param]) -> Result<u64> {
        self.on(|backend| match backend {
            Backend::Sqlite(connection) => sqlite::execute(connection, sql, params),
            Backend::Postgres(connection) => connection.execute(sql, params),
        })
    }

    pub(crate) fn insert_rows<const COLUMNS: usize>(
        &mut self,
        into: &str,
        rows: &[[&dyn Param; COLUMNS]],
        on_conflict: &str,
    ) -> Result<()> {
        self.insert_flat(into, COLUMNS, rows.as_flattened(), on_conflict)
    }

    /// `values` holds the rows one after another, each `width` long.
    pub(crate) fn insert_flat(
        &mut self,
        into: &str,
        width: usize,
        values: &[&dyn Param],
        on_conflict: &str,
    ) -> Result<()> {
        self.on(|backend| match backend {
            _ if values.is_empty() => Ok(()),
            Backend::Sqlite(connection) => {
                let sql = format!("INSERT INTO {into} VALUES ({}){on_conflict}", places(width));
                values
                    .chunks(width)
                    .try_for_each(|row| sqlite::execute(connection, &sql, row).map(drop))
            }
            Backend::Postgres(connection) => connection.insert(into, width, values, on_conflict),
        })
    }

    /// Lets PostgreSQL's inserts travel with the next [`Self::run`]. None of them may depend on another, or on that.
    pub(crate) fn hold_inserts(&mut self) {
        if let Backend::Postgres(connection) = &mut self.backend {
            connection.hold_inserts();
        }
    }

    pub(crate) fn script(&mut self, sql: &str) -> Result<()> {
        self.on(|backend| match backend {
            Backend::Sqlite(connection) => Ok(connection.execute_batch(sql)?),
            Backend::Postgres(connection) => connection.script(sql),
        })
    }

    /// Starts a transaction that holds the store's one write lock.
    pub(crate) fn begin(&mut self) -> Result<()> {
        self.on(|backend| match backend {
            Backend::Sqlite(connection) => Ok(connection.execute_batch("BEGIN IMMEDIATE")?),
            Backend::Postgres(connection) => connection.begin(),
        })
    }

    /// What ends a `SELECT` whose rows a write without the lock must then leave alone.
    pub(crate) fn for_update(&self) -> &'static str {
        if self.is_postgres() {
            " FOR UPDATE"
        } else {
            ""
        }
    }

    /// SQLite ends the whole transaction when the disk fails, even under a read, and would commit what follows alone.
    pub(crate) fn has_rolled_back(&self) -> bool {
        matches!(&self.backend, Backend::Sqlite(connection) if connection.is_autocommit())
    }

    /// Commits; with `announce`, also wakes the processes in [`Self::await_announcement`].
    pub(crate) fn commit(&mut self, announce: bool) -> Result<()> {
        self.on(|backend| match backend {
            Backend::Sqlite(connection) => Ok(connection.execute_batch("COMMIT")?),
            Backend::Postgres(connection) => connection.commit(announce),
        })
    }

    /// Turning it off is for a process that is about to exit. PostgreSQL is not affected.
    pub(crate) fn set_syncing(&mut self, is_on: bool) -> Result<()> {
        self.on(|backend| match backend {
            Backend::Sqlite(connection) if is_on => {
                Ok(connection.execute_batch("PRAGMA synchronous = FULL")?)
            }
            Backend::Sqlite(connection) => sqlite::stop_syncing(connection),
            Backend::Postgres(_) => Ok(()),
        })
    }

    /// Returns when another process may have committed an event. SQLite cannot tell, so there it is a short sleep
    /// that an `unpark` ends. Gives the subjects that were announced with no event.
    pub(crate) fn await_announcement(&mut self) -> Result<Vec<String>> {
        self.on(|backend| match backend {
            Backend::Sqlite(_) => {
                std::thread::park_timeout(Duration::from_millis(30));
                Ok(Vec::new())
            }
            Backend::Postgres(connection) => connection.await_announcement(),
        })
    }

    /// Whether the server has dropped this connection, as it does when it restarts.
    pub(crate) fn is_stale(&mut self) -> bool {
        match &mut self.backend {
            Backend::Sqlite(_) => false,
            Backend::Postgres(connection) => connection.is_stale(),
        }
    }
}

fn places(count: usize) -> String {
    (1..=count)
        .map(|n| format!("${n}"))
        .collect::<Vec<_>>()
        .join(",")
}
