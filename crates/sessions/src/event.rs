//! What a session's clients are told.

use askfirst_gate::Answer;
use askfirst_store::{Millis, Store, rfc3339, sessions};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::model::Usage;
use crate::turn::Speaker;
use crate::{Result, Status, clipped, parse_stored};

/// A stored event.
#[derive(Debug, Clone)]
pub struct Event {
    /// Rises within a session, with gaps.
    pub seq: i64,
    pub kind: String,
    /// `{id, type, at, ...}`, on one line.
    pub json: Box<RawValue>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum News<'a> {
    UserMessage {
        content: &'a str,
        attachments: Vec<Value>,
    },
    DirectCall {
        tool_call_id: &'a str,
        name: &'a str,
        arguments: &'a RawValue,
    },
    Interrupt {},
    Delta {
        message_id: &'a str,
        text: &'a str,
    },
    AgentMessage {
        message_id: &'a str,
        content: &'a str,
    },
    ThreadMessage {
        content: &'a str,
    },
    ToolCall {
        arguments: &'a RawValue,
        function: bool,
    },
    ToolResult {
        content: &'a str,
        is_error: bool,
        status: &'a str,
    },
    ApprovalRequired {
        arguments: &'a RawValue,
        revision: u32,
        expires_at: String,
    },
    ApprovalDecided {
        decision: Answer,
        decider: Option<&'a str>,
        reason: Option<&'a str>,
    },
    Status {
        status: Status,
    },
    TurnEnded {
        outcome: &'a str,
        error: Option<&'a str>,
        usage: Option<Usage>,
    },
}

/// Whose event it is, and about which call.
#[derive(Default, Serialize)]
pub(crate) struct About<'a> {
    #[serde(flatten)]
    pub call: Option<CallNames<'a>>,
    #[serde(flatten)]
    pub speaker: Option<&'a Speaker>,
}

#[derive(Serialize)]
pub(crate) struct CallNames<'a> {
    pub tool_call_id: &'a str,
    pub call_id: Option<&'a str>,
    pub name: &'a str,
}

impl News<'_> {
    fn kind(&self) -> &'static str {
        match self {
            Self::UserMessage { .. } => "user.message",
            Self::DirectCall { .. } => "user.direct_call",
            Self::Interrupt {} => "user.interrupt",
            Self::Delta { .. } => "agent.delta",
            Self::AgentMessage { .. } => "agent.message",
            Self::ThreadMessage { .. } => "thread.message",
            Self::ToolCall { .. } => "tool.call",
            Self::ToolResult { .. } => "tool.result",
            Self::ApprovalRequired { .. } => "approval.required",
            Self::ApprovalDecided { .. } => "approval.decided",
            Self::Status { .. } => "session.status",
            Self::TurnEnded { .. } => "turn.ended",
        }
    }

    pub fn stored(self, seq: i64, at: Millis, about: About<'_>) -> Result<sessions::Event> {
        #[derive(Serialize)]
        struct Flat<'a> {
            id: String,
            r#type: &'static str,
            at: String,
            #[serde(flatten)]
            about: About<'a>,
            #[serde(flatten)]
            news: News<'a>,
        }
        let kind = self.kind();
        let flat = Flat {
            id: seq.to_string(),
            r#type: kind,
            at: rfc3339(at),
            about,
            news: self,
        };
        // In JSON a raw line break is only ever white space.
        let body = serde_json::to_string(&flat)?.replace(['\n', '\r'], " ");
        let kind = kind.to_owned();
        Ok(sessions::Event { seq, kind, body })
    }
}

pub(crate) async fn after(
    store: &Store,
    session: String,
    seq: i64,
    limit: u32,
) -> Result<Vec<Event>> {
    let stored = store.session_events(session, seq, limit).await?;
    let each = stored.into_iter().map(|it| {
        Ok(Event {
            seq: it.seq,
            kind: it.kind,
            json: parse_stored(&it.body)?,
        })
    });
    each.collect()
}

/// The last few things said, for a call's card. Every call that asks keeps a copy, so it is short.
pub(crate) async fn recent_conversation(store: &Store, session: String) -> Result<Vec<Value>> {
    #[derive(Deserialize)]
    struct Said {
        content: String,
    }
    let mut said = Vec::new();
    for event in store.last_said(session, 4).await?.into_iter().rev() {
        let role = if event.kind == "user.message" {
            "user"
        } else {
            "assistant"
        };
        let Said { content } = parse_stored(&event.body)?;
        said.push(json!({"role": role, "content": clipped(content, 500)}));
    }
    Ok(said)
}
