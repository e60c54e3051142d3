//! The agents that a tightening of the workspace does not reach, because their own word comes first.

use std::collections::BTreeSet;

use serde_json::value::to_raw_value;

use super::{Change, Diff};
use crate::file::Node;
use crate::{Agent, Finding, Policy, Query, Verdict, Workspace};

/// How many tools a warning names.
const NAMED: usize = 5;

/// A warning for each such agent. `changes` lead from `old` to `new`.
pub fn skipped_agents(old: &Policy, new: &Workspace, changes: &Diff) -> Vec<Finding> {
    let warn = |agent: &Agent| {
        let own = new.policy().0.tree.get("agents")?.get(&agent.name)?;
        let rows = looser_rows(old, new.policy(), own);
        let why = if rows.is_empty() {
            let tools = changes.stricter.iter();
            let tools = tools.filter(|change| stays_looser(new, agent, change));
            let tools: BTreeSet<_> = tools.filter_map(|it| it.tool.as_deref()).collect();
            let more = if tools.len() > NAMED { " and more" } else { "" };
            let named = Vec::from_iter(tools.iter().take(NAMED).map(|it| format!("`{it}`")));
            (!named.is_empty())
                .then(|| format!("has its own answer for {}{more}", named.join(", ")))?
        } else {
            format!("sets {}", rows.join(", "))
        };
        let message = format!("this does not reach agent `{}`, which {why}", agent.name);
        let fix =
            "remove the agent's own answer, or add a workspace rule, which holds for every agent";
        Some(Finding::warning("agent.skipped", &own.at, message).fix(fix))
    };
    new.policy().agents().values().filter_map(warn).collect()
}

/// The agent's keys that override one which the workspace has made stricter, whether or not any tool is there yet.
fn looser_rows(old: &Policy, new: &Policy, agent: &Node) -> Vec<String> {
    let answer = |row: &Node| {
        let word = Some(row.as_str()).filter(|word| !word.is_empty());
        word.map(Verdict::from_word)
    };
    let shared =
        |policy: &Policy, key: &str| answer(policy.0.tree.get("tool_policy_defaults")?.get(key)?);
    let looser = agent.members_of("tool_policy").filter_map(|(key, row)| {
        let (own, now) = (answer(row)?, shared(new, key)?);
        (own < now && shared(old, key) < Some(now)).then(|| format!("`{key}: {own}`"))
    });
    looser.collect()
}

/// Whether a call that the workspace now answers more strictly gets less than that from the agent.
fn stays_looser(new: &Workspace, agent: &Agent, change: &Change) -> bool {
    let is_of_workspace = change.agent.is_none() && change.kind == "decision";
    let Some(tool) = change.tool.as_ref().filter(|_| is_of_workspace) else {
        return false;
    };
    let arguments = change.arguments.as_ref();
    let admitting = agent.roles.iter().flat_map(|roles| roles.iter());
    let mut query = Query {
        tool: tool.clone(),
        arguments: arguments.and_then(|it| to_raw_value(it).ok()),
        roles: Some(change.roles.iter().chain(admitting).cloned().collect()),
        tainted: Some(change.tainted),
        direct: Some(change.direct),
        flow: Some(change.flow),
        ..Query::default()
    };
    let Ok(shared) = new.explain(&query) else {
        return false;
    };
    query.agent = Some(agent.name.clone());
    new.explain(&query)
        .is_ok_and(|own| own.listed && own.decision < shared.decision)
}
