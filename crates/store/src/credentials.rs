//! Secrets that prove who someone is. Only their digests are stored.

use serde::Deserialize;

use crate::people::{self, Person};
use crate::{Db, Millis, Param, Result, Row, Store, Tx, digest, new_id, new_secret};

const COLUMNS: &str =
    "id, kind, person, agent, label, parent, created_by, created_at, expires_at, used_at";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Key,
    /// Opens one console session.
    Link,
    /// A console session.
    Cookie,
}

#[derive(Debug, Clone)]
pub struct Credential {
    pub id: String,
    pub kind: Kind,
    pub person: String,
    pub agent: Option<String>,
    pub label: Option<String>,
    /// The key that this was opened with, and ends with.
    pub parent: Option<String>,
    pub created_by: String,
    pub created_at: Millis,
    pub expires_at: Option<Millis>,
    /// A key's last use, to about a minute.
    pub used_at: Option<Millis>,
}

impl Kind {
    fn as_str(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Link => "link",
            Self::Cookie => "cookie",
        }
    }

    /// Whether the text has the form of such a secret, which tells without asking the store.
    pub fn could_be(self, secret: &str) -> bool {
        let random = secret
            .strip_prefix("askfirst_")
            .and_then(|rest| rest.strip_prefix(self.as_str()));
        random.is_some_and(|random| random.len() == 1 + 64)
    }
}

impl Credential {
    pub fn new(kind: Kind, person: &str, created_by: &str, now: Millis) -> Self {
        Self {
            id: new_id(kind.as_str()),
            kind,
            person: person.to_owned(),
            agent: None,
            label: None,
            parent: None,
            created_by: created_by.to_owned(),
            created_at: now,
            expires_at: None,
            used_at: None,
        }
    }

    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            id: row.text()?,
            kind: row.word()?,
            person: row.text()?,
            agent: row.maybe_text()?,
            label: row.maybe_text()?,
            parent: row.maybe_text()?,
            created_by: row.text()?,
            created_at: row.int()?,
            expires_at: row.maybe_int()?,
            used_at: row.maybe_int()?,
        })
    }
}

impl Db {
    /// The unexpired credential with this secret, and its person as they are now.
    pub fn credential(&mut self, kind: Kind, secret: &str) -> Result<Option<(Credential, Person)>> {
        let sql = format!(
            "SELECT credentials.{COLUMNS}, people.{} FROM credentials JOIN people ON name = person \
                WHERE hash = $1 AND kind = $2",
            people::COLUMNS
        );
        let read = |mut row: Row| Ok((Credential::read(&mut row)?, Person::read(&mut row)?));
        let found = self.first(&sql, &[&digest(&[secret]), &kind.as_str()], read)?;
        match found
            .as_ref()
            .and_then(|(credential, _)| credential.expires_at)
        {
            Some(end) if end <= self.now()? => Ok(None),
            _ => Ok(found),
        }
    }

    pub fn key(&mut self, id: &str) -> Result<Option<Credential>> {
        let sql = format!("SELECT {COLUMNS} FROM credentials WHERE id = $1 AND kind = 'key'");
        self.first(&sql, &[&id], |mut row| Credential::read(&mut row))
    }
}

impl Store {
    /// The unexpired credential with this secret, and its person as they are now.
    pub async fn credential(
        &self,
        kind: Kind,
        secret: String,
    ) -> Result<Option<(Credential, Person)>> {
        self.read(move |db| db.credential(kind, &secret)).await
    }

    /// Oldest first.
    pub async fn keys(&self, after: Option<String>, limit: u32) -> Result<Vec<Credential>> {
        self.read(move |db| {
            let conditions: [(&str, &dyn Param); 2] = [("kind =", &"key"), ("id >", &after)];
            let select = format!("SELECT {COLUMNS} FROM credentials");
            db.search(&select, &conditions, "ORDER BY id", limit, |mut row| {
                Credential::read(&mut row)
            })
        })
        .await
    }

    /// It goes ahead unawaited.
    pub fn note_key_use(&self, id: String) {
        drop(self.write(move |tx| tx.note_key_use(&id)));
    }

    pub async fn remove_credential(&self, id: String) -> Result<()> {
        self.write(move |tx| tx.remove_credential(&id)).await
    }
}

impl Tx<'_> {
    /// Gives the new secret, which cannot be had again.
    pub fn add_credential(&mut self, it: &Credential) -> Result<String> {
        let (now, kind) = (self.now(), it.kind.as_str());
        // An expired key stays in the list, which then explains why it is refused.
        self.execute(
            "DELETE FROM credentials WHERE expires_at <= $1 AND kind <> 'key'",
            &[&now],
        )?;
        let secret = format!("askfirst_{kind}_{}", new_secret());
        let row: [&dyn Param; 11] = [
            &it.id,
            &kind,
            &it.person,
            &it.agent,
            &it.label,
            &it.parent,
            &it.created_by,
            &it.created_at,
            &it.expires_at,
            &it.used_at,
            &digest(&[&secret]),
        ];
        self.insert_all(&format!("credentials ({COLUMNS}, hash)"), &[row])?;
        Ok(secret)
    }

    pub fn note_key_use(&mut self, id: &str) -> Result<()> {
        let now = self.now();
        self.execute(
            "UPDATE credentials SET used_at = $2 WHERE id = $1",
            &[&id, &now],
        )
        .map(drop)
    }

    /// Also ends the console sessions that were opened with it.
    pub fn remove_credential(&mut self, id: &str) -> Result<()> {
        self.execute(
            "DELETE FROM credentials WHERE id = $1 OR parent = $1",
            &[&id],
        )
        .map(drop)
    }
}
