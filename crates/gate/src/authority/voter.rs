//! Who may answer a call, and which of the answers that it has still stand.

use askfirst_store::calls::{Call, Via, Vote};
use askfirst_store::people::{Access, OWNER, Person};
use askfirst_store::{Db, Millis, Tx};

use super::quorum::Quorum;
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};

const LAPSED: &str = "someone who approved it no longer has the right to";

/// Someone who answers calls.
#[derive(Debug, Clone)]
pub struct Voter {
    pub(crate) name: String,
    person_id: Option<String>,
    roles: Vec<String>,
    via: Via,
    pub(crate) slack_user: Option<String>,
    decides_any: bool,
}

impl Voter {
    /// Whoever can open the store. It has every role, and is one voter however many people share it.
    pub fn owner() -> Self {
        Self {
            via: Via::Store,
            ..Self::person(OWNER, Vec::new(), true)
        }
    }

    /// A person whom this program has authenticated, and for whose rights it answers. Without `decides_any` they may
    /// answer only their own calls.
    pub fn person(name: impl Into<String>, roles: Vec<String>, decides_any: bool) -> Self {
        Self {
            name: name.into(),
            person_id: None,
            roles,
            via: Via::Program,
            slack_user: None,
            decides_any,
        }
    }

    /// One of the store's people.
    pub(super) fn registered(name: &str, id: &str, access: Access, roles: &[String]) -> Self {
        Self {
            name: name.to_owned(),
            person_id: Some(id.to_owned()),
            roles: roles.to_vec(),
            via: Via::Server,
            slack_user: None,
            decides_any: access >= Access::Approver,
        }
    }

    /// The prompt of the caller's own MCP client.
    pub(crate) fn client(caller: &Caller) -> Self {
        Self {
            via: Via::Client,
            ..Self::person(&caller.person, Vec::new(), false)
        }
    }

    fn of(person: &Person) -> Self {
        Self::registered(&person.name, &person.id, person.access, &person.roles)
    }

    /// With the rights that the person has now.
    pub(crate) fn current(self, db: &mut Db) -> Result<Self> {
        let Some(id) = &self.person_id else {
            return Ok(self);
        };
        match db.person_with_id(id)? {
            Some(person) => Ok(Self {
                slack_user: self.slack_user,
                ..Self::of(&person)
            }),
            None => Err(Error::Forbidden("you have been removed".into())),
        }
    }

    /// Whether they may answer the calls of this person at all.
    pub(crate) fn may_answer_for(&self, person: &str) -> bool {
        self.decides_any || self.name == person
    }

    pub(crate) fn vote(&self, at: Millis, reason: Option<String>) -> Vote {
        Vote {
            name: self.name.clone(),
            person_id: self.person_id.clone(),
            roles: self.roles.clone(),
            via: self.via,
            slack_user: self.slack_user.clone(),
            at,
            reason,
        }
    }
}

/// The vote with the roles that its voter had then and still has. `None` if they may no longer answer for `requester`.
pub(super) fn current_vote(
    db: &mut Db,
    vote: &Vote,
    requester: &str,
) -> askfirst_store::Result<Option<Vote>> {
    let mut vote = vote.clone();
    if vote.via == Via::Server {
        let Some(person) = db.person_with_id(vote.person_id())? else {
            return Ok(None);
        };
        if !Voter::of(&person).may_answer_for(requester) {
            return Ok(None);
        }
        vote.roles.retain(|role| person.roles.contains(role));
    }
    Ok(Some(vote))
}

/// Leaves on the call only the votes that stand now. One that then lacks approvals is pending.
pub(crate) fn recount(tx: &mut Tx<'_>, call: &mut Call) -> Result<()> {
    let quorum = Quorum::of(call);
    let mut standing = Vec::new();
    for vote in &call.details.votes {
        standing.extend(current_vote(tx, vote, &call.person)?.filter(|it| quorum.counts(it)));
    }
    if standing == call.details.votes || quorum.is_met(&standing) {
        call.details.votes = standing;
        return Ok(());
    }
    Ok(tx.drop_votes(call, standing, LAPSED)?)
}

/// After a change to this person's rights, so that cards show at once who must still agree.
pub(super) fn recount_votes_of(tx: &mut Tx<'_>, person_id: &str) -> Result<()> {
    for id in tx.voted_calls()? {
        let Some(mut call) = tx.call(&id)?.filter(|call| call.status().is_waiting()) else {
            continue;
        };
        if call
            .details
            .votes
            .iter()
            .any(|vote| vote.person_id() == person_id)
        {
            recount(tx, &mut call)?;
        }
    }
    Ok(())
}
