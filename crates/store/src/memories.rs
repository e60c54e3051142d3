//! Notes that an agent keeps about one person.

use crate::people::Whose;
use crate::{Db, Millis, Param, Result, Row, Store, Tx, new_id};

pub struct Memory {
    pub id: String,
    pub agent: String,
    pub note: String,
    pub created_at: Millis,
    /// Those of the conversation that wrote it, with spaces between.
    pub labels: String,
}

impl Db {
    /// Newest first.
    pub fn memories(
        &mut self,
        of: &Whose,
        before: Option<String>,
        limit: u32,
    ) -> Result<Vec<Memory>> {
        let read = |mut row: Row| {
            Ok(Memory {
                id: row.text()?,
                agent: row.text()?,
                note: row.text()?,
                created_at: row.int()?,
                labels: row.text()?,
            })
        };
        let select = "SELECT id, agent, note, created_at, labels FROM memories";
        self.search(
            select,
            &of.conditions(&before),
            "ORDER BY id DESC",
            limit,
            read,
        )
    }
}

impl Tx<'_> {
    pub fn add_memory(&mut self, of: &Whose, note: &str, labels: &str) -> Result<()> {
        let (id, now) = (new_id("mem"), self.now());
        let row: [&dyn Param; 7] = [
            &id,
            &of.agent,
            &of.person,
            &of.person_id,
            &now,
            &note,
            &labels,
        ];
        self.insert_all(
            "memories (id, agent, person, person_id, created_at, note, labels)",
            &[row],
        )
    }
}

impl Store {
    pub async fn memories(
        &self,
        of: Whose,
        before: Option<String>,
        limit: u32,
    ) -> Result<Vec<Memory>> {
        self.read(move |db| db.memories(&of, before, limit)).await
    }

    /// Says whether there was such a note.
    pub async fn delete_memory(&self, of: Whose, id: String) -> Result<bool> {
        let sql =
            "DELETE FROM memories WHERE id = $1 AND person_id = $2 AND agent = coalesce($3, agent)";
        self.write(move |tx| Ok(tx.execute(sql, &[&id, &of.person_id, &of.agent])? > 0))
            .await
    }
}
