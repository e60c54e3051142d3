//! The steps of a call's life. Each one is checked against the state machine, logged and announced, in one commit.

use serde_json::json;
use serde_json::value::RawValue;

use super::{Approvers, Call, Collector, Status, Vote};
use crate::log::Record;
use crate::{Error, Millis, Result, Store, Tx, digest, new_secret};

/// How long a runner may be silent before its call counts as `unknown`.
pub const LEASE: Millis = 15_000;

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
            ) | (Running, Succeeded | Failed | Unknown)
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

    /// Keeps a call that needed no commit before it ran, and is in the log already, so that its id can be looked up.
    pub fn archive(&mut self, call: Call) -> Result<()> {
        self.intake.calls.push(call);
        Ok(())
    }

    /// Adds an approval, which the caller has checked. The call is approved once it has all that it needs.
    pub fn add_vote(&mut self, call: &mut Call, vote: Vote) -> Result<()> {
        let decider = Some(vote.decider());
        call.details
            .votes
            .retain(|earlier| earlier.name != vote.name);
        call.details.votes.push(vote);
        if !Approvers::all_met(
            &call.details.judgement.approvers,
            &call.details.votes,
            &call.person,
        ) {
            self.step(call, Status::Pending)?;
            self.log(Record {
                decider,
                ..call.record("voted")
            });
            self.announce(call, "call.updated");
            return Ok(());
        }
        call.details.reason = None;
        self.answer(call, Status::Approved, decider)
    }

    pub fn reject(&mut self, call: &mut Call, vote: &Vote, reason: Option<String>) -> Result<()> {
        call.details.reason = reason;
        self.answer(call, Status::Rejected, Some(vote.decider()))
    }

    fn answer(&mut self, call: &mut Call, status: Status, decider: Option<String>) -> Result<()> {
        call.details.decider = decider;
        call.details.decided_at = Some(self.now());
        self.step(call, status)?;
        self.log(Record {
            waited_ms: Some(self.now() - call.created_at),
            ..call.record(status.as_str())
        });
        self.announce(call, "call.decided");
        Ok(())
    }

    /// Replaces the arguments of a pending call, whose judgement and card the caller has brought up to date.
    pub fn edit(&mut self, call: &mut Call, arguments: Box<RawValue>, editor: &Vote) -> Result<()> {
        self.execute(
            "UPDATE calls SET arguments = $2 WHERE id = $1",
            &[&call.id, &arguments.get()],
        )?;
        let before = std::mem::replace(&mut call.arguments, arguments);
        call.details.original_arguments.get_or_insert(before);
        self.revise(call, None)?;
        self.log(Record {
            decider: Some(editor.decider()),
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
        call.revision += 1;
        call.details.votes.clear();
        (
            call.details.decider,
            call.details.decided_at,
            call.details.reason,
        ) = (None, None, reason);
        self.step(call, Status::Pending)
    }

    /// Takes an approved call for sending, and gives the token of its lease. At most one claim of a call succeeds.
    pub fn claim(&mut self, call: &mut Call) -> Result<String> {
        let token = new_secret();
        call.details.lease = Some(digest(&[&token]));
        self.step(call, Status::Running)?;
        self.log(call.record("running"));
        self.announce(call, "call.updated");
        Ok(token)
    }

    pub fn renew_lease(&mut self, call: &mut Call) -> Result<()> {
        call.due_at = Some(self.now() + LEASE);
        self.update_call(call, Status::Running)
    }

    /// Gives a call its outcome.
    pub fn end(&mut self, call: &mut Call, status: Status, reason: Option<String>) -> Result<()> {
        call.details.reason = reason;
        call.details.finished_at = Some(self.now());
        self.step(call, status)?;
        self.log(call.record(status.as_str()));
        self.announce(
            call,
            if status == Status::Expired {
                "call.expired"
            } else {
                "call.updated"
            },
        );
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
                if call.collector == Collector::Claimant && call.details.session.is_some() =>
            {
                Some(self.now().saturating_add(call.expires_at - call.created_at))
            }
            Status::Running => Some(self.now() + LEASE),
            _ => None,
        };
        self.count_step(call, Some(from));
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
        let data = json!({
            "id": call.id, "status": call.status, "revision": call.revision, "tool": call.tool,
            "agent": call.agent, "person": call.person, "session": call.details.session,
        });
        self.emit(kind, &call.id, &data);
    }
}

impl Call {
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
            .read(move |db| Ok((db.stored_call(&id)?, db.now()?)))
            .await?
        {
            (Some(call), now) if call.due_at.is_some_and(|due| due <= now) => {
                self.write(move |tx| Ok(tx.call(&call.id)?.map(|call| (call, tx.now()))))
                    .await
            }
            (call, now) => Ok(call.map(|call| (call, now))),
        }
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
