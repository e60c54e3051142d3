//! The Tasks extension. A task is a parked call under its own id, so it lasts as long as the store does.

use std::time::Duration;

use askfirst_gate::internal::Step;
use askfirst_gate::{CallView, Caller, Error, Status};
use askfirst_mcp::{Era, FromServer, Object, Raw};
use askfirst_store::calls::Runner;
use serde_json::json;

use super::only_for_hosts;
use crate::request::{Request, internal, invalid_params};
use crate::running::Running;
use crate::{Answer, Relay};

/// A poll that sets a call going waits this long for it, which saves most calls a further poll.
const QUICK_RESULT: Duration = Duration::from_secs(1);

impl Relay {
    pub(crate) fn offers_tasks(&self, caller: &Caller) -> bool {
        self.registry()
            .policy()
            .agent(caller.agent.as_deref())
            .is_ok_and(|agent| agent.is_none_or(|agent| agent.tasks))
    }

    pub(super) fn takes_tasks(&self, request: &Request) -> bool {
        request.era() == Era::New
            && request.require_tasks().is_ok()
            && self.offers_tasks(&request.caller)
    }

    pub(crate) async fn serve_task(&self, request: &Request) -> Answer {
        request.require_tasks()?;
        let id = request.text("taskId")?;
        if !self.pipeline().is_with_team(&id, &request.caller) {
            self.pipeline()
                .own_call(&id, &request.caller, Runner::Caller)
                .await
                .map_err(task_error)?;
        }
        match request.method.as_str() {
            "tasks/get" => return self.poll_task(request, &id).await,
            "tasks/update" => self
                .0
                .suspended
                .with(&id, |running| running.take_responses(request))
                .unwrap_or_default(),
            // One that has started can no longer be withdrawn, and cancelling is only a wish.
            _ => match self.gate().withdraw(&id).await {
                Ok(_) | Err(Error::WrongStatus(..)) => {}
                Err(error) => return Err(task_error(error)),
            },
        }
        Ok(Object::default())
    }

    async fn poll_task(&self, request: &Request, id: &str) -> Answer {
        let mut patience = Duration::ZERO;
        loop {
            match self.wait(request, id, patience).await.map_err(task_error)? {
                Step::Run(permit) => {
                    self.0.suspended.insert(
                        id.to_owned(),
                        self.run(request, permit, None).set_aside(self),
                    );
                    patience = QUICK_RESULT;
                }
                Step::Release(_) | Step::Prompt(_) => return Err(only_for_hosts()),
                Step::Settled(call) => {
                    self.0.suspended.take(id);
                    return Ok(settled(&call, self.answer_with(request, &call)));
                }
                Step::Waiting(call) => {
                    let requests = self
                        .0
                        .suspended
                        .with(id, |running| input_requests(request, running));
                    return Ok(match requests.filter(|requests| !requests.is_empty()) {
                        Some(requests) => {
                            task(&call, "input_required").with("inputRequests", requests)
                        }
                        None => working(&call),
                    });
                }
            }
        }
    }
}

/// A task has no progress or logs, so only the server's requests are kept.
fn input_requests(request: &Request, running: &mut Running) -> Object {
    while let Ok(event) = running.events.try_recv() {
        if let FromServer::Request {
            method,
            params,
            answer,
        } = event
        {
            running.keep(request, &method, params, answer);
        }
    }
    running.input_requests()
}

pub(super) fn created(call: &CallView) -> Object {
    let meta = json!({"askfirst/call": {"id": call.id, "status": call.status}});
    working(call)
        .with("resultType", Raw::string("task"))
        .with("_meta", meta)
}

fn working(call: &CallView) -> Object {
    let message = match call.status {
        Status::Pending => {
            "This call has NOT run: it is awaiting approval, and a person must decide."
        }
        Status::Approved => "This call is approved, but has NOT run yet.",
        _ => "This call is approved and running.",
    };
    task(call, "working").with("statusMessage", Raw::string(message))
}

fn settled(call: &CallView, answer: Answer) -> Object {
    match answer {
        _ if call.status == Status::Withdrawn => task(call, "cancelled"),
        Ok(result) => task(call, "completed")
            .with("result", result.with("resultType", Raw::string("complete"))),
        Err(error) => task(call, "failed").with("error", error),
    }
}

fn task(call: &CallView, status: &str) -> Object {
    let updated = call
        .finished_at
        .as_ref()
        .or(call.decided_at.as_ref())
        .unwrap_or(&call.created_at);
    Object::default()
        .with("taskId", Raw::string(&call.id))
        .with("status", Raw::string(status))
        .with("createdAt", Raw::string(&call.created_at))
        .with("lastUpdatedAt", Raw::string(updated))
        .with("ttlMs", Raw::NULL)
        .with("pollIntervalMs", Raw::literal("1000"))
}

fn task_error(error: Error) -> Raw {
    match error {
        Error::NotFound(..) => invalid_params("there is no such task"),
        other => internal(other),
    }
}
