//! A person's answer to a pending call: approve, perhaps with an edit or a grant, or reject.

use askfirst_mcp::json::canonical;
use askfirst_policy::Answer as Verdict;
use askfirst_store::calls::{Call, Card, Judgement, Status, Via, Vote};
use askfirst_store::log::Record;
use askfirst_store::people::OWNER;
use askfirst_store::{Millis, Tx};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::error::Result;
use crate::text::{for_log, mask_text};
use crate::{CallView, Caller, Desk, Error, Gate, GrantRequest, Request};

const LONGEST_REASON: usize = 10_000;

/// Someone who answers calls.
#[derive(Debug, Clone)]
pub struct Voter {
    pub(crate) name: String,
    roles: Vec<String>,
    via: Via,
    pub(crate) decides_any: bool,
}

impl Voter {
    /// Whoever can open the store. It has every role, and is one voter however many people share it.
    pub fn owner() -> Self {
        Self {
            name: OWNER.into(),
            roles: Vec::new(),
            via: Via::Store,
            decides_any: true,
        }
    }

    /// A person whom the caller has authenticated. Without `decides_any` they may answer only their own calls.
    pub fn person(name: impl Into<String>, roles: Vec<String>, decides_any: bool) -> Self {
        Self {
            name: name.into(),
            roles,
            via: Via::Server,
            decides_any,
        }
    }

    #[doc(hidden)]
    pub fn decides_any(&self) -> bool {
        self.decides_any
    }

    fn vote(&self, at: Millis) -> Vote {
        Vote {
            name: self.name.clone(),
            roles: self.roles.clone(),
            via: self.via,
            at,
        }
    }
}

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
    /// For a rejection; the agent is told.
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

/// Edited arguments that have passed the policy.
struct Edit {
    arguments: Box<RawValue>,
    judgement: Judgement,
    card: Card,
    shows_more: bool,
}

impl Desk {
    /// Applies one person's answer. A refused answer changes nothing, and is logged.
    pub async fn decide(&self, id: &str, voter: Voter, ballot: Ballot) -> Result<CallView> {
        let outcome = self.try_to_decide(id, voter.clone(), ballot).await;
        match &outcome {
            Ok(_) | Err(Error::NotFound(..) | Error::Store(_)) => {}
            Err(error) => {
                self.record_refused_vote(id, &voter.vote(0).decider(), &error.to_string())
                    .await
            }
        }
        outcome
    }

    /// Logs an attempt to answer that was turned away, such as one with an agent's key.
    #[doc(hidden)]
    pub async fn record_refused_vote(&self, id: &str, decider: &str, why: &str) {
        let (id, decider, reason) = (
            id.to_owned(),
            Some(decider.to_owned()),
            Some(mask_text(why).into_owned()),
        );
        let work = self.store.write(move |tx| {
            let record = tx.call(&id)?.map(|call| Record {
                decider,
                reason,
                ..call.record("vote_refused")
            });
            record.into_iter().for_each(|record| tx.log(record));
            Ok::<_, Error>(())
        });
        work.await.ok();
    }

    async fn try_to_decide(&self, id: &str, voter: Voter, mut ballot: Ballot) -> Result<CallView> {
        if ballot
            .reason
            .as_ref()
            .is_some_and(|reason| reason.len() > LONGEST_REASON)
        {
            return Err(Error::Invalid(format!(
                "a reason may have {LONGEST_REASON} bytes at most"
            )));
        }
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
            check(&call, &voter, &ballot)?;
            let vote = voter.vote(tx.now());
            match ballot.decision {
                Answer::Approve => approve(tx, &mut call, vote, &ballot, edit)?,
                Answer::Reject => tx.reject(
                    &mut call,
                    &vote,
                    ballot.reason.filter(|it| !it.trim().is_empty()),
                )?,
            }
            Ok((call, tx.now()))
        });
        work.await.map(|(call, now)| CallView::new(call, now))
    }

    async fn judge_edit(&self, call: &Call, arguments: Box<RawValue>) -> Result<Edit> {
        if call.details.door == "hook" {
            return Err(Error::Invalid(
                "a coding agent runs its own text, so its call cannot be edited".into(),
            ));
        }
        if call.details.wrapped {
            // A wrapped server's policy asks by the tool alone, whatever the arguments.
            crate::judge::check_arguments(
                &arguments,
                askfirst_policy::Policy::empty().settings().limits,
                None,
            )?;
            return Ok(Edit {
                arguments,
                judgement: call.details.judgement.clone(),
                card: Card::default(),
                shows_more: false,
            });
        }
        let gate = self.gate.as_ref().ok_or_else(|| {
            Error::Invalid("an edit needs the policy that parked the call".into())
        })?;
        gate.refresh_policy().await?;
        let request = Request {
            arguments,
            ..Request::of(call, gate.current_caller(call).await?)
        };
        let judged = gate.judge(&request).await?;
        if judged.verdict() == Verdict::Deny {
            return Err(Error::Forbidden(format!(
                "the policy denies the edited call: {}",
                judged.reason()
            )));
        }
        let card = gate.draw_card(&request, &judged).await;
        let ignored = judged
            .decision
            .confirm
            .as_ref()
            .map_or(&[][..], |confirm| &confirm.ignore);
        let shows_more = !crate::preview::same(
            call.details.card.preview.as_deref(),
            card.preview.as_deref(),
            ignored,
        );
        Ok(Edit {
            arguments: request.arguments,
            judgement: judged.judgement(),
            card,
            shows_more,
        })
    }
}

fn check(call: &Call, voter: &Voter, ballot: &Ballot) -> Result<()> {
    if !voter.decides_any && voter.name != call.person {
        return Err(Error::Forbidden(
            "only an approver may answer someone else's call".into(),
        ));
    }
    if call.status() != Status::Pending {
        return Err(Error::WrongStatus(call.status(), Status::Pending));
    }
    let seen = ballot
        .revision
        .unwrap_or(if ballot.decision == Answer::Approve {
            1
        } else {
            call.revision
        });
    if seen != call.revision {
        return Err(Error::Stale {
            seen,
            current: call.revision,
        });
    }
    if ballot.decision == Answer::Approve && !counts(call, &voter.vote(0)) {
        let why = "this call names its approvers, and you are not among them, or may not approve your own request";
        return Err(Error::Forbidden(why.into()));
    }
    Ok(())
}

fn counts(call: &Call, vote: &Vote) -> bool {
    let approvers = &call.details.judgement.approvers;
    approvers.is_empty() || approvers.iter().any(|it| it.counts(vote, &call.person))
}

fn approve(
    tx: &mut Tx<'_>,
    call: &mut Call,
    vote: Vote,
    ballot: &Ballot,
    edit: Option<Edit>,
) -> Result<()> {
    if let Some(Edit {
        arguments,
        judgement,
        mut card,
        shows_more,
    }) = edit
    {
        card.previous_preview = call.details.card.preview.clone().filter(|_| shows_more);
        (call.details.judgement, call.details.card) = (judgement, card);
        call.details.logged_arguments = for_log(&arguments);
        tx.edit(call, arguments, &vote)?;
        // The editor has not seen the new preview, or the edit has called for other approvers.
        if shows_more || !counts(call, &vote) {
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
    tx.add_vote(call, vote)?;
    match grant {
        Some(grant) if call.status() == Status::Approved => Ok(tx.add_grant(&grant)?),
        _ => Ok(()),
    }
}

#[doc(hidden)]
impl Gate {
    /// Whether the MCP client's own prompt may answer this call.
    pub fn client_may_answer(&self, call: &CallView) -> bool {
        self.policy().settings().approvals.in_client
            && call.approvers.is_empty()
            && call.preview_error.is_none()
    }

    /// Applies the answer of the MCP client's own prompt, which showed `revision`.
    pub async fn answer_in_client(
        &self,
        id: &str,
        caller: &Caller,
        revision: u32,
        answer: Answer,
        reason: Option<String>,
    ) -> Result<CallView> {
        let (call, now) = self.own_call(id, caller).await?;
        self.glance_at_file().await;
        if !self.client_may_answer(&CallView::new(call, now)) {
            return Err(Error::Forbidden(
                "the client's own prompt may not answer this call".into(),
            ));
        }
        let voter = Voter {
            name: caller.person.clone(),
            roles: Vec::new(),
            via: Via::Client,
            decides_any: false,
        };
        self.desk()
            .decide(
                id,
                voter,
                Ballot {
                    revision: Some(revision),
                    reason,
                    ..Ballot::new(answer)
                },
            )
            .await
    }
}
