//! A call's context as the conversation that it usually is.

use serde::Deserialize;

use super::visible;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Message {
    role: String,
    content: String,
}

/// A list of `{role, content}` with each message after its speaker. Any other text stays as it is, so nothing is lost.
pub fn dialogue(context: &str) -> String {
    let messages: Vec<Message> = serde_json::from_str(context).unwrap_or_default();
    let has_plain_role =
        |it: &Message| !it.role.is_empty() && it.role.chars().all(|c| c.is_ascii_alphabetic());
    if messages.is_empty() || !messages.iter().all(has_plain_role) {
        return context.to_owned();
    }
    // Further lines are indented, so that none can pass for another speaker's.
    let said = |it: &Message| {
        format!(
            "{}: {}",
            it.role,
            visible(&it.content).replace('\n', "\n    ")
        )
    };
    Vec::from_iter(messages.iter().map(said)).join("\n")
}
