//! People: who they are, and how much they may do.

use serde::{Deserialize, Serialize};

use crate::log::Record;
use crate::{Db, Millis, Param, Result, Row, Store, Tx};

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
    /// Never given to anyone else, as the name may be.
    pub id: String,
    pub name: String,
    pub access: Access,
    pub roles: Vec<String>,
    /// The provider that says who this is; `None` for someone who was added here.
    pub issuer: Option<String>,
    /// When the provider issued the newest token seen, which `access` and `roles` are from.
    pub vouched_at: Millis,
}

/// What a request's person and key may still do.
pub struct Rights {
    /// `None` once they have been removed.
    pub person: Option<Person>,
    /// Or expired.
    pub is_key_revoked: bool,
}

/// One person's things, with one agent or with any.
#[derive(Debug, Clone)]
pub struct Whose {
    pub person: String,
    pub person_id: String,
    pub agent: Option<String>,
}

impl Whose {
    pub(crate) fn conditions<'a>(
        &'a self,
        before: &'a Option<String>,
    ) -> [(&'a str, &'a dyn Param); 4] {
        [
            ("person =", &self.person),
            ("person_id =", &self.person_id),
            ("agent =", &self.agent),
            ("id <", before),
        ]
    }
}

pub(crate) const COLUMNS: &str = "id, name, access, roles, issuer, vouched_at";

impl Person {
    pub(crate) fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            id: row.text()?,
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

    pub fn person_with_id(&mut self, id: &str) -> Result<Option<Person>> {
        let sql = format!("SELECT {COLUMNS} FROM people WHERE id = $1");
        self.first(&sql, &[&id], |mut row| Person::read(&mut row))
    }

    pub fn rights(&mut self, person_id: &str, key_id: Option<&str>) -> Result<Rights> {
        let is_key_revoked = match key_id {
            Some(id) => match self.key(id)?.map(|key| key.expires_at) {
                Some(Some(end)) => end <= self.now()?,
                Some(None) => false,
                None => true,
            },
            None => false,
        };
        Ok(Rights {
            person: self.person_with_id(person_id)?,
            is_key_revoked,
        })
    }

    /// The person with this name in any letter case.
    pub fn namesake(&mut self, name: &str) -> Result<Option<Person>> {
        let sql = format!("SELECT {COLUMNS} FROM people WHERE lower(name) = $1");
        self.first(&sql, &[&name.to_ascii_lowercase()], |mut row| {
            Person::read(&mut row)
        })
    }
}

impl Store {
    pub async fn person(&self, name: String) -> Result<Option<Person>> {
        self.read(move |db| db.person(&name)).await
    }

    pub async fn namesake(&self, name: String) -> Result<Option<Person>> {
        self.read(move |db| db.namesake(&name)).await
    }

    pub async fn rights(&self, person_id: String, key_id: Option<String>) -> Result<Rights> {
        self.read(move |db| db.rights(&person_id, key_id.as_deref()))
            .await
    }

    /// By name.
    pub async fn people(&self, after: Option<String>, limit: u32) -> Result<Vec<Person>> {
        self.read(move |db| {
            let select = format!("SELECT {COLUMNS} FROM people");
            db.search(
                &select,
                &[("name >", &after)],
                "ORDER BY name",
                limit,
                |mut row| Person::read(&mut row),
            )
        })
        .await
    }
}

impl Tx<'_> {
    pub fn put_person(&mut self, it: &Person) -> Result<()> {
        let sql = format!(
            "INSERT INTO people ({COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6) \
             ON CONFLICT (id) DO UPDATE SET access = $3, roles = $4, issuer = $5, vouched_at = $6"
        );
        let roles = serde_json::to_string(&it.roles)?;
        self.execute(
            &sql,
            &[
                &it.id,
                &it.name,
                &it.access.as_str(),
                &roles,
                &it.issuer,
                &it.vouched_at,
            ],
        )
        .map(drop)
    }

    /// Logs a change to a person or their keys, and tells every replica to forget what it knew of keys.
    pub fn announce_person(&mut self, decider: &str, event: &str, person: &str, what: String) {
        self.emit(
            "people.changed",
            SUBJECT,
            &serde_json::json!({"name": person}),
        );
        self.log(Record {
            person: Some(person.to_owned()),
            decider: Some(decider.to_owned()),
            reason: Some(what),
            ..Record::new(event)
        });
    }

    /// Also removes their keys, links, console sessions and Slack user.
    pub fn remove_person(&mut self, name: &str) -> Result<()> {
        if let Some(person) = self.person(name)? {
            self.set_slack_user(&person.id, None)?;
        }
        self.execute("DELETE FROM credentials WHERE person = $1", &[&name])?;
        self.execute("DELETE FROM people WHERE name = $1", &[&name])
            .map(drop)
    }
}
