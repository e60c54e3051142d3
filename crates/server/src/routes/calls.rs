//! Making calls, looking at them, and answering them.

use std::time::{Duration, Instant};

use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{Holder, Settlement, list_calls, settle, voter_on};
use askfirst_gate::{Ballot, CallView, Door, Request, Status};
use askfirst_policy::Facts;
use askfirst_store::calls::Filter;
use askfirst_store::people::Access;
use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::auth::Proof;
use crate::extract::{Body, Params, Segment};
use crate::page::{Order, Page, Paging};
use crate::problem::{Problem, Result};

const LONGEST_WAIT: Duration = Duration::from_secs(300);
const LONGEST_KEY: usize = 1024;
const LONGEST_CONVERSATION: usize = 256;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(create, list))
        .routes(routes!(fetch))
        .routes(routes!(decide))
        .routes(routes!(settle_call))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewCall {
    tool: String,
    /// These bytes are the ones judged, shown and sent.
    #[schema(value_type = Option<Object>)]
    arguments: Option<Box<RawValue>>,
    /// An agent's key implies it.
    agent: Option<String>,
    /// Your own id for the thread that the call belongs to, of 1 to 256 bytes.
    conversation: Option<String>,
    /// Shown on the card, such as the recent conversation.
    #[schema(value_type = Option<Value>)]
    context: Option<Box<RawValue>>,
    /// Stored with the call, and given back to its claimant.
    #[schema(value_type = Option<Value>)]
    snapshot: Option<Box<RawValue>>,
    /// Ids of what is being worked on, which a preview may use.
    #[schema(value_type = Option<Object>)]
    job: Option<Box<RawValue>>,
    /// Nobody can answer, so what would ask is denied.
    no_approver: Option<bool>,
    /// The turn has read a tool's result, a file or an image. True unless given.
    tainted: Option<bool>,
    /// From a button, with no model.
    direct: Option<bool>,
}

/// Make a call
#[utoipa::path(post, path = "/calls", tag = "calls", request_body = NewCall,
    params(("Idempotency-Key" = Option<String>, Header, description = "The same key gives the same call again")),
    responses(
        (status = 200, body = CallView, description = "It has run, is denied, or may be claimed"),
        (status = 202, body = CallView, description = "It waits for a person")))]
async fn create(
    State(app): State<App>,
    holder: Holder,
    headers: HeaderMap,
    body: Result<Body<NewCall>>,
) -> Result<(StatusCode, Json<CallView>)> {
    let tool = body.as_ref().ok().map(|Body(call)| call.tool.clone());
    let request = match body.and_then(|Body(call)| request(&app, &holder, &headers, call)) {
        Ok(request) => request,
        Err(problem) => {
            let caller = holder.person();
            app.gate
                .pipeline()
                .record_refusal(Door::Api, &caller, tool.as_deref(), &problem.detail)
                .await;
            return Err(problem);
        }
    };
    let (caller, start) = (request.caller.clone(), Instant::now());
    let call = holder.reading(app.gate.call(request).await?);
    if call.status.has_started() {
        app.gate.pipeline().check_key_since(&caller, start).await?;
    }
    Ok((
        if call.status == Status::Pending {
            StatusCode::ACCEPTED
        } else {
            StatusCode::OK
        },
        Json(call),
    ))
}

fn request(app: &App, holder: &Holder, headers: &HeaderMap, call: NewCall) -> Result<Request> {
    let mut request = Request::new(
        Door::Api,
        holder.caller(&app.gate.policy(), call.agent)?,
        call.tool,
        call.arguments,
    );
    (request.context, request.snapshot, request.job) = (call.context, call.snapshot, call.job);
    request.no_approver = call.no_approver.unwrap_or(false);
    request.tainted = call.tainted.unwrap_or(true);
    request.direct = call.direct.unwrap_or(false);
    if let Some(conversation) = call.conversation {
        if !(1..=LONGEST_CONVERSATION).contains(&conversation.len()) {
            return Err(Problem::bad_request(format!(
                "conversation must have 1 to {LONGEST_CONVERSATION} bytes"
            )));
        }
        request = request.with_facts(Facts {
            conversation: Some(conversation),
            ..Facts::default()
        });
    }
    if let Some(key) = headers.get("idempotency-key") {
        let key = key
            .to_str()
            .ok()
            .filter(|key| (1..=LONGEST_KEY).contains(&key.len()));
        let unusable = || {
            Problem::bad_request(format!(
                "Idempotency-Key must have 1 to {LONGEST_KEY} ASCII characters"
            ))
        };
        request.idempotency_key = Some(key.ok_or_else(unusable)?.to_owned());
    }
    Ok(request)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Only {
    #[param(value_type = Option<String>)]
    status: Option<Status>,
    tool: Option<String>,
    agent: Option<String>,
    person: Option<String>,
    /// Oldest first by default.
    #[param(inline)]
    order: Option<Order>,
}

#[derive(Serialize, ToSchema)]
struct Calls {
    data: Vec<CallView>,
    next: Option<String>,
    /// With `status=pending` and no other filter, for those who see all calls: how many there are on all pages.
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<i64>,
}

/// List the calls that you may see
#[utoipa::path(get, path = "/calls", tag = "calls", params(Only, Paging), responses((status = 200, body = Calls)))]
async fn list(
    State(app): State<App>,
    holder: Holder,
    Params(only): Params<Only>,
    Params(paging): Params<Paging>,
) -> Result<Json<Calls>> {
    let Only {
        status,
        tool,
        mut agent,
        mut person,
        order,
    } = only;
    let mut person_id = None;
    if !holder.has(Access::Viewer) {
        person_id = Some(holder.id.clone());
        agent = agent.or_else(|| holder.agent.clone());
        if !holder.owns(
            person.get_or_insert_with(|| holder.name.clone()),
            None,
            agent.as_deref(),
        ) {
            return Err(Problem::forbidden(
                "seeing someone else's calls needs viewer access",
            ));
        }
    }
    let is_inbox =
        status == Some(Status::Pending) && [&tool, &agent, &person].iter().all(|it| it.is_none());
    let (cursor, newest_first) = (paging.cursor()?, order == Some(Order::Newest));
    let filter = Filter {
        status,
        tool,
        agent,
        person,
        person_id,
        cursor,
        newest_first,
        ..Filter::default()
    };
    let fitting = app.store().calls_in_page(filter.clone(), paging.to_fetch());
    let paging = paging.cut_at(fitting.await?);
    let calls = list_calls(&app.gate.desk(), filter, paging.to_fetch()).await?;
    let calls = calls.into_iter().map(|call| holder.reading(call)).collect();
    let total = if is_inbox {
        Some(
            app.store()
                .count_calls(Status::Pending, Filter::default())
                .await?,
        )
    } else {
        None
    };
    let Page { data, next } = paging.page(calls, |call| call.id.clone());
    Ok(Json(Calls { data, next, total }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wait {
    /// Seconds to wait, 300 at most, while the call is pending or the gate is running it.
    wait: Option<f64>,
}

/// Fetch a call, or wait for it
#[utoipa::path(get, path = "/calls/{id}", tag = "calls", params(("id" = String, Path), Wait),
    responses((status = 200, body = CallView)))]
async fn fetch(
    State(app): State<App>,
    holder: Holder,
    proof: Proof,
    Segment(id): Segment<String>,
    Params(Wait { wait }): Params<Wait>,
) -> Result<Json<CallView>> {
    let patience = Duration::try_from_secs_f64(wait.unwrap_or(0.0))
        .map_err(|_| Problem::bad_request("`wait` must be a number of seconds, from 0 to 300"))?;
    let is_visible = |call: &CallView| holder.sees_call(call);
    let is_in_hand = |call: &CallView| match call.status {
        Status::Pending => true,
        Status::Approved => call.runs == "at_once",
        Status::Running => call.runs != "when_claimed",
        _ => false,
    };
    let call = app
        .gate
        .observe(&id, patience.min(LONGEST_WAIT), |call| {
            !is_visible(call) || !is_in_hand(call)
        })
        .await?;
    // The key may have been revoked during the wait.
    let holder = if patience.is_zero() {
        holder
    } else {
        proof.holder(&app).await?
    };
    if !holder.sees_call(&call) {
        return Err(Problem::forbidden(
            "seeing someone else's call needs viewer access",
        ));
    }
    if holder.key_id.is_some() && holder.owns_call(&call) {
        app.gate.pipeline().note_fetched(&call).await?;
    }
    Ok(Json(holder.reading(call)))
}

/// Approve or reject a pending call
#[utoipa::path(post, path = "/calls/{id}/decision", tag = "calls", params(("id" = String, Path)),
    request_body = Ballot, responses((status = 200, body = CallView)))]
async fn decide(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
    ballot: Result<Body<Ballot>>,
) -> Result<Json<CallView>> {
    let desk = app.gate.desk();
    let voter = voter_on(&desk, &holder, &id).await?;
    let call = desk.decide(&id, voter, ballot?.0).await?;
    Ok(Json(holder.reading(call)))
}

/// Say what became of a call whose outcome is unknown
#[utoipa::path(post, path = "/calls/{id}/settlement", tag = "calls", params(("id" = String, Path)),
    request_body = Settlement, responses((status = 200, body = CallView)))]
async fn settle_call(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
    settlement: Result<Body<Settlement>>,
) -> Result<Json<CallView>> {
    let desk = app.gate.desk();
    let voter = voter_on(&desk, &holder, &id).await?;
    let call = settle(&desk, &id, voter, settlement?.0).await?;
    Ok(Json(holder.reading(call)))
}
