//! Statements that can never have their effect, and rows in the wrong order.

use crate::decide::plan::Plan;
use crate::model::entry::{Entry, Tools};
use crate::model::layer::{Layer, Rows};
use crate::pattern::Patterns;
use crate::{Agent, Answer, Asking, Finding, Pattern, Place, Policy, Workspace};

pub(super) fn check(workspace: &Workspace, findings: &mut Vec<Finding>) {
    let policy = workspace.policy();
    let own = policy
        .agents()
        .values()
        .flat_map(|agent| agent.servers.iter().flat_map(|servers| servers.values()));
    for entry in policy.0.entries.values().chain(own) {
        shadowed(entry, findings);
    }
    for agent in policy.scopes() {
        let layer = agent.map_or(&policy.0.layer, |agent| &agent.layer);
        rows(
            &layer.rows,
            &layer.rows.over(&policy.0.layer.rows),
            findings,
        );
        allows(workspace, agent, layer, findings);
        rules(workspace, agent, layer, findings);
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
            && row.answer == Some(Answer::Allow)
            && default.answer > row.answer
        {
            findings.push(idle(
                &row.at,
                format!("`{name}: allow` has no effect, since {}", default.text),
            ));
        }
    }
}

fn plans<'a>(workspace: &'a Workspace, agent: Option<&'a Agent>) -> impl Iterator<Item = &'a Plan> {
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

fn listed<'a>(
    policy: &'a Policy,
    agent: Option<&'a Agent>,
    pattern: &Pattern,
    asks_too: bool,
) -> Option<&'a Pattern> {
    let lists = policy.layers(agent).flat_map(|layer| {
        [&layer.deny]
            .into_iter()
            .chain(asks_too.then_some(&layer.require_approval))
    });
    lists
        .filter_map(|list| list.find(pattern.as_str()))
        .map(|item| &item.pattern)
        .next()
}

fn allows(
    workspace: &Workspace,
    agent: Option<&Agent>,
    layer: &Layer,
    findings: &mut Vec<Finding>,
) {
    for item in layer
        .tool_answers
        .iter()
        .filter(|item| item.value == Answer::Allow)
    {
        let mut tools = plans(workspace, agent)
            .filter(|plan| plan.names.fit(&item.pattern, false))
            .peekable();
        let why = match listed(workspace.policy(), agent, &item.pattern, true) {
            Some(listed) => format!("`{listed}` in a require_approval or deny list overrides it"),
            None if tools.peek().is_some()
                && tools.all(|plan| matches!(plan.asking(), Asking::Always | Asking::Denied)) =>
            {
                "a `confirm`, a rule or another key always overrides it".into()
            }
            None => continue,
        };
        findings.push(idle(
            &item.at,
            format!("`tool:{}: allow` has no effect, since {why}", item.pattern),
        ));
    }
}

fn rules(workspace: &Workspace, agent: Option<&Agent>, layer: &Layer, findings: &mut Vec<Finding>) {
    let policy = workspace.policy();
    for rule in &layer.rules {
        let Some(tools) = &rule.tools else { continue };
        for item in tools.iter() {
            let mut fitting = plans(workspace, agent)
                .filter(|plan| plan.names.fit(&item.pattern, rule.tightens()))
                .peekable();
            let shared = policy.0.layer.require_approval.find(item.pattern.as_str());
            let why = if rule.commands.is_some()
                && fitting.peek().is_some()
                && !fitting.any(Plan::has_shell)
            {
                "`command` needs a tool with a `shell` inspector"
            } else if !rule.tightens() && listed(policy, agent, &item.pattern, false).is_some() {
                "a deny list overrides it"
            } else if !rule.tightens() && !rule.of_workspace && shared.is_some() {
                "an agent's rule never answers the workspace's require_approval"
            } else {
                continue;
            };
            findings.push(idle(
                &item.at,
                format!(
                    "rule `{}` cannot work for `{}`: {why}",
                    rule.name, item.pattern
                ),
            ));
        }
    }
}
