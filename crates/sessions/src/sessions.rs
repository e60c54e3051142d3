//! The handle through which sessions are made and read. Each method takes the caller, to whom another person's session
//! is as good as not there.

use std::collections::VecDeque;

use askfirst_gate::internal::prelude::*;
use askfirst_gate::{Caller, Door, Gate, Request};
use askfirst_policy::{Agent, Asking, Offer, Policy};
use askfirst_store::people::Whose;
use askfirst_store::{Store, new_id};
use futures_util::{Stream, stream};
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};
use tokio_util::task::TaskTracker;
use utoipa::ToSchema;

use crate::model::Models;
use crate::record::{Session, State};
use crate::turn::{Ending, Ledger};
use crate::{AgentView, Button, Error, Event, Overview, Result, SessionView, Status, event};

/// Every call of a session keeps a copy.
const LARGEST_JOB: usize = 16 << 10;

/// Cheap to clone.
#[derive(Clone)]
pub struct Sessions {
    pub(crate) gate: Gate,
    pub(crate) models: Models,
    pub(crate) holders: TaskTracker,
}

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSession {
    /// An agent's key implies it.
    pub agent: Option<String>,
    /// Nobody can answer, so what would ask is refused.
    #[serde(default)]
    pub no_approver: bool,
    /// Ids of what is being worked on, for the model, previews and the overview.
    #[schema(value_type = Option<Object>)]
    pub job: Option<Box<RawValue>>,
}

impl Sessions {
    /// Carries on the turns in the gate's store, whoever began them, until the gate drains.
    pub fn start(gate: Gate) -> Self {
        let sessions = Self {
            gate,
            models: Models::default(),
            holders: TaskTracker::new(),
        };
        sessions.start_dispatching();
        sessions
    }

    /// Once the gate drains, waits until the turns in progress are free for another process to take at once.
    pub async fn hand_over(&self) {
        self.holders.close();
        self.holders.wait().await;
    }

    /// The agents that the caller can talk to.
    pub fn agents(&self, caller: &Caller) -> Vec<AgentView> {
        let policy = self.gate.policy();
        let open = policy
            .agents()
            .values()
            .filter(|it| it.model.is_some() && admitting(&policy, &it.name, caller).is_ok());
        open.map(|agent| AgentView {
            name: agent.name.clone(),
            description: agent.description.clone(),
        })
        .collect()
    }

    pub async fn create(&self, caller: &Caller, new: NewSession) -> Result<SessionView> {
        let name = new
            .agent
            .or(caller.agent.clone())
            .ok_or_else(|| Error::Invalid("`agent` is missing".into()))?;
        if admitting(&self.gate.policy(), &name, caller)?
            .model
            .is_none()
        {
            return Err(Error::Invalid(format!(
                "agent `{name}` has no `model`, so it cannot be talked to"
            )));
        }
        let job = checked_job(new.job)?;
        let Whose {
            person, person_id, ..
        } = caller.whose();
        let state = State {
            roles: caller.roles.clone(),
            no_approver: new.no_approver,
            job,
            ..State::default()
        };
        let work = self.store().write(move |tx| {
            let (id, status, now) = (new_id("sesn"), Status::Idle, tx.now());
            let session = Session {
                id,
                agent: name,
                person,
                person_id,
                status,
                created_at: now,
                updated_at: now,
                is_due: false,
                state,
            };
            session.save(tx, None).map(|()| session)
        });
        Ok(self.view(work.await?))
    }

    pub async fn get(&self, caller: &Caller, id: &str) -> Result<SessionView> {
        let mut session = self.own(caller, id).await?;
        // Whoever has just answered its call by another route must not find it still waiting.
        if session.status == Status::RequiresAction && session.is_due {
            session = self.change(id, |_| Ok(())).await?;
        }
        Ok(self.view(session))
    }

    /// Newest first.
    pub async fn list(
        &self,
        caller: &Caller,
        before: Option<String>,
        limit: u32,
    ) -> Result<Vec<SessionView>> {
        let rows = self.store().sessions(caller.whose(), before, limit).await?;
        rows.into_iter()
            .map(|row| Ok(self.view(Session::read(row)?)))
            .collect()
    }

    /// Last used first, from after the session whose `place_by_use` is given.
    pub async fn list_by_use(
        &self,
        caller: &Caller,
        after: Option<String>,
        limit: u32,
    ) -> Result<Vec<SessionView>> {
        let read = |place: String| {
            place
                .split_once('.')
                .and_then(|(at, id)| Some((at.parse().ok()?, id.to_owned())))
                .ok_or_else(|| {
                    Error::Invalid("`cursor` must be the `next` of an earlier page".into())
                })
        };
        let after = after.map(read).transpose()?;
        let rows = self
            .store()
            .sessions_by_use(caller.whose(), after, limit)
            .await?;
        rows.into_iter()
            .map(|row| Ok(self.view(Session::read(row)?)))
            .collect()
    }

    pub async fn set_job(
        &self,
        caller: &Caller,
        id: &str,
        job: Option<Box<RawValue>>,
    ) -> Result<SessionView> {
        self.own(caller, id).await?;
        let job = checked_job(job)?;
        let changed = self.change(id, move |ledger| {
            ledger.session.state.job = job;
            Ok(())
        });
        Ok(self.view(changed.await?))
    }

    /// Ends its turn, and removes the conversation. Its calls stay, without their copies of it.
    pub async fn delete(&self, caller: &Caller, id: &str) -> Result<()> {
        let (id, policy) = (self.own(caller, id).await?.id, self.gate.policy());
        let work = self.store().write(move |tx| {
            Ledger::apply(tx, &policy, &id, |ledger| {
                ledger.end_turn(Ending::Interrupted)
            })?;
            Ok(tx.delete_session(&id)?)
        });
        work.await
    }

    pub async fn events(
        &self,
        caller: &Caller,
        id: &str,
        after: i64,
        limit: u32,
    ) -> Result<Vec<Event>> {
        let id = self.own(caller, id).await?.id;
        event::after(self.store(), id, after, limit).await
    }

    /// The events after `after`, and then each new one. It ends when the gate drains or the store fails.
    pub async fn follow(
        &self,
        caller: &Caller,
        id: &str,
        after: i64,
    ) -> Result<impl Stream<Item = Event> + use<>> {
        let id = self.own(caller, id).await?.id;
        let start = (
            self.gate.clone(),
            self.store().watch(&id),
            id,
            after,
            VecDeque::<Event>::new(),
        );
        Ok(stream::unfold(
            start,
            async |(gate, mut watch, id, after, mut ready)| {
                loop {
                    if let Some(event) = ready.pop_front() {
                        let after = event.seq;
                        return Some((event, (gate, watch, id, after, ready)));
                    }

                    ready = event::after(gate.store(), id.clone(), after, 100)
                        .await
                        .ok()?
                        .into();
                    if ready.is_empty() {
                        gate.stopping().run_until_cancelled(watch.changed()).await?;
                    }
                }
            },
        ))
    }

    pub async fn buttons(&self, caller: &Caller, id: &str) -> Result<Vec<Button>> {
        let as_agent = acting_as(self.own(caller, id).await?.agent, caller);
        let offers = self
            .gate
            .registry()
            .tools(Door::Session, &as_agent)
            .await?
            .into_iter()
            .map(|tool| tool.offer);
        let buttons = offers
            .filter(|offer| offer.direct && offer.asking != Asking::Denied)
            .map(|offer| Button {
                name: offer.name.to_string(),
                input_schema: offer.def.input_schema(),
                description: description_of(&offer),
            });
        Ok(buttons.collect())
    }

    pub async fn overview(&self, caller: &Caller, id: &str) -> Result<Overview> {
        let (session, policy) = (self.own(caller, id).await?, self.gate.policy());
        let source = admitting(&policy, &session.agent, caller)?
            .overview
            .as_ref();
        let source =
            source.ok_or_else(|| Error::NotFound("overview for the session", id.to_owned()))?;
        let as_agent = acting_as(session.agent, caller);
        let mut request = Request::new(
            Door::Session,
            as_agent,
            &source.tool,
            Some(to_raw_value(&source.arguments)?),
        );
        request.job = session.state.job;
        Ok(Overview {
            tool: source.tool.clone(),
            result: self.gate.pipeline().overview(request).await?,
        })
    }

    pub(crate) fn store(&self) -> &Store {
        self.gate.store()
    }

    pub(crate) fn view(&self, session: Session) -> SessionView {
        SessionView::new(session, &self.gate.policy())
    }

    pub(crate) async fn find(&self, id: &str) -> Result<Option<Session>> {
        self.store()
            .session(id.to_owned())
            .await?
            .map(Session::read)
            .transpose()
    }

    async fn own(&self, caller: &Caller, id: &str) -> Result<Session> {
        self.find(id)
            .await?
            .filter(|session| session.belongs_to(caller))
            .ok_or_else(|| Session::missing(id))
    }

    /// Commits `work`, and all that follows from it.
    pub(crate) async fn change(
        &self,
        id: &str,
        work: impl FnOnce(&mut Ledger<'_, '_>) -> Result<()> + Send + 'static,
    ) -> Result<Session> {
        let (id, policy) = (id.to_owned(), self.gate.policy());
        self.store()
            .write(move |tx| Ledger::apply(tx, &policy, &id, work))
            .await
    }
}

/// The agent of this name, if the caller may act as it.
pub(crate) fn admitting<'a>(policy: &'a Policy, name: &str, caller: &Caller) -> Result<&'a Agent> {
    if caller.agent.as_ref().is_some_and(|bound| bound != name) {
        return Err(Error::Forbidden("this key is for another agent".into()));
    }
    match policy.agents().get(name) {
        Some(agent) if agent.admits(&caller.roles) => Ok(agent),
        Some(_) => Err(Error::Forbidden(format!(
            "agent `{name}` admits none of this person's roles"
        ))),
        None => Err(Error::UnknownAgent(name.to_owned())),
    }
}

/// The policy's own words come before the tool's.
pub(crate) fn description_of(offer: &Offer) -> Option<String> {
    let own = offer.description.as_deref();
    own.or(offer.def.description.as_deref()).map(str::to_owned)
}

fn acting_as(agent: String, person: &Caller) -> Caller {
    let mut caller = person.clone();
    caller.agent = Some(agent);
    caller
}

fn checked_job(job: Option<Box<RawValue>>) -> Result<Option<Box<RawValue>>> {
    match job {
        Some(job) if !job.get().starts_with('{') || job.get().len() > LARGEST_JOB => {
            Err(Error::Invalid(format!(
                "`job` is a JSON object of at most {LARGEST_JOB} bytes"
            )))
        }
        job => Ok(job),
    }
}
