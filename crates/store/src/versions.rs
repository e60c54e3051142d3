//! The numbered versions of the policy.

use serde_json::{Value, json};

use crate::log::Record;
use crate::{Db, Millis, Param, Result, Row, Tx};

/// The subject of events about the policy.
pub const SUBJECT: &str = "policy";

const SELECT: &str = "SELECT number, at, author, digest, loosens, document FROM versions";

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
}

fn read(mut row: Row) -> Result<Version> {
    Ok(Version {
        number: row.int()?,
        at: row.int()?,
        author: row.text()?,
        digest: row.text()?,
        loosens: row.json()?,
        document: row.text()?,
    })
}

impl Db {
    /// 0 where there is none.
    pub fn newest_version_number(&mut self) -> Result<i64> {
        self.int("SELECT max(number) FROM versions", &[])
    }

    pub fn version(&mut self, number: i64) -> Result<Option<Version>> {
        self.first(&format!("{SELECT} WHERE number = $1"), &[&number], read)
    }

    /// Newest first.
    pub fn versions(&mut self, before: Option<i64>, limit: u32) -> Result<Vec<Version>> {
        self.search(
            SELECT,
            &[("number <", &before as &dyn Param)],
            "ORDER BY number DESC",
            limit,
            read,
        )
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
        } = &*version;
        let row: [&dyn Param; 6] = [number, at, author, digest, &loosens.to_string(), document];
        self.insert_all(
            "versions (number, at, author, digest, loosens, document)",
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
