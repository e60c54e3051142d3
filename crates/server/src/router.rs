//! All that the server answers, and the OpenAPI document of the part under `/v1`.

use std::sync::LazyLock;

use axum::Router;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{Method, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use axum::routing::get;
use futures_util::TryFutureExt;
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;
use crate::limits::Tab;
use crate::problem::{self, Problem};
use crate::{auth, enums, guard, mcp, monitor, routes};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "askfirst",
        description = "A gate between AI agents and their tools. Expect new fields and statuses."
    ),
    components(schemas(problem::Document))
)]
struct Api;

static DOCUMENT: LazyLock<String> =
    LazyLock::new(|| completed(json!(api().into_openapi())).to_string());

fn api() -> OpenApiRouter<App> {
    OpenApiRouter::with_openapi(Api::openapi()).nest("/v1", routes::api())
}

pub(crate) fn router(app: App) -> Router {
    Router::from(api())
        .route(
            "/v1/openapi.json",
            get(async || {
                (
                    [(header::CONTENT_TYPE, "application/json")],
                    DOCUMENT.as_str(),
                )
            }),
        )
        .merge(auth::routes())
        .merge(mcp::routes())
        .merge(monitor::routes())
        .fallback(crate::console::serve)
        .method_not_allowed_fallback(no_method)
        .layer(from_fn_with_state(app.clone(), routed))
        .with_state(app)
}

/// Every call passes `/mcp`, so it is spared the router's cost.
pub(crate) async fn answer(app: App, router: Router, request: Request) -> Response {
    match request.uri().path().strip_prefix(mcp::PATH) {
        Some("" | "/") => {
            checked(&app, mcp::PATH.to_owned(), request, |request| {
                mcp::relay(&app, request)
            })
            .await
        }
        _ => {
            TowerToHyperService::new(router)
                .call(request)
                .unwrap_or_else(|never| match never {})
                .await
        }
    }
}

async fn routed(State(app): State<App>, request: Request, next: Next) -> Response {
    let route = request
        .extensions()
        .get::<MatchedPath>()
        .map_or("other", MatchedPath::as_str)
        .to_owned();
    checked(&app, route, request, |request| async {
        // The handler's `Holder` opens it.
        let tab = Tab::default();
        let (mut parts, body) = request.into_parts();
        let body = tab.metering(&parts.headers, body);
        parts.extensions.insert(tab.clone());
        let response = next.run(Request::from_parts(parts, body)).await;
        tab.close(response)
    })
    .await
}

async fn checked<F>(
    app: &App,
    route: String,
    request: Request,
    next: impl FnOnce(Request) -> F,
) -> Response
where
    F: Future<Output = Response>,
{
    monitor::observe(app, route, request, |request| {
        guard::guard(app, request, next)
    })
    .await
}

/// Adds what all operations share: the key, and the form of a refusal. An operation's id is its method and path.
fn completed(mut document: Value) -> Value {
    let schema = json!({"$ref": "#/components/schemas/Problem"});
    let refusal =
        json!({"description": "A refusal", "content": {problem::MEDIA_TYPE: {"schema": schema}}});
    let paths = document
        .get_mut("paths")
        .and_then(Value::as_object_mut)
        .into_iter()
        .flatten();
    for (path, item) in paths {
        for (method, operation) in item.as_object_mut().into_iter().flatten() {
            let name = path
                .trim_start_matches("/v1")
                .replace('/', "_")
                .replace('{', "by_")
                .replace('}', "");
            set(
                operation,
                "",
                "operationId",
                json!(format!("{method}{name}")),
            );
            set(operation, "/responses", "default", refusal.clone());
        }
    }
    set(
        &mut document,
        "/components",
        "securitySchemes",
        json!({"key": {"type": "http", "scheme": "bearer"}}),
    );
    set(&mut document, "", "security", json!([{"key": []}]));
    enums::add_to(&mut document);
    document
}

fn set(value: &mut Value, pointer: &str, name: &str, member: Value) {
    value
        .pointer_mut(pointer)
        .and_then(Value::as_object_mut)
        .map(|object| object.insert(name.to_owned(), member));
}

pub(crate) async fn no_route(uri: Uri) -> Problem {
    Problem::not_found(format!(
        "there is nothing at {}; /v1/openapi.json lists the routes",
        uri.path()
    ))
}

async fn no_method(method: Method, uri: Uri) -> Problem {
    Problem::new(
        StatusCode::METHOD_NOT_ALLOWED,
        format!("{} does not take {method}", uri.path()),
    )
}
