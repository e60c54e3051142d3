//! A tree as bytes that are much quicker to read than YAML. Only the build that wrote them may read them.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Kind, Node};
use crate::Place;

#[derive(Serialize, Deserialize)]
struct Packed<'a> {
    at: Spot,
    value_at: Spot,
    #[serde(borrow)]
    kind: PackedKind<'a>,
}

/// A line, and the start and end of a span.
type Spot = (u64, usize, usize);

#[derive(Serialize, Deserialize)]
enum PackedKind<'a> {
    Null { blank: bool },
    Text(&'a str),
    Scalar { json: String, text: &'a str },
    List(Vec<Packed<'a>>),
    Map(Vec<(&'a str, Packed<'a>)>),
}

impl Node {
    pub fn pack(&self) -> Option<Vec<u8>> {
        postcard::to_allocvec(&Packed::of(self)).ok()
    }

    /// Its places are in the file of `whole`.
    pub fn unpack(bytes: &[u8], whole: &Place) -> Option<Self> {
        postcard::from_bytes::<Packed>(bytes).ok()?.into_node(whole)
    }
}

impl<'a> Packed<'a> {
    fn of(node: &'a Node) -> Self {
        let spot = |at: &Place| (at.line, at.span.start, at.span.end);
        let kind = match &node.kind {
            Kind::Null { blank } => PackedKind::Null { blank: *blank },
            Kind::Scalar { value, text } if value == text => PackedKind::Text(text),
            Kind::Scalar { value, text } => PackedKind::Scalar {
                json: value.to_string(),
                text,
            },
            Kind::List(items) => PackedKind::List(items.iter().map(Self::of).collect()),
            Kind::Map(_) => PackedKind::Map(
                node.members()
                    .map(|(name, it)| (name, Self::of(it)))
                    .collect(),
            ),
        };
        Self {
            at: spot(&node.at),
            value_at: spot(&node.value_at),
            kind,
        }
    }

    fn into_node(self, whole: &Place) -> Option<Node> {
        let place = |(line, start, end): Spot| Place {
            source: whole.source.clone(),
            line,
            span: start..end,
        };
        let scalar = |value: Value, text: &str| Kind::Scalar {
            value,
            text: text.to_owned(),
        };
        let kind = match self.kind {
            PackedKind::Null { blank } => Kind::Null { blank },
            PackedKind::Text(text) => scalar(text.into(), text),
            PackedKind::Scalar { json, text } => scalar(serde_json::from_str(&json).ok()?, text),
            PackedKind::List(items) => Kind::List(
                items
                    .into_iter()
                    .map(|it| it.into_node(whole))
                    .collect::<Option<_>>()?,
            ),
            PackedKind::Map(packed) => {
                let mut members = indexmap::IndexMap::with_capacity(packed.len());
                for (name, member) in packed {
                    members.insert(name.to_owned(), member.into_node(whole)?);
                }
                Kind::Map(members)
            }
        };
        Some(Node {
            at: place(self.at),
            value_at: place(self.value_at),
            kind,
        })
    }
}
