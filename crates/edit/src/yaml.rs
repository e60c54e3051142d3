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
        let kept = text
            .lines()
            .filter(|line| !["{}", "null", "~"].contains(&line.trim()));
        return Ok(kept.map(|line| format!("{line}\n")).collect::<String>() + &render(wanted));
    }
    let document = Document::new(text)?;
    let span_of = |comment: &Feature| comment.location.byte_span.0..comment.location.byte_span.1;
    let mut comments: Vec<_> = document
        .feature_comments(&document.top_feature()?)
        .iter()
        .map(span_of)
        .collect();
    comments.sort_by_key(|comment| comment.start);
    let mut editor = Editor {
        document: &document,
        comments,
        splices: Vec::new(),
    };
    editor.update(&Route::default(), old, wanted)?;
    Ok(editor.finish())
}

/// Block style, with short collections on one line.
pub fn render(fields: &Object) -> String {
    let mut text = String::new();
    for (key, value) in fields {
        let (key, line) = (scalar(key), flow(value));
        text += &match value {
            Value::Object(inner) if !fits_a_line(value, &line) => {
                format!("{key}:\n{}", indent(&render(inner), 2))
            }
            Value::Array(items) if !fits_a_line(value, &line) => {
                format!("{key}:\n{}", indent(&sequence(items), 2))
            }
            _ => format!("{key}: {line}\n"),
        };
    }
    text
}

/// Whether an item of a list can be changed where it stands.
fn is_changed_in_place(item: (&Value, &Value)) -> bool {
    matches!(item, (Value::Object(before), Value::Object(after)) if keeps_its_keys(before, after))
}

fn keeps_its_keys(before: &Object, after: &Object) -> bool {
    !before.is_empty() && before.keys().all(|key| after.contains_key(key))
}

fn fits_a_line(value: &Value, line: &str) -> bool {
    let nests = |inner: &Value| inner.as_object().is_some_and(|fields| !fields.is_empty());
    line.len() <= ONE_LINE
        && match value {
            Value::Object(fields) => !fields
                .values()
                .any(|inner| inner.is_object() || inner.is_array()),
            Value::Array(items) => !items.iter().any(nests),
            _ => true,
        }
}

fn sequence(items: &[Value]) -> String {
    items
        .iter()
        .map(|item| format!("- {}\n", flow(item)))
        .collect()
}

fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => scalar(text),
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(flow).collect::<Vec<_>>().join(", ")
        ),
        Value::Object(fields) => {
            let pairs = fields
                .iter()
                .map(|(key, value)| format!("{}: {}", scalar(key), flow(value)));
            format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

/// Bare only where no reader could take it for anything else. What does not show on a screen is escaped.
fn scalar(text: &str) -> String {
    let keywords = [
        "true", "false", "null", "yes", "no", "on", "off", "y", "n", "nan", "inf", "infinity",
    ];
    if text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_-./".contains(c))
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
    text.lines()
        .map(|line| format!("{:columns$}{line}\n", ""))
        .collect()
}

/// Gathers all changes against one parse of the text.
struct Editor<'a> {
    document: &'a Document,
    /// In order.
    comments: Vec<Range<usize>>,
    splices: Vec<(Range<usize>, String)>,
}

/// A key and its value, without the comments that follow them.
struct Pair<'a> {
    span: Range<usize>,
    column: usize,
    in_flow: bool,
    comments: Vec<&'a str>,
}

impl<'a> Editor<'a> {
    /// `old` has at least one key.
    fn update(&mut self, route: &Route, old: &Object, wanted: &Object) -> Result<()> {
        let mut added = Object::new();
        for (key, value) in wanted {
            let inner = route.with_key(key.as_str());
            match (old.get(key), value) {
                (None, _) => drop(added.insert(key.clone(), value.clone())),
                (Some(before), _) if before == value => {}
                (Some(Value::Object(before)), Value::Object(after))
                    if keeps_its_keys(before, after) =>
                {
                    self.update(&inner, before, after)?;
                }
                (Some(Value::Array(before)), Value::Array(after))
                    if before.len() == after.len()
                        && before.iter().zip(after).all(is_changed_in_place) =>
                {
                    for (index, pair) in before.iter().zip(after).enumerate() {
                        if let (Value::Object(before), Value::Object(after)) = pair {
                            self.update(&inner.with_key(index), before, after)?;
                        }
                    }
                }
                (Some(before), _) => self.replace(&inner, key, before, value)?,
            }
        }
        if added.is_empty() {
            return Ok(());
        }
        // Keys that `<<` brings in are not in the text.
        let mut keys = old
            .keys()
            .rev()
            .map(String::as_str)
            .chain(["<<"])
            .map(|key| route.with_key(key));
        let last = self.pair(
            &keys
                .find(|key| self.document.query_exists(key))
                .context("it is an alias")?,
        )?;
        if last.in_flow {
            let pairs = added
                .iter()
                .map(|(key, value)| format!(", {}: {value}", Value::from(key.as_str())));
            self.splices
                .push((last.span.end..last.span.end, pairs.collect()));
        } else {
            self.after_line(last.span.end, &indent(&render(&added), last.column));
        }
        Ok(())
    }

    fn replace(&mut self, route: &Route, key: &str, before: &Value, value: &Value) -> Result<()> {
        let pair = self.pair(route)?;
        if let (Value::Array(before), Value::Array(after)) = (before, value)
            && let Some(more) = after.strip_prefix(before.as_slice())
            && let Some(list) = self
                .document
                .query_exact(route)?
                .filter(|it| it.kind() == FeatureKind::BlockSequence)
        {
            self.after_line(
                pair.span.end,
                &indent(&sequence(more), list.location.point_span.0.1),
            );
            return Ok(());
        }
        // Comments inside the old value move above its key.
        let margin = " ".repeat(pair.column);
        let comments: String = pair
            .comments
            .iter()
            .map(|comment| format!("{comment}\n{margin}"))
            .collect();
        let new = if pair.in_flow {
            format!("{}: {value}", Value::from(key))
        } else {
            let block = render(&Object::from_iter([(key.to_owned(), value.clone())]));
            indent(&block, pair.column).trim().to_owned()
        };
        self.splices.push((pair.span, comments + &new));
        Ok(())
    }

    fn pair(&self, route: &Route) -> Result<Pair<'a>> {
        let (document, source) = (self.document, self.document.source());
        let key = document.query_key_only(route)?;
        let holder = match route.parent().filter(|parent| !parent.is_empty()) {
            Some(parent) => document
                .query_exact(&parent)?
                .context("the mapping is empty")?,
            None => document.top_feature()?,
        };
        let in_flow = holder.kind() == FeatureKind::FlowMapping;
        let value = document
            .query_exact(route)?
            .filter(|_| in_flow)
            .unwrap_or(document.query_pretty(route)?);
        let (start, mut end) = (key.location.byte_span.0, value.location.byte_span.1);

        let first_from = |at: usize| self.comments.partition_point(|comment| comment.start < at);
        let inside = loop {
            end = source.get(..end).unwrap_or_default().trim_end().len();
            let inside = self
                .comments
                .get(first_from(start)..first_from(end))
                .unwrap_or_default();
            match inside.last() {
                Some(last) if last.end >= end => end = last.start,
                _ => break inside,
            }
        };
        let comments = inside
            .iter()
            .filter_map(|span| source.get(span.clone()))
            .collect();
        Ok(Pair {
            span: start..end,
            column: key.location.point_span.0.1,
            in_flow,
            comments,
        })
    }

    fn after_line(&mut self, at: usize, lines: &str) {
        let rest = self.document.source().get(at..).unwrap_or_default();
        let end = at + rest.find('\n').unwrap_or(rest.len());
        self.splices
            .push((end..end, format!("\n{}", lines.trim_end())));
    }

    fn finish(mut self) -> String {
        // Stable, so that of two additions at one place the inner mapping's comes first.
        self.splices.sort_by_key(|(span, _)| span.start);
        let (source, mut text, mut done) = (self.document.source(), String::new(), 0);
        for (span, new) in &self.splices {
            text.extend([source.get(done..span.start).unwrap_or_default(), new]);
            done = span.end;
        }
        text + source.get(done..).unwrap_or_default()
    }
}
