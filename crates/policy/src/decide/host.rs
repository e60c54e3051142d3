//! The tools that a coding agent's hook sees. No server is started for these.

use std::sync::Arc;

use askfirst_effects::Effect;

use super::plan::Plan;
use crate::model::declaration::{Declaration, Does, Inspector, Language};
use crate::pattern::{Item, Patterns};
use crate::{Decision, Hints, Pattern, Place, Policy, Request, Target, UnknownAgent};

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
    /// Decides a coding agent's own tool (`server` is `None`), or a tool of one of its MCP servers, which has no hints.
    /// `request.tool` is the tool's own name.
    pub fn decide_host(
        &self,
        server: Option<&str>,
        request: &Request,
    ) -> Result<Decision, UnknownAgent> {
        let agent = self.agent(request.agent)?;
        let decide = |server: Option<&str>, tool: &str| {
            let target = match server {
                Some(server) => Target::Server {
                    server: server.into(),
                    tool: tool.into(),
                },
                None => Target::Host(tool.into()),
            };
            match Plan::new(self, agent, target, Hints::default()) {
                Ok(plan) => plan.decide(&Request { tool, ..*request }, &self.settings().limits),
                Err(reason) => Decision::unlisted(reason.into()),
            }
        };
        let mut decision = decide(server, request.tool);
        for target in &request.facts.targets {
            decision = decision.merge(decide(target.server.as_deref(), &target.tool), target);
        }
        Ok(decision)
    }
}

/// The built-in declaration of a host's tool, under whatever `host_tools` says of it.
pub(super) fn declaration(policy: &Policy, tool: &str) -> Item<Declaration> {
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
