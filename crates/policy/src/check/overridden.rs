//! A `tool:NAME: allow` or an `approve` rule that something stricter overrides, and the line that does so.

use askfirst_effects::Effect;

use super::idle::plans;
use crate::decide::inspect::UNJUDGED;
use crate::decide::plan::{Gate, Plan};
use crate::decide::reason::Answerer;
use crate::model::layer::{Layer, Rule};
use crate::pattern::{Item, Patterns};
use crate::{Agent, Asking, Finding, Pattern, Place, Policy, Reason, Verdict, Workspace};

/// The statement that wins.
struct Winner {
    why: String,
    fix: String,
}

pub(super) fn check(
    workspace: &Workspace,
    agent: Option<&Agent>,
    layer: &Layer,
    findings: &mut Vec<Finding>,
) {
    let mut report = |at: &Place, subject: String, winner: Option<Winner>| {
        if let Some(Winner { why, fix }) = winner {
            let message = format!("{subject}, since {why}");
            findings.push(Finding::warning("rule.noEffect", at, message).fix(fix));
        }
    };
    let answers = layer.tool_answers.iter();
    for item in answers.filter(|item| item.value == Verdict::Allow) {
        let subject = format!("`tool:{}: allow` has no effect", item.pattern);
        report(&item.at, subject, over_allow(workspace, agent, item));
    }
    let every_tool = Pattern::new("*");
    for rule in layer.rules.iter().filter(|rule| !rule.tightens()) {
        let named = rule.tools.iter().flat_map(Patterns::placed);
        let all = rule
            .tools
            .is_none()
            .then_some((&every_tool, &rule.reason.at));
        for (tools, at) in named.chain(all) {
            let subject = format!("rule `{}` can never approve `{tools}`", rule.name);
            report(at, subject, over_approval(workspace, agent, rule, tools));
        }
    }
}

fn over_allow(
    workspace: &Workspace,
    agent: Option<&Agent>,
    allow: &Item<Verdict>,
) -> Option<Winner> {
    if let Some(winner) = by_name(workspace.policy(), agent, &allow.pattern, None) {
        return Some(winner);
    }
    let mut first = None;
    for plan in plans(workspace, agent).filter(|plan| plan.names.fit(&allow.pattern, false)) {
        match in_plan(plan, None) {
            Some(winner) => first = first.or(Some(winner)),
            // A pattern often fits a server's reads too, which have no need of it.
            None if runs_anyway(plan) => {}
            None => return None,
        }
    }
    first
}

fn over_approval(
    workspace: &Workspace,
    agent: Option<&Agent>,
    rule: &Rule,
    tools: &Pattern,
) -> Option<Winner> {
    by_name(workspace.policy(), agent, tools, Some(rule)).or_else(|| {
        let fitting = plans(workspace, agent).filter(|plan| plan.names.fit(tools, false));
        // A rule for every tool is for a coding agent's own too, which have no plan here.
        let winners = fitting.map(|plan| rule.tools.as_ref().and(in_plan(plan, Some(rule))));
        winners.collect::<Option<Vec<_>>>()?.into_iter().next()
    })
}

/// What needs no list of tools to be seen. `approve` is `None` for an allow.
fn by_name(
    policy: &Policy,
    agent: Option<&Agent>,
    tools: &Pattern,
    approve: Option<&Rule>,
) -> Option<Winner> {
    policy.layers(agent).find_map(|layer| {
        if let Some(item) = layer.deny.find(tools.as_str()) {
            return Some(listed("deny", &item.pattern, &item.at));
        }
        // An agent's rule never answers the workspace's list.
        let is_unanswered = approve.is_none_or(|rule| !rule.of_workspace && layer.agent.is_none());
        if is_unanswered && let Some(item) = layer.require_approval.find(tools.as_str()) {
            return Some(listed("require_approval", &item.pattern, &item.at));
        }
        let covers = |rule: &Rule| match &rule.tools {
            Some(own) => own.find(tools.as_str()).is_some(),
            None => true,
        };
        let mut rules = layer.rules.iter().filter(|rule| covers(rule));
        rules.find_map(|rule| by_rule(rule, approve))
    })
}

fn in_plan(plan: &Plan, approve: Option<&Rule>) -> Option<Winner> {
    let wins = |reason: &Reason| match (reason.answer, approve) {
        (Some(Verdict::Deny), _) | (Some(Verdict::Ask), None) => true,
        (Some(Verdict::Ask), Some(rule)) => reason.answerer > Answerer::of_rule(rule.of_workspace),
        (Some(Verdict::Allow) | None, _) => false,
    };
    let name = &plan.names.seen;
    for gate in &plan.gates {
        let (key, reason) = match gate {
            Gate::Confirm(reason) if approve.is_some() => ("approvers", reason),
            Gate::Confirm(reason) => ("confirm", reason),
            Gate::ConfirmWhenArgs(reason) => ("confirm_when_args", reason),
            Gate::Cautious { .. } => continue,
        };
        if wins(reason) {
            let at = &reason.at;
            return Some(Winner {
                why: format!("the `{key}` of `{name}` at {at} overrides it"),
                fix: format!("at {at}, remove the `{key}` of `{name}`"),
            });
        }
    }
    let mut keys = plan.lists.iter().chain(&plan.tool_answer);
    if let Some(reason) = keys.find(|reason| wins(reason)) {
        return Some(stated(reason));
    }
    if let Some(winner) = plan.rules.iter().find_map(|rule| by_rule(rule, approve)) {
        return Some(winner);
    }
    // What is left is a row that denies, or a rule whose `when` holds for every call of this tool.
    let is_stopped = match plan.asking() {
        Asking::Denied => true,
        Asking::Always => approve.is_none(),
        Asking::Never | Asking::ByArguments => false,
    };
    let decision = is_stopped.then(|| plan.mildest_decision())?;
    let mut reasons = decision.because.iter();
    reasons.find(|reason| wins(reason)).map(|it| stated(it))
}

/// `rule`, if it asks or denies in every case that `approve` is for.
fn by_rule(rule: &Rule, approve: Option<&Rule>) -> Option<Winner> {
    let covers_commands = match (&rule.commands, approve.and_then(|it| it.commands.as_ref())) {
        (None, _) => true,
        (Some(own), Some(theirs)) => own.cover(theirs),
        (Some(_), None) => false,
    };
    let covers_cases = match (&rule.when, approve.and_then(|it| it.when.as_ref())) {
        (None, _) => true,
        (Some(own), Some(theirs)) => implies(&theirs.text, &own.text),
        (Some(_), None) => false,
    };
    if !(rule.tightens() && covers_commands && covers_cases) {
        return None;
    }
    let Rule { name, reason, .. } = rule;
    let at = &reason.at;
    let mut fix = format!("at {at}, narrow the rule so that it leaves these calls out");
    let does = match reason.answer {
        Some(Verdict::Deny) => "denies",
        _ => "asks a person about",
    };
    if approve.is_some() && reason.answer == Some(Verdict::Ask) {
        fix += ", or use `require_approval`, which an approve rule can answer";
    }
    let why = format!("rule `{name}` at {at} {does} every such call");
    Some(Winner { why, fix })
}

/// Goes by the text: the same condition, or that and a further one.
fn implies(narrow: &str, wide: &str) -> bool {
    let [narrow, wide] =
        [narrow, wide].map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "));
    let has_choices = narrow.contains("||") || narrow.contains('?');
    let has_it =
        narrow.starts_with(&format!("{wide} &&")) || narrow.ends_with(&format!("&& {wide}"));
    narrow == wide || has_it && !has_choices
}

fn runs_anyway(plan: &Plan) -> bool {
    let traits = plan.traits(true, UNJUDGED);
    let floor = plan.rows.default.as_ref().and_then(|row| row.answer);
    traits.does == Some(Effect::Read)
        && !traits.outside
        && plan.gates.is_empty()
        && floor <= Some(Verdict::Allow)
}

fn listed(key: &str, pattern: &Pattern, at: &Place) -> Winner {
    Winner {
        why: format!("`{pattern}` in the `{key}` list at {at} overrides it"),
        fix: format!("at {at}, remove or narrow `{pattern}`"),
    }
}

fn stated(reason: &Reason) -> Winner {
    let Reason { at, text, .. } = reason;
    Winner {
        why: format!("{text}, at {at}"),
        fix: format!("change {at}, or remove this"),
    }
}
