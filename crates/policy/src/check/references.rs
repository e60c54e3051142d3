//! Names that must lead somewhere.

use askfirst_effects::Effect;

use crate::decide::plan::Plan;
use crate::file::Node;
use crate::model::entry::{Asks, Tools};
use crate::{Agent, Asking, Finding, Hints, Pattern, Place, Policy, Request, Target, Workspace};

pub(super) fn check(workspace: &Workspace, findings: &mut Vec<Finding>) {
    let policy = workspace.policy();
    sections(policy, findings);
    routes(policy, findings);
    for agent in policy.scopes() {
        for (target, asks) in cards(policy, agent) {
            let Some(card) = &asks.card else { continue };
            let templates = || policy.settings().templates.keys().map(String::as_str);
            if let Some(name) = card
                .template
                .as_deref()
                .filter(|name| !templates().any(|t| t == *name))
            {
                let finding = Finding::error(
                    "ref.unknown",
                    &asks.at,
                    format!("there is no template `{name}`"),
                );
                findings.push(
                    finding
                        .fix("add it under `templates`")
                        .suggest(name, templates()),
                );
            }
            let owner = Plan::new(policy, agent, target.clone(), Hints::default());
            // An agent's own card may have replaced this one.
            let in_use = owner.is_ok_and(|plan| plan.confirm.as_deref() == Some(card));
            if let Some(name) = card.preview.as_deref().filter(|_| in_use) {
                let (server, at) = (target.server(), &asks.at);
                let read = Read {
                    what: "preview",
                    name,
                    arguments: "",
                    server,
                    at,
                };
                findings.extend(read.check(workspace, agent));
            }
        }
        if let Some(overview) = agent.and_then(|agent| agent.overview.as_ref()) {
            let (name, arguments, at) = (
                &overview.tool,
                &overview.arguments.to_string(),
                &overview.at,
            );
            let read = Read {
                what: "overview source",
                name,
                arguments,
                server: None,
                at,
            };
            findings.extend(read.check(workspace, agent));
        }
    }
}

/// Names of agents, custom tools and models.
fn sections(policy: &Policy, findings: &mut Vec<Finding>) {
    let tree = &policy.0.tree;
    let mut refer = |names: &[Node], section: &str, noun: &str| {
        let known = || tree.members_of(section).map(|(name, _)| name);
        for node in names.iter().filter(|node| {
            tree.get(section)
                .and_then(|s| s.get(node.as_str()))
                .is_none()
        }) {
            let message = format!("there is no {noun} `{}`", node.as_str());
            let finding = Finding::error("ref.unknown", &node.value_at, message);
            findings.push(
                finding
                    .fix(format!("add it under `{section}`"))
                    .suggest(node.as_str(), known()),
            );
        }
    };
    for (_, agent) in tree.members_of("agents") {
        refer(agent.items_of("members"), "agents", "agent");
        refer(agent.items_of("tools"), "tools", "custom tool");
        refer(agent.items_of("model"), "models", "model");
    }
    for (_, client) in tree
        .get("oidc")
        .into_iter()
        .flat_map(|oidc| oidc.members_of("clients"))
    {
        refer(client.items_of("agent"), "agents", "agent");
    }
}

/// Only a warning: routes are the file's, and must not keep anyone from removing an agent in the store.
fn routes(policy: &Policy, findings: &mut Vec<Finding>) {
    let tree = &policy.0.tree;
    let channels = tree
        .get("slack")
        .map_or(&[][..], |it| it.items_of("channels"));
    let agents = || tree.members_of("agents").map(|(name, _)| name);
    for route in tree.items_of("webhooks").iter().chain(channels) {
        for node in route.items_of("agents") {
            let pattern = Pattern::new(node.as_str());
            if !agents().any(|name| pattern.matches(name)) {
                let message = format!("no agent fits `{pattern}`, so no call is sent this way");
                let finding = Finding::warning("route.unused", &node.value_at, message);
                findings.push(finding.suggest(node.as_str(), agents()));
            }
        }
    }
}

/// Each tool with a `confirm` key that can apply to an agent.
fn cards<'a>(policy: &'a Policy, agent: Option<&'a Agent>) -> Vec<(Target, &'a Asks)> {
    let custom = policy.tools().iter();
    let custom = custom.filter_map(|(name, tool)| {
        Some((Target::Custom(name.as_str().into()), tool.confirm.as_ref()?))
    });
    let mut cards: Vec<_> = custom.collect();
    for server in policy.servers_of(agent) {
        for (_, entry) in policy.entries(agent, &server.name) {
            if let Some(Tools::List { named, .. }) = entry.tools.as_deref() {
                cards.extend(named.iter().filter_map(|(tool, listed)| {
                    let asks = listed.confirm.as_ref()?;
                    Some((Target::served(&server.name, tool), asks))
                }));
            }
        }
    }
    cards
}

/// A reference to a tool that the gate calls with nobody asking.
struct Read<'a> {
    what: &'a str,
    name: &'a str,
    arguments: &'a str,
    server: Option<&'a str>,
    at: &'a Place,
}

impl Read<'_> {
    fn check(&self, workspace: &Workspace, agent: Option<&Agent>) -> Option<Finding> {
        let Self { what, name, at, .. } = *self;
        let (policy, view) = (workspace.policy(), workspace.view(agent));
        let seen = view.resolve(policy, agent, self.server, name);
        let own_list_missing = self
            .server
            .is_some_and(|s| !workspace.catalogs().contains_key(s));
        if own_list_missing || (seen.is_none() && !workspace.is_complete(agent)) {
            return None;
        }
        let Some(seen) = seen else {
            let whose = agent.map_or(String::new(), |agent| {
                format!(" for agent `{}`", agent.name)
            });
            let message = format!("the {what} `{name}` does not exist or is not admitted{whose}");
            let names = view.tools.values().map(|tool| tool.names.target.tool());
            let finding =
                Finding::error("ref.unknown", at, message).fix("name an admitted tool that reads");
            return Some(finding.suggest(name, names.filter(|other| *other != name)));
        };
        let plan = view.plan(policy, agent, &seen).ok()?;
        let roles: Vec<_> = plan
            .roles
            .iter()
            .flat_map(|roles| roles.iter().cloned())
            .collect();
        let request = Request {
            arguments: self.arguments,
            roles: &roles,
            ..Request::default()
        };
        let decision = plan.decide(&request, &policy.settings().limits);
        if decision.does != Some(Effect::Read) {
            let finding = Finding::error(
                "ref.notReadOnly",
                at,
                format!("the {what} `{name}` is not declared a read"),
            );
            return Some(finding.fix("mark it `read_only: true`, or declare `does: read`"));
        }
        let is_run_for_cards = what == "preview" && decision.asks_only_by_category();
        if plan.asking() == Asking::Always && !is_run_for_cards {
            let message = format!("the {what} `{name}` asks, so it will not be run");
            let fix = "let it run: allow it, or give it an `approve` rule without a `max`";
            return Some(Finding::warning("ref.asks", at, message).fix(fix));
        }
        plan.by_pattern.then(|| {
            let message = format!("the {what} `{name}` is admitted only through a pattern");
            Finding::warning("ref.byPattern", at, message).fix("give it an entry of its own name")
        })
    }
}
