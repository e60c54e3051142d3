//! An API description in YAML, as JSON.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::MAX_BYTES;

pub fn parse(text: &str) -> Result<Value, String> {
    // The default budget is sized for settings files; real API descriptions are far larger.
    let options = serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        budget: serde_saphyr::budget! { max_events: MAX_BYTES / 4, max_nodes: MAX_BYTES / 8 },
    };
    let parsed = serde_saphyr::from_str_with_options(text, options);
    parsed
        .map(|Rounded(value)| value)
        .map_err(|error| error.to_string())
}

/// Reads as `Value` does, but rounds an integer beyond 64 bits. Documents that came through JavaScript
/// give -9223372036854776000 as the least `int64`.
struct Rounded(Value);

impl<'de> Deserialize<'de> for Rounded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue).map(Self)
    }
}

struct AnyValue;

macro_rules! scalars {
    ($($method:ident($given:ty as $kept:ty)),*) => {$(
        fn $method<E>(self, value: $given) -> Result<Value, E> {
            Ok((value as $kept).into())
        }
    )*};
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    scalars!(
        visit_bool(bool as bool),
        visit_i64(i64 as i64),
        visit_u64(u64 as u64),
        visit_i128(i128 as f64),
        visit_u128(u128 as f64),
        visit_f64(f64 as f64),
        visit_str(&str as &str)
    );

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .map(|item| item.map(|Rounded(value)| value))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut fields = Map::new();
        while let Some((key, Rounded(value))) = entries.next_entry::<String, _>()? {
            fields.insert(key, value);
        }
        Ok(fields.into())
    }
}
