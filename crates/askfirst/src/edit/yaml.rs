//! The policy file: YAML in block or flow style, and so JSON too.

use std::ops::Range;

use anyhow::{Context, Result};
use serde_json::Value;
use yamlpath::{Document, Feature, FeatureKind, Route};

use super::Object;

/// Longer collections get a line for each item.
const ONE_LINE: usize = 90;

pub fn parse(text: &str) -> Result<Value> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        budget: serde_saphyr::budget! { max_events: 16 << 20, max_nodes: 8 << 20 },
    };
    Ok(serde_saphyr::from_str_with_options::<Option<Value>>(text, options)?.unwrap_or_default())
}

pub fn rewrite(text: String, old: &Object, wanted: &Object) -> Result<String> {
    if old.is_empty() {
        let kept = text.lines().filter(|line| !["{}", "null", "~"].contains(&line.trim()));
        return Ok(kept.map(|line| format!("{line}\n")).collect::<String>() + &render(wanted));
    }
    update(text, &Route::default(), old, wanted)
}

/// Block style, with short collections on one line.
pub fn render(fields: &Object) -> String {
    let mut text = String::new();
    for (key, value) in fields {
        let (key, line) = (scalar(key), flow(value));
        text += &match value {
            Value::Object(inner) if !fits_a_line(value, &line) => format!("{key}:\n{}", indent(&render(inner), 2)),
            Value::Array(items) if !fits_a_line(value, &line) => format!("{key}:\n{}", indent(&sequence(items), 2)),
            _ => format!("{key}: {line}\n"),
        };
    }
    text
}

fn fits_a_line(value: &Value, line: &str) -> bool {
    let nests = |inner: &Value| inner.as_object().is_some_and(|fields| !fields.is_empty());
    line.len() <= ONE_LINE
        && match value {
            Value::Object(fields) => !fields.values().any(|inner| inner.is_object() || inner.is_array()),
            Value::Array(items) => !items.iter().any(nests),
            _ => true,
        }
}

fn sequence(items: &[Value]) -> String {
    items.iter().map(|item| format!("- {}\n", flow(item))).collect()
}

fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => scalar(text),
        Value::Array(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            let pairs = fields.iter().map(|(key, value)| format!("{}: {}", scalar(key), flow(value)));
            format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

/// Bare only where no reader could take it for anything else. What does not show on a screen is escaped.
fn scalar(text: &str) -> String {
    let keywords = ["true", "false", "null", "yes", "no", "on", "off", "y", "n", "nan", "inf", "infinity"];
    if text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./".contains(c))
        && !keywords.contains(&text.to_lowercase().as_str())
    {
        return text.to_owned();
    }
    let escape = |c: char| match c {
        ' '..='~' => c.to_string(),
        _ if c.escape_debug().len() == 1 => c.to_string(),
        _ => format!("\\U{:08X}", u32::from(c)),
    };
    Value::from(text).to_string().chars().map(escape).collect()
}

fn indent(text: &str, columns: usize) -> String {
    text.lines().map(|line| format!("{:columns$}{line}\n", "")).collect()
}

/// `old` has at least one key.
fn update<'a>(mut text: String, route: &Route<'a>, old: &Object, wanted: &'a Object) -> Result<String> {
    let (known, added): (Vec<_>, Vec<_>) = wanted.iter().partition(|(key, _)| old.contains_key(*key));
    for (key, value) in known {
        let inner = route.with_key(key.as_str());
        text = match (old.get(key), value) {
            (Some(before), _) if before == value => continue,
            (Some(Value::Object(before)), Value::Object(after))
                if !before.is_empty() && before.keys().all(|key| after.contains_key(key)) =>
            {
                update(text, &inner, before, after)?
            }
            (before, _) => replace(&Document::new(text)?, &inner, key, before, value)?,
        };
    }
    if added.is_empty() {
        return Ok(text);
    }
    let added: Object = added.into_iter().map(|(key, value)| (key.clone(), value.clone())).collect();
    let document = Document::new(text)?;
    let last = old.keys().next_back().context("the mapping is empty")?;
    let last = Pair::find(&document, &route.with_key(last.as_str()))?;
    if last.in_flow {
        let pairs: String =
            added.iter().map(|(key, value)| format!(", {}: {value}", Value::from(key.as_str()))).collect();
        return Ok(splice(&document, last.span.end..last.span.end, &pairs));
    }
    Ok(after_line(&document, last.span.end, &indent(&render(&added), last.column)))
}

fn replace(document: &Document, route: &Route, key: &str, before: Option<&Value>, value: &Value) -> Result<String> {
    let pair = Pair::find(document, route)?;
    if let (Some(Value::Array(before)), Value::Array(after)) = (before, value)
        && let Some(more) = after.strip_prefix(before.as_slice())
        && let Some(list) = document.query_exact(route)?.filter(|list| list.kind() == FeatureKind::BlockSequence)
    {
        return Ok(after_line(document, pair.span.end, &indent(&sequence(more), list.location.point_span.0.1)));
    }
    // Comments inside the old value move above its key.
    let margin = " ".repeat(pair.column);
    let comments: String = pair.comments.iter().map(|comment| format!("{comment}\n{margin}")).collect();
    let new = if pair.in_flow {
        format!("{}: {value}", Value::from(key))
    } else {
        let block = render(&Object::from_iter([(key.to_owned(), value.clone())]));
        indent(&block, pair.column).trim().to_owned()
    };
    Ok(splice(document, pair.span, &format!("{comments}{new}")))
}

/// A key and its value, without the comments that follow them.
struct Pair {
    span: Range<usize>,
    column: usize,
    in_flow: bool,
    comments: Vec<String>,
}

impl Pair {
    fn find(document: &Document, route: &Route) -> Result<Self> {
        let key = document.query_key_only(route)?;
        let whole = document.query_pretty(route)?;
        let holder = match route.parent().filter(|parent| !parent.is_empty()) {
            Some(parent) => document.query_exact(&parent)?.context("the mapping is empty")?,
            None => document.top_feature()?,
        };
        let value = document.query_exact(route)?;
        let in_flow = holder.kind() == FeatureKind::FlowMapping;
        let start = key.location.byte_span.0;
        let mut end = value.filter(|_| in_flow).unwrap_or(whole).location.byte_span.1;

        let span_of = |comment: &Feature| comment.location.byte_span.0..comment.location.byte_span.1;
        let mut comments: Vec<_> = document.feature_comments(&holder).iter().map(span_of).collect();
        comments.sort_by_key(|comment| comment.start);
        loop {
            end = document.source().get(..end).unwrap_or_default().trim_end().len();
            comments.retain(|comment| (start..end).contains(&comment.start));
            match comments.last() {
                Some(last) if last.end >= end => end = last.start,
                _ => break,
            }
        }
        let comments = comments.into_iter().filter_map(|span| document.source().get(span));
        Ok(Self {
            span: start..end,
            column: key.location.point_span.0.1,
            in_flow,
            comments: comments.map(str::to_owned).collect(),
        })
    }
}

fn splice(document: &Document, span: Range<usize>, new: &str) -> String {
    let source = document.source();
    [source.get(..span.start), Some(new), source.get(span.end..)].into_iter().flatten().collect()
}

fn after_line(document: &Document, at: usize, lines: &str) -> String {
    let rest = document.source().get(at..).unwrap_or_default();
    let end = at + rest.find('\n').unwrap_or(rest.len());
    splice(document, end..end, &format!("\n{}", lines.trim_end()))
}
