//! What keeps this replica from working as its people expect.

use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{Holder, mask_text};
use askfirst_store::people::Access;
use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::problem::Result;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(status))
}

#[derive(Serialize, ToSchema)]
struct ServerStatus {
    /// While it does not, the last good policy judges new calls, and no approved call runs.
    policy_loads: bool,
    /// Why not, for admins. It quotes the file.
    policy_error: Option<String>,
}

/// Whether this replica's policy loads
#[utoipa::path(get, path = "/status", tag = "policy", responses((status = 200, body = ServerStatus)))]
async fn status(State(app): State<App>, holder: Holder) -> Result<Json<ServerStatus>> {
    holder.require(Access::Member)?;
    let fault = app.gate.registry().policy_fault().await;
    Ok(Json(ServerStatus {
        policy_loads: fault.is_none(),
        policy_error: fault
            .filter(|_| holder.has(Access::Admin))
            .map(|error| mask_text(&error.to_string()).into_owned()),
    }))
}
