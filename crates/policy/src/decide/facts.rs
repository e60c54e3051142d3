//! What is known of a call beyond its name and arguments.

use serde::{Deserialize, Serialize};

use crate::Labels;

/// Gathered where a call comes in, and stored whole with it, so that every later decision sees
/// the same. Its serialised form is part of the store's format: add fields, and never rename one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// The coding agent or MCP client that made the call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// The host's own id for the conversation, or a hosted session's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conversation: Option<String>,
    /// The working folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// The folder in which the conversation began, which gives the project. The default is `folder`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_folder: Option<String>,
    /// Further tools that the call must also pass as, such as `edit_file` for a patch that deletes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<HostTarget>,
    /// What whoever approves must know, and cannot see in the call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caution: Option<String>,
    /// What the call reaches, where the policy looks at that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub survey: Option<crate::Survey>,
    /// What of the gate the call may be aimed at, where the guard cannot tell. Such a call asks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guard_doubt: Option<String>,
    /// The preview's result as JSON text. It is taken afresh for each decision, and so is not kept.
    #[serde(skip)]
    pub preview: Option<String>,
    /// The joined machine that made the call and took its survey. Only that machine's server sets this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<String>,
    /// What the tool's server claims of it, for a policy that has no list of that server's tools.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hints: Option<crate::Hints>,
    /// The person's own file asks too, so no rule of the team's answers alone.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub own_ask: bool,
    /// What the conversation had read when the call was made.
    #[serde(skip_serializing_if = "Labels::is_empty")]
    pub flow: Labels,
    /// What its result was taken to hold. No decision reads this: it tells `replay` where a label came from.
    #[serde(skip_serializing_if = "Labels::is_empty")]
    pub returned: Labels,
}

/// A tool that a coding agent's hook sees.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostTarget {
    /// `None` for one of the host's own tools.
    pub server: Option<String>,
    pub tool: String,
    /// The call only goes by this name too, and does nothing more under it.
    pub is_alias: bool,
}

impl Default for &Facts {
    fn default() -> Self {
        static NONE: std::sync::LazyLock<Facts> = std::sync::LazyLock::new(Facts::default);
        &NONE
    }
}
