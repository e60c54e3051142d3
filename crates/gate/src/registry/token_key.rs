//! Encrypts stored sign-in tokens with a key that the store never holds.

use std::path::Path;

use askfirst_store::{Error, Result};
use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::config::read_text;

const KEY: &str = "ASKFIRST_TOKEN_KEY";
const KEY_FILE: &str = "ASKFIRST_TOKEN_KEY_FILE";
const SHORTEST: usize = 32;
const MARK: &str = "aes256gcm:";

/// What to store under the setting `name`. Without a key, that is `plain` itself.
pub(super) fn encrypt(name: &str, plain: String) -> Result<String> {
    let Some(key) = key()? else {
        return Ok(plain);
    };
    let mut bytes = plain.into_bytes();
    let nonce = key
        .seal_in_place_append_tag(Aad::from(name), &mut bytes)
        .map_err(|_| fault("the sign-in could not be encrypted"))?;
    let whole = [nonce.as_ref().as_slice(), &bytes].concat();
    Ok(format!("{MARK}{}", BASE64_STANDARD.encode(whole)))
}

pub(super) fn decrypt(name: &str, stored: String) -> Result<String> {
    let Some(encoded) = stored.strip_prefix(MARK) else {
        return Ok(stored);
    };
    let opened = key()?.and_then(|key| {
        let mut whole = BASE64_STANDARD.decode(encoded).ok()?;
        let (nonce, sealed) = whole.split_first_chunk_mut::<NONCE_LEN>()?;
        let nonce = Nonce::assume_unique_for_key(*nonce);
        String::from_utf8(
            key.open_in_place(nonce, Aad::from(name), sealed)
                .ok()?
                .to_vec(),
        )
        .ok()
    });
    opened.ok_or_else(|| {
        fault(format!(
            "its sign-in is encrypted; set {KEY} to the key that was used, or sign in again"
        ))
    })
}

/// Whether it was stored before there was a key.
pub(super) fn wants_encrypting(stored: &str) -> Result<bool> {
    Ok(!stored.starts_with(MARK) && key()?.is_some())
}

fn key() -> Result<Option<RandomizedNonceKey>> {
    let secret = match (std::env::var(KEY), std::env::var_os(KEY_FILE)) {
        (Ok(secret), _) => secret,
        (_, Some(path)) => {
            read_text(Path::new(&path)).map_err(|error| fault(format!("{KEY_FILE}: {error}")))?
        }
        _ => return Ok(None),
    };
    let secret = secret.trim();
    if secret.len() < SHORTEST {
        return Err(fault(format!(
            "{KEY} needs {SHORTEST} random characters or more"
        )));
    }
    RandomizedNonceKey::new(&AES_256_GCM, &Sha256::digest(secret))
        .map(Some)
        .map_err(|_| fault(format!("{KEY} cannot be used")))
}

fn fault(why: impl Into<String>) -> Error {
    Error::Unavailable(why.into())
}
