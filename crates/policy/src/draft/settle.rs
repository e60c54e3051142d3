//! Putting a person's answers into a server's entry, so that each one either holds or is reported.

use askfirst_effects::Effect;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::merge::{GATES, merge};
use super::{Answers, Form, Inspection, Proposal};
use crate::decide::admit::{Gate, admit};
use crate::file::expand::Reader;
use crate::model::declaration::Does;
use crate::model::entry::{Entry, Listed, Tools};
use crate::{Pattern, file};

type Object = Map<String, Value>;

/// What the person must be told about the entry.
#[derive(Debug, Default, Serialize)]
pub struct Remarks {
    /// Answers that the entry does not keep, each with the cause.
    pub unmet: Vec<String>,
    /// What else changed so that an answer could hold.
    pub notes: Vec<String>,
}

impl Inspection {
    /// Adds the draft to `entry`. What the entry says of a tool stands, unless `answers` names that tool.
    pub fn settle(&self, entry: &mut Object, answers: &Answers) -> Remarks {
        let mut remarks = Remarks::default();
        let mut all = answers.clone();
        if let Some(own) = Form::of(entry).filter(|own| *own != answers.form) {
            match read(entry).and_then(|it| lost_in_the_other_form(&it)) {
                Some(lost) => {
                    let why =
                        format!("the entry keeps its form, since the other would lose {lost}");
                    remarks.unmet.push(why);
                    all.form = own;
                }
                None => self.take_as_answers(entry, &mut all),
            }
        }
        if let Some(Value::Object(lists)) = entry.get_mut("tools") {
            remarks.notes = self.spell_out_patterns(lists, answers);
        }
        merge(entry, self.entry(&all), &all);
        if let Some(settled) = read(entry) {
            remarks.unmet.extend(self.unmet(&settled, answers));
        }
        remarks
    }

    /// Turns the entry's `tools` into answers, from which the other form is drafted.
    fn take_as_answers(&self, entry: &mut Object, answers: &mut Answers) {
        if let Some(Value::Object(lists)) = entry.get_mut("tools")
            && !answers.allow.is_empty()
        {
            lists.shift_remove("allow");
        }
        let Some(old) = read(entry) else { return };
        for tool in &self.tools {
            let seems_to_read =
                matches!(tool.proposal, Proposal::ReadOnly | Proposal::MaybeReadOnly);
            // By its name it would outrank the server's `destructiveHint`, which a pattern does not.
            let by_pattern = admit(&old, &tool.name).is_ok_and(|it| it.by_pattern);
            let said = standing(&old, &tool.name)
                .filter(|said| *said != Proposal::ReadOnly || seems_to_read || !by_pattern);
            if let Some(said) = said {
                answers.tools.entry(tool.name.clone()).or_insert(said);
            }
        }
        entry.insert("tools".into(), Value::Null);
    }

    /// The first list that fits a tool decides. So a pattern that would outrank an answer gives way to today's names.
    fn spell_out_patterns(&self, lists: &mut Object, answers: &Answers) -> Vec<String> {
        let mut notes = Vec::new();
        for (rank, (_, keys)) in GATES.iter().enumerate() {
            let is_outranked = |pattern: &Pattern| {
                answers.tools.iter().any(|(tool, answer)| {
                    pattern.matches(tool) && GATES.iter().take(rank).any(|it| it.0 == *answer)
                })
            };
            for key in keys {
                let Some(Value::Array(items)) = lists.get_mut(*key) else {
                    continue;
                };
                for item in std::mem::take(items) {
                    let pattern = Pattern::new(item.as_str().unwrap_or_default());
                    if pattern.is_exact() || !is_outranked(&pattern) {
                        items.push(item);
                        continue;
                    }
                    let fitting = self.tools.iter().filter(|it| pattern.matches(&it.name));
                    items.extend(fitting.map(|it| json!(it.name)));
                    notes.push(format!(
                        "`{pattern}` under `{key}` gives way to the names of today's tools, so it covers no later one"
                    ));
                }
            }
        }
        notes
    }

    fn unmet(&self, entry: &Entry, answers: &Answers) -> Vec<String> {
        let each = self.tools.iter().filter_map(|tool| {
            let name = &tool.name;
            let outside = (!answers.admits(name)).then_some(Proposal::Hide);
            let wanted = answers.tools.get(name).copied().or(outside)?;
            let declared = entry
                .behaviour
                .find(name)
                .and_then(|it| it.value.does.as_ref());
            let reads = declared.is_none_or(|does| matches!(does, Does::Always(Effect::Read)));
            let why = match (wanted, standing(entry, name)) {
                (Proposal::MaybeReadOnly, _) => return None,
                (Proposal::ReadOnly | Proposal::ConfirmWhenArgs, _) if !reads => {
                    "`behaviour` says what it does, and that comes first".to_owned()
                }
                (_, Some(said)) if said == wanted => return None,
                (Proposal::Hide, _) => "a pattern in the list admits it".to_owned(),
                (_, Some(Proposal::Hide)) if outside.is_some() => {
                    "it is in none of the areas that are admitted".to_owned()
                }
                (_, Some(Proposal::Hide)) => admit(entry, name).err()?.text,
                (Proposal::ConfirmWhenArgs, _) if answers.form == Form::List => {
                    "a list cannot ask only when there are arguments".to_owned()
                }
                _ if name.contains('*') => "its name would be a pattern".to_owned(),
                _ => "its `confirm` holds a card or approvers, which would be lost".to_owned(),
            };
            Some(format!("the answer for `{name}` does not hold: {why}"))
        });
        each.collect()
    }
}

/// The entry as a gate would read it.
fn read(entry: &Object) -> Option<Entry> {
    let findings = &mut Vec::new();
    let text = json!({"servers": {"server": entry}}).to_string();
    let tree = file::read("the entry", &text, findings);
    let reader = &mut Reader {
        env: &|_| None,
        findings,
    };
    Some(Entry::read(tree.get("servers")?.get("server")?, reader))
}

/// What the entry says of a tool, where that is one of the answers.
fn standing(entry: &Entry, tool: &str) -> Option<Proposal> {
    let Ok(admission) = admit(entry, tool) else {
        return Some(Proposal::Hide);
    };
    match admission.gate {
        Gate::Confirm(_) => Some(Proposal::Confirm),
        Gate::ConfirmWhenArgs => Some(Proposal::ConfirmWhenArgs),
        Gate::Runs => admission.reads.map(|_| Proposal::ReadOnly),
        Gate::Cautious => None,
    }
}

fn lost_in_the_other_form(entry: &Entry) -> Option<String> {
    if let Some(Tools::Map(lists)) = entry.tools.as_deref() {
        return lists
            .direct
            .iter()
            .next()
            .map(|_| "its `direct`".to_owned());
    }
    let listed = entry.listed();
    let has_card = |it: &&Listed| it.confirm.as_ref().is_some_and(|asks| asks.card.is_some());
    let kinds = [
        ("roles", listed.iter().any(|it| it.roles.is_some())),
        ("`confirm` settings", listed.iter().any(has_card)),
        (
            "descriptions",
            listed.iter().any(|it| it.description.is_some()),
        ),
        ("`direct`", listed.iter().any(|it| it.direct)),
    ];
    let lost = Vec::from_iter(kinds.iter().filter(|it| it.1).map(|it| it.0));
    (!lost.is_empty()).then(|| format!("its {}", lost.join(", ")))
}
