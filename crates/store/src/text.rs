//! Ids, digests and times as they are stored and shown.

use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};

/// Milliseconds since the Unix epoch.
pub type Millis = i64;

/// By this machine's clock, which need not be the store's.
pub fn system_now() -> Millis {
    millis(since_epoch())
}

pub fn millis(span: Duration) -> Millis {
    Millis::try_from(span.as_millis()).unwrap_or(Millis::MAX)
}

fn since_epoch() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub fn rfc3339(time: Millis) -> String {
    const END_OF_YEAR_9999: Millis = 253_402_300_799_999;
    let elapsed = Duration::from_millis(time.clamp(0, END_OF_YEAR_9999).unsigned_abs());
    humantime::format_rfc3339_millis(UNIX_EPOCH + elapsed).to_string()
}

/// An id that sorts by time of creation. It names a thing and carries no authority.
pub fn new_id(prefix: &str) -> String {
    format!(
        "{prefix}_{:013x}{}",
        since_epoch().as_micros(),
        hex::encode(rand::random::<[u8; 5]>())
    )
}

/// 256 random bits, in hexadecimal.
pub fn new_secret() -> String {
    hex::encode(rand::random::<[u8; 32]>())
}

/// SHA-256 of the parts, each after its length, so that no two lists give the same bytes.
pub fn digest(parts: &[&str]) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_be_bytes());
        hasher.update(part);
    }
    hex::encode(hasher.finalize())
}
