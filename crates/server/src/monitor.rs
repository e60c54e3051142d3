//! `/healthz`, `/metrics`, and log lines for requests. No label or field holds text from a request.

use std::time::{Duration, Instant};

use askfirst_gate::internal::prelude::*;
use askfirst_store::calls::{Filter, Status};
use askfirst_store::tallies::Tallies;
use axum::extract::{Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::app::App;
use crate::problem::{Problem, Result};

const PATIENCE: Duration = Duration::from_secs(5);
const METHODS: [&str; 6] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

pub(crate) fn routes() -> Router<App> {
    Router::new()
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
}

pub(crate) struct Metrics {
    requests: Family<Answered, Counter>,
    durations: Family<[(&'static str, String); 1], Histogram>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answered {
    method: &'static str,
    route: String,
    status: u16,
}

impl Default for Metrics {
    fn default() -> Self {
        let durations = Family::<_, Histogram>::new_with_constructor(|| {
            Histogram::new(exponential_buckets(0.001, 4.0, 9))
        });
        Self {
            requests: Family::default(),
            durations,
        }
    }
}

pub(crate) async fn observe<F>(
    app: &App,
    route: String,
    request: Request,
    next: impl FnOnce(Request) -> F,
) -> Response
where
    F: Future<Output = Response>,
{
    let method = METHODS
        .into_iter()
        .find(|method| request.method() == *method)
        .unwrap_or("other");
    let start = Instant::now();
    let response = next(request).await;
    let (status, seconds) = (response.status().as_u16(), start.elapsed().as_secs_f64());
    // The gate's own log has every call and change, and a second line for each would slow them.
    match status >= 400 {
        true => tracing::info!(method, route, status, seconds, "request"),
        false => tracing::debug!(method, route, status, seconds, "request"),
    }
    app.metrics
        .durations
        .get_or_create(&[("route", route.clone())])
        .observe(seconds);
    app.metrics
        .requests
        .get_or_create(&Answered {
            method,
            route,
            status,
        })
        .inc();
    response
}

async fn health(State(app): State<App>) -> Result<Json<Value>> {
    // Anyone may ask, and the store's own words can name its host.
    match timeout(PATIENCE, app.store().check_health()).await {
        Ok(Ok(())) => Ok(Json(json!({"status": "ok"}))),
        Ok(Err(error)) => {
            tracing::warn!("{error}");
            Err(Problem::unavailable(error.summary()))
        }
        Err(_) => Err(Problem::unavailable(
            "the store is unavailable: it does not answer",
        )),
    }
}

async fn metrics(State(app): State<App>) -> Result<Response> {
    let pending = timeout(
        PATIENCE,
        app.store().count_calls(Status::Pending, Filter::default()),
    )
    .await
    .ok()
    .and_then(Result::ok);
    let (decisions, servers) = (
        Family::<_, Counter>::default(),
        Family::<_, Gauge>::default(),
    );
    for (decision, count) in app.gate.pipeline().decision_counts() {
        decisions
            .get_or_create(&[("decision", decision.as_str())])
            .inc_by(count);
    }
    let health = app.gate.registry().server_health();
    let up = health.iter().filter(|(_, fault)| fault.is_none()).count();
    servers.get_or_create(&[("state", "up")]).set(up as i64);
    servers
        .get_or_create(&[("state", "down")])
        .set((health.len() - up) as i64);

    let mut registry = Registry::with_prefix("askfirst");
    registry.register(
        "decisions",
        "Calls that this replica has judged, by the policy's verdict",
        decisions,
    );
    registry.register("servers", "MCP servers behind the gate", servers);
    registry.register(
        "store_up",
        "Whether the store answers",
        ConstGauge::new(i64::from(pending.is_some())),
    );
    if let Some(pending) = pending {
        registry.register(
            "pending_calls",
            "Calls that wait for a person, on all replicas",
            ConstGauge::new(pending),
        );
    }
    if pending.is_some()
        && let Ok(Ok(tallies)) = timeout(PATIENCE, app.store().tallies()).await
    {
        register_tallies(&mut registry, &tallies);
    }
    registry.register(
        "http_requests",
        "Requests answered",
        app.metrics.requests.clone(),
    );
    registry.register(
        "http_request_duration_seconds",
        "Time until the answer began",
        app.metrics.durations.clone(),
    );
    let mut body = String::new();
    text::encode(&mut body, &registry).map_err(|error| Problem::unavailable(error.to_string()))?;
    Ok((
        [(
            header::CONTENT_TYPE,
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
        )],
        body,
    )
        .into_response())
}

/// These come from the store, so every replica gives the same.
fn register_tallies(registry: &mut Registry, tallies: &Tallies) {
    let outcomes = Family::<_, Counter>::default();
    for (status, count) in &tallies.outcomes {
        outcomes
            .get_or_create(&[("status", status.as_str())])
            .inc_by(count.unsigned_abs());
    }
    registry.register("outcomes", "Stored calls that have ended", outcomes);
    let answers = ConstCounter::new(tallies.answers.unsigned_abs());
    registry.register("answers", "Calls that people have decided", answers);
    let waited = ConstCounter::new(tallies.waited as f64 / 1000.0);
    registry.register("wait_seconds", "How long those calls had waited", waited);
    for (name, help, value) in [
        (
            "oldest_pending_seconds",
            "How long the oldest pending call has waited",
            tallies.longest_wait / 1000,
        ),
        (
            "unknown_calls",
            "Calls that may or may not have run, and that nobody has settled",
            tallies.unknown_calls,
        ),
        (
            "undelivered_webhooks",
            "Messages that no receiver has accepted yet",
            tallies.undelivered_webhooks,
        ),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
}
