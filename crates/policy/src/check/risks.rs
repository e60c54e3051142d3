//! Admitted tools that deserve a second look.

use std::collections::HashSet;

use crate::decide::plan::Plan;
use crate::draft::{secret_args, suggests_write, suspicious_text};
use crate::model::declaration::{Does, method_effect};
use crate::model::layer::Layer;
use crate::view::Bound;
use crate::{Asking, Finding, Level, Origin, Policy, Target, ToolDef, Workspace};

/// A longer list of names would hide the message.
const MOST_NAMED: usize = 50;

pub(super) fn check(workspace: &Workspace, findings: &mut Vec<Finding>) {
    let policy = workspace.policy();
    let (mut examined, mut reported, mut guarded) =
        (HashSet::new(), HashSet::new(), has_guard(policy));
    let mut previewless = HashSet::new();
    for agent in policy.scopes() {
        let (mut unasked, mut at) = (Vec::new(), None);
        for (bound, plan) in workspace.view(agent).plans(policy, agent) {
            let target = &plan.names.target;
            if !matches!(target, Target::BuiltIn(_)) && examined.insert((target, &plan.description))
            {
                findings.extend(text(bound, plan));
            }
            findings.extend(plan.behaviour.disputed.iter().map(|at| {
                let message = format!(
                    "`{}` is declared a read, but its server says that it is destructive",
                    target.tool()
                );
                Finding::warning("hint.overruled", at, message)
                    .fix("make sure that it only reads, or remove the declaration")
            }));
            findings
                .extend(rules_without_a_preview(plan).filter(|it| previewless.insert(it.at.line)));
            let runs = bound.asking(plan) == Asking::Never;
            guarded |= !runs;
            if runs
                && plan.behaviour.word.does.is_none()
                && suggests_write(target.tool(), &bound.def)
                && reported.insert(target)
            {
                unasked.push(format!("`{}`", plan.names.seen));
                at = at.or(Some(&bound.at));
            }
        }
        if let Some(at) = agent
            .map(|agent| &agent.at)
            .or(at)
            .filter(|_| !unasked.is_empty())
        {
            let more = unasked.len().saturating_sub(MOST_NAMED);
            unasked.truncate(MOST_NAMED);
            unasked.extend((more > 0).then(|| format!("and {more} more")));
            let message = format!(
                "these undeclared tools run unasked, although their names suggest a write: {}",
                unasked.join(", ")
            );
            findings.push(
                Finding::warning("policy.open", at, message)
                    .fix("declare what they do, or set `undeclared: ask`"),
            );
        }
    }
    if !guarded {
        let finding = Finding::warning(
            "policy.open",
            &policy.0.tree.at,
            "nothing in this policy ever asks or denies",
        );
        findings.push(finding.fix("start with `tool_policy_defaults: {destructive: ask}`"));
    }
    findings.extend(safer_than_method(policy));
    findings.extend(anyone_approves(policy));
}

fn rules_without_a_preview(plan: &Plan) -> impl Iterator<Item = Finding> {
    let has_preview = plan.confirm.as_ref().is_some_and(|it| it.preview.is_some());
    let rules = plan
        .rules
        .iter()
        .filter(move |rule| !has_preview && rule.reads("preview"));
    rules.map(|rule| {
        let message = format!(
            "this rule reads `preview`, and `{}` has none, so it will fail",
            plan.names.seen
        );
        Finding::warning("rule.noPreview", &rule.reason.at, message)
            .fix("give the tool a `confirm.preview`, or narrow the rule's `tool`")
    })
}

fn anyone_approves(policy: &Policy) -> Option<Finding> {
    let mut keys = ["listen", "public_url", "oidc"].into_iter();
    let served = keys.find_map(|key| policy.0.tree.get(key))?;
    let mut agents = policy.agents().values();
    let each_has_some =
        agents.len() > 0 && agents.all(|it| it.no_approver || it.layer.approvers.is_some());
    if policy.0.layer.approvers.is_some() || each_has_some {
        return None;
    }
    let message = "with no default `approvers`, a member may approve their own call, and any approver anyone's";
    let finding = Finding::warning("approvers.unset", &served.at, message)
        .fix("add `approvers: {not_requester: true}` to `approvals`, or to each agent");
    Some(Finding {
        level: Level::Note,
        ..finding
    })
}

fn text(bound: &Bound, plan: &Plan) -> Vec<Finding> {
    let name = plan.names.target.tool();
    let mut findings = Vec::new();
    let secrets = secret_args(&bound.def);
    if !secrets.is_empty() {
        let message = format!(
            "`{name}` takes a secret as an argument: {}",
            secrets.join(", ")
        );
        findings.push(
            Finding::warning("tool.secretArgs", &bound.at, message)
                .fix("leave the tool out, so that no model handles the secret"),
        );
    }
    let shown = plan.description.as_ref().and_then(|description| {
        let mut fields: serde_json::Map<_, _> = serde_json::from_str(bound.def.raw.get()).ok()?;
        fields.insert("description".into(), description.as_str().into());
        ToolDef::parse(&serde_json::to_string(&fields).ok()?).ok()
    });
    if let Some(clause) = suspicious_text(shown.as_ref().unwrap_or(&bound.def)) {
        let finding = Finding::warning(
            "tool.suspiciousText",
            &bound.at,
            format!("the text of `{name}` {clause}"),
        );
        findings.push(finding.fix("leave the tool out, or replace its `description`"));
    }
    findings
}

fn safer_than_method(policy: &Policy) -> impl Iterator<Item = Finding> {
    policy
        .tools()
        .iter()
        .filter(|(_, tool)| tool.origin == Origin::Ai)
        .filter_map(|(name, tool)| {
            let (method, Some(Does::Always(claimed))) =
                (tool.method.as_ref()?, &tool.declaration.does)
            else {
                return None;
            };
            (*claimed < method_effect(method)).then(|| {
                let message = format!(
                    "`{name}` claims to {}, which is safer than its method {method}",
                    claimed.as_str()
                );
                Finding::warning("hint.overruled", &tool.declaration.at, message)
                    .fix("correct `does`, or set `origin: manual` to vouch for it")
            })
        })
}

/// Whether anything is written that could ask, deny or hide, whatever tools there are today.
fn has_guard(policy: &Policy) -> bool {
    let guards = |layer: &Layer| {
        let rows = &layer.rows;
        let rows = [
            &rows.destructive,
            &rows.open_world,
            &rows.undeclared,
            &rows.unknown,
            &rows.default,
            &rows.leaking,
            &rows.after_untrusted,
        ];
        rows.into_iter().flatten().any(|row| row.tightens())
            || layer.patterns().any(|(.., tightens)| tightens)
            || layer.rules.iter().any(|rule| rule.tightens())
    };
    let mut entries = policy.all_entries().map(|(_, entry)| entry);
    policy.all_layers().any(guards)
        || policy.0.preset.is_some()
        || entries.any(|entry| entry.tools.is_some() || entry.deny.iter().next().is_some())
}
