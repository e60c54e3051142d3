//! Who must answer an ask that names nobody, and how long a call waits. An agent can only tighten either.

use std::sync::Arc;
use std::time::Duration;

use crate::{Agent, Approvers, Policy, Reason};

#[derive(Debug, Clone, Default)]
pub(crate) struct Terms {
    /// The default approvers that apply.
    pub approvers: Vec<Arc<Approvers>>,
    /// Where a rule sets its own.
    pub own_expires: Option<Duration>,
    pub usual_expires: Duration,
}

#[derive(Debug)]
pub(crate) struct Defaults {
    of_workspace: Option<Arc<Approvers>>,
    of_agent: Option<Arc<Approvers>>,
    expires: Duration,
}

impl Defaults {
    pub fn new(policy: &Policy, agent: Option<&Agent>) -> Self {
        Self {
            of_workspace: policy.0.layer.approvers.clone(),
            of_agent: agent.and_then(|agent| agent.layer.approvers.clone()),
            expires: policy.settings().approvals.expires,
        }
    }

    pub fn terms(&self, because: &[Arc<Reason>]) -> Terms {
        let naming = || because.iter().filter(|it| it.approvers.is_some());
        let shared = self.of_workspace.iter();
        let shared = shared.filter(|_| !naming().any(|it| it.is_of_workspace()));
        let own = self.of_agent.iter().filter(|_| naming().next().is_none());
        let mut approvers: Vec<_> = shared.chain(own).cloned().collect();
        approvers.dedup();

        let expires = |it: &Arc<Reason>| match it.is_of_workspace() {
            true => it.expires,
            false => it.expires.filter(|own| *own <= self.expires),
        };
        Terms {
            approvers,
            own_expires: because.iter().filter_map(expires).min(),
            usual_expires: self.expires,
        }
    }
}

impl Terms {
    pub fn expires(&self) -> Duration {
        self.own_expires.unwrap_or(self.usual_expires)
    }

    /// Adds those of a further target that asks.
    pub fn add(&mut self, other: Self) {
        if self.own_expires.or(other.own_expires).is_some() {
            self.own_expires = Some(self.expires().min(other.expires()));
        }
        for approvers in other.approvers {
            if !self.approvers.contains(&approvers) {
                self.approvers.push(approvers);
            }
        }
    }
}
