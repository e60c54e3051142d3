//! A server's entry: which of its tools are admitted, and its own gate on each.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::declaration::Declaration;
use crate::file::expand::Reader;
use crate::file::{Kind, Node};
use crate::pattern::{Item, Patterns};
use crate::{Finding, Labels, Pattern, Place, Placed};

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub at: Place,
    pub prefix: Option<String>,
    pub trust: Option<bool>,
    /// For its resources, and the tools that do not say.
    pub returns: Option<Labels>,
    pub denied_on: Option<Vec<String>>,
    pub behaviour: Patterns<Declaration>,
    /// One of its tools is declared to save to memory.
    pub has_notes: bool,
    pub tools: Option<Placed<Tools>>,
    pub deny: Patterns,
}

#[derive(Debug, Clone)]
pub(crate) enum Tools {
    List {
        named: IndexMap<String, Listed>,
        matched: Vec<Item<Listed>>,
    },
    Map(Box<ToolLists>),
}

#[derive(Debug, Clone)]
pub(crate) struct Listed {
    pub at: Place,
    pub read_only: bool,
    pub roles: Option<Placed<Vec<String>>>,
    pub direct: bool,
    pub description: Option<String>,
    pub confirm: Option<Asks>,
}

#[derive(Debug, Clone)]
pub(crate) struct ToolLists {
    pub allow: Option<Patterns>,
    pub hidden: Patterns,
    pub confirm: Patterns,
    pub confirm_when_args: Patterns,
    pub read_only: Patterns,
    pub direct: Patterns,
}

/// A `confirm` key that is `true` or an object.
#[derive(Debug, Clone)]
pub(crate) struct Asks {
    pub at: Place,
    pub card: Option<Confirm>,
    pub approvers: Option<Arc<Approvers>>,
}

/// How the card of a call looks.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confirm {
    /// In a decision, the name that the agent sees.
    pub preview: Option<String>,
    pub preview_args: PreviewArgs,
    pub template: Option<String>,
    pub button: Option<String>,
    pub ignore: Vec<String>,
    /// In a decision: an agent's entry gave it, which a developer may write.
    #[serde(skip)]
    pub of_agent: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PreviewArgs {
    #[default]
    Ids,
    All,
}

/// Who must agree.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Approvers {
    /// Each needs one of these; empty where no role is named.
    pub roles: Vec<String>,
    pub count: u32,
    pub not_requester: bool,
}

impl Entry {
    pub fn read(node: &Node, reader: &mut Reader) -> Self {
        let behaviour = node.by_pattern("behaviour", |n| Declaration::read(n, None, reader));
        Self {
            at: node.at.clone(),
            prefix: node.text("prefix"),
            trust: node.flag("trust"),
            returns: Labels::read(node, "returns"),
            denied_on: node.texts("denied_on"),
            has_notes: behaviour.iter().any(|item| item.value.memory),
            behaviour,
            tools: node.get("tools").map(|tools| Placed {
                at: tools.at.clone(),
                value: match &tools.kind {
                    Kind::List(items) => list(items, reader),
                    _ => Tools::Map(Box::new(ToolLists::read(tools))),
                },
            }),
            deny: node.patterns("deny"),
        }
    }

    /// The first declaration that fits and says so, or else the server's own word.
    pub fn returns_of(&self, tool: &str) -> Option<Labels> {
        let mut declarations = self.behaviour.fitting(tool);
        let declared = declarations.find_map(|item| item.value.returns);
        declared.or(self.returns)
    }

    /// The entries of the list form.
    pub fn listed(&self) -> Vec<&Listed> {
        match self.tools.as_deref() {
            Some(Tools::List { named, matched }) => named
                .values()
                .chain(matched.iter().map(|item| &item.value))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Every name and pattern in it.
    pub fn patterns(&self) -> Vec<(Pattern, &Place)> {
        let mut all: Vec<_> = self.deny.placed().chain(self.behaviour.placed()).collect();
        let mut names = Vec::new();
        match self.tools.as_deref() {
            Some(Tools::List { named, matched }) => {
                names.extend(
                    named
                        .iter()
                        .map(|(name, tool)| (Pattern::new(name), &tool.at)),
                );
                all.extend(matched.iter().map(|item| (&item.pattern, &item.at)));
            }
            Some(Tools::Map(lists)) => {
                let others = lists.allow.iter().chain([&lists.direct]);
                let ranked = lists.ranked().map(|(_, list)| list);
                all.extend(ranked.into_iter().chain(others).flat_map(Patterns::placed));
            }
            None => {}
        }
        names.extend(all.into_iter().map(|(pattern, at)| (pattern.clone(), at)));
        names
    }
}

impl ToolLists {
    fn read(node: &Node) -> Self {
        Self {
            allow: node.get("allow").map(|_| node.patterns("allow")),
            hidden: node.patterns("hidden"),
            confirm: node.patterns("confirm"),
            confirm_when_args: node.patterns("confirm_when_args"),
            read_only: node.patterns("read_only"),
            direct: node.patterns("direct"),
        }
    }

    /// The lists of which the first that fits decides.
    pub fn ranked(&self) -> [(&'static str, &Patterns); 4] {
        [
            ("hidden", &self.hidden),
            ("confirm", &self.confirm),
            ("confirm_when_args", &self.confirm_when_args),
            ("read_only", &self.read_only),
        ]
    }
}

impl Asks {
    pub fn read(tool: &Node, reader: &mut Reader) -> Option<Self> {
        let node = tool
            .get("confirm")
            .filter(|_| tool.flag("confirm") != Some(false))?;
        for pointer in node
            .items_of("ignore")
            .iter()
            .filter(|p| !p.as_str().starts_with('/'))
        {
            let message = "an entry of `ignore` must be a JSON pointer";
            let finding = Finding::error("value.invalid", &pointer.at, message);
            reader.report(finding.fix(format!("write /{}", pointer.as_str())));
        }
        let card = matches!(node.kind, Kind::Map(_)).then(|| Confirm {
            preview: node.text("preview"),
            preview_args: match node.is("preview_args", "all") {
                true => PreviewArgs::All,
                false => PreviewArgs::Ids,
            },
            template: node.text("template"),
            button: node.text("button"),
            ignore: node.texts("ignore").unwrap_or_default(),
            of_agent: false,
        });
        Some(Self {
            at: node.at.clone(),
            card,
            approvers: Approvers::read(node),
        })
    }
}

impl Approvers {
    pub(crate) fn read(holder: &Node) -> Option<Arc<Self>> {
        let node = holder.get("approvers")?;
        Some(Arc::new(Self {
            roles: node.texts("roles").unwrap_or_default(),
            count: node.number("count").unwrap_or(1),
            not_requester: node.on("not_requester"),
        }))
    }
}

impl std::fmt::Display for Approvers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let who = if self.roles.is_empty() {
            "any approver".into()
        } else {
            self.roles.join(" or ")
        };
        write!(
            f,
            "{} of {who}{}",
            self.count,
            if self.not_requester {
                ", not the requester"
            } else {
                ""
            }
        )
    }
}

pub(crate) fn roles(holder: &Node) -> Option<Placed<Vec<String>>> {
    Some(Placed {
        value: holder.texts("roles")?,
        at: holder.get("roles")?.at.clone(),
    })
}

fn list(items: &[Node], reader: &mut Reader) -> Tools {
    let (mut named, mut matched) = (IndexMap::new(), Vec::new());
    for node in items {
        let (key, is_name) = match (node.get("name"), node.get("match")) {
            (Some(name), None) => (name, true),
            (None, Some(pattern)) => (pattern, false),
            _ => {
                let message = "an entry of `tools` needs either `name` or `match`";
                reader.report(Finding::error("key.missing", &node.at, message));
                continue;
            }
        };
        let value = Listed {
            at: key.value_at.clone(),
            read_only: node.on("read_only"),
            roles: roles(node),
            direct: node.on("direct"),
            description: node.text("description"),
            confirm: Asks::read(node, reader),
        };
        let (text, at) = (key.as_str(), value.at.clone());
        if !is_name {
            let pattern = Pattern::new(text);
            matched.push(Item { pattern, at, value });
        } else if named.insert(text.to_owned(), value).is_some() {
            let finding = Finding::error("key.duplicate", &at, format!("`{text}` is named twice"));
            reader.report(finding.fix("merge the two entries"));
        }
    }
    Tools::List { named, matched }
}
