//! A call's card as lines for a terminal.

use anstyle::Style;
use askfirst_gate::internal::{dialogue, visible, visible_line};
use askfirst_gate::{CallView, Field, Requirement, Status};

use crate::output::{BOLD, DIM, GREEN, RED, YELLOW, paint, shorten, time_left};

const PLAIN: Style = Style::new();

/// Marks each line of untrusted text, so that none of it can pass for the card's own.
pub const QUOTE: &str = "  │ ";

/// In characters. A longer argument gets lines of its own.
const LONGEST_INLINE: usize = 100;

/// One line in one style, after a margin.
pub struct Line {
    pub margin: &'static str,
    pub style: Style,
    pub text: String,
}

impl Line {
    pub fn painted(&self) -> String {
        let parts = [(DIM, self.margin), (self.style, &self.text)];
        parts
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(style, text)| paint(style, text))
            .collect()
    }
}

#[derive(Default)]
struct Lines(Vec<Line>);

pub fn text(call: &CallView, reveal: bool) -> String {
    let painted = lines(call, reveal).into_iter().map(|line| line.painted());
    painted.collect::<Vec<_>>().join("\n")
}

pub fn lines(call: &CallView, reveal: bool) -> Vec<Line> {
    let (mut lines, card) = (Lines::default(), &call.card);
    let shown = |field: &Field| {
        field
            .revealed
            .clone()
            .filter(|_| reveal)
            .unwrap_or_else(|| field.text.clone())
    };
    lines.own(BOLD, &card.title);
    lines.own(DIM, &who(call));
    if let Some(reason) = &call.reason {
        lines.section(
            YELLOW,
            if call.status == Status::Pending {
                "Asked again"
            } else {
                "Reason"
            },
            PLAIN,
            reason,
        );
    }
    if let Some(earlier) = &call.earlier {
        let style = if earlier.status == Status::Unknown {
            RED
        } else {
            YELLOW
        };
        lines.own(
            style,
            &format!(
                "An equal call at {} ended {} ({}).",
                earlier.at, earlier.status, earlier.id
            ),
        );
    }
    if let Some(part) = card.part.as_ref().filter(|part| !part.text.is_empty()) {
        lines.section(BOLD, &part.name, RED, &shown(part));
    }
    if let Some(trail) = &card.trail {
        lines.section(YELLOW, "What the agent has read", PLAIN, trail);
    }
    if let Some(body) = &card.body {
        lines.section(BOLD, "Summary", PLAIN, body);
    }
    if let Some(change) = &card.preview_change {
        lines.difference(YELLOW, "The preview has changed", change);
    }
    if let Some(edit) = &card.edit {
        lines.difference(YELLOW, "Edited", edit);
    }
    if let Some(error) = &call.preview_error {
        lines.section(RED, "The preview failed", PLAIN, error);
    }
    card.preview
        .iter()
        .for_each(|preview| lines.section(BOLD, "Preview", PLAIN, &shown(preview)));
    lines.arguments(
        card.other_arguments()
            .map(|it| (it.name.as_str(), shown(it))),
    );
    for block in &card.blocks {
        let name = &block.field.name;
        match block.kind.as_str() {
            "diff" => lines.difference(BOLD, &format!("Edit: {name}"), &shown(&block.field)),
            _ => lines.section(
                BOLD,
                &format!("Argument {name}"),
                PLAIN,
                &shown(&block.field),
            ),
        }
    }
    card.context
        .iter()
        .for_each(|context| lines.section(BOLD, "Context", PLAIN, &dialogue(&shown(context))));
    lines.own(PLAIN, "");
    lines.own(BOLD, "Why");
    call.because
        .iter()
        .for_each(|it| lines.own(PLAIN, &format!("  {} ({})", it.text, it.at)));
    call.approvers
        .iter()
        .for_each(|it| lines.own(YELLOW, &format!("  {}", needs(it, &call.votes))));
    lines.own(PLAIN, "");
    lines.own(DIM, &standing(call));
    lines.0
}

/// The part that caused the ask, or else the arguments.
pub fn summary(call: &CallView) -> String {
    let arguments = || {
        call.card
            .arguments
            .iter()
            .map(|it| format!("{}: {}", it.name, it.text))
            .collect::<Vec<_>>()
            .join(", ")
    };
    call.card
        .part
        .as_ref()
        .map(|part| part.text.clone())
        .filter(|text| !text.is_empty())
        .unwrap_or_else(arguments)
}

/// The tool and the start of its summary, for a list.
pub fn in_brief(call: &CallView) -> String {
    format!("{}  {}", call.tool, shorten(&summary(call), 60))
}

/// What an answer has led to, in one sentence.
pub fn after_answer(call: &CallView) -> String {
    match call.status {
        Status::Pending if call.votes.is_empty() => {
            format!(
                "Edited. It is still pending, at revision {}: look at it again before approving.",
                call.revision
            )
        }
        Status::Pending => "Your approval is counted. It needs another person's too.".into(),
        Status::Rejected => "Rejected. It will not run.".into(),
        _ => format!("Approved. It {}.", runs(call)),
    }
}

fn who(call: &CallView) -> String {
    let server = call
        .server
        .as_ref()
        .map(|server| format!(" on {server}"))
        .unwrap_or_default();
    let folder = call
        .folder
        .as_ref()
        .map(|folder| format!(", in {folder}"))
        .unwrap_or_default();
    let agent = match (&call.agent, &call.card.client) {
        (Some(agent), Some(client)) => format!("{agent} in {client}"),
        (Some(one), None) | (None, Some(one)) => one.clone(),
        (None, None) => "an agent".into(),
    };
    format!(
        "{}{server}, called by {agent} for {}{folder}",
        call.tool, call.person
    )
}

fn needs(it: &Requirement, votes: &[String]) -> String {
    let roles = if it.roles.is_empty() {
        String::new()
    } else {
        format!(" with the role {}", it.roles.join(" or "))
    };
    let others = if it.not_requester {
        ", other than the requester"
    } else {
        ""
    };
    let so_far = if votes.is_empty() {
        "nobody".into()
    } else {
        votes.join(", ")
    };
    format!(
        "needs {} of {} more{roles}{others}; approved by {so_far}",
        it.missing, it.count
    )
}

fn runs(call: &CallView) -> &'static str {
    match call.runs.as_str() {
        "when_caller_returns" => "runs when the agent comes back for it",
        "when_claimed" => "runs when its caller claims it",
        _ => "runs at once",
    }
}

fn standing(call: &CallView) -> String {
    let mut facts = vec![
        call.id.clone(),
        format!("revision {}", call.revision),
        call.status.to_string(),
    ];
    if matches!(call.status, Status::Pending | Status::Approved) {
        facts.extend([
            format!("{} left", time_left(&call.expires_at)),
            format!("once approved it {}", runs(call)),
        ]);
    }
    facts.extend(
        call.decider
            .as_ref()
            .map(|decider| format!("decided by {decider}")),
    );
    facts.extend(call.repeatable.map(|is| {
        if is {
            "safe to repeat"
        } else {
            "not safe to repeat"
        }
        .to_owned()
    }));
    facts.join(", ")
}

impl Lines {
    fn own(&mut self, style: Style, text: &str) {
        self.0.push(Line {
            margin: "",
            style,
            text: visible_line(text).into(),
        });
    }

    fn quote(&mut self, style: Style, line: &str) {
        self.0.push(Line {
            margin: QUOTE,
            style,
            text: visible(line).replace('\t', "    "),
        });
    }

    fn section(&mut self, title_style: Style, title: &str, style: Style, text: &str) {
        self.own(PLAIN, "");
        self.own(title_style, title);
        text.split('\n').for_each(|line| self.quote(style, line));
    }

    /// The short ones together, one to a line, and then each of the others under its name.
    fn arguments<'a>(&mut self, arguments: impl Iterator<Item = (&'a str, String)>) {
        let (short, long): (Vec<_>, Vec<_>) = arguments.partition(|(name, text)| {
            let is_plain_name = name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
            is_plain_name && !text.contains('\n') && text.chars().nth(LONGEST_INLINE).is_none()
        });
        if !short.is_empty() {
            let lines: Vec<String> = short
                .iter()
                .map(|(name, text)| format!("{name}: {text}"))
                .collect();
            self.section(BOLD, "Arguments", PLAIN, &lines.join("\n"));
        }
        for (name, text) in long {
            self.section(BOLD, &format!("Argument {name}"), PLAIN, &text);
        }
    }

    fn difference(&mut self, title_style: Style, title: &str, diff: &str) {
        self.own(PLAIN, "");
        self.own(title_style, title);
        for line in diff.lines() {
            let style = match line.chars().next() {
                Some('-') => RED,
                Some('+') => GREEN,
                Some('@' | '*') => BOLD,
                _ => PLAIN,
            };
            self.quote(style, line);
        }
    }
}
