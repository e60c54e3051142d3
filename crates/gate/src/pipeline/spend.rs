//! What rules with a `max` have left, and spending it.

use std::sync::Arc;

use askfirst_policy::{Amount, ApproveRule, Decision};
use askfirst_store::log::Reason;
use askfirst_store::{Tx, digest};

use crate::call::error::Result;
use crate::call::millis;

/// For each of the call's targets that asks, a rule that answers it. `None` if one target has no such rule.
/// `spent` gets a line for each budget that was looked at.
pub(super) fn rules_with_room(
    tx: &mut Tx<'_>,
    decision: &Decision,
    spent: &mut Vec<Reason>,
) -> Result<Option<Vec<Arc<ApproveRule>>>> {
    spent.clear();
    let mut chosen: Vec<Arc<ApproveRule>> = Vec::new();
    'targets: for rules in decision.rule_sets() {
        if rules
            .iter()
            .any(|rule| chosen.iter().any(|it| it.key == rule.key))
        {
            continue;
        }
        for rule in rules {
            if has_room(tx, rule, spent)? {
                chosen.push(rule.clone());
                continue 'targets;
            }
        }
        return Ok(None);
    }
    Ok(Some(chosen))
}

fn has_room(tx: &mut Tx<'_>, rule: &ApproveRule, lines: &mut Vec<Reason>) -> Result<bool> {
    let Some(max) = &rule.max else {
        return Ok(true);
    };
    let (uses, spent) = tx.rule_uses(&rule.key, &group(rule), millis(max.per))?;
    let spent = Amount(spent);
    lines.extend(max.total.map(|total| Reason {
        at: rule.at.to_string(),
        text: format!(
            "rule `{}` has spent {spent} of {total}, and this call takes {} (it approves {max})",
            rule.name, rule.charge.amount
        ),
    }));
    Ok(max.has_room(uses, spent, &rule.charge))
}

pub(super) fn spend(tx: &mut Tx<'_>, rule: &ApproveRule) -> Result<()> {
    if rule.max.is_some() {
        tx.use_rule(&rule.key, &group(rule), rule.charge.amount.0)?;
    }
    Ok(())
}

/// Stands for what the call takes from the rule's budget. `None` where the rule only counts calls.
pub(super) fn receipt(rule: &ApproveRule) -> Option<String> {
    let has_total = rule.max.as_ref()?.total.is_some();
    let (group, amount) = (&rule.charge.group, rule.charge.amount.0.to_string());
    (has_total || !group.is_empty()).then(|| digest(&[&rule.key, group, &amount]))
}

/// A digest, since the value comes from the arguments, and may be long or secret.
fn group(rule: &ApproveRule) -> String {
    match rule.charge.group.as_str() {
        "" => String::new(),
        value => digest(&[value]),
    }
}
