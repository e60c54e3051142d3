//! The checks of `askfirst check`.

mod flow;
mod form;
mod idle;
mod names;
mod overridden;
mod references;
mod risks;
mod templates;
mod tests;

use crate::finding::sorted;
use crate::{Finding, Policy, Workspace};

impl Workspace {
    /// What makes the policy unfit to use with these tool lists.
    pub fn errors(&self) -> Vec<Finding> {
        sorted(errors(self).into_iter().filter(Finding::is_error).collect())
    }

    /// Every finding, errors first.
    pub fn check(&self) -> Vec<Finding> {
        let mut findings = errors(self);
        let unlisted = self
            .policy()
            .servers()
            .values()
            .filter(|server| !self.catalogs().contains_key(&server.name));
        findings.extend(unlisted.map(|server| {
            let message = format!(
                "the checks and tests that need the tools of server `{}` did not run",
                server.name
            );
            let fix = format!(
                "let it start, or give a saved list with --catalog {}=FILE",
                server.name
            );
            Finding::warning("server.unchecked", &server.at, message).fix(fix)
        }));
        if is_whole(self.policy()) {
            names::check(self, &mut findings);
            idle::check(self, &mut findings);
            risks::check(self, &mut findings);
            flow::check(self, &mut findings);
            templates::check(self.policy(), &mut findings);
        }
        sorted(findings)
    }
}

/// The checks that can find an error, with the warnings that they find on the way.
pub(crate) fn errors(workspace: &Workspace) -> Vec<Finding> {
    let mut findings = workspace.policy().0.findings.clone();
    form::check(workspace.policy(), &mut findings);
    references::check(workspace, &mut findings);
    if is_whole(workspace.policy()) {
        tests::check(workspace, &mut findings);
    }
    findings
}

/// What could not be read is left out of a policy, so checks of its meaning would mislead.
fn is_whole(policy: &Policy) -> bool {
    !policy
        .0
        .findings
        .iter()
        .any(|f| f.is_error() && (f.code == "file.syntax" || f.code.starts_with("value.")))
}
