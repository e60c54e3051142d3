//! All that can be settled about one tool of one agent before a call's arguments are known.

use std::sync::Arc;

use askfirst_effects::Effect;

use super::admit::{self, Admission, admissions};
use super::declare::{Behaviour, Claims};
use super::flow::FlowUse;
use super::reason::Answerer;
use super::terms::Defaults;
use crate::model::declaration::{Declaration, Does};
use crate::model::entry::Asks;
use crate::model::layer::{Layer, Rows, Rule};
use crate::pattern::{Item, Patterns};
use crate::preset::{Subject, Zones};
use crate::{
    Agent, BuiltIn, Confirm, Hints, Pattern, Place, Placed, Policy, Reason, Target, Verdict,
};

#[derive(Debug)]
pub(crate) struct Plan {
    pub names: Names,
    pub hints: Hints,
    pub agent: Option<String>,
    /// The caller needs a role from each.
    pub roles: Vec<Placed<Vec<String>>>,
    pub behaviour: Behaviour,
    pub gates: Vec<Gate>,
    pub direct: bool,
    pub description: Option<String>,
    pub confirm: Option<Arc<Confirm>>,
    pub by_pattern: bool,
    pub tool_answer: Option<Arc<Reason>>,
    pub rows: Rows,
    /// From `require_approval` and `deny`.
    pub lists: Vec<Arc<Reason>>,
    pub rules: Vec<Arc<Rule>>,
    pub defaults: Defaults,
    pub no_approver: Option<Arc<Reason>>,
    /// Where its arguments name commands and files.
    pub subject: Option<Subject>,
    /// Where the policy turns on the preset, if that judges this tool.
    pub preset: Option<Place>,
    /// The preset stands in for the asks of the `destructive` and `unknown` rows.
    pub is_left_to_preset: bool,
    pub zones: Arc<Zones>,
    /// Of the policy as a whole.
    pub decides_by_flow: bool,
}

#[derive(Debug)]
pub(crate) enum Gate {
    Confirm(Arc<Reason>),
    ConfirmWhenArgs(Arc<Reason>),
    Cautious {
        reason: Arc<Reason>,
        hinted_safe: bool,
    },
}

/// The names by which steps 3 and 4 know a tool.
#[derive(Debug, Clone)]
pub(crate) struct Names {
    pub seen: Arc<str>,
    pub target: Target,
    qualified: Option<String>,
}

impl Names {
    pub fn new(policy: &Policy, agent: Option<&Agent>, target: Target) -> Self {
        let prefix = target
            .server()
            .map_or("", |server| policy.prefix(agent, server));
        Self {
            seen: format!("{prefix}{}", target.tool()).into(),
            qualified: target
                .server()
                .map(|server| format!("{server}/{}", target.tool())),
            target,
        }
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        [&*self.seen, self.target.tool()]
            .into_iter()
            .chain(self.qualified.as_deref())
    }

    pub fn fit(&self, pattern: &Pattern, tightens: bool) -> bool {
        // A slash loosens only as SERVER/TOOL, or one server could give its tool the name of another's.
        let qualified = self
            .qualified
            .as_ref()
            .filter(|_| pattern.as_str().contains('/'));
        let plain = || pattern.matches(&self.seen) || pattern.matches(self.target.tool());
        pattern.matches(qualified.map_or(&*self.seen, String::as_str)) || (tightens && plain())
    }

    fn fitting<'a, T>(
        &'a self,
        patterns: &'a Patterns<T>,
        tightens: impl Fn(&T) -> bool,
    ) -> impl Iterator<Item = &'a Item<T>> {
        let candidates = self.spellings().flat_map(|name| patterns.fitting(name));
        candidates.filter(move |item| self.fit(&item.pattern, tightens(&item.value)))
    }
}

impl Plan {
    /// Fails with the reason why the agent does not have the tool.
    pub fn new(
        policy: &Policy,
        agent: Option<&Agent>,
        target: Target,
        hints: Hints,
    ) -> Result<Self, Box<Reason>> {
        let admissions = admissions(policy, agent, &target)?;
        let custom = match &target {
            Target::Custom(name) => policy.tools().get(&**name),
            _ => None,
        };
        let behaviour = match (&target, custom) {
            (_, Some(tool)) => Behaviour::of_custom_tool(tool),
            (Target::BuiltIn(tool), _) => built_in(*tool, agent),
            _ => served(policy, agent, &target, hints, &admissions),
        };
        let mut plan = Self {
            names: Names::new(policy, agent, target),
            hints,
            agent: agent.map(|agent| agent.name.clone()),
            roles: agent
                .and_then(|agent| agent.roles.clone())
                .into_iter()
                .collect(),
            behaviour,
            gates: Vec::new(),
            direct: custom.is_some_and(|tool| tool.direct),
            description: None,
            confirm: None,
            by_pattern: false,
            tool_answer: None,
            rows: Rows::default(),
            lists: Vec::new(),
            rules: Vec::new(),
            defaults: Defaults::new(policy, agent),
            no_approver: agent
                .filter(|agent| agent.no_approver)
                .map(|agent| nobody(&agent.at)),
            subject: None,
            preset: None,
            is_left_to_preset: false,
            zones: policy.0.zones.clone(),
            decides_by_flow: policy.flow_use() == FlowUse::Decides,
        };
        plan.add_subject(policy, agent);
        if let Some(asks) = custom.and_then(|tool| tool.confirm.as_ref()) {
            plan.add_confirm(&policy.0.layer, &asks.at, Some(asks));
        }
        for (layer, admission) in &admissions {
            plan.add_entry(layer, admission, hints);
        }
        for layer in policy.layers(agent) {
            plan.add_layer(layer);
        }
        Ok(plan)
    }

    /// The first list of roles of which the caller has none.
    pub fn unmet_roles(&self, caller: &[String]) -> Option<&Placed<Vec<String>>> {
        self.roles
            .iter()
            .find(|roles| !roles.iter().any(|role| caller.contains(role)))
    }

    fn add_entry(&mut self, layer: &Layer, admission: &Admission, hints: Hints) {
        self.direct |= admission.direct;
        self.by_pattern |= admission.by_pattern;
        if let Some(listed) = admission.listed {
            self.roles.extend(listed.roles.clone());
            self.description = listed.description.clone().or(self.description.take());
        }
        let asks = |key: &str, text: &str| {
            Arc::new(Reason::says(
                Verdict::Ask,
                admission.at,
                format!("{}:{key}", layer.scope()),
                text,
            ))
        };
        match admission.gate {
            admit::Gate::Runs => {}
            admit::Gate::Confirm(asks) => self.add_confirm(layer, admission.at, asks),
            admit::Gate::ConfirmWhenArgs => {
                let reason = asks(
                    "confirm_when_args",
                    "its entry asks whenever it has arguments",
                );
                self.gates.push(Gate::ConfirmWhenArgs(reason));
            }
            admit::Gate::Cautious => self.gates.push(Gate::Cautious {
                reason: asks(
                    "cautious",
                    "its entry asks about whatever is not known to be a read",
                ),
                hinted_safe: hints.read_only == Some(true) && hints.destructive != Some(true),
            }),
        }
    }

    fn add_confirm(&mut self, layer: &Layer, at: &Place, asks: Option<&Asks>) {
        let key = format!("{}:confirm", layer.scope());
        let mut reason = Reason::says(Verdict::Ask, at, key, "its entry says `confirm`");
        if let Some(approvers) = asks.and_then(|asks| asks.approvers.clone()) {
            reason = reason.for_people();
            reason.approvers = Some(approvers);
        }
        self.gates.push(Gate::Confirm(reason.into()));
        // An agent's card replaces the workspace's, but never takes a preview away.
        if let Some(card) = asks.and_then(|asks| asks.card.as_ref())
            && (card.preview.is_some() || self.confirm.as_ref().is_none_or(|c| c.preview.is_none()))
        {
            let is_the_workspaces = |it: &Arc<Confirm>| {
                it.preview == card.preview && it.preview_args == card.preview_args
            };
            let of_agent =
                layer.agent.is_some() && !self.confirm.as_ref().is_some_and(is_the_workspaces);
            self.confirm = Some(Arc::new(Confirm {
                of_agent,
                ..card.clone()
            }));
        }
    }

    fn add_layer(&mut self, layer: &Layer) {
        let names = &self.names;
        self.rows = layer.rows.over(&self.rows);
        let answers = names.fitting(&layer.tool_answers, |answer| *answer != Verdict::Allow);
        if let Some(Item { pattern, at, value }) = answers.max_by_key(|item| item.value) {
            let text = format!("{} sets tool:{pattern}: {value}", layer.owner());
            self.tool_answer = Some(Reason::says(*value, at, "tool", text).into());
        }
        for (key, list, answer) in [
            ("require_approval", &layer.require_approval, Verdict::Ask),
            ("deny", &layer.deny, Verdict::Deny),
        ] {
            if let Some(item) = names.fitting(list, |()| true).next() {
                let text = format!("{} has `{}` in its {key} list", layer.owner(), item.pattern);
                let mut reason =
                    Reason::says(answer, &item.at, format!("{}:{key}", layer.scope()), text);
                if layer.agent.is_none() {
                    reason.answerer = Answerer::WorkspaceRules;
                }
                self.lists.push(reason.into());
            }
        }
        let applies = |rule: &&Arc<Rule>| {
            let fits = |tools| names.fitting(tools, |()| rule.tightens()).next().is_some();
            rule.tools.as_ref().is_none_or(fits)
        };
        self.rules
            .extend(layer.rules.about(names).filter(applies).cloned());
    }
}

pub(crate) fn nobody(at: &Place) -> Arc<Reason> {
    let text = "it needs a person's approval, and nobody can answer here";
    Reason::says(Verdict::Deny, at, "no_approver", text).into()
}

fn served(
    policy: &Policy,
    agent: Option<&Agent>,
    target: &Target,
    hints: Hints,
    admissions: &[(&Layer, Admission)],
) -> Behaviour {
    let entries = policy
        .entries(agent, target.server().unwrap_or_default())
        .map(|(_, entry)| entry);
    let host =
        matches!(target, Target::Host(_)).then(|| super::host::declaration(policy, target.tool()));
    let declared = entries
        .clone()
        .filter_map(|entry| entry.behaviour.find(target.tool()));
    let of_host = host
        .iter()
        .flat_map(|_| policy.0.host_tools.fitting(target.tool()));
    let of_host = of_host.filter_map(|item| item.value.returns).take(1);
    let returns = entries
        .clone()
        .filter_map(|entry| entry.returns_of(target.tool()));
    Behaviour::of_server_tool(&Claims {
        has_notes: entries.clone().any(|entry| entry.has_notes),
        returns: of_host.chain(returns).reduce(|all, more| all | more),
        declarations: host.iter().chain(declared).collect(),
        reads: admissions
            .iter()
            .filter_map(|(_, admission)| admission.reads)
            .collect(),
        hints,
        trusted: entries.clone().rev().find_map(|entry| entry.trust) == Some(true),
        server_at: entries
            .clone()
            .next()
            .map_or(&Place::built_in(), |entry| &entry.at),
    })
}

/// Starting a helper or a member counts as a read, since each call that they make is decided in turn.
fn built_in(tool: BuiltIn, agent: Option<&Agent>) -> Behaviour {
    let memory = tool == BuiltIn::Remember;
    let does = if memory { Effect::Write } else { Effect::Read };
    let at = agent.map_or_else(Place::built_in, |agent| agent.at.clone());
    Behaviour::declared(&Declaration {
        memory,
        ..Declaration::of(Some(Does::Always(does)), at)
    })
}
