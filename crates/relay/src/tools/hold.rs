//! Keeps a request waiting for a person, in the best way that its client has.

use std::convert::Infallible;
use std::time::Duration;

use askfirst_gate::internal::{Step, Waiter};
use askfirst_gate::{CallView, Error};
use askfirst_mcp::protocol::meta;
use askfirst_mcp::{Era, Object, Raw};
use askfirst_store::calls::Runner;

use super::{only_for_hosts, prompt, refusal, tasks};
use crate::request::Request;
use crate::state::{Held, State};
use crate::{Answer, Relay};

/// The SDKs give up after eleven rounds. Three are kept for a server that wants input.
const MAX_ROUNDS: u32 = 8;
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

impl Relay {
    pub(super) async fn hold(&self, request: &Request, call: CallView) -> Answer {
        let held = Held {
            call: call.id.clone(),
            rounds: 0,
            prompted: None,
        };
        if request.era() == Era::New && self.may_prompt(request, &call) {
            return self.come_back(request, held, &call).await;
        }
        if self.takes_tasks(request) {
            return Ok(tasks::created(&call));
        }
        self.prompt_old_client(request, &call);
        self.hold_once(request, held, Some(call)).await
    }

    pub(super) async fn hold_again(&self, request: &Request, held: Held) -> Answer {
        if let (Some(revision), Some(response)) =
            (held.prompted, request.input_response(prompt::KEY))
        {
            self.take_prompt_answer(&request.caller, &held.call, revision, &response)
                .await;
        }
        self.hold_once(request, held, None).await
    }

    async fn hold_once(&self, request: &Request, held: Held, known: Option<CallView>) -> Answer {
        let hold = self
            .registry()
            .policy()
            .hold(request.caller.agent.as_deref());
        let over = request.abandoned.child_token();
        let meanwhile = async {
            self.0
                .closing
                .run_until_cancelled(report_progress(request))
                .await;
            over.cancel();
            std::future::pending::<Infallible>().await
        };
        let facts = self.facts_of(request);
        let waiter = Waiter {
            over: over.clone(),
            ..Waiter::new(&request.caller, &facts, Runner::Caller, hold)
        };
        let step = tokio::select! {
            biased;
            step = self.pipeline().wait(&held.call, waiter) => step,
            never = meanwhile => match never {},
        };
        let may_return = request.era() == Era::New && held.rounds + 1 < MAX_ROUNDS;
        let is_cut_short = over.is_cancelled() || self.registry().stopping().is_cancelled();
        match (step, known) {
            (Ok(Step::Run(permit)), _) => {
                self.attend(request, self.run(request, permit, None)).await
            }
            (Ok(Step::Waiting(call)), _) if may_return && !is_cut_short => {
                self.come_back(request, held, &call).await
            }
            (Ok(Step::Waiting(call) | Step::Settled(call)), _) => self.answer_with(request, &call),
            (Ok(Step::Release(_) | Step::Prompt(_)), _) => Err(only_for_hosts()),
            (Err(error @ Error::Forbidden(_)), _) => refusal(error),
            // The call is safely parked, and the agent must not lose its id to an outage.
            (Err(_), Some(call)) => self.answer_with(request, &call),
            (Err(error), None) => refusal(error),
        }
    }

    /// Has a new client send the request again, after its own prompt if this revision has not had one.
    async fn come_back(&self, request: &Request, mut held: Held, call: &CallView) -> Answer {
        let mut requests = Object::default();
        if held.prompted != Some(call.revision) && self.may_prompt(request, call) {
            held.prompted = Some(call.revision);
            let method = Raw::string(prompt::METHOD);
            requests.set(
                prompt::KEY,
                Object::default()
                    .with("method", method)
                    .with("params", prompt::form(call)),
            );
        }
        held.rounds += 1;
        self.input_required(request, State::Held(held), requests)
            .await
    }
}

/// Some clients wait for as long as progress comes. Its figure stays far below 1, where the server's own may start.
async fn report_progress(request: &Request) -> Infallible {
    if let Some(token) = request.meta.get(meta::PROGRESS) {
        for tick in 0..u32::MAX {
            let params = Object::default()
                .with(meta::PROGRESS, token.clone())
                .with("progress", (f64::from(tick) / 1e6).to_string())
                .with("message", Raw::string("Waiting for a person to decide"));
            request.notify("notifications/progress", &params).await;
            tokio::time::sleep(PROGRESS_INTERVAL).await;
        }
    }
    std::future::pending().await
}
