//! Applying the events that a client sends.

use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{Given, Holder, voter_on};
use askfirst_gate::{Caller, Voter};
use askfirst_policy::Labels;
use askfirst_store::calls::Status;
use askfirst_store::people::Access;
use serde_json::json;
use serde_json::value::RawValue;

use crate::attachment::{Attachment, Body};
use crate::event::News;
use crate::input::{DirectCall, ToolResult, UserMessage};
use crate::model::Message;
use crate::record::Session;
use crate::sessions::admitting;
use crate::turn::{Ending, Ledger, MAIN, MOST_CALLS, OpenCall, Speaker, Stage, Thread, Turn};
use crate::{Error, Input, Result, SessionView, Sessions};

/// Who sends events to a session.
#[derive(Clone, Copy)]
pub enum Sender<'a> {
    Holder(&'a Holder),
    /// Whoever can open the store, with the roles that they named.
    Owner(&'a Caller),
}

impl Sessions {
    /// Applies the events in order, and stops at the first that is refused.
    /// An approver may send approvals to anyone's session, and is not shown its title or its job.
    pub async fn send(
        &self,
        sender: Sender<'_>,
        id: &str,
        inputs: Vec<Input>,
    ) -> Result<SessionView> {
        let (caller, is_approver) = match sender {
            Sender::Holder(holder) => (holder.person(), holder.has(Access::Approver)),
            Sender::Owner(caller) => (caller.clone(), true),
        };
        let mut session = self.find(id).await?.ok_or_else(|| Session::missing(id))?;
        let is_own = session.belongs_to(&caller);
        let only_approves = inputs
            .iter()
            .all(|input| matches!(input, Input::Approval { .. }));
        if !(is_own || only_approves && is_approver) {
            return Err(Session::missing(id));
        }
        let mut inputs = inputs.into_iter().peekable();
        while let Some(input) = inputs.next() {
            let from = caller.clone();
            session = match input {
                Input::Message(first) => {
                    let mut messages = vec![first];
                    while let Some(Input::Message(next)) =
                        inputs.next_if(|it| matches!(it, Input::Message(_)))
                    {
                        messages.push(next);
                    }
                    self.change(id, move |ledger| ledger.hear(from, messages))
                        .await?
                }
                Input::DirectCall(call) => {
                    self.change(id, move |ledger| ledger.press(from, call))
                        .await?
                }
                Input::Interrupt => self.change(id, |ledger| ledger.interrupt()).await?,
                Input::ToolResult(result) => {
                    // The answer may overtake the claim of a call that was approved a moment ago.
                    if let Some(call) = call_id(&session, &result.tool_call_id) {
                        self.gate
                            .pipeline()
                            .claim_function(Some(id), call)
                            .await
                            .ok();
                    }
                    self.change(id, move |ledger| ledger.take_result(result))
                        .await?
                }
                Input::Approval {
                    tool_call_id,
                    ballot,
                } => {
                    let Some(call) = call_id(&session, &tool_call_id) else {
                        return self
                            .change(id, move |it| Err(it.not_waiting(tool_call_id)))
                            .await
                            .map(|it| self.view(it));
                    };
                    let desk = self.gate.desk();
                    let voter = match sender {
                        Sender::Holder(holder) => voter_on(&desk, holder, call).await?,
                        Sender::Owner(_) => Voter::owner(),
                    };
                    desk.decide(call, voter, ballot).await?;
                    self.change(id, |_| Ok(())).await?
                }
            };
        }
        if !is_own {
            (session.state.title, session.state.job) = (None, None);
        }
        Ok(self.view(session))
    }
}

fn call_id<'a>(session: &'a Session, tool_call_id: &str) -> Option<&'a str> {
    session.open_call(tool_call_id)?.call_id.as_deref()
}

impl Ledger<'_, '_> {
    fn hear(&mut self, from: Caller, messages: Vec<UserMessage>) -> Result<()> {
        if self
            .session
            .state
            .turn
            .as_ref()
            .is_some_and(|turn| turn.thread(MAIN).is_some())
        {
            let advice = "the agent's turn is not over: wait, answer its calls, or send `user.interrupt` first";
            return Err(Error::Conflict(advice.into()));
        }
        let no_approver = self.open_turn(from)?;
        for UserMessage {
            content,
            attachments,
        } in messages
        {
            let (state, files) = (&mut self.session.state, attachments.unwrap_or_default());
            state.tainted |= !files.is_empty();
            state
                .title
                .get_or_insert_with(|| content.chars().take(80).collect());
            let attachments = files
                .iter()
                .map(|it| json!({"name": it.name, "media_type": it.media_type}))
                .collect();
            self.note_message(&content, &files)?;
            self.tell(News::UserMessage {
                content: &content,
                attachments,
            })?;
            self.append(
                MAIN,
                &Message::User {
                    text: content,
                    files,
                },
            )?;
        }
        let speaker = Speaker {
            agent: self.session.agent.clone(),
            ..Speaker::default()
        };
        let turn = self.turn()?;
        turn.steps = 0;
        turn.threads.push(Thread {
            speaker,
            no_approver,
            ..Thread::default()
        });
        Ok(())
    }

    fn note_message(&mut self, content: &str, files: &[Attachment]) -> Result<()> {
        let flow = self.flow();
        flow.note_typed(self.tx, content)?;
        let given = Given {
            labels: Labels::UNTRUSTED,
            tool: "attachment".into(),
            call_id: None,
        };
        for file in files {
            let text = match &file.body {
                Body::Text(text) => text,
                Body::Data(_) => "",
            };
            flow.note_given(self.tx, &given, text)?;
        }
        Ok(())
    }

    fn press(&mut self, from: Caller, DirectCall { name, arguments }: DirectCall) -> Result<()> {
        let arguments = arguments.map_or_else(|| RawValue::from_string("{}".into()), Ok)?;
        if !arguments.get().starts_with('{') {
            return Err(Error::Invalid("`arguments` is a JSON object".into()));
        }
        let no_approver = self.open_turn(from)?;
        if self.turn()?.calls.len() >= MOST_CALLS {
            return Err(Error::Conflict(format!(
                "{MOST_CALLS} calls of this session are open, which is the limit"
            )));
        }
        let id = self.fresh_call_id(MAIN)?;
        self.tell(News::DirectCall {
            tool_call_id: &id,
            name: &name,
            arguments: &arguments,
        })?;
        let speaker = Speaker {
            agent: self.session.agent.clone(),
            direct: true,
            ..Speaker::default()
        };
        let (stage, tainted) = (
            Stage::New {
                arguments: arguments.get().to_owned(),
            },
            self.session.state.tainted,
        );
        let call = OpenCall {
            id,
            name,
            speaker,
            tainted,
            no_approver,
            built_in: None,
            call_id: None,
            stage,
        };
        self.turn()?.calls.push(call);
        Ok(())
    }

    /// Says whether nobody can answer in it.
    fn open_turn(&mut self, from: Caller) -> Result<bool> {
        let agent = admitting(self.policy, &self.session.agent, &from)?;
        let state = &mut self.session.state;
        state.roles_are_given = !from.is_registered();
        state.roles = from.roles;
        state
            .turn
            .get_or_insert_with(|| Turn::new(state.events, agent.limits));
        Ok(state.no_approver || agent.no_approver)
    }

    fn interrupt(&mut self) -> Result<()> {
        if self.session.state.turn.is_some() {
            self.tell(News::Interrupt {})?;
        }
        self.end_turn(Ending::Interrupted)
    }

    fn take_result(
        &mut self,
        ToolResult {
            tool_call_id,
            content,
            is_error,
        }: ToolResult,
    ) -> Result<()> {
        self.advance()?;
        let open = self.session.open_call(&tool_call_id);
        let Some(id) = open
            .filter(|call| call.stage == Stage::AtClient)
            .and_then(|call| call.call_id.clone())
        else {
            return Err(self.not_waiting(tool_call_id));
        };
        self.conclude(
            &id,
            if is_error == Some(true) {
                Status::Failed
            } else {
                Status::Succeeded
            },
            content,
        )
    }

    fn not_waiting(&mut self, tool_call_id: String) -> Error {
        match self.first_use(&tool_call_id) {
            Ok(Some(_)) => Error::Conflict(format!(
                "call {tool_call_id:?} is not waiting for this answer"
            )),
            Ok(None) => Error::NotFound("tool call", tool_call_id),
            Err(error) => error,
        }
    }
}
