//! Step 2: what a tool does, and whose word is believed.

use std::sync::Arc;

use askfirst_effects::Effect;

use super::admit::Reads;
use crate::model::declaration::{Declaration, Does, Inspector, Language, method_effect};
use crate::pattern::Item;
use crate::{CustomTool, Hints, Labels, Origin, Place, Reason};

#[derive(Debug)]
pub(crate) struct Behaviour {
    pub word: Word,
    /// Where `confirm_when_args` makes a call without arguments a read.
    pub without_arguments: Option<Word>,
    pub belief: Belief,
    pub outside: Option<Arc<Reason>>,
    pub repeatable: Option<bool>,
    pub memory: Option<Place>,
    /// A tool of its server saves notes.
    pub has_notes: bool,
    /// `None` where nothing is said.
    pub returns: Option<Labels>,
    /// Where the operator says `read` of a tool that its server calls destructive.
    pub disputed: Option<Place>,
}

#[derive(Debug)]
pub(crate) struct Word {
    pub does: Option<Does>,
    pub by_operator: bool,
    pub reason: Arc<Reason>,
}

/// How far a custom tool's declaration is believed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Belief {
    Whole,
    AtLeast(Effect),
    DangerOnly,
}

/// All that is said about one MCP tool.
pub(crate) struct Claims<'a> {
    /// From each entry's `behaviour`, the workspace's first.
    pub declarations: Vec<&'a Item<Declaration>>,
    pub reads: Vec<Reads<'a>>,
    pub hints: Hints,
    pub trusted: bool,
    pub has_notes: bool,
    pub returns: Option<Labels>,
    pub server_at: &'a Place,
}

impl Belief {
    pub fn apply(self, claimed: Option<Effect>) -> Option<Effect> {
        match self {
            Self::Whole => claimed,
            Self::AtLeast(floor) => claimed.max(Some(floor)),
            Self::DangerOnly => claimed.filter(|effect| *effect >= Effect::Destroy),
        }
    }
}

impl Word {
    fn hinted(does: Option<Effect>, at: &Place, text: &str) -> Self {
        Self {
            does: does.map(Does::Always),
            by_operator: false,
            reason: Reason::note(at, text).into(),
        }
    }

    fn declared(does: Option<Does>, at: &Place) -> Self {
        let text = match &does {
            Some(Does::Always(effect)) => format!("it is declared to {}", effect.as_str()),
            Some(Does::Inspected(inspector)) => {
                format!("it is judged by its `{}` argument", inspector.argument)
            }
            None => "nothing declares what it does".into(),
        };
        Self {
            by_operator: does.is_some(),
            does,
            reason: Reason::note(at, text).into(),
        }
    }

    pub fn inspector(&self) -> Option<&Inspector> {
        match &self.does {
            Some(Does::Inspected(inspector)) => Some(inspector),
            _ => None,
        }
    }

    fn is_method(&self) -> bool {
        self.inspector()
            .is_some_and(|i| i.language == Language::Method)
    }
}

impl Behaviour {
    pub fn word(&self, has_arguments: bool) -> &Word {
        let bare = self.without_arguments.as_ref().filter(|_| !has_arguments);
        bare.unwrap_or(&self.word)
    }

    /// A declaration that is believed whole.
    pub fn declared(declaration: &Declaration) -> Self {
        let word = Word::declared(declaration.does.clone(), &declaration.at);
        let outside = declaration.outside.unwrap_or(word.is_method());
        Self {
            word,
            without_arguments: None,
            belief: Belief::Whole,
            outside: outside.then(|| reaches_outside(&declaration.at)),
            repeatable: declaration.repeatable,
            memory: declaration.memory.then(|| declaration.at.clone()),
            has_notes: false,
            returns: declaration.returns,
            disputed: None,
        }
    }

    pub fn of_custom_tool(tool: &CustomTool) -> Self {
        let Declaration { at, outside, .. } = &tool.declaration;
        let mut behaviour = Self::declared(&tool.declaration);
        if tool.http.is_some() && (outside.is_none() || tool.origin != Origin::Manual) {
            behaviour.outside = Some(reaches_outside(at));
        }
        let (belief, caveat) = match (tool.origin, &tool.method) {
            (Origin::Manual, _) => return behaviour,
            (Origin::Ai, Some(method)) => (
                Belief::AtLeast(method_effect(method)),
                format!("a model wrote it, so it counts as no safer than {method}"),
            ),
            _ => (
                Belief::DangerOnly,
                "no person has saved it, so it is believed only about danger".into(),
            ),
        };
        let text = format!("{}; {caveat}", behaviour.word.reason.text);
        behaviour.word.reason = Reason::note(at, text).into();
        behaviour.repeatable = behaviour.repeatable.filter(|repeatable| !repeatable);
        let by_default = Labels::new(behaviour.outside.is_some(), false);
        behaviour.returns = behaviour.returns.map(|said| said | by_default);
        Self {
            belief,
            ..behaviour
        }
    }

    pub fn of_server_tool(claims: &Claims) -> Self {
        let declarations = || claims.declarations.iter().map(|item| &item.value);
        let word = claims.word(true);
        let given = declarations()
            .filter_map(|d| Some((d.outside?, &d.at)))
            .max_by_key(|(on, _)| *on);
        let outside = match given {
            Some((outside, at)) => outside.then(|| reaches_outside(at)),
            None if word.is_method() => Some(reaches_outside(&word.reason.at)),
            None => (claims.hints.open_world == Some(true)).then(|| {
                Reason::note(claims.server_at, "its server says that it reaches outside").into()
            }),
        };
        let hinted = claims
            .hints
            .idempotent
            .filter(|repeatable| claims.trusted || !repeatable);
        let said_read = declarations().find(|d| matches!(d.does, Some(Does::Always(Effect::Read))));
        let said_read = said_read
            .map(|d| &d.at)
            .or(claims.reads.first().map(|reads| reads.at));
        Self {
            word,
            without_arguments: (claims
                .reads
                .iter()
                .any(|reads| reads.only_without_arguments))
            .then(|| claims.word(false)),
            belief: Belief::Whole,
            outside,
            repeatable: declarations().filter_map(|d| d.repeatable).min().or(hinted),
            memory: declarations().find(|d| d.memory).map(|d| d.at.clone()),
            has_notes: claims.has_notes,
            returns: claims.returns,
            disputed: said_read
                .filter(|_| claims.hints.destructive == Some(true))
                .cloned(),
        }
    }
}

impl Claims<'_> {
    fn word(&self, has_arguments: bool) -> Word {
        let destructive = self.hints.destructive == Some(true);
        let weigh = |does: &Does, exact: bool, at: &Place| match does {
            Does::Always(Effect::Read | Effect::Write) if destructive && !exact => Word::hinted(
                Some(Effect::Destroy),
                at,
                "its server says that it is destructive, which outweighs a pattern",
            ),
            _ => Word::declared(Some(does.clone()), at),
        };
        // Where both entries speak, the riskier word stands; between equals, the workspace's.
        let declared = (self.declarations.iter().rev())
            .filter_map(|item| {
                Some(weigh(
                    item.value.does.as_ref()?,
                    item.pattern.is_exact(),
                    &item.at,
                ))
            })
            .max_by_key(|word| match word.does {
                Some(Does::Always(effect)) => (effect, false),
                _ => (Effect::Write, true),
            });
        let reads = (self.reads.iter())
            .filter(|reads| !(reads.only_without_arguments && has_arguments))
            .max_by_key(|reads| reads.exact);
        let read = || reads.map(|reads| weigh(&Does::Always(Effect::Read), reads.exact, reads.at));
        declared.or_else(read).unwrap_or_else(|| {
            let (does, text) = match (self.hints.read_only, self.trusted) {
                _ if destructive => (
                    Some(Effect::Destroy),
                    "its server says that it is destructive",
                ),
                (Some(true), true) => (
                    Some(Effect::Read),
                    "its server, which is trusted, says that it only reads",
                ),
                (Some(false), true) => (
                    Some(Effect::Write),
                    "its server, which is trusted, says that it writes",
                ),
                (Some(true), false) => (
                    None,
                    "its server says that it only reads, but does not have `trust: true`",
                ),
                _ => (None, "nothing declares what it does"),
            };
            Word::hinted(does, self.server_at, text)
        })
    }
}

fn reaches_outside(at: &Place) -> Arc<Reason> {
    Reason::note(at, "it reaches outside").into()
}
