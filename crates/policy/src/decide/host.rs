//! The tools that a coding agent's hook sees. No server is started for these.

use std::sync::Arc;

use askfirst_effects::Effect;

use super::plan::Plan;
use crate::model::declaration::{Declaration, Does, Inspector, Language};
use crate::pattern::{Item, Patterns};
use crate::preset::Subject;
use crate::{
    Agent, Decision, Machine, Pattern, Place, Policy, Reason, Request, Survey, Target, UnknownAgent,
};

/// The server name of a coding agent's own tools.
pub const HOST: &str = "host";

pub(crate) const HOST_TOOLS: [&str; 10] = [
    "shell",
    "read_file",
    "search_files",
    "write_file",
    "edit_file",
    "delete_file",
    "web_fetch",
    "web_search",
    "plan",
    "subagent",
];

impl Policy {
    /// Decides a coding agent's own tool (`server` is `None`), or a tool of one of its MCP servers.
    /// `request.tool` is the tool's own name.
    pub fn decide_host(
        &self,
        server: Option<&str>,
        request: &Request,
    ) -> Result<Decision, UnknownAgent> {
        let agent = self.agent(request.agent)?;
        let decide =
            |server: Option<&str>, tool: &str| match self.host_plan(agent, server, tool, request) {
                Ok(plan) => plan.decide(&Request { tool, ..*request }, &self.settings().limits),
                Err(reason) => Decision::unlisted(reason.into()),
            };
        let mut decision = decide(server, request.tool);
        for target in &request.facts.targets {
            decision = decision.merge(decide(target.server.as_deref(), &target.tool), target);
        }
        Ok(decision)
    }

    /// What the call reaches on `machine`, for `Facts::survey`. `None` where this policy would not look.
    pub fn survey_host(
        &self,
        server: Option<&str>,
        request: &Request,
        machine: &dyn Machine,
    ) -> Option<Survey> {
        let agent = self.agent(request.agent).ok()?;
        let further = request
            .facts
            .targets
            .iter()
            .map(|it| (it.server.as_deref(), it.tool.as_str()));
        let mut plans: Vec<Plan> = [(server, request.tool)]
            .into_iter()
            .chain(further)
            .filter_map(|(server, tool)| self.host_plan(agent, server, tool, request).ok())
            .collect();
        // One survey serves every name of the call, so a declared one goes before a guess.
        plans.sort_by_key(|plan| plan.subject == Some(Subject::Hooked));
        plans
            .iter()
            .find_map(|plan| plan.survey(request, &self.settings().limits, machine))
    }

    fn host_plan(
        &self,
        agent: Option<&Agent>,
        server: Option<&str>,
        tool: &str,
        request: &Request,
    ) -> Result<Plan, Box<Reason>> {
        let target = match server {
            Some(server) => Target::served(server, tool),
            None => Target::Host(tool.into()),
        };
        Ok(
            Plan::new(self, agent, target, request.facts.hints.unwrap_or_default())?
                .seen_by_hook(self, agent),
        )
    }
}

/// The built-in declaration of a host's tool, under whatever `host_tools` says of it.
pub(crate) fn declaration(policy: &Policy, tool: &str) -> Item<Declaration> {
    let does = match tool {
        "shell" => Some(Does::Inspected(Arc::new(Inspector {
            argument: "command".into(),
            language: Language::Shell(Patterns::default()),
        }))),
        "read_file" | "search_files" | "web_fetch" | "web_search" | "plan" | "subagent" => {
            Some(Does::Always(Effect::Read))
        }
        "delete_file" => Some(Does::Always(Effect::Destroy)),
        "write_file" | "edit_file" => Some(Does::Always(Effect::Write)),
        _ => None,
    };
    let mut value = match policy.0.host_tools.find(tool) {
        Some(given) => given.value.clone(),
        None => Declaration::of(None, Place::built_in()),
    };
    value.does = value.does.or(does);
    value.outside = value
        .outside
        .or(matches!(tool, "web_fetch" | "web_search").then_some(true));
    Item {
        pattern: Pattern::new(tool),
        at: value.at.clone(),
        value,
    }
}
