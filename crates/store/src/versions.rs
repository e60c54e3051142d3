//! The numbered versions of the policy.

use serde_json::{Value, json};

use crate::log::Record;
use crate::{Db, Millis, Param, Result, Row, Store, Tx};

/// The subject of events about the policy.
pub const SUBJECT: &str = "policy";

const KEEPER: &str = "policy_keeper";
const SELECT: &str = "SELECT number, at, author, digest, loosens, document, restores FROM versions";

#[derive(Debug, Clone)]
pub struct Version {
    pub number: i64,
    pub at: Millis,
    /// `person:NAME` or `file:NAME`.
    pub author: String,
    /// Of the document. The log names a policy by this.
    pub digest: String,
    pub loosens: Value,
    pub document: String,
    /// The earlier version, for a rollback.
    pub restores: Option<i64>,
}

fn read(mut row: Row) -> Result<Version> {
    Ok(Version {
        number: row.int()?,
        at: row.int()?,
        author: row.text()?,
        digest: row.text()?,
        loosens: row.json()?,
        document: row.text()?,
        restores: row.maybe_int()?,
    })
}

/// Who obeys the newest version. Only they may add one, or a passing gate could replace their policy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Keeper {
    /// The versions are only a record of what the files said.
    Nobody,
    /// The gates of the file at this path, which has said `managed_by: store`.
    File(String),
    Server,
}

impl Db {
    /// 0 where there is none.
    fn newest_version_number(&mut self) -> Result<i64> {
        self.int("SELECT max(number) FROM versions", &[])
    }

    fn version(&mut self, number: i64) -> Result<Option<Version>> {
        self.first(&format!("{SELECT} WHERE number = $1"), &[&number], read)
    }

    pub fn policy_keeper(&mut self) -> Result<Keeper> {
        Ok(match self.setting(KEEPER)?.as_deref() {
            None => Keeper::Nobody,
            Some("server") => Keeper::Server,
            Some(path) => Keeper::File(path.to_owned()),
        })
    }
}

impl Store {
    pub async fn version(&self, number: i64) -> Result<Option<Version>> {
        self.read(move |db| db.version(number)).await
    }

    /// The newest version, unless its number is `seen`.
    pub async fn newest_version(&self, seen: i64) -> Result<Option<Version>> {
        self.read(move |db| match db.newest_version_number()? {
            number if number == seen => Ok(None),
            number => db.version(number),
        })
        .await
    }

    /// Newest first.
    pub async fn versions(&self, before: Option<i64>, limit: u32) -> Result<Vec<Version>> {
        self.read(move |db| {
            let conditions = [("number <", &before as &dyn Param)];
            db.search(SELECT, &conditions, "ORDER BY number DESC", limit, read)
        })
        .await
    }

    pub async fn add_version(&self, mut version: Version) -> Result<bool> {
        self.write(move |tx| tx.add_version(&mut version)).await
    }

    pub async fn policy_keeper(&self) -> Result<Keeper> {
        self.read(Db::policy_keeper).await
    }

    /// Only a server takes over from another keeper.
    pub async fn set_policy_keeper(&self, keeper: Keeper) -> Result<()> {
        self.write(move |tx| match (tx.policy_keeper()?, keeper) {
            (_, Keeper::Server) => tx.set_setting(KEEPER, "server"),
            (Keeper::Nobody, Keeper::File(path)) => tx.set_setting(KEEPER, &path),
            _ => Ok(()),
        })
        .await
    }
}

impl Tx<'_> {
    /// Stores `version`, unless its number is not the next one because another change came first.
    pub fn add_version(&mut self, version: &mut Version) -> Result<bool> {
        if self.newest_version_number()? + 1 != version.number {
            return Ok(false);
        }
        version.at = self.now();
        let Version {
            number,
            at,
            author,
            digest,
            loosens,
            document,
            restores,
        } = &*version;
        let row: [&dyn Param; 7] = [
            number,
            at,
            author,
            digest,
            &loosens.to_string(),
            document,
            restores,
        ];
        self.insert_all(
            "versions (number, at, author, digest, loosens, document, restores)",
            &[row],
        )?;
        self.emit(
            "policy.changed",
            SUBJECT,
            &json!({"version": number, "author": author, "loosens": loosens}),
        );
        // The first version changes nothing.
        if *number > 1 {
            let reason = Some(format!("version {number}"));
            self.log(Record {
                policy: Some(digest.clone()),
                decider: Some(author.clone()),
                reason,
                ..Record::new("policy_changed")
            });
        }
        Ok(true)
    }
}
