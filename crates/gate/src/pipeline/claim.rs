//! From `approved` to `running`. All that the approval rested on is checked again: the policy, the tool, the preview,
//! and the rights of the caller, the voters and a grant's maker. Then one conditional update wins.

use std::time::Duration;

use askfirst_policy::{ApproveRule, Decision, Facts, Verdict, is_flow_key};
use askfirst_store::calls::{Call, Card, Decider, Judgement, Runner, Status, Via};
use askfirst_store::conversations::{Reading, Trail};
use askfirst_store::{Millis, Tx};

use super::judge::Judged;
use super::route::Route;
use super::{Pipeline, spend};
use crate::authority::quorum::Quorum;
use crate::authority::{self, Lapse, grants, voter};
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::request::Request;
use crate::call::text::mask_text;
use crate::call::{facts, millis, preview};
use crate::flow;

/// A server that is slower than this to answer a ping is busy, or else is found to be down by sending.
const PING_PATIENCE: Duration = Duration::from_secs(2);

pub(super) enum Claim {
    /// This process alone may now run it.
    Started(Box<(Started, Judged)>),
    /// Look at the call again: another claim won, the check ended or reopened it, or something changed meanwhile.
    Moved,
    /// It stays approved, and cannot run now for this reason.
    Later(String),
}

pub(super) enum Started {
    /// It is `running`, under this lease.
    Leased(Call, String),
    Released(Call),
}

/// What judging the call again found, for the transaction that acts on it.
struct Recheck {
    caller: Caller,
    facts: askfirst_store::Facts,
    reading: Option<Reading>,
    /// Where it is judged by more than had been read when it was made.
    later_trail: Option<Box<Trail>>,
    decision: Decision,
    judgement: Judgement,
    /// Drawn afresh, unless the policy answers by itself.
    card: Card,
    is_answered_by_policy: bool,
    client_may_answer: bool,
    runs_in_gates_folder: bool,
}

impl Pipeline {
    /// `facts` are those of the request that has come for the call, if one has. It is there that the call would run.
    pub(super) async fn claim_approved(
        &self,
        seen: Call,
        now: Millis,
        caller: &Caller,
        facts: Option<&Facts>,
    ) -> Result<Claim> {
        if self.registry().stopping().is_cancelled() {
            return Ok(Claim::Later("the gate is stopping".into()));
        }
        if let Some(later) = self.reread_policy().await? {
            return Ok(later);
        }
        let caller = match authority::read_standing(self.store(), caller).await? {
            Ok(caller) => caller,
            // The call is the person's, and another key may come for it.
            Err(Lapse::KeyRevoked) => return Err(Lapse::KeyRevoked.into()),
            Err(lapse) => return self.deny(&seen, lapse.to_string()).await,
        };
        let mut request = Request::of(&seen, caller)?;
        if let Some(facts) = facts {
            request.facts = Facts {
                flow: request.facts.flow,
                ..facts.clone()
            };
        }
        self.keep_in_touch().await;
        let has_read_more = self.recall_for_claim(&mut request, &seen).await?;
        let judged = match self.judge_live(&request).await {
            Ok(judged) => judged,
            Err(Error::Unavailable(why)) => return Ok(Claim::Later(why)),
            Err(error @ Error::Store(_)) => return Err(error),
            Err(error) => return self.deny(&seen, error.to_string()).await,
        };
        if judged.snapshot.unsettled.is_some() {
            return Ok(Claim::Moved);
        }
        let postponed = seen.details.postponed.as_ref().filter(|it| it.until > now);
        if let Some(postponed) = postponed.filter(|_| judged.decision.reads_preview) {
            return Ok(Claim::Later(postponed.why.clone()));
        }
        let mut judged = match self.with_preview(&request, judged).await {
            Err(Error::Unavailable(why)) => return Ok(Claim::Later(why)),
            judged => judged?,
        };
        // A server that is down does not show that the rules' answer has changed.
        if let Some(Err(card)) = judged.card.as_deref()
            && seen.details.card.preview_error.is_none()
        {
            let why = card.preview_error.clone().unwrap_or_default();
            return self.postpone(&seen, why).await;
        }
        if let Some(why) = why_denied(&seen, &request, &judged, has_read_more) {
            return self.deny(&seen, why).await;
        }
        if let Some(postponed) = postponed {
            return Ok(Claim::Later(postponed.why.clone()));
        }
        if let Some(why) = why_unreachable(&judged).await {
            return Ok(Claim::Later(why));
        }
        let copies = judged.save_files(&request).await;
        let mut recheck = match self.recheck(&seen, &request, &judged).await {
            Ok(recheck) => recheck,
            Err(why) => return self.postpone(&seen, why).await,
        };
        if has_read_more {
            recheck.later_trail = self.trail_of(&request, &judged).await?;
        }
        // A preview may take many seconds, in which the policy may have changed.
        if preview::is_wanted(&judged.decision) {
            if let Some(later) = self.reread_policy().await? {
                return Ok(later);
            }
            if self.registry().snapshot().digest != judged.snapshot.digest {
                return Ok(Claim::Moved);
            }
        }
        // If the caller goes away during this commit, nothing is sent and the lease lapses into `unknown`.
        let started = self
            .if_unchanged(&seen, |tx, call| recheck.apply(tx, call))
            .await?;
        let Some(started) = started else {
            return Ok(Claim::Moved);
        };
        copies.keep();
        Ok(Claim::Started(Box::new((started, judged))))
    }

    /// Gives the answer to a claim for as long as the policy does not load, or has not settled.
    async fn reread_policy(&self) -> Result<Option<Claim>> {
        match self.registry().refresh_policy().await {
            // Half a file must neither let an approved call run, nor end it.
            Ok(()) if !self.registry().is_settled() => {
                Ok(Some(match self.registry().settle().await {
                    Ok(()) => Claim::Moved,
                    Err(error) => Claim::Later(error.to_string()),
                }))
            }
            Ok(()) => Ok(None),
            Err(Error::Policy(_)) => Ok(Some(Claim::Later(
                "the gate's policy does not load at present".into(),
            ))),
            Err(error) => Err(error),
        }
    }

    /// Fails if the preview that was approved cannot be taken now, which does not show that it has changed.
    async fn recheck(
        &self,
        call: &Call,
        request: &Request,
        judged: &Judged,
    ) -> Result<Recheck, String> {
        let is_answered_by_policy =
            judged.verdict() == Verdict::Allow || rules_still_answer(call, &judged.decision);
        let card = if is_answered_by_policy {
            Card::default()
        } else {
            match self.draw_card_if_reachable(request, judged).await {
                Ok(card) => card,
                Err(card) if call.details.card.preview.is_none() => *card,
                Err(card) => return Err(card.preview_error.unwrap_or_default()),
            }
        };
        Ok(Recheck {
            caller: request.caller.clone(),
            facts: judged.stored_facts(request),
            reading: judged.reading(request),
            later_trail: None,
            decision: judged.decision.clone(),
            judgement: judged.judgement(),
            card,
            is_answered_by_policy,
            client_may_answer: judged.snapshot.policy.settings().approvals.in_client,
            runs_in_gates_folder: matches!(&judged.route, Some(Route::Mcp { server, .. }) if server.runs_in_gates_folder()),
        })
    }

    async fn postpone(&self, seen: &Call, why: String) -> Result<Claim> {
        let why = format!("its preview cannot be taken: {}", mask_text(&why));
        let stored = why.clone();
        let work = self.if_unchanged(seen, |tx, mut call| {
            tx.postpone(&mut call, stored)?;
            Ok(None)
        });
        work.await.map(|_| Claim::Later(why))
    }

    async fn deny(&self, seen: &Call, why: String) -> Result<Claim> {
        let ending = self.if_unchanged(seen, |tx, mut call| {
            tx.end(&mut call, Status::Denied, Some(why))?;
            Ok(None)
        });
        ending.await.map(|_| Claim::Moved)
    }

    /// Runs `work` on the call, if it is still approved as it was `seen`.
    async fn if_unchanged(
        &self,
        seen: &Call,
        work: impl FnOnce(&mut Tx<'_>, Call) -> Result<Option<Started>> + Send + 'static,
    ) -> Result<Option<Started>> {
        let (id, revision) = (seen.id.clone(), seen.revision);
        let writing = self.store().write(move |tx| match tx.call(&id)? {
            Some(call) if call.status() == Status::Approved && call.revision == revision => {
                work(tx, call)
            }
            _ => Ok(None),
        });
        writing.await
    }
}

/// Asking first keeps a call that waits for its server from being claimed and given back each time.
async fn why_unreachable(judged: &Judged) -> Option<String> {
    let Some(Route::Mcp { server, .. }) = &judged.route else {
        return None;
    };
    let checking = tokio::time::timeout(PING_PATIENCE, server.upstream()?.check_reachable());
    let failure = Box::pin(checking).await.ok()?.err()?;
    Some(mask_text(&failure.message).into_owned())
}

fn why_denied(
    call: &Call,
    request: &Request,
    judged: &Judged,
    has_read_more: bool,
) -> Option<String> {
    if judged.route.is_none() {
        return Some("the tool is no longer offered".into());
    }
    if judged.verdict() == Verdict::Deny {
        let changed = if has_read_more {
            "what the conversation has read has"
        } else if request.caller.roles == call.details.roles {
            "the policy has"
        } else {
            "the person's roles have"
        };
        return Some(format!("{changed} changed: {}", judged.reason()));
    }
    if judged.team_ask().is_some() {
        return Some("the team's policy now names approvers for it; send it again".into());
    }
    let is_same_tool =
        judged.identity() == call.details.identity && judged.runner(request) == call.runner;
    (!is_same_tool)
        .then(|| "the tool's definition, or the server behind its name, has changed".into())
}

/// Whether the rules that approved the call, and whose uses it has spent, still answer each of its targets.
fn rules_still_answer(call: &Call, decision: &Decision) -> bool {
    let Some(Decider::Rule(first)) = &call.details.decider else {
        return false;
    };
    let is_paid = |rule: &ApproveRule| {
        spend::receipt(rule).is_none_or(|it| call.details.receipts.contains(&it))
    };
    let has_approved = |name: &String| name == first || call.details.further_rules.contains(name);
    decision.rule_sets().all(|rules| {
        rules
            .iter()
            .any(|rule| has_approved(&rule.name) && is_paid(rule))
    })
}

impl Recheck {
    fn apply(self, tx: &mut Tx<'_>, mut call: Call) -> Result<Option<Started>> {
        if authority::standing(tx, &self.caller)?.as_ref() != Ok(&self.caller) {
            return Ok(None);
        }
        call.details.roles = self.caller.roles.clone();
        let has_moved =
            call.details.facts.folder.is_some() && call.details.facts.folder != self.facts.folder;
        call.details.logged_facts = facts::masked(&self.facts);
        call.details.facts = self.facts.clone();
        call.details.reading = self.reading.clone();
        if self.is_answered_by_policy {
            return start(tx, call).map(Some);
        }
        // An edit, or a change of policy, may have brought in a rule with less patience.
        let waited = tx.now() - call.created_at;
        if self
            .decision
            .expires()
            .is_some_and(|it| waited >= millis(it))
        {
            tx.end(&mut call, Status::Expired, None)?;
            return Ok(None);
        }
        voter::recount(tx, &mut call)?;
        if call.status() != Status::Approved {
            return Ok(None);
        }
        let approved = (call.details.judgement.clone(), call.details.card.clone());
        call.details.judgement = self.judgement.clone();
        call.details.card = self.card.clone();
        let is_same_preview = !preview::is_wanted(&self.decision)
            || preview::same(
                approved.1.preview.as_deref(),
                self.card.preview.as_deref(),
                &self.decision,
            );
        // A script or a link may have changed while the call waited, or it may be picked up in another folder.
        let is_new = |key: &String| {
            (has_moved || key.starts_with("coding:")) && !approved.0.ask_keys.contains(key)
        };
        let reaches_further = self.judgement.ask_keys.iter().any(is_new);
        let is_new_row = |key: &String| is_flow_key(key) && !approved.0.ask_keys.contains(key);
        let meets_new_row =
            self.later_trail.is_some() && self.judgement.ask_keys.iter().any(is_new_row);
        let why = match self.why_unanswered(tx, &mut call)? {
            None if meets_new_row => "its conversation has read more since it was made",
            None if reaches_further => "it now reaches further than when it was approved",
            None if has_moved && self.runs_in_gates_folder => "it would now run in another folder",
            None if is_same_preview => {
                (call.details.judgement, call.details.card) = approved;
                start_deferred_grant(tx, &mut call)?;
                return start(tx, call).map(Some);
            }
            None => "the preview changed after it was approved",
            Some(why) => why,
        };
        if self.decision.no_approver {
            let why = "the policy now asks, and nobody can answer";
            tx.end(&mut call, Status::Denied, Some(why.into()))?;
            return Ok(None);
        }
        if !is_same_preview {
            call.details.card.previous_preview = approved.1.preview;
        }
        call.details.trail = self.later_trail.or(call.details.trail.take());
        tx.reopen(&mut call, why)?;
        Ok(None)
    }

    /// `call` has the present judgement and card, and the votes that stand.
    fn why_unanswered(&self, tx: &mut Tx<'_>, call: &mut Call) -> Result<Option<&'static str>> {
        let mut votes = call.details.votes.clone();
        votes.retain(|vote| vote.via != Via::Client || self.client_may_answer);
        Ok(match call.details.decider {
            Some(Decider::Person(_) | Decider::Client) if Quorum::of(call).is_met(&votes) => None,
            Some(Decider::Person(_) | Decider::Client) => {
                Some("the policy now wants other approvers")
            }
            Some(Decider::Grant(_)) => match grants::find(tx, call, &self.decision)? {
                Some(grant) => {
                    call.details.decider = Some(Decider::Grant(grant.id));
                    None
                }
                None => Some("the grant that approved it no longer covers it"),
            },
            Some(Decider::Rule(_)) => Some("the rule that approved it no longer does"),
            Some(Decider::Policy) | None => Some("the policy now asks about it"),
        })
    }
}

fn start_deferred_grant(tx: &mut Tx<'_>, call: &mut Call) -> Result<()> {
    match call.details.grant.take() {
        Some(grant) if grant.expires_at > tx.now() => Ok(tx.add_grant(&grant)?),
        _ => Ok(()),
    }
}

/// The step after which an approved call counts as sent. At most one transaction takes it, unless
/// its runner gives it back unsent.
pub(super) fn start(tx: &mut Tx<'_>, mut call: Call) -> Result<Started> {
    flow::before_starting(tx, &mut call)?;
    if call.runner == Runner::Host {
        tx.end(&mut call, Status::Released, None)?;
        tx.mark_delivered(&call.id)?;
        return Ok(Started::Released(call));
    }
    let lease = tx.claim(&mut call)?;
    Ok(Started::Leased(call, lease))
}
