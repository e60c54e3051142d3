//! The OpenID Connect provider: where its endpoints are, and whether it signed a token.

use std::sync::Arc;
use std::time::Duration;

use askfirst_oauth::{Http, Metadata};
use jsonwebtoken::jwk::{Jwk, PublicKeyUse};
use jsonwebtoken::{AlgorithmFamily, DecodingKey, Header, Validation};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Mutex;
use tokio::time::Instant;

use crate::problem::{Problem, Result};

/// How long a key that the provider has withdrawn may still be believed.
const FRESH: Duration = Duration::from_secs(600);

/// Forged tokens must not turn into a flood of requests to the provider.
const PAUSE: Duration = Duration::from_secs(2);

/// Seconds by which the provider's clock may be ahead.
const SKEW: u64 = 60;

#[derive(Default)]
pub(crate) struct Provider {
    published: parking_lot::Mutex<Option<Arc<Published>>>,
    /// When asking the provider last did not help, and what went wrong, if anything.
    in_vain: Mutex<Option<(Instant, Option<String>)>>,
}

pub(super) struct Published {
    pub metadata: Metadata,
    keys: Vec<(Option<String>, DecodingKey)>,
    at: Instant,
}

impl Published {
    fn keys_for(&self, header: &Header) -> impl Iterator<Item = &DecodingKey> {
        let fits = |(id, key): &&(Option<String>, DecodingKey)| {
            (header.kid.is_none() || *id == header.kid)
                && key.family().algorithms().contains(&header.alg)
        };
        self.keys.iter().filter(fits).map(|(_, key)| key)
    }
}

impl Provider {
    /// The claims of a token that `issuer` signed for `audience`, and that holds now.
    pub(super) async fn verify(&self, issuer: &str, audience: &str, token: &str) -> Result<Value> {
        let header = jsonwebtoken::decode_header(token).map_err(|_| super::wrong_key())?;
        let published = self
            .published(issuer, |it| it.keys_for(&header).next().is_some())
            .await?;
        let mut rules = Validation::new(header.alg);
        rules.set_issuer(&[&published.metadata.issuer]);
        rules.set_audience(&[audience]);
        rules.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
        // These two cancel out for `exp`, so the leeway is for `nbf` alone.
        (
            rules.leeway,
            rules.reject_tokens_expiring_in_less_than,
            rules.validate_nbf,
        ) = (SKEW, SKEW, true);
        let mut why = "the provider publishes no key for it".to_owned();
        for key in published.keys_for(&header) {
            match jsonwebtoken::decode(token, key, &rules) {
                Ok(token) => return Ok(token.claims),
                Err(error) => why = error.to_string(),
            }
        }
        Err(Problem::unauthorized(format!(
            "the token is not valid: {why}"
        )))
    }

    /// Asks the provider again if what is at hand is old or `will_do` says no. While it is down, the old stands.
    pub(super) async fn published(
        &self,
        issuer: &str,
        will_do: impl Fn(&Published) -> bool,
    ) -> Result<Arc<Published>> {
        let at_hand = || {
            self.published
                .lock()
                .clone()
                .filter(|it| is_same(&it.metadata.issuer, issuer))
        };
        let is_good = |it: &Arc<Published>| it.at.elapsed() < FRESH && will_do(it);
        // One request renews old keys, and a slow provider holds up no other.
        if let Some(it) =
            at_hand().filter(|it| is_good(it) || will_do(it) && self.in_vain.try_lock().is_err())
        {
            return Ok(it);
        }
        let mut in_vain = self.in_vain.lock().await;
        if !at_hand().is_some_and(|it| is_good(&it))
            && in_vain.as_ref().is_none_or(|(at, _)| at.elapsed() > PAUSE)
        {
            let fault = fetch(issuer)
                .await
                .map(|it| *self.published.lock() = Some(Arc::new(it)))
                .err();
            *in_vain = (!at_hand().is_some_and(|it| is_good(&it))).then(|| (Instant::now(), fault));
        }
        let fault = in_vain
            .as_ref()
            .and_then(|(_, fault)| fault.as_deref())
            .unwrap_or("try again");
        at_hand().ok_or_else(|| {
            Problem::unavailable(format!("the sign-in provider is not usable: {fault}"))
        })
    }
}

pub(super) fn is_same(issuer: &str, other: &str) -> bool {
    issuer.trim_end_matches('/') == other.trim_end_matches('/')
}

async fn fetch(issuer: &str) -> Result<Published, String> {
    #[derive(Deserialize)]
    struct KeySet {
        keys: Vec<Value>,
    }
    let text = |error: askfirst_oauth::Error| error.to_string();
    let http = http().map_err(text)?;
    let address = format!(
        "{}/.well-known/openid-configuration",
        issuer.trim_end_matches('/')
    );
    let metadata: Metadata = http.get(address).await.map_err(text)?;
    if !is_same(&metadata.issuer, issuer) {
        return Err(format!(
            "it calls itself {:?}, which is not `oidc.issuer`",
            metadata.issuer
        ));
    }
    let address = metadata
        .jwks_uri
        .as_deref()
        .ok_or("it names no `jwks_uri`")?;
    let KeySet { keys } = http.get(address).await.map_err(text)?;
    let keys = keys.into_iter().filter_map(|key| {
        let jwk: Jwk = serde_json::from_value(key).ok()?;
        // A published symmetric key would let anyone sign.
        let key = DecodingKey::from_jwk(&jwk)
            .ok()
            .filter(|key| key.family() != AlgorithmFamily::Hmac)?;
        (jwk.common.public_key_use != Some(PublicKeyUse::Encryption))
            .then_some((jwk.common.key_id, key))
    });
    Ok(Published {
        metadata,
        keys: keys.collect(),
        at: Instant::now(),
    })
}

pub(super) fn http() -> askfirst_oauth::Result<Http> {
    Http::new(Duration::from_secs(10))
}
