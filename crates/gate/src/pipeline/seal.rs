//! Tokens that a client carries for the gate and cannot alter or pass to another caller.

use std::time::Duration;

use askfirst_store::{digest, system_now};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::Pipeline;
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::millis;

impl Pipeline {
    /// `payload` stays readable. Any process of this store can open the token, for this caller, within `lifetime`.
    pub async fn seal(&self, caller: &Caller, payload: &str, lifetime: Duration) -> Result<String> {
        let body = format!(
            "{}.{}",
            system_now().saturating_add(millis(lifetime)) / 1000,
            BASE64_URL_SAFE_NO_PAD.encode(payload)
        );
        let tag = self.mac(caller, &body).await?.finalize().into_bytes();
        Ok(format!("{body}.{}", BASE64_URL_SAFE_NO_PAD.encode(tag)))
    }

    pub async fn unseal(&self, caller: &Caller, token: &str) -> Result<String> {
        let forged = || {
            Error::Invalid("the request state was not issued to this caller, or has expired".into())
        };
        let (body, tag) = token.rsplit_once('.').ok_or_else(forged)?;
        let tag = BASE64_URL_SAFE_NO_PAD.decode(tag).map_err(|_| forged())?;
        self.mac(caller, body)
            .await?
            .verify_slice(&tag)
            .map_err(|_| forged())?;
        let live = body
            .split_once('.')
            .filter(|(end, _)| end.parse().is_ok_and(|end: i64| system_now() / 1000 < end));
        let payload = live.and_then(|(_, payload)| BASE64_URL_SAFE_NO_PAD.decode(payload).ok());
        payload
            .and_then(|bytes| String::from_utf8(bytes).ok())
            .ok_or_else(forged)
    }

    async fn mac(&self, caller: &Caller, body: &str) -> Result<Hmac<Sha256>> {
        let key = self
            .0
            .seal_key
            .get_or_try_init(|| self.store().shared_secret("seal_key"))
            .await?;
        let mac = Hmac::new_from_slice(key.as_bytes())
            .map_err(|error| Error::Unavailable(error.to_string()))?;
        Ok(mac.chain_update(digest(&[
            caller.agent.as_deref().unwrap_or_default(),
            caller.person_key(),
            body,
        ])))
    }
}
