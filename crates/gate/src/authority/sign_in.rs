//! Console sessions, and the people whom an identity provider vouches for.

use askfirst_store::credentials::{Credential, Kind};
use askfirst_store::log::{DAY, HOUR, Record};
use askfirst_store::people::Person;
use askfirst_store::{Millis, Store, Tx};

use super::directory::save_person;
use crate::call::error::{Error, Result};

/// A console session that has just been stored.
pub struct ConsoleSession {
    pub secret: String,
    pub lifetime: Millis,
    pub person: Person,
}

/// Trades a key or a one-time link for a session. `None` if the secret is not valid.
pub async fn with_secret(
    store: &Store,
    kind: Kind,
    secret: String,
) -> Result<Option<ConsoleSession>> {
    // A wrong secret must not get as far as the store's write lock.
    if store.credential(kind, secret.clone()).await?.is_none() {
        return Ok(None);
    }
    let work = store.write(move |tx| {
        let Some((credential, person)) = tx.credential(kind, &secret)? else {
            return Ok(None);
        };
        if credential.agent.is_some() {
            return Err(Error::Forbidden(
                "an agent's key cannot sign in to the console".into(),
            ));
        }
        if kind == Kind::Link {
            tx.remove_credential(&credential.id)?;
        }
        tx.note_key_use(&credential.id)?;
        let parent = (kind == Kind::Key).then_some(&credential);
        open(tx, person, parent, None, &credential.id).map(Some)
    });
    work.await
}

/// For someone who has just signed in at the provider. `terms` becomes the session's label.
pub async fn with_provider(
    store: &Store,
    person: Person,
    terms: Option<String>,
) -> Result<ConsoleSession> {
    let work = store.write(move |tx| {
        let person = follow_token(tx, person)?;
        open(tx, person, None, terms, "the provider")
    });
    work.await
}

/// Takes in what a token says of a person, and gives the same with the id of their row.
pub async fn vouch(store: &Store, person: Person) -> Result<Person> {
    let row = store.namesake(person.name.clone()).await?;
    match compare(row, person)? {
        (person, false) => Ok(person),
        (person, true) => store.write(move |tx| follow_token(tx, person)).await,
    }
}

/// Votes, grants, keys and console sessions go by the row, so it follows the newest token.
fn follow_token(tx: &mut Tx<'_>, person: Person) -> Result<Person> {
    let before = tx.namesake(&person.name)?;
    let (person, is_news) = compare(before.clone(), person)?;
    if is_news {
        tx.clear_refusals(&person.name)?;
        if before
            .as_ref()
            .is_some_and(|it| it.access == person.access && it.roles == person.roles)
        {
            tx.put_person(&person)?;
        } else {
            save_person(tx, "oidc", &person, before.is_none())?;
        }
    }
    Ok(person)
}

/// The person under their row's id, and whether the row is behind. Nobody takes another's name, such as `owner`.
fn compare(row: Option<Person>, mut person: Person) -> Result<(Person, bool)> {
    let Some(row) = row else {
        return Ok((person, true));
    };
    if row.issuer != person.issuer || row.name != person.name {
        return Err(Error::Forbidden(format!(
            "the name {:?} belongs to someone else on this server",
            row.name
        )));
    }
    person.id = row.id.clone();
    let is_news = row != person && row.vouched_at <= person.vouched_at;
    Ok((person, is_news))
}

/// `parent` is the key that the session ends with.
fn open(
    tx: &mut Tx<'_>,
    person: Person,
    parent: Option<&Credential>,
    label: Option<String>,
    how: &str,
) -> Result<ConsoleSession> {
    // Only signing in again shows that the provider still vouches for someone.
    let lifetime = if person.issuer.is_some() {
        12 * HOUR
    } else {
        14 * DAY
    };
    let end = parent.and_then(|key| key.expires_at);
    let lifetime = end.map_or(lifetime, |end| lifetime.min(end - tx.now()));
    let secret = tx.add_credential(&Credential {
        parent: parent.map(|key| key.id.clone()),
        label,
        expires_at: Some(tx.now() + lifetime),
        ..Credential::new(Kind::Cookie, &person.name, &person.name, tx.now())
    })?;
    tx.clear_refusals(&person.name)?;
    tx.log(Record {
        person: Some(person.name.clone()),
        reason: Some(format!("with {how}")),
        ..Record::new("signed_in")
    });
    Ok(ConsoleSession {
        secret,
        lifetime,
        person,
    })
}
