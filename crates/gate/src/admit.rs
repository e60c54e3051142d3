//! Stores a judged call, and finds who answers its ask: an earlier equal call, a rule, a grant, nobody, or a person.
//! All of that is one transaction, so two gates never both spend a rule's last use or both park the same call.

use std::time::Duration;

use askfirst_policy::{Answer as Verdict, Decision};
use askfirst_store::calls::{Background, Call, Collector, Status};
use askfirst_store::log::{Reason, Record};
use askfirst_store::{Millis, Tx};

use crate::error::Result;
use crate::grants::find_grant;
use crate::judge::Judged;
use crate::request::Alongside;
use crate::{Error, Gate, Mode, Request, notify};

pub(crate) enum Admitted {
    /// It may be sent now, under this lease.
    Claimed(Call, String),
    /// As it stands at this time of the store's clock.
    Stored(Call, Millis),
    /// The coding agent's own prompt will ask. It is logged, and not stored.
    Prompt(Call),
}

/// All that the transaction needs to know.
struct Admission {
    call: Call,
    verdict: Verdict,
    decision: Decision,
    host_prompts: bool,
    needs_card: bool,
    lifetime: Millis,
    most_pending: u64,
    alongside: Option<Alongside>,
}

enum Outcome {
    Done(Admitted),
    Parked(Call, Millis),
    /// A person must be asked, and the preview is not taken yet.
    NeedsCard(Box<Admission>),
}

pub(crate) fn millis(span: Duration) -> Millis {
    Millis::try_from(span.as_millis()).unwrap_or(Millis::MAX)
}

impl Gate {
    pub(crate) async fn admit(
        &self,
        request: &Request,
        judged: &Judged,
        host_prompts: bool,
    ) -> Result<Admitted> {
        let settings = judged.state.policy.settings();
        let call = judged.draft(self, request)?;
        let denied = (judged.verdict() == Verdict::Deny).then(|| call.clone());
        if let Some(denied) = denied.as_ref().filter(|_| request.door.joins()) {
            self.deny_approved_equal(denied).await;
        }
        let mut admission = Box::new(Admission {
            verdict: judged.verdict(),
            decision: judged.decision.clone(),
            host_prompts: host_prompts && call.details.judgement.approvers.is_empty(),
            needs_card: judged.decision.confirm.as_ref().is_some(),
            lifetime: millis(settings.approvals.expires),
            most_pending: settings.limits.pending as u64,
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
                Ok(Outcome::Done(admitted)) => return Ok(admitted),
                Ok(Outcome::Parked(call, now)) => {
                    if settings.approvals.notify && matches!(self.0.mode, Mode::Stdio | Mode::Hook)
                    {
                        notify::raise(&call);
                    }
                    return Ok(Admitted::Stored(call, now));
                }
                Ok(Outcome::NeedsCard(same)) => {
                    admission = same;
                    admission.call.details.card = self.draw_card(request, judged).await;
                    admission.needs_card = false;
                }
                // A denial stands without the store, unless other work had to commit with it.
                Err(Error::Store(error)) => match denied.filter(|_| request.alongside.is_none()) {
                    Some(call) if request.idempotency_key.is_none() => {
                        let call = call.concluded(Status::Denied);
                        self.log_now(call.record("decided")).await;
                        return Ok(Admitted::Stored(call, 0));
                    }
                    _ => return Err(error.into()),
                },
                Err(error) => return Err(self.refuse(request, error).await),
            }
        }
    }
}

impl Admission {
    fn settle(mut self: Box<Self>, tx: &mut Tx<'_>) -> Result<Outcome> {
        if let Some(earlier) = self.existing(tx)? {
            return Ok(Outcome::Done(Admitted::Stored(earlier, tx.now())));
        }
        let background = (self.verdict == Verdict::Ask)
            .then(|| tx.background(&self.call))
            .transpose()?;
        let decider = match &background {
            Some(background) => self.standing_answer(tx, background)?,
            None => Some("policy".to_owned()),
        };
        let status = match background.filter(|_| decider.is_none()) {
            None if self.verdict == Verdict::Deny => Status::Denied,
            None => Status::Approved,
            Some(_) if self.decision.no_approver => {
                self.call.deny_for_want_of_an_approver();
                Status::Denied
            }
            Some(_) if self.host_prompts => {
                tx.log(Record {
                    outcome: Some("host_prompt".into()),
                    ..self.call.record("decided")
                });
                return Ok(Outcome::Done(Admitted::Prompt(self.call)));
            }
            Some(background) => return self.park(tx, background),
        };
        self.call.details.decider = decider.or(Some("policy".into()));
        // Only a call that waited for a person is joined: two equal calls under a grant are two calls.
        self.call.join_key = None;
        let mut call = self.store(tx, status)?;
        match (status, call.collector) {
            (Status::Approved, Collector::Caller | Collector::Gate) => {
                let lease = tx.claim(&mut call)?;
                return Ok(Outcome::Done(Admitted::Claimed(call, lease)));
            }
            (Status::Approved, Collector::Host) => {
                tx.end(&mut call, Status::Released, None)?;
                return Ok(Outcome::Done(Admitted::Claimed(call, String::new())));
            }
            _ => {}
        }
        Ok(Outcome::Done(Admitted::Stored(call, tx.now())))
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
        match &self.call.join_key {
            Some(key) if self.verdict == Verdict::Ask => Ok(tx.joinable_call(key)?),
            _ => Ok(None),
        }
    }

    /// The rule or the grant that answers this ask, as the log names it. A rule's use is spent here.
    fn standing_answer(
        &mut self,
        tx: &mut Tx<'_>,
        background: &Background,
    ) -> Result<Option<String>> {
        for rule in &self.decision.approve_rules {
            if rule.max.map_or(Ok(true), |max| {
                tx.spend_rule(&rule.key, max.count.into(), millis(max.per))
            })? {
                let judgement = &mut self.call.details.judgement;
                judgement.decision = Verdict::Allow.to_string();
                judgement.because.push(Reason {
                    at: rule.at.to_string(),
                    text: format!("rule `{}` approves it", rule.name),
                });
                return Ok(Some(format!("rule:{}", rule.name)));
            }
        }
        let grant = if background.has_grants {
            find_grant(tx, &self.call, &self.decision)?
        } else {
            None
        };
        Ok(grant.map(|grant| format!("grant:{}", grant.id)))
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

    fn store(mut self: Box<Self>, tx: &mut Tx<'_>, status: Status) -> Result<Call> {
        tx.admit(&mut self.call, status, self.lifetime)?;
        if let Some(work) = &self.alongside {
            work(tx, &self.call)?;
        }
        Ok(self.call)
    }
}
