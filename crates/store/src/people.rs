//! People: who they are, and how much they may do.

use serde::{Deserialize, Serialize};

use crate::{Db, Result, Row};

/// The person at this machine: whom a stdio gate and a hook act for, and who votes through direct access to the store.
pub const OWNER: &str = "owner";

/// Each level includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    Member,
    Viewer,
    Approver,
    Developer,
    Admin,
    Owner,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub access: Access,
    pub roles: Vec<String>,
}

impl Person {
    fn read(mut row: Row) -> Result<Self> {
        Ok(Self { name: row.text()?, access: row.word()?, roles: row.json()? })
    }
}

impl Db {
    pub fn person(&mut self, name: &str) -> Result<Option<Person>> {
        self.first("SELECT name, access, roles FROM people WHERE name = $1", &[&name], Person::read)
    }
}
