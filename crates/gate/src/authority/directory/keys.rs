//! Making and revoking keys, and one-time sign-in links.

use askfirst_store::credentials::{Credential, Kind};
use askfirst_store::people::{OWNER, Person};
use askfirst_store::{Millis, Tx, rfc3339};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Actor, DEFAULT_ADDRESS, Directory, check_name};
use crate::call::error::{Error, Result};
use crate::call::millis;

const LONGEST_KEY_LIFETIME: Millis = 36_525 * 24 * 3600 * 1000;
const LINK_LIFETIME: Millis = 24 * 3600 * 1000;

/// The setting that says where a server of this store was last reached.
const SERVER_URL: &str = "server_url";

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewKey {
    /// The person whose current access and roles the key has.
    #[serde(rename = "for", alias = "person")]
    pub person: String,
    /// Makes it this agent's key, which can never decide.
    pub agent: Option<String>,
    pub label: Option<String>,
    /// How long it works, such as `90d`. The default is for ever.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = Key)]
pub struct KeyView {
    pub id: String,
    pub person: String,
    pub agent: Option<String>,
    pub label: Option<String>,
    pub created_at: String,
    pub created_by: String,
    pub expires_at: Option<String>,
    /// To about a minute.
    pub last_used_at: Option<String>,
    /// The secret, only in the answer that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = Link)]
pub struct SignInLink {
    /// Opens the console once.
    pub url: String,
    pub expires_at: String,
}

impl From<Credential> for KeyView {
    fn from(it: Credential) -> Self {
        let Credential {
            id,
            person,
            agent,
            label,
            created_at,
            created_by,
            expires_at,
            used_at,
            ..
        } = it;
        Self {
            id,
            person,
            agent,
            label,
            created_at: rfc3339(created_at),
            created_by,
            expires_at: expires_at.map(rfc3339),
            last_used_at: used_at.map(rfc3339),
            key: None,
        }
    }
}

impl Directory {
    pub async fn keys(&self, after: Option<String>, limit: u32) -> Result<Vec<KeyView>> {
        Ok(self
            .store
            .keys(after, limit)
            .await?
            .into_iter()
            .map(KeyView::from)
            .collect())
    }

    pub async fn create_key(&self, new: NewKey) -> Result<KeyView> {
        let actor = self.actor.clone();
        let NewKey {
            person,
            agent,
            label,
            expires,
        } = new;
        let lifetime = expires.as_deref().map(lifetime).transpose()?;
        agent
            .iter()
            .try_for_each(|agent| check_name("an agent's name", agent))?;
        label
            .iter()
            .try_for_each(|label| check_name("a label", label))?;
        let work = self.store.write(move |tx| {
            let holder = actor.subordinate(tx, &person)?;
            if agent.is_none() {
                actor.may_stand_in_for(&holder)?;
            }
            let credential = Credential {
                agent,
                label,
                expires_at: lifetime.map(|span| tx.now() + span),
                ..Credential::new(Kind::Key, &person, &actor.name, tx.now())
            };
            let key = Some(tx.add_credential(&credential)?);
            tx.clear_refusals(&person)?;
            actor.record(tx, "key_created", &person, describe(&credential));
            Ok(KeyView {
                key,
                ..credential.into()
            })
        });
        work.await
    }

    pub async fn revoke_key(&self, id: String) -> Result<KeyView> {
        let actor = self.actor.clone();
        let work = self.store.write(move |tx| {
            let key = tx.key(&id)?.ok_or(Error::NotFound("key", id))?;
            actor.subordinate(tx, &key.person)?;
            tx.remove_credential(&key.id)?;
            actor.record(tx, "key_revoked", &key.person, describe(&key));
            Ok(key.into())
        });
        work.await
    }

    pub async fn create_link(&self, person: String) -> Result<SignInLink> {
        let actor = self.actor.clone();
        self.store.write(move |tx| actor.link(tx, &person)).await
    }

    /// Notes where links lead, and gives the owner's if this is the store's first server.
    pub async fn note_server(&self, url: String) -> Result<Option<String>> {
        let actor = self.actor.clone();
        let work = self.store.write(move |tx| {
            let is_first = tx.setting(SERVER_URL)?.is_none();
            tx.set_setting(SERVER_URL, &url)?;
            is_first.then(|| Ok(actor.link(tx, OWNER)?.url)).transpose()
        });
        work.await
    }
}

impl Actor {
    /// Whoever makes a key has seen it, and could vote with it.
    fn may_stand_in_for(&self, person: &Person) -> Result<()> {
        if person.issuer.is_none() || person.name == self.name {
            return Ok(());
        }
        let why = format!(
            "{:?} signs in through the provider; others may make only agent keys for them",
            person.name
        );
        Err(Error::Forbidden(why))
    }

    fn link(&self, tx: &mut Tx<'_>, person: &str) -> Result<SignInLink> {
        self.may_stand_in_for(&self.subordinate(tx, person)?)?;
        let end = tx.now() + LINK_LIFETIME;
        let link = Credential {
            expires_at: Some(end),
            ..Credential::new(Kind::Link, person, &self.name, tx.now())
        };
        let base = tx
            .setting(SERVER_URL)?
            .unwrap_or_else(|| format!("http://{DEFAULT_ADDRESS}"));
        // A browser never sends the fragment, so neither a proxy's log nor a link preview gets the secret.
        let url = format!("{base}/#sign-in={}", tx.add_credential(&link)?);
        self.record(tx, "link_created", person, link.id);
        Ok(SignInLink {
            url,
            expires_at: rfc3339(end),
        })
    }
}

fn lifetime(text: &str) -> Result<Millis> {
    let span = humantime::parse_duration(text.trim()).ok().map(millis);
    span.filter(|span| (1..=LONGEST_KEY_LIFETIME).contains(span))
        .ok_or_else(|| {
            Error::Invalid("`expires` must be a time of up to 100 years, such as 12h or 90d".into())
        })
}

fn describe(key: &Credential) -> String {
    key.agent.as_ref().map_or_else(
        || key.id.clone(),
        |agent| format!("{}, for the agent {agent}", key.id),
    )
}
