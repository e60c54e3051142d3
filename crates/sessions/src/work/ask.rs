//! One step of a thread: putting the conversation to its model, and streaming what comes back.

use std::convert::Infallible;
use std::time::Duration;

use askfirst_gate::Door;
use askfirst_gate::internal::current_caller;
use askfirst_gate::internal::prelude::*;
use askfirst_policy::{Agent, Asking, BuiltIn, Policy, Target};
use tokio::sync::watch;

use crate::event::{About, News};
use crate::model::{Draft, Failure, Message, Prompt, Reply, ToolSpec, Usage, plain_name};
use crate::record::Session;
use crate::sessions::description_of;
use crate::turn::{MAIN, Offered, Thread, Turn};
use crate::{Error, Result, Sessions};

/// Streamed text is stored in pieces this far apart, so that every replica's clients get it for few commits.
const DELTA_PAUSE: Duration = Duration::from_millis(100);

impl Sessions {
    pub(super) async fn ask(&self, session: &Session, lease: &str, id: &str) -> Result<()> {
        let Some(turn) = &session.state.turn else {
            return Ok(());
        };
        let Some(thread) = turn.thread(id) else {
            return Ok(());
        };
        let mut offered = Offered::default();
        let answer = match self
            .consult(session, turn, thread, lease, &mut offered)
            .await
        {
            Ok(answer) => answer,
            Err(error)
                if matches!(error, Error::Store(_)) || self.gate.stopping().is_cancelled() =>
            {
                return Err(error);
            }
            Err(error) => Err(Failure::new(error.to_string())),
        };
        let (lease, id) = (lease.to_owned(), id.to_owned());
        let taken = self.change(&session.id, move |ledger| {
            ledger.require_lease(&lease)?;
            match answer {
                Ok(reply) => ledger.take_reply(&id, reply, &offered),
                Err(failure) => {
                    Usage::add(&mut ledger.turn()?.usage, failure.usage);
                    if let Some(mark) = failure.mark() {
                        ledger.append(&id, &mark)?;
                    }
                    ledger.end_thread(&id, Err(failure.why), &offered.withheld)
                }
            }
        });
        taken.await.map(drop)
    }

    async fn consult(
        &self,
        session: &Session,
        turn: &Turn,
        thread: &Thread,
        lease: &str,
        offered: &mut Offered,
    ) -> Result<Result<Reply, Failure>> {
        let caller = current_caller(self.store(), &session.caller(&thread.speaker.agent)).await?;
        let held = self.gate.registry().tools(Door::Session, &caller).await?;
        let (policy, name) = (self.gate.policy(), &thread.speaker.agent);
        let agent = policy
            .agents()
            .get(name)
            .ok_or_else(|| Error::UnknownAgent(name.clone()))?;
        let model = agent
            .model
            .as_ref()
            .and_then(|model| policy.settings().models.get(model));
        let model =
            model.ok_or_else(|| Error::Invalid(format!("agent `{name}` has no `model`")))?;
        let model = model
            .as_ref()
            .map_err(|unset| Error::Invalid(format!("the model of agent `{name}`: {unset}")))?;
        if thread.steps >= agent.limits.steps {
            return Err(Error::Invalid(format!(
                "`{name}` reached its limit of {} steps (`limits.steps`)",
                thread.steps
            )));
        }
        let mut tools = Vec::new();
        for offer in held.into_iter().map(|tool| tool.offer) {
            let own = if let Target::BuiltIn(tool) = offer.target {
                Some(tool)
            } else {
                None
            };
            offered.names.insert(
                plain_name(&offer.name),
                (offer.name.to_string(), own.map(Into::into)),
            );
            match (offer.asking, own) {
                (Asking::Always, _) if thread.speaker.helper => {
                    offered.withheld.push(format!("{} (asks)", offer.name))
                }
                (Asking::Denied, _) if thread.speaker.helper => {
                    offered.withheld.push(format!("{} (denied)", offer.name))
                }
                (_, Some(BuiltIn::SpawnSubtask | BuiltIn::Delegate))
                    if thread.depth >= turn.most_depth => {}
                _ => {
                    let mut description = description_of(&offer);
                    if own == Some(BuiltIn::Delegate) {
                        description
                            .get_or_insert_default()
                            .push_str(&team(&policy, agent));
                    }
                    tools.push(ToolSpec {
                        name: plain_name(&offer.name),
                        description,
                        schema: offer.def.input_schema(),
                    });
                }
            }
        }
        let (id, thread_id) = (session.id.clone(), thread.speaker.thread().to_owned());
        let history = Message::all(self.store(), id, thread_id).await?;
        let prompt = Prompt {
            system: system_text(session, agent, thread),
            history,
            tools,
        };
        let (draft, drafts) = watch::channel(Draft::default());
        Ok(tokio::select! {
            answer = self.models.ask(model, prompt, &draft) => answer,
            never = self.relay(&session.id, lease, drafts), if thread.speaker.thread() == MAIN => match never {},
        })
    }

    async fn relay(
        &self,
        session: &str,
        lease: &str,
        mut drafts: watch::Receiver<Draft>,
    ) -> Infallible {
        let (mut current, mut sent) = (String::new(), 0);
        while drafts.changed().await.is_ok() {
            tokio::time::sleep(DELTA_PAUSE).await;
            let text = {
                let draft = drafts.borrow_and_update();
                if draft.message_id != current {
                    (current, sent) = (draft.message_id.clone(), 0);
                }
                draft.text.get(sent..).unwrap_or_default().to_owned()
            };
            if text.is_empty() {
                continue;
            }
            let delta = News::Delta {
                message_id: &current,
                text: &text,
            };
            match self.stream(session, lease, delta).await {
                Ok(true) => sent += text.len(),
                _ => drafts.mark_changed(),
            }
        }
        std::future::pending().await
    }

    /// Says whether the piece was stored. It is not where the session has just changed, or the turn has moved on.
    async fn stream(&self, id: &str, lease: &str, delta: News<'_>) -> Result<bool> {
        let Some(seen) = self.store().session(id.to_owned()).await? else {
            return Ok(false);
        };
        let mut session = Session::read(seen.clone())?;
        if session.held_by(lease).is_none() {
            return Ok(false);
        }
        session.state.events += 1;
        let now = self.store().now().await?;
        let event = delta.stored(session.state.events, now, About::default())?;
        let state = serde_json::to_string(&session.state)?;
        let adding = self.store().add_streamed_text(seen, state, now, event);
        Ok(adding.await?)
    }
}

fn system_text(session: &Session, agent: &Agent, thread: &Thread) -> String {
    let role = thread.speaker.parent.as_ref().map(|_| {
        "Another agent has handed you one task. Do it, and end with a report for that agent."
            .to_owned()
    });
    let job = session
        .state
        .job
        .as_ref()
        .map(|job| format!("The job at hand: {job}"));
    [agent.instructions.clone(), role, job]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("\n\n")
}

fn team(policy: &Policy, agent: &Agent) -> String {
    let described = |name| {
        Some(format!(
            "\n- {name}: {}",
            policy.agents().get(name)?.description.as_ref()?
        ))
    };
    agent
        .members
        .iter()
        .filter_map(|name: &String| described(name))
        .collect()
}
