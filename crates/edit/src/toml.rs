//! TOML.

use anyhow::{Result, anyhow};
use serde_json::Value;
use toml_edit::{Decor, DocumentMut, Item, Key, RawString, TableLike};

use super::Object;

pub fn parse(text: &str) -> Result<Value> {
    Ok(table(document(text)?.as_table()))
}

pub fn rewrite(text: &str, old: &Object, wanted: &Object) -> Result<String> {
    let mut document = document(text)?;
    update(document.as_table_mut(), old, wanted);
    Ok(document.to_string())
}

fn document(text: &str) -> Result<DocumentMut> {
    // The library's own message quotes the line, which may hold a secret.
    text.parse().map_err(|error: toml_edit::TomlError| {
        let before = error
            .span()
            .and_then(|span| text.get(..span.start))
            .unwrap_or_default();
        anyhow!(
            "{} on line {}",
            error.message(),
            before.matches('\n').count() + 1
        )
    })
}

/// The comments of what is removed move to the top of its table.
fn update(node: &mut dyn TableLike, old: &Object, wanted: &Object) {
    let mut lost = Comments::default();
    for name in old.keys().filter(|name| !wanted.contains_key(*name)) {
        if let Some((key, item)) = node.get_key_value(name) {
            lost.member(key, item);
        }
        node.remove(name);
    }
    for (key, value) in wanted
        .iter()
        .filter(|(key, value)| old.get(*key) != Some(value))
    {
        let Some(item) = node.get_mut(key) else {
            node.insert(key, Item::Value(to_toml(value)));
            continue;
        };
        if let (Some(inner), Some(Value::Object(old)), Value::Object(new)) =
            (item.as_table_like_mut(), old.get(key), value)
        {
            update(inner, old, new);
            continue;
        }
        let mut new = to_toml(value);
        if let Some(old) = item.as_value() {
            lost.inside(old);
            *new.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(new);
    }
    if let Some((mut key, _)) = node
        .iter_mut()
        .find(|(_, item)| item.is_value() && !lost.0.is_empty())
    {
        let decor = key.leaf_decor_mut();
        decor.set_prefix(
            lost.0
                + decor
                    .prefix()
                    .and_then(RawString::as_str)
                    .unwrap_or_default(),
        );
    }
}

/// Comment lines, gathered.
#[derive(Default)]
struct Comments(String);

impl Comments {
    fn member(&mut self, key: &Key, item: &Item) {
        self.around(key.leaf_decor());
        if let Some(value) = item.as_value() {
            self.inside(value);
            self.around(value.decor());
        } else if let Some(table) = item.as_table() {
            self.around(table.decor());
            table
                .iter()
                .filter_map(|(name, _)| table.get_key_value(name))
                .for_each(|(key, item)| self.member(key, item));
        }
    }

    fn inside(&mut self, value: &toml_edit::Value) {
        if let Some(items) = value.as_array() {
            items.iter().for_each(|item| self.around(item.decor()));
            self.add(Some(items.trailing()));
        }
    }

    fn around(&mut self, decor: &Decor) {
        self.add(decor.prefix());
        self.add(decor.suffix());
    }

    fn add(&mut self, space: Option<&RawString>) {
        let lines = space
            .and_then(RawString::as_str)
            .unwrap_or_default()
            .lines()
            .map(str::trim);
        self.0.extend(
            lines
                .filter(|line| !line.is_empty())
                .flat_map(|line| [line, "\n"]),
        );
    }
}

fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into),
        Value::Array(items) => items.iter().map(to_toml).collect(),
        Value::Object(fields) => fields
            .iter()
            .map(|(key, value)| (key.as_str(), to_toml(value)))
            .collect(),
        other => other.as_str().unwrap_or_default().into(),
    }
}

fn table(fields: &dyn TableLike) -> Value {
    let item = |item: &Item| match item {
        Item::None => Value::Null,
        Item::Value(value) => from_toml(value),
        Item::Table(inner) => table(inner),
        Item::ArrayOfTables(tables) => tables.iter().map(|inner| table(inner)).collect(),
    };
    fields
        .iter()
        .map(|(key, value)| (key, item(value)))
        .collect()
}

fn from_toml(value: &toml_edit::Value) -> Value {
    match value {
        toml_edit::Value::String(text) => text.value().as_str().into(),
        toml_edit::Value::Integer(number) => (*number.value()).into(),
        toml_edit::Value::Float(number) => (*number.value()).into(),
        toml_edit::Value::Boolean(flag) => (*flag.value()).into(),
        toml_edit::Value::Datetime(time) => time.value().to_string().into(),
        toml_edit::Value::Array(items) => items.iter().map(from_toml).collect(),
        toml_edit::Value::InlineTable(fields) => table(fields),
    }
}
