//! How an entry is shown to its owner.

use serde_json::Value;

/// Leaves out what may be a secret: an address's path, and the value of a flag such as `--api-key`.
pub fn target(entry: &Value) -> String {
    let text = |key| entry.get(key).and_then(Value::as_str);
    let origin = |word: &str| {
        let url = url::Url::parse(word).ok()?;
        Some(format!("{}://{}", url.scheme(), url.host_str()?))
    };
    let Some(command) = text("command") else {
        return ["httpUrl", "url", "serverUrl"]
            .into_iter()
            .find_map(|key| origin(text(key)?))
            .unwrap_or("remote".into());
    };
    let mut words = vec![command.to_owned()];
    let mut follows_secret_flag = false;
    for arg in entry
        .get("args")
        .and_then(Value::as_array)
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
    {
        let (name, value) = arg.split_once(['=', ':']).unwrap_or((arg, ""));
        let secret = ["key", "token", "secret", "pass", "auth"]
            .iter()
            .any(|word| name.to_lowercase().contains(word));
        words.push(match origin(arg) {
            _ if follows_secret_flag => "***".to_owned(),
            Some(origin) => origin,
            None if secret && !value.is_empty() => format!("{name}=***"),
            None => arg.to_owned(),
        });
        follows_secret_flag = secret && value.is_empty() && arg.starts_with('-');
    }
    words.join(" ")
}
