//! The checks of `askfirst check`.

mod form;
mod references;
mod tests;

use crate::finding::sorted;
use crate::{Finding, Workspace};

impl Workspace {
    /// What makes the policy unfit to use with these tool lists.
    pub fn errors(&self) -> Vec<Finding> {
        sorted(errors(self).into_iter().filter(Finding::is_error).collect())
    }

    /// Every finding, errors first.
    pub fn check(&self) -> Vec<Finding> {
        sorted(errors(self))
    }
}

/// The checks that can find an error, with the warnings that they find on the way.
pub(crate) fn errors(workspace: &Workspace) -> Vec<Finding> {
    let mut findings = workspace.policy().0.findings.clone();
    // What could not be read is left out of the policy, so its tests would fail for the wrong reason.
    let whole = !findings.iter().any(|f| f.is_error() && !matches!(f.code, "rule.invalid" | "ref.unknown"));
    form::check(workspace.policy(), &mut findings);
    references::check(workspace, &mut findings);
    if whole {
        tests::check(workspace, &mut findings);
    }
    findings
}
