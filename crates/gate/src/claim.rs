//! From `approved` to `running`: the policy and the preview are checked again, and then one conditional update wins.

use askfirst_policy::Answer as Verdict;
use askfirst_store::Tx;
use askfirst_store::calls::{Approvers, Call, Card, Collector, Judgement, Status};

use crate::error::Result;
use crate::judge::{Judged, Route};
use crate::{Caller, Error, Gate, Request, preview};

pub(crate) enum Claim {
    Won(Box<Won>),
    /// Look at the call again: another claim won, the check ended or reopened it, or the policy changed meanwhile.
    Moved,
    /// It stays approved, and cannot run now for this reason.
    Later(String),
}

/// An approved call that this process alone may now run.
pub(crate) struct Won {
    pub call: Call,
    pub lease: String,
    pub judged: Judged,
}

/// What looking again found.
enum Finding {
    Holds,
    Denied(String),
    AskAgain(&'static str, Box<(Judgement, Card)>),
}

impl Gate {
    pub(crate) async fn claim_approved(&self, seen: Call, caller: Caller) -> Result<Claim> {
        if self.0.stopping.is_cancelled() {
            return Ok(Claim::Later("the gate is stopping".into()));
        }
        if let Some(later) = self.policy_afresh().await? {
            return Ok(later);
        }
        let request = Request::of(&seen, caller);
        let (finding, judged) = match self.judge_live(&request).await {
            Ok(judged) => (
                self.look_again(&seen, &request, &judged).await,
                Some(judged),
            ),
            Err(Error::Unavailable(why)) => return Ok(Claim::Later(why)),
            Err(error @ Error::Store(_)) => return Err(error),
            Err(error) => (Finding::Denied(error.to_string()), None),
        };
        // A preview may take many seconds, in which the policy may have changed.
        if let Some(judged) = judged
            .as_ref()
            .filter(|it| it.decision.confirm.as_ref().is_some())
        {
            if let Some(later) = self.policy_afresh().await? {
                return Ok(later);
            }
            if self.state().digest != judged.state.digest {
                return Ok(Claim::Moved);
            }
        }
        let (id, revision) = (seen.id, seen.revision);
        // If the caller goes away during this commit, nothing is sent and the lease lapses into `unknown`.
        let won = self.store().write(move |tx| match tx.call(&id)? {
            Some(call) if call.status() == Status::Approved && call.revision == revision => {
                act(tx, call, finding)
            }
            _ => Ok(None),
        });
        Ok(match (won.await?, judged) {
            (Some((call, lease)), Some(judged)) => Claim::Won(Box::new(Won {
                call,
                lease,
                judged,
            })),
            _ => Claim::Moved,
        })
    }

    /// Reads the policy again, and gives the answer to a claim for as long as it does not load.
    async fn policy_afresh(&self) -> Result<Option<Claim>> {
        match self.refresh_policy().await {
            Err(Error::Policy(_)) => Ok(Some(Claim::Later(
                "the gate's policy does not load at present".into(),
            ))),
            other => other.map(|()| None),
        }
    }

    async fn look_again(&self, call: &Call, request: &Request, judged: &Judged) -> Finding {
        let Some(route) = &judged.route else {
            return Finding::Denied("the tool is no longer offered".into());
        };
        if judged.verdict() == Verdict::Deny {
            return Finding::Denied(format!("the policy has changed: {}", judged.reason()));
        }
        let same_runner =
            matches!(route, Route::Function(_)) == (call.collector == Collector::Claimant);
        if judged.identity() != call.details.identity || !same_runner {
            return Finding::Denied(
                "the tool's definition, or the server behind its name, has changed".into(),
            );
        }
        let (judgement, details) = (judged.judgement(), &call.details);
        let by_people = !details.votes.is_empty();
        let still_answered = judged.verdict() == Verdict::Allow
            || match details
                .decider
                .as_deref()
                .and_then(|decider| decider.strip_prefix("rule:"))
            {
                _ if by_people => {
                    Approvers::all_met(&judgement.approvers, &details.votes, &call.person)
                }
                Some(name) => judged
                    .decision
                    .approve_rules
                    .iter()
                    .any(|rule| rule.name == name),
                None => {
                    judgement.approvers == details.judgement.approvers
                        && judgement
                            .ask_keys
                            .iter()
                            .all(|key| details.judgement.ask_keys.contains(key))
                }
            };
        if !still_answered && judged.decision.no_approver {
            return Finding::Denied("the policy now asks, and nobody can answer".into());
        }
        if still_answered && !by_people {
            return Finding::Holds;
        }
        let mut card = self.draw_card(request, judged).await;
        let ignored = judged
            .decision
            .confirm
            .as_ref()
            .map_or(&[][..], |confirm| &confirm.ignore);
        let is_taken = card.preview.is_some() || card.preview_error.is_some();
        if !still_answered {
            Finding::AskAgain(
                "the policy now wants other approvers",
                Box::new((judgement, card)),
            )
        } else if is_taken
            && !preview::same(
                details.card.preview.as_deref(),
                card.preview.as_deref(),
                ignored,
            )
        {
            card.previous_preview = details.card.preview.clone();
            Finding::AskAgain(
                "the preview changed after it was approved",
                Box::new((judgement, card)),
            )
        } else {
            Finding::Holds
        }
    }
}

fn act(tx: &mut Tx<'_>, mut call: Call, finding: Finding) -> Result<Option<(Call, String)>> {
    match finding {
        Finding::Holds if call.collector == Collector::Host => {
            tx.end(&mut call, Status::Released, None)?;
            tx.mark_delivered(&call.id)?;
            return Ok(Some((call, String::new())));
        }
        Finding::Holds => return Ok(Some(tx.claim(&mut call).map(|lease| (call, lease))?)),
        Finding::Denied(why) => tx.end(&mut call, Status::Denied, Some(why))?,
        Finding::AskAgain(why, shown) => {
            (call.details.judgement, call.details.card) = *shown;
            tx.reopen(&mut call, why)?;
        }
    }
    Ok(None)
}
