//! Console sessions: opening one with a link or a key, and ending it.

use askfirst_gate::internal::Holder;
use askfirst_gate::internal::sign_in::{ConsoleSession, with_secret};
use askfirst_store::Millis;
use askfirst_store::credentials::Kind;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::provider::is_same;
use crate::app::App;
use crate::extract::{parse, read_text};
use crate::problem::{Problem, Result};

pub(super) const SESSION: &str = "askfirst_session";

/// Anyone may send these bodies, so they get little room.
const LARGEST_BODY: usize = 4096;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/auth/ways", get(ways))
        .route("/auth/link", post(with_link))
        .route("/auth/key", post(with_key))
        .route("/auth/sign-out", post(sign_out))
}

pub(super) fn session_cookie(app: &App, session: &ConsoleSession) -> (HeaderName, String) {
    set_cookie(app, SESSION, &session.secret, session.lifetime)
}

pub(super) fn set_cookie(
    app: &App,
    name: &str,
    value: &str,
    lifetime: Millis,
) -> (HeaderName, String) {
    let is_https = app.public_url().is_some_and(|url| url.scheme() == "https");
    // `Lax`, so that a link to a card opens it. No GET changes anything.
    let cookie = Cookie::build((name, value))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(is_https);
    (
        header::SET_COOKIE,
        cookie.max_age(Duration::milliseconds(lifetime)).to_string(),
    )
}

pub(super) fn cookie(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines = headers
        .get_all(header::COOKIE)
        .into_iter()
        .map(|line| String::from_utf8_lossy(line.as_bytes()));
    let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
    cookies
        .find(|cookie| cookie.name() == name)
        .map(|cookie| cookie.value().to_owned())
}

pub(super) async fn holder(app: &App, secret: String) -> Result<Holder> {
    let found = app.store().credential(Kind::Cookie, secret).await;
    let (session, person) = found
        .map_err(|error| super::cannot_check(&error))?
        .ok_or_else(|| Problem::unauthorized("the console session has ended; sign in again"))?;
    if let Some(issuer) = &person.issuer {
        let Some(oidc) = app.oidc().filter(|oidc| is_same(&oidc.issuer, issuer)) else {
            return Err(Problem::unauthorized(
                "the provider that signed you in is no longer in use",
            ));
        };
        if session.parent.is_none() && session.label != super::claims::terms(&oidc) {
            return Err(Problem::unauthorized(
                "who is admitted has changed; sign in again",
            ));
        }
    }
    Ok(Holder::new(person, None))
}

async fn ways(State(app): State<App>) -> Json<Value> {
    Json(json!({"key": true, "oidc": app.oidc().is_some()}))
}

#[derive(Deserialize)]
struct WithLink {
    token: String,
}

#[derive(Deserialize)]
struct WithKey {
    key: String,
}

async fn small_body<T: DeserializeOwned>(request: Request) -> Result<T> {
    let text = read_text(request, LARGEST_BODY)
        .await
        .map_err(|mut problem| {
            if problem.status == StatusCode::PAYLOAD_TOO_LARGE {
                problem.detail = format!("a sign-in's body may have {LARGEST_BODY} bytes at most");
            }
            problem
        })?;
    parse(&text, 2)
}

async fn with_link(State(app): State<App>, request: Request) -> Result<Response> {
    let WithLink { token } = small_body(request).await?;
    let spent = || {
        Problem::unauthorized(
            "the link has been used, or has expired; `askfirst people link` makes one",
        )
    };
    sign_in(&app, Kind::Link, token, spent).await
}

async fn with_key(State(app): State<App>, request: Request) -> Result<Response> {
    let WithKey { key } = small_body(request).await?;
    sign_in(&app, Kind::Key, key.trim().to_owned(), super::wrong_key).await
}

async fn sign_in(
    app: &App,
    kind: Kind,
    secret: String,
    wrong: fn() -> Problem,
) -> Result<Response> {
    let session = with_secret(app.store(), kind, secret)
        .await?
        .ok_or_else(wrong)?;
    let cookie = session_cookie(app, &session);
    Ok(([cookie], Json(Holder::new(session.person, None))).into_response())
}

async fn sign_out(State(app): State<App>, headers: HeaderMap) -> Result<Response> {
    let secret = cookie(&headers, SESSION).unwrap_or_default();
    if let Some((session, _)) = app.store().credential(Kind::Cookie, secret).await? {
        app.store().remove_credential(session.id).await?;
    }
    Ok((StatusCode::NO_CONTENT, [set_cookie(&app, SESSION, "", 0)]).into_response())
}
