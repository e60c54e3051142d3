//! The Slack user who answers as a person.

use askfirst_gate::internal::Holder;
use askfirst_gate::internal::directory::{SlackLink, SlackLinkView};
use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::{Body, Segment};
use crate::problem::{Problem, Result};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(fetch, put, remove))
}

impl FromRequestParts<App> for SlackLink {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let holder = Holder::from_request_parts(parts, app).await?;
        let Segment(name) = Segment::from_request_parts(parts, app).await?;
        Ok(Self::of(app.store().clone(), holder, name)?)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewSlackLink {
    /// The workspace's id, `/` and the user's, as in `T0123ABCD/U0456EFGH`.
    user: String,
}

/// Fetch a person's Slack user
#[utoipa::path(get, path = "/people/{name}/slack", tag = "people", params(("name" = String, Path)),
    operation_id = "fetch_slack_link", responses((status = 200, body = SlackLinkView)))]
async fn fetch(link: SlackLink) -> Result<Json<SlackLinkView>> {
    Ok(Json(link.get().await?))
}

/// Let a Slack user answer calls as this person
#[utoipa::path(put, path = "/people/{name}/slack", tag = "people", params(("name" = String, Path)),
    operation_id = "put_slack_link", request_body = NewSlackLink, responses((status = 200, body = SlackLinkView)))]
async fn put(link: SlackLink, Body(new): Body<NewSlackLink>) -> Result<Json<SlackLinkView>> {
    Ok(Json(link.set(Some(new.user)).await?))
}

/// Unlink a person's Slack user
#[utoipa::path(delete, path = "/people/{name}/slack", tag = "people", params(("name" = String, Path)),
    operation_id = "remove_slack_link", responses((status = 200, body = SlackLinkView)))]
async fn remove(link: SlackLink) -> Result<Json<SlackLinkView>> {
    Ok(Json(link.set(None).await?))
}
