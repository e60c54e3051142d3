//! Reading the values of a client's entry.

use anyhow::{Result, bail};
use serde_json::Value;

pub fn text(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => bail!("one of its settings should be text and is not"),
    }
}

pub fn items<'a>(entry: &'a Value, key: &str) -> Result<&'a [Value]> {
    match entry.get(key).unwrap_or_default() {
        Value::Null => Ok(&[]),
        Value::Array(items) => Ok(items),
        _ => bail!("its `{key}` is not a list"),
    }
}

pub fn fields(entry: &Value, key: &str) -> Result<Vec<(String, String)>> {
    match entry.get(key).unwrap_or_default() {
        Value::Null => Ok(Vec::new()),
        Value::Object(fields) => {
            let set = fields.iter().filter(|(_, value)| !value.is_null());
            set.map(|(name, value)| Ok((name.clone(), text(value)?)))
                .collect()
        }
        _ => bail!("its `{key}` is not an object"),
    }
}
