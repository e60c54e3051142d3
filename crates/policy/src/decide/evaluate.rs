//! Steps 3 to 5, over what a call is known or supposed to do.

use std::sync::{Arc, LazyLock};

use askfirst_effects::Effect;

use super::decision::MEMORY_GUARD;
use super::flow::FlowRow;
use super::plan::{Gate, Plan, nobody};
use super::reason::Answerer;
use crate::condition::Condition;
use crate::model::declaration::{Does, Language};
use crate::model::layer::{Rule, Then};
use crate::pattern::Patterns;
use crate::{ApproveRule, Category, Charge, Decision, Labels, Max, Place, Reason, Verdict};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Traits {
    pub does: Option<Effect>,
    pub outside: bool,
    pub has_arguments: bool,
    pub tainted: bool,
    pub direct: bool,
    pub no_approver: bool,
    /// What its conversation has read.
    pub flow: Labels,
    pub opens_secret: bool,
    /// Its result may hold that secret, which is this machine's.
    pub returns_secret: bool,
}

/// Says whether a rule's conditions hold: from a real call, or by supposition for `offered` and `diff`.
pub(crate) trait Judge {
    fn when(&mut self, rule: &Rule, condition: &Condition) -> Result<bool, String>;
    /// `None` where a command cannot be worked out.
    fn command(&self, rule: &Rule, patterns: &Patterns) -> Option<bool>;
    /// What the preset and the guard make of the call.
    fn found(&self, plan: &Plan) -> Vec<Arc<Reason>>;
    /// What the call takes from a rule's `max`, or why that rule cannot answer it.
    fn charge(&mut self, _: &Rule, _: &Max) -> Result<Charge, String> {
        Ok(Charge::default())
    }
    /// Whether the patterns name each command that the preset asks about.
    fn names_all_asks(&self, _: &Patterns) -> bool {
        false
    }
}

fn built_in(text: &str) -> Arc<Reason> {
    Reason::note(&Place::built_in(), text).into()
}

static NOTHING_ASKS: LazyLock<Arc<Reason>> =
    LazyLock::new(|| built_in("nothing asks about it or denies it"));
static INHERITS: LazyLock<Arc<Reason>> =
    LazyLock::new(|| built_in("no row is set for its own category, so another row answers"));
static NOBODY: LazyLock<Arc<Reason>> = LazyLock::new(|| nobody(&Place::built_in()));

impl Plan {
    /// The traits of a call of which the tool's inspector, if it has one, found this effect and use of the network.
    pub fn traits(&self, has_arguments: bool, inspected: (Effect, bool)) -> Traits {
        let (claimed, network) = match self.behaviour.word(has_arguments).does {
            Some(Does::Always(effect)) => (Some(effect), false),
            Some(Does::Inspected(_)) => (Some(inspected.0), inspected.1),
            None => (None, false),
        };
        Traits {
            does: self.behaviour.belief.apply(claimed),
            outside: self.behaviour.outside.is_some() || network,
            has_arguments,
            tainted: false,
            direct: false,
            no_approver: false,
            flow: Labels::NONE,
            opens_secret: false,
            returns_secret: false,
        }
    }

    /// `doing` is the line that says what the call does.
    pub fn evaluate(&self, traits: Traits, doing: Arc<Reason>, judge: &mut impl Judge) -> Decision {
        let mut because = Vec::with_capacity(6);
        because.push(doing);
        because.extend(self.behaviour.outside.clone());
        because.extend(
            self.gates
                .iter()
                .filter_map(|gate| self.gate(gate, traits))
                .cloned(),
        );
        match &self.tool_answer {
            Some(answer) => because.push(answer.clone()),
            None => self.rows(traits, &mut because),
        }
        because.extend(self.flow_reasons(traits));
        because.extend(judge.found(self));
        because.extend(self.lists.iter().cloned());
        because.extend(
            self.rules
                .iter()
                .filter_map(|rule| self.tightening(rule, judge)),
        );
        because.extend(self.guards(traits).map(Arc::new));

        let verdict = because.iter().filter_map(|reason| reason.answer).max();
        if verdict.is_none() && self.preset.is_none() {
            because.push(NOTHING_ASKS.clone());
        }
        let mut decision = Decision {
            category: Some(Category::of(traits.does, traits.outside)),
            does: traits.does,
            outside: Some(traits.outside),
            target: Some(self.names.target.clone()),
            repeatable: self.behaviour.repeatable,
            returns: self.returns(traits),
            saves_note: self.behaviour.memory.is_some(),
            has_notes: self.behaviour.has_notes,
            confirm: self.confirm.clone(),
            reads_preview: self.wants_preview(&because),
            terms: self.defaults.terms(&because),
            no_approver: traits.no_approver || self.no_approver.is_some(),
            nobody: (self.no_approver.clone())
                .or_else(|| traits.no_approver.then(|| NOBODY.clone())),
            ..Decision::new(verdict.unwrap_or(Verdict::Allow), because)
        };
        if decision.verdict == Verdict::Ask {
            self.answer(&mut decision, judge);
        }
        decision
    }

    /// No preview is taken for a call that is denied whatever it shows.
    fn wants_preview(&self, because: &[Arc<Reason>]) -> bool {
        let readers = || self.rules.iter().filter(|rule| rule.reads("preview"));
        let mut denials = because.iter().filter(|it| it.answer == Some(Verdict::Deny));
        self.confirm.as_ref().is_some_and(|it| it.preview.is_some())
            && readers().next().is_some()
            && denials.all(|it| readers().any(|rule| rule.reason.key == it.key))
    }

    pub fn has_shell(&self) -> bool {
        let inspector = self.behaviour.word.inspector();
        inspector.is_some_and(|inspector| matches!(inspector.language, Language::Shell(_)))
    }

    fn gate<'a>(&self, gate: &'a Gate, traits: Traits) -> Option<&'a Arc<Reason>> {
        match gate {
            Gate::Confirm(reason) => Some(reason),
            Gate::ConfirmWhenArgs(reason) => traits.has_arguments.then_some(reason),
            Gate::Cautious {
                reason,
                hinted_safe,
            } => {
                let runs = match self.behaviour.word(traits.has_arguments).by_operator {
                    true => traits.does == Some(Effect::Read),
                    false => *hinted_safe,
                };
                (!runs && self.tool_answer.is_none() && !self.is_left_to_preset).then_some(reason)
            }
        }
    }

    fn rows(&self, traits: Traits, because: &mut Vec<Arc<Reason>>) {
        let rows = &self.rows;
        let (destructive, open_world, undeclared) = (
            rows.destructive.as_ref(),
            rows.open_world.as_ref(),
            rows.undeclared.as_ref(),
        );
        let milder = [
            None,
            open_world.filter(|_| traits.outside),
            undeclared.filter(|_| traits.does != Some(Effect::Read)),
        ];
        let is_replaced = |row: Option<&Arc<Reason>>| {
            self.is_left_to_preset && row.is_none_or(|row| row.answer == Some(Verdict::Ask))
        };
        let denies = destructive.filter(|row| row.answer == Some(Verdict::Deny));
        let (own, others) = match Category::of(traits.does, traits.outside) {
            Category::Destructive if is_replaced(destructive) => (None, milder),
            Category::Unknown if is_replaced(rows.unknown.as_ref()) => {
                let [_, open_world, undeclared] = milder;
                (
                    None,
                    [
                        denies.filter(|_| rows.unknown.is_none()),
                        open_world,
                        undeclared,
                    ],
                )
            }
            Category::ReadOnly => (None, [None; 3]),
            Category::Undeclared => (undeclared, [None; 3]),
            Category::OpenWorld => (open_world, milder),
            Category::Destructive => (destructive, milder),
            Category::Unknown => (rows.unknown.as_ref(), [undeclared, open_world, destructive]),
        };
        match (
            own,
            others.into_iter().flatten().max_by_key(|row| row.answer),
        ) {
            (Some(own), _) => because.push(own.clone()),
            (None, Some(strictest)) => because.extend([INHERITS.clone(), strictest.clone()]),
            (None, None) => {}
        }
        because.extend(rows.default.iter().filter(|row| row.tightens()).cloned());
    }

    fn tightening(&self, rule: &Rule, judge: &mut impl Judge) -> Option<Arc<Reason>> {
        if !rule.tightens() {
            return None;
        }
        let fits = match &rule.commands {
            None => Some(true),
            Some(patterns) if self.has_shell() => judge.command(rule, patterns),
            // A rule that names this very tool meant to guard it, though nothing says where its command is.
            Some(_) if self.is_named_by(rule) => None,
            Some(_) => Some(false),
        };
        if fits == Some(false) {
            return None;
        }
        let holds = rule
            .when
            .as_ref()
            .map_or(Ok(true), |when| judge.when(rule, when));
        match (holds, fits) {
            (Ok(false), _) => None,
            (_, None) => {
                let text = format!(
                    "rule `{}` asks, since the command cannot be worked out",
                    rule.name
                );
                Some(Arc::new(Reason {
                    answer: Some(Verdict::Ask),
                    key: format!("{}:unresolved", rule.reason.key),
                    text,
                    ..Reason::clone(&rule.reason)
                }))
            }
            (Ok(true), _) => Some(rule.reason.clone()),
            (Err(why), _) => {
                let noted =
                    |text: &str| format!("{text} (its `when` failed, which counts as true: {why})");
                // The rule's own words alone would tell the agent of a cause that may not hold.
                Some(Arc::new(Reason {
                    text: noted(&rule.reason.text),
                    told: rule.reason.told.as_deref().map(noted),
                    ..Reason::clone(&rule.reason)
                }))
            }
        }
    }

    fn is_named_by(&self, rule: &Rule) -> bool {
        let names = |tools: &Patterns| {
            self.names
                .spellings()
                .any(|name| tools.exact(name).is_some())
        };
        rule.tools.as_ref().is_some_and(names)
    }

    fn guards(&self, traits: Traits) -> impl Iterator<Item = Reason> {
        let memory = self
            .behaviour
            .memory
            .as_ref()
            .filter(|_| traits.tainted)
            .map(|at| {
                let text = "it saves to memory after the turn has read something";
                Reason::says(Verdict::Ask, at, MEMORY_GUARD, text).for_people()
            });
        let direct = (traits.direct && !self.direct).then(|| {
            let text = "it is called with no model, and is not marked `direct`";
            Reason::says(
                Verdict::Deny,
                &self.behaviour.word.reason.at,
                "direct",
                text,
            )
        });
        memory.into_iter().chain(direct)
    }

    fn answer(&self, decision: &mut Decision, judge: &mut impl Judge) {
        let answerer = decision.asks().map(|reason| reason.answerer).max();
        let flow_row = |reason: &Arc<Reason>| FlowRow::of_key(&reason.key);
        let flow_rows: Vec<_> = decision.asks().filter_map(flow_row).collect();
        let only_preset_asks = decision
            .asks()
            .all(|it| it.key.starts_with("coding:") || flow_row(it).is_some());
        let mut holding = Vec::new();
        for rule in &self.rules {
            let rank = Answerer::of_rule(rule.of_workspace);
            if let Then::Approve(approve) = &rule.then
                && answerer <= Some(rank)
                && flow_rows.iter().all(|row| rule.despite.contains(row))
                && (rule.commands.as_ref()).is_none_or(|patterns| {
                    (self.has_shell() && judge.command(rule, patterns) == Some(true))
                        || (only_preset_asks && judge.names_all_asks(patterns))
                })
                && (rule.when.as_ref()).is_none_or(|when| judge.when(rule, when) == Ok(true))
            {
                match approve.max.as_ref().map(|max| judge.charge(rule, max)) {
                    None => holding.push((approve.clone(), &rule.reason)),
                    Some(Ok(charge)) => {
                        let charged = ApproveRule {
                            charge,
                            ..ApproveRule::clone(approve)
                        };
                        holding.push((Arc::new(charged), &rule.reason));
                    }
                    Some(Err(why)) => {
                        let text = format!("rule `{}` cannot approve it: {why}", rule.name);
                        decision
                            .because
                            .push(Reason::note(&approve.at, text).into());
                    }
                }
            }
        }
        holding.sort_by_key(|(approve, _)| approve.max.is_some());
        let Some((_, reason)) = holding.first() else {
            return decision.leave_to_a_person();
        };
        decision.decision = Verdict::Allow;
        decision.because.push(Arc::clone(reason));
        decision.approve_rules = holding.into_iter().map(|(approve, _)| approve).collect();
    }
}
