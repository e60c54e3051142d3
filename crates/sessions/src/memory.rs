//! Notes that an agent keeps about one person.

use askfirst_gate::Caller;
use askfirst_store::{Db, Tx, new_id, rfc3339};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Error, Result, Sessions};

const LONGEST_NOTE: usize = 4000;
const RECALLED: u32 = 200;

#[derive(Debug, Serialize, ToSchema)]
pub struct Memory {
    pub id: String,
    pub agent: String,
    pub text: String,
    pub created_at: String,
}

impl Sessions {
    /// The caller's own, newest first.
    pub async fn memories(
        &self,
        caller: &Caller,
        before: Option<String>,
        limit: u32,
    ) -> Result<Vec<Memory>> {
        let caller = caller.clone();
        Ok(self
            .store()
            .read(move |db| list(db, &caller, before, limit))
            .await?)
    }

    pub async fn forget(&self, caller: &Caller, id: &str) -> Result<()> {
        let (caller, id) = (caller.clone(), id.to_owned());
        let sql =
            "DELETE FROM memories WHERE id = $1 AND person = $2 AND agent = coalesce($3, agent)";
        let work = self.store().write(move |tx| {
            match tx.execute(sql, &[&id, &caller.person, &caller.agent])? {
                0 => Err(Error::NotFound("memory", id)),
                _ => Ok(()),
            }
        });
        work.await
    }
}

fn list(
    db: &mut Db,
    of: &Caller,
    before: Option<String>,
    limit: u32,
) -> askfirst_store::Result<Vec<Memory>> {
    let conditions = [
        ("person =", &of.person as _),
        ("agent =", &of.agent as _),
        ("id <", &before as _),
    ];
    db.search(
        "SELECT id, agent, note, created_at FROM memories",
        &conditions,
        "ORDER BY id DESC",
        limit,
        |mut row| {
            Ok(Memory {
                id: row.text()?,
                agent: row.text()?,
                text: row.text()?,
                created_at: rfc3339(row.int()?),
            })
        },
    )
}

pub(crate) fn remember(tx: &mut Tx<'_>, caller: &Caller, text: &str) -> Result<String> {
    if text.trim().is_empty() || text.len() > LONGEST_NOTE {
        return Err(Error::Invalid(format!(
            "a note has from 1 to {LONGEST_NOTE} bytes of text"
        )));
    }
    let sql =
        "INSERT INTO memories (id, agent, person, created_at, note) VALUES ($1, $2, $3, $4, $5)";
    tx.execute(
        sql,
        &[
            &new_id("mem"),
            &caller.agent,
            &caller.person,
            &tx.now(),
            &text,
        ],
    )?;
    Ok("Saved.".into())
}

pub(crate) fn recall(db: &mut Db, caller: &Caller) -> Result<String> {
    let notes: Vec<_> = list(db, caller, None, RECALLED)?
        .iter()
        .rev()
        .map(|it| format!("- {}", it.text))
        .collect();
    Ok(if notes.is_empty() {
        "There are no notes.".into()
    } else {
        notes.join("\n")
    })
}
