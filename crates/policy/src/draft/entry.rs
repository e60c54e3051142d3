//! A server's entry for the policy file, from an inspection and a person's answers.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Inspection, Proposal, ToolDraft};
use crate::Pattern;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// Admits the tools named, and no later ones.
    List,
    /// Admits later tools too, cautiously.
    #[default]
    Map,
}

/// What a person settled. The default settles nothing.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Answers {
    pub form: Form,
    /// Replaces the proposal, and the inspector, of the tools named.
    pub tools: IndexMap<String, Proposal>,
    /// The patterns to admit; none means every tool, or those that the entry's `allow` has. `*` clears that.
    pub allow: Vec<String>,
}

impl Answers {
    pub fn admits(&self, tool: &str) -> bool {
        self.allow.is_empty()
            || self
                .allow
                .iter()
                .any(|area| Pattern::new(area).matches(tool))
    }
}

/// Ordered by strictness, which decides between two tools of one name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gate {
    ReadOnly,
    ConfirmWhenArgs,
    /// Left to the inspector: a cautious entry runs what it calls a read, and asks about the rest.
    Inspected,
    Confirm,
    Hidden,
}

impl Inspection {
    /// The entry's `tools` and, where there is something to say, `returns` and `behaviour`. An unsettled guess asks.
    pub fn entry(&self, answers: &Answers) -> Map<String, Value> {
        let mut gates = IndexMap::<&str, Gate>::new();
        let mut behaviour = Map::new();
        for tool in self.tools.iter().filter(|tool| answers.admits(&tool.name)) {
            let gate = gate(tool, answers.tools.get(&tool.name).copied());
            let strictest = gates.entry(&tool.name).or_insert(gate);
            *strictest = gate.max(*strictest);
            let declaration = self.declaration(tool, gate);
            if !declaration.is_empty() && gate != Gate::Hidden && !tool.name.contains('*') {
                behaviour.insert(tool.name.clone(), declaration.into());
            }
        }
        let tools = match answers.form {
            Form::List => list(&gates),
            Form::Map => map(&gates, &answers.allow),
        };
        let mut entry = Map::new();
        if !self.returns.is_empty() {
            entry.insert("returns".into(), json!(self.returns));
        }
        entry.insert("tools".into(), tools);
        if !behaviour.is_empty() {
            entry.insert("behaviour".into(), behaviour.into());
        }
        entry
    }

    fn declaration(&self, tool: &ToolDraft, gate: Gate) -> Map<String, Value> {
        let is_judged = matches!(gate, Gate::Inspected | Gate::Confirm) || tool.door.is_none();
        let inspector = tool.inspector.as_ref().filter(|_| is_judged);
        let mut declaration = inspector
            .and_then(Value::as_object)
            .cloned()
            .unwrap_or_default();
        if tool.outside {
            declaration.insert("outside".into(), true.into());
        }
        if tool.returns != self.returns {
            declaration.insert("returns".into(), json!(tool.returns));
        }
        declaration
    }
}

fn gate(tool: &ToolDraft, answer: Option<Proposal>) -> Gate {
    match answer.unwrap_or(tool.proposal) {
        Proposal::Hide => Gate::Hidden,
        // Written into the file such a name is a pattern, and would speak for other tools.
        _ if tool.name.contains('*') => Gate::Confirm,
        _ if answer.is_none() && tool.inspector_decides => Gate::Inspected,
        Proposal::ReadOnly => Gate::ReadOnly,
        Proposal::ConfirmWhenArgs => Gate::ConfirmWhenArgs,
        Proposal::MaybeReadOnly | Proposal::Confirm => Gate::Confirm,
    }
}

fn list(gates: &IndexMap<&str, Gate>) -> Value {
    let nameable = |name: &str| {
        let fits = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
        (1..=128).contains(&name.len()) && name.chars().all(fits)
    };
    let entry = |(name, gate): (&&str, &Gate)| match gate {
        Gate::Hidden => None,
        _ if name.contains('*') => None,
        Gate::Inspected => Some(json!({"match": name})),
        _ => {
            let key = if nameable(name) { "name" } else { "match" };
            let word = if *gate == Gate::ReadOnly {
                "read_only"
            } else {
                "confirm"
            };
            Some(json!({key: name, word: true}))
        }
    };
    gates.iter().filter_map(entry).collect()
}

fn map(gates: &IndexMap<&str, Gate>, allow: &[String]) -> Value {
    let mut lists = Map::new();
    if !allow.is_empty() {
        lists.insert("allow".into(), json!(allow));
    }
    for (key, wanted) in [
        ("read_only", Gate::ReadOnly),
        ("confirm_when_args", Gate::ConfirmWhenArgs),
        ("confirm", Gate::Confirm),
        ("hidden", Gate::Hidden),
    ] {
        let names: Vec<_> = gates
            .iter()
            .filter(|(_, gate)| **gate == wanted)
            .map(|(name, _)| name)
            .collect();
        if !names.is_empty() {
            lists.insert(key.into(), json!(names));
        }
    }
    lists.into()
}
