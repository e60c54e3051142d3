//! A call's outcome, as text for a model.

use askfirst_gate::{CallView, Status};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::clipped;

/// One result must not fill a model's context for the rest of the conversation. The call keeps the whole.
const LONGEST: usize = 200_000;

pub struct Outcome {
    pub content: String,
    pub is_error: bool,
    pub status: &'static str,
    /// The arguments of a call that ran, or may have.
    pub ran_with: Option<String>,
}

#[derive(Deserialize)]
struct McpResult {
    #[serde(default)]
    content: Vec<Value>,
    #[serde(rename = "structuredContent")]
    structured: Option<Box<RawValue>>,
}

/// Or may have.
pub fn has_run(status: Status) -> bool {
    matches!(status, Status::Succeeded | Status::Failed | Status::Unknown)
}

impl Outcome {
    pub fn of(call: CallView) -> Self {
        let text = call
            .result
            .as_deref()
            .map(|result| match call.runs == "when_claimed" {
                true => serde_json::from_str(result.get()).unwrap_or_else(|_| result.to_string()),
                false => serde_json::from_str(result.get())
                    .map_or_else(|_| result.to_string(), McpResult::text),
            });
        let mut content = text
            .filter(|it| !it.is_empty())
            .map_or_else(|| call.explanation(), |it| clipped(it, LONGEST));
        let has_run = has_run(call.status);
        if let Some(note) = call.edit_note().filter(|_| has_run) {
            content = format!("{content}\n\n{note}");
        }
        let ran_with = has_run.then(|| call.arguments.to_string());
        Self {
            content,
            is_error: call.status != Status::Succeeded,
            status: call.status.as_str(),
            ran_with,
        }
    }

    pub fn invalid(why: &str) -> Self {
        Self::error("invalid", &format!("This call has NOT run: {why}"))
    }

    pub fn never_sent() -> Self {
        Self::error("withdrawn", "This call has NOT run: its turn ended first.")
    }

    pub fn cut_off() -> Self {
        Self::error(
            "unknown",
            "This call gave no result in time. Check whether it took effect before you try again.",
        )
    }

    fn error(status: &'static str, content: &str) -> Self {
        Self {
            content: content.to_owned(),
            is_error: true,
            status,
            ran_with: None,
        }
    }
}

impl McpResult {
    fn text(self) -> String {
        let blocks = self.content.iter().map(|block| {
            let text = |pointer| block.pointer(pointer).and_then(Value::as_str);
            let said = text("/text").or(text("/resource/text")).or(text("/uri"));
            said.map_or_else(
                || format!("[{} left out]", text("/type").unwrap_or("content")),
                str::to_owned,
            )
        });
        match self.structured {
            Some(structured) if self.content.is_empty() => structured.to_string(),
            _ => blocks.collect::<Vec<_>>().join("\n"),
        }
    }
}
