//! Policy versions: each change, by file or by a person, is stored with its author and what it loosens.

use askfirst_policy::Policy;
use askfirst_store::versions::Version;
use askfirst_store::{Store, digest};
use serde_json::json;

use crate::error::Result;

/// Names a policy by what it says, whatever its file's layout and connections.
pub fn digest_of(policy: &Policy) -> String {
    digest(&[&policy.document().to_string()]).chars().take(16).collect()
}

/// Stores the file's policy as the next version if it differs from the newest; with `seed_only`, if there is none.
pub(crate) async fn record_file(store: &Store, policy: &Policy, seed_only: bool) -> Result<()> {
    let digest = digest_of(policy);
    loop {
        let newest = store.read(|db| db.versions(None, 1)).await?.pop();
        if newest.as_ref().is_some_and(|newest| seed_only || newest.digest == digest) {
            return Ok(());
        }
        let mut version = Version {
            number: newest.map_or(1, |newest| newest.number + 1),
            at: 0,
            author: format!("file:{}", policy.name()),
            digest: digest.clone(),
            loosens: json!([]),
            document: policy.document().to_string(),
        };
        if store.write(move |tx| tx.add_version(&mut version)).await? {
            return Ok(());
        }
    }
}
