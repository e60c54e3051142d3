//! What an approver reads. Every page and terminal shows these same texts, so none of them escapes or masks by itself.

use askfirst_store::calls::Call;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::text::{changes, mask_member, mask_text, readable, visible, visible_line};

const HEADLINE: usize = 160;

/// Plain text, never markup, with control, invisible and direction-changing characters as escapes.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Card {
    pub title: String,
    pub body: Option<String>,
    /// The verb for approving.
    pub button: String,
    /// The part of an argument that caused the ask, which comes first. Its `name` says why.
    pub part: Option<Field>,
    /// Every argument, whole.
    pub arguments: Vec<Field>,
    pub preview: Option<Field>,
    pub context: Option<Field>,
    /// How the preview has changed since it was approved, as lines after `-` and `+`. A line after `~` names a masked
    /// field that has changed.
    pub preview_change: Option<String>,
    /// How an approver changed the arguments, likewise.
    pub edit: Option<String>,
    /// The scopes that a grant from this call may have: `exact`, `arguments`, `command`, `tool`.
    pub grant_scopes: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Field {
    pub name: String,
    /// With secret-looking values masked.
    pub text: String,
    /// The same without masks, where there are any.
    pub revealed: Option<String>,
}

impl Card {
    pub(crate) fn new(call: &Call) -> Self {
        let (details, stored) = (&call.details, &call.details.card);
        let members: IndexMap<String, &RawValue> = serde_json::from_str(call.arguments.get())
            .unwrap_or_else(|_| {
                // Such as a name that is no valid Unicode: the approver must still see all that will be sent.
                IndexMap::from([("arguments".to_owned(), &*call.arguments)])
            });
        let part = details
            .judgement
            .part
            .as_ref()
            .map(|part| Field::new(&part.why, &mask_text(&part.text), &part.text));
        let caution = details.facts.rest.get("caution").and_then(|it| it.as_str());
        let body = Vec::from_iter(stored.body.as_deref().into_iter().chain(caution));
        Self {
            title: visible_line(stored.title.as_deref().unwrap_or(&call.tool)).into(),
            body: (!body.is_empty()).then(|| visible(&body.join("\n\n")).into()),
            button: visible_line(stored.button.as_deref().unwrap_or("Approve")).into(),
            part,
            arguments: members
                .iter()
                .map(|(name, value)| Field::of_json(name, value.get()))
                .collect(),
            preview: stored
                .preview
                .as_deref()
                .map(|json| Field::of_json("preview", json)),
            context: details
                .context
                .as_deref()
                .map(|json| Field::of_json("context", json.get())),
            preview_change: stored
                .previous_preview
                .as_deref()
                .zip(stored.preview.as_deref())
                .map(|(before, now)| changes(before, now)),
            edit: details
                .original_arguments
                .as_deref()
                .map(|before| changes(before.get(), call.arguments.get())),
            grant_scopes: grant_scopes(call),
        }
    }
}

/// A call's title and one short line, for a list. Its cost does not grow with the arguments.
pub fn headline(call: &Call) -> (String, String) {
    let start = |text: &'_ str, bytes: usize| {
        text.get(..text.floor_char_boundary(bytes))
            .unwrap_or_default()
            .to_owned()
    };
    let line = |text: &str| {
        let shown = start(text, HEADLINE)
            .split_ascii_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        format!(
            "{}{}",
            visible_line(&shown),
            if text.len() > HEADLINE { "…" } else { "" }
        )
    };
    let details = &call.details;
    let part = details
        .judgement
        .part
        .as_ref()
        .filter(|part| !part.text.is_empty());
    let gist = part
        .map(|part| mask_text(&start(&part.text, 50 * HEADLINE)).into_owned())
        .unwrap_or_else(|| {
            let logged = details
                .logged_arguments
                .as_deref()
                .filter(|_| !call.is_personal())
                .map_or("", RawValue::get);
            let members: IndexMap<String, &RawValue> =
                serde_json::from_str(logged).unwrap_or_default();
            members
                .iter()
                .map(|(name, value)| format!("{name}: {}", readable(value.get())))
                .collect::<Vec<_>>()
                .join(", ")
        });
    (
        line(details.card.title.as_deref().unwrap_or(&call.tool)),
        line(&gist),
    )
}

impl Field {
    fn new(name: &str, masked: &str, whole: &str) -> Self {
        let revealed = (masked != whole).then(|| visible(whole).into());
        Self {
            name: visible_line(name).into(),
            text: visible(masked).into(),
            revealed,
        }
    }

    fn of_json(name: &str, json: &str) -> Self {
        Self::new(name, &readable(&mask_member(name, json)), &readable(json))
    }
}

/// Those with which a grant from this call could answer another.
fn grant_scopes(call: &Call) -> Vec<String> {
    let judgement = &call.details.judgement;
    let needs_several = judgement.approvers.iter().any(|it| it.count > 1);
    if judgement.memory_guard || needs_several || call.details.card.preview_error.is_some() {
        return Vec::new();
    }
    let takes_pattern = judgement.shell && !judgement.resists_patterns;
    let scopes = ["exact", "arguments", "command", "tool"].into_iter();
    scopes
        .filter(|scope| *scope != "command" || takes_pattern)
        .map(str::to_owned)
        .collect()
}
