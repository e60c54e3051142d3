//! What only a call's own caller may do: run a function tool under a lease, or give the call up.

use askfirst_gate::internal::Holder;
use askfirst_gate::{CallView, Claimed};
use askfirst_store::people::Access;
use axum::Json;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::{Body, Segment};
use crate::problem::{Problem, Result};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(claim))
        .routes(routes!(renew))
        .routes(routes!(report))
        .routes(routes!(withdraw))
}

/// The id in the path, once it is known to be of the holder's own call.
struct Own(String, Holder);

impl FromRequestParts<App> for Own {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let holder = Holder::from_request_parts(parts, app).await?;
        let Segment::<String>(id) = Segment::from_request_parts(parts, app).await?;
        let call = app.gate.desk().get(&id).await?;
        if !holder.owns_call(&call) && !holder.has(Access::Owner) {
            return Err(Problem::forbidden(
                "only a call's own caller may claim it, report on it or withdraw it",
            ));
        }
        Ok(Self(id, holder))
    }
}

#[derive(Serialize, ToSchema)]
struct Claim {
    #[serde(flatten)]
    call: CallView,
    #[schema(value_type = Option<Value>)]
    snapshot: Option<Box<RawValue>>,
    /// Send it to renew the lease, and with the result.
    lease: String,
    /// Unless the lease is renewed within this time, the call becomes `unknown`.
    lease_seconds: u64,
}

/// Take an approved call of a function tool, to run it
///
/// One claim wins, and any other gets 409. Run the `arguments` of this answer: an approver may have edited them.
#[utoipa::path(post, path = "/calls/{id}/claim", tag = "calls", params(("id" = String, Path)),
    responses((status = 200, body = Claim)))]
async fn claim(State(app): State<App>, Own(id, holder): Own) -> Result<Json<Claim>> {
    let Claimed {
        call,
        snapshot,
        lease,
        lease_seconds,
        ..
    } = app.gate.claim(&id).await?;
    Ok(Json(Claim {
        call: holder.reading(call),
        snapshot,
        lease,
        lease_seconds,
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Renewal {
    lease: String,
}

/// Renew the lease of a claimed call
#[utoipa::path(post, path = "/calls/{id}/lease", tag = "calls", params(("id" = String, Path)),
    request_body = Renewal, responses((status = 200, body = CallView)))]
async fn renew(
    State(app): State<App>,
    Own(id, holder): Own,
    Body(renewal): Body<Renewal>,
) -> Result<Json<CallView>> {
    let call = app.gate.renew(&id, &renewal.lease).await?;
    Ok(Json(holder.reading(call)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Report {
    lease: String,
    #[schema(value_type = Option<Value>)]
    result: Option<Box<RawValue>>,
    is_error: Option<bool>,
}

/// Report how a claimed call ended
#[utoipa::path(post, path = "/calls/{id}/result", tag = "calls", params(("id" = String, Path)),
    request_body = Report, responses((status = 200, body = CallView)))]
async fn report(
    State(app): State<App>,
    Own(id, holder): Own,
    Body(report): Body<Report>,
) -> Result<Json<CallView>> {
    let is_error = report.is_error.unwrap_or(false);
    let call = app
        .gate
        .report(&id, &report.lease, report.result, is_error)
        .await?;
    Ok(Json(holder.reading(call)))
}

/// Give up a call that has not started to run
#[utoipa::path(post, path = "/calls/{id}/withdraw", tag = "calls", params(("id" = String, Path)),
    responses((status = 200, body = CallView)))]
async fn withdraw(State(app): State<App>, Own(id, holder): Own) -> Result<Json<CallView>> {
    Ok(Json(holder.reading(app.gate.withdraw(&id).await?)))
}
