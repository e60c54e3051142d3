//! The pipeline's front: every call of every door starts here.

use std::time::Duration;

use askfirst_mcp::Leg;
use askfirst_mcp::json::excerpt;
use askfirst_policy::Verdict;
use askfirst_store::calls::{Call, Door, Runner, Status, is_personal};
use askfirst_store::log::Record;
use futures_util::future::BoxFuture;

use super::admit::Admitted;
use super::claim::Started;
use super::judge::{Allowed, Judged};
use super::permit::Permit;
use super::{Pipeline, weight};
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::facts;
use crate::call::request::Request;
use crate::call::text::{for_log, mask_text};
use crate::call::view::CallView;
use crate::registry::snapshot::Listing;
use crate::team::wire::Ask;

/// Where a request stands.
pub enum Step {
    /// It may be sent now.
    Run(Box<Permit>),
    /// The coding agent's host may run it, once. The call is there if it was stored.
    Release(Option<Box<CallView>>),
    /// The host's own prompt must ask about this call, which is logged and not stored.
    Prompt(Box<CallView>),
    /// It is stored, and is pending, approved or running.
    Waiting(Box<CallView>),
    /// It has an outcome, which this request has now received.
    Settled(Box<CallView>),
}

impl Pipeline {
    pub fn submit(&self, request: Request) -> BoxFuture<'_, Result<Step>> {
        Box::pin(self.judge_and_admit(request))
    }

    async fn judge_and_admit(&self, mut request: Request) -> Result<Step> {
        let (step, copies) = loop {
            let mut judged = self.judge_or_refuse(&mut request).await?;
            if let Some(ask) = judged.team_ask() {
                let trail = self.trail_of(&request, &judged).await?;
                return self
                    .ask_team(
                        request,
                        Ask {
                            trail,
                            ..ask.clone()
                        },
                    )
                    .await;
            }
            let copies = judged.save_files(&request).await;
            self.count(judged.verdict());
            if judged.route.is_none() && request.runner() == Runner::Caller {
                return Err(Box::pin(self.refuse_unknown(request, judged)).await);
            }
            if !self.needs_store(&request, &judged).await? {
                break (self.pass(request, judged.into_allowed()?).await?, copies);
            }
            request.trail = self.trail_of(&request, &judged).await?;
            let admitted = Box::pin(self.admit(&request, &judged)).await?;
            // Where equal calls join, the one that runs it gets its labels then.
            if let Admitted::Stored(call, _) = &admitted
                && (call.status().has_started() || !call.runner.joins())
            {
                Box::pin(self.share_result(&request, call)).await?;
            }
            let step = match admitted {
                Admitted::Started(started) => self.hand_over(started, judged),
                Admitted::Prompt(call) => Step::Prompt(Box::new(CallView::new(call, 0))),
                Admitted::Stored(call, now) if call.status().is_settled() => {
                    Step::Settled(Box::new(Box::pin(self.deliver(call, now)).await))
                }
                Admitted::Stored(call, now) => Step::Waiting(Box::new(CallView::new(call, now))),
                Admitted::RolesChanged(caller) => {
                    request.caller = caller;
                    continue;
                }
            };
            break (step, copies);
        };
        // A call that waits is saved for when it is claimed. The host's prompt gives no such moment.
        if matches!(step, Step::Run(_) | Step::Release(_) | Step::Prompt(_)) {
            copies.keep();
        }
        Ok(step)
    }

    /// Lets an allowed call go with no more than a log record.
    async fn pass(&self, request: Request, allowed: Allowed) -> Result<Step> {
        if request.runner() == Runner::Host {
            return Box::pin(self.release(&request, allowed)).await;
        }
        Ok(Step::Run(Box::new(
            Permit::outright(self, request, allowed).await?,
        )))
    }

    /// Submits, and sends the call if the gate may.
    pub(crate) async fn call(&self, mut request: Request) -> Result<CallView> {
        // Its caller gets a call that can be looked up.
        request.is_stored |= request.runner() == Runner::Host;
        match self.submit(request).await? {
            Step::Run(permit) => permit.run(Leg::default()).await,
            Step::Release(Some(call))
            | Step::Prompt(call)
            | Step::Waiting(call)
            | Step::Settled(call) => Ok(*call),
            Step::Release(None) => Err(Error::Unavailable("the call was not recorded".into())),
        }
    }

    async fn judge_or_refuse(&self, request: &mut Request) -> Result<Judged> {
        self.registry().reload_if_changed().await;
        self.keep_in_touch().await;
        match self.recall_and_judge(request).await {
            Ok(judged) if judged.decision.reads_preview => {
                Box::pin(self.with_preview(request, judged)).await
            }
            Ok(judged) => Ok(judged),
            Err(error) => Err(Box::pin(self.refuse(request, error)).await),
        }
    }

    async fn recall_and_judge(&self, request: &mut Request) -> Result<Judged> {
        self.recall(request).await?;
        let judged = self.judge(request).await?;
        // It may have waited for the rest of a policy file, in which labels first appear.
        if request.conversation.is_none() && judged.snapshot.policy.follows_flow() {
            Box::pin(self.recall(request)).await?;
            if request.conversation.is_some() {
                return Box::pin(self.judge(request)).await;
            }
        }
        Ok(judged)
    }

    /// Whether the call must be committed before anything else happens to it.
    async fn needs_store(&self, request: &Request, judged: &Judged) -> Result<bool> {
        let must_commit = match judged.runner(request) {
            Runner::Claimant => true,
            // Its record is on disk before the host hears. The hook needs a call to name as an untrusted value's source.
            Runner::Host => request.conversation.is_some() && judged.decision.returns.untrusted,
            Runner::Caller | Runner::Gate => judged.snapshot.policy.settings().log.sync,
        };
        Ok(must_commit
            || judged.verdict() != Verdict::Allow
            || request.is_stored
            || request.idempotency_key.is_some()
            || self.may_join(request, judged).await?)
    }

    async fn release(&self, request: &Request, allowed: Allowed) -> Result<Step> {
        let judged = allowed.into_judged();
        self.label_before_sending(request, &judged).await?;
        let outcome = Some(Status::Released.to_string());
        self.store()
            .log(Record {
                outcome,
                ..judged.record(request)
            })
            .await?;
        // Syncing the disk would take most of the time that a hook has.
        if judged.snapshot.policy.settings().log.sync {
            self.store().flush().await?;
        } else {
            self.store().flush_unsynced().await?;
        }
        Ok(Step::Release(None))
    }

    /// Gives a call that has just started to whoever runs it.
    pub(super) fn hand_over(&self, started: Started, judged: Judged) -> Step {
        match started {
            Started::Leased(call, lease) => {
                Step::Run(Box::new(Permit::claimed(self, call, lease, judged)))
            }
            Started::Released(call) => Step::Release(Some(Box::new(CallView::new(call, 0)))),
        }
    }

    async fn refuse_unknown(&self, request: Request, judged: Judged) -> Error {
        if let Ok(call) = judged.draft(self.registry(), &request) {
            self.note_stored(&request.caller, weight::REFUSAL);
            self.deny_approved_equal(&call).await;
            self.log_now(call.concluded(Status::Denied).record("decided"))
                .await;
        }
        let failed = judged
            .snapshot
            .slots
            .values()
            .filter_map(|slot| match &slot.listing {
                Listing::Failed(why) => Some(format!("; {why}")),
                _ => None,
            });
        Error::UnknownTool(format!(
            "{:?}{}",
            excerpt(&request.tool),
            failed.collect::<String>()
        ))
    }

    /// An approved call whose caller comes back to a denial ends there.
    pub(super) async fn deny_approved_equal(&self, denied: &Call) {
        // The denial may be that of half a file.
        if !self.registry().is_settled() {
            return;
        }
        let finding = self.store().approved_equal(denied.same_key.clone());
        let Ok(Ok(Some(id))) = tokio::time::timeout(Duration::from_secs(1), finding).await else {
            return;
        };
        let reason = denied.details.reason.clone();
        let ended = self.store().write(move |tx| match tx.call(&id)? {
            Some(mut call) if call.status() == Status::Approved => {
                tx.end(&mut call, Status::Denied, reason)?;
                tx.mark_delivered(&id)
            }
            _ => Ok(()),
        });
        // If this fails, the check before sending still stands.
        ended.await.ok();
    }

    /// Logs a call that its door denies by itself, and waits until the record is on disk.
    pub async fn turn_away(&self, request: &Request, why: &str) {
        self.keep_in_touch().await;
        self.refuse(request, Error::Forbidden(why.into())).await;
        // The denial stands without the store.
        self.store().flush().await.ok();
    }

    pub(super) async fn refuse(&self, request: &Request, error: Error) -> Error {
        let mut record = refusal(
            request.door,
            &request.caller,
            Some(&request.tool),
            &error.to_string(),
        );
        record.facts = facts::logged(facts::stored(&request.facts));
        if !is_personal(request.door, None, &request.tool) {
            record.arguments = for_log(&request.arguments);
        }
        let logged = record.arguments.as_ref().map_or(0, |it| it.get().len());
        self.note_stored(&request.caller, logged + weight::REFUSAL);
        self.log_now(record).await;
        error
    }

    /// Logs a call that a door could not even read.
    pub async fn record_refusal(&self, door: Door, caller: &Caller, tool: Option<&str>, why: &str) {
        self.note_stored(caller, weight::REFUSAL);
        self.log_now(refusal(door, caller, tool, why)).await;
    }

    /// For a record of something that is over already, so that there is no call left to refuse if the log is full.
    pub(super) async fn log_now(&self, record: Record) {
        if let Err(error) = self.store().log(record).await {
            tracing::error!("a log record was lost: {error}");
        }
    }
}

fn refusal(door: Door, caller: &Caller, tool: Option<&str>, why: &str) -> Record {
    let why = why.get(..why.floor_char_boundary(1000)).unwrap_or_default();
    Record {
        door: Some(door.as_str().to_owned()),
        agent: caller.agent.clone(),
        person: Some(caller.person.clone()),
        roles: caller.roles.clone(),
        tool: tool.map(excerpt),
        decision: Some("deny".into()),
        outcome: Some("refused".into()),
        reason: Some(mask_text(why).into()),
        ..Record::new("refused")
    }
}
