//! Who is asking, and what the access table lets them do.

use askfirst_gate::{Caller, Voter};
use askfirst_store::people::{Access, Person};
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use serde::Serialize;
use utoipa::ToSchema;

use crate::app::App;
use crate::auth::Proof;
use crate::problem::{Problem, Result};

/// Whoever holds the key, token or console session of a request, with the rights that they have now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub(crate) struct Holder {
    pub name: String,
    /// `member`, `viewer`, `approver`, `developer`, `admin` or `owner`. An agent's key is always at `member`.
    #[schema(value_type = String)]
    pub access: Access,
    pub roles: Vec<String>,
    /// Set for an agent's key, which acts only as that agent and never decides.
    pub agent: Option<String>,
}

impl Holder {
    pub fn new(person: Person, agent: Option<String>) -> Self {
        let access = if agent.is_some() {
            Access::Member
        } else {
            person.access
        };
        Self {
            name: person.name,
            access,
            roles: person.roles,
            agent,
        }
    }

    /// An agent's key has no level at all.
    pub fn has(&self, level: Access) -> bool {
        self.agent.is_none() && self.access >= level
    }

    pub fn require(&self, level: Access) -> Result<()> {
        if self.has(level) {
            return Ok(());
        }
        Err(Problem::forbidden(match self.agent {
            Some(_) => "an agent's key may only list tools, call them and hold sessions".to_owned(),
            None => format!(
                "this needs {} access, and you have {} access",
                level.as_str(),
                self.access.as_str()
            ),
        }))
    }

    /// Who a call or a session would be from, if this holder may act as the agent that they named.
    pub fn caller(&self, app: &App, named: Option<String>) -> Result<Caller> {
        if let Some(own) = self
            .agent
            .as_ref()
            .filter(|own| named.as_ref().is_some_and(|named| named != *own))
        {
            return Err(Problem::forbidden(format!(
                "this key acts only as the agent {own:?}"
            )));
        }
        let agent = named.or_else(|| self.agent.clone());
        match app.gate.policy().agent(agent.as_deref())? {
            Some(it) if !it.admits(&self.roles) => Err(Problem::forbidden(format!(
                "the agent {:?} admits none of your roles",
                agent.unwrap_or_default()
            ))),
            None if !self.has(Access::Developer) => Err(Problem::forbidden(
                "name an `agent`; acting with none needs developer access",
            )),
            _ => Ok(Caller::new(agent, &self.name, self.roles.clone())),
        }
    }

    /// Whether a call, grant or session of this person and agent is the holder's own.
    pub fn owns(&self, person: &str, agent: Option<&str>) -> bool {
        self.name == person && self.agent.as_deref().is_none_or(|own| Some(own) == agent)
    }

    pub fn sees(&self, person: &str, agent: Option<&str>) -> bool {
        self.has(Access::Viewer) || self.owns(person, agent)
    }

    /// The only way from a request to a vote.
    pub fn voter(&self) -> Result<Voter> {
        match self.agent {
            Some(_) => Err(Problem::forbidden("an agent's key can never decide")),
            None => Ok(Voter::person(
                &self.name,
                self.roles.clone(),
                self.has(Access::Approver),
            )),
        }
    }

    /// As [`Self::voter`], for answering one call; an agent's attempt is logged with that call.
    pub async fn voter_on(&self, app: &App, call_id: &str) -> Result<Voter> {
        let voter = self.voter();
        if let (Err(refusal), Some(agent)) = (&voter, &self.agent) {
            let decider = format!("agent:{agent} for {}", self.name);
            app.gate
                .desk()
                .record_refused_vote(call_id, &decider, &refusal.detail)
                .await;
        }
        voter
    }
}

impl FromRequestParts<App> for Holder {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        Proof::of(parts)?.holder(app).await
    }
}
