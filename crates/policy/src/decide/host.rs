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
        let tool = request.tool.into();
        let target = match server {
            Some(server) => Target::Server {
                server: server.into(),
                tool,
            },
            None => Target::Host(tool),
        };
        let plan = Plan::new(self, self.agent(request.agent)?, target, Hints::default());
        Ok(match plan {
            Ok(plan) => plan.decide(request, &self.settings().limits),
            Err(reason) => Decision::unlisted(reason.into()),
        })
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
