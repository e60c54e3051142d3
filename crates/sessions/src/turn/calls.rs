//! Following each open call's row. The gate and people move it; the turn only reports what they did.

use askfirst_gate::Answer;
use askfirst_gate::internal::{note_result, view_of};
use askfirst_store::calls::{Call, Runner, Status};
use askfirst_store::rfc3339;
use serde_json::value::RawValue;

use super::outcome::{Outcome, has_run};
use super::{Ending, Ledger, MAIN, OpenCall, OwnTool, Stage};
use crate::event::News;
use crate::model::Message;
use crate::{Error, Result, clipped};

impl Ledger<'_, '_> {
    /// Runs in the transaction that stores `call`. Its refusal undoes that, so a call is submitted once, and never
    /// after its turn has ended.
    pub fn submitted(&mut self, id: &str, call: &Call) -> Result<()> {
        let mut open = self.new_call(id)?;
        (open.call_id, open.stage) = (Some(call.id.clone()), Stage::AtGate);
        // A client runs its function when it sees `tool.call`, so that event must wait until the function may run.
        let may_be_function = call.runner == Runner::Claimant
            || call.status() == Status::Denied && call.details.server.is_none();
        if open.built_in.is_some() || !may_be_function {
            self.tell_of(
                &open,
                News::ToolCall {
                    arguments: &call.arguments,
                    function: false,
                },
            )?;
        }
        self.update(open)
    }

    /// For a call that the gate could not even judge.
    pub fn not_submitted(&mut self, id: &str, why: &str) -> Result<()> {
        let open = self.new_call(id)?;
        self.finish(&open, Outcome::invalid(why))
    }

    fn new_call(&mut self, id: &str) -> Result<OpenCall> {
        let open = self
            .turn()?
            .call(id)
            .filter(|call| matches!(call.stage, Stage::New { .. }));
        open.cloned()
            .ok_or_else(|| Error::Conflict("the call has moved on".into()))
    }

    fn update(&mut self, open: OpenCall) -> Result<()> {
        if let Some(stored) = self
            .turn()?
            .calls
            .iter_mut()
            .find(|call| call.id == open.id)
        {
            *stored = open;
        }
        Ok(())
    }

    pub(super) fn follow_calls(&mut self) -> Result<()> {
        let calls = self
            .session
            .state
            .turn
            .as_ref()
            .map(|turn| turn.calls.clone())
            .unwrap_or_default();
        let mut ending = None;
        for open in calls
            .into_iter()
            .filter(|open| open.stage != Stage::Delegated)
        {
            let Some(id) = &open.call_id else { continue };
            let Some(call) = self.tx.call(id)? else {
                self.finish(&open, Outcome::cut_off())?;
                continue;
            };
            if call.status() == Status::Expired
                || call.status() == Status::Unknown && open.stage == Stage::AtClient
            {
                ending = Some(Ending::Error(format!(
                    "the call of `{}` expired while it was waiting",
                    open.name
                )));
            }
            self.follow(open, call)?;
        }
        ending.map_or(Ok(()), |ending| self.end_turn(ending))
    }

    fn follow(&mut self, mut open: OpenCall, call: Call) -> Result<()> {
        let (status, details) = (call.status(), &call.details);
        if matches!(open.stage, Stage::Asked { .. }) && details.decided_at.is_some() {
            let decision = if status == Status::Rejected {
                Answer::Reject
            } else {
                Answer::Approve
            };
            let reason = details
                .reason
                .as_deref()
                .filter(|_| status == Status::Rejected);
            let decider = details.decider.as_ref().map(ToString::to_string);
            self.tell_of(
                &open,
                News::ApprovalDecided {
                    decision,
                    decider: decider.as_deref(),
                    reason,
                },
            )?;
        }
        let (is_claimed_here, revision) = (call.runner == Runner::Claimant, call.revision);
        open.stage = match (status, open.built_in) {
            (Status::Pending, _) if open.stage == (Stage::Asked { revision }) => return Ok(()),
            (Status::Pending, _) => {
                let expires_at = rfc3339(call.expires_at);
                self.tell_of(
                    &open,
                    News::ApprovalRequired {
                        arguments: &call.arguments,
                        revision,
                        expires_at,
                    },
                )?;
                Stage::Asked { revision }
            }
            (Status::Approved | Status::Running, _) if !is_claimed_here => Stage::AtGate,
            (Status::Approved, _) => Stage::Claimable,
            (Status::Running, _) if open.stage == Stage::AtClient => return Ok(()),
            (Status::Running, None) => {
                self.tell_of(
                    &open,
                    News::ToolCall {
                        arguments: &call.arguments,
                        function: true,
                    },
                )?;
                Stage::AtClient
            }
            (Status::Running, Some(tool)) => {
                match self.run_built_in(tool, &open, &call.arguments) {
                    Ok(None) => Stage::Delegated,
                    Ok(Some(text)) => return self.answer(&open, Ok(text)),
                    Err(error @ Error::Store(_)) => return Err(error),
                    Err(error) => return self.answer(&open, Err(error.to_string())),
                }
            }
            _ => return self.receive(&open, call),
        };
        self.update(open)
    }

    /// Gives a built-in tool's call its result.
    pub(super) fn answer(&mut self, open: &OpenCall, result: Result<String, String>) -> Result<()> {
        let (status, text) = result.map_or_else(
            |why| (Status::Failed, why),
            |text| (Status::Succeeded, text),
        );
        let id = open.call_id.as_deref().unwrap_or_default();
        self.conclude(id, status, serde_json::value::to_raw_value(&text)?)?;
        match self.tx.call(id)? {
            Some(call) => self.receive(open, call),
            None => self.finish(open, Outcome::cut_off()),
        }
    }

    /// Records how a call that this session claimed has ended.
    pub fn conclude(&mut self, id: &str, status: Status, result: Box<RawValue>) -> Result<()> {
        let Some(mut call) = self.tx.call(id)? else {
            return Ok(());
        };
        call.result = Some(result);
        note_result(self.tx, &call)?;
        Ok(self.tx.end(&mut call, status, None)?)
    }

    fn receive(&mut self, open: &OpenCall, call: Call) -> Result<()> {
        // The other built-in tools answer in the loop's own words, or pass on their thread's taint.
        if has_run(call.status()) && open.built_in.is_none_or(|tool| tool == OwnTool::Recall) {
            self.taint(open.speaker.thread());
        }
        if open.speaker.helper && call.status() == Status::Denied {
            let (arguments, why) = (
                clipped(call.arguments.to_string(), 1000),
                call.details.reason.as_deref(),
            );
            let line = format!("{} {arguments}: {}", open.name, why.unwrap_or_default());
            let thread = self.turn()?.thread_mut(open.speaker.thread());
            if let Some(thread) = thread.filter(|it| it.refused.len() < 20) {
                thread.refused.push(line);
            }
        }
        self.finish(open, Outcome::of(view_of(call, self.tx.now())))
    }

    /// Closes a call whose turn is ending. One that has not started never will.
    pub(super) fn abandon(&mut self, open: &OpenCall) -> Result<()> {
        let Some(mut call) = open
            .call_id
            .as_ref()
            .map(|id| self.tx.call(id))
            .transpose()?
            .flatten()
        else {
            return self.finish(open, Outcome::never_sent());
        };
        let why = Some("its turn ended first".to_owned());
        match call.status() {
            Status::Pending | Status::Approved => self.tx.end(&mut call, Status::Withdrawn, why)?,
            Status::Running if open.stage == Stage::AtClient => {
                self.tx.end(&mut call, Status::Unknown, why)?
            }
            Status::Running if call.runner == Runner::Claimant => {
                self.tx.end(&mut call, Status::Failed, why)?
            }
            Status::Running => {
                if open.speaker.thread() == MAIN {
                    self.session.state.outlasting.push(open.clone());
                }
                return self.finish(open, Outcome::cut_off());
            }
            _ => {}
        }
        self.receive(open, call)
    }

    /// Between turns, gives the model the outcomes that came too late for theirs, so that it repeats no call that ran.
    pub(super) fn follow_outlasting(&mut self) -> Result<()> {
        if self.session.state.turn.is_some() {
            return Ok(());
        }
        for open in std::mem::take(&mut self.session.state.outlasting) {
            match self.tx.call(open.call_id.as_deref().unwrap_or_default())? {
                Some(call) if call.status().is_settled() => {
                    self.taint(MAIN);
                    self.note(&open, Outcome::of(view_of(call, self.tx.now())))?;
                }
                Some(_) => self.session.state.outlasting.push(open),
                None => {}
            }
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, open: &OpenCall, outcome: Outcome) -> Result<()> {
        self.turn()?.calls.retain(|call| call.id != open.id);
        self.tell_of(
            open,
            News::ToolResult {
                content: &outcome.content,
                is_error: outcome.is_error,
                status: outcome.status,
            },
        )?;
        self.note(open, outcome)
    }

    /// Adds the outcome to what the model reads.
    fn note(&mut self, open: &OpenCall, outcome: Outcome) -> Result<()> {
        let id = open.id.clone();
        let content = if outcome.is_error {
            format!("Error: {}", outcome.content)
        } else {
            outcome.content
        };
        match (open.speaker.direct, outcome.ran_with) {
            (false, _) => self.append(open.speaker.thread(), &Message::Result { id, content }),
            (true, Some(arguments)) => self.append(
                MAIN,
                &Message::Button {
                    id,
                    name: open.name.clone(),
                    arguments,
                    content,
                },
            ),
            (true, None) => Ok(()),
        }
    }
}
