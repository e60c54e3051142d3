//! What the provider's claims say of a person, read as the `oidc` settings tell.

use askfirst_policy::Oidc;
use askfirst_store::digest;
use serde_json::{Value, json};

use crate::problem::{Problem, Result};

/// The first of the `subject_claim`s that is there.
pub(super) fn subject(oidc: &Oidc, claims: &Value) -> Result<String> {
    for name in &oidc.subject_claims {
        if let Some(Value::String(subject)) = find(claims, name) {
            check_verified(claims, name)?;
            return Ok(subject.clone());
        }
    }
    let names = oidc.subject_claims.join("` or `");
    Err(Problem::unauthorized(format!(
        "the token has no claim `{names}`"
    )))
}

pub(super) fn roles(oidc: &Oidc, claims: &Value) -> Vec<String> {
    let roles = values(claims, &oidc.roles_claim).iter();
    roles.filter_map(Value::as_str).map(str::to_owned).collect()
}

/// Each claim that `admit` names must hold one of its values.
pub(super) fn check_admitted(oidc: &Oidc, claims: &Value) -> Result<()> {
    for (name, admitted) in &oidc.admit {
        let is_admitted = |value: &Value| admitted.iter().any(|wanted| fits(name, value, wanted));
        if !values(claims, name).iter().any(is_admitted) {
            return Err(Problem::forbidden(format!(
                "you are not admitted here: your `{name}` is not one that `oidc.admit` names"
            )));
        }
        check_verified(claims, name)?;
    }
    Ok(())
}

/// A digest of the settings that say who is let in, and as whom. `None` for the defaults.
pub(super) fn terms(oidc: &Oidc) -> Option<String> {
    let is_default = oidc.admit.is_empty() && oidc.subject_claims == ["sub"];
    (!is_default).then(|| digest(&[&json!([oidc.subject_claims, oidc.admit]).to_string()]))
}

/// Whether a claim that the settings rely on is absent.
pub(super) fn are_incomplete(oidc: &Oidc, claims: &Value) -> bool {
    let lacks = |name: &String| find(claims, name).is_none();
    lacks(&oidc.roles_claim)
        || oidc.admit.keys().any(lacks)
        || oidc.subject_claims.iter().all(lacks)
}

fn fits(name: &str, value: &Value, wanted: &str) -> bool {
    match value {
        Value::String(address) if name == "email" => match wanted.strip_prefix("*@") {
            Some(domain) => address
                .rsplit_once('@')
                .is_some_and(|(_, it)| it.eq_ignore_ascii_case(domain)),
            None => address.eq_ignore_ascii_case(wanted),
        },
        Value::String(text) => text == wanted,
        Value::Bool(_) | Value::Number(_) => wanted.parse::<Value>().is_ok_and(|it| it == *value),
        _ => false,
    }
}

/// Many providers let anyone type any address. Cognito writes the flag as text.
fn check_verified(claims: &Value, name: &str) -> Result<()> {
    let is_verified = claims
        .get("email_verified")
        .is_some_and(|flag| *flag == true || *flag == "true");
    if name == "email" && !is_verified {
        return Err(Problem::forbidden(
            "the provider has not verified your `email`",
        ));
    }
    Ok(())
}

/// By its name, else by a dotted path.
fn find<'a>(claims: &'a Value, name: &str) -> Option<&'a Value> {
    let nested = || {
        name.split('.')
            .try_fold(claims, |value, part| value.get(part))
    };
    claims.get(name).or_else(nested)
}

fn values<'a>(claims: &'a Value, name: &str) -> &'a [Value] {
    match find(claims, name) {
        Some(Value::Array(values)) => values,
        Some(value) => std::slice::from_ref(value),
        None => &[],
    }
}
