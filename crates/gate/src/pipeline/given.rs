//! Labels for what reaches an agent other than as the answer to a new call: an earlier result, a resource, a prompt.

use askfirst_policy::Labels;
use askfirst_store::calls::Call;
use askfirst_store::conversations::Reading;

use super::Pipeline;
use super::conversation::notes_of;
use crate::call::caller::Caller;
use crate::call::error::Result;
use crate::call::request::{History, Request};
use crate::call::view::CallView;
use crate::flow::{self, Given, Values};

impl Pipeline {
    /// A request may receive the result of a call that another conversation made, or that its own has forgotten.
    pub(super) async fn share_result(&self, request: &Request, call: &Call) -> Result<()> {
        let Some(reading) = &call.details.reading else {
            return Ok(());
        };
        let (given, status) = (Given::by(call, reading), call.status());
        if status.is_settled() && !status.has_started() {
            return Ok(());
        }
        let is_covered = |it: &History| {
            it.id == reading.conversation
                && (!status.has_started() || given.labels.without(it.labels).is_empty())
        };
        if request.conversation.as_deref().is_some_and(is_covered) {
            return Ok(());
        }
        match self.history_of(request).await? {
            Some(history) if !is_covered(&history) => {
                let result = call.result.as_deref().map_or("", |it| it.get());
                self.store_given(history.id, given, call.arguments.get(), result)
                    .await
            }
            _ => Ok(()),
        }
    }

    /// Its maker has fetched the call by id. A conversation with no name may have ended since it ran.
    pub async fn note_fetched(&self, seen: &CallView) -> Result<()> {
        if seen.conversation.is_some() || seen.returns.is_empty() || !seen.status.has_started() {
            return Ok(());
        }
        let Some((call, _)) = self.store().call(&seen.id).await? else {
            return Ok(());
        };
        let request = Request {
            conversation: None,
            ..Request::of(&call, Caller::of(&call))?
        };
        self.share_result(&request, &call).await
    }

    /// Stores the labels of a server's resource or prompt before it is read. The request says who reads, and its tool
    /// how. `None` where there are none.
    pub async fn before_resource(&self, request: &Request, server: &str) -> Result<Option<Given>> {
        if !self.follows_flow() {
            return Ok(None);
        }
        let (agent, snapshot) = (request.caller.agent.as_deref(), self.registry().snapshot());
        let workspaces = || snapshot.workspace_and_earlier();
        let own: Labels = workspaces()
            .map(|it| it.returns_of_server(agent, server))
            .collect();
        let (teams, team_has_notes) = self.team_says_of(server);
        let has_notes =
            team_has_notes || workspaces().any(|it| it.policy().has_notes_on(agent, server));
        let given = Given {
            labels: own | teams,
            tool: request.tool.clone(),
            call_id: None,
        };
        if given.labels.is_empty() && !has_notes {
            return Ok(None);
        }
        let Some(history) = self.history_of(request).await? else {
            return Ok(None);
        };
        let reading = Reading {
            conversation: history.id,
            notes: has_notes.then(|| notes_of(&request.caller, server)),
            ..Reading::default()
        };
        let before = given.clone();
        let writing = self
            .store()
            .write(move |tx| flow::before_sending(tx, &reading, Labels::NONE, before));
        let labels = writing.await?;
        Ok(Some(Given { labels, ..given }))
    }

    /// For a resource's text, or the result of a coding agent's own tool. The request says whose it is, and what was
    /// sent for it. `result` is JSON.
    pub async fn note_given(&self, request: &Request, given: Given, result: &str) -> Result<()> {
        match self.history_of(request).await? {
            Some(history) => {
                self.store_given(history.id, given, request.arguments.get(), result)
                    .await
            }
            None => Ok(()),
        }
    }

    async fn store_given(
        &self,
        conversation: String,
        given: Given,
        arguments: &str,
        result: &str,
    ) -> Result<()> {
        let values = Values::of(arguments, result);
        let writing = self.store().write(move |tx| {
            given.store_labels(tx, &conversation)?;
            given.store_values(tx, &conversation, &values)
        });
        Ok(writing.await?)
    }
}
