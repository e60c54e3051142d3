//! Every tool on which policies could differ: those that exist, and an example of each kind that may come.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::alike::Alike;
use super::names::{distinct, examples};
use crate::decide::admit::admissions;
use crate::decide::host::{HOST, HOST_TOOLS};
use crate::decide::plan::{Gate, Plan};
use crate::{Agent, Hints, Pattern, Policy, Server, Target, Workspace};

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
    /// A tool of a server that is no longer listed, which a hook would still see.
    Unlisted,
}

impl<'a> Side<'a> {
    pub fn of(workspace: &'a Workspace, agent: Option<&str>) -> Option<Self> {
        Some(Self {
            workspace,
            agent: workspace.policy().agent(agent).ok()?,
        })
    }

    fn policy(&self) -> &'a Policy {
        self.workspace.policy()
    }

    pub fn servers(&self) -> impl Iterator<Item = &'a Server> + use<'a> {
        self.policy().servers_of(self.agent)
    }

    pub fn server(&self, name: &str) -> Option<&'a Server> {
        let server = self.policy().servers().get(name)?;
        self.policy().holds(self.agent, name).then_some(server)
    }

    pub fn prefix(&self, server: &str) -> &'a str {
        self.policy().prefix(self.agent, server)
    }

    pub fn admits(&self, server: &str, tool: &str) -> bool {
        self.server(server).is_some()
            && admissions(self.policy(), self.agent, &Target::served(server, tool)).is_ok()
    }

    /// Whether the server has the tool today, where its list is at hand.
    pub fn lists(&self, server: &str, tool: &str) -> Option<bool> {
        Some(
            self.workspace
                .catalogs()
                .get(server)?
                .tools
                .iter()
                .any(|def| def.name == tool),
        )
    }

    /// Whether the server's entry speaks of the tool by more than a bare `*`.
    pub fn expects(&self, server: &str, tool: &str) -> bool {
        let mut patterns = self
            .policy()
            .entries(self.agent, server)
            .flat_map(|(_, entry)| entry.patterns());
        patterns.any(|(pattern, _)| pattern.as_str() != "*" && pattern.matches(tool))
    }

    pub fn plan(&self, target: &Target, hints: Hints) -> Option<Plan> {
        Plan::new(self.policy(), self.agent, target.clone(), hints).ok()
    }

    fn layer_patterns(&self) -> impl Iterator<Item = &'a Pattern> + use<'a> {
        self.policy()
            .layers(self.agent)
            .flat_map(|layer| layer.patterns().map(|(pattern, ..)| pattern))
    }
}

/// Visits each tool with its plan on each side, the oldest first; `None` where it is not there.
/// False if some kinds were not reached.
pub(super) fn each<const N: usize>(
    sides: [Option<Side>; N],
    alike: &Alike,
    mut visit: impl FnMut(&Subject, [Option<&Plan>; N]),
) -> bool {
    let present: Vec<_> = sides.iter().flatten().copied().collect();
    let mut targets = IndexSet::new();
    let listed = sides.map(|side| {
        let plans = side.into_iter().flat_map(|side| {
            side.workspace
                .view(side.agent)
                .plans(side.policy(), side.agent)
        });
        let plans = plans.map(|(_, plan)| (&plan.names.target, plan));
        plans
            .inspect(|(target, _)| targets.extend([*target]))
            .collect::<HashMap<_, _>>()
    });
    for target in targets {
        visit(
            &Subject::Listed,
            listed.each_ref().map(|plans| plans.get(target).copied()),
        );
    }

    let mut suppose = |subject: Subject, target: Target| {
        let plans = sides.map(|side| match (&subject, side?) {
            (Subject::Future(_), side)
                if !side.policy().servers().contains_key(target.server()?) =>
            {
                None
            }
            (Subject::Future(hints), side) => side.plan(&target, *hints),
            (_, side) => side.plan(&target, Hints::default()),
        });
        visit(&subject, plans.each_ref().map(Option::as_ref));
    };
    let servers: IndexSet<_> = present
        .iter()
        .flat_map(|side| side.policy().servers().keys())
        .collect();
    let (strangers, mut whole) = strangers(&present, &servers);
    let mut names = |server: &str| {
        let own = own_patterns(server, &present, "");
        let shared = layer_patterns(server, &present, "");
        let (names, all) = examples(&[own.as_slice(), &shared].concat());
        whole &= all;
        let sorts = own.iter().map(|it| (it, None));
        distinct(
            names,
            sorts.chain(shared.iter().map(|it| (it, alike.sort_of(&it.1)))),
        )
    };
    for server in &servers {
        let is_dropped = present
            .iter()
            .skip(1)
            .any(|side| !side.policy().servers().contains_key(*server));
        for name in names(server) {
            let target = Target::served(server, &name);
            for hints in telling_hints(&present, &target) {
                suppose(Subject::Future(hints), target.clone());
            }
            if is_dropped {
                suppose(Subject::Unlisted, target);
            }
        }
    }
    let uses_hooks = present.iter().any(|side| side.policy().is_for_hooks());
    let in_use = uses_hooks || (servers.is_empty() && listed.iter().all(HashMap::is_empty));
    for name in HOST_TOOLS {
        suppose(Subject::Host { in_use }, Target::Host(name.into()));
    }
    for name in names(HOST) {
        suppose(Subject::Hooked, Target::Host(name.into()));
    }
    for server in strangers {
        for name in names(&server) {
            suppose(Subject::Hooked, Target::served(&server, &name));
        }
    }
    whole
}

/// An example of each kind of server that no side lists, and that a coding agent may have of its own.
fn strangers(sides: &[Side], listed: &IndexSet<&String>) -> (Vec<String>, bool) {
    let known = listed.iter().map(|server| server.as_str()).chain([HOST]);
    let mut parts: IndexSet<&str> = known.clone().collect();
    for (server, _) in sides
        .iter()
        .flat_map(Side::layer_patterns)
        .filter_map(|it| it.as_str().split_once('/'))
    {
        // A star can also run on into a tool's name that holds a slash.
        parts.extend(
            server
                .match_indices('*')
                .filter_map(|(star, _)| server.get(..=star))
                .chain([server]),
        );
    }
    let (mut names, whole) = examples(&Vec::from_iter(
        parts
            .into_iter()
            .map(|it| (String::new(), Pattern::new(it))),
    ));
    names.retain(|name| known.clone().all(|known| known != name));
    (names, whole)
}

/// Each pattern that can speak of a tool of `server` whose own name begins with `start`, and what it sees before the rest.
pub(super) fn patterns_on(server: &str, sides: &[Side], start: &str) -> Vec<(String, Pattern)> {
    [
        own_patterns(server, sides, start),
        layer_patterns(server, sides, start),
    ]
    .concat()
}

/// Those of the server's entries.
pub(super) fn own_patterns(server: &str, sides: &[Side], start: &str) -> Vec<(String, Pattern)> {
    let mut patterns = IndexSet::new();
    for side in sides {
        let policy = side.policy();
        let entries = policy
            .entries(side.agent, server)
            .flat_map(|(_, entry)| entry.patterns());
        patterns.extend(entries.map(|(pattern, _)| pattern));
        if server == HOST {
            patterns.extend(
                policy
                    .0
                    .host_tools
                    .placed()
                    .map(|(pattern, _)| pattern.clone()),
            );
            patterns.extend(HOST_TOOLS.map(Pattern::new));
        }
    }
    patterns
        .into_iter()
        .map(|pattern| (start.to_owned(), pattern))
        .collect()
}

/// Those of rows, lists and rules.
fn layer_patterns(server: &str, sides: &[Side], start: &str) -> Vec<(String, Pattern)> {
    let qualifier = format!("{server}/");
    let mut patterns = IndexSet::new();
    for side in sides {
        let prefix = Some(side.prefix(server)).filter(|it| !it.is_empty());
        for pattern in side.layer_patterns() {
            let qualified = pattern.as_str().contains('/').then_some(qualifier.as_str());
            let leads = [""].into_iter().chain(prefix).chain(qualified);
            patterns.extend(
                leads
                    .filter(|lead| pattern.may_start_with(lead))
                    .map(|lead| (lead, pattern)),
            );
        }
    }
    patterns
        .into_iter()
        .map(|(lead, pattern)| (format!("{lead}{start}"), pattern.clone()))
        .collect()
}

/// Most named tools are decided alike under most hints, and a policy may name thousands.
fn telling_hints(sides: &[Side], target: &Target) -> impl Iterator<Item = Hints> + use<> {
    let (mut read_only, mut open_world) = (false, false);
    for side in sides {
        let Some(plan) = side.plan(target, Hints::default()) else {
            continue;
        };
        let mut entries = side
            .policy()
            .entries(side.agent, target.server().unwrap_or_default());
        read_only |= entries.any(|(_, entry)| entry.trust == Some(true))
            || plan
                .gates
                .iter()
                .any(|gate| matches!(gate, Gate::Cautious { .. }));
        open_world |= plan.rows.open_world.is_some()
            || plan.decides_by_flow
            || plan.rules.iter().any(|rule| rule.when.is_some());
    }
    every_hint().filter(move |it| {
        (read_only || it.read_only.is_none()) && (open_world || it.open_world.is_none())
    })
}

/// No decision tells a false `destructiveHint` or `openWorldHint` from an absent one.
pub(super) fn every_hint() -> impl Iterator<Item = Hints> {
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
