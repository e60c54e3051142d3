//! Hosted sessions, and their agents' notes. Only the person whose session it is ever sees one.

use std::convert::Infallible;

use askfirst_gate::Caller;
use askfirst_gate::internal::Holder;
use askfirst_sessions::{
    AgentView, Button, Event, Input, Memory, NewSession, Overview, Sender, SessionView,
};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::sse::{self, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use futures_util::StreamExt;
use serde::{Deserialize, Deserializer};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::auth::Proof;
use crate::extract::{Body, Params, Segment};
use crate::limits::Tab;
use crate::markdown;
use crate::page::{Page, Paging};
use crate::problem::{Problem, Result};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(agents))
        .routes(routes!(list, create))
        .routes(routes!(fetch, update, delete))
        .routes(routes!(events, send))
        .routes(routes!(buttons))
        .routes(routes!(overview))
        .routes(routes!(memories))
        .routes(routes!(forget))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OfAgent {
    agent: Option<String>,
}

impl OfAgent {
    fn narrow(self, holder: &Holder) -> Caller {
        let mut caller = holder.person();
        caller.agent = caller.agent.or(self.agent);
        caller
    }
}

/// List the agents that you can talk to
#[utoipa::path(get, path = "/chat/agents", tag = "sessions", responses((status = 200, body = Page<AgentView>)))]
async fn agents(State(app): State<App>, holder: Holder) -> Json<Page<AgentView>> {
    Json(Page {
        data: app.sessions.agents(&holder.person()),
        next: None,
    })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Sorting {
    /// Order them by their last use, not by their start.
    by_use: Option<bool>,
}

/// List your sessions, newest first
#[utoipa::path(get, path = "/sessions", tag = "sessions", params(OfAgent, Sorting, Paging),
    responses((status = 200, body = Page<SessionView>)))]
async fn list(
    State(app): State<App>,
    holder: Holder,
    Params(of): Params<OfAgent>,
    Params(sorting): Params<Sorting>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<SessionView>>> {
    let caller = of.narrow(&holder);
    let (cursor, limit) = (paging.cursor()?, paging.to_fetch());
    if sorting.by_use == Some(true) {
        let found = app.sessions.list_by_use(&caller, cursor, limit).await?;
        return Ok(Json(paging.page(found, |it| it.place_by_use.clone())));
    }
    let found = app.sessions.list(&caller, cursor, limit).await?;
    Ok(Json(paging.page(found, |session| session.id.clone())))
}

/// Start a conversation with an agent
#[utoipa::path(post, path = "/sessions", tag = "sessions", request_body = NewSession,
    responses((status = 200, body = SessionView)))]
async fn create(
    State(app): State<App>,
    holder: Holder,
    Body(new): Body<NewSession>,
) -> Result<Json<SessionView>> {
    Ok(Json(app.sessions.create(&holder.person(), new).await?))
}

/// Fetch a session
#[utoipa::path(get, path = "/sessions/{id}", tag = "sessions", params(("id" = String, Path)),
    responses((status = 200, body = SessionView)))]
async fn fetch(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
) -> Result<Json<SessionView>> {
    Ok(Json(app.sessions.get(&holder.person(), &id).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SessionChange {
    /// Replaces the job; `null` clears it.
    #[serde(deserialize_with = "required")]
    #[schema(value_type = Option<Object>, required)]
    job: Option<Box<RawValue>>,
}

/// Without this, leaving the field out would clear it.
fn required<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Box<RawValue>>, D::Error> {
    Option::deserialize(from)
}

/// Change a session's job
#[utoipa::path(patch, path = "/sessions/{id}", tag = "sessions", params(("id" = String, Path)),
    request_body = SessionChange, responses((status = 200, body = SessionView)))]
async fn update(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
    Body(change): Body<SessionChange>,
) -> Result<Json<SessionView>> {
    Ok(Json(
        app.sessions
            .set_job(&holder.person(), &id, change.job)
            .await?,
    ))
}

/// End a session's turn, and delete its conversation
#[utoipa::path(delete, path = "/sessions/{id}", tag = "sessions", params(("id" = String, Path)),
    responses((status = 204, description = "It is gone")))]
async fn delete(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
) -> Result<StatusCode> {
    app.sessions.delete(&holder.person(), &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Rendering {
    /// Each `agent.message` and `thread.message` also has its `content` as a tree, under `markdown`.
    markdown: Option<bool>,
}

impl Rendering {
    fn of(&self, event: Event) -> Box<RawValue> {
        let is_reply = matches!(&*event.kind, "agent.message" | "thread.message");
        if is_reply && self.markdown == Some(true) {
            return with_markdown(&event.json).unwrap_or(event.json);
        }
        event.json
    }
}

fn with_markdown(reply: &RawValue) -> Option<Box<RawValue>> {
    let mut members: Map<String, Value> = serde_json::from_str(reply.get()).ok()?;
    let tree = markdown::parse(members.get("content")?.as_str()?);
    members.insert("markdown".into(), json!(tree));
    to_raw_value(&members).ok()
}

/// Read a session's events
///
/// With `Accept: text/event-stream`, a stream that starts after `Last-Event-ID` or `cursor`, or else at the beginning.
#[utoipa::path(get, path = "/sessions/{id}/events", tag = "sessions", params(("id" = String, Path), Paging, Rendering),
    responses((status = 200, content((Page<Value> = "application/json"), (String = "text/event-stream")))))]
async fn events(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
    Params(paging): Params<Paging>,
    Params(rendering): Params<Rendering>,
    proof: Proof,
    headers: HeaderMap,
) -> Result<Response> {
    let text = |name: &str| {
        headers
            .get(name)
            .and_then(|it| it.to_str().ok())
            .filter(|it| !it.is_empty())
    };
    let (caller, after) = (holder.person(), paging.cursor()?.unwrap_or(0));
    if !text(header::ACCEPT.as_str()).is_some_and(|accepted| accepted.contains("text/event-stream"))
    {
        let paging = paging.usually_full();
        let fitting = app
            .store()
            .session_events_in_page(id.clone(), after, paging.to_fetch());
        let paging = paging.cut_at(fitting.await?);
        let found = app
            .sessions
            .events(&caller, &id, after, paging.to_fetch())
            .await?;
        let Page { data, next } = paging.page(found, |event| event.seq.to_string());
        return Ok(Json(Page {
            data: data.into_iter().map(|event| rendering.of(event)).collect(),
            next,
        })
        .into_response());
    }
    let last = text("last-event-id").map(str::parse).transpose();
    let last =
        last.map_err(|_| Problem::bad_request("`Last-Event-ID` must be the `id` of an event"))?;
    let events = app
        .sessions
        .follow(&caller, &id, last.unwrap_or(after))
        .await?;
    let frames = events
        .take_until(proof.lapse(app, holder))
        .map(move |event| {
            Ok::<_, Infallible>(
                sse::Event::default()
                    .id(event.seq.to_string())
                    .event(&event.kind)
                    .data(rendering.of(event).get()),
            )
        });
    Ok((
        [("x-accel-buffering", "no")],
        Sse::new(frames).keep_alive(KeepAlive::default()),
    )
        .into_response())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UserEvents {
    /// Each has a `type`: `user.message`, `user.approval`, `user.tool_result`, `user.direct_call` or `user.interrupt`.
    #[schema(value_type = Vec<Object>)]
    events: Vec<Box<RawValue>>,
}

/// Send events to a session
///
/// They apply in order, up to the first that is refused.
#[utoipa::path(post, path = "/sessions/{id}/events", tag = "sessions", params(("id" = String, Path)),
    request_body = UserEvents, responses((status = 200, body = SessionView)))]
async fn send(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
    Extension(tab): Extension<Tab>,
    Body(sent): Body<UserEvents>,
) -> Result<Json<SessionView>> {
    let inputs = Input::parse_all(&sent.events)?;
    let starts_work = |input: &Input| matches!(input, Input::Message(_) | Input::DirectCall(_));
    if inputs.iter().any(starts_work) {
        tab.count_as_call()?;
    }
    let sender = Sender::Holder(&holder);
    Ok(Json(app.sessions.send(sender, &id, inputs).await?))
}

/// List the tools that `user.direct_call` may name
#[utoipa::path(get, path = "/sessions/{id}/tools", tag = "sessions", params(("id" = String, Path)),
    responses((status = 200, body = Page<Button>)))]
async fn buttons(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
) -> Result<Json<Page<Button>>> {
    Ok(Json(Page {
        data: app.sessions.buttons(&holder.person(), &id).await?,
        next: None,
    }))
}

/// Read the agent's overview, with no model
#[utoipa::path(get, path = "/sessions/{id}/overview", tag = "sessions", params(("id" = String, Path)),
    responses((status = 200, body = Overview)))]
async fn overview(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
) -> Result<Json<Overview>> {
    Ok(Json(app.sessions.overview(&holder.person(), &id).await?))
}

/// List what agents have noted about you, newest first
#[utoipa::path(get, path = "/memories", tag = "sessions", params(OfAgent, Paging),
    responses((status = 200, body = Page<Memory>)))]
async fn memories(
    State(app): State<App>,
    holder: Holder,
    Params(of): Params<OfAgent>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Memory>>> {
    let found = app
        .sessions
        .memories(&of.narrow(&holder), paging.cursor()?, paging.to_fetch())
        .await?;
    Ok(Json(paging.page(found, |memory| memory.id.clone())))
}

/// Delete a note about you
#[utoipa::path(delete, path = "/memories/{id}", tag = "sessions", params(("id" = String, Path)),
    responses((status = 204, description = "It is gone")))]
async fn forget(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
) -> Result<StatusCode> {
    app.sessions.forget(&holder.person(), &id).await?;
    Ok(StatusCode::NO_CONTENT)
}
