//! Who has agreed to a call, and whether that is enough.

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
    pub roles: Vec<String>,
    pub via: Via,
    pub at: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    /// Direct access to the store. It could give itself any role, so it has them all; but it is one voter.
    Store,
    /// A person who signed in or showed a key.
    Server,
    /// The MCP client's own prompt, which does not prove that a person saw it.
    Client,
}

impl Approvers {
    pub fn counts(&self, vote: &Vote, requester: &str) -> bool {
        let has_role = match vote.via {
            Via::Store => true,
            Via::Server => {
                self.roles.is_empty() || self.roles.iter().any(|role| vote.roles.contains(role))
            }
            Via::Client => false,
        };
        has_role && !(self.not_requester && vote.name == requester)
    }

    /// How many more votes it needs. `votes` are by distinct people.
    pub fn missing(&self, votes: &[Vote], requester: &str) -> usize {
        (self.count as usize).saturating_sub(
            votes
                .iter()
                .filter(|vote| self.counts(vote, requester))
                .count(),
        )
    }

    pub fn all_met(all: &[Self], votes: &[Vote], requester: &str) -> bool {
        !votes.is_empty()
            && all
                .iter()
                .all(|approvers| approvers.missing(votes, requester) == 0)
    }
}

impl Vote {
    /// This voter, as the log names a decider.
    pub fn decider(&self) -> String {
        match self.via {
            Via::Client => "client".to_owned(),
            Via::Store | Via::Server => format!("person:{}", self.name),
        }
    }
}
