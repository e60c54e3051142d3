//! What is answered.

use std::sync::Arc;
use std::time::Duration;

use askfirst_effects::Effect;
use askfirst_effects::shell::Command;
use serde::{Deserialize, Serialize};

use super::flow::is_flow_key;
use super::reason::Answerer;
use super::terms::Terms;
use crate::preset::{Grave, Open};
use crate::{ApproveRule, Approvers, Confirm, Labels, Pattern, Place, Reason, Verdict};

pub(crate) const MEMORY_GUARD: &str = "memory";
pub(crate) const GATE_GUARD: &str = "guard";
const UNSAVED: &str = "coding:unsaved";
const SENSITIVE: [&str; 3] = ["coding:forced", "coding:secret", "coding:privileged"];

/// Serialises as the answer of `askfirst decide --json`.
#[derive(Debug, Clone, Serialize)]
pub struct Decision {
    /// After step 5, with grants and `max` left out of account.
    pub decision: Verdict,
    pub listed: bool,
    pub category: Option<Category>,
    pub does: Option<Effect>,
    pub outside: Option<bool>,
    pub because: Vec<Arc<Reason>>,
    /// The labels that its result gives the conversation.
    #[serde(skip_serializing_if = "Labels::is_empty")]
    pub returns: Labels,
    /// What it saves takes the conversation's labels along.
    #[serde(skip)]
    pub saves_note: bool,
    /// Its server has a tool that saves notes, so its result may hold some.
    #[serde(skip)]
    pub has_notes: bool,
    /// What decided an inspector's judgement.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    /// The project's files and folders that the call overwrites, moves or removes, as absolute paths.
    /// Whoever lets it run must save them first, or else call [`Decision::ask_because`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub save_first: Vec<String>,
    /// Before step 5.
    #[serde(skip)]
    pub verdict: Verdict,
    /// `None` where the tool is not listed.
    #[serde(skip)]
    pub target: Option<Target>,
    #[serde(skip)]
    pub repeatable: Option<bool>,
    /// `None` without a SQL inspector, or where the text did not parse.
    #[serde(skip)]
    pub sql_verbs: Option<Vec<String>>,
    /// `None` without a shell inspector, or where the text did not parse.
    #[serde(skip)]
    pub commands: Option<Vec<Command>>,
    #[serde(skip)]
    pub(crate) open: Open,
    #[serde(skip)]
    pub(crate) grave: Grave,
    #[serde(skip)]
    pub confirm: Option<Arc<Confirm>>,
    /// A rule reads the preview, so the call must be decided again with `Facts::preview`.
    #[serde(skip)]
    pub reads_preview: bool,
    #[serde(skip)]
    pub(crate) terms: Terms,
    /// The rules that answer this ask, those without a `max` first.
    #[serde(skip)]
    pub approve_rules: Vec<Arc<ApproveRule>>,
    /// The same for each further target that asks.
    #[serde(skip)]
    pub(crate) further_rules: Vec<Vec<Arc<ApproveRule>>>,
    /// Whether the request or the agent says that nobody can answer.
    #[serde(skip)]
    pub no_approver: bool,
    /// The last line of `because` if the ask is left to a person who is not there.
    #[serde(skip)]
    pub(crate) nobody: Option<Arc<Reason>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    ReadOnly,
    Undeclared,
    OpenWorld,
    Destructive,
    Unknown,
}

/// What runs a call. Each name is the tool's own, without a prefix.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Target {
    Server {
        server: Arc<str>,
        tool: Arc<str>,
    },
    Custom(Arc<str>),
    /// A coding agent's own tool.
    Host(Arc<str>),
    /// A tool of hosted sessions, which no other door offers.
    BuiltIn(BuiltIn),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BuiltIn {
    Remember,
    Recall,
    SpawnSubtask,
    Delegate,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// The argument that holds it.
    pub argument: String,
    /// The statement, command or value, as written; empty where the argument could not be read.
    pub text: String,
    pub why: String,
}

impl Decision {
    /// Each reason for asking, with its stable `key`.
    pub fn asks(&self) -> impl Iterator<Item = &Arc<Reason>> {
        self.because
            .iter()
            .filter(|r| r.answer == Some(Verdict::Ask))
    }

    /// Every `approvers` that must be met.
    pub fn approvers(&self) -> impl Iterator<Item = &Approvers> {
        let named = self.asks().filter_map(|reason| reason.approvers.as_deref());
        let by_default = self.terms.approvers.iter().map(|it| &**it);
        named.chain(by_default.filter(|_| self.verdict == Verdict::Ask))
    }

    /// How long the call may wait, where a rule says so.
    pub fn expires(&self) -> Option<Duration> {
        self.terms.own_expires
    }

    /// Whether an approve rule of the workspace, or else of the agent, could answer every reason for asking.
    pub fn rule_may_answer(&self, of_workspace: bool) -> bool {
        let rank = Answerer::of_rule(of_workspace);
        self.asks().all(|reason| reason.answerer <= rank) && !self.asks_by_flow()
    }

    /// For each target that asks, the rules that answer it. One of each set must have a use left.
    pub fn rule_sets(&self) -> impl Iterator<Item = &[Arc<ApproveRule>]> {
        std::iter::once(&self.approve_rules)
            .chain(&self.further_rules)
            .map(Vec::as_slice)
    }

    /// Whether only rows such as `default` ask, and nothing that speaks of this tool.
    pub fn asks_only_by_category(&self) -> bool {
        self.asks().all(|reason| reason.key.starts_with("row:"))
    }

    /// Whether it may be aimed at the gate itself. No grant answers that.
    pub fn gate_guard(&self) -> bool {
        self.asks().any(|reason| reason.key == GATE_GUARD)
    }

    /// Whether it asks for what the conversation has read.
    pub fn asks_by_flow(&self) -> bool {
        self.asks().any(|reason| is_flow_key(&reason.key))
    }

    pub fn memory_guard(&self) -> bool {
        self.asks().any(|reason| reason.key == MEMORY_GUARD)
    }

    /// Whether it asks about a forced call, a secret or `sudo`, for which no pattern should be proposed.
    pub fn is_sensitive(&self) -> bool {
        let is_sensitive = |key: &str| SENSITIVE.iter().any(|end| key.ends_with(end));
        self.asks().any(|reason| is_sensitive(&reason.key))
    }

    /// Makes it an ask that no approve rule answers, since its files cannot be saved. A denial stands.
    pub fn ask_because(mut self, cause: &str) -> Self {
        if self.verdict == Verdict::Deny {
            return self;
        }
        self.take_answer();
        let reason = Reason::says(Verdict::Ask, &Place::built_in(), UNSAVED, cause);
        self.because.push(reason.for_people().into());
        self.verdict = Verdict::Ask;
        self.save_first.clear();
        self.clear_rules();
        self.leave_to_a_person();
        self
    }

    /// The decision as it stands once every approve rule has used up its `max`.
    pub fn without_approve_rules(mut self) -> Self {
        if !self.approve_rules.is_empty() {
            self.clear_rules();
            self.because.pop();
            self.leave_to_a_person();
        }
        self
    }

    /// Whether a loosening `command` pattern, such as a grant's, covers this shell line.
    pub fn covered_by(&self, pattern: &Pattern) -> bool {
        let fits = |text: &str| pattern.matches(text);
        self.grave.are_named(|name| fits(name).then_some(pattern))
            && (covers(self.commands.as_deref(), self.does, fits)
                || (self.only_preset_asks() && self.open.is_covered(fits)))
    }

    /// For each thing that the preset asks about, the outermost command by which a pattern may name it.
    pub fn asking_commands(&self) -> impl Iterator<Item = Option<&str>> {
        self.open
            .0
            .iter()
            .map(|names| names.first().map(String::as_str))
    }

    pub fn only_preset_asks(&self) -> bool {
        self.asks().all(|reason| reason.key.starts_with("coding:"))
    }

    /// Why the call is denied or waits, in words fit for the agent: they name no file and no way to approve.
    pub fn reason_for_agent(&self) -> String {
        if !self.listed {
            return "there is no such tool".into();
        }
        let deciding = self
            .because
            .iter()
            .filter(|r| r.answer == Some(self.decision));
        let words: Vec<_> = deciding
            .map(|r| r.told.as_ref().unwrap_or(&r.text).as_str())
            .collect();
        words.join("; ")
    }

    pub(crate) fn unlisted(reason: Arc<Reason>) -> Self {
        Self {
            listed: false,
            ..Self::new(Verdict::Deny, vec![reason])
        }
    }

    pub(crate) fn new(verdict: Verdict, because: Vec<Arc<Reason>>) -> Self {
        Self {
            decision: verdict,
            listed: true,
            category: None,
            does: None,
            outside: None,
            because,
            returns: Labels::NONE,
            saves_note: false,
            has_notes: false,
            part: None,
            save_first: Vec::new(),
            verdict,
            target: None,
            repeatable: None,
            sql_verbs: None,
            commands: None,
            open: Open::default(),
            grave: Grave::default(),
            confirm: None,
            reads_preview: false,
            terms: Terms::default(),
            approve_rules: Vec::new(),
            further_rules: Vec::new(),
            no_approver: false,
            nobody: None,
        }
    }

    pub(crate) fn clear_rules(&mut self) {
        self.approve_rules.clear();
        self.further_rules.clear();
    }

    pub(crate) fn leave_to_a_person(&mut self) {
        self.decision = self.nobody.as_ref().map_or(Verdict::Ask, |_| Verdict::Deny);
        self.because.extend(self.nobody.clone());
    }
}

/// Only local reads may ride along with the commands that `fits` names, and it must name at least one.
pub(crate) fn covers(
    commands: Option<&[Command]>,
    does: Option<Effect>,
    fits: impl Fn(&str) -> bool,
) -> bool {
    let commands = commands.unwrap_or_default();
    let named = |command: &Command| command.resolved && command.plain && fits(&command.text);
    let harmless = |command: &Command| command.effect == Effect::Read && !command.outside;
    commands.iter().any(named)
        && commands
            .iter()
            .all(|command| harmless(command) || named(command))
        && commands.iter().map(|command| command.effect).max() >= does
}

impl Category {
    pub(crate) fn of(does: Option<Effect>, outside: bool) -> Self {
        match does {
            Some(Effect::Unknown) => Self::Unknown,
            Some(Effect::Destroy) => Self::Destructive,
            _ if outside => Self::OpenWorld,
            Some(Effect::Read) => Self::ReadOnly,
            _ => Self::Undeclared,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::ReadOnly => "read_only",
            Self::Undeclared => "undeclared",
            Self::OpenWorld => "open_world",
            Self::Destructive => "destructive",
            Self::Unknown => "unknown",
        }
    }
}

impl Target {
    pub(crate) fn served(server: &str, tool: &str) -> Self {
        Self::Server {
            server: server.into(),
            tool: tool.into(),
        }
    }

    pub fn server(&self) -> Option<&str> {
        match self {
            Self::Server { server, .. } => Some(server),
            Self::Host(_) => Some(super::host::HOST),
            Self::Custom(_) | Self::BuiltIn(_) => None,
        }
    }

    pub fn tool(&self) -> &str {
        match self {
            Self::Server { tool, .. } | Self::Custom(tool) | Self::Host(tool) => tool,
            Self::BuiltIn(tool) => tool.name(),
        }
    }
}

impl BuiltIn {
    pub fn name(self) -> &'static str {
        match self {
            Self::Remember => "remember",
            Self::Recall => "recall",
            Self::SpawnSubtask => "spawn_subtask",
            Self::Delegate => "delegate",
        }
    }
}
