//! Notes that an agent keeps about one person.

use askfirst_gate::Caller;
use askfirst_gate::internal::prelude::*;
use askfirst_store::{Db, Tx, rfc3339};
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
        let stored = self.store().memories(caller.whose(), before, limit).await?;
        let each = stored.into_iter().map(|it| Memory {
            id: it.id,
            agent: it.agent,
            text: it.note,
            created_at: rfc3339(it.created_at),
        });
        Ok(each.collect())
    }

    pub async fn forget(&self, caller: &Caller, id: &str) -> Result<()> {
        if !self
            .store()
            .delete_memory(caller.whose(), id.to_owned())
            .await?
        {
            return Err(Error::NotFound("memory", id.to_owned()));
        }
        Ok(())
    }
}

pub(crate) fn remember(tx: &mut Tx<'_>, caller: &Caller, text: &str) -> Result<String> {
    if text.trim().is_empty() || text.len() > LONGEST_NOTE {
        return Err(Error::Invalid(format!(
            "a note has from 1 to {LONGEST_NOTE} bytes of text"
        )));
    }
    tx.add_memory(&caller.whose(), text)?;
    Ok("Saved.".into())
}

pub(crate) fn recall(db: &mut Db, caller: &Caller) -> Result<String> {
    let notes: Vec<_> = db
        .memories(&caller.whose(), None, RECALLED)?
        .iter()
        .rev()
        .map(|it| format!("- {}", it.note))
        .collect();
    Ok(if notes.is_empty() {
        "There are no notes.".into()
    } else {
        notes.join("\n")
    })
}
