//! The rules of one layer. Those of an unpacked policy are read when a call first needs them.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::layer::{Layer, Rule, Then};
use crate::decide::plan::Names;
use crate::file::Node;
use crate::file::expand::Reader;
use crate::{Pattern, Place, Reason, Verdict};

#[derive(Debug, Clone, Default)]
pub(crate) struct Rules(Vec<Slot>);

#[derive(Debug, Clone)]
enum Slot {
    Read(Arc<Rule>),
    Packed(PackedRule, Place, OnceLock<Arc<Rule>>),
}

/// One of the workspace's rules.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct PackedRule {
    tools: Option<Vec<Pattern>>,
    #[serde(with = "serde_bytes")]
    node: Vec<u8>,
}

impl PackedRule {
    pub fn of(node: &Node) -> Option<Self> {
        Some(Self {
            tools: node
                .texts("tool")
                .map(|it| it.into_iter().map(Pattern::new).collect()),
            node: node.pack()?,
        })
    }

    /// It was read without fault before it was packed. Should it fail now, it denies.
    fn read(&self, whole: &Place) -> Arc<Rule> {
        let reader = &mut Reader {
            env: &|_| None,
            findings: &mut Vec::new(),
        };
        let rule =
            Node::unpack(&self.node, whole).and_then(|node| Layer::default().rule(&node, reader));
        rule.unwrap_or_else(|| {
            let text = "a rule could not be read again";
            Arc::new(Rule {
                name: "unreadable".into(),
                tools: None,
                when: None,
                commands: None,
                then: Then::Tighten,
                reason: Reason::says(Verdict::Deny, whole, "unreadable", text).into(),
                of_workspace: true,
                despite: Vec::new(),
            })
        })
    }
}

impl Rules {
    pub fn packed(rules: Vec<PackedRule>, whole: &Place) -> Self {
        let slot = |rule| Slot::Packed(rule, whole.clone(), OnceLock::new());
        Self(rules.into_iter().map(slot).collect())
    }

    /// It reads every one, which is too slow for a hook.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Rule>> + Clone {
        self.0.iter().map(Slot::rule)
    }

    /// At least those that apply to a tool.
    pub fn about<'a>(&'a self, names: &'a Names) -> impl Iterator<Item = &'a Arc<Rule>> {
        let fits = |pattern: &Pattern| names.spellings().any(|name| pattern.matches(name));
        let may_apply = move |slot: &&Slot| match slot {
            Slot::Packed(
                PackedRule {
                    tools: Some(tools), ..
                },
                ..,
            ) => tools.iter().any(fits),
            _ => true,
        };
        self.0.iter().filter(may_apply).map(Slot::rule)
    }
}

impl FromIterator<Arc<Rule>> for Rules {
    fn from_iter<I: IntoIterator<Item = Arc<Rule>>>(rules: I) -> Self {
        Self(rules.into_iter().map(Slot::Read).collect())
    }
}

impl Slot {
    fn rule(&self) -> &Arc<Rule> {
        match self {
            Self::Read(rule) => rule,
            Self::Packed(packed, whole, rule) => rule.get_or_init(|| packed.read(whole)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Policy, Request};

    #[test]
    fn a_call_reads_only_the_rules_that_can_apply() {
        let text = "presets: [coding]\nrules: [{tool: other, when: tainted, then: deny}, {tool: 'sh*', then: deny}]";
        let packed = Policy::load("f", text, &|_| None).unwrap().pack().unwrap();
        let policy = Policy::unpack(&packed, &|_| None).unwrap();
        let request = Request {
            tool: "shell",
            ..Request::default()
        };
        assert_eq!(
            policy.decide_host(None, &request).unwrap().decision,
            Verdict::Deny
        );
        let is_read = |slot: &Slot| matches!(slot, Slot::Packed(.., rule) if rule.get().is_some());
        assert_eq!(
            Vec::from_iter(policy.0.layer.rules.0.iter().map(is_read)),
            [false, true]
        );
    }
}
