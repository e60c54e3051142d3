//! The pipeline's front: every call of every door starts here.

use std::time::Duration;

use askfirst_mcp::Leg;
use askfirst_policy::Answer as Verdict;
use askfirst_store::calls::{Call, Status};
use askfirst_store::log::Record;

use crate::admit::Admitted;
use crate::claim::Won;
use crate::error::Result;
use crate::judge::{Judged, Route};
use crate::state::Listing;
use crate::text::{for_log, mask_text};
use crate::{CallView, Caller, Door, Error, Gate, Permit, Request};

/// Where a request stands.
pub enum Step {
    /// It may be sent now.
    Run(Box<Permit>),
    /// It is stored, and is pending, approved or running.
    Waiting(Box<CallView>),
    /// It has an outcome, which this request has now received.
    Settled(Box<CallView>),
}

impl Gate {
    /// Decides a call, and runs it if it may run. One that must wait comes back `pending`, and a function tool that
    /// may run comes back `approved`, for [`Gate::claim`]. A call that has been sent finishes even if this is dropped.
    pub async fn call(&self, request: Request) -> Result<CallView> {
        match self.submit(request).await? {
            Step::Run(permit) => permit.run(Leg::default()).await,
            Step::Waiting(call) | Step::Settled(call) => Ok(*call),
        }
    }

    #[doc(hidden)]
    pub async fn submit(&self, request: Request) -> Result<Step> {
        self.glance_at_file().await;
        let judged = match self.judge(&request).await {
            Ok(judged) => judged,
            Err(error) => return Err(self.refuse(&request, error).await),
        };
        self.count(judged.verdict());
        let must_commit = request.idempotency_key.is_some()
            || request.session.is_some()
            || request.alongside.is_some()
            || judged.state.policy.settings().log.sync;
        match (&judged.route, judged.verdict()) {
            (None, _) if request.door == Door::Mcp => {
                Err(Box::pin(self.refuse_unknown(request, judged)).await)
            }
            (Some(Route::Mcp { .. } | Route::Http(_)), Verdict::Allow) if !must_commit => Ok(
                Step::Run(Box::new(Permit::outright(self, request, judged).await?)),
            ),
            _ => Box::pin(self.commit(request, judged)).await,
        }
    }

    /// The path of every call that is stored before anything else happens to it.
    async fn commit(&self, request: Request, judged: Judged) -> Result<Step> {
        Ok(match self.admit(&request, &judged, false).await? {
            Admitted::Claimed(call, lease) => Step::Run(Box::new(Permit::claimed(
                self,
                Won {
                    call,
                    lease,
                    judged,
                },
            ))),
            Admitted::Stored(call, now) if call.status().is_settled() => {
                Step::Settled(Box::new(self.deliver(call, now).await))
            }
            Admitted::Stored(call, now) => Step::Waiting(Box::new(CallView::new(call, now))),
            Admitted::Prompt(_) => {
                return Err(Error::Invalid("only a hook has a prompt of its own".into()));
            }
        })
    }

    async fn refuse_unknown(&self, request: Request, judged: Judged) -> Error {
        if let Ok(call) = judged.draft(self, &request) {
            self.deny_approved_equal(&call).await;
            self.log_now(call.concluded(Status::Denied).record("decided"))
                .await;
        }
        let failed = judged
            .state
            .slots
            .values()
            .filter_map(|slot| match &slot.listing {
                Listing::Failed(why) => Some(format!("; {why}")),
                _ => None,
            });
        Error::UnknownTool(format!(
            "{:?}{}",
            askfirst_mcp::json::excerpt(&request.tool),
            failed.collect::<String>()
        ))
    }

    /// An approved call whose caller comes back to a denial ends there.
    pub(crate) async fn deny_approved_equal(&self, denied: &Call) {
        let (key, reason) = (denied.same_key.clone(), denied.details.reason.clone());
        let found = tokio::time::timeout(
            Duration::from_secs(1),
            self.store().read(move |db| db.approved_equal(&key)),
        );
        let Ok(Ok(Some(id))) = found.await else {
            return;
        };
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

    pub(crate) async fn refuse(&self, request: &Request, error: Error) -> Error {
        let record = refusal(
            request.door,
            &request.caller,
            Some(&request.tool),
            &error.to_string(),
        );
        self.log_now(Record {
            arguments: for_log(&request.arguments),
            ..record
        })
        .await;
        error
    }

    /// Logs a call that a door could not even read.
    #[doc(hidden)]
    pub async fn record_refusal(&self, door: Door, caller: &Caller, tool: Option<&str>, why: &str) {
        self.log_now(refusal(door, caller, tool, why)).await;
    }

    /// For a record of something that is over already, so that there is no call left to refuse if the log is full.
    pub(crate) async fn log_now(&self, record: Record) {
        if let Err(error) = self.store().log(record).await {
            tracing::error!("a log record was lost: {error}");
        }
    }
}

fn refusal(door: Door, caller: &Caller, tool: Option<&str>, why: &str) -> Record {
    Record {
        door: Some(door.as_str().to_owned()),
        agent: caller.agent.clone(),
        person: Some(caller.person.clone()),
        roles: caller.roles.clone(),
        tool: tool.map(askfirst_mcp::json::excerpt),
        decision: Some("deny".into()),
        outcome: Some("refused".into()),
        reason: Some(
            mask_text(why.get(..why.floor_char_boundary(1000)).unwrap_or_default()).into(),
        ),
        ..Record::new("refused")
    }
}
