//! Adding, changing and removing people.

use askfirst_store::calls::{Filter, Status};
use askfirst_store::people::{Access, OWNER, Person};
use askfirst_store::{Db, Tx, new_id};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Actor, Directory, check_name};
use crate::authority::Lapse;
use crate::authority::voter::recount_votes_of;
use crate::call::error::{Error, Result};

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = Person)]
pub struct PersonView {
    pub name: String,
    /// `member`, `viewer`, `approver`, `developer`, `admin` or `owner`.
    #[schema(value_type = String)]
    pub access: Access,
    pub roles: Vec<String>,
    /// `local`, or `oidc` for someone whose rights come from the provider.
    pub source: String,
    /// Differs once their rights have changed, and for anyone else who is given the name.
    #[serde(skip)]
    pub version: String,
    /// The Slack user who answers as this person, as `WORKSPACE/USER`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slack: Option<String>,
}

/// What is left out stays as it is. A new person needs `access`.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Rights {
    #[schema(value_type = Option<String>)]
    pub access: Option<Access>,
    pub roles: Option<Vec<String>>,
}

impl PersonView {
    fn read(db: &mut Db, person: Person) -> askfirst_store::Result<Self> {
        let source = if person.issuer.is_some() {
            "oidc"
        } else {
            "local"
        }
        .to_owned();
        Ok(Self {
            version: version_of(&person),
            name: person.name,
            access: person.access,
            roles: person.roles,
            source,
            slack: db.slack_user_of(&person.id)?,
        })
    }
}

impl Directory {
    pub async fn people(&self, after: Option<String>, limit: u32) -> Result<Vec<PersonView>> {
        let people = self.store.people(after, limit).await?;
        let views = move |db: &mut Db| {
            people
                .into_iter()
                .map(|it| PersonView::read(db, it))
                .collect()
        };
        Ok(self.store.read(views).await?)
    }

    pub async fn person(&self, name: String) -> Result<PersonView> {
        let person = self.store.person(name.clone()).await?;
        let person = person.ok_or(Error::NotFound("person", name))?;
        Ok(self.store.read(|db| PersonView::read(db, person)).await?)
    }

    pub async fn add_person(&self, name: String, rights: Rights) -> Result<PersonView> {
        let actor = self.actor.clone();
        let work = self.store.write(move |tx| match tx.person(&name)? {
            Some(_) => Err(Error::Conflict(format!(
                "there is a person named {name:?} already"
            ))),
            None => actor.put(tx, name, rights),
        });
        work.await
    }

    /// Adds a person, or changes the one who has this name.
    pub async fn put_person(&self, name: String, rights: Rights) -> Result<PersonView> {
        let actor = self.actor.clone();
        self.store
            .write(move |tx| actor.put(tx, name, rights))
            .await
    }

    /// Changes a person, and never adds one. `None` if they are gone, or no longer at the `version` given.
    pub async fn change_person(
        &self,
        name: String,
        rights: Rights,
        version: Option<String>,
    ) -> Result<Option<PersonView>> {
        let actor = self.actor.clone();
        let work = self.store.write(move |tx| {
            let is_as_seen = |now: Person| version.is_none_or(|seen| seen == version_of(&now));
            if !tx.person(&name)?.is_some_and(is_as_seen) {
                return Ok(None);
            }
            actor.put(tx, name, rights).map(Some)
        });
        work.await
    }

    /// Nothing of theirs stays in force: not a key, a grant, a vote, a turn, or a call that has yet to run.
    pub async fn remove_person(&self, name: String) -> Result<PersonView> {
        let actor = self.actor.clone();
        let work = self.store.write(move |tx| {
            let person = actor.subordinate(tx, &name)?;
            if name == OWNER {
                return Err(Error::Conflict(
                    "`owner` stands for whoever can open the store, and stays".into(),
                ));
            }
            for grant in tx
                .live_grants()?
                .iter()
                .filter(|grant| grant.person == name || grant.maker.name == name)
            {
                tx.revoke_grant(grant, &actor.decider())?;
            }
            withdraw_calls(tx, &name)?;
            tx.remove_person(&name)?;
            tx.clear_refusals(&name)?;
            recount_votes_of(tx, &person.id)?;
            tx.wake_sessions_of(&name)?;
            actor.record(tx, "person_removed", &name, describe(&person));
            Ok(PersonView::read(tx, person)?)
        });
        work.await
    }
}

impl Actor {
    fn put(&self, tx: &mut Tx<'_>, name: String, rights: Rights) -> Result<PersonView> {
        check_name("a name", &name)?;
        rights
            .roles
            .iter()
            .flatten()
            .try_for_each(|role| check_name("a role", role))?;
        let before = tx.namesake(&name)?;
        let access = rights.access.or(before.as_ref().map(|it| it.access));
        let access = access.ok_or_else(|| Error::Invalid("a new person needs `access`".into()))?;
        let roles = rights
            .roles
            .or(before.as_ref().map(|it| it.roles.clone()))
            .unwrap_or_default();
        let id = before
            .as_ref()
            .map_or_else(|| new_id("person"), |it| it.id.clone());
        let person = Person {
            id,
            name,
            access,
            roles,
            issuer: None,
            vouched_at: 0,
        };
        self.may_handle(access)?;
        if let Some(before) = &before {
            self.may_change(before, &person)?;
        }
        save_person(tx, &self.decider().to_string(), &person, before.is_none())?;
        Ok(PersonView::read(tx, person)?)
    }

    fn may_change(&self, before: &Person, after: &Person) -> Result<()> {
        self.may_handle(before.access)?;
        let name = &before.name;
        let gains_a_role = after.roles.iter().any(|role| !before.roles.contains(role));
        if *name == self.name && gains_a_role && self.access < Access::Owner {
            return Err(Error::Forbidden(
                "you cannot give yourself a role; ask an owner or another admin".into(),
            ));
        }
        Err(Error::Conflict(match before {
            _ if *name != after.name => {
                format!("{name:?} exists, and names must differ by more than letter case")
            }
            Person {
                issuer: Some(issuer),
                ..
            } => format!("the access and roles of {name:?} come from {issuer}"),
            _ if name == OWNER && after.access != Access::Owner => {
                "`owner` always has owner access".into()
            }
            _ => return Ok(()),
        }))
    }
}

/// Every change of rights passes here, so that what rested on the old ones is looked at again.
pub(in crate::authority) fn save_person(
    tx: &mut Tx<'_>,
    decider: &str,
    person: &Person,
    is_new: bool,
) -> Result<()> {
    tx.put_person(person)?;
    let event = if is_new {
        "person_added"
    } else {
        "person_changed"
    };
    tx.announce_person(decider, event, &person.name, describe(person));
    if is_new {
        return Ok(());
    }
    recount_votes_of(tx, &person.id)
}

fn withdraw_calls(tx: &mut Tx<'_>, person: &str) -> Result<()> {
    for status in [Status::Pending, Status::Approved] {
        let filter = Filter {
            status: Some(status),
            person: Some(person.to_owned()),
            ..Filter::default()
        };
        for id in tx.call_ids(&filter, u32::MAX)? {
            if let Some(mut call) = tx.call(&id)?.filter(|call| call.status() == status) {
                tx.end(
                    &mut call,
                    Status::Withdrawn,
                    Some(Lapse::Removed.to_string()),
                )?;
                tx.mark_delivered(&id)?;
            }
        }
    }
    Ok(())
}

fn version_of(person: &Person) -> String {
    askfirst_store::digest(&[&person.id, &describe(person)])
}

fn describe(person: &Person) -> String {
    format!(
        "access {}, roles {:?}",
        person.access.as_str(),
        person.roles
    )
}
