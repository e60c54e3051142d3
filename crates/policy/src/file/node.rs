//! YAML or JSON as a tree that remembers its places.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use indexmap::IndexMap;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess};
use serde_json::Value;
use serde_saphyr::{Location, Spanned};

use crate::pattern::{Item, Patterns};
use crate::{Finding, Pattern, Place, Placed};

#[derive(Debug, Clone)]
pub(crate) struct Node {
    /// The key's place for a member of a map, else the value's.
    pub at: Place,
    pub value_at: Place,
    pub kind: Kind,
}

#[derive(Debug, Clone)]
pub(crate) enum Kind {
    /// `blank` where nothing at all follows the key.
    Null {
        blank: bool,
    },
    /// `text` is as written, so that `1.10` stays `1.10` where text is wanted.
    Scalar {
        value: Value,
        text: String,
    },
    List(Vec<Node>),
    Map(IndexMap<String, Node>),
}

impl Node {
    pub fn parse(name: &str, text: &str) -> Result<Self, Finding> {
        let text = &*json_as_yaml(text.trim_start_matches('\u{feff}'));
        let whole = Place::whole(name, text);
        let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
        match serde_saphyr::from_str_with_options::<Option<Spanned<Raw>>>(text, options) {
            Ok(Some(raw)) => Ok(Self::placed(raw, &whole)),
            Ok(None) => Ok(Self::empty_map(whole)),
            Err(error) => {
                let at = error.location().map_or(whole.clone(), |l| place(&whole, l));
                let message = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
                let finding = Finding::error("file.syntax", &at, message);
                Err(if at.written().starts_with('*') {
                    finding.fix("put a pattern that starts with * in quotes")
                } else if text.lines().any(|line| line.trim_start().starts_with("//")) {
                    finding.fix("a comment starts with #, not //")
                } else if text.contains(":\u{a0}") {
                    finding.fix("a no-break space follows a colon; type a plain space there")
                } else {
                    finding
                })
            }
        }
    }

    pub fn empty_map(at: Place) -> Self {
        Self {
            value_at: at.clone(),
            at,
            kind: Kind::Map(IndexMap::new()),
        }
    }

    fn placed(raw: Spanned<Raw>, whole: &Place) -> Self {
        let written = || place(whole, raw.defined).written().to_owned();
        let kind = match raw.value {
            Raw::Scalar(Value::Null) => Kind::Null {
                blank: !matches!(written().as_str(), "~" | "null" | "Null" | "NULL"),
            },
            Raw::Scalar(value) => Kind::Scalar {
                text: value.as_str().map_or_else(written, str::to_owned),
                value,
            },
            Raw::List(items) => {
                Kind::List(items.into_iter().map(|i| Self::placed(i, whole)).collect())
            }
            Raw::Map(members) => {
                let member = |(key, value): (Spanned<String>, _)| {
                    let mut node = Self::placed(value, whole);
                    node.at = place(whole, key.defined);
                    (key.value, node)
                };
                Kind::Map(members.into_iter().map(member).collect())
            }
        };
        let at = place(whole, raw.referenced);
        Self {
            value_at: at.clone(),
            at,
            kind,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        match &self.kind {
            Kind::Map(members) => members.get(key),
            _ => None,
        }
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, &Node)> {
        let members = match &self.kind {
            Kind::Map(members) => Some(members),
            _ => None,
        };
        members.into_iter().flatten().map(|(k, v)| (k.as_str(), v))
    }

    /// A list's items; a lone scalar counts as a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.kind {
            Kind::List(items) => items,
            Kind::Scalar { .. } => std::slice::from_ref(self),
            _ => &[],
        }
    }

    pub fn members_of(&self, key: &str) -> impl Iterator<Item = (&str, &Node)> {
        self.get(key).into_iter().flat_map(Node::members)
    }

    pub fn items_of(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    pub fn as_str(&self) -> &str {
        match &self.kind {
            Kind::Scalar { text, .. } => text,
            _ => "",
        }
    }

    pub fn placed_text(&self) -> Placed<String> {
        Placed {
            value: self.as_str().to_owned(),
            at: self.value_at.clone(),
        }
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.get(key).map(|node| node.as_str().to_owned())
    }

    pub fn texts(&self, key: &str) -> Option<Vec<String>> {
        let items = self.get(key)?.items().iter();
        Some(items.map(|node| node.as_str().to_owned()).collect())
    }

    pub fn is(&self, key: &str, word: &str) -> bool {
        self.get(key).is_some_and(|node| node.as_str() == word)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.get(key)?.as_str().parse().ok()
    }

    pub fn on(&self, key: &str) -> bool {
        self.flag(key) == Some(true)
    }

    pub fn number<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        self.get(key)?.as_str().parse().ok()
    }

    pub fn duration(&self, key: &str) -> Option<Duration> {
        humantime::parse_duration(self.get(key)?.as_str()).ok()
    }

    pub fn patterns(&self, key: &str) -> Patterns {
        let item = |node: &Node| Item {
            pattern: Pattern::new(node.as_str()),
            at: node.value_at.clone(),
            value: (),
        };
        self.items_of(key).iter().map(item).collect()
    }

    /// A map whose keys are patterns.
    pub fn by_pattern<T>(&self, key: &str, mut read: impl FnMut(&Node) -> T) -> Patterns<T> {
        let item = |(pattern, node): (&str, &Node)| Item {
            pattern: Pattern::new(pattern),
            at: node.at.clone(),
            value: read(node),
        };
        self.members_of(key).map(item).collect()
    }

    pub fn json(&self) -> Value {
        match &self.kind {
            Kind::Null { .. } => Value::Null,
            Kind::Scalar { value, .. } => value.clone(),
            Kind::List(items) => items.iter().map(Node::json).collect(),
            Kind::Map(members) => members.iter().map(|(k, v)| (k.clone(), v.json())).collect(),
        }
    }
}

/// JSON strings may hold a few characters bare that YAML wants escaped.
fn json_as_yaml(text: &str) -> Cow<'_, str> {
    let bare = |c: char| {
        matches!(
            c,
            '\u{7f}'..='\u{9f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
    };
    if !text.contains(bare) || serde_json::from_str::<de::IgnoredAny>(text).is_err() {
        return text.into();
    }
    let escape = |c| {
        if bare(c) {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.to_string()
        }
    };
    text.chars().map(escape).collect()
}

fn place(whole: &Place, location: Location) -> Place {
    let bytes = |n: Option<u64>| n.and_then(|n| usize::try_from(n).ok()).unwrap_or(0);
    // A syntax error comes with only its line and column.
    let Some(start) = location.span().byte_offset() else {
        let (text, before) = (&whole.source.text, |n: u64| bytes(n.checked_sub(1)));
        let line: usize = text
            .split_inclusive('\n')
            .take(before(location.line()))
            .map(str::len)
            .sum();
        let found = text
            .get(line..)
            .and_then(|rest| rest.char_indices().nth(before(location.column())));
        let span = found.map_or(text.len()..text.len(), |(at, c)| {
            line + at..line + at + c.len_utf8()
        });
        return Place {
            source: whole.source.clone(),
            line: location.line(),
            span,
        };
    };
    let start = bytes(Some(start));
    Place {
        source: whole.source.clone(),
        line: location.line(),
        span: start..start + bytes(location.span().byte_len()),
    }
}

enum Raw {
    Scalar(Value),
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<String>, Spanned<Raw>)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Raw, E> {
            Ok(Raw::Scalar(value.into()))
        }
    )*};
}

impl<'de> de::Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value (quote a number this long)")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E: de::Error>(self) -> Result<Raw, E> {
        Ok(Raw::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Raw, A::Error> {
        let items = std::iter::from_fn(|| seq.next_element().transpose());
        items.collect::<Result<_, _>>().map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Raw, A::Error> {
        let members = std::iter::from_fn(|| map.next_entry().transpose());
        members.collect::<Result<_, _>>().map(Raw::Map)
    }
}
