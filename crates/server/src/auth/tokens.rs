//! What a provider's token says of a person, and their row in the store.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use askfirst_policy::{Oidc, OidcClient};
use askfirst_store::people::{Access, Person};
use askfirst_store::{Db, Millis, Tx};
use serde_json::Value;

use super::claims;
use crate::app::App;
use crate::directory::{check_name, describe, record};
use crate::holder::Holder;
use crate::problem::{Problem, Result};

/// The holder of an access token. They have the rights that this token gives, until it expires.
pub(super) async fn holder(app: &App, token: &str) -> Result<Holder> {
    let epoch = app.known.epoch();
    let oidc = app.oidc().ok_or_else(super::wrong_key)?;
    let claims = app
        .provider
        .verify(&oidc.issuer, &oidc.audience, token)
        .await?;
    // RFC 9068's name comes first; the others are those of Keycloak and Auth0, Okta, and Entra.
    let client = ["client_id", "azp", "cid", "appid"]
        .into_iter()
        .find_map(|name| claims.get(name)?.as_str());
    let agent = match client.and_then(|client| oidc.clients.get(client)) {
        Some(OidcClient::Agent(agent)) => Some(agent.clone()),
        Some(OidcClient::Decides) => None,
        None => {
            let client = client.unwrap_or_default();
            return Err(Problem::unauthorized(format!(
                "the token's client {client:?} is not in `oidc.clients`"
            )));
        }
    };
    let person = person(&oidc, &claims)?;
    let (seen, vouched) = (person.clone(), person.clone());
    if app.store().read(move |db| Ok(is_news(db, &seen))).await?? {
        app.store().write(move |tx| vouch(tx, &vouched)).await?;
    }
    let holder = Holder::new(person, agent);
    app.known.keep(
        epoch,
        token,
        &holder,
        Some(time(&claims, "exp").unwrap_or(UNIX_EPOCH)),
    );
    Ok(holder)
}

pub(super) fn person(oidc: &Oidc, claims: &Value) -> Result<Person> {
    claims::check_admitted(oidc, claims)?;
    let name = claims::subject(oidc, claims)?;
    check_name("the token's subject", &name)
        .map_err(|error| Problem::unauthorized(error.to_string()))?;
    let roles = claims::roles(oidc, claims);
    let access = roles
        .iter()
        .filter_map(|role| Access::named(oidc.access.get(role)?))
        .max()
        .unwrap_or(Access::Member);
    let issued = time(claims, "iat")
        .unwrap_or_else(SystemTime::now)
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    let vouched_at = Millis::try_from(issued.as_millis()).unwrap_or(0);
    Ok(Person {
        name,
        access,
        roles,
        issuer: Some(oidc.issuer.trim_end_matches('/').to_owned()),
        vouched_at,
    })
}

fn time(claims: &Value, name: &str) -> Option<SystemTime> {
    UNIX_EPOCH.checked_add(Duration::try_from_secs_f64(claims.get(name)?.as_f64()?).ok()?)
}

/// Whether the row is behind the token. A subject never takes the name of someone else, such as `owner`.
fn is_news(db: &mut Db, person: &Person) -> Result<bool> {
    match db.namesake(&person.name)? {
        None => Ok(true),
        Some(row) if row.issuer == person.issuer && row.name == person.name => {
            Ok(row != *person && row.vouched_at <= person.vouched_at)
        }
        Some(row) => Err(Problem::forbidden(format!(
            "the name {:?} belongs to someone else on this server",
            row.name
        ))),
    }
}

/// Grants, keys and console sessions go by the row, so it follows the newest token.
pub(super) fn vouch(tx: &mut Tx<'_>, person: &Person) -> Result<()> {
    if !is_news(tx, person)? {
        return Ok(());
    }
    let before = tx.person(&person.name)?;
    tx.put_person(person)?;
    tx.clear_refusals(&person.name)?;
    match before {
        None => record(tx, "oidc", "person_added", &person.name, describe(person)),
        Some(it) if (it.access, &it.roles) != (person.access, &person.roles) => {
            record(tx, "oidc", "person_changed", &person.name, describe(person))
        }
        Some(_) => {}
    }
    Ok(())
}
