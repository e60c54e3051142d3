//! Adding a draft to an entry that its owner has already written in.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Answers, Form, Proposal};
use crate::{Labels, Pattern};

/// The map form's lists that decide a tool, each with its other spelling. A later one outranks an earlier one.
pub(super) const GATES: [(Proposal, [&str; 2]); 4] = [
    (Proposal::ReadOnly, ["read_only", "readOnly"]),
    (
        Proposal::ConfirmWhenArgs,
        ["confirm_when_args", "confirmWhenArgs"],
    ),
    (Proposal::Confirm, ["confirm", "confirm"]),
    (Proposal::Hide, ["hidden", "hidden"]),
];

impl Form {
    /// The form of an entry, if it says anything about its tools.
    pub fn of(entry: &Map<String, Value>) -> Option<Self> {
        match entry.get("tools")? {
            Value::Array(_) => Some(Self::List),
            Value::Object(lists) if !lists.is_empty() => Some(Self::Map),
            _ => None,
        }
    }
}

/// Puts `draft` into `entry`. What the entry says of a tool stands, unless `answers` names that tool.
/// Its `deny` always stands. Where the two differ in form, the draft's `tools` replaces the entry's.
pub(super) fn merge(
    entry: &mut Map<String, Value>,
    mut draft: Map<String, Value>,
    answers: &Answers,
) {
    let spelling = if entry.contains_key("behavior") {
        "behavior"
    } else {
        "behaviour"
    };
    let declarations = entry.get(spelling).and_then(Value::as_object);
    let declarations = declarations.cloned().unwrap_or_default();
    let declared: Vec<_> = declarations
        .iter()
        .filter(|(_, declaration)| !gives_only_labels(declaration))
        .map(|(pattern, _)| Pattern::new(pattern))
        .collect();
    let is_declared = |name: &str| declared.iter().any(|pattern| pattern.matches(name));
    let open = |name: &str| answers.tools.contains_key(name) || !is_declared(name);
    merge_returns(entry, &mut draft, &declarations);

    // A list that names what its `deny` leaves out does not load.
    let deny = entry.get("deny").map(|deny| {
        deny.as_array()
            .map_or(std::slice::from_ref(deny), Vec::as_slice)
    });
    let denied: Vec<_> = deny
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .map(Pattern::new)
        .collect();
    if let Some(Value::Array(drafted)) = draft.get_mut("tools") {
        let is_denied = |name: &str| denied.iter().any(|pattern| pattern.matches(name));
        drafted.retain(|item| {
            !item
                .get("name")
                .and_then(Value::as_str)
                .is_some_and(is_denied)
        });
    }

    match (
        entry.get_mut("tools"),
        draft.remove("tools").unwrap_or_default(),
    ) {
        (Some(Value::Array(known)), Value::Array(drafted)) => merge_list(known, drafted, answers),
        (Some(Value::Object(known)), Value::Object(drafted)) => {
            merge_map(known, &drafted, answers, &open)
        }
        (_, drafted) => drop(entry.insert("tools".into(), drafted)),
    }
    if let Some(Value::Object(lists)) = entry.get_mut("tools")
        && answers.allow == ["*"]
    {
        lists.shift_remove("allow");
    }
    deny_what_patterns_admit(entry, answers);
    let inspectors = draft
        .get("behaviour")
        .and_then(Value::as_object)
        .into_iter()
        .flatten();
    for (name, inspector) in inspectors.filter(|(name, _)| !is_declared(name)) {
        let behaviour = entry.entry(spelling).or_insert(Value::Null);
        if behaviour.is_null() {
            *behaviour = Map::new().into();
        }
        if let Value::Object(behaviour) = behaviour {
            let mut declaration = inspector.as_object().cloned().unwrap_or_default();
            let labels = behaviour.get(name).and_then(Value::as_object);
            declaration.extend(labels.cloned().unwrap_or_default());
            behaviour.insert(name.clone(), declaration.into());
        }
    }
}

/// `returns` alone leaves open what a tool does.
fn gives_only_labels(declaration: &Value) -> bool {
    let keys = declaration.as_object();
    keys.is_some_and(|keys| keys.keys().all(|key| key == "returns"))
}

/// A list has no `hidden`, and leaving a tool out of it is not enough where a pattern fits.
fn deny_what_patterns_admit(entry: &mut Map<String, Value>, answers: &Answers) {
    let items = entry.get("tools").and_then(Value::as_array).into_iter();
    let patterns: Vec<_> = (items.flatten())
        .filter_map(|item| item.get("match")?.as_str().map(Pattern::new))
        .collect();
    for (name, answer) in &answers.tools {
        if *answer == Proposal::Hide && patterns.iter().any(|pattern| pattern.matches(name)) {
            push(entry.entry("deny").or_insert(Value::Null), name);
        }
    }
}

fn push(list: &mut Value, name: &str) {
    match list {
        Value::Array(names) if names.contains(&name.into()) => {}
        Value::Array(names) => names.push(name.into()),
        _ => *list = vec![name].into(),
    }
}

/// An entry that says anything of `returns` keeps what it says. Otherwise the labels that are drafted for tools which
/// it has declared go to the whole server, as does the one that a tool declared `outside` has had by default.
fn merge_returns(
    entry: &mut Map<String, Value>,
    draft: &mut Map<String, Value>,
    declared: &Map<String, Value>,
) {
    let labels_in = |returns: Option<&Value>| {
        returns
            .and_then(|it| Labels::deserialize(it).ok())
            .unwrap_or_default()
    };
    let mut labels = labels_in(draft.get("returns"));
    let has_spoken =
        entry.contains_key("returns") || declared.values().any(|it| it.get("returns").is_some());
    let patterns: Vec<_> = declared.keys().map(Pattern::new).collect();
    if let Some(Value::Object(drafted)) = draft.get_mut("behaviour") {
        for (name, declaration) in drafted.iter_mut() {
            if patterns.iter().any(|pattern| pattern.matches(name)) {
                labels = labels | labels_in(declaration.get("returns"));
            }
            if let Some(declaration) = declaration.as_object_mut().filter(|_| has_spoken) {
                declaration.remove("returns");
            }
        }
        drafted.retain(|_, declaration| declaration.as_object().is_none_or(|it| !it.is_empty()));
    }
    if has_spoken || labels.is_empty() {
        return;
    }
    let reaches_outside = |declaration: &Value| {
        ["outside", "shell", "method"]
            .iter()
            .any(|key| declaration.get(key).is_some_and(|it| *it != false))
    };
    labels.untrusted |= declared.values().any(reaches_outside);
    entry.insert("returns".into(), json!(labels));
}

fn merge_list(known: &mut Vec<Value>, drafted: Vec<Value>, answers: &Answers) {
    let subject = |item: &Value| {
        item.get("name")
            .or(item.get("match"))
            .unwrap_or(item)
            .as_str()
            .unwrap_or_default()
            .to_owned()
    };
    let kept: Vec<_> = drafted.iter().map(subject).collect();
    known.retain(|item| {
        let name = subject(item);
        let is_settled = answers.tools.contains_key(&name) || !answers.admits(&name);
        // A wider pattern may hold the roles of a tool that stays.
        let pattern = Pattern::new(name);
        !is_settled || kept.iter().any(|tool| pattern.matches(tool))
    });
    for (name, item) in kept.iter().zip(drafted) {
        let answered = answers.tools.contains_key(name);
        let covering = known
            .iter()
            .find(|other| Pattern::new(subject(other)).matches(name))
            .cloned();
        let covered = covering.is_some();
        let own = known
            .iter_mut()
            .find(|other| subject(other) == *name)
            .and_then(Value::as_object_mut);
        let Value::Object(mut item) = item else {
            continue;
        };
        match own {
            // A `confirm` object holds the owner's preview and template.
            Some(own) if answered && !own.get("confirm").is_some_and(Value::is_object) => {
                own.retain(|key, _| !["read_only", "readOnly", "confirm"].contains(&key.as_str()));
                own.extend(item.into_iter().skip(1));
            }
            None if answered || !covered => {
                // A name wins over a pattern, so it takes along what else the pattern said.
                let said = covering.iter().filter_map(Value::as_object).flatten();
                let kept = said.filter(|(key, value)| {
                    ["roles", "direct", "description"].contains(&key.as_str()) || value.is_object()
                });
                item.extend(kept.map(|(key, value)| (key.clone(), value.clone())));
                known.push(item.into());
            }
            _ => {}
        }
    }
}

fn merge_map(
    known: &mut Map<String, Value>,
    drafted: &Map<String, Value>,
    answers: &Answers,
    open: &dyn Fn(&str) -> bool,
) {
    let mut spoken = Vec::new();
    for key in GATES.iter().flat_map(|(_, keys)| keys) {
        if let Some(Value::Array(names)) = known.get_mut(*key) {
            names.retain(|name| {
                name.as_str()
                    .is_none_or(|name| !answers.tools.contains_key(name))
            });
            spoken.extend(names.iter().filter_map(Value::as_str).map(Pattern::new));
        }
    }
    if let Some(allow) = drafted.get("allow") {
        known.insert("allow".into(), allow.clone());
    }
    for (_, [key, alias]) in GATES {
        let names = drafted
            .get(key)
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        let is_new = |name: &&str| {
            answers.tools.contains_key(*name)
                || (open(name) && !spoken.iter().any(|pattern| pattern.matches(name)))
        };
        for name in names.filter(is_new) {
            let key = if known.contains_key(alias) {
                alias
            } else {
                key
            };
            push(known.entry(key).or_insert(Value::Null), name);
        }
    }
}
