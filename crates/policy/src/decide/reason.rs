//! One statement of the policy, as it bears on a call.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Approvers, Place};

/// Ordered by strictness.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Allow,
    Ask,
    Deny,
}

#[derive(Debug, Clone, Serialize)]
pub struct Reason {
    pub at: Place,
    pub text: String,
    /// `None` for a line that only explains.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Verdict>,
    /// The same for the same statement wherever it moves in the file; empty for a line that only explains.
    #[serde(skip)]
    pub key: String,
    #[serde(skip)]
    pub approvers: Option<Arc<Approvers>>,
    #[serde(skip)]
    pub(crate) expires: Option<Duration>,
    /// A rule's own words for the agent.
    #[serde(skip)]
    pub(crate) told: Option<String>,
    #[serde(skip)]
    pub(crate) answerer: Answerer,
}

/// Who may answer an ask besides a person, from most to fewest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Answerer {
    Rules,
    WorkspaceRules,
    Nothing,
}

impl Answerer {
    /// The strictest kind of ask that an approve rule answers.
    pub fn of_rule(of_workspace: bool) -> Self {
        if of_workspace {
            Self::WorkspaceRules
        } else {
            Self::Rules
        }
    }
}

impl Verdict {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Ask => "ask",
            Self::Deny => "deny",
        }
    }

    pub(crate) fn from_word(word: &str) -> Self {
        match word {
            "allow" => Self::Allow,
            "ask" => Self::Ask,
            _ => Self::Deny,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Reason {
    pub(crate) fn note(at: &Place, text: impl Into<String>) -> Self {
        Self {
            at: at.clone(),
            text: text.into(),
            answer: None,
            key: String::new(),
            approvers: None,
            expires: None,
            told: None,
            answerer: Answerer::Rules,
        }
    }

    pub(crate) fn says(
        answer: Verdict,
        at: &Place,
        key: impl Into<String>,
        text: impl Into<String>,
    ) -> Self {
        Self {
            answer: Some(answer),
            key: key.into(),
            ..Self::note(at, text)
        }
    }

    /// Whether it is a rule or a `confirm` of the workspace, which no developer can write.
    pub(crate) fn is_of_workspace(&self) -> bool {
        self.key.starts_with("workspace:")
    }

    /// Its text, and where it is written.
    pub(crate) fn cited(&self) -> String {
        format!("{} ({})", self.text, self.at)
    }

    pub(crate) fn tightens(&self) -> bool {
        self.answer > Some(Verdict::Allow)
    }

    pub(crate) fn for_people(mut self) -> Self {
        self.answerer = Answerer::Nothing;
        self
    }
}
