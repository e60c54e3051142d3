//! Values on their way into and out of a database.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// Even a null has a type, since PostgreSQL needs one for each parameter.
pub enum Value<'a> {
    Int(Option<i64>),
    Text(Option<Cow<'a, str>>),
}

impl Value<'_> {
    pub(super) fn int(&self) -> Option<i64> {
        if let Self::Int(number) = self {
            *number
        } else {
            None
        }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self {
            text.as_deref()
        } else {
            None
        }
    }
}

/// What can stand for a `$1`.
pub trait Param {
    fn value(&self) -> Value<'_>;
}

fn text(text: Option<&str>) -> Value<'_> {
    Value::Text(text.map(as_stored))
}

/// PostgreSQL's text cannot hold NUL. JSON escapes it, so this touches only names.
pub(crate) fn as_stored(text: &str) -> Cow<'_, str> {
    if text.contains('\0') {
        text.replace('\0', "\u{2400}").into()
    } else {
        text.into()
    }
}

macro_rules! params {
    ($($type:ty => |$it:ident| $value:expr;)*) => {$(
        impl Param for $type {
            fn value(&self) -> Value<'_> {
                let $it = self;
                $value
            }
        }
    )*};
}

params! {
    i64 => |it| Value::Int(Some(*it));
    u32 => |it| Value::Int(Some((*it).into()));
    bool => |it| Value::Int(Some((*it).into()));
    Option<i64> => |it| Value::Int(*it);
    &str => |it| text(Some(it));
    String => |it| text(Some(it));
    Option<&str> => |it| text(*it);
    Option<String> => |it| text(it.as_deref());
}

pub(super) enum Cell {
    Null,
    Int(i64),
    Text(String),
}

/// A row's columns, taken from left to right.
pub struct Row(std::vec::IntoIter<Cell>);

impl Row {
    pub(super) fn new(cells: Vec<Cell>) -> Self {
        Self(cells.into_iter())
    }

    pub fn maybe_int(&mut self) -> Result<Option<i64>> {
        match self.0.next() {
            Some(Cell::Int(number)) => Ok(Some(number)),
            Some(Cell::Null) => Ok(None),
            _ => Err(Error::Corrupt("expected an integer".into())),
        }
    }

    pub fn maybe_text(&mut self) -> Result<Option<String>> {
        match self.0.next() {
            Some(Cell::Text(text)) => Ok(Some(text)),
            Some(Cell::Null) => Ok(None),
            _ => Err(Error::Corrupt("expected text".into())),
        }
    }

    pub fn int(&mut self) -> Result<i64> {
        self.maybe_int()?
            .ok_or_else(|| Error::Corrupt("expected an integer, found null".into()))
    }

    pub fn text(&mut self) -> Result<String> {
        self.maybe_text()?
            .ok_or_else(|| Error::Corrupt("expected text, found null".into()))
    }

    pub fn json<T: DeserializeOwned>(&mut self) -> Result<T> {
        Ok(serde_json::from_str(&self.text()?)?)
    }

    /// A column that holds the serialised name of an enum's variant.
    pub fn word<T: DeserializeOwned>(&mut self) -> Result<T> {
        Ok(serde_json::from_value(self.text()?.into())?)
    }
}
