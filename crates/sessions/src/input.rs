//! The events that a client sends.

use askfirst_gate::{Answer, Ballot, GrantRequest};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::attachment::Attachment;
use crate::{Error, Result};

pub enum Input {
    Message(UserMessage),
    Approval {
        tool_call_id: String,
        ballot: Ballot,
    },
    ToolResult(ToolResult),
    DirectCall(DirectCall),
    Interrupt,
}

#[derive(Deserialize)]
pub struct UserMessage {
    #[serde(default)]
    pub(crate) content: String,
    pub(crate) attachments: Option<Vec<Attachment>>,
}

#[derive(Deserialize)]
pub struct ToolResult {
    pub(crate) tool_call_id: String,
    pub(crate) content: Box<RawValue>,
    pub(crate) is_error: Option<bool>,
}

#[derive(Deserialize)]
pub struct DirectCall {
    pub(crate) name: String,
    pub(crate) arguments: Option<Box<RawValue>>,
}

/// A misspelt `arguments` must not approve the call unedited, so no other field is let through.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Approval {
    #[serde(rename = "type")]
    _kind: String,
    #[serde(rename = "call_id")]
    _call_id: Option<String>,
    tool_call_id: String,
    decision: Answer,
    revision: Option<u32>,
    reason: Option<String>,
    arguments: Option<Box<RawValue>>,
    grant: Option<GrantRequest>,
    #[serde(default)]
    waive_preview: bool,
}

impl Input {
    /// Reads them all before any is applied.
    pub fn parse_all(events: &[Box<RawValue>]) -> Result<Vec<Self>> {
        if !(1..=100).contains(&events.len()) {
            return Err(Error::Invalid("`events` holds from 1 to 100 events".into()));
        }
        let each = events.iter().enumerate().map(|(index, event)| {
            Self::parse(event.get())
                .map_err(|error| Error::Invalid(format!("events[{index}]: {error}")))
        });
        each.collect()
    }

    fn parse(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        #[serde(expecting = "an event: an object with a `type`")]
        struct Tagged {
            r#type: Kind,
        }
        #[derive(Deserialize)]
        enum Kind {
            #[serde(rename = "user.message")]
            Message,
            #[serde(rename = "user.approval")]
            Approval,
            #[serde(rename = "user.tool_result")]
            ToolResult,
            #[serde(rename = "user.direct_call")]
            DirectCall,
            #[serde(rename = "user.interrupt")]
            Interrupt,
        }
        Ok(match serde_json::from_str::<Tagged>(json)?.r#type {
            Kind::Message => {
                let message: UserMessage = serde_json::from_str(json)?;
                if message.content.trim().is_empty()
                    && message.attachments.as_ref().is_none_or(Vec::is_empty)
                {
                    return Err(Error::Invalid(
                        "a message needs `content` or `attachments`".into(),
                    ));
                }
                Self::Message(message)
            }
            Kind::Approval => {
                let given: Approval = serde_json::from_str(json)?;
                let mut ballot = Ballot::new(given.decision);
                (ballot.revision, ballot.reason, ballot.arguments) =
                    (given.revision, given.reason, given.arguments);
                (ballot.grant, ballot.waive_preview) = (given.grant, given.waive_preview);
                Self::Approval {
                    tool_call_id: given.tool_call_id,
                    ballot,
                }
            }
            Kind::ToolResult => Self::ToolResult(serde_json::from_str(json)?),
            Kind::DirectCall => Self::DirectCall(serde_json::from_str(json)?),
            Kind::Interrupt => Self::Interrupt,
        })
    }
}
