//! Notes that an agent keeps about one person.

use askfirst_gate::Caller;
use askfirst_gate::internal::prelude::*;
use askfirst_policy::Labels;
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

pub(crate) fn remember(
    tx: &mut Tx<'_>,
    caller: &Caller,
    text: &str,
    labels: Labels,
) -> Result<String> {
    if text.trim().is_empty() || text.len() > LONGEST_NOTE {
        return Err(Error::Invalid(format!(
            "a note has from 1 to {LONGEST_NOTE} bytes of text"
        )));
    }
    tx.add_memory(&caller.whose(), text, &labels.words().join(" "))?;
    Ok("Saved.".into())
}

/// The notes, and the labels of the conversations that wrote them.
pub(crate) fn recall(db: &mut Db, caller: &Caller) -> Result<(String, Labels)> {
    let notes = db.memories(&caller.whose(), None, RECALLED)?;
    if notes.is_empty() {
        return Ok(("There are no notes.".into(), Labels::NONE));
    }
    let lines = Vec::from_iter(notes.iter().rev().map(|it| format!("- {}", it.note)));
    let labels = Labels::of_words(notes.iter().flat_map(|it| it.labels.split(' ')));
    Ok((lines.join("\n"), labels))
}
