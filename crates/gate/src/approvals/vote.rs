//! A person's answer to a pending call: approve, perhaps with an edit or a grant, or reject.

use askfirst_mcp::json::canonical;
use askfirst_store::Tx;
use askfirst_store::calls::{Call, Status, Vote};
use askfirst_store::grants::Grant;
use askfirst_store::log::Record;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::desk::Desk;
use super::edit::Edit;
use super::grant::GrantRequest;
use crate::authority::grants::maker_suffices;
use crate::authority::holder::Holder;
use crate::authority::quorum::Quorum;
use crate::authority::voter::{Voter, recount};
use crate::call::error::{Error, Result};
use crate::call::text::mask_text;
use crate::call::view::CallView;

pub(super) const LONGEST_REASON: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Approve,
    Reject,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ballot {
    pub decision: Answer,
    /// The revision that the person saw. An approval without one is for revision 1; a rejection, for any.
    pub revision: Option<u32>,
    /// It is logged, and the agent is told.
    pub reason: Option<String>,
    /// Approve these in place of the call's own. If that changes the preview, the call stays pending to show it.
    #[schema(value_type = Option<Object>)]
    pub arguments: Option<Box<RawValue>>,
    /// Also stop asking for a while.
    pub grant: Option<GrantRequest>,
    /// Approve although the preview failed.
    #[serde(default)]
    pub waive_preview: bool,
}

impl Ballot {
    pub fn new(decision: Answer) -> Self {
        Self {
            decision,
            revision: None,
            reason: None,
            arguments: None,
            grant: None,
            waive_preview: false,
        }
    }
}

impl Desk {
    /// Applies one person's answer. A refused answer changes nothing, and is logged.
    pub async fn decide(&self, id: &str, voter: Voter, ballot: Ballot) -> Result<CallView> {
        let decider = voter.vote(0, None).decider().to_string();
        let slack_user = voter.slack_user.clone();
        let outcome = self.try_to_decide(id, voter, ballot).await;
        match &outcome {
            Ok(_) | Err(Error::NotFound(..) | Error::Store(_)) => {}
            Err(error) => {
                self.record_refused_vote(id, decider, slack_user, error)
                    .await
            }
        }
        outcome
    }

    pub(crate) async fn record_refused_vote(
        &self,
        id: &str,
        decider: String,
        slack_user: Option<String>,
        refusal: &Error,
    ) {
        let Ok(Some((call, _))) = self.store.call(id).await else {
            return;
        };
        let reason = Some(mask_text(&refusal.to_string()).into_owned());
        let record = Record {
            decider: Some(decider),
            slack_user,
            reason,
            ..call.record("vote_refused")
        };
        if self.store.log(record).await.is_ok() {
            self.store.flush().await.ok();
        }
    }

    async fn try_to_decide(&self, id: &str, voter: Voter, mut ballot: Ballot) -> Result<CallView> {
        let reason = ballot.reason.take().filter(|it| !it.trim().is_empty());
        if reason
            .as_ref()
            .is_some_and(|reason| reason.len() > LONGEST_REASON)
        {
            return Err(Error::Invalid(format!(
                "a reason may have {LONGEST_REASON} bytes at most"
            )));
        }
        let reason = reason.map(|reason| mask_text(&reason).into_owned());
        let mut edit = None;
        if let Some(arguments) = ballot
            .arguments
            .take()
            .filter(|_| ballot.decision == Answer::Approve)
        {
            let (call, _) = self
                .store
                .call(id)
                .await?
                .ok_or_else(|| Error::no_call(id))?;
            // An edit runs a preview, so the voter is checked before that too.
            check(&call, &voter, &ballot)?;
            if canonical(arguments.get())? != canonical(call.arguments.get())? {
                edit = Some(self.judge_edit(&call, arguments).await?);
            }
        }
        let id = id.to_owned();
        let work = self.store.write(move |tx| {
            let mut call = tx.call(&id)?.ok_or_else(|| Error::no_call(&id))?;
            let voter = voter.current(tx)?;
            check(&call, &voter, &ballot)?;
            tx.note_earlier_run(&mut call)?;
            let vote = voter.vote(tx.now(), reason);
            match ballot.decision {
                Answer::Approve => approve(tx, &mut call, vote, &ballot, edit)?,
                Answer::Reject => tx.reject(&mut call, &vote)?,
            }
            Ok((call, tx.now()))
        });
        work.await.map(|(call, now)| CallView::new(call, now))
    }
}

/// The holder as a voter on this call. An attempt with an agent's key is logged with the call.
pub async fn voter_on(desk: &Desk, holder: &Holder, call_id: &str) -> Result<Voter> {
    let voter = holder.voter();
    if let (Err(refusal), Some(agent)) = (&voter, &holder.agent) {
        let decider = format!("agent:{agent} for {}", holder.name);
        desk.record_refused_vote(call_id, decider, None, refusal)
            .await;
    }
    voter
}

fn check(call: &Call, voter: &Voter, ballot: &Ballot) -> Result<()> {
    if !voter.may_answer_for(&call.person) {
        return Err(Error::Forbidden(
            "only an approver may answer someone else's call".into(),
        ));
    }
    if call.status() != Status::Pending {
        return Err(Error::WrongStatus(call.status(), Status::Pending));
    }
    let seen = ballot.revision.unwrap_or(match ballot.decision {
        Answer::Approve => 1,
        Answer::Reject => call.revision,
    });
    if seen != call.revision {
        return Err(Error::Stale {
            seen,
            current: call.revision,
        });
    }
    if ballot.decision == Answer::Approve && !Quorum::of(call).counts(&voter.vote(0, None)) {
        let why = "this call names its approvers, and you are not among them, or may not approve your own request";
        return Err(Error::Forbidden(why.into()));
    }
    Ok(())
}

fn approve(
    tx: &mut Tx<'_>,
    call: &mut Call,
    vote: Vote,
    ballot: &Ballot,
    edit: Option<Edit>,
) -> Result<()> {
    if let Some(edit) = edit {
        let changes_preview = edit.changes_preview;
        edit.apply(tx, call, &vote)?;
        // The editor has not seen the new preview, or the edit has called for other approvers.
        if changes_preview || !Quorum::of(call).counts(&vote) {
            return Ok(());
        }
    }
    if let Some(error) = call
        .details
        .card
        .preview_error
        .as_ref()
        .filter(|_| !ballot.waive_preview)
    {
        return Err(Error::Conflict(format!(
            "the preview failed ({error}); waive it to approve all the same"
        )));
    }
    recount(tx, call)?;
    if call
        .details
        .votes
        .iter()
        .any(|earlier| earlier.name == vote.name)
    {
        return Err(Error::Conflict(
            "you have approved this call already; it needs another person".into(),
        ));
    }
    let grant = ballot
        .grant
        .as_ref()
        .map(|request| request.grant(call, &vote))
        .transpose()?;
    let votes = [call.details.votes.clone(), vec![vote.clone()]].concat();
    if !Quorum::of(call).is_met(&votes) {
        return Ok(tx.add_vote(call, vote)?);
    }
    let grant = match grant {
        Some(grant) if could_apply(tx, call, &grant)? => Some(grant),
        _ => None,
    };
    // An approval with a preview stands only once that preview has been taken again.
    if call.details.card.preview.is_some() {
        call.details.grant = grant.map(Box::new);
        return Ok(tx.approve(call, vote)?);
    }
    tx.approve(call, vote)?;
    Ok(grant.map_or(Ok(()), |grant| tx.add_grant(&grant))?)
}

/// No grant stands in for two people, or for a preview that its maker has not seen.
fn could_apply(tx: &mut Tx<'_>, call: &Call, grant: &Grant) -> Result<bool> {
    Ok(call.details.card.preview_error.is_none() && maker_suffices(tx, grant, &grant.approvers)?)
}
