//! A loaded policy.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::decide::flow::FlowUse;
use crate::decide::host::HOST;
use crate::file::expand::{Env, Reader};
use crate::file::lacks::{self, Lack};
use crate::file::{self, Node, document};
use crate::finding::sorted;
use crate::model::declaration::Declaration;
use crate::model::entry::Entry;
use crate::model::layer::Layer;
use crate::pattern::Patterns;
use crate::preset::Zones;
use crate::{
    Agent, Catalogs, CustomTool, Finding, Server, Settings, UnknownAgent, Workspace, check, seed,
};

/// A policy with no error that can be seen without its servers' tool lists. Cheap to clone.
#[derive(Clone)]
pub struct Policy(pub(crate) Arc<Parts>);

/// A policy that may hold errors. It can be checked, but cannot decide.
pub struct Candidate(Policy);

#[derive(Clone)]
pub(crate) struct Parts {
    /// In an unpacked policy it lacks the workspace's rules, which only `layer` and `document` have.
    pub tree: Node,
    pub document: OnceLock<String>,
    pub settings: Settings,
    pub servers: IndexMap<String, Server>,
    /// The workspace's entries. A server that stands only under agents has none.
    pub entries: IndexMap<String, Entry>,
    pub tools: IndexMap<String, CustomTool>,
    pub agents: IndexMap<String, Agent>,
    pub layer: Layer,
    pub host_tools: Patterns<Declaration>,
    /// Where `presets` names `coding`.
    pub preset: Option<crate::Place>,
    pub zones: Arc<Zones>,
    pub flow_use: OnceLock<FlowUse>,
    /// What reading the text found.
    pub findings: Vec<Finding>,
    /// What a stored document names that the file does not supply, which only `document` has.
    pub lacks: Vec<Lack>,
    /// The variables that the text names, for reading it again with another document.
    variables: IndexMap<String, Option<String>>,
}

impl Policy {
    /// `name` is what places are called by. On failure, the findings include the warnings.
    pub fn load(name: &str, text: &str, env: Env) -> Result<Self, Vec<Finding>> {
        Candidate::read(name, text, env).accept()
    }

    /// No servers, and nothing asks.
    pub fn empty() -> Self {
        Self::build(
            Node::empty_map(crate::Place::built_in()),
            &|_| None,
            Vec::new(),
        )
    }

    /// One stdio server, whose tools ask unless it hints that they only read. Nothing in the words is expanded.
    pub fn wrapping(server: &str, command: &str, args: &[String]) -> Result<Self, Vec<Finding>> {
        let plain = |word: &str| word.replace("${", "$${");
        let args: Vec<_> = args.iter().map(|arg| plain(arg)).collect();
        let file =
            json!({"servers": {server: {"command": plain(command), "args": args, "tools": {}}}});
        Self::load("command line", &file.to_string(), &|_| None)
    }

    pub fn name(&self) -> &str {
        self.0.tree.at.file()
    }

    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// Every server, those that stand only under an agent too.
    pub fn servers(&self) -> &IndexMap<String, Server> {
        &self.0.servers
    }

    pub fn tools(&self) -> &IndexMap<String, CustomTool> {
        &self.0.tools
    }

    pub fn agents(&self) -> &IndexMap<String, Agent> {
        &self.0.agents
    }

    /// `None` stands for the workspace alone.
    pub fn agent(&self, name: Option<&str>) -> Result<Option<&Agent>, UnknownAgent> {
        let find = |name: &str| {
            self.0
                .agents
                .get(name)
                .ok_or_else(|| UnknownAgent(name.to_owned()))
        };
        name.map(find).transpose()
    }

    /// The servers that an agent, or the workspace alone, holds.
    pub fn servers_of<'a>(&'a self, agent: Option<&'a Agent>) -> impl Iterator<Item = &'a Server> {
        let servers = self.0.servers.values();
        servers.filter(move |server| self.holds(agent, &server.name))
    }

    pub(crate) fn holds(&self, agent: Option<&Agent>, server: &str) -> bool {
        let held = agent.and_then(|agent| agent.servers.as_ref());
        held.unwrap_or(&self.0.entries).contains_key(server)
    }

    /// How long one MCP request of this agent waits.
    pub fn hold(&self, agent: Option<&str>) -> Duration {
        let own = agent.and_then(|name| self.0.agents.get(name)?.hold);
        own.unwrap_or(self.0.settings.approvals.hold)
    }

    /// The codes by which a server says "not for this person". Empty turns the hiding off.
    pub fn denied_on(&self, agent: Option<&str>, server: &str) -> Vec<String> {
        let agent = agent.and_then(|name| self.0.agents.get(name));
        let mut entries = self.entries(agent, server).rev();
        let given = entries.find_map(|(_, entry)| entry.denied_on.clone());
        given.unwrap_or_else(|| vec!["FORBIDDEN".into()])
    }

    /// The policy without connection and machine settings, in canonical spellings.
    pub fn document(&self) -> Value {
        let text = self.0.document.get();
        text.and_then(|text| serde_json::from_str(text).ok())
            .unwrap_or_else(|| document::policy_part(&self.0.tree))
    }

    /// [`Policy::document`] as JSON.
    pub fn document_text(&self) -> &str {
        self.0
            .document
            .get_or_init(|| document::policy_part(&self.0.tree).to_string())
    }

    /// This file's connection and machine settings, with `text` (JSON or YAML) as the policy.
    /// A connection setting in `text` is an error unless it repeats the file's. A server, a model or a request that
    /// needs the file and is not in it is left out of use, with a warning.
    pub fn with_document(&self, name: &str, text: &str) -> Result<Self, Vec<Finding>> {
        let mut findings = Vec::new();
        let tree = file::read(name, text, &mut findings);
        let mut tree = document::graft(tree, &self.0.tree, &mut findings);
        let whole = document::policy_part(&tree);
        let lacks = lacks::take_out(&mut tree, &self.0.tree);
        findings.extend(lacks.iter().map(Lack::warning));
        let env = |name: &str| self.0.variables.get(name)?.clone();
        let parts = Parts {
            document: whole.to_string().into(),
            lacks,
            ..Parts::read(tree, &env, findings)
        };
        Candidate(Self(Arc::new(parts))).accept()
    }

    /// A stored `document` as it rules here: with this file's entry for each server that it leaves out.
    pub fn with_own_servers(&self, document: &str) -> String {
        let Ok(Value::Object(mut whole)) = serde_json::from_str(document) else {
            return document.to_owned();
        };
        let own = self.document();
        let own = own.get("servers").and_then(Value::as_object);
        for (name, entry) in own.into_iter().flatten() {
            if let Value::Object(servers) = whole.entry("servers").or_insert(json!({})) {
                servers.entry(name).or_insert_with(|| entry.clone());
            }
        }
        Value::from(whole).to_string()
    }

    /// An error for each part that is out of use, unless it stood just so in `before`.
    pub fn lacks_beyond(&self, before: &Policy) -> Vec<Finding> {
        let is_new = |lack: &&Lack| !before.0.lacks.iter().any(|old| old.is_same_as(lack));
        let new = self.0.lacks.iter().filter(is_new);
        new.map(|lack| lack.error.clone()).collect()
    }

    /// A server's entries that apply to an agent, the workspace's first.
    pub(crate) fn entries<'a>(
        &'a self,
        agent: Option<&'a Agent>,
        server: &str,
    ) -> impl DoubleEndedIterator<Item = (&'a Layer, &'a Entry)> + Clone + use<'a> {
        let own = agent.and_then(|a| Some((&a.layer, a.servers.as_ref()?.get(server)?)));
        let shared = self
            .0
            .entries
            .get(server)
            .map(|entry| (&self.0.layer, entry));
        shared.into_iter().chain(own)
    }

    pub(crate) fn prefix<'a>(&'a self, agent: Option<&'a Agent>, server: &str) -> &'a str {
        let mut entries = self.entries(agent, server).rev();
        entries
            .find_map(|(_, entry)| entry.prefix.as_deref())
            .unwrap_or_default()
    }

    /// The layers that apply to an agent, the workspace's first.
    pub(crate) fn layers<'a>(
        &'a self,
        agent: Option<&'a Agent>,
    ) -> impl DoubleEndedIterator<Item = &'a Layer> + Clone {
        [&self.0.layer]
            .into_iter()
            .chain(agent.map(|agent| &agent.layer))
    }

    /// The workspace's layer, then each agent's.
    pub(crate) fn all_layers(&self) -> impl Iterator<Item = &Layer> {
        let own = self.0.agents.values().map(|agent| &agent.layer);
        [&self.0.layer].into_iter().chain(own)
    }

    /// The workspace's entries, then each agent's, with their servers' names.
    pub(crate) fn all_entries(&self) -> impl Iterator<Item = (&String, &Entry)> {
        let own = self.0.agents.values().flat_map(|agent| &agent.servers);
        self.0.entries.iter().chain(own.flatten())
    }

    /// Whether it speaks of a coding agent's own tools.
    pub(crate) fn is_for_hooks(&self) -> bool {
        self.0.preset.is_some() || self.0.tree.get("host_tools").is_some()
    }

    /// The workspace alone, then each agent.
    pub(crate) fn scopes(&self) -> impl Iterator<Item = Option<&Agent>> {
        [None].into_iter().chain(self.0.agents.values().map(Some))
    }

    pub(crate) fn build(tree: Node, env: Env, findings: Vec<Finding>) -> Self {
        Self(Arc::new(Parts::read(tree, env, findings)))
    }
}

impl Parts {
    fn read(tree: Node, env: Env, mut findings: Vec<Finding>) -> Self {
        let variables = std::cell::RefCell::new(IndexMap::new());
        let remembering = |name: &str| {
            let value = env(name);
            variables
                .borrow_mut()
                .insert(name.to_owned(), value.clone());
            value
        };
        let reader = &mut Reader {
            env: &remembering,
            findings: &mut findings,
        };
        Self {
            settings: Settings::read(&tree, reader),
            servers: servers(&tree, reader),
            entries: (tree.members_of("servers"))
                .map(|(name, node)| (name.to_owned(), Entry::read(node, reader)))
                .collect(),
            tools: (tree.members_of("tools"))
                .filter_map(|(name, node)| {
                    Some((name.to_owned(), CustomTool::read(name, node, reader)?))
                })
                .collect(),
            agents: (tree.members_of("agents"))
                .map(|(name, node)| (name.to_owned(), Agent::read(name, node, reader)))
                .collect(),
            layer: Layer::read(&tree, None, reader),
            host_tools: tree.by_pattern("host_tools", |n| {
                Declaration::read(n, Some("command"), reader)
            }),
            preset: tree.items_of("presets").first().map(|item| item.at.clone()),
            zones: Zones::read(&tree).into(),
            flow_use: OnceLock::new(),
            tree,
            document: OnceLock::new(),
            findings,
            lacks: Vec::new(),
            variables: variables.into_inner(),
        }
    }
}

impl std::fmt::Debug for Policy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Policy").field(&self.name()).finish()
    }
}

impl Candidate {
    pub fn read(name: &str, text: &str, env: Env) -> Self {
        let mut findings = Vec::new();
        let tree = file::read(name, text, &mut findings);
        Self(Policy::build(tree, env, findings))
    }

    /// The servers whose tool lists [`Candidate::check`] can use.
    pub fn servers(&self) -> &IndexMap<String, Server> {
        self.0.servers()
    }

    /// Every finding. Checks that need the list of a server missing from `catalogs` are left out.
    pub fn check(&self, catalogs: Catalogs) -> Vec<Finding> {
        let mut findings = Workspace::bind(self.0.clone(), catalogs).check();
        findings.extend(seed::note(&self.0));
        findings
    }

    pub fn accept(self) -> Result<Policy, Vec<Finding>> {
        let findings = sorted(check::errors(&Workspace::bind(
            self.0.clone(),
            Catalogs::new(),
        )));
        match findings.iter().any(Finding::is_error) {
            true => Err(findings),
            false => Ok(self.0),
        }
    }
}

/// One name is one server, wherever its connection stands, since pins and catalogs go by that name.
fn servers(tree: &Node, reader: &mut Reader) -> IndexMap<String, Server> {
    let under_agents = tree
        .members_of("agents")
        .flat_map(|(_, agent)| agent.members_of("servers"));
    let everywhere = (tree.members_of("servers").map(|entry| (entry, true)))
        .chain(under_agents.map(|entry| (entry, false)));
    let mut servers = IndexMap::<String, Server>::new();
    for ((name, node), in_workspace) in everywhere {
        let shared = || tree.members_of("servers").map(|(name, _)| name);
        match (Server::read(name, node, reader), servers.get(name)) {
            (Some(server), None) => drop(servers.insert(name.to_owned(), server)),
            (Some(server), Some(first)) if !server.same_as(first) => {
                let message = format!("server `{name}` has another connection at {}", first.at);
                let finding = Finding::error("value.invalid", &node.at, message);
                reader.report(finding.fix("keep one connection, or give this server another name"));
            }
            (None, _) if name != HOST && (in_workspace || !shared().any(|n| n == name)) => {
                let message =
                    format!("server `{name}` has no `command` or `url`, here or in the workspace");
                let finding = Finding::error("ref.unknown", &node.at, message)
                    .fix("give it a `command` or a `url` in the file");
                reader.report(finding.suggest(name, shared().filter(|n| *n != name)));
            }
            _ => {}
        }
    }
    servers
}
