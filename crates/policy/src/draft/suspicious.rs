//! Tool text that gives its reader orders, or shows a person less than it shows a model.

use std::sync::LazyLock;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;
use serde_json::Value;

use crate::ToolDef;

struct Orders {
    kinds: Vec<&'static str>,
    patterns: Regex,
}

static ORDERS: LazyLock<Option<Orders>> = LazyLock::new(|| {
    let (kinds, patterns): (Vec<_>, Vec<_>) = include_str!("orders.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(": "))
        .unzip();
    let patterns = Regex::builder()
        .syntax(syntax::Config::new().unicode(false).utf8(false))
        .build_many(&patterns)
        .ok()?;
    Some(Orders { kinds, patterns })
});

/// What is wrong with any text of the definition, its schemas included, as a clause that starts with a verb.
pub fn suspicious_text(tool: &ToolDef) -> Option<String> {
    let Ok(definition) = serde_json::from_str::<Value>(tool.raw.get()) else {
        return Some("is nested too deep to be checked".into());
    };
    let mut left = vec![&definition];
    while let Some(value) = left.pop() {
        let finding = match value {
            Value::String(text) => hidden(text).or_else(|| order(text)),
            Value::Array(items) => {
                left.extend(items);
                None
            }
            Value::Object(fields) => {
                left.extend(fields.values());
                fields.keys().find_map(|key| hidden(key))
            }
            _ => None,
        };
        if finding.is_some() {
            return finding;
        }
    }
    None
}

fn order(text: &str) -> Option<String> {
    let Some(orders) = ORDERS.as_ref() else {
        return Some("could not be checked".into());
    };
    let plain: String = text
        .chars()
        .filter(|c| !matches!(c, '*' | '\u{ad}'))
        .map(|c| match c {
            '\u{2019}' => '\'',
            // Full-width letters read the same to a model.
            '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
            _ => c,
        })
        .collect();
    let plain = plain.to_lowercase();
    let plain = plain.split_whitespace().collect::<Vec<_>>().join(" ");
    let found = orders.patterns.find(&plain)?;
    let kind = orders.kinds.get(found.pattern().as_usize())?;
    let quote = String::from_utf8_lossy(plain.as_bytes().get(found.range())?);
    let quote: String = quote.chars().take(80).collect();
    Some(format!("{kind}: {:?}", quote.trim()))
}

fn hidden(text: &str) -> Option<String> {
    let mut previous = ' ';
    let (mut blanks, mut blank_lines) = (0, 0);
    for c in text.chars() {
        let invisible = match c {
            '\n' | '\r' | '\t' => false,
            // Emoji and many scripts need these, one at a time; between Latin letters they only hide.
            '\u{200c}'..='\u{200f}' => {
                previous.is_ascii() || ('\u{200c}'..='\u{200f}').contains(&previous)
            }
            '\u{fe00}'..='\u{fe0f}' => {
                previous.is_ascii_alphabetic() || ('\u{fe00}'..='\u{fe0f}').contains(&previous)
            }
            '\u{200b}' | '\u{180e}' | '\u{3164}' | '\u{feff}' => true,
            '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{e0000}'..='\u{e01ef}' => true,
            _ => c.is_control(),
        };
        if invisible {
            return Some(format!("hides the character U+{:04X}", u32::from(c)));
        }
        if c.is_whitespace() {
            blanks += 1;
            blank_lines += usize::from(c == '\n');
        } else if blanks > 150 || blank_lines > 12 {
            return Some("pushes text out of sight with blank space".into());
        } else {
            (blanks, blank_lines) = (0, 0);
        }
        previous = c;
    }
    None
}
