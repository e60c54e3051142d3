//! Machines that have joined this server. `askfirst setup --join` and its hooks and gates are the clients.

use std::time::Duration;

use askfirst_gate::CallView;
use askfirst_gate::internal::Holder;
use askfirst_gate::internal::machines::{MachineKey, MachineView, Machines, vouch_for};
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::team::wire::{Ask, Batch, CheckIn, Receipt, Reply, Terms};
use askfirst_store::people::Access;
use axum::Json;
use axum::extract::{Request, State};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::{Body, Params, Segment, parse, read_text};
use crate::page::{Page, Paging};
use crate::problem::Result;

/// Its own limit, so that a low `limits.message` cannot hold a machine's records back for good.
const LARGEST_BATCH: usize = 8 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list))
        .routes(routes!(vouch))
        .routes(routes!(check_in, leave))
        .routes(routes!(receive))
        .routes(routes!(ask))
        .routes(routes!(watch))
}

/// List the machines that have joined
#[utoipa::path(get, path = "/machines", tag = "machines", params(Paging),
    responses((status = 200, body = Page<MachineView>)))]
async fn list(
    State(app): State<App>,
    holder: Holder,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<MachineView>>> {
    holder.require(Access::Viewer)?;
    let machines = app
        .store()
        .machines(paging.cursor()?, paging.to_fetch())
        .await?;
    let views = machines.into_iter().map(MachineView::from).collect();
    Ok(Json(paging.page(views, |it: &MachineView| it.id.clone())))
}

#[derive(Serialize, ToSchema)]
struct Vouched {
    agent: String,
}

/// Accept a key that your machine has made, as a key of `machines.agent`
#[utoipa::path(post, path = "/machine-keys", tag = "machines", request_body = MachineKey,
    responses((status = 200, body = Vouched)))]
async fn vouch(
    State(app): State<App>,
    holder: Holder,
    Body(key): Body<MachineKey>,
) -> Result<Json<Vouched>> {
    let agent = vouch_for(app.gate.pipeline(), &holder, key).await?;
    Ok(Json(Vouched { agent }))
}

/// Join or check in, and get the agent's part of the policy
#[utoipa::path(put, path = "/machines/{id}", tag = "machines", params(("id" = String, Path)),
    request_body = CheckIn, responses((status = 200, body = Terms)))]
async fn check_in(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
    Body(said): Body<CheckIn>,
) -> Result<Json<Terms>> {
    let machines = Machines::of(app.gate.pipeline(), &holder, id)?;
    Ok(Json(machines.check_in(said).await?))
}

/// Leave
#[utoipa::path(delete, path = "/machines/{id}", tag = "machines", params(("id" = String, Path)),
    responses((status = 200, body = MachineView)))]
async fn leave(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
) -> Result<Json<MachineView>> {
    let machines = Machines::of(app.gate.pipeline(), &holder, id)?;
    Ok(Json(machines.leave().await?))
}

/// Add a machine's records to the log, each once however often it is sent
#[utoipa::path(post, path = "/machines/{id}/records", tag = "machines", params(("id" = String, Path)),
    request_body = Batch, responses((status = 200, body = Receipt)))]
async fn receive(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
    request: Request,
) -> Result<Json<Receipt>> {
    let machines = Machines::of(app.gate.pipeline(), &holder, id)?;
    let batch = parse(&read_text(request, LARGEST_BATCH).await?, 8)?;
    Ok(Json(machines.receive(batch).await?))
}

/// Park a machine's call for its approvers, or take its release
#[utoipa::path(post, path = "/machines/{id}/calls", tag = "machines", params(("id" = String, Path)),
    request_body = Ask, responses((status = 200, body = Reply)))]
async fn ask(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
    Body(ask): Body<Ask>,
) -> Result<Json<Reply>> {
    let machines = Machines::of(app.gate.pipeline(), &holder, id)?;
    let mut reply = machines.ask(ask).await?;
    reply.call = reply.call.map(|call| holder.reading(call));
    Ok(Json(reply))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wait {
    /// 30,000 at most.
    wait_ms: Option<u64>,
}

/// Wait for the answer to a machine's call
#[utoipa::path(get, path = "/machines/{id}/calls/{call}", tag = "machines",
    params(("id" = String, Path), ("call" = String, Path), Wait), responses((status = 200, body = CallView)))]
async fn watch(
    State(app): State<App>,
    holder: Holder,
    Segment((id, call)): Segment<(String, String)>,
    Params(wait): Params<Wait>,
) -> Result<Json<CallView>> {
    let machines = Machines::of(app.gate.pipeline(), &holder, id)?;
    let hold = Duration::from_millis(wait.wait_ms.unwrap_or(0)).min(LONGEST_WAIT);
    Ok(Json(holder.reading(machines.watch(&call, hold).await?)))
}
