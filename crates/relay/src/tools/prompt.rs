//! `in_client`: the client's own prompt as a way to answer.

use std::time::Duration;

use askfirst_gate::internal::{answer_in_client, client_may_answer, visible_line};
use askfirst_gate::{Answer, Ballot, CallView, Caller, Field, Status};
use askfirst_mcp::{Object, Raw};
use serde_json::json;

use crate::Relay;
use crate::request::Request;

pub(super) const METHOD: &str = "elicitation/create";
/// The prompt's key among a new client's `inputRequests`.
pub(super) const KEY: &str = "approval";

impl Relay {
    pub(super) fn may_prompt(&self, request: &Request, call: &CallView) -> bool {
        let modes = Object::or_empty(request.client.capabilities.at(&["elicitation"]).as_ref());
        let takes_forms = request.client.takes(METHOD)
            && (modes.get("form").is_some() || modes.get("url").is_none());
        takes_forms && call.status == Status::Pending && client_may_answer(self.pipeline(), call)
    }

    /// The prompt may outlast the hold. It closes once the call has been answered in some other way.
    pub(super) fn prompt_old_client(&self, request: &Request, call: &CallView) {
        let Some(session) = request
            .session
            .clone()
            .filter(|_| self.may_prompt(request, call))
        else {
            return;
        };
        let shown = (call.id.clone(), call.revision);
        if !session.prompts.lock().insert(shown.clone()) {
            return;
        }
        let (relay, caller, outbox, form) = (
            self.clone(),
            request.caller.clone(),
            request.outbox.clone(),
            form(call),
        );
        tokio::spawn(async move {
            let (id, revision) = &shown;
            let has_moved_on =
                |now: &CallView| now.status != Status::Pending || now.revision != *revision;
            let answer = tokio::select! {
                answer = session.ask(&outbox, METHOD, &form) => answer.ok(),
                _ = relay.gate().observe(id, Duration::MAX, has_moved_on) => None,
                () = relay.0.closing.cancelled() => None,
            };
            if let Some(response) = answer {
                relay
                    .take_prompt_answer(&caller, id, *revision, response.raw())
                    .await;
            }
            session.prompts.lock().remove(&shown);
        });
    }

    /// Only an explicit yes approves: some clients accept an empty form that nobody saw.
    pub(super) async fn take_prompt_answer(
        &self,
        caller: &Caller,
        id: &str,
        revision: u32,
        response: &Raw,
    ) {
        let text = |path: &[&str]| Some(response.at(path)?.text()?.into_owned());
        let approves = response.at(&["content", "approve"]);
        let answer = match (
            text(&["action"]).as_deref(),
            approves.as_ref().map(Raw::as_str),
        ) {
            (Some("accept"), Some("true")) => Answer::Approve,
            (Some("accept"), Some("false")) | (Some("decline"), _) => Answer::Reject,
            _ => return,
        };
        let mut ballot = Ballot::new(answer);
        ballot.revision = Some(revision);
        ballot.reason = text(&["content", "reason"]);
        if let Err(error) = answer_in_client(self.pipeline(), id, caller, ballot).await {
            tracing::warn!("the client's answer to call {id} was not taken: {error}");
        }
    }
}

/// The card as an elicitation's parameters.
pub(super) fn form(call: &CallView) -> Object {
    let card = &call.card;
    let field = |field: &Field| format!("{}: {}", field.name, field.text);
    let mut lines = vec![format!(
        "The agent wants to call {}.",
        visible_line(&call.tool)
    )];
    lines.extend(Some(card.title.clone()).filter(|title| *title != call.tool));
    lines.extend(card.trail.clone());
    lines.extend(card.body.clone());
    lines.extend(card.part.iter().chain(card.other_arguments()).map(field));
    let blocks = card.blocks.iter().map(|block| &block.field);
    lines.extend(blocks.map(|it| format!("{}:\n{}", it.name, it.text)));
    lines.extend(card.preview.iter().map(field));
    lines.extend(
        card.preview_change
            .iter()
            .map(|change| format!("The preview has changed:\n{change}")),
    );
    lines.extend(
        call.because
            .iter()
            .map(|reason| format!("Why: {}", visible_line(&reason.text))),
    );
    lines.extend(
        call.earlier
            .iter()
            .map(|run| format!("An equal call ended {} at {}.", run.status, run.at)),
    );
    let properties = json!({
        "approve": {"type": "boolean", "title": card.button, "description": "Run this call once, exactly as shown."},
        "reason": {"type": "string", "title": "Reason", "description": "Told to the agent if you say no."},
    });
    let schema = json!({"type": "object", "properties": properties, "required": ["approve"]});
    Object::default()
        .with("message", Raw::string(&lines.join("\n")))
        .with("requestedSchema", schema)
}
