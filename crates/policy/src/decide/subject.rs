//! Which tools the preset judges, and by which of their arguments.

use super::host::declaration;
use super::plan::Plan;
use crate::model::declaration::{Does, Language};
use crate::preset::Subject;
use crate::{Agent, Connection, Policy, Target};

impl Plan {
    pub(super) fn add_subject(&mut self, policy: &Policy, agent: Option<&Agent>) {
        let target = &self.names.target;
        let (server, tool) = (target.server().unwrap_or_default(), target.tool());
        let is_host = matches!(target, Target::Host(_));
        let own = match target {
            Target::Host(_) => Some(declaration(policy, tool).value),
            Target::Custom(name) => policy
                .tools()
                .get(&**name)
                .map(|tool| tool.declaration.clone()),
            _ => None,
        };
        let entries = || policy.entries(agent, server).map(|(_, entry)| entry);
        let declared = entries().filter_map(|entry| Some(&entry.behaviour.find(tool)?.value));
        let arguments: Vec<String> = own
            .iter()
            .chain(declared)
            .flat_map(|it| it.paths.clone())
            .collect();

        let inspector = self.behaviour.word.inspector();
        let shell = inspector.filter(|it| matches!(it.language, Language::Shell(_)));
        // A person's own word that a host's tool destroys is left to the rows.
        let is_redeclared = is_host
            && policy
                .0
                .host_tools
                .find(tool)
                .is_some_and(|it| matches!(it.value.does, Some(Does::Always(_))));
        let is_described =
            self.behaviour.word.by_operator || entries().any(|entry| entry.tools.is_some());
        let is_remote = match target {
            // Your own code runs it, on any machine.
            Target::Custom(_) => true,
            _ => policy
                .servers()
                .get(server)
                .is_some_and(|it| !matches!(it.connection, Ok(Connection::Stdio { .. }))),
        };
        self.subject = match (shell, target) {
            (Some(inspector), _) => Some(Subject::Shell(inspector.argument.clone())),
            _ if !arguments.is_empty() => Some(Subject::Paths {
                arguments,
                is_remote,
            }),
            (_, Target::Host(_)) => Subject::of_host_tool(tool),
            (_, Target::Server { .. })
                if !is_described && !policy.servers().contains_key(server) =>
            {
                Some(Subject::Hooked)
            }
            _ => None,
        };
        // A server's shell may run on any machine.
        let is_judged = self.subject.is_some() && (is_host || shell.is_none());
        self.preset = policy.0.preset.clone().filter(|_| is_judged);
        let has_other_inspector = inspector.is_some() && shell.is_none();
        self.is_left_to_preset =
            self.preset.is_some() && !is_redeclared && !has_other_inspector && !is_remote;
    }

    /// For a call that a hook sees, and that no gate will.
    pub(super) fn seen_by_hook(mut self, policy: &Policy, agent: Option<&Agent>) -> Self {
        let Target::Server { server, .. } = &self.names.target else {
            return self;
        };
        let is_listed = policy
            .entries(agent, server)
            .any(|(_, entry)| entry.tools.is_some());
        if self.subject.is_none() && !is_listed && !self.behaviour.word.by_operator {
            self.subject = Some(Subject::Hooked);
            self.preset = policy.0.preset.clone();
        }
        self
    }
}
