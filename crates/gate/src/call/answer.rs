//! What the agent is told. It hears that a person must decide, and never how that is done.

use std::fmt::Write;

use askfirst_mcp::{Object, Raw, Reply};
use askfirst_store::calls::Status;
use serde_json::{Value, json};

use super::view::CallView;

/// The built-in tool that picks up a parked call by its id.
pub const RESUME_TOOL: &str = "askfirst_resume";

/// The member of a structured result that says what ran, where an approver changed it.
const EDIT_KEY: &str = "askfirst_edit";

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
}

/// The MCP answer to a request for this call: the tool's own, or an error result that explains. `output_schema` gives
/// the one that the client has been told.
pub(crate) fn mcp_answer(
    call: &CallView,
    output_schema: impl FnOnce() -> Option<Value>,
) -> Result<Object, Raw> {
    let note = call.edit_note();
    if let Some(error) = &call.error {
        let mut error = Raw::from(error.get().to_owned());
        if let (Some(note), Ok(members)) = (note, Object::parse(&error)) {
            let message = format!("{}\n{note}", members.text("message").unwrap_or_default());
            error = members.with("message", Raw::string(&message)).into();
        }
        return Err(error);
    }
    let reply = call
        .result
        .as_ref()
        .and_then(|result| Reply::parse(result.get().to_owned().into()).ok());
    let mut result = match reply {
        Some(reply) => reply.into_members(),
        // Text only: on a tool with an output schema, some clients throw on anything else.
        None => Object::default()
            .with("content", Raw::array([text_block(&call.explanation())]))
            .with("isError", json!(true))
            .with(
                "_meta",
                json!({"askfirst/call": {"id": call.id, "status": call.status}}),
            ),
    };
    if let Some(note) = note.filter(|_| call.status.has_started()) {
        tell_of_edit(&mut result, &note, output_schema());
    }
    Ok(result)
}

/// Some clients show a model the structured result alone, so the note must be in both.
fn tell_of_edit(result: &mut Object, note: &str, output_schema: Option<Value>) {
    let blocks = result
        .get("content")
        .and_then(|content| content.elements().ok());
    let mut content = blocks.unwrap_or_default();
    if let Some(structured) = result
        .remove("structuredContent")
        .filter(|it| *it != Raw::NULL)
    {
        let noted =
            Object::parse(&structured).map(|it| Raw::from(it.with(EDIT_KEY, Raw::string(note))));
        match (noted, output_schema) {
            (Ok(noted), None) => result.set("structuredContent", noted),
            (Ok(noted), Some(schema)) if fits(&schema, &noted) => {
                result.set("structuredContent", noted)
            }
            (_, schema) => {
                content.push(text_block(structured.as_str()));
                // Only an error result may lack the structured part that a schema promises.
                if schema.is_some() && result.get("isError").is_none_or(|it| it.as_str() != "true")
                {
                    content.push(text_block("The call SUCCEEDED; do not repeat it. It is marked as an error only to carry this note."));
                    result.set("isError", json!(true));
                }
            }
        }
    }
    content.push(text_block(note));
    result.set("content", Raw::array(content));
}

fn fits(schema: &Value, json: &Raw) -> bool {
    let validator = jsonschema::validator_for(schema).ok();
    let value = serde_json::from_str(json.as_str()).ok();
    validator
        .zip(value)
        .is_some_and(|(validator, value)| validator.is_valid(&value))
}

/// The output schema with room for the note of an edit, where it would refuse an unknown member.
pub(crate) fn with_room_for_edits(schema: &Raw) -> Option<Raw> {
    let schema = Object::parse(schema).ok()?;
    let limits = |key| {
        schema
            .get(key)
            .is_some_and(|it| !matches!(it.as_str(), "true" | "{}"))
    };
    if !limits("additionalProperties") && !limits("unevaluatedProperties") {
        return None;
    }
    let note = json!({"type": "string", "description": "Present where a person edited the call before it ran."});
    let properties = Object::or_empty(schema.get("properties")).with(EDIT_KEY, note);
    Some(schema.with("properties", properties).into())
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
