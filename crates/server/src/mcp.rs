//! `/mcp`: says who is calling, and hands the request to the relay.

use askfirst_gate::Caller;
use askfirst_gate::internal::Holder;
use askfirst_gate::internal::prelude::*;
use askfirst_store::credentials::Kind;
use axum::body::Body;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::App;
use crate::auth::{Proof, bearer, no_key, recent_holder};
use crate::extract::Params;
use crate::guard::{addressed, is_loopback};
use crate::limits::{self, Tab};
use crate::problem::{Problem, Result};

pub(crate) const PATH: &str = "/mcp";

/// RFC 9728.
const METADATA: &str = "/.well-known/oauth-protected-resource";

pub(crate) fn routes() -> Router<App> {
    Router::new()
        .route(METADATA, get(metadata))
        .route(&format!("{METADATA}/mcp"), get(metadata))
}

#[derive(Deserialize)]
struct Choice {
    agent: Option<String>,
}

pub(crate) async fn relay(app: &App, request: Request) -> Response {
    let (mut parts, body) = request.into_parts();
    match caller(app, &mut parts).await {
        Ok((caller, holder)) => {
            let proof = bearer(&parts.headers)
                .filter(|_| is_listening(&parts))
                .map(|it| Proof::Bearer(it.to_owned()));
            let tab = Tab::default();
            let opened = tab.open(app, holder.as_ref(), kind_of(&parts), &parts.headers);
            if let Err(problem) = opened.await {
                return problem.into_response();
            }
            let body = tab.metering(&parts.headers, body);
            let response = app
                .relay
                .handle_http(caller, Request::from_parts(parts, body))
                .await;
            let response = tab.close(response);
            let Some((holder, proof)) = holder.zip(proof) else {
                return response;
            };
            let lapse = proof.lapse(app.clone(), holder);
            response.map(|body| Body::from_stream(body.into_data_stream().take_until(lapse)))
        }
        Err(problem) => {
            let mut response = problem.into_response();
            if response.status() == StatusCode::UNAUTHORIZED && app.oidc().is_some() {
                let challenge = challenge(app, &parts.headers);
                response
                    .headers_mut()
                    .extend(challenge.map(|it| (header::WWW_AUTHENTICATE, it)));
            }
            response
        }
    }
}

async fn caller(app: &App, parts: &mut Parts) -> Result<(Caller, Option<Holder>)> {
    let Params(Choice { agent }) = Params::from_request_parts(parts, app).await?;
    let is_open = app.open_mcp && is_from_this_machine(&parts.headers);
    // Where no key is needed, a client's token for something else is no reason to refuse it.
    match bearer(&parts.headers).filter(|secret| !is_open || Kind::Key.could_be(secret)) {
        Some(secret) => {
            let holder = recent_holder(app, secret).await?;
            Ok((holder.caller(&app.gate.policy(), agent)?, Some(holder)))
        }
        None if is_open => {
            app.gate.policy().agent(agent.as_deref())?;
            Ok((Caller::local(agent, Vec::new()), None))
        }
        None => Err(no_key()),
    }
}

fn kind_of(request: &Parts) -> limits::Kind {
    match request.method {
        _ if is_listening(request) => limits::Kind::Stream,
        Method::DELETE => limits::Kind::Answer,
        _ => limits::Kind::Call,
    }
}

/// Whether it opens a stream with no end of its own, which must then end with the rights that it was opened with.
fn is_listening(request: &Parts) -> bool {
    let method = request.headers.get("mcp-method");
    request.method == Method::GET || method.is_some_and(|it| it == "subscriptions/listen")
}

/// A proxy in front also connects over loopback.
fn is_from_this_machine(headers: &HeaderMap) -> bool {
    let is_forwarded = ["forwarded", "x-forwarded-for", "x-real-ip"]
        .iter()
        .any(|name| headers.contains_key(*name));
    !is_forwarded && addressed(headers).is_some_and(|host| is_loopback(&host))
}

/// Tells an MCP client where to learn how to sign in.
fn challenge(app: &App, headers: &HeaderMap) -> Option<HeaderValue> {
    let error = if bearer(headers).is_some() {
        r#"error="invalid_token", "#
    } else {
        ""
    };
    format!(
        r#"Bearer {error}resource_metadata="{}{METADATA}/mcp""#,
        app.base_url_for(headers)
    )
    .try_into()
    .ok()
}

async fn metadata(State(app): State<App>, headers: HeaderMap) -> Result<Json<Value>> {
    let oidc = app
        .oidc()
        .ok_or_else(|| Problem::not_found("the policy has no `oidc`; use a key"))?;
    let mut metadata = json!({
        "resource": app.base_url_for(&headers) + "/mcp",
        "resource_name": "askfirst",
        "authorization_servers": [oidc.issuer],
        "bearer_methods_supported": ["header"],
    });
    if let (Some(scopes), Value::Object(metadata)) = (oidc.scopes, &mut metadata) {
        metadata.insert("scopes_supported".into(), scopes.into());
    }
    Ok(Json(metadata))
}
