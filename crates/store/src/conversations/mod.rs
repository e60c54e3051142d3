//! What each conversation has read: its labels, the calls that brought them, and where its values came from.

mod values;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use values::{Origin, Sighting};

use crate::log::DAY;
use crate::{Db, Millis, Result, Row, Tx};

/// After its last call. A hosted session's is kept for as long as the session is, and the labels of notes for good.
const KEPT_FOR: Millis = 90 * DAY;
/// For each label. More would tell an approver nothing.
const MOST_BRINGERS: i64 = 8;
const OF_A_SESSION: &str = "session:";
const OF_NOTES: &str = "notes:";

/// A call, or something else that the agent was given, that brought a label.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bringer {
    pub label: String,
    pub tool: String,
    pub call_id: Option<String>,
}

/// A call's part in its conversation.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    pub conversation: String,
    /// The labels of its result.
    pub returns: Vec<String>,
    /// Where its server's notes keep their labels, if it has any.
    pub notes: Option<String>,
    pub saves_note: bool,
}

/// What an approver is told of a call's conversation.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Trail {
    pub bringers: Vec<Bringer>,
    pub sources: Vec<Source>,
    /// There were more values than are kept or looked up.
    pub is_partial: bool,
}

/// A value in a call's arguments that first appeared in an untrusted result.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Source {
    pub argument: String,
    pub value: String,
    pub tool: String,
    pub call_id: Option<String>,
}

pub fn of_session(session: &str) -> String {
    format!("{OF_A_SESSION}{session}")
}

/// A server's notes keep their labels as a conversation does.
pub fn of_notes(name: &str) -> String {
    format!("{OF_NOTES}{name}")
}

impl Db {
    pub fn conversation_used_at(&mut self, id: &str) -> Result<Option<Millis>> {
        let sql = "SELECT used_at FROM conversations WHERE id = $1";
        self.first(sql, &[&id], |mut row| row.int())
    }

    pub fn runs_in_client(&mut self, conversation: &str, process: &str) -> Result<bool> {
        let sql =
            "SELECT count(*) FROM conversation_clients WHERE process = $1 AND conversation = $2";
        Ok(self.int(sql, &[&process, &conversation])? > 0)
    }

    /// `id` and those whose reading counts for it. A hook's session sees the stdio gates of each client program that
    /// it has run in. A gate sees its program's sessions, and all that those see.
    pub fn conversations_seen_by(&mut self, id: &str) -> Result<BTreeSet<String>> {
        let sql = "SELECT other.conversation FROM conversation_clients own \
            JOIN conversation_clients other ON other.process = own.process \
            WHERE own.conversation = $1 AND own.is_hook = $2 AND other.is_hook <> $2";
        let mut sessions = self.all(sql, &[&id, &false], |mut row| row.text())?;
        sessions.push(id.to_owned());
        let mut seen = BTreeSet::new();
        for session in sessions {
            seen.extend(self.all(sql, &[&session, &true], |mut row| row.text())?);
            seen.insert(session);
        }
        Ok(seen)
    }

    /// Oldest first.
    pub fn bringers(&mut self, conversation: &str) -> Result<Vec<Bringer>> {
        let sql = "SELECT label, tool, call_id FROM conversation_labels \
            WHERE conversation = $1 ORDER BY at, call_id";
        self.all(sql, &[&conversation], |mut row: Row| {
            Ok(Bringer {
                label: row.text()?,
                tool: row.text()?,
                call_id: row.maybe_text()?,
            })
        })
    }

    /// Whether a stored call of this person and agent is open, or has ended since then.
    pub fn has_call_since(&mut self, person: &str, agent: &str, since: Millis) -> Result<bool> {
        let open =
            "SELECT 1 FROM calls WHERE due_at > $3 AND person || '' = $1 AND agent = $2 LIMIT 1";
        let ended = "SELECT 1 FROM calls WHERE settled_at > $3 AND person || '' = $1 AND agent = $2 LIMIT 1";
        for sql in [open, ended] {
            if self
                .first(sql, &[&person, &agent, &since], |_| Ok(()))?
                .is_some()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Tx<'_> {
    /// Also begins it.
    pub fn touch_conversation(&mut self, id: &str) -> Result<()> {
        let sql = "INSERT INTO conversations (id, used_at, known_values, untrusted_values, is_partial) \
            VALUES ($1, $2, 0, 0, 0) ON CONFLICT (id) DO UPDATE SET used_at = $2";
        let now = self.now();
        self.execute(sql, &[&id, &now]).map(drop)
    }

    pub fn note_client(&mut self, conversation: &str, process: &str, is_hook: bool) -> Result<()> {
        let sql = "INSERT INTO conversation_clients (process, conversation, is_hook) \
            VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        self.execute(sql, &[&process, &conversation, &is_hook])
            .map(drop)
    }

    pub fn add_label(&mut self, conversation: &str, bringer: &Bringer) -> Result<()> {
        self.touch_conversation(conversation)?;
        let Bringer {
            label,
            tool,
            call_id,
        } = bringer;
        let sql = "SELECT count(*) FROM conversation_labels WHERE conversation = $1 AND label = $2";
        if self.int(sql, &[&conversation, label])? < MOST_BRINGERS {
            let sql = "INSERT INTO conversation_labels (conversation, label, tool, call_id, at) \
                VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
            let now = self.now();
            self.execute(sql, &[&conversation, label, tool, call_id, &now])?;
        }
        Ok(())
    }

    pub fn forget_conversation(&mut self, id: &str) -> Result<()> {
        for table in [
            "conversation_labels",
            "conversation_values",
            "conversation_clients",
        ] {
            self.execute(
                &format!("DELETE FROM {table} WHERE conversation = $1"),
                &[&id],
            )?;
        }
        self.execute("DELETE FROM conversations WHERE id = $1", &[&id])
            .map(drop)
    }

    /// Forgets some of the conversations that are long over, and says how many.
    pub(crate) fn prune_conversations(&mut self) -> Result<u64> {
        let sql = "SELECT id FROM conversations WHERE used_at < $1 AND id NOT LIKE $2 \
            AND id NOT LIKE $3 LIMIT 20";
        let (before, sessions, notes) = (self.now() - KEPT_FOR, of_session("%"), of_notes("%"));
        let old = self.all(sql, &[&before, &sessions, &notes], |mut row| row.text())?;
        for id in &old {
            self.forget_conversation(id)?;
        }
        Ok(old.len() as u64)
    }
}
