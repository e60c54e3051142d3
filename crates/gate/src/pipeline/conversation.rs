//! Finds a request's conversation and what that has read, and keeps it up to date.

use std::collections::BTreeSet;
use std::time::Duration;

use askfirst_places::process::client_process;
use askfirst_policy::{Labels, Verdict};
use askfirst_store::calls::{Call, Door, Runner};
use askfirst_store::conversations::{Reading, Trail, of_notes, of_session};
use askfirst_store::{Db, Millis, Tx, digest};

use super::Pipeline;
use super::judge::Judged;
use crate::authority::grants::folder_of;
use crate::call::caller::Caller;
use crate::call::error::Result;
use crate::call::millis;
use crate::call::request::{History, Request};
use crate::flow::trail::Wanted;
use crate::flow::{self, Given, Values};

const MINUTE: Millis = 60_000;
/// A conversation that has no name ends when its agent and person have had no call for this long.
pub const CONVERSATION_IDLE: Duration = Duration::from_hours(1);

#[derive(Clone)]
struct Conversation {
    id: String,
    /// The client program on this machine that it runs in.
    process: Option<String>,
    is_hook: bool,
    /// Its person and agent, where it has no name.
    unnamed: Option<(String, String)>,
}

impl Conversation {
    /// `None` where something must be written first.
    fn read(&self, db: &mut Db) -> askfirst_store::Result<Option<History>> {
        let now = db.now()?;
        let used_at = db.conversation_used_at(&self.id)?;
        if used_at.is_some_and(|at| now - at > MINUTE) {
            return Ok(None);
        }
        match &self.process {
            Some(process) if !db.runs_in_client(&self.id, process)? => Ok(None),
            _ => self.history(db).map(Some),
        }
    }

    fn history(&self, db: &mut Db) -> askfirst_store::Result<History> {
        let own = db.bringers(&self.id)?;
        let mut labels = flow::labels_of(&own);
        for linked in self.linked(db)? {
            labels = labels | flow::labels_of(&db.bringers(&linked)?);
        }
        Ok(History {
            id: self.id.clone(),
            labels,
            own,
        })
    }

    /// The others whose reading counts for it.
    fn linked(&self, db: &mut Db) -> askfirst_store::Result<BTreeSet<String>> {
        if self.process.is_none() {
            return Ok(BTreeSet::new());
        }
        let mut seen = db.conversations_seen_by(&self.id)?;
        seen.remove(&self.id);
        Ok(seen)
    }

    fn resume(&self, tx: &mut Tx<'_>) -> askfirst_store::Result<History> {
        let since = tx.now() - millis(CONVERSATION_IDLE);
        // An agent that waits for a person is not idle.
        if let Some((person, agent)) = &self.unnamed
            && tx
                .conversation_used_at(&self.id)?
                .is_some_and(|at| at + MINUTE < since)
            && !tx.has_call_since(person, agent, since)?
        {
            tx.forget_conversation(&self.id)?;
        }
        if let Some(process) = &self.process {
            tx.note_client(&self.id, process, self.is_hook)?;
        }
        tx.touch_conversation(&self.id)?;
        for linked in self.linked(tx)? {
            tx.touch_conversation(&linked)?;
        }
        self.history(tx)
    }
}

impl Pipeline {
    fn conversation_of(&self, request: &Request) -> Option<Conversation> {
        let (caller, facts) = (&request.caller, &request.facts);
        let agent = caller.agent.as_deref().unwrap_or_default();
        let process = self
            .0
            .is_local
            .then(|| self.0.client.get_or_init(client_process).clone());
        let process = process.flatten();
        let mut unnamed = None;
        let id = match (request.door, &facts.conversation, &process) {
            (Door::Session, session, _) => of_session(session.as_ref()?),
            // `setup` gives each of a client's servers a gate of its own, and one model reads from them all.
            (Door::Mcp, _, Some(process)) if self.registry().only_server().is_some() => {
                key(&["client", process])
            }
            (Door::Hook, Some(name), _) => {
                key(&["hook", facts.host.as_deref().unwrap_or_default(), name])
            }
            (door, Some(name), _) => key(&[door.as_str(), agent, caller.person_key(), name]),
            (door, None, _) => {
                unnamed = Some((caller.person.clone(), agent.to_owned()));
                let kind = if door == Door::Hook { "hook" } else { "api" };
                key(&["unnamed", kind, agent, caller.person_key()])
            }
        };
        Some(Conversation {
            id,
            process,
            is_hook: request.door == Door::Hook,
            unnamed,
        })
    }

    /// `None` where nothing is kept: no policy here asks for it, or a joined machine keeps it itself.
    pub(super) async fn history_of(&self, request: &Request) -> Result<Option<Box<History>>> {
        if request.facts.machine.is_some() || !self.follows_flow() {
            return Ok(None);
        }
        let Some(conversation) = self.conversation_of(request) else {
            return Ok(None);
        };
        let reader = conversation.clone();
        let history = match Box::pin(self.store().read(move |db| reader.read(db))).await? {
            Some(history) => history,
            None => Box::pin(self.store().write(move |tx| conversation.resume(tx))).await?,
        };
        Ok(Some(Box::new(history)))
    }

    pub(super) fn follows_flow(&self) -> bool {
        let snapshot = self.registry().snapshot();
        let mut workspaces = snapshot.workspace_and_earlier();
        workspaces.any(|it| it.policy().follows_flow()) || self.team_follows_flow()
    }

    /// Tells the request what its conversation has read.
    pub(super) async fn recall(&self, request: &mut Request) -> Result<()> {
        request.conversation = self.history_of(request).await?;
        if let Some(history) = &request.conversation {
            request.facts.flow = history.labels;
        }
        Ok(())
    }

    /// Adds what has been read since the call was made, where that can have got into it. Says whether there was any.
    pub(super) async fn recall_for_claim(
        &self,
        request: &mut Request,
        call: &Call,
    ) -> Result<bool> {
        request.conversation = self.history_of(request).await?;
        // Arguments hold only what had been read when they were written, but the files that they name may have changed.
        let names_files = call.runner == Runner::Host || folder_of(call).is_some();
        let was_not_followed = call.details.reading.is_none();
        let then = request.facts.flow;
        if let Some(history) = &request.conversation
            && (names_files || was_not_followed)
        {
            request.facts.flow = then | history.labels;
        }
        Ok(request.facts.flow != then)
    }

    /// For a call that a person may come to see.
    pub(crate) async fn trail_of(
        &self,
        request: &Request,
        judged: &Judged,
    ) -> Result<Option<Box<Trail>>> {
        let Some(history) = &request.conversation else {
            return Ok(request.trail.clone());
        };
        if judged.verdict() == Verdict::Allow || request.facts.flow.is_empty() {
            return Ok(None);
        }
        let said = request.context.as_deref().map(|it| it.get());
        let (wanted, id) = (
            Wanted::of(request.arguments.get(), said),
            history.id.clone(),
        );
        let reading = self.store().read(move |db| wanted.trail(db, &id));
        Ok(Some(Box::new(Box::pin(reading).await?)))
    }

    /// For a call that is allowed with no commit of its own. Says what its result is given as.
    pub(super) async fn label_before_sending(
        &self,
        request: &Request,
        judged: &Judged,
    ) -> Result<Option<Given>> {
        let (Some(history), Some(reading)) = (&request.conversation, judged.reading(request))
        else {
            return Ok(None);
        };
        let mut given = Given {
            labels: judged.decision.returns,
            tool: request.tool.clone(),
            call_id: judged.id.clone().filter(|_| !request.is_preview),
        };
        let by_this_tool = history.own.iter().filter(|it| it.tool == given.tool);
        let stored = Labels::of_words(by_this_tool.map(|it| it.label.as_str()));
        if !given.labels.without(stored).is_empty() || reading.notes.is_some() {
            let (read, before) = (request.facts.flow, given.clone());
            let writing = self
                .store()
                .write(move |tx| flow::before_sending(tx, &reading, read, before));
            given.labels = Box::pin(writing).await?;
        }
        Ok(Some(given))
    }

    /// The call has run, so a failure here loses only evidence.
    pub(super) async fn note_values(
        &self,
        conversation: String,
        given: Given,
        arguments: &str,
        result: &str,
    ) {
        let values = Values::of(arguments, result);
        if values.is_empty() {
            return;
        }
        let is_untrusted = given.labels.untrusted;
        let writing = self
            .store()
            .write(move |tx| given.store_values(tx, &conversation, &values));
        // The write goes ahead by itself, and only these can be a source for the very next call.
        if is_untrusted {
            writing.await.ok();
        }
    }

    /// The request's arguments are the person's own words.
    pub async fn note_typed(&self, request: &Request) -> Result<()> {
        let Some(history) = self.history_of(request).await? else {
            return Ok(());
        };
        let words = request.arguments.clone();
        let writing = self
            .store()
            .write(move |tx| flow::note_typed(tx, &history.id, words.get()));
        Ok(writing.await?)
    }

    /// Ties the request's conversation to its client program, for a call that another gate will judge.
    pub async fn note_presence(&self, request: &Request) -> Result<()> {
        self.history_of(request).await.map(drop)
    }
}

impl Judged {
    pub(super) fn reading(&self, request: &Request) -> Option<Reading> {
        let decision = &self.decision;
        let server = decision.target.as_ref().and_then(|it| it.server());
        let notes = server.filter(|_| decision.has_notes);
        Some(Reading {
            conversation: request.conversation.as_ref()?.id.clone(),
            returns: decision.returns.words(),
            notes: notes.map(|server| notes_of(&request.caller, server)),
            saves_note: decision.saves_note,
        })
    }
}

/// Where the notes that this person has saved on a server keep their labels.
pub(super) fn notes_of(caller: &Caller, server: &str) -> String {
    of_notes(&key(&[caller.person_key(), server]))
}

/// It stands in every row of its conversation, so it is short.
fn key(parts: &[&str]) -> String {
    format!("{:.32}", digest(parts))
}
