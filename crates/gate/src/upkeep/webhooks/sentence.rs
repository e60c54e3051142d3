//! An event in one line, for a chat or a phone.

use std::time::Duration;

use askfirst_mcp::json::excerpt;
use askfirst_store::events::Event;
use serde_json::Value;

use crate::call::text::visible_line;
use crate::upkeep::routing::{PENDING, REMINDER};

/// `quote` makes a name safe for where the line is shown.
pub fn sentence(event: &Event, quote: fn(&str) -> String) -> String {
    let field = |name: &str| match event.data.get(name) {
        Some(Value::String(text)) => quote(text),
        Some(Value::Number(number)) => number.to_string(),
        _ => "An agent".to_owned(),
    };
    let count = |name: &str| {
        event
            .data
            .get(name)
            .and_then(Value::as_array)
            .map_or(0, Vec::len)
    };
    match &*event.kind {
        PENDING | REMINDER => format!(
            "{}{} wants to run {} for {}",
            waited(event),
            field("agent"),
            field("tool"),
            field("person")
        ),
        "call.decided" => format!(
            "A call of {} was {}.",
            field("tool"),
            field("status").replace('`', "")
        ),
        "call.voted" => format!(
            "{} approved a call of {}, which needs another person too.",
            field("voter"),
            field("tool")
        ),
        "call.finished" => format!("A call of {} ended as {}.", field("tool"), field("status")),
        "call.expired" => format!("A call of {} expired without running.", field("tool")),
        "tools.changed" => format!(
            "Server {} has changed {} of its tools.",
            field("server"),
            count("changes")
        ),
        "policy.changed" => format!(
            "Policy version {}, by {}, loosens in {} places.",
            field("version"),
            field("author"),
            count("loosens")
        ),
        _ => "A session is waiting for an answer.".to_owned(),
    }
}

/// What a reminder or an escalation starts with.
fn waited(event: &Event) -> String {
    let Some(waited) = event.data.get("waited_ms").and_then(Value::as_u64) else {
        return String::new();
    };
    let seconds = waited / 1000;
    let rounded = if seconds < 60 {
        seconds
    } else {
        seconds - seconds % 60
    };
    let time = humantime::format_duration(Duration::from_secs(rounded));
    format!("Still waiting after {time}: ")
}

/// The start of untrusted text, on one line.
pub fn plain(text: &str) -> String {
    excerpt(&visible_line(&excerpt(text)))
}

/// Untrusted text as Slack's inline code, from which it can neither break out, nor mention or link anything.
pub fn slack_code(text: &str) -> String {
    format!("`{}`", escape(&plain(text)).replace('`', "'"))
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
