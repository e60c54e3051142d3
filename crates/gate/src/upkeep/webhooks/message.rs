//! What a webhook's receiver gets for an event.

use askfirst_mcp::json::excerpt;
use askfirst_mcp::{Object, Raw};
use askfirst_policy::{Webhook, WebhookFormat};
use askfirst_store::calls::Call;
use askfirst_store::events::Event;
use askfirst_store::{Db, Result, rfc3339};
use serde_json::{Value, json};

use crate::call::text::{mask_text, visible_line};

/// What a webhook with no `events` gets. A later type is sent only to those that name it.
const EVENTS: [&str; 6] = [
    "call.pending",
    "call.decided",
    "call.expired",
    "session.requires_action",
    "tools.changed",
    "policy.changed",
];

/// `None` for an event that this webhook does not take. `base` is where the console is.
pub fn body(
    db: &mut Db,
    event: &Event,
    webhook: &Webhook,
    base: Option<&str>,
) -> Result<Option<String>> {
    let mut event = event.clone();
    if let Some(Value::String(step)) = event.data.as_object_mut().and_then(|it| it.remove("step")) {
        event.kind = format!("call.{step}");
    }
    let event = &event;
    let is_wanted = match &webhook.events {
        Some(wanted) => wanted.contains(&event.kind),
        None => EVENTS.contains(&&*event.kind),
    };
    if !is_wanted {
        return Ok(None);
    }
    let is_about_a_call = event.kind.starts_with("call.");
    let call = if is_about_a_call {
        db.stored_call(&event.subject)?
    } else {
        None
    };
    let path = if is_about_a_call {
        format!("calls/{}", event.subject)
    } else {
        String::new()
    };
    let link = base.map(|base| format!("{}/{path}", base.trim_end_matches('/')));
    Ok(Some(match webhook.format {
        WebhookFormat::Standard => standard(event, call.as_ref(), link),
        WebhookFormat::Slack => slack(event, call.as_ref(), link),
    }))
}

fn standard(event: &Event, call: Option<&Call>, link: Option<String>) -> String {
    let mut data = Object::or_empty(Some(&event.data.clone().into())).with("url", json!(link));
    // A later revision has other arguments, and an event of its own.
    if let Some(call) =
        call.filter(|call| event.data.get("revision") == Some(&call.revision.into()))
    {
        let (details, arguments) = (&call.details, call.details.logged_arguments.as_ref());
        data.set(
            "arguments",
            arguments.map_or(Raw::NULL, |masked| masked.to_string().into()),
        );
        data.set("category", json!(details.judgement.category));
        data.set("because", json!(details.judgement.because));
        data.set("expires_at", json!(rfc3339(call.expires_at)));
        if matches!(&*event.kind, "call.decided" | "call.finished") {
            data = data
                .with("decider", json!(details.decider))
                .with("reason", json!(details.reason));
        }
    }
    let message = Object::default()
        .with("type", json!(event.kind))
        .with("timestamp", json!(rfc3339(event.at)));
    Raw::from(message.with("data", data)).to_string()
}

fn slack(event: &Event, call: Option<&Call>, link: Option<String>) -> String {
    let field = |name: &str| match event.data.get(name) {
        Some(Value::String(text)) => code(text),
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
    let mut text = match &*event.kind {
        "call.pending" => {
            let part = call
                .and_then(|call| call.details.judgement.part.as_ref())
                .filter(|part| !part.text.is_empty());
            let part = part
                .map(|part| format!(": {}", code(&mask_text(&part.text))))
                .unwrap_or_default();
            format!(
                "{} wants to run {} for {}{part}",
                field("agent"),
                field("tool"),
                field("person")
            )
        }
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
    };
    if let Some(link) = link {
        text += &format!(
            "\n<{}|{}>",
            escape(&link),
            if call.is_some() {
                "Open the card"
            } else {
                "Open the console"
            }
        );
    }
    json!({"text": text, "unfurl_links": false}).to_string()
}

/// Untrusted text as inline code, from which it can neither break out, nor mention or link anything.
fn code(text: &str) -> String {
    format!(
        "`{}`",
        escape(&visible_line(&excerpt(text))).replace('`', "'")
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
