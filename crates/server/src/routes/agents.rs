//! One agent's part of the policy.

use askfirst_gate::Error;
use askfirst_gate::internal::Holder;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::versions::{Applied, Edit, VersionView};
use askfirst_store::people::Access;
use axum::Json;
use axum::extract::State;
use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::policy::{Editor, Tagged, document_of, newest, tagged};
use crate::app::App;
use crate::extract::{Body, Params, Segment};
use crate::page::{Page, Paging};
use crate::problem::Result;

const VERSIONS_AT_ONCE: u32 = 50;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list))
        .routes(routes!(get, put, remove))
        .routes(routes!(versions))
}

#[derive(Serialize, ToSchema)]
struct AgentSummary {
    name: String,
    description: Option<String>,
    /// It has a model, so a session can be held with it.
    hosted: bool,
    /// It admits the holder's roles.
    admits_you: bool,
}

/// List the agents; without the right to read the policy, those that the holder may act as
#[utoipa::path(get, path = "/agents", tag = "policy", operation_id = "list_agents",
    responses((status = 200, body = Page<AgentSummary>)))]
async fn list(State(app): State<App>, holder: Holder) -> Json<Page<AgentSummary>> {
    let policy = app.gate.policy();
    let agents = policy.agents().values().map(|agent| AgentSummary {
        name: agent.name.clone(),
        description: agent.description.clone(),
        hosted: agent.model.is_some(),
        admits_you: holder
            .caller(&app.gate.policy(), Some(agent.name.clone()))
            .is_ok(),
    });
    Json(Page {
        data: agents
            .filter(|agent| agent.admits_you || holder.has(Access::Viewer))
            .collect(),
        next: None,
    })
}

/// An agent's settings, as the file would hold them
#[utoipa::path(get, path = "/agents/{name}", tag = "policy", operation_id = "get_agent",
    params(("name" = String, Path)), responses((status = 200, body = Object)))]
async fn get(
    State(app): State<App>,
    holder: Holder,
    Segment(name): Segment<String>,
) -> Result<Tagged<Value>> {
    let (number, document) = newest(&app, &holder).await?;
    Ok(tagged(
        number,
        agent_in(&document, &name).ok_or(Error::UnknownAgent(name))?,
    ))
}

/// Create or replace an agent; `tool_policy`, `rules` and `servers` are kept if left out, and cleared by null
#[utoipa::path(put, path = "/agents/{name}", tag = "policy", operation_id = "put_agent",
    params(("name" = String, Path), super::policy::Trial), request_body = Object, responses((status = 200, body = Applied)))]
async fn put(
    State(app): State<App>,
    editor: Editor,
    Segment(name): Segment<String>,
    Body(agent): Body<Map<String, Value>>,
) -> Result<Tagged<Applied>> {
    editor.propose(&app, Edit::Agent(name, Some(agent))).await
}

/// Remove an agent
#[utoipa::path(delete, path = "/agents/{name}", tag = "policy", operation_id = "remove_agent",
    params(("name" = String, Path), super::policy::Trial), responses((status = 200, body = Applied)))]
async fn remove(
    State(app): State<App>,
    editor: Editor,
    Segment(name): Segment<String>,
) -> Result<Tagged<Applied>> {
    editor.propose(&app, Edit::Agent(name, None)).await
}

/// List the versions that changed an agent, newest first, each with the agent as its `document`
#[utoipa::path(get, path = "/agents/{name}/versions", tag = "policy", operation_id = "list_agent_versions",
    params(("name" = String, Path), Paging), responses((status = 200, body = Page<VersionView>)))]
async fn versions(
    State(app): State<App>,
    holder: Holder,
    Segment(name): Segment<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<VersionView>>> {
    newest(&app, &holder).await?;
    let (mut before, mut found) = (paging.cursor()?, Vec::new());
    // The version that waits to be compared with the one before it.
    let mut later: Option<VersionView> = None;
    while found.len() < paging.to_fetch() as usize {
        let batch = app.store().versions(before, VERSIONS_AT_ONCE).await?;
        let Some(oldest) = batch.last() else {
            found.extend(later.filter(|first| first.document.is_some()));
            break;
        };
        before = Some(oldest.number);
        for version in batch {
            let document = agent_in(&document_of(&version)?, &name);
            found.extend(later.take().filter(|later| later.document != document));
            later = Some(VersionView {
                document,
                ..version.into()
            });
        }
    }
    if found.is_empty() && paging.cursor::<i64>()?.is_none() {
        return Err(Error::UnknownAgent(name).into());
    }
    Ok(Json(paging.page(found, |it| it.version.to_string())))
}

fn agent_in(document: &Value, name: &str) -> Option<Value> {
    document.get("agents")?.get(name).cloned()
}
