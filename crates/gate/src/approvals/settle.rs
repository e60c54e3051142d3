//! A person's word on what became of an `unknown` call. Nothing is sent.

use askfirst_store::calls::Status;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::desk::Desk;
use super::vote::LONGEST_REASON;
use crate::authority::quorum::Quorum;
use crate::authority::voter::Voter;
use crate::call::error::{Error, Result};
use crate::call::text::mask_text;
use crate::call::view::CallView;

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Settlement {
    /// `succeeded` or `failed`.
    #[schema(value_type = String)]
    pub status: Status,
    /// How the person knows. It is logged.
    pub note: String,
}

/// For whoever could have approved the call.
pub async fn settle(
    desk: &Desk,
    id: &str,
    voter: Voter,
    settlement: Settlement,
) -> Result<CallView> {
    let Settlement { status, note } = settlement;
    if !matches!(status, Status::Succeeded | Status::Failed) {
        return Err(Error::Invalid(
            "`status` must be succeeded or failed".into(),
        ));
    }
    if note.trim().is_empty() || note.len() > LONGEST_REASON {
        return Err(Error::Invalid(format!(
            "a note must have 1 to {LONGEST_REASON} bytes"
        )));
    }
    let id = id.to_owned();
    let work = desk.store.write(move |tx| {
        let mut call = tx.call(&id)?.ok_or_else(|| Error::no_call(&id))?;
        let voter = voter.current(tx)?;
        let vote = voter.vote(tx.now(), None);
        if !voter.may_answer_for(&call.person) || !Quorum::of(&call).counts(&vote) {
            return Err(Error::Forbidden(
                "only someone who could approve this call may settle it".into(),
            ));
        }
        if call.status() != Status::Unknown {
            return Err(Error::WrongStatus(call.status(), Status::Unknown));
        }
        tx.settle(&mut call, status, &vote.decider(), &mask_text(&note))?;
        Ok(CallView::new(call, tx.now()))
    });
    work.await
}
