//! Holding the calls that a policy file would loosen, until it has settled.

use askfirst_policy::{Decision, Verdict, Workspace};
use askfirst_store::calls::Runner;

use super::Pipeline;
use super::judge::{Judged, decide};
use crate::call::error::Result;
use crate::call::request::Request;
use crate::registry::snapshot::Snapshot;

/// How far a decision can be trusted while the policy's file may still be being written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    Whole,
    /// It may wait for a person, since it is judged again before it runs.
    ToPark,
    None,
}

impl Trust {
    pub fn of(decision: &Decision, request: &Request, snapshot: &Snapshot) -> Self {
        let Some(unsettled) = &snapshot.unsettled else {
            return Self::Whole;
        };
        if decision.verdict == Verdict::Deny {
            return Self::Whole;
        }
        let is_as_strict = |earlier: &Workspace| {
            decide(earlier, request).is_ok_and(|(it, _)| !decision.is_looser_than(&it))
        };
        if !unsettled.before.iter().flatten().all(is_as_strict) {
            return Self::None;
        }
        let goes_where_it_did = request.runner() == Runner::Host
            || (decision.target.iter()).all(|it| unsettled.connections.is_unchanged(it, snapshot));
        if unsettled.before.is_some() && goes_where_it_did {
            return Self::Whole;
        }
        let parks =
            decision.decision != Verdict::Allow && !request.host_prompts && !request.is_preview;
        if parks { Self::ToPark } else { Self::None }
    }
}

impl Pipeline {
    /// Whether a request would now wait for the policy file to settle.
    pub async fn would_hold(&self, request: &Request) -> bool {
        if self.registry().is_settled() {
            return false;
        }
        match self.judge_by(self.registry().snapshot(), request) {
            Ok(judged) => self.must_hold(&judged).await,
            Err(_) => false,
        }
    }

    /// Waits for the policy file if the judgement cannot be trusted, and then says that it must be made again.
    pub(super) async fn wait_for_file(&self, judged: &Judged) -> Result<bool> {
        if judged.trust == Trust::Whole || !Box::pin(self.must_hold(judged)).await {
            return Ok(false);
        }
        Box::pin(self.registry().settle()).await?;
        Ok(true)
    }

    async fn must_hold(&self, judged: &Judged) -> bool {
        match judged.trust {
            Trust::Whole => false,
            Trust::None => true,
            // A grant would let it run at once.
            Trust::ToPark => {
                let grants = self.store().read(|db| db.live_grants()).await;
                !grants.is_ok_and(|grants| grants.is_empty())
            }
        }
    }
}
