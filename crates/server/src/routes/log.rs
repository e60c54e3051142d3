//! Reading the log, and checking its chain.

use std::time::UNIX_EPOCH;

use askfirst_gate::internal::Holder;
use askfirst_store::Millis;
use askfirst_store::log::{Filter, Verdict};
use askfirst_store::page::fitting;
use askfirst_store::people::Access;
use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::Params;
use crate::page::{Order, Page, Paging};
use crate::problem::{Problem, Result};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list))
        .routes(routes!(verify))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Only {
    tool: Option<String>,
    agent: Option<String>,
    person: Option<String>,
    /// `allow`, `ask` or `deny`.
    decision: Option<String>,
    /// Such as `decided`, `approved`, `rejected` or `unknown`.
    event: Option<String>,
    call_id: Option<String>,
    /// A person's name, or a decider such as `rule:NAME`.
    decider: Option<String>,
    /// A time in UTC, such as `2026-01-31T09:00:00Z`.
    since: Option<String>,
    until: Option<String>,
    /// Oldest first by default.
    #[param(inline)]
    order: Option<Order>,
}

/// As `askfirst log --json` prints it.
#[derive(Serialize, ToSchema)]
#[schema(value_type = Object)]
struct Record(Box<RawValue>);

/// Read the log
#[utoipa::path(get, path = "/log", tag = "log", params(Only, Paging), responses((status = 200, body = Page<Record>)))]
async fn list(
    State(app): State<App>,
    holder: Holder,
    Params(only): Params<Only>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Record>>> {
    holder.require(Access::Viewer)?;
    let Only {
        tool,
        agent,
        person,
        decision,
        event,
        decider,
        call_id,
        since,
        until,
        order,
    } = only;
    let (since, until) = (moment("since", since)?, moment("until", until)?);
    let (cursor, newest_first, limit) = (
        paging.cursor()?,
        order == Some(Order::Newest),
        paging.to_fetch(),
    );
    let filter = Filter {
        tool,
        agent,
        person,
        decision,
        event,
        decider,
        call_id,
        since,
        until,
        cursor,
        newest_first,
    };
    // What this replica has answered is then in the list.
    app.store().flush().await?;
    let lines = app.store().log_page(filter, limit).await?;
    let paging = paging.cut_at(fitting(lines.iter().map(|line| line.json.get().len())));
    let Page { data, next } = paging.page(lines, |line| line.seq.to_string());
    let records = data
        .into_iter()
        .map(|line| Ok(Record(holder.reading_record(line.json)?)));
    Ok(Json(Page {
        data: records.collect::<Result<_>>()?,
        next,
    }))
}

pub(super) fn moment(name: &str, text: Option<String>) -> Result<Option<Millis>> {
    let parse = |text: String| {
        let elapsed = humantime::parse_rfc3339_weak(&text)
            .ok()?
            .duration_since(UNIX_EPOCH)
            .ok()?;
        Millis::try_from(elapsed.as_millis()).ok()
    };
    let unreadable = || {
        Problem::bad_request(format!(
            "`{name}` must be a time in UTC, such as 2026-01-31T09:00:00Z"
        ))
    };
    text.map(|text| parse(text).ok_or_else(unreadable))
        .transpose()
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Saved {
    /// A head that was saved earlier, which must still be in the log.
    head: Option<String>,
}

/// Check the log's chain of hashes
#[utoipa::path(get, path = "/log/verify", tag = "log", params(Saved),
    responses((status = 200, body = Object, description = "`ok`, `records`, `head`, `problem` and `unsealed`")))]
async fn verify(
    State(app): State<App>,
    holder: Holder,
    Params(saved): Params<Saved>,
) -> Result<Json<Verdict>> {
    holder.require(Access::Viewer)?;
    Ok(Json(app.store().verify_log(saved.head).await?))
}
