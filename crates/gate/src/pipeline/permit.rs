//! The permit: the one way to send a tool call, and the record of how it ended.

use std::sync::Arc;
use std::time::Duration;

use askfirst_mcp::{Failure, FailureKind, Leg, Outcome};
use askfirst_store::calls::{Call, Decider, LEASE, Status};
use askfirst_store::log::Ticket;
use askfirst_store::{Millis, Store};
use serde_json::value::RawValue;

use super::judge::{Allowed, Judged};
use super::lease::{Ending, renew};
use super::route::Route;
use super::{Pipeline, weight};
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::request::Request;
use crate::call::view::CallView;
use crate::flow::Given;

/// The right to send one exact call, once. Only a decision to allow, or a winning claim, makes one. It cannot be
/// cloned, built or deserialised elsewhere, and sending consumes it.
pub struct Permit {
    pipeline: Pipeline,
    judged: Judged,
    basis: Basis,
}

#[expect(clippy::large_enum_variant, reason = "a permit is boxed whole")]
enum Basis {
    /// Allowed with no commit; its record is in the log's queue.
    Outright(Request, Ticket, Option<Given>),
    /// Stored as `running`, under this lease.
    Claimed(Call, String),
}

/// How sending ended.
pub enum Sent {
    /// The answer to a call that was allowed outright, untouched.
    Passed(Outcome),
    /// A stored call with its outcome, which this request has now received; or approved again, if it never left.
    Recorded(Box<CallView>),
}

impl Permit {
    pub(super) async fn outright(
        pipeline: &Pipeline,
        request: Request,
        allowed: Allowed,
    ) -> Result<Self> {
        let judged = allowed.into_judged();
        let given = pipeline.label_before_sending(&request, &judged).await?;
        let ticket = pipeline.store().log(judged.record(&request)).await?;
        Ok(Self {
            pipeline: pipeline.clone(),
            judged,
            basis: Basis::Outright(request, ticket, given),
        })
    }

    /// `lease` is the proof of the winning claim.
    pub(super) fn claimed(pipeline: &Pipeline, call: Call, lease: String, judged: Judged) -> Self {
        Self {
            pipeline: pipeline.clone(),
            judged,
            basis: Basis::Claimed(call, lease),
        }
    }

    /// The id of the stored call; `None` for one that was allowed outright.
    pub fn call_id(&self) -> Option<&str> {
        match &self.basis {
            Basis::Outright(..) => None,
            Basis::Claimed(call, _) => Some(&call.id),
        }
    }

    /// Dropping the future cancels a call that was allowed outright. A stored one runs on, and its outcome is kept for
    /// the next request.
    pub async fn send(self, mut leg: Leg) -> Result<Sent> {
        let Self {
            pipeline,
            judged,
            basis,
        } = self;
        match basis {
            Basis::Outright(request, ticket, given) => {
                let outcome = transmit(
                    &pipeline,
                    &judged,
                    &request.caller,
                    judged.id.as_deref().unwrap_or_default(),
                    &request.arguments,
                    leg,
                )
                .await;
                if let Some(record) = ticket.conclude(status_of(&outcome).as_str()) {
                    pipeline.log_now(record).await;
                }
                if let (Some(history), Some(given)) = (request.conversation, given) {
                    let noting = pipeline.note_values(
                        history.id,
                        given,
                        request.arguments.get(),
                        answer_in(&outcome),
                    );
                    Box::pin(noting).await;
                }
                Ok(Sent::Passed(outcome))
            }
            Basis::Claimed(call, lease) => {
                let cancel = leg.cancel.take();
                leg.pass_input_required = false;
                // It is claimed afresh once its server is back, so that votes and the policy are read again.
                leg.is_urgent = !call.details.votes.is_empty();
                let run =
                    pipeline
                        .runs()
                        .spawn(run_claimed(pipeline.clone(), judged, call, lease, leg));
                let (call, now) = run
                    .await
                    .map_err(|error| Error::Unavailable(error.to_string()))?;
                let is_heard = cancel.is_none_or(|cancel| !cancel.is_cancelled());
                Ok(Sent::Recorded(Box::new(
                    if is_heard && call.status().is_settled() {
                        pipeline.deliver(call, now).await
                    } else {
                        CallView::new(call, now)
                    },
                )))
            }
        }
    }

    /// Sends, and gives the outcome as a call that can be looked up by its id.
    pub async fn run(self: Box<Self>, leg: Leg) -> Result<CallView> {
        let pipeline = self.pipeline.clone();
        let draft = match &self.basis {
            Basis::Outright(request, ..) => Some((
                self.judged.draft(pipeline.registry(), request)?,
                request.caller.clone(),
            )),
            Basis::Claimed(..) => None,
        };
        let run = pipeline.runs().clone().spawn(async move {
            match (self.send(leg).await?, draft) {
                (Sent::Recorded(call), _) => Ok(*call),
                (Sent::Passed(outcome), Some((mut call, caller))) => {
                    call.details.decider = Some(Decider::Policy);
                    let call = Ending::of(outcome).unstored(call);
                    pipeline.note_stored(&caller, weight::of(&call));
                    // The call has run, so its caller gets the result even if the store is down.
                    pipeline.store().archive(call.clone()).await.ok();
                    Ok(CallView::new(call, 0))
                }
                (Sent::Passed(_), None) => {
                    Err(Error::Unavailable("the call was not recorded".into()))
                }
            }
        });
        run.await
            .map_err(|error| Error::Unavailable(error.to_string()))?
    }
}

#[expect(
    clippy::disallowed_methods,
    reason = "this is the one place where a call is sent"
)]
async fn transmit(
    pipeline: &Pipeline,
    judged: &Judged,
    caller: &Caller,
    id: &str,
    arguments: &RawValue,
    mut leg: Leg,
) -> Outcome {
    let failed = |kind, message: &str| {
        Outcome::Failed(Failure {
            kind,
            message: message.to_owned(),
        })
    };
    let (server, tool) = match &judged.route {
        Some(Route::Mcp { server, tool }) => (server, tool),
        Some(Route::Http(tool)) => return Box::pin(tool.send(id, arguments)).await,
        _ => return failed(FailureKind::NotSent, "the gate does not run this tool"),
    };
    let (Some(sender), Some(settings)) = (
        server.tool_caller(),
        judged.snapshot.policy.servers().get(&server.name),
    ) else {
        return failed(FailureKind::Unreachable, "the server is not running");
    };
    leg.caller = settings.forward_caller.then(|| caller.as_meta());
    let sending = sender.call(&tool.name, arguments.get(), leg);
    let outcome = match settings.timeout {
        Some(limit) => tokio::time::timeout(limit, sending)
            .await
            .unwrap_or_else(|_| {
                failed(
                    FailureKind::MaybeSent,
                    &format!(
                        "server `{}` gave no answer within its `timeout` of {limit:?}",
                        server.name
                    ),
                )
            }),
        None => sending.await,
    };
    if status_of(&outcome) == Status::Failed {
        Box::pin(pipeline.registry().note_refusal(
            &judged.snapshot,
            caller,
            &server.name,
            &tool.name,
            &outcome,
        ))
        .await;
    }
    outcome
}

async fn run_claimed(
    pipeline: Pipeline,
    judged: Judged,
    call: Call,
    lease: String,
    leg: Leg,
) -> (Call, Millis) {
    let (caller, lease): (_, Arc<str>) = (Caller::of(&call), lease.into());
    let outcome = tokio::select! {
        outcome = transmit(&pipeline, &judged, &caller, &call.id, &call.arguments, leg) => outcome,
        never = keep_lease(pipeline.store(), &call.id, &lease) => match never {},
    };
    let ending = Ending::of_claimed(&call, outcome);
    if let Ok(stored) = ending
        .clone()
        .store(pipeline.store(), &call.id, &lease)
        .await
    {
        return stored;
    }
    // The caller gets the result now. The store gets it when it is back, as a late result if need be.
    let (id, late) = (call.id.clone(), ending.clone());
    pipeline.runs().clone().spawn(async move {
        while let Err(Error::Store(_)) = late.clone().store(pipeline.store(), &id, &lease).await {
            if pipeline
                .registry()
                .stopped()
                .run_until_cancelled(tokio::time::sleep(Duration::from_millis(500)))
                .await
                .is_none()
            {
                break;
            }
        }
    });
    (ending.unstored(call), 0)
}

async fn keep_lease(store: &Store, id: &str, lease: &str) -> std::convert::Infallible {
    loop {
        tokio::time::sleep(Duration::from_millis(LEASE.unsigned_abs() / 4)).await;
        renew(store, id, lease).await.ok();
    }
}

/// The server's own words, as JSON.
fn answer_in(outcome: &Outcome) -> &str {
    match outcome {
        Outcome::Result(reply) | Outcome::InputRequired(reply) => reply.raw().as_str(),
        Outcome::Error(error) => error.as_str(),
        Outcome::Failed(_) => "",
    }
}

pub(super) fn status_of(outcome: &Outcome) -> Status {
    match outcome {
        Outcome::Result(reply) if reply.is_error() => Status::Failed,
        Outcome::Result(_) | Outcome::InputRequired(_) => Status::Succeeded,
        Outcome::Failed(failure) if failure.may_have_run() => Status::Unknown,
        Outcome::Error(_) | Outcome::Failed(_) => Status::Failed,
    }
}
