//! From a request's key, token or cookie to its holder.

mod known;

use askfirst_store::credentials::Kind;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
pub(crate) use known::Known;

use crate::app::App;
use crate::holder::Holder;
use crate::problem::{Problem, Result};

/// What a request shows to say who it is from. A stream keeps it, to check again.
#[derive(Clone)]
pub(crate) enum Proof {
    Bearer(String),
}

impl Proof {
    pub fn of(parts: &Parts) -> Result<Self> {
        Self::bearer(&parts.headers).ok_or_else(|| Problem::unauthorized("send a key as `Authorization: Bearer KEY`"))
    }

    pub fn bearer(headers: &HeaderMap) -> Option<Self> {
        let (scheme, secret) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| Self::Bearer(secret.trim().to_owned()))
    }

    /// The holder as the store has them now.
    pub async fn holder(&self, app: &App) -> Result<Holder> {
        match self {
            Self::Bearer(key) => key_holder(app, key).await,
        }
    }
}

async fn key_holder(app: &App, key: &str) -> Result<Holder> {
    let wrong = || Problem::unauthorized("the key is not valid, or has been revoked");
    if !Kind::Key.could_be(key) {
        return Err(wrong());
    }
    let (epoch, secret) = (app.known.epoch(), key.to_owned());
    match app.store().read(move |db| db.credential(Kind::Key, &secret)).await {
        Ok(Some((credential, person))) => {
            let holder = Holder::new(person, credential.agent);
            app.known.keep(epoch, key, &holder, None);
            Ok(holder)
        }
        Ok(None) => Err(wrong()),
        // Calls that need no commit go on while the store is down, as they do over MCP.
        Err(error) => app.known.holder(key).ok_or_else(|| error.into()),
    }
}
