//! Guessing what a tool's results hold, and whether it can carry that outside.

use super::words::{self, Verb};
use super::{DoorKind, Subject, ToolDraft};
use crate::{Hints, Labels};

/// A label that one tool in this many has is the whole server's.
const SHARE_OF_A_SERVER: usize = 6;

/// What it is about. Its results may hold more: see [`spread`].
pub(super) fn of_subject(tool: &Subject, door: Option<DoorKind>) -> Labels {
    // Each half of a compound such as "order history" counts.
    let halves = nouns(&tool.name).iter().flat_map(|word| word.split('+'));
    let nouns = &Vec::from_iter(halves.map(str::to_owned));
    // With the label before it, which may name the product.
    let opening = words::of_text(
        words::sentences(tool.description)
            .next()
            .unwrap_or_default(),
    );
    let is_about = |kind: &str| {
        words::has(kind, &tool.name)
            || words::has(kind, &tool.summary)
            || words::has(kind, &opening)
            || words::has(&format!("{kind}-in-name"), nouns)
    };
    let is_mail = is_about("mail");
    Labels::new(
        is_mail || is_about("web") || is_about("by-outsiders"),
        is_mail || is_about("private") || door == Some(DoorKind::Sql),
    )
}

/// Without the first word of "issue_refund" or "order_pizza".
fn nouns(name: &[String]) -> &[String] {
    let acts = |word: &String| Verb::of(word).is_some_and(|verb| verb != Verb::WriteOrNoun);
    match name {
        [first, rest @ ..] if Verb::of(first).is_some() && !rest.iter().any(acts) => rest,
        _ => name,
    }
}

/// Whether it goes to the web, sends a message or publishes text, where its server does not say if it reaches outside.
pub(super) fn reaches_outside(tool: &Subject, hints: Hints) -> bool {
    let says = |list| words::has(list, &tool.name) || words::has(list, &tool.summary);
    let takes = |list| {
        tool.arguments
            .iter()
            .any(|it| it.required && it.is_free_text() && it.ends_with(list))
    };
    let opens_address =
        takes("address-argument") && (says("web") || words::has("opening", &tool.name));
    let searches_web = says("web-search");
    let is_named = |list| words::has(list, &tool.name);
    let publishes = is_named("publishing") && is_named("published");
    let sends = (publishes || (is_named("sending") && says("sent"))) && !is_named("looking");
    hints.open_world.is_none() && (opens_address || searches_web || sends)
}

/// Gives the labels that many of a server's tools have, and adds them to its other tools.
pub(super) fn spread(tools: &mut [ToolDraft]) -> Labels {
    let is_labelled = !common(tools).is_empty();
    // Once anything is said, the default for a call that reaches outside no longer holds.
    for tool in tools.iter_mut().filter(|tool| tool.may_reach_outside) {
        tool.returns.untrusted |= is_labelled || tool.returns.private;
    }
    let of_server = if is_labelled {
        common(tools)
    } else {
        Labels::NONE
    };
    for tool in tools {
        tool.returns = tool.returns | of_server;
    }
    of_server
}

fn common(tools: &[ToolDraft]) -> Labels {
    let is_common = |has: fn(&ToolDraft) -> bool| {
        let count = tools.iter().filter(|tool| has(tool)).count();
        count > 0 && count * SHARE_OF_A_SERVER >= tools.len()
    };
    Labels::new(
        is_common(|tool| tool.returns.untrusted),
        is_common(|tool| tool.returns.private),
    )
}
