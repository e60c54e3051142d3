//! Console sessions: opening one with a link or a key, and ending it.

use askfirst_store::credentials::{Credential, Kind};
use askfirst_store::log::Record;
use askfirst_store::people::Person;
use askfirst_store::{Millis, Tx};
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
use crate::holder::Holder;
use crate::problem::{Problem, Result};

pub(super) const SESSION: &str = "askfirst_session";

const HOUR: Millis = 3600 * 1000;

/// Anyone may send these bodies, so they get little room.
const LARGEST_BODY: usize = 4096;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/auth/ways", get(ways))
        .route("/auth/link", post(with_link))
        .route("/auth/key", post(with_key))
        .route("/auth/sign-out", post(sign_out))
}

/// A console session that has just been stored.
pub(super) struct Session {
    secret: String,
    lifetime: Millis,
    person: Person,
}

impl Session {
    /// `parent` is the key that it ends with.
    pub fn open(
        tx: &mut Tx<'_>,
        person: Person,
        parent: Option<String>,
        how: &str,
    ) -> Result<Self> {
        // Only signing in again shows that the provider still vouches for someone.
        let lifetime = if person.issuer.is_some() {
            12 * HOUR
        } else {
            14 * 24 * HOUR
        };
        let (name, now) = (&person.name, tx.now());
        let session = Credential::new(Kind::Cookie, name, name, now);
        let secret = tx.add_credential(&Credential {
            parent,
            expires_at: Some(now + lifetime),
            ..session
        })?;
        tx.clear_refusals(name)?;
        let (who, reason) = (Some(name.clone()), Some(format!("with {how}")));
        tx.log(Record {
            person: who,
            reason,
            ..Record::new("signed_in")
        });
        Ok(Self {
            secret,
            lifetime,
            person,
        })
    }

    pub fn cookie(&self, app: &App) -> (HeaderName, String) {
        set_cookie(app, SESSION, &self.secret, self.lifetime)
    }

    fn respond(self, app: &App) -> Response {
        ([self.cookie(app)], Json(Holder::new(self.person, None))).into_response()
    }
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
    let found = app
        .store()
        .read(move |db| db.credential(Kind::Cookie, &secret))
        .await?;
    let (_, person) = found
        .ok_or_else(|| Problem::unauthorized("the console session has ended; sign in again"))?;
    let is_trusted = |issuer: &String| app.oidc().is_some_and(|oidc| is_same(&oidc.issuer, issuer));
    match person.issuer.as_ref().is_none_or(is_trusted) {
        true => Ok(Holder::new(person, None)),
        false => Err(Problem::unauthorized(
            "the provider that signed you in is no longer in use",
        )),
    }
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
    // A wrong secret must not get as far as the store's write lock.
    let guess = secret.clone();
    app.store()
        .read(move |db| db.credential(kind, &guess))
        .await?
        .ok_or_else(wrong)?;
    let work = app.store().write(move |tx| {
        let (credential, person) = tx.credential(kind, &secret)?.ok_or_else(wrong)?;
        if credential.agent.is_some() {
            return Err(Problem::forbidden(
                "an agent's key cannot sign in to the console",
            ));
        }
        if kind == Kind::Link {
            tx.remove_credential(&credential.id)?;
        }
        Session::open(
            tx,
            person,
            (kind == Kind::Key).then(|| credential.id.clone()),
            &credential.id,
        )
    });
    Ok(work.await?.respond(app))
}

async fn sign_out(State(app): State<App>, headers: HeaderMap) -> Result<Response> {
    let secret = cookie(&headers, SESSION).unwrap_or_default();
    if let Some((session, _)) = app
        .store()
        .read(move |db| db.credential(Kind::Cookie, &secret))
        .await?
    {
        app.store()
            .write(move |tx| tx.remove_credential(&session.id))
            .await?;
    }
    Ok((StatusCode::NO_CONTENT, [set_cookie(&app, SESSION, "", 0)]).into_response())
}
