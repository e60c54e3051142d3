//! One agent's tools, by the names that it sees.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use serde_json::json;

use crate::decide::admit::{absent, admissions};
use crate::decide::plan::{Names, Plan};
use crate::{Agent, Asking, BuiltIn, Catalogs, Place, Policy, Reason, Target, ToolDef};

#[derive(Default)]
pub(crate) struct View {
    pub tools: IndexMap<Arc<str>, Bound>,
    /// Why a tool that exists is not there for this agent.
    absent: HashMap<Arc<str>, Arc<Reason>>,
    /// Each tool that lost its name to another.
    pub displaced: Vec<Bound>,
    /// The names of tools that their server lists but the agent does not get, for finding previews.
    unadmitted: HashSet<Target>,
}

pub(crate) struct Bound {
    pub names: Names,
    pub def: Arc<ToolDef>,
    /// Where its server or its definition stands.
    pub at: Place,
    pinned: bool,
    withheld: bool,
    plan: OnceLock<Result<Box<Plan>, Arc<Reason>>>,
    asking: OnceLock<Asking>,
}

impl View {
    pub fn new(policy: &Policy, agent: Option<&Agent>, catalogs: &Catalogs) -> Self {
        let bound = |target, def: &Arc<ToolDef>, at: &Place, pinned, withheld| Bound {
            names: Names::new(policy, agent, target),
            def: def.clone(),
            at: at.clone(),
            pinned,
            withheld,
            plan: OnceLock::new(),
            asking: OnceLock::new(),
        };
        let mut all = Vec::new();
        for server in policy.servers().values() {
            let Some(catalog) = catalogs.get(&server.name) else {
                continue;
            };
            let name = Arc::<str>::from(server.name.as_str());
            all.extend(catalog.tools.iter().map(|def| {
                let (server_name, tool) = (name.clone(), def.name.as_str().into());
                let target = Target::Server {
                    server: server_name,
                    tool,
                };
                let has = |set: &HashSet<String>| set.contains(&def.name);
                bound(
                    target,
                    def,
                    &server.at,
                    has(&catalog.pinned),
                    has(&catalog.withheld),
                )
            }));
        }
        // A custom tool is as old as any pin, so a tool that a server adds later cannot take its name.
        let pinned = all.iter().any(|tool| tool.pinned);
        all.extend(policy.tools().iter().map(|(name, tool)| {
            bound(
                Target::Custom(name.as_str().into()),
                &tool.def,
                &tool.declaration.at,
                pinned,
                false,
            )
        }));
        all.sort_by_key(|tool| tool.at.span.start);
        if let Some(agent) = agent {
            let tools = built_ins(agent);
            all.extend(
                tools
                    .map(|(tool, def)| bound(Target::BuiltIn(tool), &def, &agent.at, false, false)),
            );
        }
        let mut view = Self::default();
        for tool in all {
            view.add(policy, agent, tool);
        }
        view
    }

    /// `Err(None)` where no tool has the name.
    pub fn plan(
        &self,
        policy: &Policy,
        agent: Option<&Agent>,
        name: &str,
    ) -> Result<&Plan, Option<Arc<Reason>>> {
        match self.tools.get(name) {
            Some(bound) => self.plan_of(policy, agent, bound).map_err(Some),
            None => Err(self.absent.get(name).cloned()),
        }
    }

    pub fn plans<'a>(
        &'a self,
        policy: &'a Policy,
        agent: Option<&'a Agent>,
    ) -> impl Iterator<Item = (&'a Bound, &'a Plan)> {
        (self.tools.values())
            .filter_map(move |bound| Some((bound, self.plan_of(policy, agent, bound).ok()?)))
    }

    pub fn knows(&self, name: &str) -> bool {
        self.tools.contains_key(name) || self.absent.contains_key(name)
    }

    pub fn name_of(
        &self,
        policy: &Policy,
        agent: Option<&Agent>,
        server: &str,
        tool: &str,
    ) -> Option<Arc<str>> {
        let names = &self
            .tools
            .get(&*format!("{}{tool}", policy.prefix(agent, server)))?
            .names;
        (names.target.server() == Some(server)).then(|| names.seen.clone())
    }

    /// The name that the agent sees for a reference written in `server`'s entry, or outside any.
    /// `None` where it means a tool that the agent does not get.
    pub fn resolve(
        &self,
        policy: &Policy,
        agent: Option<&Agent>,
        server: Option<&str>,
        name: &str,
    ) -> Option<Arc<str>> {
        let own = server
            .map(|server| (server, name))
            .into_iter()
            .chain(name.split_once('/'));
        for (server, tool) in own {
            let found = self.name_of(policy, agent, server, tool);
            let target = Target::served(server, tool);
            if found.is_some() || self.unadmitted.contains(&target) {
                return found;
            }
        }
        self.tools.get(name).map(|bound| bound.names.seen.clone())
    }

    fn plan_of<'a>(
        &self,
        policy: &Policy,
        agent: Option<&Agent>,
        bound: &'a Bound,
    ) -> Result<&'a Plan, Arc<Reason>> {
        let build = || {
            if bound.withheld {
                let text = "it is new or changed, and `on_change: hide` holds it back until it is accepted";
                return Err(absent(&bound.at, text).into());
            }
            let target = &bound.names.target;
            let mut plan = Plan::new(policy, agent, target.clone(), bound.def.hints)?;
            if let Some(preview) = plan
                .confirm
                .as_mut()
                .and_then(|c| Arc::make_mut(c).preview.as_mut())
            {
                // A preview that is not there must fail, and never run another server's tool of that name.
                *preview = match self.resolve(policy, agent, target.server(), preview) {
                    Some(seen) => seen.to_string(),
                    None => format!("{preview} (not available)"),
                };
            }
            Ok(Box::new(plan))
        };
        bound.plan.get_or_init(build).as_deref().map_err(Arc::clone)
    }

    fn add(&mut self, policy: &Policy, agent: Option<&Agent>, tool: Bound) {
        let name = tool.names.seen.clone();
        if let Err(reason) = admissions(policy, agent, &tool.names.target) {
            self.absent.insert(name, reason.into());
            self.unadmitted.insert(tool.names.target);
            return;
        }
        let loser = match self.tools.get_mut(&name) {
            None => return drop(self.tools.insert(name, tool)),
            Some(holder) if holder.names.target == tool.names.target => {
                return holder.also(&tool.def);
            }
            Some(holder) if tool.pinned && !holder.pinned => std::mem::replace(holder, tool),
            Some(_) => tool,
        };
        self.unadmitted.insert(loser.names.target.clone());
        self.displaced.push(loser);
    }
}

impl Bound {
    pub fn asking(&self, plan: &Plan) -> Asking {
        *self.asking.get_or_init(|| plan.asking())
    }

    /// A server that lists one name twice is held to the riskier hints of the two.
    fn also(&mut self, twin: &ToolDef) {
        let hints = &mut Arc::make_mut(&mut self.def).hints;
        hints.read_only = hints.read_only.min(twin.hints.read_only);
        hints.idempotent = hints.idempotent.min(twin.hints.idempotent);
        hints.destructive = hints.destructive.max(twin.hints.destructive);
        hints.open_world = hints.open_world.max(twin.hints.open_world);
    }
}

fn built_ins(agent: &Agent) -> impl Iterator<Item = (BuiltIn, Arc<ToolDef>)> {
    let text = json!({"type": "string"});
    let member = json!({"type": "string", "enum": agent.members});
    let tools = [
        (
            agent.memory,
            BuiltIn::Remember,
            "Save a note about this person for later conversations.",
            json!({"text": text}),
        ),
        (
            agent.memory,
            BuiltIn::Recall,
            "Read the notes saved about this person.",
            json!({}),
        ),
        (
            agent.subtasks,
            BuiltIn::SpawnSubtask,
            "Give a self-contained task to a helper, and get its report.",
            json!({"task": text}),
        ),
        (
            !agent.members.is_empty(),
            BuiltIn::Delegate,
            "Give a task to a member of your team, and get its report.",
            json!({"member": member, "task": text}),
        ),
    ];
    tools
        .into_iter()
        .filter(|(held, ..)| *held)
        .filter_map(|(_, tool, description, properties)| {
            let required: Vec<_> = properties.as_object()?.keys().collect();
            let schema = json!({"type": "object", "properties": properties, "required": required});
            Some((
                tool,
                Arc::new(ToolDef::describe(tool.name(), description, &schema).ok()?),
            ))
        })
}
