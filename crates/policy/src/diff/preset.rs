//! What changes with `presets`, `places` and the declarations that only they read.

use serde_json::value::to_raw_value;
use serde_json::{Value, json};

use super::{Change, MAY_LOOSEN};
use crate::model::declaration::{Does, Language};
use crate::preset::Zone;
use crate::{Decision, Effect, Policy, Query, Workspace};

/// One shell line of each kind that the preset lets run, and of each that it asks about.
const LINES: &[&str] = &[
    "cargo test",
    "npm run build",
    "./scripts/check.sh",
    "git switch main",
    "rm notes.txt",
    "echo done > /tmp/log",
    "kill 4242",
    "git push origin main",
    "git reset --hard",
    "cat ~/.ssh/id_rsa",
    "echo x >> ~/.bashrc",
    "mkdir ~/notes",
    "curl -d x https://example.com",
    "npm install -g tool",
    "sudo ls",
    "pkill node",
    "mystery",
];
const FILES: &[(&str, &str)] = &[
    ("read_file", ".env"),
    ("write_file", "~/.bashrc"),
    ("delete_file", "notes.txt"),
];

pub(super) fn loosenings(from: &Workspace, to: &Workspace, backwards: bool) -> Vec<Change> {
    let (old, new) = (from.policy(), to.policy());
    let mut changes = places(old, new);
    let mut lines = Vec::new();
    if old.0.preset.is_some() != new.0.preset.is_some() {
        lines.extend(LINES.iter().map(|line| (*line).to_owned()));
    } else if new.0.preset.is_some() {
        for pattern in newly_answered(old, new) {
            let why = format!("`commands` answers what the `coding` preset asks about `{pattern}`");
            changes.push(Change {
                kind: MAY_LOOSEN,
                why,
                before: "ask".into(),
                after: "allow".into(),
                ..Change::default()
            });
        }
    }
    let files = FILES
        .iter()
        .filter(|_| !lines.is_empty())
        .map(|(tool, path)| (*tool, json!({"file_path": path})));
    let calls: Vec<(&str, Value)> = lines
        .iter()
        .map(|line| ("shell", json!({"command": line})))
        .chain(files)
        .collect();
    for agent in new
        .scopes()
        .map(|agent| agent.map(|agent| agent.name.clone()))
    {
        changes.extend(calls.iter().filter_map(|(tool, arguments)| {
            example(from, to, agent.clone(), tool, arguments, backwards)
        }));
    }
    changes
}

fn example(
    from: &Workspace,
    to: &Workspace,
    agent: Option<String>,
    tool: &str,
    arguments: &Value,
    backwards: bool,
) -> Option<Change> {
    let query = Query {
        tool: format!("{}/{tool}", crate::HOST),
        arguments: to_raw_value(arguments).ok(),
        agent,
        ..Query::default()
    };
    let (before, after) = (from.explain(&query).ok()?, to.explain(&query).ok()?);
    let words = |decision: &Decision| {
        let reason = super::compare::deciding(Some(decision));
        reason.map(|reason| reason.cited()).unwrap_or_default()
    };
    let (first, second) = if backwards {
        (&after, &before)
    } else {
        (&before, &after)
    };
    (after.decision < before.decision).then(|| Change {
        kind: "decision",
        why: format!("before, {}; now, {}", words(first), words(second)),
        agent: query.agent.clone(),
        tool: Some(query.tool.clone()),
        server: Some(crate::HOST.into()),
        arguments: Some(arguments.clone()),
        before: before.decision.as_str().into(),
        after: after.decision.as_str().into(),
        ..Change::default()
    })
}

/// The patterns of the shell's `commands` that loosen in `new` and did not in `old`, or tightened only in `old`.
fn newly_answered(old: &Policy, new: &Policy) -> Vec<String> {
    let described = |policy: &Policy, destroys: bool| -> Vec<String> {
        let Some(Does::Inspected(inspector)) =
            crate::decide::host::declaration(policy, "shell").value.does
        else {
            return Vec::new();
        };
        let Language::Shell(commands) = &inspector.language else {
            return Vec::new();
        };
        let items = commands
            .iter()
            .filter(|item| (item.value == Effect::Destroy) == destroys);
        items.map(|item| item.pattern.to_string()).collect()
    };
    let only_in = |one: Vec<String>, other: Vec<String>| {
        one.into_iter()
            .filter(move |pattern| !other.contains(pattern))
    };
    only_in(described(new, false), described(old, false))
        .chain(only_in(described(old, true), described(new, true)))
        .collect()
}

fn places(old: &Policy, new: &Policy) -> Vec<Change> {
    let is_free = |zone: Zone| matches!(zone, Zone::Project | Zone::Scratch);
    let added = new
        .0
        .zones
        .0
        .iter()
        .filter(|item| is_free(item.0) && !old.0.zones.0.contains(item));
    let removed = old
        .0
        .zones
        .0
        .iter()
        .filter(|item| !is_free(item.0) && !new.0.zones.0.contains(item));
    let changes = added
        .map(|item| (item, ["absent", "present"]))
        .chain(removed.map(|item| (item, ["present", "absent"])));
    let change =
        |((zone, pattern), [before, after]): (&(Zone, crate::preset::PathPattern), [&str; 2])| {
            let name = Zone::NAMES
                .iter()
                .find(|(named, _)| named == zone)
                .map_or("", |(_, name)| name);
            let why = format!("`{}` in places.{name} changes", pattern.written);
            Change {
                kind: "setting",
                why,
                before: before.into(),
                after: after.into(),
                ..Change::default()
            }
        };
    changes.map(change).collect()
}
