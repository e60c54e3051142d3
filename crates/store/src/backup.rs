//! Backups. One is a single SQLite file, whichever database it came from, and can be restored into either.

use std::path::Path;

use crate::calls::{Decider, Status};
use crate::log::Record;
use crate::people::OWNER;
use crate::{Db, Error, Location, Param, Result, Row, Tx, schema};

const ROWS_AT_ONCE: usize = 100;
const DOUBT: &str =
    "the store was restored from a backup, and this call may have run since; check that first";

/// What a restore has left for people to look at.
#[derive(Debug, Default, serde::Serialize)]
pub struct Restored {
    pub pending: usize,
    pub unknown: usize,
    pub grants_revoked: usize,
    pub sessions_paused: u64,
}

/// Whether the log there holds anything. It creates and migrates nothing.
pub fn is_in_use(store: &Location) -> Result<bool> {
    if matches!(store, Location::Sqlite(path) if !path.exists()) {
        return Ok(false);
    }
    let mut db = Db::connect(store)?;
    Ok(schema::format(&mut db)? > 0 && db.int("SELECT log_seq FROM head", &[])? > 0)
}

/// Writes the store as of one moment, in the format that it has, to a file that must not exist yet. It blocks.
pub fn back_up(store: &Location, file: &Path) -> Result<()> {
    let no_store = || Error::Unavailable(format!("there is no store at {}", store.place()));
    if matches!(store, Location::Sqlite(path) if !path.exists()) {
        return Err(no_store());
    }
    let mut from = Db::connect(store)?;
    from.script(match from.is_postgres() {
        true => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0",
        false => "BEGIN",
    })?;
    let format = schema::format(&mut from)?;
    if format == 0 {
        return Err(no_store());
    }
    let draft = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(Path::new(".")))?;
    let mut to = Db::connect(&Location::Sqlite(draft.path().to_owned()))?;
    to.script("PRAGMA journal_mode = DELETE")?;
    schema::migrate_to(&mut to, format)?;
    let tables = tables(&mut to)?;
    replace_rows(&mut from, &mut to, &tables)?;
    drop(to);
    draft.persist_noclobber(file).map_err(|it| it.error)?;
    Ok(())
}

/// A backup that has been checked, brought to this build's format, and made safe to go live.
pub struct Prepared {
    db: Db,
    restored: Restored,
    _folder: tempfile::TempDir,
}

impl Prepared {
    /// Works on a copy, so the file stays as it is. It blocks.
    pub fn read(file: &Path) -> Result<Self> {
        let folder = tempfile::TempDir::new()?;
        let copy = folder.path().join("store.db");
        std::io::copy(
            &mut std::fs::File::open(file)?,
            &mut std::fs::File::create(&copy)?,
        )?;
        // A store that was copied by hand has its newest commits there.
        let mut wal = file.as_os_str().to_owned();
        wal.push("-wal");
        if Path::new(&wal).exists() {
            std::fs::copy(wal, folder.path().join("store.db-wal"))?;
        }
        let damaged =
            || Error::Corrupt("the file is damaged, or is not a backup of askfirst".into());
        let mut db = Db::connect(&Location::Sqlite(copy)).map_err(|_| damaged())?;
        let verdict = db.first("PRAGMA quick_check", &[], |mut row| row.text());
        if verdict.ok().flatten().as_deref() != Some("ok") || schema::format(&mut db)? == 0 {
            return Err(damaged());
        }
        schema::migrate(&mut db)?;
        let mut tx = Tx::begin(&mut db)?;
        while tx.seal_inbox()? {}
        let restored = tx.hold_what_was_open()?;
        tx.commit()?;
        Ok(Self {
            db,
            restored,
            _folder: folder,
        })
    }

    /// Replaces all that the store holds, in one transaction. It blocks.
    pub fn restore(mut self, store: &Location) -> Result<Restored> {
        let mut to = Db::connect(store)?;
        schema::migrate(&mut to)?;
        // The names go into SQL, so they come from this build and not from the file.
        let folder = tempfile::TempDir::new()?;
        let mut model = Db::connect(&Location::Sqlite(folder.path().join("model.db")))?;
        schema::migrate(&mut model)?;
        replace_rows(&mut self.db, &mut to, &tables(&mut model)?)?;
        Ok(self.restored)
    }
}

impl Tx<'_> {
    /// The backup cannot know what happened after it, so nothing in it may go ahead by itself.
    fn hold_what_was_open(&mut self) -> Result<Restored> {
        let mut restored = Restored::default();
        let owner = Decider::Person(OWNER.into());
        for grant in self.live_grants()? {
            self.revoke_grant(&grant, &owner)?;
            restored.grants_revoked += 1;
        }
        let sql = "SELECT id FROM calls WHERE due_at IS NOT NULL ORDER BY id";
        for id in self.all(sql, &[], |mut row| row.text())? {
            let Some(mut call) = self.stored_call(&id)? else {
                continue;
            };
            if call.status() == Status::Running {
                self.end(&mut call, Status::Unknown, Some(DOUBT.into()))?;
                restored.unknown += 1;
            } else if call.expires_at <= self.now() {
                self.end(&mut call, Status::Expired, Some(DOUBT.into()))?;
            } else {
                self.reopen(&mut call, DOUBT)?;
                restored.pending += 1;
            }
        }
        restored.sessions_paused = self.execute(
            "UPDATE sessions SET due_at = NULL WHERE due_at IS NOT NULL",
            &[],
        )?;
        self.execute("DELETE FROM credentials WHERE kind <> 'key'", &[])?;
        self.log(Record {
            decider: Some(owner.to_string()),
            ..Record::new("restored")
        });
        Ok(restored)
    }
}

struct Table {
    name: String,
    /// Each column's name, and whether it holds integers.
    columns: Vec<(String, bool)>,
}

fn tables(sqlite: &mut Db) -> Result<Vec<Table>> {
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
    let mut tables = Vec::new();
    for name in sqlite.all(sql, &[], |mut row| row.text())? {
        let sql = "SELECT name, type FROM pragma_table_info($1)";
        let columns = sqlite.all(sql, &[&name], |mut row| {
            Ok((row.text()?, row.text()? == "INTEGER"))
        })?;
        tables.push(Table { name, columns });
    }
    Ok(tables)
}

fn replace_rows(from: &mut Db, to: &mut Db, tables: &[Table]) -> Result<()> {
    to.begin()?;
    for table in tables {
        to.script(&format!("DELETE FROM {}", table.name))?;
        table.copy(from, to)?;
    }
    to.commit(true)
}

impl Table {
    fn copy(&self, from: &mut Db, to: &mut Db) -> Result<()> {
        let (name, names) = (&self.name, self.names());
        if from.is_postgres() {
            from.script(&format!(
                "DECLARE all_{name} CURSOR FOR SELECT CAST(0 AS BIGINT), {names} FROM {name}"
            ))?;
        }
        let mut last: Option<i64> = None;
        loop {
            let page = match last {
                _ if from.is_postgres() => format!("FETCH {ROWS_AT_ONCE} FROM all_{name}"),
                None => {
                    format!("SELECT rowid, {names} FROM {name} ORDER BY rowid LIMIT {ROWS_AT_ONCE}")
                }
                Some(id) => format!(
                    "SELECT rowid, {names} FROM {name} WHERE rowid > {id} ORDER BY rowid LIMIT {ROWS_AT_ONCE}"
                ),
            };
            let rows = from.all(&page, &[], |mut row| {
                last = Some(row.int()?);
                self.values(row)
            })?;
            if rows.is_empty() {
                return Ok(());
            }
            let values: Vec<&dyn Param> = rows.iter().flatten().map(|it| &**it).collect();
            to.insert_flat(
                &format!("{name} ({names})"),
                self.columns.len(),
                &values,
                "",
            )?;
        }
    }

    fn names(&self) -> String {
        Vec::from_iter(self.columns.iter().map(|(name, _)| name.as_str())).join(", ")
    }

    fn values(&self, mut row: Row) -> Result<Vec<Box<dyn Param>>> {
        let mut values: Vec<Box<dyn Param>> = Vec::new();
        for (_, is_integer) in &self.columns {
            match is_integer {
                true => values.push(Box::new(row.maybe_int()?)),
                false => values.push(Box::new(row.maybe_text()?)),
            }
        }
        Ok(values)
    }
}
