//! Who must agree to a call, who has, and who or what decided it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Millis;

/// Who must agree. Where a call has several of these, each must be met, and one vote may count for several.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Approvers {
    /// Any one of them will do; none means anyone.
    pub roles: Vec<String>,
    pub count: u32,
    pub not_requester: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vote {
    pub name: String,
    /// Absent where the name is the id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub person_id: Option<String>,
    pub roles: Vec<String>,
    pub via: Via,
    /// The Slack user who clicked for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slack_user: Option<String>,
    pub at: Millis,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    /// Direct access to the store. It could give itself any role, so it has them all; but it is one voter.
    Store,
    /// One of the store's people, who signed in or showed a key.
    Server,
    /// Someone for whom a program that embeds the gate answers.
    Program,
    /// The MCP client's own prompt, which does not prove that a person saw it.
    Client,
}

/// Stored and logged as `policy`, `rule:NAME`, `grant:ID`, `client` or `person:NAME`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Decider {
    Policy,
    Rule(String),
    Grant(String),
    Client,
    Person(String),
}

impl Vote {
    pub fn person_id(&self) -> &str {
        self.person_id.as_deref().unwrap_or(&self.name)
    }

    pub fn decider(&self) -> Decider {
        match self.via {
            Via::Client => Decider::Client,
            Via::Store | Via::Server | Via::Program => Decider::Person(self.name.clone()),
        }
    }
}

impl fmt::Display for Decider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Policy => f.write_str("policy"),
            Self::Rule(name) => write!(f, "rule:{name}"),
            Self::Grant(id) => write!(f, "grant:{id}"),
            Self::Client => f.write_str("client"),
            Self::Person(name) => write!(f, "person:{name}"),
        }
    }
}

impl From<Decider> for String {
    fn from(decider: Decider) -> Self {
        decider.to_string()
    }
}

impl TryFrom<String> for Decider {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.split_once(':').unwrap_or((&text, "")) {
            ("policy", _) => Ok(Self::Policy),
            ("rule", name) => Ok(Self::Rule(name.to_owned())),
            ("grant", id) => Ok(Self::Grant(id.to_owned())),
            ("client", _) => Ok(Self::Client),
            ("person", name) => Ok(Self::Person(name.to_owned())),
            _ => Err(format!("{text:?} is no decider")),
        }
    }
}
