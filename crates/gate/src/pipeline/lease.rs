//! Leases on running calls, and the outcomes that end them. A function tool's caller holds its lease itself.

use askfirst_mcp::{FailureKind, Outcome};
use askfirst_store::calls::{Call, LEASE, Runner, Status};
use askfirst_store::{Millis, Store, Tx};
use serde_json::value::RawValue;

use super::Pipeline;
use super::claim::{Claim, Started};
use super::permit::status_of;
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::text::mask_text;
use crate::call::view::CallView;
use crate::flow;

/// The one winning claim of a function tool's call.
#[non_exhaustive]
pub struct Claimed {
    /// Run exactly its `arguments`: an approver may have edited them.
    pub call: CallView,
    pub snapshot: Option<Box<RawValue>>,
    /// For [`Gate::renew`](crate::Gate::renew) and [`Gate::report`](crate::Gate::report).
    pub lease: String,
    /// Unless it is renewed within this time, the call becomes `unknown`.
    pub lease_seconds: u64,
}

impl Pipeline {
    /// Takes an approved call of a function tool. A session's call is claimed by that session alone.
    pub async fn claim_function(&self, session: Option<&str>, id: &str) -> Result<Claimed> {
        loop {
            let (call, now) = self
                .store()
                .call(id)
                .await?
                .ok_or_else(|| Error::no_call(id))?;
            if call.status() != Status::Approved {
                return Err(Error::WrongStatus(call.status(), Status::Approved));
            }
            if call.runner != Runner::Claimant {
                return Err(Error::Conflict(
                    "the gate runs this tool itself; only a function tool is claimed".into(),
                ));
            }
            if call.details.session.as_deref() != session {
                return Err(Error::Conflict(
                    "this call is its session's; answer it with `user.tool_result`".into(),
                ));
            }
            let caller = Caller::of(&call);
            match self.claim_approved(call, now, &caller, None).await? {
                Claim::Started(started) => {
                    let (Started::Leased(mut call, lease), _) = *started else {
                        return Err(Error::Conflict("the call was released to its host".into()));
                    };
                    return Ok(Claimed {
                        snapshot: call.snapshot.take(),
                        call: CallView::new(call, now),
                        lease,
                        lease_seconds: LEASE.unsigned_abs() / 1000,
                    });
                }
                Claim::Moved => {}
                Claim::Later(why) => return Err(Error::Unavailable(why)),
            }
        }
    }

    pub(crate) async fn renew(&self, id: &str, lease: &str) -> Result<CallView> {
        renew(self.store(), id, lease)
            .await
            .map(|(call, now)| CallView::new(call, now))
    }

    pub(crate) async fn report(
        &self,
        id: &str,
        lease: &str,
        result: Option<Box<RawValue>>,
        is_error: bool,
    ) -> Result<CallView> {
        let status = if is_error {
            Status::Failed
        } else {
            Status::Succeeded
        };
        let ending = Ending {
            status,
            result,
            reason: None,
            protocol_error: false,
        };
        ending
            .store(self.store(), id, lease)
            .await
            .map(|(call, now)| CallView::new(call, now))
    }
}

pub(super) async fn renew(store: &Store, id: &str, lease: &str) -> Result<(Call, Millis)> {
    let (id, lease) = (id.to_owned(), lease.to_owned());
    let work = store.write(move |tx| match leased(tx, &id, &lease)? {
        mut call if call.status() == Status::Running => {
            Ok(tx.renew_lease(&mut call).map(|()| (call, tx.now()))?)
        }
        call => Err(Error::WrongStatus(call.status(), Status::Running)),
    });
    work.await
}

fn leased(tx: &mut Tx<'_>, id: &str, lease: &str) -> Result<Call> {
    match tx.call(id)?.ok_or_else(|| Error::no_call(id))? {
        call if call.is_leased_to(lease) => Ok(call),
        _ => Err(Error::Conflict(
            "this is not the lease of the call's winning claim".into(),
        )),
    }
}

/// How a running call ended.
#[derive(Clone)]
pub(super) struct Ending {
    status: Status,
    result: Option<Box<RawValue>>,
    reason: Option<String>,
    protocol_error: bool,
}

impl Ending {
    /// A call that people approved and that never left is approved again, so that nobody is asked twice.
    pub fn of_claimed(call: &Call, outcome: Outcome) -> Self {
        let never_left =
            matches!(&outcome, Outcome::Failed(it) if it.kind == FailureKind::Unreachable);
        let mut ending = Self::of(outcome);
        if never_left && !call.details.votes.is_empty() {
            ending.status = Status::Approved;
        }
        ending
    }

    pub fn of(outcome: Outcome) -> Self {
        let status = status_of(&outcome);
        let protocol_error = matches!(outcome, Outcome::Error(_));
        let (json, reason) = match outcome {
            Outcome::Result(reply) | Outcome::InputRequired(reply) => {
                (Some(reply.raw().to_string()), None)
            }
            Outcome::Error(error) => (
                Some(error.to_string()),
                Some(askfirst_mcp::message::error_text(&error)),
            ),
            Outcome::Failed(failure) => (None, Some(failure.message)),
        };
        // The reason goes to the log, and a server's error often quotes what it was sent.
        let reason = reason.map(|reason| mask_text(&reason).into_owned());
        match json.map(RawValue::from_string).transpose() {
            Ok(result) => Self {
                status,
                result,
                reason,
                protocol_error,
            },
            Err(error) => {
                let reason = Some(format!("the server's answer is not valid JSON: {error}"));
                Self {
                    status: Status::Unknown,
                    result: None,
                    reason,
                    protocol_error: false,
                }
            }
        }
    }

    pub async fn store(self, store: &Store, id: &str, lease: &str) -> Result<(Call, Millis)> {
        let (id, lease) = (id.to_owned(), lease.to_owned());
        let work = store.write(move |tx| {
            let mut call = leased(tx, &id, &lease)?;
            match call.status() {
                // A report that is sent again, because its answer was lost, changes nothing.
                status if status == self.status => {}
                Status::Running if self.status == Status::Approved => {
                    tx.unclaim(&mut call, self.reason.unwrap_or_default())?;
                }
                // Its caller may have been told that it will not be sent again.
                Status::Unknown if self.status == Status::Approved => {
                    tx.end(&mut call, Status::Failed, self.reason)?;
                }
                Status::Running | Status::Unknown => {
                    (call.result, call.details.protocol_error) = (self.result, self.protocol_error);
                    flow::note_result(tx, &call)?;
                    tx.end(&mut call, self.status, self.reason)?;
                }
                status => return Err(Error::WrongStatus(status, Status::Running)),
            }
            Ok((call, tx.now()))
        });
        work.await
    }

    pub fn unstored(self, mut call: Call) -> Call {
        // Only the store can say whether it will still run.
        if self.status == Status::Approved {
            return call;
        }
        call.result = self.result;
        call.details.reason = self.reason;
        call.details.protocol_error = self.protocol_error;
        call.concluded(self.status)
    }
}
