//! A policy bound to its servers' tool lists.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use askfirst_effects::shell::reach::{Access, Start, path_use, tidy};
use indexmap::IndexMap;

use crate::decide::admit::absent;
use crate::decide::host::{HOST, HOST_TOOLS};
use crate::preset::Nowhere;
use crate::view::View;
use crate::{
    Agent, Asking, Decision, Facts, Machine, Offer, Policy, Query, Request, Survey, Target,
    ToolDef, UnknownAgent,
};

/// Tool lists by server name. A server that is missing offers nothing, and checks that need its list are skipped.
pub type Catalogs = IndexMap<String, Catalog>;

#[derive(Debug, Clone, Default)]
pub struct Catalog {
    pub tools: Vec<Arc<ToolDef>>,
    /// Tools that already hold their names: in a collision, one of these beats one that is not.
    pub pinned: HashSet<String>,
    /// Tools that `on_change: hide` holds back.
    pub withheld: HashSet<String>,
}

impl From<Vec<ToolDef>> for Catalog {
    fn from(tools: Vec<ToolDef>) -> Self {
        Self {
            tools: tools.into_iter().map(Arc::new).collect(),
            ..Self::default()
        }
    }
}

/// Immutable. Each agent's index, and each tool's plan, is built when first needed.
pub struct Workspace {
    policy: Policy,
    catalogs: Catalogs,
    alone: OnceLock<View>,
    /// In the order of the policy's agents.
    views: Vec<OnceLock<View>>,
}

impl Workspace {
    /// Cheap. [`Workspace::errors`] says whether the policy is fit to use with these tools.
    pub fn bind(policy: Policy, catalogs: Catalogs) -> Self {
        Self {
            views: policy.agents().iter().map(|_| OnceLock::new()).collect(),
            alone: OnceLock::new(),
            policy,
            catalogs,
        }
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    pub fn catalogs(&self) -> &Catalogs {
        &self.catalogs
    }

    /// A [`Target::BuiltIn`] is decided like any tool; a door other than sessions must treat it as unknown.
    pub fn decide(&self, request: &Request) -> Result<Decision, UnknownAgent> {
        let agent = self.policy.agent(request.agent)?;
        let view = self.view(agent);
        Ok(match view.plan(&self.policy, agent, request.tool) {
            Ok(plan) => plan.decide(request, &self.policy.settings().limits),
            Err(Some(reason)) => Decision::unlisted(reason),
            Err(None) => {
                let mut text = "no server or custom tool has this name".to_owned();
                if HOST_TOOLS.contains(&request.tool) {
                    text = format!("{text}; a coding agent's own is {HOST}/{}", request.tool);
                }
                Decision::unlisted(absent(&self.policy.0.tree.at, text).into())
            }
        })
    }

    /// As [`Workspace::decide`], for `askfirst decide` and `tests`, which can also name a coding agent's own tool:
    /// as `host/NAME` or, in a policy with `host_tools`, by a name that no other tool has.
    /// Paths are judged by their names alone, so the answer is the same on every machine.
    pub fn explain(&self, query: &Query) -> Result<Decision, UnknownAgent> {
        self.explain_on(query, &Nowhere, Nowhere::PROJECT)
    }

    /// As [`Workspace::explain`], with the files of `machine`. `folder` stands in for a missing `cwd`.
    pub fn explain_on(
        &self,
        query: &Query,
        machine: &dyn Machine,
        folder: &str,
    ) -> Result<Decision, UnknownAgent> {
        let given = query.cwd.as_deref().unwrap_or(".");
        let start = Start {
            machine,
            folder,
            is_own: &|_| false,
        };
        let mut facts = Facts {
            folder: Some(tidy(&path_use(given, Access::List, start).path)),
            flow: query.flow.unwrap_or_default(),
            preview: query.preview.as_ref().map(|json| json.get().to_owned()),
            ..Facts::default()
        };
        let request = query.request();
        let Some(tool) = self.host_tool(self.policy.agent(request.agent)?, request.tool) else {
            facts.survey = self.survey(&request.with_facts(&facts), machine);
            return self.decide(&request.with_facts(&facts));
        };
        let request = Request { tool, ..request };
        facts.survey = self
            .policy
            .survey_host(None, &request.with_facts(&facts), machine);
        self.policy.decide_host(None, &request.with_facts(&facts))
    }

    /// What the call reaches on `machine`, for `Facts::survey`. `None` where this policy would not look.
    pub fn survey(&self, request: &Request, machine: &dyn Machine) -> Option<Survey> {
        let agent = self.policy.agent(request.agent).ok()?;
        let plan = self
            .view(agent)
            .plan(&self.policy, agent, request.tool)
            .ok()?;
        plan.survey(request, &self.policy.settings().limits, machine)
    }

    /// In the order of the file and of each server's list.
    pub fn offered(
        &self,
        agent: Option<&str>,
        roles: &[String],
    ) -> Result<Vec<Offer>, UnknownAgent> {
        let mut offers = self.offered_in_session(agent, roles)?;
        offers.retain(|offer| !matches!(offer.target, Target::BuiltIn(_)));
        Ok(offers)
    }

    /// As [`Workspace::offered`], and then the agent's built-in tools.
    pub fn offered_in_session(
        &self,
        agent: Option<&str>,
        roles: &[String],
    ) -> Result<Vec<Offer>, UnknownAgent> {
        let agent = self.policy.agent(agent)?;
        let request = Request {
            roles,
            ..Request::default()
        };
        let offers = self
            .view(agent)
            .plans(&self.policy, agent)
            .map(|(bound, plan)| Offer {
                name: plan.names.seen.clone(),
                target: plan.names.target.clone(),
                def: bound.def.clone(),
                description: plan.description.clone(),
                direct: plan.direct,
                decision: plan.imagine(&request, &self.policy.settings().limits),
                asking: bound.asking(plan),
            });
        Ok(offers.filter(|offer| offer.decision.listed).collect())
    }

    /// Whether any call of this agent, outside sessions, can wait for a person.
    pub fn can_ask(&self, agent: Option<&str>) -> Result<bool, UnknownAgent> {
        let agent = self.policy.agent(agent)?;
        Ok(self
            .view(agent)
            .plans(&self.policy, agent)
            .any(|(bound, plan)| {
                !matches!(plan.names.target, Target::BuiltIn(_))
                    && matches!(bound.asking(plan), Asking::Always | Asking::ByArguments)
            }))
    }

    /// The name under which an agent has a server's tool.
    pub fn name_of(&self, agent: Option<&str>, server: &str, tool: &str) -> Option<Arc<str>> {
        let agent = self.policy.agent(agent).ok()?;
        self.view(agent).name_of(&self.policy, agent, server, tool)
    }

    /// The definition behind a name that an agent sees.
    pub fn definition(&self, agent: Option<&str>, name: &str) -> Option<&Arc<ToolDef>> {
        let view = self.view(self.policy.agent(agent).ok()?);
        view.tools.get(name).map(|bound| &bound.def)
    }

    pub(crate) fn view(&self, agent: Option<&Agent>) -> &View {
        let index = agent.and_then(|agent| self.policy.agents().get_index_of(&agent.name));
        let cell = index
            .and_then(|index| self.views.get(index))
            .unwrap_or(&self.alone);
        cell.get_or_init(|| View::new(&self.policy, agent, &self.catalogs))
    }

    pub(crate) fn host_tool<'a>(&self, agent: Option<&Agent>, name: &'a str) -> Option<&'a str> {
        let qualified = name.split_once('/').filter(|(server, _)| *server == HOST);
        let bare = HOST_TOOLS.contains(&name) && self.policy.is_for_hooks();
        let tool = qualified.map(|(_, tool)| tool).or(bare.then_some(name));
        tool.filter(|_| !self.view(agent).knows(name))
    }

    /// Whether the list of every server that an agent holds is at hand, and no part of the policy is out of use.
    pub(crate) fn is_complete(&self, agent: Option<&Agent>) -> bool {
        let mut servers = self.policy.servers_of(agent);
        self.policy.0.lacks.is_empty() && servers.all(|it| self.catalogs.contains_key(&it.name))
    }
}

impl std::fmt::Debug for Workspace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Workspace").field(&self.policy).finish()
    }
}
