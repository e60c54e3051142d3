//! One transaction on one session: a change, all that follows from it, and the new snapshot.

use askfirst_gate::internal::{SessionFlow, caller_now};
use askfirst_policy::Policy;
use askfirst_store::{Millis, Tx};
use serde_json::json;

use super::{Lease, MAIN, OpenCall, Speaker, Stage, Turn};
use crate::event::{About, CallNames, News};
use crate::model::Message;
use crate::record::Session;
use crate::sessions::admitting;
use crate::{Error, Result, Status};

/// How long a holder may be silent before another process takes its turn over.
pub const LEASE: Millis = 8_000;

pub struct Ledger<'a, 'db> {
    pub tx: &'a mut Tx<'db>,
    pub policy: &'a Policy,
    pub session: Session,
    /// Takes the turn's lease, or renews it, if there is work and no other holder.
    pub bid: Option<String>,
}

pub enum Ending {
    Completed,
    Interrupted,
    Error(String),
}

impl<'a, 'db> Ledger<'a, 'db> {
    pub fn apply(
        tx: &'a mut Tx<'db>,
        policy: &'a Policy,
        id: &str,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Session> {
        let session = Session::read(tx.session(id)?.ok_or_else(|| Session::missing(id))?)?;
        let events = session.state.events;
        let mut ledger = Self {
            tx,
            policy,
            session,
            bid: None,
        };
        ledger.follow_outlasting()?;
        ledger.follow_person()?;
        work(&mut ledger)?;
        ledger.advance()?;
        let due_at = ledger.schedule()?;
        let Self {
            tx, mut session, ..
        } = ledger;
        if session.state.events != events {
            session.updated_at = tx.now();
        }
        if session.state.events != events || due_at.is_some_and(|due| due <= tx.now()) {
            tx.emit("session.updated", id, &json!({}));
        }
        session.save(tx, due_at)?;
        Ok(session)
    }

    pub fn flow(&self) -> SessionFlow {
        SessionFlow::new(self.policy, &self.session.id)
    }

    /// A turn acts with the roles that its person has now, and ends with their right to hold it.
    fn follow_person(&mut self) -> Result<()> {
        if self.session.state.turn.is_none() {
            return Ok(());
        }
        let caller = self.session.caller(&self.session.agent);
        let admitted = caller_now(self.tx, &caller).and_then(|caller| {
            self.session.state.roles = caller.roles.clone();
            admitting(self.policy, &self.session.agent, &caller)
        });
        match admitted {
            Err(Error::Forbidden(why)) => self.end_turn(Ending::Error(why)),
            // An agent that is gone from the policy ends the turn once its model is needed.
            Ok(_) | Err(Error::UnknownAgent(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }

    pub fn turn(&mut self) -> Result<&mut Turn> {
        self.session.state.turn.as_mut().ok_or_else(turn_is_over)
    }

    /// Refuses the work of a holder whose turn has ended or been taken over.
    pub fn require_lease(&self, lease: &str) -> Result<()> {
        self.session
            .held_by(lease)
            .map(drop)
            .ok_or_else(turn_is_over)
    }

    pub fn tell(&mut self, news: News<'_>) -> Result<()> {
        self.tell_about(About::default(), news)
    }

    pub fn tell_from(&mut self, speaker: &Speaker, news: News<'_>) -> Result<()> {
        self.tell_about(
            About {
                call: None,
                speaker: Some(speaker),
            },
            news,
        )
    }

    pub fn tell_of(&mut self, call: &OpenCall, news: News<'_>) -> Result<()> {
        let names = CallNames {
            tool_call_id: &call.id,
            call_id: call.call_id.as_deref(),
            name: &call.name,
        };
        self.tell_about(
            About {
                call: Some(names),
                speaker: Some(&call.speaker),
            },
            news,
        )
    }

    fn tell_about(&mut self, about: About<'_>, news: News<'_>) -> Result<()> {
        self.session.state.events += 1;
        let event = news.stored(self.session.state.events, self.tx.now(), about)?;
        Ok(self.tx.add_session_event(&self.session.id, &event)?)
    }

    pub fn append(&mut self, thread: &str, message: &Message) -> Result<()> {
        self.session.state.messages += 1;
        message.append(
            self.tx,
            &self.session.id,
            thread,
            self.session.state.messages,
        )
    }

    pub fn is_tainted(&self, thread: &str) -> bool {
        let state = &self.session.state;
        match thread {
            MAIN => state.tainted,
            _ => state
                .turn
                .as_ref()
                .and_then(|turn| turn.thread(thread))
                .is_none_or(|thread| thread.tainted),
        }
    }

    pub fn taint(&mut self, thread: &str) {
        let state = &mut self.session.state;
        match state.turn.as_mut().and_then(|turn| turn.thread_mut(thread)) {
            Some(child) if thread != MAIN => child.tainted = true,
            _ => state.tainted = true,
        }
    }

    /// Catches up with the calls' rows, and ends a turn that is finished or past a limit.
    pub fn advance(&mut self) -> Result<()> {
        self.follow_calls()?;
        let Some(turn) = &self.session.state.turn else {
            return Ok(());
        };
        let past = |what: &str| Ending::Error(format!("the turn reached its limit of {what}"));
        if turn.threads.is_empty() && turn.calls.is_empty() {
            self.end_turn(Ending::Completed)
        } else if turn
            .deadline()
            .is_some_and(|deadline| deadline <= self.tx.now())
        {
            self.end_turn(past("time (`limits.time`)"))
        } else if turn.steps >= turn.most_steps && turn.ready().next().is_some() {
            self.end_turn(past(&format!("{} steps (`limits.steps`)", turn.most_steps)))
        } else {
            Ok(())
        }
    }

    /// Every open call gets a result, without which a provider would refuse the next turn.
    pub fn end_turn(&mut self, ending: Ending) -> Result<()> {
        let Some(turn) = &self.session.state.turn else {
            return Ok(());
        };
        let usage = turn.usage;
        for call in turn.calls.clone().into_iter().rev() {
            self.abandon(&call)?;
        }
        self.session.state.turn = None;
        self.tx.drop_side_threads(&self.session.id)?;
        let (outcome, error) = match &ending {
            Ending::Completed => ("completed", None),
            Ending::Interrupted => ("interrupted", None),
            Ending::Error(why) => ("error", Some(&**why)),
        };
        self.set_status(Status::Idle)?;
        self.tell(News::TurnEnded {
            outcome,
            error,
            usage,
        })
    }

    /// Settles the status, the clock and the lease, and says when the session next needs a look.
    fn schedule(&mut self) -> Result<Option<Millis>> {
        let now = self.tx.now();
        let Some(turn) = &mut self.session.state.turn else {
            return Ok(None);
        };
        let has_work = !turn.work().is_empty();
        let is_running = has_work || turn.calls.iter().any(|call| call.stage == Stage::AtGate);
        // Either is later only if the clock has been set back.
        turn.running_since = turn.running_since.map(|since| since.min(now));
        if let Some(lease) = &mut turn.lease {
            lease.until = lease.until.min(now + LEASE);
        }
        if is_running {
            turn.running_since.get_or_insert(now);
        } else if let Some(since) = turn.running_since.take() {
            turn.time_left -= now - since;
        }
        let is_free = |token: &String| {
            turn.lease
                .as_ref()
                .is_none_or(|held| held.token == *token || held.until <= now)
        };
        match self.bid.take().filter(is_free) {
            _ if !has_work => turn.lease = None,
            Some(token) => {
                turn.lease = Some(Lease {
                    token,
                    until: now + LEASE,
                })
            }
            None => {}
        }
        let unheld_at = has_work.then(|| turn.lease.as_ref().map_or(now, |lease| lease.until));
        let due_at = unheld_at.into_iter().chain(turn.deadline()).min();
        self.set_status(if is_running {
            Status::Running
        } else {
            Status::RequiresAction
        })?;
        Ok(due_at)
    }

    fn set_status(&mut self, status: Status) -> Result<()> {
        if std::mem::replace(&mut self.session.status, status) == status {
            return Ok(());
        }
        if let Session {
            id,
            agent,
            person,
            person_id,
            state,
            status: Status::RequiresAction,
            ..
        } = &self.session
        {
            let open = state
                .turn
                .iter()
                .flat_map(|turn| &turn.calls)
                .filter(|call| call.stage != Stage::Delegated);
            let calls: Vec<_> = open.map(|call| &call.call_id).collect();
            let data = json!({
                "id": id, "status": status, "agent": agent, "person": person, "person_id": person_id, "calls": calls,
            });
            self.tx.emit("session.requires_action", id, &data);
        }
        self.tell(News::Status { status })
    }
}

fn turn_is_over() -> Error {
    Error::Conflict("the turn is over".into())
}
