//! Keys for people and their agents.

use askfirst_gate::internal::directory::{Directory, KeyView, NewKey};
use askfirst_gate::internal::prelude::*;
use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::{Body, Params, Segment};
use crate::page::{Page, Paging};
use crate::problem::Result;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list, create))
        .routes(routes!(revoke))
}

/// List keys, without their secrets
#[utoipa::path(get, path = "/keys", tag = "people", params(Paging), responses((status = 200, body = Page<KeyView>)))]
async fn list(directory: Directory, Params(paging): Params<Paging>) -> Result<Json<Page<KeyView>>> {
    let keys = directory.keys(paging.cursor()?, paging.to_fetch()).await?;
    Ok(Json(paging.page(keys, |key| key.id.clone())))
}

/// Make a key
#[utoipa::path(post, path = "/keys", tag = "people", request_body = NewKey, responses((status = 201, body = KeyView)))]
async fn create(
    State(app): State<App>,
    directory: Directory,
    Body(new): Body<NewKey>,
) -> Result<(StatusCode, Json<KeyView>)> {
    app.gate.policy().agent(new.agent.as_deref())?;
    Ok((StatusCode::CREATED, Json(directory.create_key(new).await?)))
}

/// Revoke a key, and the console sessions that were opened with it
#[utoipa::path(delete, path = "/keys/{id}", tag = "people", params(("id" = String, Path)),
    responses((status = 200, body = KeyView)))]
async fn revoke(
    State(app): State<App>,
    directory: Directory,
    Segment(id): Segment<String>,
) -> Result<Json<KeyView>> {
    let key = directory.revoke_key(id).await?;
    app.known.forget();
    Ok(Json(key))
}
