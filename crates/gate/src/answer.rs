//! What the agent is told. It hears that a person must decide, and never how that is done.

use std::fmt::Write;

use askfirst_mcp::{Object, Raw, Reply};
use askfirst_store::calls::Status;
use serde_json::json;

use crate::CallView;

/// The built-in tool that picks up a parked call by its id.
pub const RESUME_TOOL: &str = "askfirst_resume";

impl CallView {
    /// Where this call stands, in words for a model, where it has no result to speak for it.
    pub fn explanation(&self) -> String {
        let reason = self
            .reason
            .as_deref()
            .map(|reason| format!(" Reason: {reason}"))
            .unwrap_or_default();
        let pick_up = match self.door.as_str() {
            "mcp" => format!(
                "To pick it up, call {RESUME_TOOL} with {}, or send the same call again.",
                json!({"id": self.id})
            ),
            "hook" => "To pick it up, try exactly the same again.".to_owned(),
            _ => format!("Its id is {}.", self.id),
        };
        match self.status {
            Status::Pending => format!(
                "This call has NOT run: it is awaiting approval, and a person must decide.{reason}\n\
                 {pick_up} Do not try to get the same effect another way."
            ),
            Status::Approved => {
                format!("This call is approved, but has NOT run yet.{reason}\n{pick_up}")
            }
            Status::Running => {
                format!("This call is approved and running, and has no result yet.\n{pick_up}")
            }
            Status::Rejected => format!("This call has NOT run: a person rejected it.{reason}"),
            Status::Denied => format!("This call has NOT run: it was denied by policy.{reason}"),
            Status::Expired => "This call has NOT run: it expired while it was waiting.".to_owned(),
            Status::Withdrawn => "This call has NOT run: it was withdrawn.".to_owned(),
            Status::Released => {
                "This call was approved for one run, which another request has taken.".to_owned()
            }
            Status::Failed => format!("This call failed.{reason}"),
            Status::Succeeded => "This call succeeded.".to_owned(),
            _ => {
                let mut text = format!(
                    "The outcome of this call is unknown: it may or may not have run.{reason}\n"
                );
                let advice = match self.repeatable {
                    Some(true) => "The tool is declared safe to repeat.",
                    _ => "Check whether it took effect before you try again.",
                };
                write!(text, "It will not be sent again. {advice}").ok();
                text
            }
        }
    }

    /// Says what ran, where an approver changed it.
    pub fn edit_note(&self) -> Option<String> {
        let note = "A person edited this call before approving it. It ran with these arguments, not with yours:";
        self.original_arguments
            .as_ref()
            .map(|_| format!("{note} {}", self.arguments))
    }

    /// The MCP answer to a request for this call: the tool's own, or an error result that explains.
    #[doc(hidden)]
    pub fn mcp_answer(&self) -> Result<Object, Raw> {
        if let Some(error) = &self.error {
            return Err(error.get().to_owned().into());
        }
        let reply = self
            .result
            .as_ref()
            .and_then(|result| Reply::parse(result.get().to_owned().into()).ok());
        let Some(mut result) = reply.map(Reply::into_members) else {
            // Text only: on a tool with an output schema, some clients throw on anything else.
            let meta = json!({"askfirst/call": {"id": self.id, "status": self.status}});
            let content = Raw::array([text_block(&self.explanation())]);
            return Ok(Object::default()
                .with("content", content)
                .with("isError", json!(true))
                .with("_meta", meta));
        };
        if let Some(note) = self.edit_note() {
            let content = result
                .get("content")
                .and_then(|content| content.elements().ok())
                .unwrap_or_default();
            result.set(
                "content",
                Raw::array(content.into_iter().chain([text_block(&note)])),
            );
        }
        Ok(result)
    }
}

pub(crate) fn text_block(text: &str) -> Raw {
    json!({"type": "text", "text": text}).into()
}

/// All the text blocks of a tool's result, joined.
pub(crate) fn text_of(reply: &Reply) -> String {
    let blocks = reply
        .members()
        .get("content")
        .and_then(|content| content.elements().ok())
        .unwrap_or_default();
    let texts = blocks
        .iter()
        .filter_map(|block| Some(block.at(&["text"])?.text()?.into_owned()));
    texts.collect::<Vec<_>>().join("\n")
}
