//! What a webhook's receiver gets for an event.

use askfirst_mcp::{Object, Raw};
use askfirst_policy::{Route, WebhookFormat};
use askfirst_store::calls::Call;
use askfirst_store::events::Event;
use askfirst_store::{Db, Result, rfc3339};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Hook;
use super::sentence::{escape, plain, sentence, slack_code};
use crate::call::card::headline;
use crate::call::text::mask_text;
use crate::upkeep::routing::{PENDING, REMINDER, is_about_a_call};

/// What a webhook with no `events` gets. A later type is sent only to those that name it.
const EVENTS: [&str; 6] = [
    "call.pending",
    "call.decided",
    "call.expired",
    "session.requires_action",
    "tools.changed",
    "policy.changed",
];

/// A message for ntfy, as it waits in the outbox.
#[derive(Serialize, Deserialize)]
pub(super) struct Notification {
    pub message: String,
    pub click: Option<String>,
}

/// `None` for an event that this webhook does not take.
pub fn body(
    db: &mut Db,
    mut event: Event,
    hook: &Hook,
    console: Option<&str>,
) -> Result<Option<String>> {
    if let Some(Value::String(step)) = event.data.as_object_mut().and_then(|it| it.remove("step")) {
        event.kind = format!("call.{step}");
    }
    if !is_wanted(&event, hook) {
        return Ok(None);
    }
    let (call, path) = if is_about_a_call(&event) {
        (
            db.stored_call(&event.subject)?,
            format!("calls/{}", event.subject),
        )
    } else {
        (None, String::new())
    };
    let link = console.map(|console| format!("{console}/{path}"));
    Ok(Some(match hook.webhook.format {
        WebhookFormat::Standard => standard(&event, call.as_ref(), link),
        WebhookFormat::Slack => slack(&event, call.as_ref(), link),
        WebhookFormat::Teams => teams(&event, call.as_ref(), link),
        // It leaves out the arguments: a locked screen shows it, and so may anyone who guesses the topic.
        WebhookFormat::Ntfy => serde_json::to_string(&Notification {
            message: sentence(&event, plain),
            click: link,
        })?,
    }))
}

fn is_wanted(event: &Event, hook: &Hook) -> bool {
    match &hook.webhook.events {
        _ if event.kind == REMINDER => true,
        Some(wanted) => wanted.contains(&event.kind),
        None if hook.webhook.format == WebhookFormat::Ntfy => event.kind == PENDING,
        None if !is_about_a_call(event) && hook.routes.iter().all(Route::is_narrow) => false,
        None => EVENTS.contains(&&*event.kind),
    }
}

fn is_asking(event: &Event) -> bool {
    matches!(&*event.kind, PENDING | REMINDER)
}

fn link_text(call: Option<&Call>) -> &'static str {
    match call {
        Some(_) => "Open the card",
        None => "Open the console",
    }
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
    let mut text = sentence(event, slack_code);
    if let Some(part) = call.and_then(|call| call.details.judgement.part.as_ref())
        && is_asking(event)
        && !part.text.is_empty()
    {
        text += &format!(": {}", slack_code(&mask_text(&part.text)));
    }
    if let Some(link) = link {
        text += &format!("\n<{}|{}>", escape(&link), link_text(call));
    }
    json!({"text": text, "unfurl_links": false}).to_string()
}

/// An Adaptive Card, as the webhooks of Teams' Workflows take it.
fn teams(event: &Event, call: Option<&Call>, link: Option<String>) -> String {
    // Unlike a TextBlock, a TextRun is not Markdown. It does expand `{{DATE(...)}}`.
    let line = |text: &str, weight: &str| {
        let run = json!({"type": "TextRun", "text": text.replace("{{", "{ {"), "weight": weight});
        json!({"type": "RichTextBlock", "inlines": [run]})
    };
    let mut body = vec![line(&sentence(event, plain), "Bolder")];
    if let Some(call) = call.filter(|call| is_asking(event) && !call.is_personal()) {
        let because = call.details.judgement.because.iter().take(5);
        let reasons = because.map(|it| plain(&mask_text(&it.text)));
        let lines = [headline(call).1].into_iter().chain(reasons);
        body.extend(
            lines
                .filter(|it| !it.is_empty())
                .map(|it| line(&it, "Default")),
        );
    }
    let open =
        link.map(|url| json!({"type": "Action.OpenUrl", "title": link_text(call), "url": url}));
    let card = json!({
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": body,
        "actions": Vec::from_iter(open),
    });
    let attachment = json!({"contentType": "application/vnd.microsoft.card.adaptive", "contentUrl": null, "content": card});
    json!({"type": "message", "attachments": [attachment]}).to_string()
}
