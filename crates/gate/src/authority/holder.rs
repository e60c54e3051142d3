//! What the access table lets the holder of a key, a token or a console session do and see.

use askfirst_mcp::{Object, Raw};
use askfirst_policy::Policy;
use askfirst_store::calls::{Approvers, Door, Status, Vote, is_personal};
use askfirst_store::people::{Access, Person};
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::quorum::Quorum;
use super::voter::Voter;
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::view::{CallView, ReaderRights};

/// Whoever holds the key, token or console session of a request, with the rights that they have now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Holder {
    /// Never given to anyone else, as the name may be.
    #[serde(skip)]
    pub id: String,
    pub name: String,
    /// `member`, `viewer`, `approver`, `developer`, `admin` or `owner`. An agent's key is always at `member`.
    #[schema(value_type = String)]
    pub access: Access,
    pub roles: Vec<String>,
    /// Set for an agent's key, which acts only as that agent and never decides.
    pub agent: Option<String>,
    #[serde(skip)]
    pub key_id: Option<String>,
    #[serde(skip)]
    pub key_expires_at: Option<i64>,
}

impl Holder {
    pub fn new(person: Person, agent: Option<String>) -> Self {
        let access = if agent.is_some() {
            Access::Member
        } else {
            person.access
        };
        Self {
            id: person.id,
            name: person.name,
            access,
            roles: person.roles,
            agent,
            key_id: None,
            key_expires_at: None,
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
        Err(Error::Forbidden(match self.agent {
            Some(_) => "an agent's key may only list tools, call them and hold sessions".to_owned(),
            None => format!(
                "this needs {} access, and you have {} access",
                level.as_str(),
                self.access.as_str()
            ),
        }))
    }

    /// The holder, bound to an agent only if their key is.
    pub fn person(&self) -> Caller {
        Caller {
            person_id: Some(self.id.clone()),
            key_id: self.key_id.clone(),
            ..Caller::new(self.agent.clone(), &self.name, self.roles.clone())
        }
    }

    /// Who a call or a session would be from, if this holder may act as the agent that they named.
    pub fn caller(&self, policy: &Policy, named: Option<String>) -> Result<Caller> {
        if let (Some(own), Some(named)) = (&self.agent, &named)
            && own != named
        {
            return Err(Error::Forbidden(format!(
                "this key acts only as the agent {own:?}"
            )));
        }
        let agent = named.or_else(|| self.agent.clone());
        match policy.agent(agent.as_deref())? {
            Some(it) if !it.admits(&self.roles) => Err(Error::Forbidden(format!(
                "the agent {:?} admits none of your roles",
                it.name
            ))),
            None if !self.has(Access::Developer) => Err(Error::Forbidden(
                "name an `agent`; acting with none needs developer access".into(),
            )),
            _ => Ok(Caller {
                agent,
                ..self.person()
            }),
        }
    }

    /// The only way from a request to a vote.
    pub fn voter(&self) -> Result<Voter> {
        match self.agent {
            Some(_) => Err(Error::Forbidden("an agent's key can never decide".into())),
            None => Ok(Voter::registered(
                &self.name,
                &self.id,
                self.access,
                &self.roles,
            )),
        }
    }

    /// Whether something of this person and agent is the holder's own. Without an id, the name decides.
    pub fn owns(&self, person: &str, person_id: Option<&str>, agent: Option<&str>) -> bool {
        self.name == person
            && person_id.is_none_or(|id| id == self.id)
            && self.agent.as_deref().is_none_or(|own| Some(own) == agent)
    }

    pub fn owns_call(&self, call: &CallView) -> bool {
        self.owns(
            &call.person,
            call.person_id.as_deref(),
            call.agent.as_deref(),
        )
    }

    pub fn sees_call(&self, call: &CallView) -> bool {
        self.has(Access::Viewer) || self.owns_call(call)
    }

    /// The call as this holder may read it. A person's words are for that person, and for those who decide on them.
    /// A preview is not for an agent or a member who would have to ask someone else for it.
    pub fn reading(&self, mut call: CallView) -> CallView {
        if call.is_preview_for_people
            && !self.has(Access::Viewer)
            && !self.asks_quorum(&call, |quorum, vote| quorum.counts(&vote))
        {
            call.withhold_preview();
        }
        // A grant holds only while its maker could approve alone.
        if self.agent.is_none() && !self.asks_quorum(&call, |quorum, vote| quorum.is_met(&[vote])) {
            call.card.grant_scopes.clear();
        }
        let has_words = call.is_personal || call.context.is_some();
        if has_words
            && !self.has(Access::Owner)
            && !self.owns_call(&call)
            && !self.decides_on(&call)
        {
            call.withhold_words();
        }
        call.you = self.agent.is_none().then(|| self.rights_on(&call));
        call
    }

    /// Whether the holder may answer the calls of this person at all.
    pub fn may_answer_for(&self, person: &str) -> bool {
        self.voter().is_ok_and(|voter| voter.may_answer_for(person))
    }

    fn rights_on(&self, call: &CallView) -> ReaderRights {
        let may_answer = self.may_answer_for(&call.person);
        let why_not = if !may_answer {
            Some("Only an approver can answer someone else’s call.")
        } else if call.votes.contains(&self.name) {
            Some("You have approved. It needs another person too.")
        } else if !self.asks_quorum(call, |quorum, vote| quorum.counts(&vote)) {
            Some("Your approval does not count here. You can still reject.")
        } else {
            None
        };
        let is_pending = call.status == Status::Pending;
        ReaderRights {
            may_answer,
            may_approve: is_pending && why_not.is_none(),
            why_not: why_not.filter(|_| is_pending).map(str::to_owned),
        }
    }

    /// A log record as this holder may read it. Records from before store format 2 hold a person's notes.
    pub fn reading_record(&self, json: Box<RawValue>) -> Result<Box<RawValue>> {
        if self.has(Access::Owner) || !json.get().contains(r#""door":"session""#) {
            return Ok(json);
        }
        let mut record = Object::parse(&json.get().to_owned().into())?;
        let tool = record.text("tool").unwrap_or_default();
        if !is_personal(Door::Session, record.text("server").as_deref(), &tool) {
            return Ok(json);
        }
        record.remove("arguments");
        Ok(RawValue::from_string(Raw::from(record).to_string())?)
    }

    fn decides_on(&self, call: &CallView) -> bool {
        let is_asked = call.status == Status::Pending
            && self.asks_quorum(call, |quorum, vote| quorum.counts(&vote));
        self.has(Access::Approver) && (is_asked || call.voter_ids.contains(&self.id))
    }

    /// Puts a question about the holder's vote to the call's quorum. An agent's key has no vote.
    fn asks_quorum(
        &self,
        call: &CallView,
        question: impl FnOnce(Quorum<'_>, Vote) -> bool,
    ) -> bool {
        let demands = call.approvers.iter().map(|it| Approvers {
            roles: it.roles.clone(),
            count: it.count,
            not_requester: it.not_requester,
        });
        let approvers: Vec<_> = demands.collect();
        let quorum = Quorum {
            approvers: &approvers,
            requester: &call.person,
        };
        self.voter()
            .is_ok_and(|voter| question(quorum, voter.vote(0, None)))
    }
}
