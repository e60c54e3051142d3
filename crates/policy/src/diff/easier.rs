//! Changes to who answers an ask, and to what they see.

use std::sync::Arc;
use std::time::Duration;

use super::Change;
use crate::model::layer::Rule;
use crate::{ApproveRule, Approvers, Confirm, Decision, Policy, PreviewArgs, Verdict};

impl Decision {
    /// Whether the call runs more easily than by `before`, another policy's decision on the same request.
    pub fn is_looser_than(&self, before: &Self) -> bool {
        if self.verdict == Verdict::Deny {
            return false;
        }
        // A grant answers only the reasons that it was made for.
        let drops_a_reason = before
            .asks()
            .any(|old| self.asks().all(|new| new.key != old.key));
        let saves_less = before
            .save_first
            .iter()
            .any(|it| !self.save_first.contains(it));
        self.verdict < before.verdict
            || self.decision < before.decision
            || self.target != before.target
            || (before.reads_preview && !self.reads_preview)
            || !before.returns.without(self.returns).is_empty()
            || drops_a_reason
            || (saves_less && self.decision == Verdict::Allow)
            || easier(before, self).is_some()
    }
}

/// Where the answer is the same, but easier to get.
pub(super) fn easier(
    before: &Decision,
    after: &Decision,
) -> Option<(&'static str, String, String)> {
    let list = |items: Vec<String>, none: &str| {
        if items.is_empty() {
            none.to_owned()
        } else {
            items.join("; ")
        }
    };
    let limited = |d: &Decision| d.approve_rules.iter().all(|rule| rule.max.is_some());
    if before.verdict != Verdict::Ask || !limited(before) {
        return None;
    }
    if after.decision == Verdict::Allow {
        let is_same_preview =
            preview_source(before.confirm.as_deref()) == preview_source(after.confirm.as_deref());
        let kept = |new: &Arc<ApproveRule>| {
            before
                .approve_rules
                .iter()
                .any(|old| within(new, old, is_same_preview))
        };
        if after.approve_rules.is_empty() || !after.approve_rules.iter().all(kept) {
            let limits = |d: &Decision| {
                d.approve_rules
                    .iter()
                    .filter(|_| limited(d))
                    .filter_map(|rule| Some(rule.max.as_ref()?.to_string()))
                    .collect()
            };
            return Some((
                "max",
                list(limits(before), ""),
                list(limits(after), "no limit"),
            ));
        }
    }
    if after.verdict != Verdict::Ask || after.no_approver {
        return None;
    }
    if !before
        .approvers()
        .all(|old| after.approvers().any(|new| implies(new, old)))
    {
        let who = |d: &Decision| {
            list(
                d.approvers().map(Approvers::to_string).collect(),
                "any approver",
            )
        };
        return Some(("approvers", who(before), who(after)));
    }
    if before.asks_by_flow() && !after.asks_by_flow() {
        return Some(("flow", "a person each time".into(), "a grant too".into()));
    }
    let (old, new) = (before.terms.expires(), after.terms.expires());
    if before.expires().or(after.expires()).is_some() && new > old {
        return Some(("expires", time(old), time(new)));
    }
    let old = before
        .confirm
        .as_deref()
        .filter(|card| card.preview.is_some())?;
    let new = after.confirm.as_deref().cloned().unwrap_or_default();
    let same = (&new.preview, new.preview_args) == (&old.preview, old.preview_args);
    let preview = |card: &Confirm| match (&card.preview, card.ignore.as_slice()) {
        (None, _) => "no preview".to_owned(),
        (Some(tool), []) => tool.clone(),
        (Some(tool), ignored) => format!("{tool}, ignoring {}", ignored.join(", ")),
    };
    (!same || !new.ignore.iter().all(|field| old.ignore.contains(field)))
        .then(|| ("preview", preview(old), preview(&new)))
}

/// A new rule's own `approvers` or `expires` takes the default's place whenever its condition holds.
pub(super) fn replaced_defaults(from: &Policy, to: &Policy) -> Vec<Change> {
    let mut changes = Vec::new();
    for agent in to.scopes() {
        let name = agent.map(|agent| agent.name.as_str());
        let old_agent = from.agent(name).ok().flatten();
        let is_new = |rule: &&Arc<Rule>| {
            let mut old = from.layers(old_agent).flat_map(|layer| layer.rules.iter());
            !old.any(|old| {
                let (old_says, says) = (&old.reason, &rule.reason);
                (&old_says.key, &old_says.approvers, old_says.expires)
                    == (&says.key, &says.approvers, says.expires)
            })
        };
        let rules = to.layers(agent).flat_map(|layer| layer.rules.iter());
        let conditional = rules.filter(|rule| rule.is_conditional());
        for rule in conditional.filter(is_new) {
            let mut note = |kind, before: String, after: String| {
                changes.push(Change {
                    kind,
                    agent: name.map(str::to_owned),
                    why: format!("where rule `{}` holds, its own {kind} apply", rule.name),
                    before,
                    after,
                    ..Change::default()
                });
            };
            let default = match old_agent {
                Some(agent) => agent.layer.approvers.as_ref(),
                None => from.0.layer.approvers.as_ref().filter(|_| agent.is_none()),
            };
            if let Some((old, new)) = default.zip(rule.reason.approvers.as_ref())
                && !implies(new, old)
            {
                note("approvers", old.to_string(), new.to_string());
            }
            let usual = from.settings().approvals.expires;
            if let Some(own) = rule
                .reason
                .expires
                .filter(|own| agent.is_none() && *own > usual)
            {
                note("expires", time(usual), time(own));
            }
        }
    }
    changes
}

fn time(time: Duration) -> String {
    humantime::format_duration(time).to_string()
}

/// Whether `new` approves nothing that `old` would not have.
fn within(new: &ApproveRule, old: &ApproveRule, is_same_preview: bool) -> bool {
    let limits = new.max.as_ref().zip(old.max.as_ref());
    old.key == new.key
        && limits.is_some_and(|(new, old)| {
            new.is_within(old) && (is_same_preview || !new.reads("preview"))
        })
}

pub(super) fn preview_source(confirm: Option<&Confirm>) -> Option<(&str, PreviewArgs)> {
    confirm.and_then(|it| Some((it.preview.as_deref()?, it.preview_args)))
}

fn implies(new: &Approvers, old: &Approvers) -> bool {
    let roles = old.roles.is_empty()
        || (!new.roles.is_empty() && new.roles.iter().all(|role| old.roles.contains(role)));
    roles && new.count >= old.count && new.not_requester >= old.not_requester
}
