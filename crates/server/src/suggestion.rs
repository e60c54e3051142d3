//! The rule that would answer for people who always approve a tool's calls. Nothing here changes the policy.

use std::collections::BTreeSet;

use askfirst_gate::internal::restored_facts;
use askfirst_policy::{Decision, Effect, Query, Verdict, Workspace};
use askfirst_store::log::{Asks, Record};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

const LEAST_DAILY_LIMIT: i64 = 10;

#[derive(Serialize, ToSchema)]
pub(crate) struct Suggestion {
    /// Whose `rules` it belongs in; null for the workspace's.
    agent: Option<String>,
    #[schema(value_type = Object)]
    rule: Value,
}

/// A rule no wider than the `approvals`: the same category, SQL verbs and commands, at about twice their rate.
/// Where there is none, the reason.
pub(crate) fn suggest(
    workspace: &Workspace,
    asks: &Asks,
    approvals: &[Record],
    days: i64,
) -> Result<Suggestion, &'static str> {
    let mut asking = Vec::new();
    for record in approvals {
        // The log cuts and masks arguments, after which they may be judged otherwise.
        let is_alike = |it: &Decision| {
            it.category.map(|category| category.as_str()) == record.category.as_deref()
        };
        asking.extend(workspace.explain(&query(record)).ok().filter(is_alike));
    }
    if asking.is_empty() {
        return Err(
            "The policy does not judge its logged calls as it did then, so there is nothing to go by.",
        );
    }
    asking.retain(|it| it.decision == Verdict::Ask);
    if asking.is_empty() {
        return Err("The policy no longer leaves such calls to a person, short of a rule's limit.");
    }
    asking.retain(|it| it.rule_may_answer(true));
    if asking.is_empty() {
        return Err(
            "It asks by an `ask` rule, named approvers, the memory guard or what the conversation has read. No suggested rule answers those.",
        );
    }
    asking.retain(|it| {
        it.does != Some(Effect::Unknown) && commands(it).all(|command| command.is_some())
    });
    if asking.is_empty() || asks.tool.contains(['*', '/']) {
        return Err(
            "No rule could tell these calls from riskier ones. A grant can cover one that repeats.",
        );
    }

    // With two categories, one's commands would pass in the other: `rm` and `git push` would admit a forced push.
    let kinds: Vec<_> = asking.iter().filter_map(|it| it.category).collect();
    let commonest = kinds
        .iter()
        .copied()
        .max_by_key(|kind| kinds.iter().filter(|other| *other == kind).count());
    asking.retain(|it| it.category == commonest);

    let agent = asks
        .agent
        .clone()
        .filter(|_| asking.iter().all(|it| it.rule_may_answer(false)));
    let verbs: BTreeSet<_> = asking
        .iter()
        .flat_map(|it| it.sql_verbs.iter().flatten())
        .collect();
    let patterns: BTreeSet<_> = asking
        .iter()
        .flat_map(commands)
        .flatten()
        .flatten()
        .collect();
    let conditions = [
        agent.is_none().then(|| {
            format!(
                "agent == {}",
                json!(asks.agent.as_deref().unwrap_or_default())
            )
        }),
        Some(format!("category == {}", json!(commonest))),
        (!verbs.is_empty()).then(|| format!("sql.verbs.all(verb, verb in {})", json!(verbs))),
    ];
    let members = [
        ("name", Some(json!(free_name(workspace, &asks.tool)))),
        ("tool", Some(json!(asks.tool))),
        ("command", (!patterns.is_empty()).then(|| json!(patterns))),
        (
            "when",
            Some(json!(
                conditions
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join(" && ")
            )),
        ),
        ("then", Some(json!("approve"))),
        (
            "max",
            Some(
                json!({"count": LEAST_DAILY_LIMIT.max(2 * asks.approved / days.max(1)), "per": "1d"}),
            ),
        ),
    ];
    Ok(Suggestion {
        agent,
        rule: members
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
            .collect(),
    })
}

/// Rules of one name would share a count.
fn free_name(workspace: &Workspace, tool: &str) -> String {
    let document = workspace.policy().document();
    let agents = document.get("agents").and_then(Value::as_object);
    let layers = agents.into_iter().flat_map(|it| it.values());
    let rules = layers
        .chain([&document])
        .filter_map(|it| it.get("rules")?.as_array());
    let taken: BTreeSet<_> = rules
        .flatten()
        .filter_map(|it| it.get("name")?.as_str())
        .collect();
    let numbered = (2..).map(|number| format!("routine {tool} {number}"));
    let mut names = [format!("routine {tool}")].into_iter().chain(numbered);
    names
        .find(|name| !taken.contains(name.as_str()))
        .unwrap_or_default()
}

fn query(record: &Record) -> Query {
    let flag = |name: &str| Some(record.flags.iter().any(|flag| flag == name));
    Query {
        tool: record.tool.clone().unwrap_or_default(),
        arguments: record.arguments.clone(),
        agent: record.agent.clone(),
        caller: record.person.clone(),
        roles: Some(record.roles.clone()),
        flow: restored_facts(&record.facts).ok().map(|facts| facts.flow),
        tainted: flag("tainted"),
        direct: flag("direct"),
        ..Query::default()
    }
}

/// Patterns for each command that is more than a local read: its first two words and whatever follows them, or all of
/// it in a line that destroys. `None` for one that no pattern may cover.
fn commands(decision: &Decision) -> impl Iterator<Item = Option<[String; 2]>> {
    let acting = decision
        .commands
        .iter()
        .flatten()
        .filter(|it| it.effect != Effect::Read || it.outside);
    acting.map(|it| {
        let start = it.text.split(' ').take(2).collect::<Vec<_>>().join(" ");
        let patterns = match decision.does {
            Some(Effect::Destroy) => [it.text.clone(), it.text.clone()],
            _ => [format!("{start} *"), start],
        };
        (it.resolved && it.plain && !it.text.contains('*')).then_some(patterns)
    })
}
