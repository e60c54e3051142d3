//! Which keys differ between two versions of the policy.

use serde::Serialize;
use serde_json::Value;

#[derive(Serialize)]
pub(crate) struct KeyEdit {
    /// The keys that lead to it.
    path: Vec<String>,
    /// Null where the key was not there. Of a list, only the items that went.
    before: Value,
    /// Null where the key is gone. Of a list, only the items that came.
    after: Value,
}

pub(crate) fn edits(before: &Value, after: &Value) -> Vec<KeyEdit> {
    if before == after {
        return Vec::new();
    }
    let is_map = |it: &Value| it.is_null() || it.is_object();
    let members = [before, after].into_iter().filter_map(Value::as_object);
    let mut keys: Vec<_> = members.flat_map(|it| it.keys()).collect();
    if !is_map(before) || !is_map(after) || keys.is_empty() {
        return vec![KeyEdit {
            path: Vec::new(),
            before: without(before, after),
            after: without(after, before),
        }];
    }
    keys.sort();
    keys.dedup();
    let mut found = Vec::new();
    for key in keys {
        let [before, after] = [before, after].map(|it| it.get(key).unwrap_or(&Value::Null));
        for mut edit in edits(before, after) {
            edit.path.insert(0, key.clone());
            found.push(edit);
        }
    }
    found
}

fn without(value: &Value, other: &Value) -> Value {
    let (Value::Array(items), Value::Array(others)) = (value, other) else {
        return value.clone();
    };
    let others: std::collections::HashSet<_> = others.iter().collect();
    let own = items.iter().filter(|item| !others.contains(item));
    own.cloned().collect()
}
