//! Changes to who answers an ask, and to what they see.

use std::sync::Arc;

use crate::{Answer, Approvers, Decision, Max};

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
    if before.verdict != Answer::Ask || !limited(before) {
        return None;
    }
    if after.decision == Answer::Allow {
        let kept = |new: &Arc<crate::ApproveRule>| {
            before
                .approve_rules
                .iter()
                .any(|old| old.key == new.key && within(new.max, old.max))
        };
        if after.approve_rules.is_empty() || !after.approve_rules.iter().all(kept) {
            let limits = |d: &Decision| {
                d.approve_rules
                    .iter()
                    .filter(|_| limited(d))
                    .filter_map(|rule| Some(rule.max?.to_string()))
                    .collect()
            };
            return Some((
                "max",
                list(limits(before), ""),
                list(limits(after), "no limit"),
            ));
        }
    }
    if after.verdict != Answer::Ask || after.no_approver {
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
    let old = before
        .confirm
        .as_deref()
        .filter(|card| card.preview.is_some())?;
    let new = after.confirm.as_deref().cloned().unwrap_or_default();
    let same = (&new.preview, new.preview_args) == (&old.preview, old.preview_args);
    let preview = |card: &crate::Confirm| match (&card.preview, card.ignore.as_slice()) {
        (None, _) => "no preview".to_owned(),
        (Some(tool), []) => tool.clone(),
        (Some(tool), ignored) => format!("{tool}, ignoring {}", ignored.join(", ")),
    };
    (!same || !new.ignore.iter().all(|field| old.ignore.contains(field)))
        .then(|| ("preview", preview(old), preview(&new)))
}

fn within(new: Option<Max>, old: Option<Max>) -> bool {
    let (Some(new), Some(old)) = (new, old) else {
        return false;
    };
    let windows = old.per.as_nanos().div_ceil(new.per.as_nanos().max(1));
    u128::from(new.count) * windows <= u128::from(old.count)
}

fn implies(new: &Approvers, old: &Approvers) -> bool {
    let roles = old.roles.is_empty()
        || (!new.roles.is_empty() && new.roles.iter().all(|role| old.roles.contains(role)));
    roles && new.count >= old.count && new.not_requester >= old.not_requester
}
