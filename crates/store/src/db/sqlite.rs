//! The SQLite side of [`super::Db`].

use std::fs::{DirBuilder, OpenOptions};
use std::io::ErrorKind;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;
use rusqlite::{CachedStatement, Connection, ErrorCode};

use super::value::{Cell, Param, Row, Value};
use crate::error::Failure;

type Result<T> = std::result::Result<T, Failure>;

/// With the pause below, a writer waits about ten seconds for another process's lock.
const LOCK_ATTEMPTS: i32 = 10_000;

/// The next process to open the store alone reads the whole write-ahead log.
const LONGEST_WAL_LEFT: u64 = 512 << 10;

pub fn connect(path: &Path) -> Result<Connection> {
    create_privately(path)?;
    let mut connection = Connection::open(path)?;
    connection.busy_handler(Some(pause))?;
    connection.set_prepared_statement_cache_capacity(128);
    // Switching to WAL bypasses the busy handler, and two gates may create the store at the same moment.
    let mut attempt = 0;
    while let Err(error) = connection.execute_batch("PRAGMA journal_mode = WAL") {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || !pause(attempt) {
            return Err(error.into());
        }
        attempt += 10;
    }
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 16777216",
    )?;
    Ok(connection)
}

/// Spares a short process the syncs of its commit, and of the checkpoint with which SQLite closes.
pub fn stop_syncing(connection: &mut Connection) -> Result<()> {
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let wal = connection
        .path()
        .and_then(|path| std::fs::metadata(format!("{path}-wal")).ok());
    if wal.is_some_and(|wal| wal.len() > LONGEST_WAL_LEFT) {
        // Where another process is using the log, a later one will shorten it.
        connection.busy_timeout(Duration::ZERO)?;
        connection
            .execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
            .ok();
        connection.busy_handler(Some(pause))?;
    }
    Ok(connection.execute_batch("PRAGMA synchronous = NORMAL")?)
}

/// SQLite's own handler backs off to 100 ms, which lets a busy process starve the others.
fn pause(attempt: i32) -> bool {
    std::thread::sleep(Duration::from_millis(1));
    attempt < LOCK_ATTEMPTS
}

/// Whoever can open the store can approve. SQLite gives its side files the same mode.
fn create_privately(path: &Path) -> std::io::Result<()> {
    let (mut folder, mut file) = (DirBuilder::new(), OpenOptions::new());
    folder.mode(0o700);
    file.mode(0o600);
    if let Some(parent) = path.parent() {
        folder.recursive(true).create(parent)?;
    }
    // Only `create_new`: closing a handle to a file in use would drop this process's locks on it.
    match file.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

pub fn execute(connection: &Connection, sql: &str, params: &[&dyn Param]) -> Result<u64> {
    Ok(bind(connection, sql, params)?.raw_execute()? as u64)
}

pub fn query(connection: &Connection, sql: &str, params: &[&dyn Param]) -> Result<Vec<Row>> {
    let mut statement = bind(connection, sql, params)?;
    let columns = statement.column_count();
    let mut found = statement.raw_query();
    let mut rows = Vec::new();
    while let Some(row) = found.next()? {
        let cells = (0..columns).map(|column| match row.get_ref(column)? {
            ValueRef::Null => Ok(Cell::Null),
            ValueRef::Integer(number) => Ok(Cell::Int(number)),
            _ => row.get(column).map(Cell::Text),
        });
        rows.push(Row::new(cells.collect::<rusqlite::Result<_>>()?));
    }
    Ok(rows)
}

fn bind<'a>(
    connection: &'a Connection,
    sql: &str,
    params: &[&dyn Param],
) -> Result<CachedStatement<'a>> {
    // To SQLite `$2` is a name, numbered by where it first stands; `?2` is the second parameter.
    let mut statement = connection.prepare_cached(&sql.replace('$', "?"))?;
    for (index, param) in (1..=statement.parameter_count()).zip(params) {
        match param.value() {
            Value::Int(number) => statement.raw_bind_parameter(index, number)?,
            Value::Text(text) => statement.raw_bind_parameter(index, text.as_deref())?,
        }
    }
    Ok(statement)
}
