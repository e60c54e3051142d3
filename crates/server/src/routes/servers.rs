//! The configured servers: their health, how their tools have changed, and drafts of their entries.

use std::collections::BTreeMap;

use askfirst_gate::internal::Holder;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{ToolChange, accept_tools, tool_changes};
use askfirst_policy::draft::{self, Answers, Form};
use askfirst_store::people::Access;
use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::policy::newest;
use crate::app::App;
use crate::extract::{Body, Segment};
use crate::page::Page;
use crate::problem::{Problem, Result};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list))
        .routes(routes!(inspect, settle))
        .routes(routes!(changes))
        .routes(routes!(accept))
}

#[derive(Serialize, ToSchema)]
struct ServerSummary {
    name: String,
    /// Why it is not usable now.
    fault: Option<String>,
    /// How many tools it lists.
    tools: usize,
}

#[derive(Serialize)]
struct Drafted {
    #[serde(flatten)]
    inspection: draft::Inspection,
    /// The server's entry in the policy, with the draft merged in.
    entry: Value,
    #[serde(flatten)]
    remarks: draft::Remarks,
    /// The server's own words for each tool, by which a person settles a guess.
    descriptions: BTreeMap<String, String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Acceptance {
    server: String,
    /// Without it, all of the server's changes.
    tool: Option<String>,
    /// With `tool`: that of the change you looked at. The answer is 409 if the tool has changed again.
    digest: Option<String>,
}

/// List the servers
#[utoipa::path(get, path = "/servers", tag = "tools", operation_id = "list_servers",
    responses((status = 200, body = Page<ServerSummary>)))]
async fn list(State(app): State<App>, holder: Holder) -> Result<Json<Page<ServerSummary>>> {
    holder.require(Access::Viewer)?;
    let workspace = app.gate.registry().workspace().await?;
    let servers = app
        .gate
        .registry()
        .server_health()
        .into_iter()
        .map(|(name, fault)| {
            let tools = workspace
                .catalogs()
                .get(&name)
                .map_or(0, |catalog| catalog.tools.len());
            ServerSummary { name, fault, tools }
        });
    Ok(Json(Page {
        data: servers.collect(),
        next: None,
    }))
}

/// Propose what to do with each of a server's tools, as `askfirst inspect` does
#[utoipa::path(get, path = "/servers/{name}/inspect", tag = "tools", operation_id = "inspect_server",
    params(("name" = String, Path)), responses((status = 200, body = Object)))]
async fn inspect(
    State(app): State<App>,
    holder: Holder,
    Segment(name): Segment<String>,
) -> Result<Json<Drafted>> {
    drafted(&app, &holder, &name, None).await
}

/// Draft a server's entry from a person's answers; nothing is stored
#[utoipa::path(post, path = "/servers/{name}/inspect", tag = "tools", operation_id = "draft_server_entry",
    params(("name" = String, Path)), request_body = Object, responses((status = 200, body = Object)))]
async fn settle(
    State(app): State<App>,
    holder: Holder,
    Segment(name): Segment<String>,
    Body(answers): Body<Answers>,
) -> Result<Json<Drafted>> {
    drafted(&app, &holder, &name, Some(answers)).await
}

async fn drafted(
    app: &App,
    holder: &Holder,
    name: &str,
    answers: Option<Answers>,
) -> Result<Json<Drafted>> {
    let (_, document) = newest(app, holder).await?;
    let workspace = app.gate.registry().workspace().await?;
    let catalog = workspace.catalogs().get(name);
    let catalog = catalog.ok_or_else(|| {
        Problem::not_found(format!("no server named {name:?} has listed its tools"))
    })?;
    let inspection = draft::inspect(
        &catalog
            .tools
            .iter()
            .map(|tool| (**tool).clone())
            .collect::<Vec<_>>(),
    );
    // A server that the workspace does not have stands under an agent.
    let agents = document.get("agents").and_then(Value::as_object);
    let mut entry = [&document]
        .into_iter()
        .chain(agents.into_iter().flat_map(|agents| agents.values()))
        .find_map(|holder| holder.get("servers")?.get(name)?.as_object().cloned())
        .unwrap_or_default();
    let answers = answers.unwrap_or_else(|| Answers {
        form: Form::of(&entry).unwrap_or_default(),
        ..Answers::default()
    });
    let remarks = inspection.settle(&mut entry, &answers);
    let descriptions = catalog
        .tools
        .iter()
        .filter_map(|it| Some((it.name.clone(), it.description.as_deref()?.to_owned())))
        .collect();
    Ok(Json(Drafted {
        inspection,
        entry: entry.into(),
        remarks,
        descriptions,
    }))
}

/// List how servers' tools differ from their pinned definitions
#[utoipa::path(get, path = "/tools/changes", tag = "tools", operation_id = "list_tool_changes",
    responses((status = 200, body = Page<ToolChange>)))]
async fn changes(State(app): State<App>, holder: Holder) -> Result<Json<Page<ToolChange>>> {
    holder.require(Access::Viewer)?;
    Ok(Json(Page {
        data: tool_changes(&app.gate.desk()).await?,
        next: None,
    }))
}

/// Accept a server's changes, and list those that this cleared
#[utoipa::path(post, path = "/tools/accept", tag = "tools", operation_id = "accept_tool_changes", request_body = Acceptance,
    responses((status = 200, body = Page<ToolChange>)))]
async fn accept(
    State(app): State<App>,
    holder: Holder,
    Body(it): Body<Acceptance>,
) -> Result<Json<Page<ToolChange>>> {
    // Believing a safer hint loosens the workspace.
    holder.require(Access::Admin)?;
    if it.digest.is_some() && it.tool.is_none() {
        return Err(Problem::invalid("`digest` needs `tool`"));
    }
    let data = accept_tools(
        &app.gate.desk(),
        it.server,
        it.tool,
        it.digest,
        &holder.voter()?,
    )
    .await?;
    Ok(Json(Page { data, next: None }))
}
