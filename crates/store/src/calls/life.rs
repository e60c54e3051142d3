//! The steps of a call's life. Each one is checked against the state machine, logged and announced, in one commit.

use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{Call, Decider, Postponed, Runner, Status, Vote};
use crate::log::Record;
use crate::{Error, Millis, Result, Store, Tx, digest, new_secret};

/// How long a runner may be silent before its call counts as `unknown`.
pub const LEASE: Millis = 15_000;

/// The pauses of a postponed call double between these.
const FIRST_PAUSE: Millis = 500;
const LONGEST_PAUSE: Millis = 30_000;

impl Status {
    fn may_become(self, next: Self) -> bool {
        use Status::*;
        matches!(
            (self, next),
            (
                Pending,
                Pending | Approved | Rejected | Expired | Withdrawn | Denied
            ) | (
                Approved,
                Pending | Running | Released | Expired | Withdrawn | Denied
            ) | (Running, Approved | Succeeded | Failed | Unknown)
                | (Unknown, Succeeded | Failed)
        )
    }
}

impl Tx<'_> {
    /// The call as it stands now: one that is past its expiry or its lease is settled first.
    pub fn call(&mut self, id: &str) -> Result<Option<Call>> {
        self.current("id = $1", id)
    }

    pub fn joinable_call(&mut self, join_key: &str) -> Result<Option<Call>> {
        self.current("join_key = $1", join_key)
    }

    pub fn call_with_idempotency_key(&mut self, key: &str) -> Result<Option<Call>> {
        self.current("idempotency_key = $1", key)
    }

    fn current(&mut self, condition: &str, value: &str) -> Result<Option<Call>> {
        self.reveal(value)?;
        let Some(mut call) = self.call_where(condition, value)? else {
            return Ok(None);
        };
        if call.due_at.is_some_and(|due| due <= self.now()) {
            match call.status {
                Status::Running => self.end(
                    &mut call,
                    Status::Unknown,
                    Some("its runner stopped before it reported".into()),
                )?,
                _ => self.end(&mut call, Status::Expired, None)?,
            }
        }
        Ok(Some(call))
    }

    /// Stores a new call as `pending`, `approved` or `denied`.
    pub fn admit(&mut self, call: &mut Call, status: Status, lifetime: Millis) -> Result<()> {
        if !matches!(status, Status::Pending | Status::Approved | Status::Denied) {
            return Err(Error::Corrupt(format!("a call cannot begin as {status}")));
        }
        call.status = status;
        call.created_at = self.now();
        call.expires_at = self.now().saturating_add(lifetime);
        call.due_at = (!status.is_settled()).then_some(call.expires_at);
        self.intake.calls.push(call.clone());
        self.count_step(call, None);
        self.log(call.record("decided"));
        self.announce(
            call,
            if status == Status::Pending {
                "call.pending"
            } else {
                "call.updated"
            },
        );
        Ok(())
    }

    /// Adds an approval that is not the last one needed.
    pub fn add_vote(&mut self, call: &mut Call, vote: Vote) -> Result<()> {
        let (decider, reason) = (Some(vote.decider().to_string()), vote.reason.clone());
        let step = json!({"step": "voted", "voter": decider});
        let slack_user = vote.slack_user.clone();
        call.details.votes.push(vote);
        self.step(call, Status::Pending)?;
        self.log(Record {
            decider,
            slack_user,
            reason,
            ..call.record("voted")
        });
        self.announce_with(call, "call.updated", step);
        Ok(())
    }

    /// Adds the last approval that the call needs.
    pub fn approve(&mut self, call: &mut Call, vote: Vote) -> Result<()> {
        call.details.votes.push(vote.clone());
        call.details.reason = None;
        self.answer(call, Status::Approved, &vote)
    }

    pub fn reject(&mut self, call: &mut Call, vote: &Vote) -> Result<()> {
        call.details.reason = vote.reason.clone();
        self.answer(call, Status::Rejected, vote)
    }

    fn answer(&mut self, call: &mut Call, status: Status, vote: &Vote) -> Result<()> {
        call.details.decider = Some(vote.decider());
        call.details.decided_at = Some(self.now());
        self.tally_answer(self.now() - call.created_at)?;
        self.step(call, status)?;
        self.log(Record {
            reason: vote.reason.clone(),
            slack_user: vote.slack_user.clone(),
            waited_ms: Some(self.now() - call.created_at),
            ..call.record(status.as_str())
        });
        self.announce(call, "call.decided");
        Ok(())
    }

    /// Approves a pending call about which the policy no longer asks.
    pub fn allow(&mut self, call: &mut Call) -> Result<()> {
        call.details.reason = None;
        call.details.decider = Some(Decider::Policy);
        call.details.decided_at = Some(self.now());
        self.step(call, Status::Approved)?;
        self.log(call.record("allowed"));
        self.announce(call, "call.decided");
        Ok(())
    }

    /// Keeps only the `standing` votes, which are too few. What the call does is as it was, and so is its revision.
    pub fn drop_votes(&mut self, call: &mut Call, standing: Vec<Vote>, reason: &str) -> Result<()> {
        let was_approved = call.status == Status::Approved;
        self.unanswer(call, Some(reason.to_owned()))?;
        call.details.votes = standing;
        self.step(call, Status::Pending)?;
        if was_approved {
            self.log(call.record("reopened"));
            self.announce(call, "call.pending");
        } else {
            self.log(call.record("vote_lapsed"));
            self.announce(call, "call.updated");
        }
        Ok(())
    }

    /// Replaces the arguments of a pending call, whose judgement, card and `edited_key` the caller has brought up to date.
    pub fn edit(&mut self, call: &mut Call, arguments: Box<RawValue>, editor: &Vote) -> Result<()> {
        self.execute(
            "UPDATE calls SET arguments = $2, edited_key = $3 WHERE id = $1",
            &[&call.id, &arguments.get(), &call.edited_key],
        )?;
        let before = std::mem::replace(&mut call.arguments, arguments);
        call.details.original_arguments.get_or_insert(before);
        self.revise(call, None)?;
        self.log(Record {
            decider: Some(editor.decider().to_string()),
            ..call.record("edited")
        });
        self.announce(call, "call.updated");
        Ok(())
    }

    /// Asks again, because what was approved no longer holds.
    pub fn reopen(&mut self, call: &mut Call, reason: &str) -> Result<()> {
        self.revise(call, Some(reason.to_owned()))?;
        self.log(call.record("reopened"));
        self.announce(call, "call.pending");
        Ok(())
    }

    fn revise(&mut self, call: &mut Call, reason: Option<String>) -> Result<()> {
        self.unanswer(call, reason)?;
        call.revision += 1;
        call.details.votes.clear();
        self.step(call, Status::Pending)
    }

    /// A grant falls with the approval that it came with.
    fn unanswer(&mut self, call: &mut Call, reason: Option<String>) -> Result<()> {
        if !call.details.votes.is_empty() {
            self.revoke_grants_made_with(call)?;
        }
        call.details.grant = None;
        call.details.postponed = None;
        call.details.decider = None;
        call.details.decided_at = None;
        call.details.reason = reason;
        Ok(())
    }

    /// Takes an approved call for sending, and gives the token of its lease. No other claim succeeds while it is out.
    pub fn claim(&mut self, call: &mut Call) -> Result<String> {
        let token = new_secret();
        call.details.lease = Some(digest(&[&token]));
        call.details.reason = None;
        self.step(call, Status::Running)?;
        self.log(call.record("running"));
        self.announce(call, "call.updated");
        Ok(token)
    }

    /// Gives a claim back, for a runner that knows that the call never left. Its lease ends with this.
    pub fn unclaim(&mut self, call: &mut Call, why: String) -> Result<()> {
        call.details.lease = None;
        call.postpone(why, self.now());
        self.step(call, Status::Approved)?;
        self.log(call.record("not_sent"));
        self.announce(call, "call.updated");
        Ok(())
    }

    /// Lets an approved call rest before it is looked at again.
    pub fn postpone(&mut self, call: &mut Call, why: String) -> Result<()> {
        call.postpone(why, self.now());
        self.update_call(call, Status::Approved)
    }

    pub fn renew_lease(&mut self, call: &mut Call) -> Result<()> {
        call.due_at = Some(self.now() + LEASE);
        self.update_call(call, Status::Running)
    }

    /// Gives a call its outcome.
    pub fn end(&mut self, call: &mut Call, status: Status, reason: Option<String>) -> Result<()> {
        call.details.reason = reason;
        call.details.finished_at = Some(self.now());
        if status == Status::Denied {
            self.revoke_grants_made_with(call)?;
        }
        self.step(call, status)?;
        self.log(call.record(status.as_str()));
        match status {
            Status::Expired => self.announce(call, "call.expired"),
            _ => self.announce_with(call, "call.updated", json!({"step": "finished"})),
        }
        Ok(())
    }

    /// Gives an `unknown` call the outcome that a person has found it to have had.
    pub fn settle(
        &mut self,
        call: &mut Call,
        status: Status,
        by: &Decider,
        note: &str,
    ) -> Result<()> {
        call.details.reason = Some(format!("settled by {by}: {note}"));
        (call.result, call.details.protocol_error) = (None, false);
        self.step(call, status)?;
        self.log(Record {
            decider: Some(by.to_string()),
            reason: Some(note.to_owned()),
            ..call.record("settled")
        });
        self.announce_with(call, "call.updated", json!({"step": "finished"}));
        Ok(())
    }

    fn step(&mut self, call: &mut Call, next: Status) -> Result<()> {
        let from = call.status;
        if !from.may_become(next) {
            return Err(Error::Corrupt(format!(
                "{} cannot go from {from} to {next}",
                call.id
            )));
        }
        call.status = next;
        call.due_at = match next {
            Status::Pending | Status::Approved => Some(call.expires_at),
            // A paused session renews nothing, so its client has as long to answer as a person had.
            Status::Running
                if call.runner == Runner::Claimant && call.details.session.is_some() =>
            {
                Some(self.now().saturating_add(call.expires_at - call.created_at))
            }
            Status::Running => Some(self.now() + LEASE),
            _ => None,
        };
        self.count_step(call, Some(from));
        if next.is_settled() {
            self.tally_outcome(next)?;
        }
        if let Some(session) = call
            .details
            .session
            .as_ref()
            .filter(|_| next != Status::Running)
        {
            // In the same commit, so that no crash can leave a session waiting for a call that has moved on.
            self.execute("UPDATE sessions SET due_at = 0 WHERE id = $1", &[session])?;
        }
        self.update_call(call, from)
    }

    fn announce(&mut self, call: &Call, kind: &'static str) {
        self.announce_with(call, kind, json!({}));
    }

    fn announce_with(&mut self, call: &Call, kind: &'static str, more: Value) {
        let mut data = call.event_data();
        if let (Value::Object(data), Value::Object(more)) = (&mut data, more) {
            data.extend(more);
        }
        self.emit(kind, &call.id, &data);
    }
}

impl Call {
    /// What every event about it holds.
    pub fn event_data(&self) -> Value {
        json!({
            "id": self.id, "status": self.status, "revision": self.revision, "tool": self.tool,
            "agent": self.agent, "person": self.person, "person_id": self.person_key(),
            "session": self.details.session,
        })
    }

    fn postpone(&mut self, why: String, now: Millis) {
        let times = self.details.postponed.as_ref().map_or(0, |it| it.times);
        self.details.reason = Some(why.clone());
        self.details.postponed = Some(Postponed {
            times: times.saturating_add(1),
            until: now + (FIRST_PAUSE << times.min(16)).min(LONGEST_PAUSE),
            why,
        });
    }

    /// Gives an outcome to a call that is not stored, because it needs no commit or the store is down.
    pub fn concluded(mut self, status: Status) -> Self {
        let now = crate::text::system_now();
        if self.created_at == 0 {
            (self.created_at, self.expires_at) = (now, now);
        }
        (
            self.status,
            self.due_at,
            self.join_key,
            self.details.finished_at,
        ) = (status, None, None, Some(now));
        self
    }

    pub fn is_leased_to(&self, token: &str) -> bool {
        self.details.lease.as_deref() == Some(&digest(&[token]))
    }
}

impl Store {
    /// The call as it stands now, and the store's clock. It writes only if the call is overdue.
    pub async fn call(&self, id: &str) -> Result<Option<(Call, Millis)>> {
        let id = id.to_owned();
        match self
            .read(move |db| {
                let mut call = db.stored_call(&id)?;
                if let Some(call) = &mut call {
                    db.note_earlier_run(call)?;
                }
                Ok((call, db.now()?))
            })
            .await?
        {
            (Some(call), now) if call.due_at.is_some_and(|due| due <= now) => {
                self.write(move |tx| Ok(tx.call(&call.id)?.map(|call| (call, tx.now()))))
                    .await
            }
            (call, now) => Ok(call.map(|call| (call, now))),
        }
    }

    /// Keeps a call that needed no commit before it ran, and is in the log already, so that its id can be looked up.
    pub async fn archive(&self, call: Call) -> Result<()> {
        self.write(move |tx| {
            tx.intake.calls.push(call);
            Ok(())
        })
        .await
    }

    /// Settles every call that is past its expiry or its lease.
    pub async fn settle_overdue(&self) -> Result<()> {
        loop {
            let due = self
                .read(|db| db.now().and_then(|now| db.due_calls(now)))
                .await?;
            if due.is_empty() {
                return Ok(());
            }
            self.write(move |tx| due.iter().try_for_each(|id| tx.call(id).map(drop)))
                .await?;
        }
    }
}
