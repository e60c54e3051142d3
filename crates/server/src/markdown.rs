//! A model's Markdown as a tree that a page builds node by node, so that no string ever becomes markup.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde::Serialize;
use url::Url;

/// A longer text stays plain.
const LONGEST: usize = 200_000;
/// What is nested deeper keeps its text and loses its form.
const DEEPEST: usize = 24;
const SCHEMES: [&str; 3] = ["http", "https", "mailto"];

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Node {
    Text(String),
    Element(Element),
}

#[derive(Default, Serialize)]
pub(crate) struct Element {
    kind: &'static str,
    children: Vec<Node>,
    #[serde(skip_serializing_if = "Option::is_none")]
    href: Option<String>,
    /// The first number of a numbered list.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<u64>,
}

pub(crate) fn parse(text: &str) -> Vec<Node> {
    if text.len() > LONGEST {
        return vec![Node::Text(text.to_owned())];
    }
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    children(&mut Parser::new_ext(text, options), 0)
}

/// The nodes up to the end of the element that is open.
fn children(events: &mut Parser<'_>, depth: usize) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut flattened = 0_usize;
    while let Some(event) = events.next() {
        nodes.push(match event {
            Event::Start(_) if depth == DEEPEST => {
                flattened += 1;
                continue;
            }
            Event::End(_) if flattened > 0 => {
                flattened -= 1;
                continue;
            }
            Event::End(_) => break,
            Event::Start(tag) => Node::Element(Element {
                children: children(events, depth + 1),
                ..element(tag)
            }),
            Event::Code(text) => leaf("code", vec![Node::Text(text.into_string())]),
            Event::Rule => leaf("rule", Vec::new()),
            Event::SoftBreak | Event::HardBreak => Node::Text("\n".into()),
            Event::TaskListMarker(is_done) => Node::Text(if is_done { "☑ " } else { "☐ " }.into()),
            Event::Text(text)
            | Event::Html(text)
            | Event::InlineHtml(text)
            | Event::InlineMath(text)
            | Event::DisplayMath(text)
            | Event::FootnoteReference(text) => Node::Text(text.into_string()),
        });
    }
    nodes
}

fn leaf(kind: &'static str, children: Vec<Node>) -> Node {
    Node::Element(Element {
        kind,
        children,
        ..Element::default()
    })
}

fn element(tag: Tag<'_>) -> Element {
    let mut element = Element::default();
    element.kind = match tag {
        Tag::Paragraph | Tag::HtmlBlock => "paragraph",
        Tag::Heading { .. } => "heading",
        Tag::BlockQuote(_) => "quote",
        Tag::CodeBlock(_) => "code_block",
        Tag::List(None) => "list",
        Tag::List(start) => {
            element.start = start;
            "numbered_list"
        }
        Tag::Item => "item",
        Tag::Table(_) => "table",
        Tag::TableHead => "head_row",
        Tag::TableRow => "row",
        Tag::TableCell => "cell",
        Tag::Emphasis => "emphasis",
        Tag::Strong => "strong",
        Tag::Strikethrough => "struck",
        // An image is only linked to: fetching it would send whatever the model wrote into its address.
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
            let url = Url::parse(&dest_url).ok();
            element.href = url
                .filter(|url| SCHEMES.contains(&url.scheme()))
                .map(String::from);
            "link"
        }
        _ => "text",
    };
    element
}
