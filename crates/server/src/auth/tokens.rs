//! What a provider's token says of a person.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use askfirst_gate::internal::Holder;
use askfirst_gate::internal::directory::check_name;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::sign_in::vouch;
use askfirst_policy::{Oidc, OidcClient};
use askfirst_store::people::{Access, Person};
use askfirst_store::{Millis, new_id};
use serde_json::Value;

use super::claims;
use crate::app::App;
use crate::problem::{Problem, Result};

/// The holder of an access token. They have the rights that this token gives, until it expires.
pub(super) async fn holder(app: &App, token: &str) -> Result<Holder> {
    // Half a policy file may lack `admit`.
    app.gate.registry().settle().await?;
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
    let person = vouch(app.store(), person(&oidc, &claims)?).await?;
    let holder = Holder::new(person, agent);
    app.known.keep(
        epoch,
        token,
        &holder,
        Some(time(&claims, "exp").unwrap_or(UNIX_EPOCH)),
    );
    Ok(holder)
}

/// With the id that they get if they are new here.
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
        id: new_id("person"),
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
