//! Statements that can never have their effect, and rows in the wrong order.

use super::overridden;
use crate::decide::plan::Plan;
use crate::model::entry::{Entry, Tools};
use crate::model::layer::{Layer, Rows};
use crate::pattern::Patterns;
use crate::{Agent, Finding, Pattern, Place, Verdict, Workspace};

pub(super) fn check(workspace: &Workspace, findings: &mut Vec<Finding>) {
    let policy = workspace.policy();
    for (_, entry) in policy.all_entries() {
        shadowed(entry, findings);
    }
    for agent in policy.scopes() {
        let layer = agent.map_or(&policy.0.layer, |agent| &agent.layer);
        rows(
            &layer.rows,
            &layer.rows.over(&policy.0.layer.rows),
            findings,
        );
        overridden::check(workspace, agent, layer, findings);
        commands(workspace, agent, layer, findings);
    }
}

fn idle(at: &Place, message: String) -> Finding {
    Finding::warning("rule.noEffect", at, message).fix("remove it, or change what overrides it")
}

fn shadowed(entry: &Entry, findings: &mut Vec<Finding>) {
    let mut in_order = |patterns: Vec<(&Pattern, &Place)>| {
        for (index, (pattern, at)) in patterns.iter().enumerate() {
            if let Some((first, _)) = patterns
                .iter()
                .take(index)
                .find(|(first, _)| first.covers(pattern))
            {
                findings.push(idle(
                    at,
                    format!("`{pattern}` has no effect, since `{first}` comes first"),
                ));
            }
        }
    };
    in_order(
        entry
            .behaviour
            .placed()
            .filter(|(pattern, _)| !pattern.is_exact())
            .collect(),
    );
    let mut stricter = vec![("deny", &entry.deny)];
    let overridden = |stricter: &[(&str, &Patterns)], pattern: &Pattern, at: &Place| {
        let over = stricter
            .iter()
            .find_map(|(key, list)| Some((key, list.find(pattern.as_str())?)));
        over.map(|(key, item)| {
            idle(
                at,
                format!(
                    "`{pattern}` has no effect, since `{}` in {key} overrides it",
                    item.pattern
                ),
            )
        })
    };
    match entry.tools.as_deref() {
        Some(Tools::List { matched, .. }) => {
            in_order(
                matched
                    .iter()
                    .map(|item| (&item.pattern, &item.at))
                    .collect(),
            );
            findings.extend(
                matched
                    .iter()
                    .filter_map(|item| overridden(&stricter, &item.pattern, &item.at)),
            );
        }
        Some(Tools::Map(lists)) => {
            for (key, list) in lists.ranked() {
                findings.extend(
                    list.placed()
                        .filter_map(|(pattern, at)| overridden(&stricter, pattern, at)),
                );
                stricter.push((key, list));
            }
        }
        None => {}
    }
}

/// `own` are the rows that one layer sets, and `all` those that it ends up with.
fn rows(own: &Rows, all: &Rows, findings: &mut Vec<Finding>) {
    let riskiest_first = [
        ("unknown", &all.unknown, own.unknown.is_some()),
        ("destructive", &all.destructive, own.destructive.is_some()),
        ("open_world", &all.open_world, own.open_world.is_some()),
        ("undeclared", &all.undeclared, own.undeclared.is_some()),
    ];
    let set: Vec<_> = riskiest_first
        .into_iter()
        .filter_map(|(name, row, here)| Some((name, row.as_ref()?, here)))
        .collect();
    for (index, (name, row, here)) in set.iter().enumerate() {
        let mut milder = set.iter().skip(index + 1);
        if let Some((other, stricter, _)) =
            milder.find(|(_, other, too)| (*here || *too) && other.answer > row.answer)
        {
            let message = format!(
                "`{name}` is set looser than the milder `{other}`: {}, and {}",
                row.text, stricter.text
            );
            let finding = Finding::warning(
                "rows.inverted",
                if *here { &row.at } else { &stricter.at },
                message,
            );
            findings.push(finding.fix(format!("make `{name}` at least as strict as `{other}`")));
        }
        if let Some(default) = &all.default
            && *here
            && row.answer == Some(Verdict::Allow)
            && default.answer > row.answer
        {
            findings.push(idle(
                &row.at,
                format!("`{name}: allow` has no effect, since {}", default.text),
            ));
        }
    }
}

pub(super) fn plans<'a>(
    workspace: &'a Workspace,
    agent: Option<&'a Agent>,
) -> impl Iterator<Item = &'a Plan> {
    let policy = workspace.policy();
    let scopes = policy
        .scopes()
        .filter(move |scope| agent.is_none_or(|a| scope.is_some_and(|s| s.name == a.name)));
    scopes.flat_map(move |scope| {
        workspace
            .view(scope)
            .plans(policy, scope)
            .map(|(_, plan)| plan)
    })
}

/// Rules whose `command` has no shell line to look at.
fn commands(
    workspace: &Workspace,
    agent: Option<&Agent>,
    layer: &Layer,
    findings: &mut Vec<Finding>,
) {
    for rule in layer.rules.iter().filter(|rule| rule.commands.is_some()) {
        for item in rule.tools.iter().flat_map(Patterns::iter) {
            let mut fitting = plans(workspace, agent)
                .filter(|plan| plan.names.fit(&item.pattern, rule.tightens()))
                .peekable();
            if fitting.peek().is_some() && !fitting.any(Plan::has_shell) {
                let message = format!(
                    "rule `{}` cannot work for `{}`: `command` needs a tool with a `shell` inspector",
                    rule.name, item.pattern
                );
                findings.push(idle(&item.at, message));
            }
        }
    }
}
