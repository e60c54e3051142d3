//! Taking a model's answer into the turn.

use std::collections::HashMap;

use askfirst_store::new_id;

use super::outcome::Outcome;
use super::{Ledger, MAIN, MOST_CALLS, OpenCall, OwnTool, Stage};
use crate::event::News;
use crate::model::{Message, Reply, Usage, is_plain_name};
use crate::{Error, Result};

/// The tools that a thread's agent has.
#[derive(Default)]
pub struct Offered {
    /// By the name that the model knows: the gate's name, and which of the loop's own it is.
    pub names: HashMap<String, (String, Option<OwnTool>)>,
    /// Those kept back from a helper, each with why.
    pub withheld: Vec<String>,
}

impl Ledger<'_, '_> {
    pub fn take_reply(&mut self, id: &str, reply: Reply, offered: &Offered) -> Result<()> {
        let Reply {
            message_id,
            text,
            mut calls,
            trace,
            usage,
            is_cut_off,
        } = reply;
        let (tainted, turn) = (self.is_tainted(id), self.turn()?);
        turn.steps += 1;
        Usage::add(&mut turn.usage, usage);
        let (start, thread) = (turn.start, turn.thread_mut(id));
        let thread = thread.ok_or_else(|| Error::Conflict("the thread is over".into()))?;
        thread.steps += 1;
        let (speaker, no_approver) = (thread.speaker.clone(), thread.no_approver);
        if calls.len() > MOST_CALLS {
            let why = format!(
                "the model made {} calls at once, and the limit is {MOST_CALLS}",
                calls.len()
            );
            return self.end_thread(id, Err(why), &offered.withheld);
        }
        if id == MAIN {
            self.tx.drop_session_deltas(&self.session.id, start)?;
        }
        match id {
            _ if text.trim().is_empty() => {}
            MAIN => self.tell(News::AgentMessage {
                message_id: &message_id,
                content: &text,
            })?,
            _ => self.tell_from(&speaker, News::ThreadMessage { content: &text })?,
        }
        let (mut faulty, count) = (Vec::new(), calls.len());
        for (number, call) in (1..).zip(&mut calls) {
            let earlier = self.first_use(&call.id)?;
            let fault = match &earlier {
                Some((turn, thread)) if *turn == start && thread == id => Some(format!(
                    "the call id {:?} has been used already; give each call its own.",
                    call.id
                )),
                _ => (is_cut_off && number == count)
                    .then(|| "your answer was cut off at its length limit.".to_owned()),
            };
            match earlier.is_none() && is_plain_name(&call.id) {
                true => self.note_use(&call.id, id)?,
                false => call.id = self.fresh_call_id(id)?,
            }
            let (name, built_in) = offered
                .names
                .get(&call.name)
                .cloned()
                .unwrap_or((call.name.clone(), None));
            let (id, stage) = (
                call.id.clone(),
                Stage::New {
                    arguments: call.arguments.clone(),
                },
            );
            let open = OpenCall {
                id,
                name,
                speaker: speaker.clone(),
                tainted,
                no_approver,
                built_in,
                call_id: None,
                stage,
            };
            match fault {
                Some(why) => faulty.push((open, why)),
                None => self.turn()?.calls.push(open),
            }
        }
        self.append(
            id,
            &Message::Assistant {
                text: text.clone(),
                calls,
                trace,
            },
        )?;
        for (open, why) in faulty {
            self.finish(&open, Outcome::invalid(&why))?;
        }
        match (count, is_cut_off) {
            (0, true) => self.end_thread(
                id,
                Err("the model's answer was cut off at its length limit".into()),
                &[],
            ),
            (0, false) => self.end_thread(id, Ok(text), &offered.withheld),
            _ => Ok(()),
        }
    }

    /// The turn and the thread that used this tool call id.
    pub fn first_use(&mut self, id: &str) -> Result<Option<(i64, String)>> {
        Ok(self.tx.tool_call_use(&self.session.id, id)?)
    }

    pub fn fresh_call_id(&mut self, thread: &str) -> Result<String> {
        let id = new_id("tool");
        self.note_use(&id, thread).map(|()| id)
    }

    fn note_use(&mut self, id: &str, thread: &str) -> Result<()> {
        let turn = self.turn()?.start;
        Ok(self
            .tx
            .add_tool_call_use(&self.session.id, id, turn, thread)?)
    }
}
