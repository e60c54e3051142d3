//! Every tool on which policies could differ: those that exist, and an example of each kind that may come.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexSet;

use super::names::examples;
use crate::decide::host::{HOST, HOST_TOOLS};
use crate::decide::plan::Plan;
use crate::{Agent, Hints, Pattern, Policy, Target, Workspace};

/// One agent, or the workspace alone, under one policy.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    workspace: &'a Workspace,
    pub agent: Option<&'a Agent>,
}

#[derive(PartialEq)]
pub(super) enum Subject {
    Listed,
    /// A tool that a server may add.
    Future(Hints),
    /// A coding agent's own tool, and whether the policy is plainly meant for hooks.
    Host {
        in_use: bool,
    },
    /// A tool that only a hook would see.
    Hooked,
}

impl<'a> Side<'a> {
    pub fn of(workspace: &'a Workspace, agent: Option<&str>) -> Option<Self> {
        Some(Self { workspace, agent: workspace.policy().agent(agent).ok()? })
    }

    fn policy(&self) -> &'a Policy {
        self.workspace.policy()
    }

    fn plan(&self, target: &Target, hints: Hints) -> Option<Plan> {
        Plan::new(self.policy(), self.agent, target.clone(), hints).ok()
    }

    fn layer_patterns(&self) -> impl Iterator<Item = &'a Pattern> + use<'a> {
        self.policy().layers(self.agent).flat_map(|layer| layer.patterns().map(|(pattern, ..)| pattern))
    }
}

/// Visits each tool with its plan on each side, `None` where it is not there. False if some kinds were not reached.
pub(super) fn each<const N: usize>(
    sides: [Option<Side>; N],
    mut visit: impl FnMut(&Subject, [Option<&Plan>; N]),
) -> bool {
    let present: Vec<_> = sides.iter().flatten().copied().collect();
    let mut targets = IndexSet::new();
    let listed = sides.map(|side| {
        let plans = side.into_iter().flat_map(|side| side.workspace.view(side.agent).plans(side.policy(), side.agent));
        let plans = plans.map(|(_, plan)| (&plan.names.target, plan));
        plans.inspect(|(target, _)| targets.extend([*target])).collect::<HashMap<_, _>>()
    });
    for target in targets {
        visit(&Subject::Listed, listed.each_ref().map(|plans| plans.get(target).copied()));
    }

    let mut suppose = |subject: Subject, target: Target| {
        let plans = sides.map(|side| match (&subject, side?) {
            (Subject::Future(_), side) if !side.policy().servers().contains_key(target.server()?) => None,
            (Subject::Future(hints), side) => side.plan(&target, *hints),
            (_, side) => side.plan(&target, Hints::default()),
        });
        visit(&subject, plans.each_ref().map(Option::as_ref));
    };
    let mut whole = true;
    let mut names = |server: &str| {
        let (names, all) = names_on(server, &present);
        whole &= all;
        names
    };
    let served = |server: &str, tool: &str| Target::Server { server: server.into(), tool: tool.into() };
    let servers: IndexSet<_> = present.iter().flat_map(|side| side.policy().servers().keys()).collect();
    for server in &servers {
        for name in names(server) {
            every_hint().for_each(|hints| suppose(Subject::Future(hints), served(server, &name)));
        }
    }
    let in_use = uses_hooks(&present) || (servers.is_empty() && listed.iter().all(HashMap::is_empty));
    for name in HOST_TOOLS {
        suppose(Subject::Host { in_use }, Target::Host(name.into()));
    }
    for name in names(HOST) {
        suppose(Subject::Hooked, Target::Host(name.into()));
    }
    for server in hooked_servers(&present, &servers) {
        for name in names(&server) {
            suppose(Subject::Hooked, served(&server, &name));
        }
    }
    whole
}

/// Servers that a coding agent may have of its own. One that only some side lists counts where hooks are known to be in use.
fn hooked_servers(sides: &[Side], listed: &IndexSet<&String>) -> BTreeSet<String> {
    let patterns = sides.iter().flat_map(Side::layer_patterns);
    let named = patterns.filter_map(|pattern| Some(pattern.as_str().split_once('/')?.0.replace('*', "example")));
    let mut servers: BTreeSet<_> = named.chain(["example".to_owned()]).collect();
    servers.retain(|server| server != HOST && !listed.contains(server));
    if uses_hooks(sides) {
        let partly = |server: &&&String| !sides.iter().all(|side| side.policy().servers().contains_key(**server));
        servers.extend(listed.iter().filter(partly).map(|server| (*server).clone()));
    }
    servers
}

fn uses_hooks(sides: &[Side]) -> bool {
    sides.iter().any(|side| side.policy().0.tree.get("host_tools").is_some())
}

fn names_on(server: &str, sides: &[Side]) -> (Vec<String>, bool) {
    let qualifier = format!("{server}/");
    let mut patterns = IndexSet::new();
    for side in sides {
        let policy = side.policy();
        let entries = policy.entries(side.agent, server).flat_map(|(_, entry)| entry.patterns());
        patterns.extend(entries.map(|(pattern, _)| ("", pattern)));
        if server == HOST {
            patterns.extend(policy.0.host_tools.placed().map(|(pattern, _)| ("", pattern.clone())));
            patterns.extend(HOST_TOOLS.map(|name| ("", Pattern::new(name))));
        }
        for pattern in side.layer_patterns() {
            let qualified = pattern.as_str().contains('/').then_some(qualifier.as_str());
            let leads = ["", policy.prefix(side.agent, server)].into_iter().chain(qualified);
            patterns.extend(leads.map(|lead| (lead, pattern.clone())));
        }
    }
    examples(&patterns.into_iter().collect::<Vec<_>>())
}

/// No decision tells a false `destructiveHint` or `openWorldHint` from an absent one.
fn every_hint() -> impl Iterator<Item = Hints> {
    [None, Some(true)].into_iter().flat_map(|open_world| {
        [None, Some(true)].into_iter().flat_map(move |destructive| {
            [None, Some(true), Some(false)].map(|read_only| Hints {
                read_only,
                destructive,
                open_world,
                idempotent: None,
            })
        })
    })
}
