//! Mistakes within one entry.

use crate::model::entry::{Entry, Tools};
use crate::{Agent, Finding, Place, Policy};

pub(super) fn check(policy: &Policy, findings: &mut Vec<Finding>) {
    for entry in policy.0.entries.values() {
        list(entry, findings);
    }
    for agent in policy.agents().values() {
        for entry in agent.servers.iter().flat_map(|servers| servers.values()) {
            list(entry, findings);
            roles(agent, entry, findings);
        }
    }
    for (tool, custom) in policy.tools() {
        findings.extend(name(tool, &custom.declaration.at));
    }
}

fn list(entry: &Entry, findings: &mut Vec<Finding>) {
    let Some(Tools::List { named, matched }) = entry.tools.as_deref() else {
        return;
    };
    for item in matched {
        let tool = &item.value;
        for (key, given) in [
            ("`direct`", tool.direct),
            ("`description`", tool.description.is_some()),
            (
                "a `confirm` object",
                tool.confirm
                    .as_ref()
                    .is_some_and(|asks| asks.card.is_some()),
            ),
        ] {
            if given {
                let message = format!(
                    "the pattern `{}` has {key}, which needs a named entry",
                    item.pattern
                );
                findings.push(
                    Finding::error("match.namedOnly", &item.at, message)
                        .fix("give the tool its own `name` entry"),
                );
            }
        }
    }
    for (tool, listed) in named {
        findings.extend(name(tool, &listed.at));
        if let Some(deny) = entry.deny.find(tool) {
            let message = format!(
                "deny `{}` leaves out `{tool}`, which the same list names",
                deny.pattern
            );
            let finding = match deny.pattern.is_exact() {
                true => Finding::error("deny.named", &deny.at, message),
                false => Finding::warning("deny.named", &deny.at, message),
            };
            findings.push(finding.fix("remove the named entry, or take it out of `deny`"));
        }
    }
}

fn roles(agent: &Agent, entry: &Entry, findings: &mut Vec<Finding>) {
    let Some(own) = agent.roles.as_ref().filter(|roles| !roles.is_empty()) else {
        return;
    };
    for roles in entry
        .listed()
        .into_iter()
        .filter_map(|tool| tool.roles.as_ref())
    {
        for role in roles.iter().filter(|role| !own.contains(role)) {
            let message = format!(
                "the role `{role}` is not among the roles of agent `{}`",
                agent.name
            );
            let finding = Finding::error("roles.wider", &roles.at, message);
            findings.push(finding.fix("add it to the agent's `roles`, or remove it here"));
        }
    }
}

fn name(name: &str, at: &Place) -> Option<Finding> {
    let made_of = |extra: &str| {
        name.chars()
            .all(|c| c.is_ascii_alphanumeric() || extra.contains(c))
    };
    if !(1..=128).contains(&name.len()) || !made_of("_-./:") {
        let fix = match name.contains('*') {
            true => "a pattern goes under `match`",
            false => "use 1 to 128 letters, digits, `_`, `-` and `.`",
        };
        Some(
            Finding::error(
                "name.invalid",
                at,
                format!("`{name}` is not a possible tool name"),
            )
            .fix(fix),
        )
    } else if name.len() > 64 || !made_of("_-") {
        let message = format!("some model providers refuse the tool name `{name}`");
        Some(
            Finding::warning("name.invalid", at, message)
                .fix("keep to 64 letters, digits, `_` and `-`"),
        )
    } else {
        None
    }
}
