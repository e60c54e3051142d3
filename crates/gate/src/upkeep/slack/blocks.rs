//! A call's message in Block Kit. All that a model or a server wrote goes into `text` elements of rich text, in which
//! Slack reads no markup, mention or link.

use askfirst_policy::Show;
use askfirst_store::Millis;
use askfirst_store::calls::{Call, Status};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::sections::{Section, Sections, standing};
use crate::call::card::headline;
use crate::call::text::{mask_text, visible_line};
use crate::call::view::CallView;
use crate::upkeep::webhooks::sentence::{plain, slack_code};

pub(super) const APPROVE: &str = "approve";
pub(super) const REJECT: &str = "reject";

const MOST_BLOCKS: usize = 50;
/// Slack refuses somewhere near 12,000 characters in all.
const MOST_BYTES: usize = 10_000;
const LONGEST_TEXT: usize = 3000;
/// Slack's apps fold a tall message, and a buried line is as good as hidden.
const MOST_LINES: usize = 60;
/// Slack cuts a longer label when it draws the button.
const LONGEST_LABEL: usize = 30;
const LONGEST_INLINE: usize = 60;

/// What a button answers: the call as the message showed it.
#[derive(Serialize, Deserialize)]
pub(super) struct Shown {
    pub call: String,
    pub revision: u32,
    /// An equal call may run meanwhile, which changes the card and not the revision.
    pub earlier: Option<String>,
}

/// A call as one channel may see it.
pub(super) struct Drawing {
    call: CallView,
    gist: String,
    expires_at: Millis,
    show: Show,
    link: Option<String>,
}

impl Drawing {
    pub fn new(call: Call, now: Millis, show: Show, link: Option<String>) -> Self {
        let (mut gist, expires_at) = (headline(&call).1, call.expires_at);
        let mut call = CallView::new(call, now);
        if show < Show::All && call.is_preview_for_people {
            call.withhold_preview();
        }
        // Approvers may read a person's words only while they are asked.
        let may_hear = show == Show::All && call.status == Status::Pending;
        if !may_hear && (call.is_personal || call.context.is_some()) {
            call.withhold_words();
            if call.is_personal {
                call.card.part = None;
                gist.clear();
            }
        }
        Self {
            call,
            gist,
            expires_at,
            show,
            link,
        }
    }

    pub fn status(&self) -> Status {
        self.call.status
    }

    /// It has Approve only if it shows the whole card.
    pub fn message(&self) -> Value {
        if self.show == Show::Link {
            return self.short_message();
        }
        let sections = Sections::of(&self.call);
        let obstacle = if self.call.withheld {
            Some("Part of this card is not for a channel. Open it to approve.")
        } else if self.call.preview_error.is_some() {
            Some("Open the card to approve without a preview.")
        } else {
            None
        };
        let title = mask_text(&self.call.card.title);
        let mut blocks = vec![self.heading(&title, |name| visible_line(name).into())];
        blocks.extend(sections.all.iter().map(section));
        if sections.has_masks {
            blocks.push(note("Secrets are masked. The console can reveal them."));
        }
        blocks.extend(self.ending(obstacle));
        let texts = || sections.all.iter().map(|it| &it.text);
        let fits = blocks.len() <= MOST_BLOCKS
            && texts().all(|text| text.encode_utf16().count() <= LONGEST_TEXT)
            && texts().map(|text| text.split('\n').count()).sum::<usize>() <= MOST_LINES
            && json!(blocks).to_string().len() <= MOST_BYTES;
        if fits {
            self.with_text(blocks)
        } else {
            self.short_message()
        }
    }

    pub fn short_message(&self) -> Value {
        let mut blocks = vec![self.heading(&plain(&self.call.tool), plain)];
        if self.show == Show::Link {
            blocks.extend(self.ending(Some("Open the card to approve.")));
            return self.with_text(blocks);
        }
        if !self.gist.is_empty() {
            blocks.push(section(&Section {
                label: "In short".into(),
                text: self.gist.clone(),
            }));
        }
        blocks.extend(self.ending(Some("This card does not fit in Slack. Open it to approve.")));
        self.with_text(blocks)
    }

    /// `text` is what a notification shows.
    fn with_text(&self, blocks: Vec<Value>) -> Value {
        json!({"text": self.who(slack_code), "blocks": blocks})
    }

    fn who(&self, quote: fn(&str) -> String) -> String {
        let call = &self.call;
        let agent = call.agent.as_deref().map_or("An agent".into(), quote);
        let verb = if call.status == Status::Pending {
            "wants"
        } else {
            "asked"
        };
        format!(
            "{agent} {verb} to run {} for {}",
            quote(&call.tool),
            quote(&call.person)
        )
    }

    fn heading(&self, title: &str, quote: fn(&str) -> String) -> Value {
        let who = self.who(quote);
        if title == self.call.tool || title.is_empty() {
            return rich(vec![line(vec![styled(&who, "bold")])]);
        }
        rich(vec![line(vec![
            styled(title, "bold"),
            text(&format!("\n{who}")),
        ])])
    }

    /// Where the call stands, and its buttons. `obstacle` says why there is no Approve.
    fn ending(&self, obstacle: Option<&str>) -> Vec<Value> {
        let call = &self.call;
        let standing = visible_line(&standing(call)).into_owned();
        let mut blocks = vec![rich(vec![line(vec![styled(&standing, "bold")])])];
        let mut buttons = Vec::new();
        if call.status == Status::Pending {
            blocks.extend(obstacle.map(note));
            let (seconds, time) = (self.expires_at / 1000, &call.expires_at);
            blocks.push(note(&format!(
                "Expires <!date^{seconds}^{{date_short_pretty}} at {{time}}|{time}>"
            )));
            let shown = json!(Shown {
                call: call.id.clone(),
                revision: call.revision,
                earlier: call.earlier.as_ref().map(|it| it.id.clone()),
            })
            .to_string();
            buttons.extend(obstacle.is_none().then(|| self.approve(&shown)));
            buttons.push(json!({
                "type": "button", "action_id": REJECT, "text": label("Reject"), "style": "danger", "value": shown,
            }));
        }
        if let Some(url) = &self.link {
            buttons.push(json!({"type": "button", "action_id": "open", "text": label("Open the card"), "url": url}));
        }
        if !buttons.is_empty() {
            blocks.push(json!({"type": "actions", "elements": buttons}));
        }
        blocks
    }

    fn approve(&self, shown: &str) -> Value {
        let verb =
            Some(&*self.call.card.button).filter(|it| (1..=LONGEST_LABEL).contains(&it.len()));
        let mut button = json!({
            "type": "button", "action_id": APPROVE, "text": label(verb.unwrap_or("Approve")), "style": "primary",
            "value": shown,
        });
        // A message changes in place, perhaps under a pointer that is about to click.
        let warning = match &self.call.earlier {
            _ if self.call.revision > 1 => "This call has changed since it was first asked.",
            Some(_) => "An equal call has run before.",
            None => return button,
        };
        if let Value::Object(button) = &mut button {
            let confirm = json!({
                "title": label("Have you read the card?"), "text": label(warning),
                "confirm": label("Approve"), "deny": label("Go back"),
            });
            button.insert("confirm".into(), confirm);
        }
        button
    }
}

pub(super) fn removed() -> Value {
    let text = "This call has ended, and its record has been removed.";
    json!({"text": text, "blocks": [note(text)]})
}

/// The form that asks for a reason. Slack hands `metadata` back with it.
pub(super) fn rejection_form(metadata: &str, tool: &str) -> Value {
    let question = format!("Reject this call of {}?", plain(tool));
    json!({
        "type": "modal", "callback_id": REJECT, "private_metadata": metadata,
        "title": label("Reject the call"), "submit": label("Reject"), "close": label("Go back"),
        "blocks": [rich(vec![line(vec![text(&question)])]), {
            "type": "input", "block_id": "reason", "optional": true,
            "label": label("Reason"), "hint": label("The agent is told, and it is logged."),
            "element": {"type": "plain_text_input", "action_id": "reason", "multiline": true, "max_length": 2000},
        }],
    })
}

/// Untrusted text is always set as code, so that none of it can pass for the message's own.
fn section(it: &Section) -> Value {
    let name = styled(&format!("{}: ", it.label), "bold");
    let is_a_word = it.text.len() <= LONGEST_INLINE && !it.text.contains(char::is_whitespace);
    rich(if it.text.is_empty() {
        vec![line(vec![name, styled("empty", "italic")])]
    } else if is_a_word {
        vec![line(vec![name, styled(&it.text, "code")])]
    } else {
        let code = json!({"type": "rich_text_preformatted", "elements": [text(&it.text)]});
        vec![line(vec![name]), code]
    })
}

fn rich(elements: Vec<Value>) -> Value {
    json!({"type": "rich_text", "elements": elements})
}

fn line(elements: Vec<Value>) -> Value {
    json!({"type": "rich_text_section", "elements": elements})
}

fn text(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

fn styled(text: &str, style: &str) -> Value {
    json!({"type": "text", "text": text, "style": {style: true}})
}

fn label(text: &str) -> Value {
    json!({"type": "plain_text", "text": text, "emoji": false})
}

/// Only for askfirst's own words.
fn note(text: &str) -> Value {
    json!({"type": "context", "elements": [{"type": "mrkdwn", "text": text}]})
}
