//! The simulation's own way into a store, on either database, behind the gates' backs.

use std::cell::RefCell;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use askfirst_gate::Location;
use postgres::{Client, NoTls, SimpleQueryMessage};
use rusqlite::Connection;
use rusqlite::types::Value;
use tempfile::TempDir;

const NOBODY: u32 = 65534;

pub enum Database {
    Sqlite(Connection),
    Postgres(Box<RefCell<Client>>),
}

impl Database {
    pub fn open(location: &Location) -> Self {
        match location {
            Location::Sqlite(path) => Self::Sqlite(Connection::open(path).unwrap()),
            Location::Postgres(url) => {
                Self::Postgres(Box::new(Client::connect(url, NoTls).unwrap().into()))
            }
        }
    }

    pub fn run(&self, sql: &str) {
        match self {
            Self::Sqlite(db) => db.execute_batch(sql).unwrap(),
            Self::Postgres(db) => db.borrow_mut().batch_execute(sql).unwrap(),
        }
    }

    /// The first column of each row, as text. A null is empty.
    pub fn column(&self, sql: &str) -> Vec<String> {
        match self {
            Self::Sqlite(db) => {
                let text = |row: &rusqlite::Row| {
                    Ok(match row.get(0)? {
                        Value::Text(text) => text,
                        Value::Integer(number) => number.to_string(),
                        _ => String::new(),
                    })
                };
                let mut statement = db.prepare(sql).unwrap();
                statement
                    .query_map([], text)
                    .unwrap()
                    .map(Result::unwrap)
                    .collect()
            }
            Self::Postgres(db) => {
                let messages = db.borrow_mut().simple_query(sql).unwrap();
                let rows = messages.iter().filter_map(|message| match message {
                    SimpleQueryMessage::Row(row) => Some(row.get(0).unwrap_or_default().to_owned()),
                    _ => None,
                });
                rows.collect()
            }
        }
    }

    pub fn number(&self, sql: &str) -> Option<i64> {
        self.column(sql).first()?.parse().ok()
    }

    /// Every step of a call is logged in its own transaction, so an outage refuses them all.
    pub fn set_outage(&self, is_on: bool) {
        self.run(match (self, is_on) {
            (Self::Sqlite(_), true) => {
                "CREATE TRIGGER IF NOT EXISTS outage BEFORE INSERT ON log \
                 BEGIN SELECT RAISE(ABORT, 'an outage'); END"
            }
            (Self::Sqlite(_), false) => "DROP TRIGGER IF EXISTS outage",
            (Self::Postgres(_), true) => {
                "ALTER TABLE log DROP CONSTRAINT IF EXISTS outage, ADD CONSTRAINT outage CHECK (false) NOT VALID"
            }
            (Self::Postgres(_), false) => "ALTER TABLE log DROP CONSTRAINT IF EXISTS outage",
        });
    }

    /// Changes rows as a gate would, under the store's write lock.
    pub fn write(&self, sql: &str) {
        match self {
            Self::Sqlite(_) => self.run(&format!("BEGIN IMMEDIATE; {sql}; COMMIT")),
            Self::Postgres(_) => self.run(&format!(
                "BEGIN; SELECT pg_advisory_xact_lock(7022074139734340468); {sql}; COMMIT"
            )),
        }
    }
}

/// A PostgreSQL server of this test's own, on a free loopback port.
pub struct Cluster {
    folder: TempDir,
    port: u16,
    /// PostgreSQL refuses to run as root.
    is_root: bool,
}

impl Cluster {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        if is_root {
            chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let port = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .port();
        let cluster = Self {
            folder,
            port,
            is_root,
        };
        assert!(cluster.run(
            "initdb",
            &[
                "-U",
                "postgres",
                "-A",
                "trust",
                "-E",
                "UTF8",
                "--no-locale",
                "-N"
            ]
        ));
        let options = format!("-p {port} -h 127.0.0.1 -k '' -F -c max_connections=300");
        assert!(cluster.run("pg_ctl", &["start", "-w", "-l", "log", "-o", &options]));
        cluster
    }

    pub fn create_database(&self, name: &str) -> Location {
        let url = |name: &str| format!("postgres://postgres@127.0.0.1:{}/{name}", self.port);
        Database::open(&Location::Postgres(url("postgres")))
            .run(&format!("CREATE DATABASE {name}"));
        Location::Postgres(url(name))
    }

    fn run(&self, program: &str, args: &[&str]) -> bool {
        let mut command = Command::new(programs().join(program));
        command
            .args(args)
            .args(["-D", "data"])
            .current_dir(self.folder.path());
        if self.is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        let output = command
            .output()
            .expect("PostgreSQL's server is not installed; `scripts/test` installs it");
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        output.status.success()
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.run("pg_ctl", &["stop", "-m", "immediate"]);
    }
}

/// POSTGRES_BIN, else the newest of Debian's, else PATH.
fn programs() -> PathBuf {
    let debian = Path::new("/usr/lib/postgresql")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let newest = debian
        .map(|version| version.path().join("bin"))
        .filter(|bin| bin.join("initdb").exists())
        .max();
    std::env::var_os("POSTGRES_BIN")
        .map(PathBuf::from)
        .or(newest)
        .unwrap_or_default()
}
