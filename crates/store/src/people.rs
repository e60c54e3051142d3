//! People: who they are, and how much they may do.

use serde::{Deserialize, Serialize};

use crate::{Db, Millis, Result, Row, Tx};

/// The person at this machine: whom a stdio gate and a hook act for, and who votes through direct access to the store.
pub const OWNER: &str = "owner";

/// The subject of every change to people and keys.
pub const SUBJECT: &str = "people";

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

impl Access {
    pub const ALL: [Self; 6] = [
        Self::Member,
        Self::Viewer,
        Self::Approver,
        Self::Developer,
        Self::Admin,
        Self::Owner,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Member => "member",
            Self::Viewer => "viewer",
            Self::Approver => "approver",
            Self::Developer => "developer",
            Self::Admin => "admin",
            Self::Owner => "owner",
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|level| level.as_str().eq_ignore_ascii_case(word))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Person {
    pub name: String,
    pub access: Access,
    pub roles: Vec<String>,
    /// The provider that says who this is; `None` for someone who was added here.
    pub issuer: Option<String>,
    /// When the provider issued the newest token seen, which `access` and `roles` are from.
    pub vouched_at: Millis,
}

pub(crate) const COLUMNS: &str = "name, access, roles, issuer, vouched_at";

impl Person {
    pub(crate) fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            name: row.text()?,
            access: row.word()?,
            roles: row.json()?,
            issuer: row.maybe_text()?,
            vouched_at: row.int()?,
        })
    }
}

impl Db {
    pub fn person(&mut self, name: &str) -> Result<Option<Person>> {
        self.first(
            &format!("SELECT {COLUMNS} FROM people WHERE name = $1"),
            &[&name],
            |mut row| Person::read(&mut row),
        )
    }

    /// The person with this name in any letter case.
    pub fn namesake(&mut self, name: &str) -> Result<Option<Person>> {
        let sql = format!("SELECT {COLUMNS} FROM people WHERE lower(name) = $1");
        self.first(&sql, &[&name.to_ascii_lowercase()], |mut row| {
            Person::read(&mut row)
        })
    }

    /// By name.
    pub fn people(&mut self, after: Option<String>, limit: u32) -> Result<Vec<Person>> {
        let select = format!("SELECT {COLUMNS} FROM people");
        self.search(
            &select,
            &[("name >", &after)],
            "ORDER BY name",
            limit,
            |mut row| Person::read(&mut row),
        )
    }
}

impl Tx<'_> {
    pub fn put_person(&mut self, it: &Person) -> Result<()> {
        let sql = format!(
            "INSERT INTO people ({COLUMNS}) VALUES ($1, $2, $3, $4, $5) \
             ON CONFLICT (name) DO UPDATE SET access = $2, roles = $3, issuer = $4, vouched_at = $5"
        );
        let roles = serde_json::to_string(&it.roles)?;
        self.execute(
            &sql,
            &[
                &it.name,
                &it.access.as_str(),
                &roles,
                &it.issuer,
                &it.vouched_at,
            ],
        )
        .map(drop)
    }

    /// Also removes their keys, links and console sessions.
    pub fn remove_person(&mut self, name: &str) -> Result<()> {
        self.execute("DELETE FROM credentials WHERE person = $1", &[&name])?;
        self.execute("DELETE FROM people WHERE name = $1", &[&name])
            .map(drop)
    }
}
