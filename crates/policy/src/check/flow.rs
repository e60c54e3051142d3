//! Agents that can read private and untrusted data and send, with no row to stop it.

use askfirst_effects::Effect;
use indexmap::IndexMap;

use crate::decide::flow::FlowRow;
use crate::decide::plan::Plan;
use crate::{Agent, Asking, Finding, Hints, Labels, Policy, Target, Workspace};

/// One tool of each kind, by the name that the agent sees.
#[derive(Default)]
struct Reach {
    untrusted: Option<String>,
    private: Option<String>,
    sends: Option<String>,
}

pub(super) fn check(workspace: &Workspace, findings: &mut Vec<Finding>) {
    let policy = workspace.policy();
    for agent in policy.scopes() {
        let Reach {
            untrusted: Some(untrusted),
            private: Some(private),
            sends: Some(sends),
        } = reach_of(workspace, agent)
        else {
            continue;
        };
        let (who, at) = match agent {
            Some(agent) => (format!("agent `{}`", agent.name), &agent.at),
            None => ("a caller that names no agent".into(), &policy.0.tree.at),
        };
        let message = format!(
            "{who} can read untrusted text ({untrusted}) and private data ({private}), and send \
             ({sends}), and no `leaking` row stops that"
        );
        findings.push(
            Finding::warning("flow.open", at, message)
                .fix("add `leaking: ask` to `tool_policy_defaults`"),
        );
    }
}

fn reach_of(workspace: &Workspace, agent: Option<&Agent>) -> Reach {
    let policy = workspace.policy();
    let mut reach = Reach::default();
    for agent in with_members(policy, agent) {
        for (bound, plan) in workspace.view(agent).plans(policy, agent) {
            if bound.asking(plan) != Asking::Denied {
                reach.add(plan, plan.behaviour.returns.is_some());
            }
        }
        let own_tools = ["web_fetch", "read_file", "shell"].into_iter();
        let own_tools = own_tools.filter(|_| policy.0.preset.is_some());
        let plans = own_tools.filter_map(|tool| {
            Plan::new(policy, agent, Target::Host(tool.into()), Hints::default()).ok()
        });
        for plan in plans.filter(|plan| plan.asking() != Asking::Denied) {
            reach.add(&plan, true);
        }
    }
    if agent.is_some_and(|agent| agent.model.is_some()) {
        reach.untrusted.get_or_insert("an attachment".into());
    }
    reach
}

/// A team shares one conversation.
fn with_members<'a>(policy: &'a Policy, agent: Option<&'a Agent>) -> Vec<Option<&'a Agent>> {
    let Some(agent) = agent else {
        return vec![None];
    };
    let mut team = IndexMap::from([(&agent.name, agent)]);
    let mut next = 0;
    while let Some((_, agent)) = team.get_index(next) {
        let members = agent.members.iter();
        let members = members.filter_map(|name| policy.agents().get_key_value(name));
        team.extend(Vec::from_iter(members));
        next += 1;
    }
    team.into_values().map(Some).collect()
}

impl Reach {
    /// Any tool that takes a path could open a secret. That counts only where the policy shows an interest.
    fn add(&mut self, plan: &Plan, counts_secrets: bool) {
        let name = || format!("`{}`", plan.names.seen);
        let Labels { untrusted, private } = plan.may_return();
        if untrusted {
            self.untrusted.get_or_insert_with(name);
        }
        if private && (counts_secrets || plan.preset.is_some()) {
            self.private.get_or_insert_with(name);
        }
        // Even `leaking: allow` shows that someone has thought of it.
        let is_covered = plan.rows.of_flow(FlowRow::Leaking).is_some()
            || (plan.flow_row(FlowRow::AfterUntrusted).is_some() && !may_read(plan));
        if plan.may_reach_outside() && !is_covered {
            self.sends.get_or_insert_with(name);
        }
    }
}

fn may_read(plan: &Plan) -> bool {
    plan.traits(true, (Effect::Read, true)).does == Some(Effect::Read)
}
