//! What a conversation has read decides what it may send: the rows `leaking` and `after_untrusted`.

use std::sync::Arc;

use askfirst_effects::Effect;
use serde::{Deserialize, Serialize};

use super::evaluate::Traits;
use super::inspect::UNJUDGED;
use super::plan::Plan;
use crate::file::Node;
use crate::model::declaration::Declaration;
use crate::{Labels, Policy, Reason, Risk, Survey, Verdict, Workspace};

const KEY: &str = "flow:";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FlowRow {
    Leaking,
    AfterUntrusted,
}

/// What a policy makes of labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum FlowUse {
    None,
    /// It gives some, which only cards show.
    Shows,
    /// A row or a rule goes by them.
    Decides,
}

impl FlowRow {
    pub const ALL: [Self; 2] = [Self::Leaking, Self::AfterUntrusted];

    pub fn name(self) -> &'static str {
        match self {
            Self::Leaking => "leaking",
            Self::AfterUntrusted => "after_untrusted",
        }
    }

    /// The row that gave the reason with this key. A further target puts its name in front.
    pub fn of_key(key: &str) -> Option<Self> {
        let name = key.rsplit('/').next()?.strip_prefix(KEY)?;
        Self::ALL.into_iter().find(|row| row.name() == name)
    }

    /// What it says, where `rows` sets it.
    pub fn read(self, rows: &Node, owner: &str) -> Option<Arc<Reason>> {
        let name = self.name();
        let row = rows.get(name)?;
        let answer = Verdict::from_word(row.as_str());
        let case = match self {
            Self::Leaking => "private and untrusted data, and this call reaches outside",
            Self::AfterUntrusted => "untrusted data, and this call is not a read",
        };
        let text = format!("the conversation has read {case}; {owner} sets {name}: {answer}");
        Some(Reason::says(answer, &row.at, format!("{KEY}{name}"), text).into())
    }

    fn holds(self, traits: Traits) -> bool {
        let is_private = traits.flow.private || traits.opens_secret;
        match self {
            Self::Leaking => traits.flow.untrusted && is_private && traits.outside,
            Self::AfterUntrusted => traits.flow.untrusted && traits.does != Some(Effect::Read),
        }
    }
}

/// Whether a reason for asking is one of the two rows. No grant answers those.
pub fn is_flow_key(key: &str) -> bool {
    FlowRow::of_key(key).is_some()
}

impl Plan {
    /// The row's reason, where it asks or denies.
    pub fn flow_row(&self, row: FlowRow) -> Option<&Arc<Reason>> {
        self.rows.of_flow(row).filter(|it| it.tightens())
    }

    pub(super) fn flow_reasons(&self, traits: Traits) -> impl Iterator<Item = Arc<Reason>> {
        let holding = FlowRow::ALL.into_iter().filter(move |it| it.holds(traits));
        holding.filter_map(|row| self.flow_row(row)).cloned()
    }

    /// Each state of a conversation that the rows or rules can tell apart.
    pub fn flows(&self) -> &'static [Labels] {
        let is_ruled = self.rules.iter().any(|rule| rule.reads("flow"));
        if is_ruled {
            &[
                Labels::NONE,
                Labels::UNTRUSTED,
                Labels::PRIVATE,
                Labels::BOTH,
            ]
        } else {
            self.flows_of_rows()
        }
    }

    pub fn flows_of_rows(&self) -> &'static [Labels] {
        match FlowRow::ALL.map(|row| self.flow_row(row).is_some()) {
            [false, false] => &[Labels::NONE],
            [true, false] => &[Labels::NONE, Labels::BOTH],
            [false, true] => &[Labels::NONE, Labels::UNTRUSTED],
            [true, true] => &[Labels::NONE, Labels::UNTRUSTED, Labels::BOTH],
        }
    }

    /// The labels of a call's result.
    pub fn returns(&self, traits: Traits) -> Labels {
        let by_default = Labels::new(traits.outside, false);
        self.behaviour.returns.unwrap_or(by_default) | Labels::new(false, traits.returns_secret)
    }

    /// Whether some call of it reaches outside.
    pub fn may_reach_outside(&self) -> bool {
        self.behaviour.outside.is_some() || self.has_shell()
    }

    /// The labels of all that it can return.
    pub fn may_return(&self) -> Labels {
        self.returns(Traits {
            outside: self.may_reach_outside(),
            returns_secret: self.subject.is_some(),
            ..self.traits(true, UNJUDGED)
        })
    }
}

impl Survey {
    pub(super) fn opens_secret(&self) -> bool {
        self.concerns.iter().any(|it| it.risk == Risk::Secret)
    }

    pub(super) fn returns_secret(&self) -> bool {
        let mut concerns = self.concerns.iter();
        concerns.any(|it| it.risk == Risk::Secret && !it.gives_no_label)
    }
}

impl Policy {
    /// Whether the gate must keep track of what conversations read.
    pub fn follows_flow(&self) -> bool {
        self.flow_use() != FlowUse::None
    }

    /// The `returns` of a whole server.
    fn said_of_server(&self, agent: Option<&str>, server: &str) -> Option<Labels> {
        let entries = self.entries(self.agent(agent).ok().flatten(), server);
        let said = entries.filter_map(|(_, entry)| entry.returns);
        said.reduce(|all, more| all | more)
    }

    /// The `returns` of a whole server, or else what its declarations say. This needs no list of its tools.
    pub fn declared_of_server(&self, agent: Option<&str>, server: &str) -> Labels {
        self.said_of_server(agent, server).unwrap_or_else(|| {
            let entries = self.entries(self.agent(agent).ok().flatten(), server);
            let items = entries.flat_map(|(_, entry)| entry.behaviour.iter());
            let returns = |it: &Declaration| {
                let by_default = Labels::new(it.outside == Some(true), false);
                it.returns.unwrap_or(by_default)
            };
            items.map(|item| returns(&item.value)).collect()
        })
    }

    /// Whether a tool of the server is declared to save to memory.
    pub fn has_notes_on(&self, agent: Option<&str>, server: &str) -> bool {
        let mut entries = self.entries(self.agent(agent).ok().flatten(), server);
        entries.any(|(_, entry)| entry.has_notes)
    }

    pub(crate) fn flow_use(&self) -> FlowUse {
        *self.0.flow_use.get_or_init(|| {
            if self.decides_by_flow() {
                FlowUse::Decides
            } else if self.gives_labels() {
                FlowUse::Shows
            } else {
                FlowUse::None
            }
        })
    }

    fn decides_by_flow(&self) -> bool {
        self.all_layers().any(|layer| {
            let mut rows = FlowRow::ALL.iter().filter_map(|it| layer.rows.of_flow(*it));
            rows.any(|row| row.tightens()) || layer.rules.iter().any(|rule| rule.reads("flow"))
        })
    }

    fn gives_labels(&self) -> bool {
        let says = |declaration: &Declaration| declaration.returns.is_some();
        let mut entries = self.all_entries().map(|(_, entry)| entry);
        self.tools().values().any(|tool| says(&tool.declaration))
            || self.0.host_tools.iter().any(|item| says(&item.value))
            || entries.any(|entry| {
                entry.returns.is_some() || entry.behaviour.iter().any(|item| says(&item.value))
            })
    }
}

impl Workspace {
    /// The labels of a server's resources and prompts: its own `returns`, or else those of all its tools.
    pub fn returns_of_server(&self, name: Option<&str>, server: &str) -> Labels {
        let policy = self.policy();
        let Ok(agent) = policy.agent(name) else {
            return Labels::BOTH;
        };
        policy.said_of_server(name, server).unwrap_or_else(|| {
            let plans = self.view(agent).plans(policy, agent).map(|(_, plan)| plan);
            let own = plans.filter(|plan| plan.names.target.server() == Some(server));
            own.map(|plan| plan.returns(plan.traits(true, UNJUDGED)))
                .chain([policy.declared_of_server(name, server)])
                .collect()
        })
    }
}
