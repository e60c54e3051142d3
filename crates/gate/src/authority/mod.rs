//! Who may call, vote and grant **now**.
//!
//! Rights are never trusted from an earlier reading. A request, a vote and a grant each name a person by an id that
//! nobody else will get, and that person's row is read again in the transaction that lets a call run.

pub mod directory;
pub(crate) mod grants;
pub(crate) mod holder;
pub(crate) mod quorum;
pub mod sign_in;
pub(crate) mod usage;
pub(crate) mod voter;

use askfirst_store::people::{Access, Rights};
use askfirst_store::{Db, Store};

use crate::call::caller::Caller;
use crate::call::error::{Error, Result};

/// Why someone who could call no longer can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Lapse {
    #[error("the person it was for has been removed")]
    Removed,
    #[error("acting with no agent needs developer access, which the person no longer has")]
    Demoted,
    #[error("the key of this request has been revoked, or has expired")]
    KeyRevoked,
}

/// The caller with the roles that the person has now.
pub(crate) type Standing = std::result::Result<Caller, Lapse>;

pub(crate) fn standing(db: &mut Db, caller: &Caller) -> Result<Standing> {
    let Some(id) = &caller.person_id else {
        return Ok(Ok(caller.clone()));
    };
    Ok(by_rights(caller, db.rights(id, caller.key_id.as_deref())?))
}

/// As [`standing`], outside a transaction.
pub(crate) async fn read_standing(store: &Store, caller: &Caller) -> Result<Standing> {
    let Some(id) = &caller.person_id else {
        return Ok(Ok(caller.clone()));
    };
    Ok(by_rights(
        caller,
        store.rights(id.clone(), caller.key_id.clone()).await?,
    ))
}

/// The caller with the roles that the person has now, or a refusal.
pub async fn current_caller(store: &Store, caller: &Caller) -> Result<Caller> {
    Ok(read_standing(store, caller).await??)
}

/// As [`current_caller`], inside a transaction.
pub fn caller_now(db: &mut Db, caller: &Caller) -> Result<Caller> {
    Ok(standing(db, caller)??)
}

fn by_rights(caller: &Caller, rights: Rights) -> Standing {
    let Some(person) = rights.person else {
        return Err(Lapse::Removed);
    };
    if rights.is_key_revoked {
        return Err(Lapse::KeyRevoked);
    }
    if caller.agent.is_none() && person.access < Access::Developer {
        return Err(Lapse::Demoted);
    }
    Ok(Caller {
        roles: person.roles,
        ..caller.clone()
    })
}

impl From<Lapse> for Error {
    fn from(lapse: Lapse) -> Self {
        Self::Forbidden(lapse.to_string())
    }
}
