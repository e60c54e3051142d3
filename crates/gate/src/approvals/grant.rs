//! Making a grant from an approved call, and showing its scope.

use std::time::Duration;

use askfirst_mcp::json::canonical;
use askfirst_store::calls::{Call, Door, Vote, is_personal};
use askfirst_store::grants::{Grant, Scope};
use askfirst_store::{new_id, rfc3339};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::authority::grants::{argument, granted_folder};
use crate::call::error::{Error, Result};
use crate::call::millis;
use crate::call::text::{mask_json, mask_member, visible_line};

const LONGEST: Duration = Duration::from_secs(90 * 24 * 3600);

/// How long to stop asking, and about what. With no more than `for`, it covers these exact arguments.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GrantRequest {
    /// Such as `30m`, `8h` or `7d`; 90 days at most.
    #[serde(rename = "for", alias = "duration")]
    pub duration: String,
    /// Only these arguments must be equal; the others are free.
    pub arguments: Option<Vec<String>>,
    /// For a shell tool: every command that is not a read must fit this pattern.
    pub command: Option<String>,
    /// Any arguments.
    #[serde(default)]
    pub whole_tool: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = Grant)]
#[non_exhaustive]
pub struct GrantView {
    pub id: String,
    pub agent: Option<String>,
    pub person: String,
    pub tool: String,
    /// `exact`, `arguments`, `command` or `tool`.
    pub scope: String,
    /// The scope in words.
    pub covers: String,
    pub category: Option<String>,
    pub granted_by: String,
    /// The call whose approval made it.
    pub call_id: String,
    pub expires_at: String,
}

impl GrantRequest {
    pub fn new(duration: impl Into<String>) -> Self {
        Self {
            duration: duration.into(),
            arguments: None,
            command: None,
            whole_tool: false,
        }
    }

    pub(crate) fn grant(&self, call: &Call, maker: &Vote) -> Result<Grant> {
        let invalid = |why: String| Error::Invalid(format!("grant: {why}"));
        let lifetime = humantime::parse_duration(&self.duration.to_lowercase()).map_err(|_| {
            invalid(format!(
                "{:?} is no duration such as 30m, 8h or 7d",
                self.duration
            ))
        })?;
        if lifetime > LONGEST {
            return Err(invalid("it may last 90 days at most".into()));
        }
        let judgement = &call.details.judgement;
        if judgement.memory_guard {
            return Err(invalid(
                "none can answer the memory guard; approve without one".into(),
            ));
        }
        if crate::call::facts::asks_by_flow(call) {
            return Err(invalid(
                "none can answer for what the conversation has read; approve without one".into(),
            ));
        }
        let scope = match (&self.arguments, &self.command, self.whole_tool) {
            (None, None, false) => Scope::Exact(canonical(call.arguments.get())?),
            (None, None, true) => Scope::Tool,
            (None, Some(pattern), false) if judgement.shell => Scope::Command(pattern.clone()),
            (None, Some(_), false) => {
                return Err(invalid("only a shell tool's may name a command".into()));
            }
            (Some(names), None, false) if !names.is_empty() => {
                let value = |name: &String| {
                    argument(call, name)
                        .ok_or_else(|| invalid(format!("the call has no argument {name:?}")))
                };
                Scope::Arguments(
                    names
                        .iter()
                        .map(|name| Ok((name.clone(), value(name)?)))
                        .collect::<Result<_>>()?,
                )
            }
            _ => {
                return Err(invalid(
                    "give one of `arguments` (with a name), `command` and `whole_tool`".into(),
                ));
            }
        };
        Ok(Grant {
            id: new_id("grant"),
            agent: call.agent.clone(),
            person: call.person.clone(),
            tool: call.tool.clone(),
            folder: granted_folder(call, &scope),
            scope,
            identity: call.details.identity.clone(),
            category: judgement.category.clone(),
            outside: judgement.outside,
            ask_keys: judgement.ask_keys.clone(),
            sql_verbs: judgement.sql_verbs.clone(),
            approvers: judgement.approvers.clone(),
            preview: call.details.card.preview.clone(),
            server: call.details.server.clone(),
            definition: call.details.definition.clone(),
            maker: maker.clone(),
            call_id: call.id.clone(),
            expires_at: maker.at + millis(lifetime),
        })
    }
}

impl GrantView {
    pub(crate) fn new(grant: &Grant) -> Self {
        // Everyone who reads grants sees this text, and a note is a person's own.
        let is_personal = is_personal(Door::Session, grant.server.as_deref(), &grant.tool);
        let (scope, mut covers) = match &grant.scope {
            Scope::Exact(_) if is_personal => ("exact", "exactly what was approved".to_owned()),
            Scope::Arguments(_) if is_personal => {
                ("arguments", "calls like the one approved".to_owned())
            }
            Scope::Exact(arguments) => ("exact", format!("exactly {}", mask_json(arguments))),
            Scope::Arguments(fixed) => {
                let each = fixed
                    .iter()
                    .map(|(name, value)| format!("{name} = {}", mask_member(name, value)));
                (
                    "arguments",
                    format!("calls with {}", each.collect::<Vec<_>>().join(" and ")),
                )
            }
            Scope::Command(pattern) => ("command", format!("commands that fit {pattern}")),
            Scope::Tool => ("tool", "any arguments".to_owned()),
        };
        if !grant.sql_verbs.is_empty() {
            covers += &format!(", only {}", grant.sql_verbs.join(", "));
        }
        if grant.preview.is_some() {
            covers += ", while the preview is the same";
        }
        if let Some(folder) = &grant.folder {
            covers += &format!(", in {folder}");
        }
        Self {
            id: grant.id.clone(),
            agent: grant.agent.clone(),
            person: grant.person.clone(),
            tool: grant.tool.clone(),
            scope: scope.to_owned(),
            covers: visible_line(&covers).into(),
            category: grant.category.clone(),
            granted_by: grant.maker.name.clone(),
            call_id: grant.call_id.clone(),
            expires_at: rfc3339(grant.expires_at),
        }
    }
}
