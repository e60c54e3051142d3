//! A tool as an agent is offered it, and what calls of it can come to.

use std::sync::Arc;

use askfirst_effects::Effect;
use serde::Serialize;

use super::call::Call;
use super::evaluate::{Judge, Traits};
use super::inspect::UNJUDGED;
use super::plan::Plan;
use crate::condition::Condition;
use crate::model::declaration::{Inspector, Language};
use crate::model::layer::Rule;
use crate::pattern::Patterns;
use crate::preset::Asks;
use crate::{Decision, Reason, Request, Target, ToolDef, Verdict};

#[derive(Debug, Clone)]
pub struct Offer {
    /// The name that the agent sees.
    pub name: Arc<str>,
    pub target: Target,
    /// Under the tool's own name.
    pub def: Arc<ToolDef>,
    /// Replaces the one in `def`.
    pub description: Option<String>,
    pub direct: bool,
    /// For an untainted call without arguments.
    pub decision: Decision,
    pub asking: Asking,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Asking {
    /// No call waits, though a rule may deny some.
    Never,
    /// Some calls run and some wait, by their arguments, their caller or what the conversation has read.
    ByArguments,
    /// No call runs without a person.
    Always,
    Denied,
}

impl Inspector {
    /// Each effect and use of the network that it can find.
    pub fn findings(&self) -> Vec<(Effect, bool)> {
        let mut effects = vec![Effect::Read, Effect::Write, Effect::Destroy];
        if let Language::Action(actions) = &self.language {
            effects.retain(|effect| actions.values().any(|listed| listed == effect));
        }
        effects.push(Effect::Unknown);
        let network = matches!(self.language, Language::Shell(_)).then_some(true);
        let reaches = [false].into_iter().chain(network);
        reaches
            .flat_map(|outside| effects.iter().map(move |effect| (*effect, outside)))
            .collect()
    }
}

impl Plan {
    pub fn asking(&self) -> Asking {
        let found = self
            .behaviour
            .word
            .inspector()
            .map_or(vec![UNJUDGED], Inspector::findings);
        let calls = found.into_iter().map(|found| self.traits(true, found));
        let (mut runs, mut waits) = (false, false);
        for traits in calls.chain([self.traits(false, UNJUDGED)]) {
            for (kind, flow) in self
                .flows()
                .iter()
                .flat_map(|it| [(true, *it), (false, *it)])
            {
                let traits = Traits {
                    flow,
                    tainted: !kind,
                    ..traits
                };
                let decision = self.suppose(traits, kind);
                runs |= decision.decision == Verdict::Allow;
                let limited = decision.approve_rules.iter().all(|rule| rule.max.is_some());
                waits |= limited && decision.without_approve_rules().decision == Verdict::Ask;
            }
        }
        match (runs, waits) {
            (true, false) => Asking::Never,
            (true, true) => Asking::ByArguments,
            (false, true) => Asking::Always,
            (false, false) => Asking::Denied,
        }
    }

    /// For a call that reads where it can, with the arguments most likely to run.
    pub fn mildest_decision(&self) -> Decision {
        self.suppose(self.traits(true, (Effect::Read, false)), true)
    }

    fn suppose(&self, traits: Traits, kind: bool) -> Decision {
        let request = Request::default();
        let call = Call {
            plan: self,
            request: &request,
            traits,
            inspection: None,
            variables: None,
            asks: Asks::default(),
        };
        let doing = self.behaviour.word.reason.clone();
        self.evaluate(traits, doing, &mut Supposing { call, kind })
    }
}

/// Supposes the arguments most likely to run (`kind`), or most likely to wait.
struct Supposing<'a> {
    call: Call<'a>,
    kind: bool,
}

impl Judge for Supposing<'_> {
    fn when(&mut self, rule: &Rule, condition: &Condition) -> Result<bool, String> {
        if !["args", "preview", "caller", "sql", "shell", "cwd", "paths"]
            .iter()
            .any(|name| condition.reads(name))
        {
            return self.call.when(rule, condition);
        }
        Ok(match rule.reason.answer {
            Some(Verdict::Deny) => !self.kind && rule.commands.is_some(),
            Some(_) => !self.kind,
            None => self.kind,
        })
    }

    fn found(&self, plan: &Plan) -> Vec<Arc<Reason>> {
        if self.kind {
            Vec::new()
        } else {
            Asks::supposed(plan)
        }
    }

    fn command(&self, rule: &Rule, _: &Patterns) -> Option<bool> {
        self.kind.then(|| !rule.tightens())
    }
}
