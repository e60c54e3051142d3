//! The rows and rules of the workspace or of one agent.

use std::sync::Arc;

use super::budget::{Charge, Max};
use super::entry::Approvers;
use super::rules::Rules;
use crate::condition::Condition;
use crate::decide::flow::FlowRow;
use crate::file::Node;
use crate::file::expand::Reader;
use crate::pattern::{Item, Patterns};
use crate::{Finding, Pattern, Place, Reason, Verdict};

#[derive(Debug, Clone, Default)]
pub(crate) struct Layer {
    /// `None` for the workspace.
    pub agent: Option<String>,
    pub rows: Rows,
    pub tool_answers: Patterns<Verdict>,
    pub require_approval: Patterns,
    pub deny: Patterns,
    pub rules: Rules,
    /// For an ask that names none.
    pub approvers: Option<Arc<Approvers>>,
}

/// Each row that is set, as the reason that it gives.
#[derive(Debug, Clone, Default)]
pub(crate) struct Rows {
    pub destructive: Option<Arc<Reason>>,
    pub open_world: Option<Arc<Reason>>,
    pub undeclared: Option<Arc<Reason>>,
    pub unknown: Option<Arc<Reason>>,
    pub default: Option<Arc<Reason>>,
    pub leaking: Option<Arc<Reason>>,
    pub after_untrusted: Option<Arc<Reason>>,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub name: String,
    pub tools: Option<Patterns>,
    pub when: Option<Condition>,
    pub commands: Option<Patterns>,
    pub then: Then,
    /// The rows that it approves in spite of.
    pub despite: Vec<FlowRow>,
    /// What it says when it holds.
    pub reason: Arc<Reason>,
    pub of_workspace: bool,
}

#[derive(Debug)]
pub(crate) enum Then {
    Tighten,
    Approve(Arc<ApproveRule>),
}

/// A `then: approve` rule.
#[derive(Debug, Clone)]
pub struct ApproveRule {
    pub name: String,
    /// Its scope and name, so that its count outlives edits to the file.
    pub key: String,
    pub max: Option<Max>,
    /// In a decision, what that call takes from `max`.
    pub charge: Charge,
    pub at: Place,
}

impl Layer {
    pub fn read(holder: &Node, agent: Option<&str>, reader: &mut Reader) -> Self {
        let approvals = agent.map_or_else(|| holder.get("approvals"), |_| Some(holder));
        let mut layer = Self {
            approvers: approvals.and_then(Approvers::read),
            agent: agent.map(str::to_owned),
            ..Self::default()
        };
        let rules = holder.items_of("rules").iter();
        layer.rules = rules.filter_map(|node| layer.rule(node, reader)).collect();
        let key = agent.map_or("tool_policy_defaults", |_| "tool_policy");
        let Some(node) = holder.get(key) else {
            return layer;
        };
        let row = |name| {
            let row = node.get(name)?;
            let answer = Verdict::from_word(row.as_str());
            let text = format!("{} sets {name}: {answer}", layer.owner());
            Some(Reason::says(answer, &row.at, format!("row:{name}"), text).into())
        };
        layer.rows = Rows {
            destructive: row("destructive"),
            open_world: row("open_world"),
            undeclared: row("undeclared"),
            unknown: row("unknown"),
            default: row("default"),
            leaking: FlowRow::Leaking.read(node, &layer.owner()),
            after_untrusted: FlowRow::AfterUntrusted.read(node, &layer.owner()),
        };
        let tool_answer = |(key, answer): (&str, &Node)| {
            Some(Item {
                pattern: Pattern::new(key.strip_prefix("tool:")?),
                at: answer.at.clone(),
                value: Verdict::from_word(answer.as_str()),
            })
        };
        layer.tool_answers = node.members().filter_map(tool_answer).collect();
        layer.require_approval = node.patterns("require_approval");
        layer.deny = node.patterns("deny");
        layer
    }

    pub fn owner(&self) -> String {
        (self.agent.as_ref()).map_or("the workspace".into(), |name| format!("agent `{name}`"))
    }

    /// The start of the key of a reason given here.
    pub fn scope(&self) -> String {
        (self.agent.as_ref()).map_or("workspace".into(), |name| format!("agent:{name}"))
    }

    /// Every name and pattern of a tool in it, and whether it can only tighten.
    pub fn patterns(&self) -> impl Iterator<Item = (&Pattern, &Place, bool)> {
        let answers = self.tool_answers.iter();
        let answers = answers.map(|item| (&item.pattern, &item.at, item.value != Verdict::Allow));
        let lists = self.require_approval.placed().chain(self.deny.placed());
        let rules = self.rules.iter().flat_map(|rule| {
            let tools = rule.tools.iter().flat_map(Patterns::placed);
            tools.map(|(pattern, at)| (pattern, at, rule.tightens()))
        });
        answers
            .chain(lists.map(|(pattern, at)| (pattern, at, true)))
            .chain(rules)
    }

    pub fn rule(&self, node: &Node, reader: &mut Reader) -> Option<Arc<Rule>> {
        let word = node.text("then")?;
        for (key, only) in [
            ("approvers", "ask"),
            ("expires", "ask"),
            ("max", "approve"),
            ("despite", "approve"),
        ] {
            if let Some(value) = node.get(key).filter(|_| word != only) {
                let message = format!("`{key}` goes only with `then: {only}`");
                reader.report(Finding::error("rule.invalid", &value.at, message));
            }
        }
        let when = match node.get("when") {
            Some(when) => Some(Condition::compile(when.placed_text(), reader.findings)?),
            None => None,
        };
        let conditions = ["tool", "command", "when"].iter();
        let conditions =
            conditions.filter_map(|key| Some(format!("{key} {}", node.texts(key)?.join(", "))));
        let conditions = conditions.collect::<Vec<_>>().join("; ");
        let name = node.text("name").unwrap_or_else(|| conditions.clone());
        let key = format!("{}:rule:{name}", self.scope());
        let at = &node.at;
        let (then, reason) = if word == "approve" {
            let max = node.get("max").and_then(|max| Max::read(max, reader));
            let limit = max.as_ref().map(|max| format!(", {max}"));
            let text = format!("rule `{name}` approves it{}", limit.unwrap_or_default());
            let rule = ApproveRule {
                name: name.clone(),
                key,
                max,
                charge: Charge::default(),
                at: at.clone(),
            };
            (Then::Approve(Arc::new(rule)), Reason::note(at, text))
        } else {
            let answer = Verdict::from_word(&word);
            let verb = if answer == Verdict::Deny {
                "denies it"
            } else {
                "asks"
            };
            let told = node.text("reason");
            let suffix = told
                .as_ref()
                .map_or(String::new(), |told| format!(": {told}"));
            let text = format!("rule `{name}` {verb}{suffix}");
            let reason = Reason {
                told,
                approvers: Approvers::read(node),
                expires: node.duration("expires"),
                ..Reason::says(answer, at, format!("{key}:{conditions}"), text).for_people()
            };
            (Then::Tighten, reason)
        };
        let despite = node.texts("despite").unwrap_or_default();
        let is_named = |row: &FlowRow| despite.iter().any(|name| name == row.name());
        Some(Arc::new(Rule {
            despite: FlowRow::ALL.into_iter().filter(is_named).collect(),
            name,
            tools: node.get("tool").map(|_| node.patterns("tool")),
            when,
            commands: node.get("command").map(|_| node.patterns("command")),
            then,
            reason: Arc::new(reason),
            of_workspace: self.agent.is_none(),
        }))
    }
}

impl Rows {
    /// These rows, and those of `below` where these are not set.
    pub fn over(&self, below: &Rows) -> Rows {
        let pick = |own: &Option<Arc<Reason>>, below: &Option<_>| own.clone().or(below.clone());
        Rows {
            destructive: pick(&self.destructive, &below.destructive),
            open_world: pick(&self.open_world, &below.open_world),
            undeclared: pick(&self.undeclared, &below.undeclared),
            unknown: pick(&self.unknown, &below.unknown),
            default: pick(&self.default, &below.default),
            leaking: pick(&self.leaking, &below.leaking),
            after_untrusted: pick(&self.after_untrusted, &below.after_untrusted),
        }
    }

    pub fn of_flow(&self, row: FlowRow) -> Option<&Arc<Reason>> {
        match row {
            FlowRow::Leaking => self.leaking.as_ref(),
            FlowRow::AfterUntrusted => self.after_untrusted.as_ref(),
        }
    }
}

impl Rule {
    pub fn reads(&self, variable: &str) -> bool {
        let max = match &self.then {
            Then::Approve(rule) => rule.max.as_ref(),
            Then::Tighten => None,
        };
        self.when.as_ref().is_some_and(|when| when.reads(variable))
            || max.is_some_and(|max| max.reads(variable))
    }

    pub fn is_conditional(&self) -> bool {
        self.when.is_some() || self.commands.is_some()
    }

    pub fn tightens(&self) -> bool {
        matches!(self.then, Then::Tighten)
    }
}
