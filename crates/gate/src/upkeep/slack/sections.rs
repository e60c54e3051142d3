//! A call as labelled pieces of plain text.

use askfirst_store::calls::{Decider, Status};
use serde_json::{Map, Value, json};

use crate::call::card::Card;
use crate::call::text::{dialogue, mask_text, visible, visible_line};
use crate::call::view::{CallView, Requirement};

/// The card's members that have a place and a label of their own. Any other follows under its name, so that a card
/// can gain nothing that an approver in Slack does not see.
const LABELS: [(&str, &str); 9] = [
    ("part", ""),
    ("trail", "What the agent has read"),
    ("body", "Summary"),
    ("preview_change", "The preview has changed"),
    ("edit", "Edited"),
    ("preview", ""),
    ("arguments", "Argument"),
    ("blocks", ""),
    ("context", ""),
];

/// Those that are shown in another way, or are not for reading.
const NOT_SECTIONS: [&str; 3] = ["title", "button", "grant_scopes"];

pub(super) struct Section {
    pub label: String,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Sections {
    pub all: Vec<Section>,
    pub has_masks: bool,
}

impl Sections {
    pub fn of(call: &CallView) -> Self {
        let mut sections = Self::default();
        let why = match call.status {
            Status::Pending => "Asked again",
            _ => "Reason",
        };
        sections.add(why, &json!(call.reason));
        if let Some(it) = &call.earlier {
            let text = format!("{} at {} ({})", it.status, it.at, it.id);
            sections.push("An equal call has run before", &text);
        }
        sections.add("The preview failed", &json!(call.preview_error));
        sections.add_card(members_of(&call.card));
        sections.add("Server", &json!(call.server));
        sections.add("Machine", &json!(call.machine));
        sections.add("Folder", &json!(call.folder));
        let because = call
            .because
            .iter()
            .map(|it| format!("{} ({})", it.text, it.at));
        sections.add("Why", &because.collect());
        sections
    }

    fn add_card(&mut self, card: Value) {
        let Value::Object(mut members) = card else {
            return;
        };
        members.retain(|name, _| !NOT_SECTIONS.contains(&name.as_str()));
        for (name, label) in LABELS {
            self.add(label, &members.shift_remove(name).unwrap_or_default());
        }
        self.add_members("", members);
    }

    fn add(&mut self, label: &str, value: &Value) {
        match value {
            Value::Null => {}
            Value::String(text) => self.push(label, &mask_text(text)),
            Value::Array(items) if !items.is_empty() && items.iter().all(Value::is_string) => {
                let lines = items.iter().filter_map(Value::as_str).map(visible_line);
                self.push(label, &mask_text(&Vec::from_iter(lines).join("\n")));
            }
            Value::Array(items) => items.iter().for_each(|item| self.add(label, item)),
            Value::Object(members) => self.add_members(label, members.clone()),
            other => self.push(label, &other.to_string()),
        }
    }

    fn add_members(&mut self, label: &str, mut members: Map<String, Value>) {
        // What a mask hides never leaves the gate.
        self.has_masks |= members
            .shift_remove("revealed")
            .is_some_and(|it| !it.is_null());
        if let (Some(Value::String(name)), Some(Value::String(text))) =
            (members.get("name"), members.get("text"))
        {
            self.push(&format!("{label} {name}"), text);
            members.retain(|name, _| name != "name" && name != "text");
        }
        for (name, value) in members {
            self.add(&format!("{label} {}", name.replace('_', " ")), &value);
        }
    }

    fn push(&mut self, label: &str, text: &str) {
        let label = visible_line(label.trim_start());
        let mut letters = label.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        self.all.push(Section {
            label: capital.chain(letters).collect(),
            text: visible(text).into(),
        });
    }
}

/// The card with each argument once: as its diff or its code, if it has that.
fn members_of(card: &Card) -> Value {
    let blocks = card.blocks.iter().map(|block| {
        let kind = if block.kind == "diff" {
            "Edit"
        } else {
            "Argument"
        };
        let mut field = block.field.clone();
        field.name = format!("{kind} {}", field.name);
        field
    });
    let mut context = card.context.clone();
    if let Some(context) = &mut context {
        context.text = dialogue(&context.text);
    }
    let mut members = json!(card);
    if let Value::Object(members) = &mut members {
        members.insert(
            "arguments".into(),
            json!(Vec::from_iter(card.other_arguments())),
        );
        members.insert("context".into(), json!(context));
        members.insert("blocks".into(), json!(Vec::from_iter(blocks)));
        members.insert(
            "part".into(),
            json!(card.part.as_ref().filter(|it| !it.text.is_empty())),
        );
    }
    members
}

/// Where the call stands, and who has a say in it.
pub(super) fn standing(call: &CallView) -> String {
    let approvers = match Decider::try_from(call.decider.clone().unwrap_or_default()) {
        Ok(Decider::Person(_)) | Err(_) if !call.votes.is_empty() => call.votes.join(" and "),
        Ok(Decider::Person(name)) => name,
        Ok(Decider::Client) => "its client's own prompt".into(),
        _ => "the policy".into(),
    };
    let approved = |then: &str| format!("Approved by {approvers}. {then}");
    match call.status {
        Status::Pending => waiting(call),
        Status::Approved => approved(match &*call.runs {
            "when_caller_returns" => "It runs when the agent comes back for it.",
            "when_claimed" => "It runs when its caller claims it.",
            _ => "It has not run yet.",
        }),
        Status::Running => approved("It is running."),
        Status::Succeeded => approved("It succeeded."),
        Status::Failed => approved("It failed."),
        Status::Unknown => approved("Nobody knows whether it ran."),
        Status::Released => approved("The coding agent was told to run it."),
        Status::Rejected => {
            let decider = call.decider.as_deref().unwrap_or_default();
            let name = decider.strip_prefix("person:").unwrap_or(decider);
            format!("Rejected by {name}. It did not run.")
        }
        Status::Expired => "Expired. It did not run.".into(),
        Status::Withdrawn => "Withdrawn. It did not run.".into(),
        Status::Denied => "Denied by the policy. It did not run.".into(),
        other => format!("Its status is {other}."),
    }
}

fn waiting(call: &CallView) -> String {
    let unmet = call.approvers.iter().filter(|it| it.missing > 0);
    let needs = Vec::from_iter(unmet.map(needs));
    let mut text = match needs.as_slice() {
        [] => "Waiting for an answer.".to_owned(),
        _ => format!("Waiting for {}.", needs.join(", and ")),
    };
    if !call.votes.is_empty() {
        text += &format!(" Approved so far by {}.", call.votes.join(" and "));
    }
    text
}

fn needs(it: &Requirement) -> String {
    let mut text = match it.missing {
        1 => "1 approver".to_owned(),
        count => format!("{count} approvers"),
    };
    if !it.roles.is_empty() {
        text += &format!(" with the role {}", it.roles.join(" or "));
    }
    if it.not_requester {
        text += " other than the requester";
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_card_gains_is_shown_and_what_it_masks_is_not() {
        let field =
            json!({"name": "to", "text": "[masked]", "revealed": "secret", "seen_in": "a page"});
        let mut sections = Sections::default();
        sections.add_card(json!({"title": "T", "new_part": [field], "count": 2}));
        let shown = Vec::from_iter(
            sections
                .all
                .iter()
                .map(|it| format!("{}: {}", it.label, it.text)),
        );
        assert_eq!(
            shown,
            [
                "New part to: [masked]",
                "New part seen in: a page",
                "Count: 2"
            ]
        );
        assert!(sections.has_masks);
    }
}
