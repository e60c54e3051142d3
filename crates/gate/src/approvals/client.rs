//! `in_client`: an MCP client's own prompt as a way to answer.

use askfirst_store::calls::Runner;

use super::desk::Desk;
use super::vote::Ballot;
use crate::authority::voter::Voter;
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::view::CallView;
use crate::pipeline::Pipeline;

pub fn client_may_answer(pipeline: &Pipeline, call: &CallView) -> bool {
    let policy = pipeline.registry().policy();
    policy.settings().approvals.in_client
        && call.approvers.is_empty()
        && call.preview_error.is_none()
        && !call.is_preview_for_people
}

/// The ballot names the revision that the prompt showed.
pub async fn answer_in_client(
    pipeline: &Pipeline,
    id: &str,
    caller: &Caller,
    ballot: Ballot,
) -> Result<CallView> {
    let (call, now) = pipeline.own_call(id, caller, Runner::Caller).await?;
    pipeline.check_key(caller).await?;
    pipeline.registry().reload_if_changed().await;
    if !client_may_answer(pipeline, &CallView::new(call, now)) {
        return Err(Error::Forbidden(
            "the client's own prompt may not answer this call".into(),
        ));
    }
    Desk::of(pipeline.clone())
        .decide(id, Voter::client(caller), ballot)
        .await
}
