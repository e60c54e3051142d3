//! Holds a tree against the key table, and rewrites it in canonical spellings.

use indexmap::IndexMap;
use serde_json::Value;

use super::node::{Kind, Node};
use super::shape::{Key, Shape, spelling};
use crate::Finding;

/// Far beyond any use, and short enough to add to any clock.
const LONGEST_SECONDS: u64 = 100 * 366 * 24 * 3600;

pub(super) fn conform(
    mut node: Node,
    shape: &Shape,
    label: &str,
    findings: &mut Vec<Finding>,
) -> Option<Node> {
    let shape = choose(shape, &node.kind);
    let written = std::mem::replace(&mut node.kind, Kind::List(Vec::new()));
    let kind = match (shape, written) {
        (Shape::Any, kind) => Some(kind),
        (Shape::List(item), Kind::List(items)) => {
            let label = format!("an entry of {label}");
            let conform = |node| conform(node, item, &label, findings);
            Some(Kind::List(items.into_iter().filter_map(conform).collect()))
        }
        (Shape::Map(value), Kind::Map(members)) => {
            let conform = |(name, node)| {
                let node = conform(node, value, &format!("`{name}`"), findings)?;
                Some((name, node))
            };
            Some(Kind::Map(members.into_iter().filter_map(conform).collect()))
        }
        (Shape::Object(keys), Kind::Map(members)) => {
            Some(Kind::Map(object(&node, members, keys, label, findings)?))
        }
        (Shape::Object(keys), Kind::Null { .. }) => {
            let members = object(&node, IndexMap::new(), keys, label, findings)?;
            Some(Kind::Map(members))
        }
        (_, Kind::Scalar { text, .. }) => scalar(shape, &text).map(|value| Kind::Scalar {
            text: value.as_str().map_or(value.to_string(), str::to_owned),
            value,
        }),
        _ => None,
    };
    let Some(kind) = kind else {
        findings.push(invalid(&node, shape, label));
        return None;
    };
    Some(Node { kind, ..node })
}

pub(super) fn choose<'a>(shape: &'a Shape, kind: &Kind) -> &'a Shape {
    let Shape::Either(first, second) = shape else {
        return shape;
    };
    match (first, kind) {
        (Shape::List(_), Kind::List(_) | Kind::Scalar { .. }) => first,
        (Shape::List(_), _) => second,
        (_, Kind::Scalar { .. }) => first,
        _ => second,
    }
}

fn object(
    node: &Node,
    written: IndexMap<String, Node>,
    keys: &'static [&'static [Key]],
    label: &str,
    findings: &mut Vec<Finding>,
) -> Option<IndexMap<String, Node>> {
    let known = || keys.iter().copied().flatten();
    let mut members = IndexMap::new();
    let mut seen = std::collections::HashSet::new();
    for (spelt, value) in written {
        let Some(key) = Key::find(keys, &spelt) else {
            let names: Vec<_> = known().map(|key| key.name).collect();
            let message = format!("unknown key `{spelt}` in {label}");
            let finding = Finding::error("key.unknown", &value.at, message)
                .fix(format!("the keys here are {}", names.join(", ")));
            findings.push(finding.suggest(&spelt, names));
            continue;
        };
        let name = match spelt.strip_prefix(key.name) {
            Some(rest) if key.is_prefix() => format!("{}{}", key.name, rest.trim_start()),
            _ => key.name.to_owned(),
        };
        if !seen.insert(name.clone()) {
            let message = format!("`{name}` is given twice, in two spellings");
            findings.push(Finding::error("key.duplicate", &value.at, message).fix("keep one"));
            continue;
        }
        match value.kind {
            Kind::Null { blank: true } if key.narrows => findings.push(
                Finding::error("value.invalid", &value.at, format!("`{name}` has no value"))
                    .fix("give it a value, such as [] for none, or remove the key"),
            ),
            Kind::Null { .. } if !key.required => {}
            _ => {
                let value = conform(value, &key.shape, &format!("`{name}`"), findings);
                members.extend(value.map(|value| (name, value)));
            }
        }
    }
    let mut complete = true;
    for key in known().filter(|key| key.required && !members.contains_key(key.name)) {
        complete = false;
        if !seen.contains(key.name) {
            let message = format!("{label} needs `{}`", key.name);
            let fix = format!("add `{}`: {}", key.name, expected(&key.shape));
            findings.push(Finding::error("key.missing", &node.at, message).fix(fix));
        }
    }
    complete.then_some(members)
}

fn scalar(shape: &Shape, text: &str) -> Option<Value> {
    match shape {
        Shape::Text => Some(text.into()),
        Shape::Flag => match text.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true.into()),
            "false" | "no" | "off" => Some(false.into()),
            _ => None,
        },
        Shape::Count(least, most) => {
            let count: u64 = text.parse().ok()?;
            (*least..=*most).contains(&count).then(|| count.into())
        }
        Shape::Duration => {
            let duration = humantime::parse_duration(text).ok()?;
            (duration.as_secs() <= LONGEST_SECONDS).then(|| text.into())
        }
        Shape::Size => bytes(text).map(Value::from),
        Shape::Word(words) => words
            .iter()
            .map(|word| spelling(word))
            .find(|(spelt, _)| spelt.eq_ignore_ascii_case(text))
            .map(|(_, meaning)| meaning.into()),
        _ => None,
    }
}

fn bytes(text: &str) -> Option<u32> {
    let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let unit = match text.get(digits.len()..)?.trim().to_lowercase().as_str() {
        "" | "b" => 1,
        "kb" => 1_000,
        "mb" => 1_000_000,
        "gb" => 1_000_000_000,
        "kib" => 1 << 10,
        "mib" => 1 << 20,
        "gib" => 1 << 30,
        _ => return None,
    };
    let size = digits.parse::<u32>().ok()?.checked_mul(unit)?;
    (size > 0).then_some(size)
}

fn invalid(node: &Node, shape: &Shape, label: &str) -> Finding {
    let written = node.value_at.written();
    let at = if written.is_empty() {
        &node.at
    } else {
        &node.value_at
    };
    let mut message = format!("{label} must be {}", expected(shape));
    match shape {
        Shape::Word(words) if !written.is_empty() => {
            message = format!("{message}, not `{written}`");
            let words = words.iter().map(|word| spelling(word).0);
            Finding::error("value.invalid", at, message).suggest(written, words)
        }
        Shape::List(Shape::Text) => Finding::error("value.invalid", at, message)
            .fix("put it in brackets, as in [first, second]"),
        _ => Finding::error("value.invalid", at, message),
    }
}

fn expected(shape: &Shape) -> String {
    match shape {
        Shape::Any | Shape::Text => "text".into(),
        Shape::Flag => "true or false".into(),
        Shape::Count(least, most) if least == most => least.to_string(),
        Shape::Count(least, most) => format!("a whole number from {least} to {most}"),
        Shape::Duration => "a time with its unit, such as 45s, 10m or 24h".into(),
        Shape::Size => "a size under 4 GiB, such as 512KiB or 32MiB".into(),
        Shape::Word(words) => {
            let words: Vec<_> = words.iter().copied().filter(|w| !w.contains('=')).collect();
            format!("one of {}", words.join(", "))
        }
        Shape::List(_) => "a list".into(),
        Shape::Map(_) | Shape::Object(_) => "a map of keys and values".into(),
        Shape::Either(first, second) => format!("{} or {}", expected(first), expected(second)),
    }
}
