//! One decision for a call that has several targets. Every target's demands must be met.

use std::sync::Arc;

use crate::{Category, Decision, HostTarget, Reason, Verdict};

impl Decision {
    /// Adds `other`, the decision on the same call as `target`.
    pub(crate) fn merge(mut self, mut other: Self, target: &HostTarget) -> Self {
        if !self.listed {
            return self;
        }
        if !other.listed {
            return other;
        }
        let asking: Vec<&Self> = [&self, &other]
            .into_iter()
            .filter(|it| it.verdict == Verdict::Ask)
            .collect();
        let rules_answer_all = asking.iter().all(|it| !it.approve_rules.is_empty());
        let mut rule_sets: Vec<_> = asking
            .iter()
            .flat_map(|it| it.rule_sets().map(<[_]>::to_vec))
            .collect();
        match (self.verdict, other.verdict) {
            (Verdict::Allow, Verdict::Ask) => self.terms = other.terms.clone(),
            (Verdict::Ask, Verdict::Allow) => {}
            _ => self.terms.add(other.terms.clone()),
        }
        self.reads_preview |= other.reads_preview;
        let own_answer = self.take_answer();
        let other_answer = other.take_answer();

        for reason in other.because {
            let reason = keyed_by(reason, target);
            if !self.because.iter().any(|it| says_the_same(it, &reason)) {
                self.because.push(reason);
            }
        }
        if other.verdict > self.verdict || self.part.is_none() {
            self.part = other.part.or(self.part);
        }
        self.verdict = self.verdict.max(other.verdict);
        self.returns = self.returns | other.returns;
        self.saves_note |= other.saves_note;
        self.has_notes |= other.has_notes;
        self.does = self.does.max(other.does);
        self.outside = self.outside.max(other.outside);
        self.category = Some(Category::of(self.does, self.outside == Some(true)));
        self.repeatable = self.repeatable.min(other.repeatable);
        self.save_first.extend(other.save_first);
        self.save_first.sort();
        self.save_first.dedup();
        self.open.0.extend(other.open.0);
        self.grave.0.extend(other.grave.0);
        self.confirm = self.confirm.or(other.confirm);

        self.decision = self.verdict;
        self.clear_rules();
        if self.verdict == Verdict::Ask && rules_answer_all {
            self.decision = Verdict::Allow;
            self.because.extend(own_answer.or(other_answer));
            self.approve_rules = rule_sets.remove(0);
            self.further_rules = rule_sets;
        } else if self.verdict == Verdict::Ask {
            self.leave_to_a_person();
        }
        self
    }

    /// Removes the last line of `because` where it says who answers the ask.
    pub(crate) fn take_answer(&mut self) -> Option<Arc<Reason>> {
        if self.decision == self.verdict {
            return None;
        }
        self.because.pop()
    }
}

/// A grant answers reasons by their keys, and one for deleting must not answer an edit.
fn keyed_by(reason: Arc<Reason>, target: &HostTarget) -> Arc<Reason> {
    if target.is_alias || reason.key.is_empty() {
        return reason;
    }
    Arc::new(Reason {
        key: format!("{}/{}", target.tool, reason.key),
        text: format!("as `{}`, {}", target.tool, reason.text),
        ..Reason::clone(&reason)
    })
}

fn says_the_same(one: &Reason, other: &Reason) -> bool {
    one.key == other.key
        && one.text == other.text
        && one.answer == other.answer
        && one.approvers == other.approvers
}
