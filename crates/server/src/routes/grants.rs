//! Standing grants. Approving a call makes one.

use askfirst_gate::GrantView;
use askfirst_gate::internal::Holder;
use askfirst_store::people::Access;
use axum::Json;
use axum::extract::State;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::{Params, Segment};
use crate::page::{Page, Paging};
use crate::problem::Result;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list))
        .routes(routes!(revoke))
}

/// List the grants in force that you may see
#[utoipa::path(get, path = "/grants", tag = "grants", params(Paging),
    responses((status = 200, body = Page<GrantView>)))]
async fn list(
    State(app): State<App>,
    holder: Holder,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<GrantView>>> {
    holder.require(Access::Member)?;
    let after = paging.cursor::<String>()?.unwrap_or_default();
    let mut grants = app.gate.desk().grants().await?;
    grants.retain(|it| {
        it.id > after
            && (holder.has(Access::Viewer)
                || holder.owns(&it.person, None, it.agent.as_deref())
                || it.granted_by == holder.name)
    });
    Ok(Json(paging.page(grants, |grant| grant.id.clone())))
}

/// End a grant now
#[utoipa::path(delete, path = "/grants/{id}", tag = "grants", params(("id" = String, Path)),
    responses((status = 200, body = GrantView)))]
async fn revoke(
    State(app): State<App>,
    holder: Holder,
    Segment(id): Segment<String>,
) -> Result<Json<GrantView>> {
    Ok(Json(app.gate.desk().revoke(&id, holder.voter()?).await?))
}
