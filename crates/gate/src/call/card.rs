//! What an approver reads. Every page and terminal shows these same texts, so none of them escapes or masks by itself.

use askfirst_store::calls::{Call, Judgement};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::blocks::{Block, blocks};
use super::text::{
    Members, changes, mask_member, mask_text, readable, start_of, visible, visible_line,
};

const HEADLINE: usize = 160;
const GRAVE_VERBS: [&str; 5] = ["alter", "delete", "drop", "truncate", "update"];

/// The names that hooks and MCP clients give themselves, and those that people know them by.
const CLIENTS: [(&[&str], &str); 7] = [
    (&["claude", "claude-code"], "Claude Code"),
    (&["claude-ai"], "Claude"),
    (&["codex", "codex-mcp-client"], "Codex"),
    (&["copilot"], "GitHub Copilot CLI"),
    (&["cursor", "cursor-vscode"], "Cursor"),
    (&["gemini", "gemini-cli-mcp-client"], "Gemini CLI"),
    (&["opencode"], "OpenCode"),
];

/// Plain text, never markup, with control, invisible and direction-changing characters as escapes.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Card {
    pub title: String,
    pub body: Option<String>,
    /// Which calls gave the conversation its labels, and which values came from an untrusted result.
    #[serde(default)]
    pub trail: Option<String>,
    /// The coding agent or MCP client that made the call, by its own account.
    #[serde(default)]
    pub client: Option<String>,
    /// The verb for approving.
    pub button: String,
    /// The part of an argument that caused the ask, which comes first. Its `name` says why.
    pub part: Option<Field>,
    /// Every argument, whole.
    pub arguments: Vec<Field>,
    /// Those of them that read better as a diff or as code, a second time.
    #[serde(default)]
    pub blocks: Vec<Block>,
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
        let members: Members = serde_json::from_str(call.arguments.get()).unwrap_or_else(|_| {
            // Such as a name that is no valid Unicode: the approver must still see all that will be sent.
            Members::from([("arguments".to_owned(), &*call.arguments)])
        });
        let part = details.judgement.part.as_ref().map(|part| {
            let why = format!("{}{}", part.why, other_verbs(&details.judgement));
            Field::new(&why, &mask_text(&part.text), &part.text)
        });
        let caution = details.facts.rest.get("caution").and_then(|it| it.as_str());
        let body = Vec::from_iter(stored.body.as_deref().into_iter().chain(caution));
        Self {
            title: visible_line(stored.title.as_deref().unwrap_or(&call.tool)).into(),
            body: (!body.is_empty()).then(|| visible(&body.join("\n\n")).into()),
            trail: super::trail::told(call),
            client: details
                .facts
                .host
                .as_deref()
                .filter(|it| !it.is_empty())
                .map(client_name),
            blocks: blocks(&members, &details.judgement),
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

    /// The arguments that no block shows. With the blocks, they are the whole call.
    pub fn other_arguments(&self) -> impl Iterator<Item = &Field> {
        self.arguments.iter().filter(|argument| {
            !self
                .blocks
                .iter()
                .any(|block| block.arguments.contains(&argument.name))
        })
    }
}

/// Of equally risky statements only the first is the part, and a mild `UPDATE` must not stand for the `DROP` behind it.
fn other_verbs(judgement: &Judgement) -> String {
    let Some(part) = &judgement.part else {
        return String::new();
    };
    let is_in_part = |verb: &str| {
        let mut words = start_of(&part.text, HEADLINE).split(|c: char| !c.is_ascii_alphabetic());
        words.any(|word| word.eq_ignore_ascii_case(verb))
    };
    let verbs = judgement.sql_verbs.iter().map(String::as_str);
    let others = Vec::from_iter(verbs.filter(|it| GRAVE_VERBS.contains(it) && !is_in_part(it)));
    if others.is_empty() {
        return String::new();
    }
    format!(" (also {})", others.join(", ").to_uppercase())
}

fn client_name(given: &str) -> String {
    let known = CLIENTS.iter().find(|(names, _)| names.contains(&given));
    visible_line(known.map_or(given, |(_, name)| name)).into()
}

/// A call's title and one short line, for a list. Its cost does not grow with the arguments.
pub fn headline(call: &Call) -> (String, String) {
    let line = |text: &str| {
        let shown = start_of(text, HEADLINE)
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
        .map(|part| mask_text(start_of(&part.text, 50 * HEADLINE)).into_owned())
        .unwrap_or_else(|| {
            let logged = details
                .logged_arguments
                .as_deref()
                .filter(|_| !call.is_personal())
                .map_or("", RawValue::get);
            let members: Members = serde_json::from_str(logged).unwrap_or_default();
            members
                .iter()
                .map(|(name, value)| format!("{name}: {}", readable(value.get())))
                .collect::<Vec<_>>()
                .join(", ")
        });
    (
        line(details.card.title.as_deref().unwrap_or(&call.tool)),
        line(&gist) + &other_verbs(&details.judgement),
    )
}

impl Field {
    pub(super) fn new(name: &str, masked: &str, whole: &str) -> Self {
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
    if judgement.memory_guard
        || super::facts::asks_by_flow(call)
        || needs_several
        || call.details.card.preview_error.is_some()
    {
        return Vec::new();
    }
    let takes_pattern = judgement.shell && !judgement.resists_patterns;
    let scopes = ["exact", "arguments", "command", "tool"].into_iter();
    scopes
        .filter(|scope| *scope != "command" || takes_pattern)
        .map(str::to_owned)
        .collect()
}
