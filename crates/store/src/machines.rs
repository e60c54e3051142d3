//! Machines that have joined this server.

use crate::credentials::Credential;
use crate::{Db, Millis, Param, Result, Row, Store, Tx};

const COLUMNS: &str =
    "id, name, person, person_id, agent, key_id, policy, version, joined_at, heard_at, left_at";

/// A key counts if it lasts beyond `time`.
fn select(time: Millis) -> String {
    format!(
        "SELECT {COLUMNS}, (SELECT count(*) FROM credentials WHERE credentials.id = machines.key_id \
         AND (expires_at IS NULL OR expires_at > {time})) FROM machines"
    )
}

#[derive(Debug, Clone)]
pub struct Machine {
    pub id: String,
    pub name: String,
    pub person: String,
    pub person_id: String,
    pub agent: String,
    pub key_id: String,
    /// The digest and the number of the policy that it last said it holds.
    pub policy: Option<String>,
    pub version: Option<i64>,
    pub joined_at: Millis,
    pub heard_at: Millis,
    pub left_at: Option<Millis>,
    /// Its key is not revoked nor, in a list, expired. This is read, and never saved.
    pub has_key: bool,
}

impl Machine {
    fn read(mut row: Row) -> Result<Self> {
        Ok(Self {
            id: row.text()?,
            name: row.text()?,
            person: row.text()?,
            person_id: row.text()?,
            agent: row.text()?,
            key_id: row.text()?,
            policy: row.maybe_text()?,
            version: row.maybe_int()?,
            joined_at: row.int()?,
            heard_at: row.int()?,
            left_at: row.maybe_int()?,
            has_key: row.int()? > 0,
        })
    }
}

impl Db {
    pub fn machine(&mut self, id: &str) -> Result<Option<Machine>> {
        let sql = format!("{} WHERE id = $1", select(0));
        self.first(&sql, &[&id], Machine::read)
    }
}

impl Tx<'_> {
    pub fn save_machine(&mut self, it: &Machine) -> Result<()> {
        let row: [&dyn Param; 11] = [
            &it.id,
            &it.name,
            &it.person,
            &it.person_id,
            &it.agent,
            &it.key_id,
            &it.policy,
            &it.version,
            &it.joined_at,
            &it.heard_at,
            &it.left_at,
        ];
        let update = " ON CONFLICT (id) DO UPDATE SET name = excluded.name, agent = excluded.agent, \
                      key_id = excluded.key_id, policy = excluded.policy, version = excluded.version, \
                      heard_at = excluded.heard_at, left_at = excluded.left_at";
        self.upsert_all(&format!("machines ({COLUMNS})"), &[row], update)
    }

    /// Adds a key whose secret a machine made and kept, unless some credential has that `digest`. Says whether it did.
    pub fn add_machine_key(&mut self, key: &Credential, digest: &str) -> Result<bool> {
        let taken = "SELECT count(*) FROM credentials WHERE hash = $1";
        if self.int(taken, &[&digest])? > 0 {
            return Ok(false);
        }
        self.add_credential(key)?;
        let sql = "UPDATE credentials SET hash = $2 WHERE id = $1";
        Ok(self.execute(sql, &[&key.id, &digest])? > 0)
    }
}

impl Store {
    pub async fn machine(&self, id: String) -> Result<Option<Machine>> {
        self.read(move |db| db.machine(&id)).await
    }

    /// Saves what a joined machine says of itself, without the lock. Where it cannot, it says `false` and does nothing.
    pub async fn try_check_in(&self, it: Machine) -> Result<bool> {
        if !self.location().is_postgres() {
            return Ok(false);
        }
        let saving = self.write_unlocked(move |db| {
            let sql = format!(
                "UPDATE machines SET name = $3, agent = $4, key_id = $5, policy = $6, version = $7, heard_at = {} \
                 WHERE id = (SELECT id FROM machines WHERE id = $1 AND person_id = $2 AND left_at IS NULL \
                             FOR UPDATE SKIP LOCKED)",
                db.clock()
            );
            let row: [&dyn Param; 7] = [&it.id, &it.person_id, &it.name, &it.agent, &it.key_id, &it.policy, &it.version];
            Ok(db.run(&sql, &row)? > 0)
        });
        saving.await
    }

    /// Oldest first.
    pub async fn machines(&self, after: Option<String>, limit: u32) -> Result<Vec<Machine>> {
        self.read(move |db| {
            let conditions: [(&str, &dyn Param); 1] = [("id >", &after)];
            let select = select(db.now()?);
            db.search(&select, &conditions, "ORDER BY id", limit, Machine::read)
        })
        .await
    }
}
