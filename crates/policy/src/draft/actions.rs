//! What the values of an argument such as `action` do.

use indexmap::IndexMap;

use super::schema::Argument;
use super::words::{self, Verb};
use crate::Effect;

/// What each listed value of an action argument does, leaving out those that give no clue.
pub(super) fn listed(argument: &Argument) -> Option<IndexMap<String, Effect>> {
    if !argument.ends_with("action-argument") {
        return None;
    }
    let mut choices = argument.choices();
    if choices.is_empty() && argument.is_text() && argument.name != "command" {
        choices = quoted(argument.description());
    }
    // Neither direction changes anything.
    if choices == ["encode", "decode"] {
        return None;
    }
    let known: IndexMap<_, _> = choices
        .iter()
        .filter_map(|choice| Some(((*choice).to_owned(), effect(choice)?)))
        .collect();
    // A "mode" or "method" is as often a way of doing one thing.
    let enough = match argument.words.last()?.as_str() {
        "mode" | "method" => {
            argument.words.len() == 1 && known.len() > 1 && known.len() * 2 > choices.len()
        }
        _ => choices.len() > 1 && known.len() * 3 >= choices.len(),
    };
    enough.then_some(known)
}

/// Whether every call must choose one of its actions, and each of those reads.
pub(super) fn all_read(argument: &Argument) -> bool {
    let choices = argument.choices();
    argument.required
        && matches!(argument.name, "action" | "operation")
        && !choices.is_empty()
        && choices.iter().all(|it| effect(it) == Some(Effect::Read))
}

/// Whether its description lists its values, and none of them changes or runs anything.
pub(super) fn names_no_change(argument: &Argument) -> bool {
    let values = quoted(argument.description());
    let mut said = values.iter().flat_map(|value| words::of_name(value));
    let is_open = argument.description().contains("e.g") || argument.description().contains("etc");
    values.len() > 1
        && !is_open
        && said.all(|it| Verb::of(&it).is_none_or(|verb| verb == Verb::Read))
}

/// The values in "one of 'list', 'add'" or "Action: list, add or remove".
fn quoted(description: &str) -> Vec<&str> {
    let is_value = |value: &&str| {
        !value.is_empty()
            && value
                .chars()
                .all(|c| c.is_ascii_lowercase() || c == '_' || c == '-')
    };
    let in_quotes: Vec<_> = description
        .split(['\'', '"', '`'])
        .skip(1)
        .step_by(2)
        .filter(is_value)
        .collect();
    if !in_quotes.is_empty() {
        return in_quotes;
    }
    let listed = description.split_once([':', '(']).unwrap_or_default().1;
    listed
        .split([',', '|', ')', '.'])
        .flat_map(|part| part.split(" or "))
        .map(str::trim)
        .filter(is_value)
        .collect()
}

fn effect(action: &str) -> Option<Effect> {
    let said = words::of_name(action);
    let verbs: Vec<_> = said.iter().filter_map(|word| Verb::of(word)).collect();
    if verbs.contains(&Verb::Destroy) {
        return Some(Effect::Destroy);
    }
    if verbs.contains(&Verb::Write) || words::has("write-phrase", &said) {
        return Some(Effect::Write);
    }
    match verbs.first() {
        Some(Verb::Read) if !words::has("joiner", &said) => Some(Effect::Read),
        Some(Verb::Run) => None,
        Some(_) => Some(Effect::Write),
        None => words::has("read-noun", &said).then_some(Effect::Read),
    }
}

/// Whether it is a list of steps, some of which act: `actions: [{type: "click"}]`.
pub(super) fn has_acting_steps(argument: &Argument) -> bool {
    let acts = |choice: &&str| effect(choice).is_some_and(|does| does != Effect::Read);
    argument.ends_with("steps-argument")
        && argument.nested().iter().any(|field| {
            (field.name == "type" || field.ends_with("action-argument"))
                && field.choices().iter().any(acts)
        })
}
