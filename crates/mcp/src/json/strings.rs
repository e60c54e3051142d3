//! JSON strings: escapes and letter case.

use std::borrow::Cow;
use std::collections::HashMap;

/// `text` as a JSON string.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The text of a JSON string, or `None` for any other value. Half a surrogate pair reads as
/// U+FFFD, as it does in Go.
pub fn unquote(json: &str) -> Option<Cow<'_, str>> {
    let body = json.strip_prefix('"')?.strip_suffix('"')?;
    if !body.contains('\\') {
        return Some(Cow::Borrowed(body));
    }
    let characters = characters(body).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
    Some(Cow::Owned(characters.collect()))
}

/// The characters between a string's quotes; `Err` is half a surrogate pair.
pub(super) fn characters(body: &str) -> impl Iterator<Item = Result<char, u32>> {
    let mut rest = body.chars();
    std::iter::from_fn(move || {
        let first = rest.next()?;
        if first != '\\' {
            return Some(Ok(first));
        }
        Some(Ok(match rest.next()? {
            'b' => '\u{8}',
            'f' => '\u{c}',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => {
                let (mut code, mut after) = code_unit(rest.as_str())?;
                if (0xD800..0xDC00).contains(&code)
                    && let Some((low @ 0xDC00..0xE000, after_pair)) =
                        after.strip_prefix("\\u").and_then(code_unit)
                {
                    code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
                    after = after_pair;
                }
                rest = after.chars();
                return Some(char::from_u32(code).ok_or(code));
            }
            other => other,
        }))
    })
}

fn code_unit(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at_checked(4)?;
    Some((u32::from_str_radix(digits, 16).ok()?, rest))
}

/// One spelling for all keys that a case-blind parser reads as the same. Going through upper case
/// first catches `ſ` and the Kelvin sign, which Go takes for `s` and `k`.
pub fn fold_case(key: &str) -> Cow<'_, str> {
    if key.bytes().all(|b| b.is_ascii() && !b.is_ascii_uppercase()) {
        return Cow::Borrowed(key);
    }
    if key.is_ascii() {
        return Cow::Owned(key.to_ascii_lowercase());
    }
    let fold = |c: char| {
        let mut upper = c.to_uppercase();
        let single = if upper.len() == 1 { upper.next() } else { None };
        single.unwrap_or(c).to_lowercase().next().unwrap_or(c)
    };
    Cow::Owned(key.chars().map(fold).collect())
}

/// Each key that differs only in letter case from an earlier one, after that earlier one.
pub fn case_twins<'a>(keys: impl IntoIterator<Item = &'a str>) -> Vec<(&'a str, &'a str)> {
    let mut first_spelling = HashMap::new();
    keys.into_iter()
        .filter_map(|key| {
            let first = *first_spelling.entry(fold_case(key)).or_insert(key);
            (first != key).then_some((first, key))
        })
        .collect()
}
