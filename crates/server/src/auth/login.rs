//! Signing in to the console through the provider: the code flow, with PKCE, `state` and `nonce`.

use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::sign_in::{ConsoleSession, with_provider};
use askfirst_oauth::{self as oauth, Http, Issued, Metadata, Registration};
use askfirst_policy::{Oidc, OidcClient};
use askfirst_store::{Millis, digest, new_secret};
use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use axum::routing::get;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Map, Value};
use url::Url;

use super::sign_in::{cookie, session_cookie, set_cookie};
use super::{claims, provider, tokens};
use crate::app::App;
use crate::extract::Params;
use crate::problem::{Problem, Result};

const COOKIE: &str = "askfirst_login";
const CALLBACK: &str = "/auth/oidc/callback";
const LIFETIME: Millis = 10 * 60 * 1000;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/auth/oidc", get(start))
        .route(CALLBACK, get(callback))
}

/// One sign-in under way. It lives in the browser's cookie, so any replica can finish it, and no other browser.
struct Attempt {
    secret: String,
    next: String,
}

impl Attempt {
    fn new(secret: String, next: Option<String>) -> Self {
        let is_local = |path: &String| {
            let is_plain = path.len() <= 2000
                && path
                    .bytes()
                    .all(|byte| byte.is_ascii_graphic() && byte != b'\\');
            is_plain && path.starts_with('/') && !path.starts_with("//")
        };
        Self {
            secret,
            next: next.filter(is_local).unwrap_or_else(|| "/".into()),
        }
    }

    fn of(headers: &HeaderMap) -> Option<Self> {
        let text =
            String::from_utf8(URL_SAFE_NO_PAD.decode(cookie(headers, COOKIE)?).ok()?).ok()?;
        text.split_once(' ')
            .map(|(secret, next)| Self::new(secret.to_owned(), Some(next.to_owned())))
    }

    fn cookie(&self) -> String {
        URL_SAFE_NO_PAD.encode(format!("{} {}", self.secret, self.next))
    }

    fn derive(&self, purpose: &str) -> String {
        digest(&[purpose, &self.secret])
    }

    fn flow(&self, app: &App, headers: &HeaderMap) -> oauth::Attempt {
        oauth::Attempt {
            redirect: app.base_url_for(headers) + CALLBACK,
            state: self.derive("state"),
            verifier: self.derive("verifier"),
        }
    }
}

/// The console's own client; else the first one whose tokens may decide.
fn client_id(oidc: &Oidc) -> &str {
    let decider = oidc
        .clients
        .iter()
        .find(|(_, kind)| **kind == OidcClient::Decides)
        .map(|(id, _)| id);
    oidc.client_id
        .as_ref()
        .or(decider)
        .unwrap_or(&oidc.audience)
}

fn registration(oidc: &Oidc, provider: &Metadata) -> Registration {
    Registration {
        token_endpoint: provider.token_endpoint.clone(),
        resource: None,
        client_id: client_id(oidc).to_owned(),
        client_secret: oidc.client_secret.clone(),
        secret_in_body: provider.wants_secret_in_body(),
    }
}

/// Without `openid` there would be no ID token.
fn scopes(oidc: &Oidc) -> Vec<String> {
    let usual = || vec!["profile".into(), "email".into()];
    let mut scopes = oidc.scopes.clone().unwrap_or_else(usual);
    scopes.retain(|scope| scope != "openid");
    scopes.insert(0, "openid".into());
    scopes
}

fn settings(app: &App) -> Result<Oidc> {
    app.oidc()
        .ok_or_else(|| Problem::not_found("the policy has no `oidc`"))
}

fn encode(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

/// A person is looking, so the console shows it.
fn show(problem: Problem) -> Response {
    tracing::info!(detail = problem.detail, "a sign-in failed");
    Redirect::to(&format!("/#sign-in-error={}", encode(&problem.detail))).into_response()
}

#[derive(Deserialize)]
struct Start {
    next: Option<String>,
}

async fn start(
    State(app): State<App>,
    headers: HeaderMap,
    Params(Start { next }): Params<Start>,
) -> Response {
    let attempt = Attempt::new(new_secret(), next);
    match authorization_url(&app, &headers, &attempt).await {
        Ok(url) => (
            [set_cookie(&app, COOKIE, &attempt.cookie(), LIFETIME)],
            Redirect::to(url.as_str()),
        )
            .into_response(),
        Err(problem) => show(problem),
    }
}

async fn authorization_url(app: &App, headers: &HeaderMap, attempt: &Attempt) -> Result<Url> {
    let oidc = settings(app)?;
    let published = app.provider.published(&oidc.issuer, |_| true).await?;
    let page = registration(&oidc, &published.metadata).page(
        &published.metadata.authorization_endpoint,
        &attempt.flow(app, headers),
        &scopes(&oidc),
        &[("nonce", &attempt.derive("nonce"))],
    );
    page.map_err(|error| Problem::unavailable(error.to_string()))
}

#[derive(Deserialize)]
struct Callback {
    state: Option<String>,
    code: Option<String>,
    error: Option<String>,
}

async fn callback(
    State(app): State<App>,
    headers: HeaderMap,
    Params(callback): Params<Callback>,
) -> Response {
    let Some(attempt) =
        Attempt::of(&headers).filter(|it| callback.state == Some(it.derive("state")))
    else {
        return show(Problem::unauthorized(
            "this sign-in began in another browser, or took too long; try again",
        ));
    };
    let spent = set_cookie(&app, COOKIE, "", 0);
    match finish(&app, &headers, &attempt, callback).await {
        Ok(session) => (
            AppendHeaders([spent, session_cookie(&app, &session)]),
            Redirect::to(&attempt.next),
        )
            .into_response(),
        Err(problem) => ([spent], show(problem)).into_response(),
    }
}

async fn finish(
    app: &App,
    headers: &HeaderMap,
    attempt: &Attempt,
    callback: Callback,
) -> Result<ConsoleSession> {
    app.gate.registry().settle().await?;
    let oidc = settings(app)?;
    let code = callback
        .code
        .ok_or_else(|| refused(callback.error.unwrap_or_default()))?;
    let published = app.provider.published(&oidc.issuer, |_| true).await?;
    let http = provider::http().map_err(refused)?;
    let issued = registration(&oidc, &published.metadata)
        .redeem(&http, &attempt.flow(app, headers), &code)
        .await
        .map_err(refused)?;
    let token = issued
        .id_token
        .as_ref()
        .ok_or_else(|| refused("it gave no ID token"))?;
    let mut claims = app
        .provider
        .verify(&oidc.issuer, client_id(&oidc), token.secret())
        .await?;
    let is_for_another = claims
        .get("azp")
        .is_some_and(|party| party != client_id(&oidc));
    if is_for_another || claims.get("nonce") != Some(&attempt.derive("nonce").into()) {
        return Err(refused("its ID token is for another sign-in"));
    }
    // Only with `scopes`, so that nobody gains roles under a policy that has not changed.
    if oidc.scopes.is_some()
        && claims::are_incomplete(&oidc, &claims)
        && let Some(endpoint) = &published.metadata.userinfo_endpoint
    {
        add_user_info(&http, endpoint, &issued, &mut claims).await?;
    }
    let person = tokens::person(&oidc, &claims)?;
    Ok(with_provider(app.store(), person, claims::terms(&oidc)).await?)
}

/// A provider may keep the claims of scopes out of the ID token, as the standard says it should.
async fn add_user_info(
    http: &Http,
    endpoint: &str,
    issued: &Issued,
    claims: &mut Value,
) -> Result<()> {
    let request = http
        .0
        .get(endpoint)
        .bearer_auth(issued.access_token.secret());
    let info: Map<String, Value> = Http::json(request).await.map_err(refused)?;
    if info.get("sub") != claims.get("sub") {
        return Err(refused("its user info is another person's"));
    }
    if let Value::Object(claims) = claims {
        for (name, value) in info {
            claims.entry(name).or_insert(value);
        }
    }
    Ok(())
}

fn refused(why: impl std::fmt::Display) -> Problem {
    Problem::unauthorized(format!("the provider did not sign you in: {why}"))
}
