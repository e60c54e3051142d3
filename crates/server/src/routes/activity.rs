//! The log in figures, from its running totals.

use askfirst_gate::internal::Holder;
use askfirst_gate::internal::prelude::*;
use askfirst_store::log::{Asks, DAY, Filter, HOUR, Period, Record, WAIT_LIMITS};
use askfirst_store::people::Access;
use askfirst_store::{Millis, Store, rfc3339};
use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::log::moment;
use crate::app::App;
use crate::extract::Params;
use crate::problem::{Problem, Result};
use crate::suggestion::{Suggestion, suggest};

const MOST_PERIODS: u16 = 1000;
const TOOLS: u32 = 10;

/// Fewer approvals than this are no habit.
const ENOUGH_APPROVALS: i64 = 5;

/// A suggested rule covers what a tool's latest approvals did, up to this many.
const SAMPLES: u32 = 10;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(activity))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Stretch {
    /// The start of the first period, which is rounded down to its hour. By default the last period holds the present.
    since: Option<String>,
    /// The length of a period; 1 by default.
    hours: Option<u16>,
    /// 24 by default, and 1000 at most.
    periods: Option<u16>,
}

#[derive(Serialize, ToSchema)]
struct Activity {
    periods: Vec<PeriodTotals>,
    /// People's answers in these periods, by how long they took.
    waits: Vec<Waits>,
    /// The ten that asked most, from the start of the first period's day, in UTC, until now.
    tools: Vec<AskingTool>,
}

#[derive(Serialize, ToSchema)]
struct PeriodTotals {
    start: String,
    /// With no person asked, so also by a rule or a grant.
    allowed: i64,
    asked: i64,
    denied: i64,
}

#[derive(Serialize, ToSchema)]
struct Waits {
    /// Null for those that took longer than all the others.
    within_ms: Option<i64>,
    count: i64,
}

#[derive(Serialize, ToSchema)]
struct AskingTool {
    agent: Option<String>,
    tool: String,
    asked: i64,
    approved: i64,
    rejected: i64,
    edited: i64,
    always_approved: bool,
    suggestion: Option<Suggestion>,
    /// Why a tool that is always approved has no suggestion.
    note: Option<&'static str>,
}

/// Count the calls and answers over time, and list the tools that ask most
#[utoipa::path(get, path = "/activity", tag = "log", params(Stretch), responses((status = 200, body = Activity)))]
async fn activity(
    State(app): State<App>,
    holder: Holder,
    Params(stretch): Params<Stretch>,
) -> Result<Json<Activity>> {
    holder.require(Access::Viewer)?;
    let (hours, count) = (stretch.hours.unwrap_or(1), stretch.periods.unwrap_or(24));
    if hours == 0 || !(1..=MOST_PERIODS).contains(&count) {
        return Err(Problem::bad_request(format!(
            "`hours` must be at least 1, and `periods` from 1 to {MOST_PERIODS}"
        )));
    }
    let (span, count, since) = (
        HOUR * i64::from(hours),
        i64::from(count),
        moment("since", stretch.since)?,
    );
    app.store().flush().await?;
    let now = app.store().now().await?;
    let since = since.unwrap_or(now - span * (count - 1)).max(0) / HOUR * HOUR;
    let days = (now - since) / DAY + 1;
    let found = app.store().log_periods(since, span).await?;
    let period = |start| {
        let totals = found.iter().find(|it| it.start == start).cloned();
        totals.unwrap_or(Period {
            start,
            ..Period::default()
        })
    };
    let periods: Vec<_> = (0..count)
        .map(|index| period(since + index * span))
        .collect();
    let (workspace, mut tools) = (app.gate.registry().workspace().await.ok(), Vec::new());
    for asks in app.store().most_asked(since, TOOLS).await? {
        let approvals = approvals(app.store(), &asks, since).await?;
        let always_approved = is_always_approved(&asks);
        let outcome = workspace
            .as_ref()
            .filter(|_| always_approved)
            .map(|it| suggest(it, &asks, &approvals, days));
        let note = outcome
            .as_ref()
            .and_then(|outcome| outcome.as_ref().err().copied());
        let (
            Asks {
                agent,
                tool,
                asked,
                approved,
                rejected,
                edited,
            },
            suggestion,
        ) = (asks, outcome.and_then(Result::ok));
        tools.push(AskingTool {
            agent,
            tool,
            asked,
            approved,
            rejected,
            edited,
            always_approved,
            suggestion,
            note,
        });
    }
    let waits = (0..=WAIT_LIMITS.len()).map(|index| Waits {
        within_ms: WAIT_LIMITS.get(index).copied(),
        count: periods
            .iter()
            .filter_map(|period| period.waits.get(index))
            .sum(),
    });
    let totals = |it: &Period| PeriodTotals {
        start: rfc3339(it.start),
        allowed: it.allowed,
        asked: it.asked,
        denied: it.denied,
    };
    Ok(Json(Activity {
        waits: waits.collect(),
        periods: periods.iter().map(totals).collect(),
        tools,
    }))
}

fn is_always_approved(asks: &Asks) -> bool {
    asks.approved >= ENOUGH_APPROVALS && asks.rejected == 0 && asks.edited == 0
}

async fn approvals(store: &Store, asks: &Asks, since: Millis) -> Result<Vec<Record>> {
    if !is_always_approved(asks) {
        return Ok(Vec::new());
    }
    let filter = Filter {
        event: Some("approved".into()),
        agent: asks.agent.clone(),
        tool: Some(asks.tool.clone()),
        since: Some(since / DAY * DAY),
        newest_first: true,
        ..Filter::default()
    };
    // The log has no filter for calls without an agent, so those are picked from a longer page.
    let limit = if asks.agent.is_some() {
        SAMPLES
    } else {
        10 * SAMPLES
    };
    let lines = store.log_page(filter, limit).await?;
    let records = lines
        .iter()
        .filter_map(|line| serde_json::from_str::<Record>(line.json.get()).ok());
    Ok(records
        .filter(|record| record.agent == asks.agent)
        .take(SAMPLES as usize)
        .collect())
}
