//! Calls as short rows. A list of whole calls would be as large as all their arguments together.

use askfirst_gate::internal::Holder;
use askfirst_gate::internal::headline;
use askfirst_store::calls::{Call, Filter, Status};
use askfirst_store::people::Access;
use askfirst_store::rfc3339;
use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::Params;
use crate::page::{Order, Page, Paging};
use crate::problem::Result;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Only {
    #[param(value_type = Option<String>)]
    status: Option<Status>,
    /// A part of the name of a tool, an agent or a person. Unless `status` is an open one, only the newest 10,000
    /// calls are searched.
    search: Option<String>,
    /// Newest first by default.
    #[param(inline)]
    order: Option<Order>,
}

#[derive(Serialize, ToSchema)]
struct Inbox {
    data: Vec<InboxRow>,
    next: Option<String>,
    /// How many calls that you may see are pending, whatever the filters.
    pending: i64,
    /// How many ended `unknown`, likewise.
    unknown: i64,
}

#[derive(Serialize, ToSchema)]
struct InboxRow {
    id: String,
    revision: u32,
    status: &'static str,
    title: String,
    /// The start of the part that caused the ask, or else of the arguments, escaped and masked.
    gist: String,
    agent: Option<String>,
    person: String,
    category: Option<String>,
    votes: usize,
    /// Whether you may reject it.
    may_answer: bool,
    created_at: String,
}

/// List calls as short rows, for a person's inbox
#[utoipa::path(get, path = "/inbox", tag = "calls", params(Only, Paging), responses((status = 200, body = Inbox)))]
async fn list(
    State(app): State<App>,
    holder: Holder,
    Params(only): Params<Only>,
    Params(paging): Params<Paging>,
) -> Result<Json<Inbox>> {
    holder.require(Access::Member)?;
    let only_own = !holder.has(Access::Viewer);
    let filter = Filter {
        status: only.status,
        search: only.search,
        person: only_own.then(|| holder.name.clone()),
        person_id: only_own.then(|| holder.id.clone()),
        cursor: paging.cursor()?,
        newest_first: only.order != Some(Order::Oldest),
        ..Filter::default()
    };
    let store = app.store();
    let fitting = store.stored_calls_in_page(filter.clone(), paging.to_fetch());
    let paging = paging.cut_at(fitting.await?);
    let calls = store
        .stored_calls(filter.clone(), paging.to_fetch())
        .await?;
    let rows = calls
        .into_iter()
        .map(|call| InboxRow::new(call, &holder))
        .collect();
    let pending = store.count_calls(Status::Pending, filter.clone()).await?;
    let unknown = store.count_calls(Status::Unknown, filter).await?;
    let Page { data, next } = paging.page(rows, |row| row.id.clone());
    Ok(Json(Inbox {
        data,
        next,
        pending,
        unknown,
    }))
}

impl InboxRow {
    fn new(call: Call, reader: &Holder) -> Self {
        let (title, gist) = headline(&call);
        Self {
            status: call.status().as_str(),
            may_answer: reader.may_answer_for(&call.person),
            id: call.id,
            revision: call.revision,
            title,
            gist,
            agent: call.agent,
            person: call.person,
            category: call.details.judgement.category,
            votes: call.details.votes.len(),
            created_at: rfc3339(call.created_at),
        }
    }
}
