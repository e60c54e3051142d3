//! Linking a Slack user to a person. Whoever holds that Slack account can then vote, so it is guarded as a key is.

use askfirst_store::Store;
use askfirst_store::people::{Access, Person};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Actor, Directory};
use crate::authority::holder::Holder;
use crate::call::error::{Error, Result};

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = SlackLink)]
pub struct SlackLinkView {
    /// The workspace's id, `/` and the user's, as in `T0123ABCD/U0456EFGH`.
    pub user: Option<String>,
}

/// One person's link, in the hands of an admin or of that person.
pub struct SlackLink {
    store: Store,
    actor: Actor,
    name: String,
}

impl Directory {
    pub fn slack_link(&self, name: String) -> SlackLink {
        SlackLink {
            store: self.store.clone(),
            actor: self.actor.clone(),
            name,
        }
    }
}

impl SlackLink {
    pub fn of(store: Store, holder: Holder, name: String) -> Result<Self> {
        let is_own = holder.name == name;
        holder.require(if is_own {
            Access::Member
        } else {
            Access::Admin
        })?;
        let actor = Actor {
            name: holder.name,
            access: holder.access,
        };
        Ok(Self { store, actor, name })
    }

    pub async fn get(self) -> Result<SlackLinkView> {
        let Some(person) = self.store.person(self.name.clone()).await? else {
            return Err(Error::NotFound("person", self.name));
        };
        let reading = self.store.read(move |db| db.slack_user_of(&person.id));
        Ok(SlackLinkView {
            user: reading.await?,
        })
    }

    /// Replaces the person's Slack user. With `None` they have none.
    pub async fn set(self, user: Option<String>) -> Result<SlackLinkView> {
        let user = user.as_deref().map(parse).transpose()?;
        let Self { store, actor, name } = self;
        let work = store.write(move |tx| {
            let person = actor.subordinate(tx, &name)?;
            let before = tx.slack_user_of(&person.id)?;
            if user == before {
                return Ok(SlackLinkView { user });
            }
            if let Some(user) = &user {
                actor.may_link(&person)?;
                if tx.person_in_slack(user)?.is_some() {
                    let why = format!("{user} is linked to another person; unlink them first");
                    return Err(Error::Conflict(why));
                }
            }
            tx.set_slack_user(&person.id, user.as_deref())?;
            for (event, user) in [("slack_unlinked", &before), ("slack_linked", &user)] {
                if let Some(user) = user {
                    actor.record(tx, event, &name, user.clone());
                }
            }
            Ok(SlackLinkView { user })
        });
        work.await
    }
}

impl Actor {
    fn may_link(&self, person: &Person) -> Result<()> {
        let why = match person.issuer {
            Some(_) if person.name != self.name => {
                "someone who signs in through the provider links their own Slack user, on the console's page /slack"
            }
            // Or a key that expires could be traded for a vote that does not.
            None if self.access < Access::Admin => "ask an admin to link your Slack user",
            _ => return Ok(()),
        };
        Err(Error::Forbidden(why.into()))
    }
}

fn parse(text: &str) -> Result<String> {
    let text = text.trim().to_ascii_uppercase();
    let is_id = |id: &str, starts: [char; 2]| {
        id.starts_with(starts)
            && (2..=32).contains(&id.len())
            && id.chars().all(|c| c.is_ascii_alphanumeric())
    };
    match text.split_once('/') {
        // Enterprise Grid has organisations, `E`, and users across workspaces, `W`.
        Some((workspace, user)) if is_id(workspace, ['T', 'E']) && is_id(user, ['U', 'W']) => {
            Ok(text)
        }
        _ => Err(Error::Invalid(
            "a Slack user is the workspace's id, `/` and the user's id, as in T0123ABCD/U0456EFGH"
                .into(),
        )),
    }
}
