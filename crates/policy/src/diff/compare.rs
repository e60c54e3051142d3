//! Where one tool is looser under one plan than under another.
//!
//! A verdict is the strictest of its statements, and any one approve rule answers an ask. So if some call is looser,
//! then so is one for which at most one tightening rule holds before and at most one approve rule after, apart from
//! the rules that those two imply. That makes the cases few.

use std::sync::Arc;

use serde_json::{Value, json};

use super::calls::{Sample, samples};
use super::easier::{easier, preview_source};
use super::{Change, MAY_LOOSEN};
use crate::condition::Condition;
use crate::decide::evaluate::{Judge, Traits};
use crate::decide::flow::is_flow_key;
use crate::decide::plan::Plan;
use crate::model::layer::Rule;
use crate::pattern::Patterns;
use crate::preset::Asks;
use crate::{Asking, Category, Decision, Facts, Labels, Limits, Reason, Request, Target, Verdict};

/// `before` is `None` where the tool was not there. With `backwards`, `after` is the older policy.
pub(super) fn loosenings(before: Option<&Plan>, after: &Plan, backwards: bool) -> Vec<Change> {
    let pick = |plan: &Plan, avoid: &[String]| -> Option<Vec<String>> {
        plan.roles
            .iter()
            .map(|roles| roles.iter().find(|role| !avoid.contains(role)).cloned())
            .collect()
    };
    let newcomers = match before {
        Some(before) => before.roles.iter().find_map(|roles| pick(after, roles)),
        None => pick(after, &[]),
    };
    let in_both = before.and_then(|before| Some([pick(before, &[])?, pick(after, &[])?].concat()));
    let mut changes = Vec::new();
    for (before, roles) in [(None, newcomers), (before, in_both)] {
        if let Some(mut roles) = roles {
            roles.sort();
            roles.dedup();
            Pair {
                before,
                after,
                roles,
                backwards,
            }
            .search(&mut changes);
        }
    }
    changes.extend(before.and_then(|before| lost_labels(before, after)));
    changes
}

/// A label that is no longer given loosens the calls that follow.
fn lost_labels(before: &Plan, after: &Plan) -> Option<Change> {
    if !before.decides_by_flow {
        return None;
    }
    let (old, new) = (before.may_return(), after.may_return());
    let loses_notes = before.behaviour.memory.is_some() && after.behaviour.memory.is_none();
    if (old.without(new).is_empty() && !loses_notes) || after.asking() == Asking::Denied {
        return None;
    }
    let tells = |plan: &Plan, labels| match plan.behaviour.memory {
        Some(_) => format!("{labels}, and its notes keep their labels"),
        None => format!("{labels}"),
    };
    Some(Change {
        kind: "returns",
        tool: Some(name_of(after)),
        server: after.names.target.server().map(str::to_owned),
        before: tells(before, old),
        after: tells(after, new),
        why: "its results give the conversation other labels".into(),
        cause: format!("returns {old} {new}"),
        ..Change::default()
    })
}

/// As `askfirst decide` takes it.
fn name_of(plan: &Plan) -> String {
    match &plan.names.target {
        Target::Host(tool) => format!("{}/{tool}", crate::HOST),
        _ => plan.names.seen.to_string(),
    }
}

struct Pair<'a> {
    before: Option<&'a Plan>,
    after: &'a Plan,
    roles: Vec<String>,
    backwards: bool,
}

struct Case<'a> {
    sample: &'a Sample,
    flow: Labels,
    tainted: bool,
    direct: bool,
    /// The call is one that the preset asks about.
    is_risky: bool,
    /// The conditional rule of `before` that tightens, and that of `after` that approves.
    holding: [Option<&'a Rule>; 2],
}

impl<'a> Pair<'a> {
    fn search(&self, changes: &mut Vec<Change>) {
        let conditional = |plan: Option<&'a Plan>, tightens: bool| {
            let rules = plan.into_iter().flat_map(|plan| &plan.rules);
            let rules =
                rules.filter(move |rule| rule.tightens() == tightens && rule.is_conditional());
            [None].into_iter().chain(rules.map(|rule| Some(&**rule)))
        };
        let also = |matters: bool| [false].into_iter().chain(matters.then_some(true));
        let inspectors =
            [self.before, Some(self.after)].map(|plan| plan?.behaviour.word.inspector());
        let flows = self.before.map_or(&[Labels::NONE][..], Plan::flows_of_rows);
        let samples = samples(inspectors[0], inspectors[1]);
        for (sample, flow) in flows
            .iter()
            .flat_map(|flow| samples.iter().map(|it| (it, *flow)))
        {
            for tainted in also(
                self.before
                    .is_some_and(|plan| plan.behaviour.memory.is_some()),
            ) {
                for direct in
                    also(self.after.direct && self.before.is_some_and(|plan| !plan.direct))
                {
                    for tightening in conditional(self.before, true) {
                        for approving in conditional(Some(self.after), false) {
                            for is_risky in
                                also(self.before.is_some_and(|plan| plan.preset.is_some()))
                            {
                                let case = Case {
                                    sample,
                                    flow,
                                    tainted,
                                    direct,
                                    is_risky,
                                    holding: [tightening, approving],
                                };
                                keep(changes, self.examine(&case));
                            }
                        }
                    }
                }
            }
        }
    }

    fn examine(&self, case: &Case) -> Option<Change> {
        let [old, new] = case.sample.found;
        let traits = |plan: &Plan, found| Traits {
            flow: case.flow,
            tainted: case.tainted,
            direct: case.direct,
            ..plan.traits(case.sample.arguments.is_some(), found)
        };
        let (old, new) = (
            self.before.map(|plan| (plan, traits(plan, old))),
            traits(self.after, new),
        );
        let changed = old
            .map(|old| changed_variables(old, (self.after, new)))
            .unwrap_or_default();
        let evaluate = |plan: &Plan, traits, is_before| {
            let mut judge = Supposed {
                holding: case.holding,
                changed: &changed,
                is_before,
                // The preset may find nothing in other arguments.
                is_risky: case.is_risky
                    && (is_before || self.before.is_some_and(|old| old.subject == plan.subject)),
            };
            plan.evaluate(traits, plan.behaviour.word.reason.clone(), &mut judge)
        };
        let (before, after) = (
            old.map(|(plan, traits)| evaluate(plan, traits, true)),
            evaluate(self.after, new, false),
        );
        let went_by_flow = |it: &Decision| it.because.iter().any(|why| is_flow_key(&why.key));
        // The same case without labels has shown all that this one could.
        if !case.flow.is_empty() && !before.as_ref().is_some_and(went_by_flow) {
            return None;
        }
        let arguments = self.arguments(case);
        if after.decision >= answer(before.as_ref()) {
            let (kind, before_text, after_text) = easier(before.as_ref()?, &after)?;
            let why = match kind {
                "max" => "more calls are approved by rule".into(),
                "flow" => "it asks as before, but a grant may answer".into(),
                _ => format!("it asks as before, with other {kind}"),
            };
            let change = self.change(case, arguments, before.as_ref(), &after);
            let cause = format!("{kind} {before_text} {after_text}");
            return Some(Change {
                kind,
                before: before_text,
                after: after_text,
                why,
                cause,
                ..change
            });
        }
        if case
            .holding
            .iter()
            .flatten()
            .all(|rule| rule.when.is_none())
        {
            // The example is then really decided, so that what is shown as a call is true of that call.
            let example = self.change(case, arguments.clone(), None, &after);
            let (real_before, real_after) = (
                self.before.map(|plan| decide(plan, &example)),
                decide(self.after, &example),
            );
            if real_after.decision < answer(real_before.as_ref()) {
                return Some(self.change(case, arguments, real_before.as_ref(), &real_after));
            }
        }
        Some(Change {
            kind: MAY_LOOSEN,
            ..self.change(case, None, before.as_ref(), &after)
        })
    }

    fn arguments(&self, case: &Case) -> Option<Value> {
        let command = case
            .holding
            .iter()
            .flatten()
            .find_map(|rule| rule.commands.as_ref()?.iter().next());
        match (command, self.after.behaviour.word.inspector()) {
            (Some(item), Some(inspector)) => Some(
                json!({&inspector.argument: item.pattern.as_str().replace(" *", " example").replace('*', "")}),
            ),
            _ => case.sample.arguments.clone(),
        }
    }

    fn change(
        &self,
        case: &Case,
        arguments: Option<Value>,
        before: Option<&Decision>,
        after: &Decision,
    ) -> Change {
        let (was, now) = (deciding(before), deciding(Some(after)));
        let words =
            |reason: Option<&Arc<Reason>>| reason.map_or("it is not offered".into(), |r| r.cited());
        let (first, second) = if self.backwards {
            (now, was)
        } else {
            (was, now)
        };
        let names = &self.after.names;
        let key = |reason: Option<&Arc<Reason>>| {
            reason
                .map(|r| format!("{} {}", r.at, r.text))
                .unwrap_or_default()
        };
        Change {
            kind: "decision",
            tool: Some(name_of(self.after)),
            server: names.target.server().map(str::to_owned),
            roles: self.roles.clone(),
            before: before
                .map_or("hidden", |decision| decision.decision.as_str())
                .into(),
            after: after.decision.as_str().into(),
            why: format!("before, {}; now, {}", words(first), words(second)),
            arguments,
            flow: case.flow,
            tainted: case.tainted,
            direct: case.direct,
            cause: format!("{}>{}", key(was), key(now)),
            subject: Some((names.target.clone(), self.after.hints)),
            ..Change::default()
        }
    }
}

/// Decides the call that a change shows.
pub(super) fn decide(plan: &Plan, example: &Change) -> Decision {
    let arguments = example.arguments.as_ref().map(Value::to_string);
    let facts = Facts {
        flow: example.flow,
        ..Facts::default()
    };
    let request = Request {
        facts: &facts,
        arguments: arguments.as_deref().unwrap_or_default(),
        roles: &example.roles,
        tainted: example.tainted,
        direct: example.direct,
        ..Request::default()
    };
    plan.imagine(&request, &Limits::default())
}

/// One change for each cause, and a proven one in place of a supposed one.
fn keep(changes: &mut Vec<Change>, change: Option<Change>) {
    let Some(change) = change else { return };
    match changes.iter_mut().find(|kept| kept.cause == change.cause) {
        Some(kept) if kept.kind == MAY_LOOSEN => *kept = change,
        Some(_) => {}
        None => changes.push(change),
    }
}

fn answer(decision: Option<&Decision>) -> Verdict {
    decision.map_or(Verdict::Deny, |decision| decision.decision)
}

pub(super) fn deciding(decision: Option<&Decision>) -> Option<&Arc<Reason>> {
    let decision = decision?;
    let says = decision
        .because
        .iter()
        .find(|reason| reason.answer == Some(decision.decision));
    says.filter(|_| decision.approve_rules.is_empty())
        .or(decision.because.last())
}

/// The variables that one and the same call gives different values under the two plans.
fn changed_variables((old, a): (&Plan, Traits), (new, b): (&Plan, Traits)) -> Vec<&'static str> {
    let inspector = old.behaviour.word.inspector() != new.behaviour.word.inspector();
    let all = [
        ("tool", old.names.seen != new.names.seen),
        ("agent", old.agent != new.agent),
        ("does", a.does != b.does),
        ("outside", a.outside != b.outside),
        (
            "category",
            Category::of(a.does, a.outside) != Category::of(b.does, b.outside),
        ),
        (
            "preview",
            preview_source(old.confirm.as_deref()) != preview_source(new.confirm.as_deref()),
        ),
        ("sql", inspector),
        ("shell", inspector),
        (
            "paths",
            old.subject != new.subject || old.zones.0 != new.zones.0,
        ),
    ];
    all.into_iter()
        .filter(|(_, changed)| *changed)
        .map(|(name, _)| name)
        .collect()
}

/// Supposes that the case's two rules hold, and with them only what must.
struct Supposed<'a> {
    holding: [Option<&'a Rule>; 2],
    changed: &'a [&'static str],
    is_before: bool,
    is_risky: bool,
}

impl Supposed<'_> {
    /// The supposed rule of the same sort, and whether it comes from the other plan.
    fn peer(&self, rule: &Rule) -> Option<(&Rule, bool)> {
        let [tightening, approving] = self.holding;
        Some((
            if rule.tightens() {
                tightening?
            } else {
                approving?
            },
            rule.tightens() != self.is_before,
        ))
    }
}

impl Judge for Supposed<'_> {
    fn when(&mut self, rule: &Rule, condition: &Condition) -> Result<bool, String> {
        Ok(self.peer(rule).is_some_and(|(peer, foreign)| {
            peer.when
                .as_ref()
                .is_some_and(|when| when.is_like(condition))
                && !(foreign && self.changed.iter().any(|name| condition.reads(name)))
        }))
    }

    fn found(&self, plan: &Plan) -> Vec<Arc<Reason>> {
        if self.is_risky {
            Asks::supposed(plan)
        } else {
            Vec::new()
        }
    }

    fn command(&self, rule: &Rule, patterns: &Patterns) -> Option<bool> {
        Some(self.peer(rule).is_some_and(|(peer, foreign)| {
            peer.commands
                .as_ref()
                .is_some_and(|own| patterns.cover(own))
                && !(foreign && self.changed.contains(&"shell"))
        }))
    }
}
