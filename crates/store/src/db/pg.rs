//! The PostgreSQL side of [`super::Db`].

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Config, Statement};

use super::pg_client::{Client, Pulse};
use super::pg_inserts::{Insert, Typed, together};
use super::pg_tls::Tls;
use super::value::{Cell, Param, Row, Value};
use crate::error::{Failure, Trouble};

type Result<T> = std::result::Result<T, Failure>;

pub const NOW: &str = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

/// Each statement after the lock sees every earlier commit only under READ COMMITTED, whatever the server's default.
const BEGIN: &str =
    "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(7022074139734340468)";

/// A replica that freezes inside a transaction must not keep the write lock, nor for so long that the others
/// take the server to be silent.
const SESSION: &str = "SET lock_timeout = '15s'; SET idle_in_transaction_session_timeout = '8s'";

/// Every other value already waits for the disk, and some for a standby as well.
const DURABLE: &str = "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

/// In bytes. The server refuses a message of 1 GiB, so the rows of a larger insert go one by one.
const LARGEST_BATCH: usize = 16 << 20;

pub struct Connection {
    pub(super) client: Client,
    statements: HashMap<String, Statement>,
    listening: bool,
    held: Option<Vec<Insert>>,
    /// A new session may reach another server, or get other settings.
    is_read_only: bool,
}

impl Connection {
    pub(super) fn open(url: &str, pulse: Option<Arc<Pulse>>) -> Result<Self> {
        let (tls, url) = Tls::take_from(url)?;
        let mut config: Config = url
            .parse()
            .map_err(|error| Trouble::Refused.because(Failure::from(error).cause))?;
        config
            .tcp_user_timeout(Duration::from_secs(15))
            .keepalives_idle(Duration::from_secs(15));
        let mut connection = Self {
            client: tls.connect(config, pulse)?,
            statements: HashMap::new(),
            listening: false,
            held: None,
            is_read_only: false,
        };
        connection.script(&format!("{SESSION}; {DURABLE}"))?;
        Ok(connection)
    }

    pub fn is_stale(&mut self) -> bool {
        self.is_read_only || self.client.is_closed()
    }

    fn run<T>(
        &mut self,
        work: impl AsyncFnOnce(&tokio_postgres::Client) -> std::result::Result<T, tokio_postgres::Error>,
    ) -> Result<T> {
        let outcome = self.client.run(work);
        outcome.inspect_err(|failure| self.is_read_only |= failure.trouble == Trouble::ReadOnly)
    }

    pub fn script(&mut self, sql: &str) -> Result<()> {
        self.run(async |client| client.batch_execute(sql).await)
    }

    pub fn begin(&mut self) -> Result<()> {
        self.script(BEGIN)
    }

    pub fn commit(&mut self, announce: bool) -> Result<()> {
        self.script(if announce {
            "NOTIFY askfirst; COMMIT"
        } else {
            "COMMIT"
        })
    }

    pub fn await_announcement(&mut self) -> Result<Vec<String>> {
        if !self.listening {
            // Return at once: what was announced before now has been missed.
            self.script("LISTEN askfirst")?;
            self.listening = true;
            return Ok(Vec::new());
        }
        self.client.notifications(Duration::from_secs(1))
    }

    pub fn hold_inserts(&mut self) {
        self.held = Some(Vec::new());
    }

    /// `params` holds the rows one after another, each `width` long.
    pub fn insert(
        &mut self,
        into: &str,
        width: usize,
        params: &[&dyn Param],
        on_conflict: &str,
    ) -> Result<()> {
        let values = values(params);
        let is_large = values
            .iter()
            .filter_map(Value::text)
            .map(str::len)
            .sum::<usize>()
            > LARGEST_BATCH;
        for rows in values.chunks(if is_large { width } else { usize::MAX }) {
            let insert = Insert::new(into, width, rows, on_conflict);
            match &mut self.held {
                Some(held) if !is_large => held.push(insert),
                _ => {
                    let mut typed = Vec::new();
                    let statement = self.prepare(&insert.statement(&mut typed), &typed)?;
                    self.run(async |client| client.execute(&statement, &untyped(&typed)).await)?;
                }
            }
        }
        Ok(())
    }

    pub fn execute(&mut self, sql: &str, params: &[&dyn Param]) -> Result<u64> {
        let (held, values) = (self.held.take().unwrap_or_default(), values(params));
        let mut typed = typed(&values);
        let statement = self.prepare(&together(&held, sql, &mut typed), &typed)?;
        self.run(async |client| client.execute(&statement, &untyped(&typed)).await)
    }

    pub fn query(&mut self, sql: &str, params: &[&dyn Param]) -> Result<Vec<Row>> {
        let values = values(params);
        let typed = typed(&values);
        let statement = self.prepare(sql, &typed)?;
        self.run(async |client| client.query(&statement, &untyped(&typed)).await)?
            .iter()
            .map(cells)
            .collect()
    }

    fn prepare(&mut self, sql: &str, params: &[Typed<'_>]) -> Result<Statement> {
        if let Some(statement) = self.statements.get(sql) {
            return Ok(statement.clone());
        }
        let types: Vec<Type> = params.iter().map(|(_, kind)| kind.clone()).collect();
        let statement = self.run(async |client| client.prepare_typed(sql, &types).await)?;
        self.statements.insert(sql.to_owned(), statement.clone());
        Ok(statement)
    }
}

fn values<'a>(params: &[&'a dyn Param]) -> Vec<Value<'a>> {
    params.iter().map(|param| param.value()).collect()
}

fn typed<'a>(values: &'a [Value<'_>]) -> Vec<Typed<'a>> {
    let each = values.iter().map(|value| match value {
        Value::Int(number) => (number as &(dyn ToSql + Sync), Type::INT8),
        Value::Text(text) => (text as _, Type::TEXT),
    });
    each.collect()
}

fn untyped<'a>(params: &[Typed<'a>]) -> Vec<&'a (dyn ToSql + Sync)> {
    params.iter().map(|(value, _)| *value).collect()
}

fn cells(row: &tokio_postgres::Row) -> Result<Row> {
    let cells = row.columns().iter().enumerate().map(|(index, column)| {
        Ok(match *column.type_() {
            Type::INT8 => row
                .try_get::<_, Option<i64>>(index)?
                .map_or(Cell::Null, Cell::Int),
            Type::INT4 => row
                .try_get::<_, Option<i32>>(index)?
                .map_or(Cell::Null, |n| Cell::Int(n.into())),
            _ => row
                .try_get::<_, Option<String>>(index)?
                .map_or(Cell::Null, Cell::Text),
        })
    });
    Ok(Row::new(cells.collect::<Result<_>>()?))
}
