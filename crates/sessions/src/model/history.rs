//! A conversation as it is stored.

use askfirst_store::{Store, Tx, digest};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::omit::Omitted;
use crate::attachment::Attachment;
use crate::{Result, parse_stored};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    User {
        text: String,
        files: Vec<Attachment>,
    },
    Assistant {
        text: String,
        calls: Vec<ModelCall>,
        #[serde(default)]
        trace: Trace,
    },
    Result {
        id: String,
        content: String,
    },
    /// A call that the person made with no model, and its result.
    Button {
        id: String,
        name: String,
        arguments: String,
        content: String,
    },
    /// The provider refused the conversation up to here. Files since its last answer are not sent again.
    Refused,
    /// The model or its content filter would not answer. It would go on so, until the turn's words are left out.
    Declined,
    /// The turn failed, perhaps because of something in it.
    Failed,
}

#[derive(Serialize, Deserialize)]
pub struct ModelCall {
    pub id: String,
    pub name: String,
    /// The model's own text.
    pub arguments: String,
}

/// How an answer came about, so that the next request can carry on from it.
#[derive(Default, Serialize, Deserialize)]
pub struct Trace {
    /// A digest of the endpoint and the model. The rest means nothing to any other.
    pub(super) origin: String,
    /// What the provider wants back with the answer, in its own form.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub(super) reasoning: Value,
    /// A digest of all that the model was shown, where its reasoning holds only after that.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) prefix: String,
    pub(super) omitted: Omitted,
}

impl Message {
    pub fn append(&self, tx: &mut Tx<'_>, session: &str, thread: &str, seq: i64) -> Result<()> {
        Ok(tx.add_session_message(session, thread, seq, &serde_json::to_string(self)?)?)
    }

    pub async fn all(store: &Store, session: String, thread: String) -> Result<Vec<Self>> {
        let bodies = store.session_messages(session, thread).await?;
        bodies.iter().map(|body| parse_stored(body)).collect()
    }
}

/// Whether both providers take this as a tool's name or a call's id.
pub fn is_plain_name(name: &str) -> bool {
    (1..=64).contains(&name.len()) && name.chars().all(is_plain)
}

fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

/// MCP allows tool names that providers refuse, such as `files.read`.
pub fn plain_name(name: &str) -> String {
    if is_plain_name(name) {
        return name.to_owned();
    }
    let start: String = name
        .chars()
        .take(55)
        .map(|c| if is_plain(c) { c } else { '_' })
        .collect();
    format!("{start}_{}", digest(&[name]).get(..8).unwrap_or_default())
}
