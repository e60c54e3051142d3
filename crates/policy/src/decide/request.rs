//! What is asked.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Facts, Labels};

#[derive(Debug, Clone, Copy, Default)]
pub struct Request<'a> {
    /// The name that the agent sees.
    pub tool: &'a str,
    /// JSON text, or empty. It is parsed only if an inspector or a rule needs it.
    pub arguments: &'a str,
    pub agent: Option<&'a str>,
    pub caller: Option<&'a str>,
    pub roles: &'a [String],
    pub no_approver: bool,
    pub tainted: bool,
    pub direct: bool,
    pub facts: &'a Facts,
}

/// A request as `askfirst decide` reads it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `tool`")]
pub struct Query {
    pub tool: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caller: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roles: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_approver: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tainted: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direct: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// What the conversation has read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flow: Option<Labels>,
    /// What the preview is supposed to give.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview: Option<Box<RawValue>>,
    /// These three let an entry of `tests` be sent as it is.
    #[serde(skip_serializing)]
    pub name: Option<IgnoredAny>,
    #[serde(skip_serializing)]
    pub expect: Option<IgnoredAny>,
    #[serde(skip_serializing)]
    pub category: Option<IgnoredAny>,
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("the policy has no agent named `{0}`")]
pub struct UnknownAgent(pub String);

impl<'a> Request<'a> {
    pub(crate) fn with_facts(self, facts: &'a Facts) -> Self {
        Self { facts, ..self }
    }

    pub(crate) fn has_arguments(&self) -> bool {
        let text = self.arguments.trim_ascii();
        let inside = text.strip_prefix('{').and_then(|t| t.strip_suffix('}'));
        !(text.is_empty() || text == "null" || inside.is_some_and(|t| t.trim_ascii().is_empty()))
    }
}

impl Query {
    pub fn request(&self) -> Request<'_> {
        Request {
            tool: &self.tool,
            arguments: self.arguments.as_deref().map_or("", RawValue::get),
            agent: self.agent.as_deref(),
            caller: self.caller.as_deref(),
            roles: self.roles.as_deref().unwrap_or_default(),
            no_approver: self.no_approver == Some(true),
            tainted: self.tainted == Some(true),
            direct: self.direct == Some(true),
            facts: Default::default(),
        }
    }
}
