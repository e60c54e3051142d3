//! `tools/list` and `tools/call`.

mod hold;
mod prompt;
mod tasks;

use std::time::{Duration, Instant};

use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{Permit, RESUME_TOOL, Sent, Step, Waiter};
use askfirst_gate::{CallView, Caller, Door, Error};
use askfirst_mcp::{Leg, Object, Outcome, Raw, message};
use askfirst_policy::Facts;
use askfirst_store::calls::Runner;
use serde_json::json;
use serde_json::value::RawValue;

use crate::request::{Request, internal, invalid_params};
use crate::running::{self, Ending, Running};
use crate::state::State;
use crate::{Answer, Relay};

/// How long a result waits for the store to note that it was received.
const RECEIPT_PATIENCE: Duration = Duration::from_secs(2);

impl Relay {
    pub(crate) async fn list_tools(&self, request: &Request) -> Answer {
        if request
            .params
            .text("cursor")
            .is_some_and(|cursor| !cursor.is_empty())
        {
            return Err(invalid_params(
                "the list of tools has one page, so there is no such cursor",
            ));
        }
        let tools = self.offered(&request.caller).await.map_err(internal)?;
        Ok(Object::default().with("tools", Raw::array(tools)))
    }

    pub(crate) async fn offered(&self, caller: &Caller) -> Result<Vec<Raw>, Error> {
        let tools = self.registry().tools(Door::Mcp, caller).await?.into_iter();
        let tools = tools
            .filter(|tool| *tool.offer.name != *RESUME_TOOL)
            .map(|tool| tool.definition);
        Ok(tools
            .chain(self.registry().can_ask(caller).then(resume_tool))
            .collect())
    }

    pub(crate) async fn call_tool(&self, request: &Request) -> Answer {
        let (name, state) = match (request.text("name"), self.state_of(request).await) {
            (Ok(name), Ok(state)) => (name, state),
            (Err(error), _) | (_, Err(error)) => {
                let why = message::error_text(&error);
                Box::pin(self.log_refusal(
                    &request.caller,
                    request.params.text("name").as_deref(),
                    &why,
                ))
                .await;
                return Err(error);
            }
        };
        let server_state = match state {
            None if name == RESUME_TOOL => return Box::pin(self.resume(request)).await,
            None => None,
            Some(State::Server { state }) => Some(state.into()),
            Some(State::Held(held)) => return Box::pin(self.hold_again(request, held)).await,
            Some(State::Suspended { key, call }) => {
                return Box::pin(self.go_on(request, &key, call)).await;
            }
        };
        let arguments = request
            .params
            .get("arguments")
            .filter(|arguments| **arguments != Raw::NULL);
        let arguments = arguments
            .map(|text| RawValue::from_string(text.as_str().to_owned()))
            .transpose();
        let arguments = arguments.map_err(|error| invalid_params(format!("arguments: {error}")))?;
        let call = askfirst_gate::Request::new(Door::Mcp, request.caller.clone(), name, arguments);
        match self
            .pipeline()
            .submit(call.with_facts(self.facts_of(request)))
            .await
        {
            Ok(Step::Run(permit)) => {
                self.attend(request, self.run(request, permit, server_state))
                    .await
            }
            Ok(Step::Settled(call)) => self.answer_with(request, &call),
            Ok(Step::Waiting(call)) => Box::pin(self.hold(request, *call)).await,
            Ok(Step::Release(_) | Step::Prompt(_)) => Err(only_for_hosts()),
            Err(error) => refusal(error),
        }
    }

    pub(crate) fn facts_of(&self, request: &Request) -> Facts {
        let name = request
            .client
            .info
            .as_ref()
            .and_then(|info| info.at(&["name"]));
        let mut facts = self.0.local.get().cloned().unwrap_or_default();
        facts.host = name.and_then(|name| Some(name.text()?.into_owned()));
        if let Some(session) = &request.session {
            facts.conversation = Some(session.conversation.clone());
        }
        facts
    }

    async fn wait(&self, request: &Request, id: &str, hold: Duration) -> Result<Step, Error> {
        let facts = self.facts_of(request);
        let waiter = Waiter::new(&request.caller, &facts, Runner::Caller, hold);
        self.pipeline().wait(id, waiter).await
    }

    fn answer_with(&self, request: &Request, call: &CallView) -> Answer {
        self.registry().mcp_answer(&request.caller, call)
    }

    async fn resume(&self, request: &Request) -> Answer {
        let id = request
            .params
            .get("arguments")
            .and_then(|arguments| arguments.at(&["id"]));
        match id.as_ref().and_then(Raw::text) {
            Some(id) => self.pick_up(request, &id).await,
            None => Ok(error_result(&format!(
                "{RESUME_TOOL} needs the string `id` of a waiting call."
            ))),
        }
    }

    async fn pick_up(&self, request: &Request, id: &str) -> Answer {
        match self.wait(request, id, Duration::ZERO).await {
            Ok(Step::Run(permit)) => self.attend(request, self.run(request, permit, None)).await,
            Ok(Step::Settled(call)) => self.answer_with(request, &call),
            Ok(Step::Waiting(call)) => self.hold(request, *call).await,
            Ok(Step::Release(_) | Step::Prompt(_)) => Err(only_for_hosts()),
            Err(error) => refusal(error),
        }
    }

    /// A further leg of a call that is under way. It can never send the call again.
    async fn go_on(&self, request: &Request, key: &str, call: Option<String>) -> Answer {
        match (self.resume_suspended(request, key).await, call) {
            (Some(answer), _) => answer,
            (None, Some(id)) => self.pick_up(request, &id).await,
            (None, None) => Err(running::not_suspended()),
        }
    }

    /// Notes that a stored call's outcome has reached its caller after all, so that an equal call is a new one.
    pub(crate) async fn acknowledge(&self, request: &Request, id: &str) {
        if !request.abandoned.is_cancelled() {
            let _ = tokio::time::timeout(RECEIPT_PATIENCE, self.wait(request, id, Duration::ZERO))
                .await;
        }
    }

    fn run(&self, request: &Request, permit: Box<Permit>, server_state: Option<Raw>) -> Running {
        let call = permit.call_id().map(str::to_owned);
        let leg = match call {
            None => request.leg(server_state),
            // What runs is what was shown, and nobody was shown this request's other parameters. The token does not stop
            // a stored call: it says that the outcome has reached nobody.
            Some(_) => Leg {
                meta: request.meta.clone(),
                cancel: Some(request.abandoned.child_token()),
                ..request.bare_leg()
            },
        };
        let (relay, caller) = (self.clone(), request.caller.clone());
        let mut running = Running::start(leg, |leg| async move {
            let start = Instant::now();
            let sent = permit.send(leg).await;
            if let Err(error) = relay.pipeline().check_key_since(&caller, start).await {
                return Ending::Answered(Ok(error_result(&error.to_string())));
            }
            Ending::Answered(match sent {
                Ok(Sent::Passed(Outcome::Failed(failure))) => {
                    Ok(error_result(&match failure.may_have_run() {
                        true => format!(
                            "The outcome of this call is unknown: it may or may not have run. Reason: {failure}"
                        ),
                        false => format!("This call has NOT run. Reason: {failure}"),
                    }))
                }
                Ok(Sent::Passed(outcome)) => return outcome.into(),
                Ok(Sent::Recorded(call)) => relay.registry().mcp_answer(&caller, &call),
                Err(error) => Ok(error_result(&format!(
                    "The outcome of this call is unknown. Reason: {error}"
                ))),
            })
        });
        running.call = call;
        running
    }
}

fn only_for_hosts() -> Raw {
    internal("the gate took this for a coding agent's call")
}

/// A faulty request is a protocol error. Anything else is for the model to read.
fn refusal(error: Error) -> Answer {
    match error {
        Error::UnknownTool(_) | Error::Invalid(_) => Err(invalid_params(error.to_string())),
        _ => Ok(error_result(&format!(
            "This request has NOT run anything: {error}"
        ))),
    }
}

fn error_result(text: &str) -> Object {
    Object::default()
        .with("content", json!([{"type": "text", "text": text}]))
        .with("isError", Raw::literal("true"))
}

fn resume_tool() -> Raw {
    let description = "Picks up a tool call that is awaiting a person's decision, by the id that its answer gave. It \
                       waits for the decision and returns the call's outcome. It cannot decide anything.";
    let id = json!({"type": "string", "description": "The id of the waiting call."});
    let schema = json!({"type": "object", "properties": {"id": id}, "required": ["id"]});
    json!({"name": RESUME_TOOL, "title": "Pick up a waiting call", "description": description, "inputSchema": schema})
        .into()
}
