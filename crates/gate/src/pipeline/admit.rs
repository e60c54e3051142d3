//! Stores a judged call, and finds who answers its ask: an earlier equal call, a rule, a grant, nobody, or a person.
//! All of that is one transaction, so two gates never both spend a rule's last use or both park the same call.

use std::sync::Arc;

use askfirst_policy::{ApproveRule, Decision, Verdict};
use askfirst_store::calls::{Background, Call, Decider, Runner, Status};
use askfirst_store::log::{Reason, Record};
use askfirst_store::{Millis, Tx};

use super::claim::{Started, start};
use super::judge::Judged;
use super::{Pipeline, notify, spend, weight};
use crate::authority::{self, grants};
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::facts::{asks_by_flow, flow_of};
use crate::call::request::{Alongside, Request};
use crate::call::{millis, preview};
use crate::flow;

pub(super) enum Admitted {
    Started(Started),
    /// As it stands at this time of the store's clock.
    Stored(Call, Millis),
    /// The coding agent's own prompt will ask. It is logged, and not stored.
    Prompt(Call),
    /// Nothing is stored: it was judged by roles that the person no longer has, or without one that they have now.
    RolesChanged(Caller),
}

/// All that the transaction needs to know.
struct Admission {
    call: Call,
    caller: Caller,
    verdict: Verdict,
    decision: Decision,
    host_prompts: bool,
    needs_card: bool,
    lifetime: Millis,
    most_pending: u64,
    /// How much of each budget is spent, for the card.
    spent: Vec<Reason>,
    alongside: Option<Alongside>,
}

enum Outcome {
    Done(Admitted),
    Parked(Call, Millis),
    /// A person or a grant must see the preview, which is not taken yet.
    NeedsCard(Box<Admission>),
}

impl Pipeline {
    pub(super) async fn admit(&self, request: &Request, judged: &Judged) -> Result<Admitted> {
        let settings = judged.snapshot.policy.settings();
        let mut call = judged.draft(self.registry(), request)?;
        let id = call.id.clone();
        let denied = (judged.verdict() == Verdict::Deny).then(|| {
            weight::cut_down(&mut call);
            call.clone()
        });
        if let Some(denied) = denied.as_ref().filter(|call| call.runner.joins()) {
            self.deny_approved_equal(denied).await;
        }
        let mut admission = Box::new(Admission {
            caller: request.caller.clone(),
            verdict: judged.verdict(),
            decision: judged.decision.clone(),
            host_prompts: request.host_prompts && call.details.judgement.approvers.is_empty(),
            needs_card: judged.decision.confirm.is_some(),
            lifetime: millis(
                judged
                    .decision
                    .expires()
                    .unwrap_or(settings.approvals.expires),
            ),
            most_pending: settings.limits.pending as u64,
            spent: Vec::new(),
            alongside: request.alongside.clone(),
            call,
        });
        loop {
            let same_key =
                (admission.verdict == Verdict::Ask).then(|| admission.call.same_key.clone());
            match self
                .store()
                .write_call(same_key, move |tx| admission.settle(tx))
                .await
            {
                Ok(Outcome::Done(admitted)) => {
                    self.note_stored(&request.caller, admitted.weight(&id));
                    return Ok(admitted);
                }
                Ok(Outcome::Parked(call, now)) => {
                    self.note_stored(&request.caller, weight::of(&call));
                    self.note_parked(&call);
                    if settings.approvals.notify && self.0.is_local {
                        notify::raise(&call);
                    }
                    return Ok(Admitted::Stored(call, now));
                }
                Ok(Outcome::NeedsCard(same)) => {
                    admission = same;
                    admission.call.details.card = self.draw_card(request, judged).await;
                    admission.needs_card = false;
                }
                Err(Error::Store(error)) => {
                    // A denial stands without the store, unless other work had to commit with it.
                    let stands_alone =
                        request.alongside.is_none() && request.idempotency_key.is_none();
                    let Some(call) = denied.filter(|_| stands_alone) else {
                        return Err(error.into());
                    };
                    let call = call.concluded(Status::Denied);
                    self.log_now(call.record("decided")).await;
                    return Ok(Admitted::Stored(call, 0));
                }
                Err(error) => return Err(self.refuse(request, error).await),
            }
        }
    }
}

impl Admitted {
    /// What the new call with this id has added to the store. One that joined an earlier call has added nothing.
    fn weight(&self, id: &str) -> usize {
        match self {
            Self::Stored(call, _) if call.id != id => 0,
            Self::Stored(call, _) if call.status() == Status::Denied => {
                weight::of(call) + weight::REFUSAL
            }
            Self::Stored(call, _)
            | Self::Started(Started::Leased(call, _) | Started::Released(call)) => weight::of(call),
            Self::Prompt(_) | Self::RolesChanged(_) => 0,
        }
    }
}

impl Admission {
    fn settle(self: Box<Self>, tx: &mut Tx<'_>) -> Result<Outcome> {
        if let Some(earlier) = self.existing(tx)? {
            return Ok(Outcome::Done(Admitted::Stored(earlier, tx.now())));
        }
        match self.verdict {
            Verdict::Allow => self.approve(tx, Decider::Policy, Vec::new()),
            Verdict::Deny => self.deny(tx),
            Verdict::Ask => self.ask(tx),
        }
    }

    /// The call that this request repeats or joins.
    fn existing(&self, tx: &mut Tx<'_>) -> Result<Option<Call>> {
        if let Some(key) = &self.call.idempotency_key {
            return match tx.call_with_idempotency_key(key)? {
                Some(earlier) if earlier.details.request != self.call.details.request => {
                    Err(Error::KeyReused)
                }
                earlier => Ok(earlier),
            };
        }
        let Some(key) = self
            .call
            .join_key
            .as_ref()
            .filter(|_| self.verdict != Verdict::Deny)
        else {
            return Ok(None);
        };
        let Some(mut earlier) = tx.joinable_call(key)? else {
            return Ok(None);
        };
        if self.verdict == Verdict::Allow {
            match earlier.status() {
                // The same arguments are no safer for coming from a conversation that has read less.
                Status::Pending
                    if asks_by_flow(&earlier)
                        && !flow_of(&earlier).without(flow_of(&self.call)).is_empty() => {}
                Status::Pending => tx.allow(&mut earlier)?,
                status if status.is_settled() && !status.has_started() => return Ok(None),
                _ => {}
            }
        }
        Ok(Some(earlier))
    }

    fn ask(mut self: Box<Self>, tx: &mut Tx<'_>) -> Result<Outcome> {
        if let Some(rules) = spend::rules_with_room(tx, &self.decision, &mut self.spent)?
            && let Some(first) = rules.first()
        {
            return self.approve(tx, Decider::Rule(first.name.clone()), rules);
        }
        let background = tx.background(&self.call)?;
        if background.has_grants {
            if self.needs_card && preview::is_wanted(&self.decision) {
                return Ok(Outcome::NeedsCard(self));
            }
            if let Some(grant) = grants::find(tx, &self.call, &self.decision)? {
                return self.approve(tx, Decider::Grant(grant.id), Vec::new());
            }
        }
        if self.decision.no_approver {
            self.call.deny_for_want_of_an_approver();
            weight::cut_down(&mut self.call);
            return self.deny(tx);
        }
        if self.host_prompts {
            // Not every host says whether the call then ran.
            flow::before_starting(tx, &mut self.call)?;
            let outcome = Some("host_prompt".into());
            tx.log(Record {
                outcome,
                ..self.call.record("decided")
            });
            return Ok(Outcome::Done(Admitted::Prompt(self.call)));
        }
        self.park(tx, background)
    }

    /// Lets the call run with no person asked, and spends a use of each of the `rules`.
    fn approve(
        mut self: Box<Self>,
        tx: &mut Tx<'_>,
        decider: Decider,
        rules: Vec<Arc<ApproveRule>>,
    ) -> Result<Outcome> {
        let caller = authority::standing(tx, &self.caller)??;
        if caller != self.caller {
            return Ok(Outcome::Done(Admitted::RolesChanged(caller)));
        }
        let details = &mut self.call.details;
        for rule in &rules {
            spend::spend(tx, rule)?;
            details.receipts.extend(spend::receipt(rule));
            details.judgement.decision = Verdict::Allow.to_string();
            details.judgement.because.push(Reason {
                at: rule.at.to_string(),
                text: format!("rule `{}` approves it", rule.name),
            });
        }
        details.further_rules = rules.iter().skip(1).map(|rule| rule.name.clone()).collect();
        let call = self.store_unasked(tx, Status::Approved, decider)?;
        Ok(Outcome::Done(match call.runner {
            Runner::Claimant => Admitted::Stored(call, tx.now()),
            Runner::Caller | Runner::Gate | Runner::Host => Admitted::Started(start(tx, call)?),
        }))
    }

    fn deny(self: Box<Self>, tx: &mut Tx<'_>) -> Result<Outcome> {
        let call = self.store_unasked(tx, Status::Denied, Decider::Policy)?;
        Ok(Outcome::Done(Admitted::Stored(call, tx.now())))
    }

    fn park(mut self: Box<Self>, tx: &mut Tx<'_>, background: Background) -> Result<Outcome> {
        if background.pending >= self.most_pending {
            return Err(Error::TooManyPending(self.most_pending));
        }
        if self.needs_card {
            return Ok(Outcome::NeedsCard(self));
        }
        self.call.details.earlier = background.earlier;
        Ok(Outcome::Parked(self.store(tx, Status::Pending)?, tx.now()))
    }

    fn store_unasked(
        mut self: Box<Self>,
        tx: &mut Tx<'_>,
        status: Status,
        decider: Decider,
    ) -> Result<Call> {
        self.call.details.decider = Some(decider);
        // Only a call that waited for a person is joined: two equal calls under a grant are two calls.
        self.call.join_key = None;
        if self.call.details.session.is_some() {
            // The copy of the conversation is for a card, and there is none.
            self.call.details.context = None;
        }
        self.store(tx, status)
    }

    fn store(mut self: Box<Self>, tx: &mut Tx<'_>, status: Status) -> Result<Call> {
        self.call.details.judgement.because.append(&mut self.spent);
        tx.admit(&mut self.call, status, self.lifetime)?;
        if let Some(work) = &self.alongside {
            work(tx, &self.call)?;
        }
        Ok(self.call)
    }
}
