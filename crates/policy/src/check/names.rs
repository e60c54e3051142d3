//! Names that fit no tool, and tools that share a name.

use std::collections::{BTreeSet, HashSet};

use crate::decide::host::{HOST, HOST_TOOLS};
use crate::decide::plan::Names;
use crate::model::layer::Layer;
use crate::{Agent, Finding, Pattern, Place, Target, Workspace};

pub(super) fn check(workspace: &Workspace, findings: &mut Vec<Finding>) {
    let policy = workspace.policy();
    for (server, entry) in policy.all_entries() {
        let names: BTreeSet<_> = match workspace.catalogs().get(server) {
            Some(catalog) => catalog
                .tools
                .iter()
                .map(|tool| tool.name.as_str())
                .collect(),
            None if server == HOST && !policy.servers().contains_key(HOST) => HOST_TOOLS.into(),
            None => continue,
        };
        let among = format!("tool of server `{server}`");
        findings.extend(
            entry
                .patterns()
                .iter()
                .filter_map(|(pattern, at)| unmatched(pattern, at, &names, &among)),
        );
    }
    layer(
        workspace,
        &policy.0.layer,
        &policy.scopes().collect::<Vec<_>>(),
        findings,
    );
    for agent in policy.agents().values() {
        layer(workspace, &agent.layer, &[Some(agent)], findings);
    }
    for agent in policy.scopes() {
        collisions(workspace, agent, findings);
    }
}

fn layer(
    workspace: &Workspace,
    layer: &Layer,
    scopes: &[Option<&Agent>],
    findings: &mut Vec<Finding>,
) {
    if layer.patterns().next().is_none()
        || !scopes.iter().all(|agent| workspace.is_complete(*agent))
    {
        return;
    }
    let tools: Vec<_> = scopes
        .iter()
        .flat_map(|agent| every_tool(workspace, *agent))
        .collect();
    // The spellings that a pattern can fit depend on whether it tightens and whether it holds a slash.
    let spellings = |tightens: bool, slash: bool| -> BTreeSet<&str> {
        let all = tools
            .iter()
            .flat_map(|names| names.spellings().map(move |name| (names, name)));
        let fits = |(names, name): &(&Names, &str)| {
            name.contains('/') == slash && names.fit(&Pattern::new(*name), tightens)
        };
        all.filter(fits).map(|(_, name)| name).collect()
    };
    for kind @ (tightens, slash) in [(false, false), (false, true), (true, false), (true, true)] {
        let names = spellings(tightens, slash);
        let patterns = layer
            .patterns()
            .filter(|(pattern, _, tightens)| (*tightens, pattern.as_str().contains('/')) == kind);
        findings
            .extend(patterns.filter_map(|(pattern, at, _)| unmatched(pattern, at, &names, "tool")));
    }
}

/// Admitted or not: a guard on a hidden tool is no mistake.
fn every_tool(workspace: &Workspace, agent: Option<&Agent>) -> Vec<Names> {
    let policy = workspace.policy();
    let mut targets: HashSet<_> = workspace
        .view(agent)
        .tools
        .values()
        .map(|tool| tool.names.target.clone())
        .collect();
    for (server, catalog) in workspace.catalogs() {
        let tools = catalog.tools.iter();
        targets.extend(tools.map(|tool| Target::served(server, &tool.name)));
    }
    targets.extend(
        policy
            .tools()
            .keys()
            .map(|name| Target::Custom(name.as_str().into())),
    );
    targets.extend(HOST_TOOLS.map(|name| Target::Host(name.into())));
    targets
        .into_iter()
        .map(|target| Names::new(policy, agent, target))
        .collect()
}

fn unmatched(
    pattern: &Pattern,
    at: &Place,
    names: &BTreeSet<&str>,
    among: &str,
) -> Option<Finding> {
    let fits = match pattern.is_exact() {
        true => names.contains(pattern.as_str()),
        false => names.iter().any(|name| pattern.matches(name)),
    };
    (!fits).then(|| {
        Finding::warning("name.unmatched", at, format!("`{pattern}` fits no {among}"))
            .fix("correct it, or remove it; names are case-sensitive")
            .suggest(pattern.as_str(), names.iter().copied())
    })
}

fn collisions(workspace: &Workspace, agent: Option<&Agent>, findings: &mut Vec<Finding>) {
    let owner = |target: &Target| match target {
        Target::Server { server, .. } => format!("server `{server}`"),
        Target::Custom(_) => "the custom tools".into(),
        _ => "the built-in tools".into(),
    };
    let view = workspace.view(agent);
    for loser in &view.displaced {
        let name = &loser.names.seen;
        let Some(holder) = view.tools.get(name) else {
            continue;
        };
        let (lost, kept) = (&loser.names.target, &holder.names.target);
        let fix = match lost.server().or(kept.server()) {
            Some(server) => format!("set a `prefix` on server `{server}`"),
            None => "rename the custom tool".into(),
        };
        let message = format!(
            "`{name}` of {} is withheld, since `{name}` of {} has that name; {fix}",
            owner(lost),
            owner(kept)
        );
        findings.push(Finding::warning("name.collision", &loser.at, message).fix(fix));
    }
}
