//! Calls that a coding agent's host runs by itself. For them the gate's promise is one authorisation.

use std::time::Duration;

use askfirst_policy::Answer as Verdict;
use askfirst_store::calls::Status;
use askfirst_store::log::Record;
use serde_json::value::RawValue;

use crate::admit::Admitted;
use crate::error::Result;
use crate::wait::Waited;
use crate::{CallView, Caller, Door, Gate, Request};

pub struct HostCall {
    pub caller: Caller,
    /// `None` for one of the host's own tools, such as `shell`.
    pub server: Option<String>,
    pub tool: String,
    pub arguments: Box<RawValue>,
    pub folder: Option<String>,
    /// The host has a safe prompt of its own, which then asks unless the call names its approvers.
    pub host_prompts: bool,
}

pub enum HostVerdict {
    Allow,
    /// A person, a rule or a grant has answered its ask.
    Released,
    /// The host must ask, about this call, which is not stored.
    Prompt(Box<CallView>),
    /// It must not run now; its `explanation` says why.
    Refuse(Box<CallView>),
}

#[doc(hidden)]
impl Gate {
    /// Logs a call that the hook denies by itself.
    pub async fn turn_away(&self, call: HostCall, why: &str) {
        let request = Request::new(Door::Hook, call.caller, call.tool, Some(call.arguments));
        self.refuse(&request, crate::Error::Forbidden(why.into()))
            .await;
        // The denial stands without the store.
        self.store().flush().await.ok();
    }

    /// Judges a host's call, and waits up to `hold` if it is parked. The decision is in the log when this returns.
    pub async fn authorise(&self, call: HostCall, hold: Duration) -> Result<HostVerdict> {
        let request = Request {
            host_server: call.server,
            folder: call.folder,
            ..Request::new(Door::Hook, call.caller, call.tool, Some(call.arguments))
        };
        let judged = match self.judge(&request).await {
            Ok(judged) => judged,
            Err(error) => return Err(self.refuse(&request, error).await),
        };
        if judged.verdict() == Verdict::Allow {
            let record = Record {
                outcome: Some(Status::Released.to_string()),
                ..judged.record(&request)
            };
            self.store().log(record).await?;
            // Syncing the disk would take most of the time that a hook has.
            match self.policy().settings().log.sync {
                true => self.store().flush().await?,
                false => self.store().flush_unsynced().await?,
            }
            return Ok(HostVerdict::Allow);
        }
        let id = match self.admit(&request, &judged, call.host_prompts).await? {
            Admitted::Claimed(..) => return Ok(HostVerdict::Released),
            Admitted::Prompt(call) => {
                return Ok(HostVerdict::Prompt(Box::new(CallView::new(call, 0))));
            }
            Admitted::Stored(call, now) if call.status().is_settled() => {
                return Ok(HostVerdict::Refuse(Box::new(self.deliver(call, now).await)));
            }
            Admitted::Stored(call, _) => call.id,
        };
        Ok(
            match self
                .wait_to_claim(&id, &request.caller, hold, self.stopping())
                .await?
            {
                Waited::Won(_) => HostVerdict::Released,
                Waited::Open(call) | Waited::Settled(call) => HostVerdict::Refuse(call),
            },
        )
    }
}
