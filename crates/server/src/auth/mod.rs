//! From a request's key, token or cookie to its holder.

mod claims;
mod known;
mod login;
mod lookups;
mod provider;
mod sign_in;
mod tokens;

use std::time::{Duration, UNIX_EPOCH};

use askfirst_gate::internal::Holder;
use askfirst_store::credentials::Kind;
use askfirst_store::people;
use axum::Router;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
pub(crate) use known::Known;
pub(crate) use lookups::Lookups;
use percent_encoding::percent_decode;
pub(crate) use provider::Provider;
use tokio::time::timeout;

use crate::app::App;
use crate::limits::{self, Tab};
use crate::problem::{Problem, Result};

/// No event announces that a token or a console session has ended.
pub(crate) const RECHECK: Duration = Duration::from_secs(15);

pub(crate) fn routes() -> Router<App> {
    sign_in::routes().merge(login::routes())
}

/// What a request shows to say who it is from. A stream keeps it, to check again.
#[derive(Clone)]
pub(crate) enum Proof {
    Bearer(String),
    Cookie(String),
}

impl Proof {
    pub fn of(parts: &Parts) -> Result<Self> {
        if let Some(secret) = bearer(&parts.headers) {
            return Ok(Self::Bearer(secret.to_owned()));
        }
        let secret = sign_in::cookie(&parts.headers, sign_in::SESSION).ok_or_else(no_key)?;
        // The guard has refused any other origin, so this leaves only the console's own pages.
        if !parts.method.is_safe() && !parts.headers.contains_key(header::ORIGIN) {
            return Err(Problem::forbidden(
                "a change made with the console's cookie needs an Origin header",
            ));
        }
        Ok(Self::Cookie(secret))
    }

    /// The holder as the store has them now.
    pub async fn holder(&self, app: &App) -> Result<Holder> {
        match self {
            Self::Bearer(key) if Kind::Key.could_be(key) => key_holder(app, key).await,
            Self::Bearer(token) => recent_holder(app, token).await,
            Self::Cookie(secret) => sign_in::holder(app, secret.clone()).await,
        }
    }

    /// Returns once this no longer stands for `holder` with the same rights. A stream or a wait ends there.
    pub async fn lapse(self, app: App, holder: Holder) {
        let mut watch = app.store().watch(people::SUBJECT);
        while self.holder(&app).await.is_ok_and(|now| now == holder) {
            timeout(RECHECK, watch.changed()).await.ok();
        }
    }
}

impl<S: Sync> FromRequestParts<S> for Proof {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Self::of(parts)
    }
}

impl FromRequestParts<App> for Holder {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let holder = Proof::of(parts)?.holder(app).await?;
        check_expected(&parts.headers, &holder)?;
        if let Some(tab) = parts.extensions.get::<Tab>() {
            let kind = limits::Kind::of(parts);
            tab.open(app, Some(&holder), kind, &parts.headers).await?;
        }
        Ok(holder)
    }
}

/// Tabs share one cookie, so a page names the person that it shows, and never acts as another.
fn check_expected(headers: &HeaderMap, holder: &Holder) -> Result<()> {
    match headers.get("askfirst-person") {
        Some(name) if percent_decode(name.as_bytes()).ne(holder.name.bytes()) => {
            let detail = format!("nothing was done, because {} is signed in now", holder.name);
            Err(Problem::new(StatusCode::CONFLICT, detail).with("signed_in", &holder.name))
        }
        _ => Ok(()),
    }
}

pub(crate) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, secret) = headers
        .get(header::AUTHORIZATION)?
        .to_str()
        .ok()?
        .split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| secret.trim())
}

/// The holder of a key or token as of a moment ago. Only its first use asks the store.
pub(crate) async fn recent_holder(app: &App, secret: &str) -> Result<Holder> {
    match app.known.holder(secret) {
        Some(holder) => {
            app.known.note_use(app.store(), &holder);
            Ok(holder)
        }
        None if Kind::Key.could_be(secret) => key_holder(app, secret).await,
        None => Box::pin(tokens::holder(app, secret)).await,
    }
}

async fn key_holder(app: &App, key: &str) -> Result<Holder> {
    let epoch = app.known.epoch();
    match app.lookups.holder(app.store(), key).await {
        Ok(Some(holder)) => {
            let end = holder
                .key_expires_at
                .map(|end| UNIX_EPOCH + Duration::from_millis(end.unsigned_abs()));
            app.known.keep(epoch, key, &holder, end);
            app.known.note_use(app.store(), &holder);
            Ok(holder)
        }
        Ok(None) => Err(wrong_key()),
        // Calls that need no commit go on while the store is down, as they do over MCP.
        Err(error) => app.known.holder(key).ok_or_else(|| cannot_check(&error)),
    }
}

/// Whoever sent the secret may be anyone, so only the log says where the store is.
fn cannot_check(error: &askfirst_store::Error) -> Problem {
    tracing::warn!("{error}");
    Problem::unavailable(error.summary())
}

pub(crate) fn no_key() -> Problem {
    Problem::unauthorized("send a key as `Authorization: Bearer KEY`")
}

fn wrong_key() -> Problem {
    Problem::unauthorized("the key is not valid, has expired, or has been revoked")
}
