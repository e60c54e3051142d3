//! A call's facts between the policy's form and the store's.

use askfirst_policy::Facts;
use askfirst_store::Facts as StoredFacts;
use serde_json::{Map, Value};

use super::error::Result;
use super::text::mask_json;

/// In bytes. A client chooses its own name, and every record of its calls repeats it.
const LONGEST_NAME: usize = 256;

pub(crate) fn stored(facts: &Facts) -> StoredFacts {
    let mut rest = match serde_json::to_value(facts) {
        Ok(Value::Object(members)) => members,
        _ => Map::new(),
    };
    rest.retain(|name, _| !["host", "conversation", "folder", "machine"].contains(&name.as_str()));
    let clipped = |name: &String| {
        let end = name.floor_char_boundary(LONGEST_NAME);
        name.get(..end).unwrap_or_default().to_owned()
    };
    StoredFacts {
        host: facts.host.as_ref().map(clipped),
        conversation: facts.conversation.as_ref().map(clipped),
        folder: facts.folder.clone(),
        machine: facts.machine.clone(),
        rest,
    }
}

/// The facts of a stored call or of a log record, for deciding it again.
pub fn restored(stored: &StoredFacts) -> Result<Facts> {
    Ok(Facts {
        host: stored.host.clone(),
        conversation: stored.conversation.clone(),
        folder: stored.folder.clone(),
        machine: stored.machine.clone(),
        ..serde_json::from_value(Value::Object(stored.rest.clone()))?
    })
}

/// The rest of the facts as the log keeps them, where they hold a secret.
pub(crate) fn masked(stored: &StoredFacts) -> Option<Map<String, Value>> {
    if stored.rest.is_empty() {
        return None;
    }
    let whole = Value::Object(stored.rest.clone()).to_string();
    let masked = mask_json(&whole);
    (masked != whole).then(|| serde_json::from_str(&masked).unwrap_or_default())
}

pub(crate) fn logged(facts: &Facts) -> StoredFacts {
    let mut stored = stored(facts);
    if let Some(masked) = masked(&stored) {
        stored.rest = masked;
    }
    stored
}
