//! Judges an MCP tool that only a hook sees, as `askfirst inspect` would draft it.

use std::collections::BTreeMap;

use askfirst_effects::Effect;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use crate::draft::{self, DoorKind, Proposal};
use crate::model::declaration::{Inspector, Language};
use crate::{Limits, ToolDef};

const MOST_ARGUMENTS: usize = 64;

/// Why it asks, if it does. The call's own arguments stand in for the tool's schema.
pub(super) fn doubt(tool: &str, arguments: &str, limits: &Limits) -> Option<String> {
    let given: BTreeMap<String, &RawValue> = serde_json::from_str(arguments).unwrap_or_default();
    let property = |(name, value): (&String, &&RawValue)| {
        let kind = match value.get().chars().next() {
            Some('"') => "string",
            Some('[') => "array",
            Some('{') => "object",
            Some('t' | 'f') => "boolean",
            _ => "number",
        };
        (name.clone(), json!({"type": kind}))
    };
    let properties: Map<String, Value> = given.iter().take(MOST_ARGUMENTS).map(property).collect();
    let schema = json!({"type": "object", "required": properties.keys().collect::<Vec<_>>(), "properties": properties});
    let drafted = ToolDef::describe(tool, "", &schema)
        .ok()
        .and_then(|def| draft::inspect(&[def]).tools.pop());
    let Some(drafted) = drafted else {
        return Some("nothing says what it does".into());
    };
    let inspector = drafted
        .door
        .filter(|_| drafted.inspector_decides)
        .and_then(|door| {
            let language = match door.kind {
                DoorKind::Sql => Language::Sql {
                    dialect: None,
                    functions: Default::default(),
                },
                DoorKind::Shell => Language::Shell(Default::default()),
                DoorKind::Method => Language::Method,
                DoorKind::Action => return None,
            };
            Some(Inspector {
                argument: door.argument,
                language,
            })
        });
    match (drafted.proposal, inspector) {
        (Proposal::Hide, _) => Some(drafted.why),
        (_, Some(inspector)) => {
            let found = inspector.inspect(arguments, limits.inspector_text);
            let why = found.part.map_or(drafted.why, |part| part.why);
            (found.effect != Effect::Read).then_some(why)
        }
        (Proposal::ReadOnly | Proposal::MaybeReadOnly, None) => None,
        (Proposal::ConfirmWhenArgs, None) if given.is_empty() => None,
        _ => Some(drafted.why),
    }
}
