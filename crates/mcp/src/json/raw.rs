//! Owned pieces of JSON text that share the buffer of the message they came in.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;

use super::{Error, elements, members, one_line, quote, unquote};

/// The text of one JSON value. Cloning and slicing copy nothing. Whoever builds one from a string
/// vouches that it is JSON.
#[derive(Clone)]
pub struct Raw(Text);

#[derive(Clone)]
enum Text {
    Static(&'static str),
    Shared(Arc<String>, Range<usize>),
}

impl Raw {
    pub const EMPTY_OBJECT: Self = Self::literal("{}");
    pub const NULL: Self = Self::literal("null");

    pub const fn literal(json: &'static str) -> Self {
        Self(Text::Static(json))
    }

    /// `text` as a JSON string.
    pub fn string(text: &str) -> Self {
        quote(text).into()
    }

    pub fn array(items: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut out = String::from("[");
        for item in items {
            if out.len() > 1 {
                out.push(',');
            }
            out.push_str(item.as_ref());
        }
        out.push(']');
        out.into()
    }

    pub fn as_str(&self) -> &str {
        match &self.0 {
            Text::Static(text) => text,
            Text::Shared(text, range) => text.get(range.clone()).unwrap_or_default(),
        }
    }

    /// The text that this value holds, if it is a string.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        unquote(self.as_str())
    }

    pub fn is_object(&self) -> bool {
        self.as_str().starts_with('{')
    }

    /// The value at a path of keys. Each call skims the text; [`Object`] skims it once.
    pub fn at(&self, path: &[impl AsRef<str>]) -> Option<Self> {
        let found = path.iter().try_fold(self.as_str(), |text, key| {
            let mut members = members(text).ok()?.into_iter();
            members
                .rfind(|(name, _)| name == key.as_ref())
                .map(|(_, value)| value)
        });
        found.map(|part| self.slice(part))
    }

    pub fn elements(&self) -> Result<Vec<Self>, Error> {
        let parts = elements(self.as_str())?;
        Ok(parts.into_iter().map(|part| self.slice(part)).collect())
    }

    /// `part` as a value of its own, copied only if it does not lie within this one.
    pub fn slice(&self, part: &str) -> Self {
        if let Text::Shared(text, _) = &self.0
            && let Some(start) = part.as_ptr().addr().checked_sub(text.as_ptr().addr())
            && start + part.len() <= text.len()
        {
            return Self(Text::Shared(text.clone(), start..start + part.len()));
        }
        part.to_owned().into()
    }
}

impl From<String> for Raw {
    fn from(json: String) -> Self {
        let range = 0..json.len();
        Self(Text::Shared(Arc::new(json), range))
    }
}

impl From<serde_json::Value> for Raw {
    fn from(value: serde_json::Value) -> Self {
        value.to_string().into()
    }
}

impl From<Object> for Raw {
    fn from(object: Object) -> Self {
        let mut rope = Rope::default();
        rope.push_object(&object);
        rope.into_string().into()
    }
}

impl AsRef<str> for Raw {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Raw {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl fmt::Display for Raw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Raw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// An object's members in order, with raw values. Of a repeated key the last value counts.
#[derive(Debug, Clone, Default)]
pub struct Object(Vec<(Raw, Raw)>);

impl Object {
    pub fn parse(json: &Raw) -> Result<Self, Error> {
        let members = members(json.as_str())?.into_iter();
        Ok(Self(
            members
                .map(|(key, value)| (json.slice(&key), json.slice(value)))
                .collect(),
        ))
    }

    /// The members of `json`, or none if it is absent or no object.
    pub fn or_empty(json: Option<&Raw>) -> Self {
        json.and_then(|json| Self::parse(json).ok())
            .unwrap_or_default()
    }

    pub fn get(&self, key: &str) -> Option<&Raw> {
        self.iter()
            .rfind(|(name, _)| *name == key)
            .map(|(_, value)| value)
    }

    /// The text of a member that is a string.
    pub fn text(&self, key: &str) -> Option<Cow<'_, str>> {
        self.get(key)?.text()
    }

    pub fn set(&mut self, key: &'static str, value: impl Into<Raw>) {
        match self.0.iter_mut().rfind(|(name, _)| name.as_str() == key) {
            Some((_, slot)) => *slot = value.into(),
            None => self.0.push((Raw::literal(key), value.into())),
        }
    }

    #[must_use]
    pub fn with(mut self, key: &'static str, value: impl Into<Raw>) -> Self {
        self.set(key, value);
        self
    }

    /// Appends a member whose key is known to be new.
    pub fn push(&mut self, key: String, value: Raw) {
        self.0.push((key.into(), value));
    }

    pub(crate) fn push_slices(&mut self, whole: &Raw, key: &str, value: &str) {
        self.0.push((whole.slice(key), whole.slice(value)));
    }

    pub fn remove(&mut self, key: &str) -> Option<Raw> {
        let value = self.get(key).cloned()?;
        self.retain(|name| name != key);
        Some(value)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.0.retain(|(name, _)| keep(name.as_str()));
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &Raw)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(key, _)| key)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A message being written. Small pieces are gathered; large ones stay where they are.
#[derive(Debug, Default)]
pub struct Rope {
    pieces: Vec<Raw>,
    tail: String,
}

impl Rope {
    const WORTH_SHARING: usize = 16 * 1024;

    pub fn push_str(&mut self, text: &str) {
        if self.tail.capacity() == 0 {
            self.tail.reserve(512);
        }
        self.tail.push_str(text);
    }

    pub fn push(&mut self, json: &Raw) {
        if json.as_str().len() < Self::WORTH_SHARING {
            return self.push_str(json.as_str());
        }
        self.pieces
            .extend([std::mem::take(&mut self.tail).into(), json.clone()]);
    }

    pub fn push_quoted(&mut self, text: &str) {
        if text.bytes().any(|b| b < 0x20 || b == b'"' || b == b'\\') {
            return self.push_str(&quote(text));
        }
        ["\"", text, "\""]
            .into_iter()
            .for_each(|part| self.push_str(part));
    }

    pub(crate) fn push_object(&mut self, object: &Object) {
        self.push_str("{");
        for (index, (key, value)) in object.iter().enumerate() {
            self.push_str(if index == 0 { "" } else { "," });
            self.push_quoted(key);
            self.push_str(":");
            self.push(value);
        }
        self.push_str("}");
    }

    pub fn into_string(self) -> String {
        if self.pieces.is_empty() {
            return self.tail;
        }
        let pieces: Vec<&str> = self
            .pieces
            .iter()
            .map(Raw::as_str)
            .chain([&*self.tail])
            .collect();
        pieces.concat()
    }

    pub fn into_chunks(self) -> Vec<Bytes> {
        let shared = self
            .pieces
            .into_iter()
            .map(|piece| Bytes::from_owner(Shared(piece)));
        shared.chain([self.tail.into()]).collect()
    }

    /// The message with no line break inside, between `before` and `after`.
    pub fn into_line(mut self, before: &'static str, after: &str) -> Vec<Bytes> {
        for piece in &mut self.pieces {
            if let Cow::Owned(joined) = one_line(piece.as_str()) {
                *piece = joined.into();
            }
        }
        if let Cow::Owned(joined) = one_line(&self.tail) {
            self.tail = joined;
        }
        if self.pieces.is_empty() {
            self.tail.insert_str(0, before);
        } else if !before.is_empty() {
            self.pieces.insert(0, Raw::literal(before));
        }
        self.tail.push_str(after);
        self.into_chunks()
    }
}

struct Shared(Raw);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        self.0.as_str().as_bytes()
    }
}
