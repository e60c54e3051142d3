//! Some hosts turn the signs in a name into one sign, such as `_`. This finds what the policy may mean by such a name.

use askfirst_policy::Pattern;
use serde_json::Value;

/// Keys under which a pattern only ever loosens, so that a name which misses it is the stricter.
const LOOSENING: &[&str] = &["allow", "read_only", "readOnly", "direct"];

/// Keys that hold no name of an MCP tool.
#[rustfmt::skip]
const UNRELATED: &[&str] = &[
    "args", "command", "commands", "description", "env", "headers", "host_tools", "instructions",
    "models", "parameters", "places", "reason", "slack", "templates", "tests", "webhooks",
];

/// Whether a host may write `name` as `written`, in which `sign` stands for any sign.
pub fn may_be(written: &str, name: &str, sign: char) -> bool {
    written.chars().count() == name.chars().count()
        && starts_alike(written.chars(), name.chars(), sign)
}

fn starts_alike(
    written: impl Iterator<Item = char>,
    meant: impl Iterator<Item = char>,
    sign: char,
) -> bool {
    let fits = |(written, meant): (char, char)| {
        written == meant || (written == sign && !meant.is_ascii_alphanumeric())
    };
    written.zip(meant).all(fits)
}

/// The names and patterns in a policy.
#[derive(Default)]
pub struct Words {
    names: Vec<String>,
    patterns: Vec<String>,
    prefixes: Vec<String>,
}

impl Words {
    /// Leaves out the entries of other servers than `server`.
    pub fn about(document: &Value, server: Option<&str>) -> Self {
        let mut words = Self::default();
        words.collect("", document, server);
        words
    }

    fn collect(&mut self, key: &str, value: &Value, server: Option<&str>) {
        match value {
            Value::String(text) if key == "prefix" => self.prefixes.push(text.clone()),
            Value::String(condition) if key == "when" => {
                // It may test any part of a name, also with a regular expression.
                for literal in condition.split(['"', '\'']).skip(1).step_by(2) {
                    let literal = literal.replace('\\', "").replace(".*", "*");
                    for word in literal.split(['^', '$', '|', '(', ')', '/']) {
                        self.patterns.push(format!("*{word}*"));
                    }
                }
            }
            Value::String(text) => self.add(text, key),
            Value::Array(items) => {
                for item in items {
                    self.collect(key, item, server);
                }
            }
            Value::Object(fields) => {
                for (name, value) in fields {
                    let is_skipped = match key {
                        "servers" => server != Some(name),
                        "agents" | "behaviour" | "behavior" => false,
                        _ => UNRELATED.contains(&name.as_str()),
                    };
                    if !is_skipped {
                        self.add(name.strip_prefix("tool:").unwrap_or(name), key);
                        self.collect(name, value, server);
                    }
                }
            }
            _ => {}
        }
    }

    /// `text` may be `SERVER/TOOL`, and a tool's name may hold a slash too.
    fn add(&mut self, text: &str, key: &str) {
        let parts = text.split_once('/').map(<[&str; 2]>::from);
        for word in parts.into_iter().flatten().chain([text]) {
            if !word.contains('*') {
                self.names.push(word.into());
            } else if !LOOSENING.contains(&key) {
                self.patterns.push(word.into());
            }
        }
    }

    /// How the policy writes `written`, or else `written` itself; then what its patterns would need it to be.
    pub fn spellings(&self, written: &str, sign: char, is_cut: bool) -> Vec<String> {
        let is_meant = |name: &str| {
            let is_longer = is_cut && name.len() > written.len();
            may_be(written, name, sign)
                || (is_longer && starts_alike(written.chars(), name.chars(), sign))
        };
        let prefixes = || self.prefixes.iter().map(String::as_str).chain([""]);
        let mut found: Vec<String> = Vec::new();
        for name in &self.names {
            for name in prefixes().filter_map(|prefix| name.strip_prefix(prefix)) {
                if is_meant(name) && !found.iter().any(|it| it == name) {
                    found.push(name.into());
                }
            }
        }
        if found.is_empty() {
            found.push(written.into());
        }
        for pattern in &self.patterns {
            for prefix in prefixes() {
                let is_met =
                    |name: &String| Pattern::new(pattern).matches(&format!("{prefix}{name}"));
                if !found.iter().any(is_met) {
                    let respelt = respell(&format!("{prefix}{written}"), pattern, sign);
                    found.extend(respelt.and_then(|it| Some(it.strip_prefix(prefix)?.to_owned())));
                }
            }
        }
        found
    }
}

/// `written` with the signs of `pattern`, where that makes it fit.
fn respell(written: &str, pattern: &str, sign: char) -> Option<String> {
    let mut name: Vec<char> = written.chars().collect();
    let pieces: Vec<Vec<char>> = pattern.split('*').map(|it| it.chars().collect()).collect();
    let mut next = 0;
    for (number, piece) in pieces.iter().enumerate() {
        let last_start = name.len().checked_sub(piece.len())?;
        let mut starts = match number {
            0 => 0..=0,
            _ if number + 1 == pieces.len() => last_start.max(next)..=last_start,
            _ => next..=last_start,
        };
        let start = starts.find(|start| {
            let rest = name.iter().skip(*start).copied();
            starts_alike(rest, piece.iter().copied(), sign)
        })?;
        next = start + piece.len();
        name.get_mut(start..next)?.copy_from_slice(piece);
    }
    Some(name.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_name_takes_the_signs_of_a_pattern_that_it_could_fit() {
        assert_eq!(respell("admin_drop", "admin.*", '_').unwrap(), "admin.drop");
        assert_eq!(respell("a_b_c_d", "*-b.*:d", '_').unwrap(), "a-b.c:d");
        assert_eq!(respell("admin-drop", "admin.*", '_'), None);
        assert_eq!(respell("a_b", "a.*.b", '_'), None);
        assert_eq!(respell("", "a*", '_'), None);
    }

    #[test]
    fn only_what_could_tighten_this_server_adds_a_spelling() {
        let document = json!({
            "servers": {
                "db": {"tools": {"read_only": ["get-row", "get:*"]}},
                "other": {"deny": ["get+*"]},
            },
            "tool_policy_defaults": {"deny": ["db/get.*"], "tool:db/*": "ask"},
        });
        let found = Words::about(&document, Some("db")).spellings("get_row", '_', false);
        assert_eq!(found, ["get-row", "get.row"]);
    }
}
