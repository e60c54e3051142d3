//! One connection to either database, behind the little that both have in common: integers, text and `$1`.

mod pg;
mod pg_inserts;
mod pg_tls;
mod sqlite;
mod value;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use value::Value;
pub use value::{Param, Row};

use crate::text::system_now;
use crate::{Millis, Result};

/// Where a store is kept.
#[derive(Clone, PartialEq, Eq)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(String),
}

impl Location {
    pub fn parse(text: &str) -> Self {
        match text.split_once("://") {
            Some((scheme, rest))
                if ["postgres", "postgresql"]
                    .iter()
                    .any(|s| s.eq_ignore_ascii_case(scheme)) =>
            {
                Self::Postgres(format!("postgres://{rest}"))
            }
            Some((scheme, path)) if scheme.eq_ignore_ascii_case("sqlite") => {
                Self::Sqlite(path.into())
            }
            _ => Self::Sqlite(text.into()),
        }
    }
}

/// Never shows a URL, which may hold a password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(_) => f.write_str("PostgreSQL"),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A connection. Methods that only read are on this type; those that write are on [`crate::Tx`].
pub struct Db(Backend);

enum Backend {
    Sqlite(rusqlite::Connection),
    Postgres(Box<pg::Connection>),
}

impl Db {
    pub(crate) fn connect(location: &Location) -> Result<Self> {
        Ok(Self(match location {
            Location::Sqlite(path) => Backend::Sqlite(sqlite::connect(path)?),
            Location::Postgres(url) => Backend::Postgres(Box::new(pg::Connection::open(url)?)),
        }))
    }

    /// The store's clock, which all replicas share.
    pub fn now(&mut self) -> Result<Millis> {
        match &self.0 {
            Backend::Sqlite(_) => Ok(system_now()),
            Backend::Postgres(_) => self.int(&format!("SELECT {}", pg::NOW), &[]),
        }
    }

    /// The clock as an SQL expression, which is null where it is this machine's.
    pub(crate) fn clock(&self) -> &'static str {
        if self.is_postgres() { pg::NOW } else { "NULL" }
    }

    pub(crate) fn is_postgres(&self) -> bool {
        matches!(self.0, Backend::Postgres(_))
    }

    pub(crate) fn all<T>(
        &mut self,
        sql: &str,
        params: &[&dyn Param],
        read: impl FnMut(Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.rows(sql, params)?.into_iter().map(read).collect()
    }

    pub(crate) fn first<T>(
        &mut self,
        sql: &str,
        params: &[&dyn Param],
        read: impl FnOnce(Row) -> Result<T>,
    ) -> Result<Option<T>> {
        self.rows(sql, params)?
            .into_iter()
            .next()
            .map(read)
            .transpose()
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
        match &mut self.0 {
            Backend::Sqlite(connection) => sqlite::query(connection, sql, params),
            Backend::Postgres(connection) => connection.query(sql, params),
        }
    }

    pub(crate) fn run(&mut self, sql: &str, params: &[&dyn Param]) -> Result<u64> {
        match &mut self.0 {
            Backend::Sqlite(connection) => sqlite::execute(connection, sql, params),
            Backend::Postgres(connection) => connection.execute(sql, params),
        }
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
        match &mut self.0 {
            _ if values.is_empty() => Ok(()),
            Backend::Sqlite(connection) => {
                let sql = format!("INSERT INTO {into} VALUES ({}){on_conflict}", places(width));
                values
                    .chunks(width)
                    .try_for_each(|row| sqlite::execute(connection, &sql, row).map(drop))
            }
            Backend::Postgres(connection) => connection.insert(into, width, values, on_conflict),
        }
    }

    /// Lets PostgreSQL's inserts travel with the next [`Self::run`]. None of them may depend on another, or on that.
    pub(crate) fn hold_inserts(&mut self) {
        if let Backend::Postgres(connection) = &mut self.0 {
            connection.hold_inserts();
        }
    }

    pub(crate) fn script(&mut self, sql: &str) -> Result<()> {
        match &mut self.0 {
            Backend::Sqlite(connection) => Ok(connection.execute_batch(sql)?),
            Backend::Postgres(connection) => connection.script(sql),
        }
    }

    /// Starts a transaction that holds the store's one write lock.
    pub(crate) fn begin(&mut self) -> Result<()> {
        match &mut self.0 {
            Backend::Sqlite(connection) => Ok(connection.execute_batch("BEGIN IMMEDIATE")?),
            Backend::Postgres(connection) => connection.begin(),
        }
    }

    /// SQLite ends the whole transaction when the disk fails, even under a read, and would commit what follows alone.
    pub(crate) fn has_rolled_back(&self) -> bool {
        matches!(&self.0, Backend::Sqlite(connection) if connection.is_autocommit())
    }

    /// Commits; with `announce`, also wakes the processes in [`Self::await_announcement`].
    pub(crate) fn commit(&mut self, announce: bool) -> Result<()> {
        match &mut self.0 {
            Backend::Sqlite(connection) => Ok(connection.execute_batch("COMMIT")?),
            Backend::Postgres(connection) => connection.commit(announce),
        }
    }

    /// Turning it off is for a process that is about to exit. PostgreSQL is not affected.
    pub(crate) fn set_syncing(&mut self, is_on: bool) -> Result<()> {
        match &mut self.0 {
            Backend::Sqlite(connection) if is_on => {
                Ok(connection.execute_batch("PRAGMA synchronous = FULL")?)
            }
            Backend::Sqlite(connection) => sqlite::stop_syncing(connection),
            Backend::Postgres(_) => Ok(()),
        }
    }

    /// Returns when another process may have committed an event. SQLite cannot tell, so there it is a short sleep
    /// that an `unpark` ends.
    pub(crate) fn await_announcement(&mut self) -> Result<()> {
        match &mut self.0 {
            Backend::Sqlite(_) => {
                std::thread::park_timeout(Duration::from_millis(30));
                Ok(())
            }
            Backend::Postgres(connection) => connection.await_announcement(),
        }
    }

    /// Whether the server has dropped this connection, as it does when it restarts.
    pub(crate) fn is_stale(&mut self) -> bool {
        match &mut self.0 {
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

/// A connection that is made when first needed, and made again after it is lost.
pub(crate) struct LazyDb {
    location: Location,
    db: Option<Db>,
}

impl LazyDb {
    pub fn new(location: Location) -> Self {
        Self { location, db: None }
    }

    pub fn get(&mut self) -> Result<&mut Db> {
        self.db.take_if(Db::is_stale);
        match &mut self.db {
            Some(db) => Ok(db),
            empty => Ok(empty.insert(Db::connect(&self.location)?)),
        }
    }

    /// Drops the connection, which rolls back whatever it had open.
    pub fn reset(&mut self) {
        self.db = None;
    }
}
