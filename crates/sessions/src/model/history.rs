//! A conversation as it is stored, and as a provider wants it.

use std::collections::HashMap;

use askfirst_store::{Db, Tx, digest};
use genai::chat::{ChatMessage, ContentPart, CustomPart, MessageContent, ToolCall, ToolResponse};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Result;
use crate::attachment::{Attachment, Body};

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
        thoughts: Vec<Thought>,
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
}

#[derive(Serialize, Deserialize)]
pub struct ModelCall {
    pub id: String,
    pub name: String,
    /// The model's own text.
    pub arguments: String,
}

/// Anthropic wants a model's thinking back, unchanged, with the results of its calls.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thought {
    Signature(String),
    Text(String),
    Redacted(Value),
}

impl Message {
    pub fn append(&self, tx: &mut Tx<'_>, session: &str, thread: &str, seq: i64) -> Result<()> {
        let sql =
            "INSERT INTO session_messages (session, thread, seq, body) VALUES ($1, $2, $3, $4)";
        Ok(tx
            .execute(
                sql,
                &[&session, &thread, &seq, &serde_json::to_string(self)?],
            )
            .map(drop)?)
    }

    pub fn all(db: &mut Db, session: &str, thread: &str) -> askfirst_store::Result<Vec<Self>> {
        let sql =
            "SELECT body FROM session_messages WHERE session = $1 AND thread = $2 ORDER BY seq";
        db.all(sql, &[&session, &thread], |mut row| row.json())
    }

    /// Helpers and members start afresh with each task.
    pub fn drop_side_threads(tx: &mut Tx<'_>, session: &str) -> Result<()> {
        Ok(tx
            .execute(
                "DELETE FROM session_messages WHERE session = $1 AND thread > ''",
                &[&session],
            )
            .map(drop)?)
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

/// The history without the older half of its turns, or `None` if it has only one.
pub(super) fn later_half(history: &[Message]) -> Option<&[Message]> {
    let starts = history
        .iter()
        .enumerate()
        .filter(|(_, message)| matches!(message, Message::User { .. }));
    let starts: Vec<usize> = starts.map(|(index, _)| index).collect();
    history.get(*starts.get(starts.len() / 2).filter(|start| **start > 0)?..)
}

/// Results are stored as they come. Providers want them all straight after their calls.
pub(super) fn for_provider(history: &[Message], with_thoughts: bool) -> Vec<ChatMessage> {
    let (mut results, mut refused, mut backwards) = (HashMap::new(), false, Vec::new());
    for message in history.iter().rev() {
        match message {
            Message::Refused => refused = true,
            Message::Result { id, content } => drop(results.insert(id, content.as_str())),
            Message::User { text, files } => {
                let files = files.iter().map(|file| file_part(file, refused));
                backwards.push(ChatMessage::user(parts(
                    text_part(text).into_iter().chain(files),
                )));
            }
            Message::Assistant {
                text,
                calls,
                thoughts,
            } => {
                refused = false;
                let result = |id: &String| {
                    ToolResponse::new(id, results.get(id).copied().unwrap_or("No result.")).into()
                };
                if !calls.is_empty() {
                    backwards.push(ChatMessage::tool(parts(
                        calls.iter().map(|call| result(&call.id)),
                    )));
                } else if text.trim().is_empty() {
                    continue;
                }
                let thoughts = thoughts.iter().filter(|_| with_thoughts).map(Thought::part);
                let calls = calls
                    .iter()
                    .map(|call| call_part(&call.id, &call.name, &call.arguments));
                backwards.push(ChatMessage::assistant(parts(
                    thoughts.chain(text_part(text)).chain(calls),
                )));
            }
            // The result stays in a tool's role, so that it never speaks with the person's voice.
            Message::Button {
                id,
                name,
                arguments,
                content,
            } => backwards.extend([
                ChatMessage::tool(parts([ToolResponse::new(id, content).into()])),
                ChatMessage::assistant(parts([call_part(id, name, arguments)])),
                ChatMessage::user(format!("[I pressed the button for {}.]", plain_name(name))),
            ]),
        }
    }
    backwards.reverse();
    backwards
}

fn parts(each: impl IntoIterator<Item = ContentPart>) -> MessageContent {
    MessageContent::from_parts(each.into_iter().collect::<Vec<_>>())
}

/// Anthropic refuses a text block that is only white space.
fn text_part(text: &str) -> Option<ContentPart> {
    (!text.trim().is_empty()).then(|| text.into())
}

fn file_part(file: &Attachment, is_refused: bool) -> ContentPart {
    let name = file.name.as_deref().unwrap_or("attachment");
    match &file.body {
        _ if is_refused => format!("[The file {name:?} could not be read.]").into(),
        Body::Text(text) => format!("[The attached file {name:?}:]\n{text}").into(),
        Body::Data(data) => {
            ContentPart::from_binary_base64(&file.media_type, data.as_str(), Some(name.to_owned()))
        }
    }
}

/// Providers refuse a history with arguments that are not an object. The call's result says what was wrong.
fn call_part(id: &str, name: &str, arguments: &str) -> ContentPart {
    let fn_arguments = serde_json::from_str(arguments)
        .ok()
        .filter(Value::is_object)
        .unwrap_or(json!({}));
    ToolCall {
        call_id: id.to_owned(),
        fn_name: plain_name(name),
        fn_arguments,
        thought_signatures: None,
    }
    .into()
}

impl Thought {
    pub(super) fn of(part: ContentPart) -> Option<Self> {
        match part {
            ContentPart::ThoughtSignature(signature) => Some(Self::Signature(signature)),
            ContentPart::ReasoningContent(text) => Some(Self::Text(text)),
            ContentPart::Custom(custom) => Some(Self::Redacted(custom.data)),
            _ => None,
        }
    }

    fn part(&self) -> ContentPart {
        match self {
            Self::Signature(signature) => ContentPart::ThoughtSignature(signature.clone()),
            Self::Text(text) => ContentPart::ReasoningContent(text.clone()),
            Self::Redacted(data) => ContentPart::Custom(CustomPart {
                model_iden: None,
                data: data.clone(),
            }),
        }
    }
}
