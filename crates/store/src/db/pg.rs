//! The PostgreSQL side of [`super::Db`].

use std::collections::HashMap;
use std::time::Duration;

use postgres::fallible_iterator::FallibleIterator;
use postgres::types::{ToSql, Type};
use postgres::{Client, Config, Statement};

use super::pg_inserts::{Insert, Typed, together};
use super::pg_tls::Tls;
use super::value::{Cell, Param, Row, Value};
use crate::Result;

pub const NOW: &str = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

/// Each statement after the lock sees every earlier commit only under READ COMMITTED, whatever the server's default.
const BEGIN: &str =
    "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(7022074139734340468)";

/// A replica that freezes inside a transaction must not keep the write lock.
const SESSION: &str = "SET lock_timeout = '15s'; SET idle_in_transaction_session_timeout = '10s'";

/// Every other value already waits for the disk, and some for a standby as well.
const DURABLE: &str = "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

/// In bytes. The server refuses a message of 1 GiB, so the rows of a larger insert go one by one.
const LARGEST_BATCH: usize = 16 << 20;

pub struct Connection {
    client: Client,
    statements: HashMap<String, Statement>,
    listening: bool,
    held: Option<Vec<Insert>>,
}

impl Connection {
    pub fn open(url: &str) -> Result<Self> {
        let (tls, url) = Tls::take_from(url)?;
        let mut config: Config = url.parse()?;
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(Duration::from_secs(5));
        }
        config
            .tcp_user_timeout(Duration::from_secs(15))
            .keepalives_idle(Duration::from_secs(15));
        let mut client = tls.connect(config)?;
        client.batch_execute(&format!("{SESSION}; {DURABLE}"))?;
        Ok(Self {
            client,
            statements: HashMap::new(),
            listening: false,
            held: None,
        })
    }

    pub fn is_stale(&mut self) -> bool {
        // Looking for a notification reads what the server has sent, such as its goodbye, without a round trip.
        self.client.is_closed()
            || (!self.listening && self.client.notifications().iter().next().is_err())
    }

    pub fn script(&mut self, sql: &str) -> Result<()> {
        Ok(self.client.batch_execute(sql)?)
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

    pub fn await_announcement(&mut self) -> Result<()> {
        if !self.listening {
            // Return at once: what was announced before now has been missed.
            self.script("LISTEN askfirst")?;
            self.listening = true;
            return Ok(());
        }
        let mut notifications = self.client.notifications();
        notifications.timeout_iter(Duration::from_secs(1)).next()?;
        while notifications.iter().next()?.is_some() {}
        Ok(())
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
                    self.client.execute(&statement, &untyped(&typed))?;
                }
            }
        }
        Ok(())
    }

    pub fn execute(&mut self, sql: &str, params: &[&dyn Param]) -> Result<u64> {
        let (held, values) = (self.held.take().unwrap_or_default(), values(params));
        let mut typed = typed(&values);
        let statement = self.prepare(&together(&held, sql, &mut typed), &typed)?;
        Ok(self.client.execute(&statement, &untyped(&typed))?)
    }

    pub fn query(&mut self, sql: &str, params: &[&dyn Param]) -> Result<Vec<Row>> {
        let values = values(params);
        let typed = typed(&values);
        let statement = self.prepare(sql, &typed)?;
        self.client
            .query(&statement, &untyped(&typed))?
            .iter()
            .map(cells)
            .collect()
    }

    fn prepare(&mut self, sql: &str, params: &[Typed<'_>]) -> Result<Statement> {
        if let Some(statement) = self.statements.get(sql) {
            return Ok(statement.clone());
        }
        let types: Vec<Type> = params.iter().map(|(_, kind)| kind.clone()).collect();
        let statement = self.client.prepare_typed(sql, &types)?;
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

fn cells(row: &postgres::Row) -> Result<Row> {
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
