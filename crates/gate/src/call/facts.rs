//! A call's facts between the policy's form and the store's.

use askfirst_policy::{Facts, Labels, is_flow_key};
use askfirst_store::Facts as StoredFacts;
use askfirst_store::calls::Call;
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

pub(crate) fn logged(mut stored: StoredFacts) -> StoredFacts {
    if let Some(masked) = masked(&stored) {
        stored.rest = masked;
    }
    stored
}

/// What the call's conversation had read when it was made.
pub(crate) fn flow_of(call: &Call) -> Labels {
    let words = call
        .details
        .facts
        .rest
        .get("flow")
        .and_then(Value::as_array);
    Labels::of_words(words.into_iter().flatten().filter_map(Value::as_str))
}

/// Whether it asks for what its conversation has read. A team's server is not told why a laptop's own file asks.
pub(crate) fn asks_by_flow(call: &Call) -> bool {
    let mut keys = call.details.judgement.ask_keys.iter();
    keys.any(|key| is_flow_key(key) || (key == "own" && flow_of(call).untrusted))
}
