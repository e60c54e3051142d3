//! What a change of policy loosens and tightens. It errs only towards reporting a loosening.

mod alike;
mod calls;
mod collisions;
mod compare;
mod easier;
mod names;
mod preset;
mod settings;
mod skipped;
mod tools;

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::Value;

use crate::decide::plan::Plan;
use crate::{Asking, Hints, Labels, Limits, Policy, Request, Target, Verdict, Workspace};
use alike::Alike;
use compare::loosenings;
pub use skipped::skipped_agents;
use tools::{Side, Subject};

#[derive(Debug, Clone, Default, Serialize)]
pub struct Diff {
    pub looser: Vec<Change>,
    pub stricter: Vec<Change>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Change {
    /// `decision` for a call shown to differ, `future_tool` for one of a tool that does not exist yet, `approvers`,
    /// `max`, `expires`, `preview`, `flow`, `returns`, `setting`, `agent`, `renamed`, or `may_loosen` and `may_tighten` where analysis ends.
    pub kind: &'static str,
    pub agent: Option<String>,
    /// As `askfirst decide` takes it.
    pub tool: Option<String>,
    pub roles: Vec<String>,
    pub before: String,
    pub after: String,
    pub why: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Value>,
    /// The hints of a tool that does not exist yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub annotations: Option<Hints>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tainted: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub direct: bool,
    /// What the call's conversation has read.
    #[serde(skip_serializing_if = "Labels::is_empty")]
    pub flow: Labels,
    /// The statements that differ, so that one cause is not shown with many made-up tools.
    #[serde(skip)]
    cause: String,
    /// The tool of the example.
    #[serde(skip)]
    subject: Option<(Target, Hints)>,
}

const MAY_LOOSEN: &str = "may_loosen";

pub fn diff(old: &Workspace, new: &Workspace) -> Diff {
    let alike = Alike::of([old, new]);
    let [thin_old, thin_new] = &alike.thinned;
    Diff {
        looser: one_way([old, new], [thin_old, thin_new], &alike, false),
        stricter: one_way([new, old], [thin_new, thin_old], &alike, true),
    }
}

/// What an edit of one agent, from `old` to `new`, does that only an admin may: make the agent looser than the
/// workspace, or give it a tool that the workspace asks about or denies.
pub fn beyond_workspace(old: &Workspace, new: &Workspace, agent: &str) -> Vec<Change> {
    let alike = Alike::of([old, new]);
    let [old, new] = &alike.thinned;
    let mut changes = Vec::new();
    let mut visited = HashSet::from([agent]);
    let mut queue = vec![(agent, Side::of(old, Some(agent)))];
    while let Some((name, before)) = queue.pop() {
        let Some(after) = Side::of(new, Some(name)) else {
            continue;
        };
        let mut list = Changes::new(Some(agent));
        let sides = [before, Some(after), Side::of(new, None)];
        let whole = tools::each(sides, &alike, |subject, [before, after, shared]| {
            let Some(after) = after else { return };
            let built_in = matches!(after.names.target, Target::BuiltIn(_)).then(|| {
                Plan::new(
                    new.policy(),
                    None,
                    after.names.target.clone(),
                    Hints::default(),
                )
                .ok()
            });
            let shared = shared.or(built_in.as_ref().and_then(Option::as_ref));
            if !loosenings(before, after, false).is_empty() {
                list.add(subject, loosenings(shared, after, false));
            }
            // The memory guard comes with `remember`, and is no word of the workspace's.
            let guarded = shared.is_none_or(|plan| match built_in {
                Some(_) => {
                    plan.imagine(&Request::default(), &Limits::default())
                        .decision
                        != Verdict::Allow
                }
                None => plan.asking() != Asking::Never,
            });
            if before.is_none() && *subject == Subject::Listed && guarded {
                list.add(subject, loosenings(None, after, false));
            }
        });
        changes.extend(list.finish(whole));
        // A new member brings all of its own tools along.
        let had = before
            .and_then(|side| side.agent)
            .map_or(&[][..], |agent| &agent.members);
        let members = after
            .agent
            .iter()
            .flat_map(|agent| &agent.members)
            .filter(|member| !had.contains(member));
        queue.extend(
            members
                .filter(|member| visited.insert(member))
                .map(|member| (member.as_str(), None)),
        );
    }
    changes
}

/// What is looser in `to` than in `from`. With `backwards`, it is told as a tightening from `to` to `from`.
fn one_way(
    [from, to]: [&Workspace; 2],
    [thin_from, thin_to]: [&Workspace; 2],
    alike: &Alike,
    backwards: bool,
) -> Vec<Change> {
    let mut changes = Vec::new();
    let [(old_shared, old_agents), (new_shared, new_agents)] =
        [from, to].map(|side| parts(side.policy()));
    let is_edited = |agent: &Option<&str>| {
        old_shared != new_shared
            || agent.is_some_and(|name| old_agents.get(name) != new_agents.get(name))
    };
    for agent in to
        .policy()
        .scopes()
        .map(|agent| agent.map(|agent| agent.name.as_str()))
        .filter(is_edited)
    {
        let [before, after] = sides(thin_from, thin_to, agent);
        let mut list = Changes::new(agent);
        let whole = tools::each([before, after], alike, |subject, [before, after]| {
            list.add(
                subject,
                after
                    .map(|after| loosenings(before, after, backwards))
                    .unwrap_or_default(),
            );
        });
        for change in list.changes.iter_mut().filter(|_| alike.is_thinned) {
            confirm(change, sides(from, to, agent));
        }
        if let Some((before, after)) = before.zip(after) {
            list.changes
                .extend(collisions::handovers(before, after, backwards));
        }
        changes.extend(list.finish(whole));
    }
    changes.extend(easier::replaced_defaults(from.policy(), to.policy()));
    changes.extend(preset::loosenings(from, to, backwards));
    changes.extend(settings::loosenings(from.policy(), to.policy(), backwards));
    for change in changes.iter_mut().filter(|_| backwards) {
        std::mem::swap(&mut change.before, &mut change.after);
        if change.kind == MAY_LOOSEN {
            change.kind = "may_tighten";
        }
    }
    changes
}

/// An agent that was not there is held against the workspace; `settings` reports the agent itself.
fn sides<'a>(from: &'a Workspace, to: &'a Workspace, agent: Option<&str>) -> [Option<Side<'a>>; 2] {
    [
        Side::of(from, agent).or_else(|| Side::of(from, None)),
        Side::of(to, agent),
    ]
}

/// A rule that another stood for may hold for the example, which then proves nothing.
fn confirm(change: &mut Change, sides: [Option<Side>; 2]) {
    let is_shown = matches!(change.kind, "decision" | "future_tool");
    let Some((target, hints)) = change.subject.as_ref().filter(|_| is_shown) else {
        return;
    };
    let gives = |(side, told): (Option<Side>, &String)| {
        let plan = side.and_then(|side| side.plan(target, *hints));
        told == "hidden"
            || plan.is_some_and(|plan| compare::decide(&plan, change).decision.as_str() == told)
    };
    if !sides
        .into_iter()
        .zip([&change.before, &change.after])
        .all(gives)
    {
        (change.kind, change.arguments) = (MAY_LOOSEN, None);
    }
}

/// What bears on every agent, and each one's own part. As text, since the order of servers and patterns has a meaning.
fn parts(policy: &Policy) -> (String, HashMap<String, String>) {
    let mut document = policy.document();
    let agents = document
        .get_mut("agents")
        .map(Value::take)
        .unwrap_or_default();
    let agents = agents
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, agent)| (name.clone(), agent.to_string()));
    (
        format!("{document} {:?}", Vec::from_iter(policy.servers().keys())),
        agents.collect(),
    )
}

/// One agent's changes: every listed tool's, and one example for each further cause.
struct Changes<'a> {
    agent: Option<&'a str>,
    changes: Vec<Change>,
    causes: HashSet<(Option<String>, String)>,
    /// The name and cause of each change to a tool that exists.
    real: HashSet<(Option<String>, String)>,
}

impl<'a> Changes<'a> {
    fn new(agent: Option<&'a str>) -> Self {
        Self {
            agent,
            changes: Vec::new(),
            causes: HashSet::new(),
            real: HashSet::new(),
        }
    }

    fn add(&mut self, subject: &Subject, found: Vec<Change>) {
        for mut change in found {
            let on_server = self
                .causes
                .insert((change.server.clone(), change.cause.clone()));
            let anywhere = self.causes.insert((None, change.cause.clone()));
            // A real tool that shows a change makes a made-up one of the same name mere noise.
            let name = change
                .tool
                .as_deref()
                .and_then(|tool| tool.rsplit('/').next())
                .map(str::to_owned);
            let key = (name, change.cause.clone());
            match subject {
                Subject::Listed => drop(self.real.insert(key)),
                Subject::Host { in_use } if anywhere || *in_use => drop(self.real.insert(key)),
                Subject::Unlisted if on_server => {
                    change.kind = MAY_LOOSEN;
                    let server = change.server.as_deref().unwrap_or_default();
                    change.why = format!(
                        "for a coding agent that has server `{server}` itself: {}",
                        change.why
                    );
                }
                _ if self.real.contains(&key) => continue,
                Subject::Future(hints) if on_server => change.annotations = Some(*hints),
                Subject::Hooked if anywhere => change.annotations = Some(Hints::default()),
                _ => continue,
            }
            if change.annotations.is_some() && change.kind == "decision" {
                change.kind = "future_tool";
            }
            self.changes.push(change);
        }
    }

    fn finish(mut self, whole: bool) -> Vec<Change> {
        self.changes.extend((!whole).then(|| Change {
            kind: MAY_LOOSEN,
            why: "the patterns overlap in too many ways to compare for tools that do not exist yet".into(),
            ..Change::default()
        }));
        for change in &mut self.changes {
            change.agent = self.agent.map(str::to_owned);
        }
        self.changes
    }
}
