//! What a caller is offered, and what would happen to a call.

use askfirst_gate::internal::Holder;
use askfirst_gate::internal::Tool;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::{Caller, Door};
use askfirst_mcp::{Object, Raw};
use askfirst_policy::{Asking, Decision, Query, Target};
use askfirst_store::people::Access;
use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::{Body, Params};
use crate::problem::{Problem, Result};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list))
        .routes(routes!(decide))
}

/// Whoever may read the policy may ask about any caller. Anyone else asks about themselves.
fn subject(
    app: &App,
    holder: Holder,
    agent: Option<String>,
    roles: Option<Vec<String>>,
) -> Result<Caller> {
    if holder.has(Access::Viewer) {
        return Ok(Caller::new(
            agent,
            holder.name,
            roles.unwrap_or(holder.roles),
        ));
    }
    if roles.is_some() {
        return Err(Problem::forbidden(
            "asking about other `roles` needs viewer access",
        ));
    }
    Ok(holder.caller(&app.gate.policy(), agent)?)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Whose {
    /// An agent's key implies it.
    agent: Option<String>,
    /// With commas between them, in place of your own. Needs viewer access.
    roles: Option<String>,
    /// `helper` leaves out every tool that can wait for a person, or is denied.
    #[serde(rename = "for")]
    #[param(inline)]
    user: Option<User>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum User {
    Helper,
}

#[derive(Serialize, ToSchema)]
struct Tools {
    /// Each tool's MCP definition, with `server`, `kind` (`mcp`, `http` or `function`), `asking` (`never`,
    /// `by_arguments`, `always` or `denied`), and the `decision`, `category`, `does`, `outside` and `because` of a call
    /// without arguments.
    #[schema(value_type = Vec<Object>)]
    data: Vec<Box<RawValue>>,
    /// Always null: the list is one page.
    next: Option<String>,
    /// With `for=helper`, the tools that were left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    withheld: Option<Vec<Withheld>>,
}

#[derive(Serialize, ToSchema)]
struct Withheld {
    name: String,
    why: &'static str,
}

/// List the tools that an agent is offered
#[utoipa::path(get, path = "/tools", tag = "tools", params(Whose), responses((status = 200, body = Tools)))]
async fn list(
    State(app): State<App>,
    holder: Holder,
    Params(whose): Params<Whose>,
) -> Result<Json<Tools>> {
    let split = |roles: String| {
        roles
            .split(',')
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .map(Into::into)
            .collect()
    };
    let caller = subject(&app, holder, whose.agent, whose.roles.map(split))?;
    let (mut data, mut withheld) = (Vec::new(), Vec::new());
    for tool in app.gate.registry().tools(Door::Api, &caller).await? {
        match why_no_helper_gets(&tool).filter(|_| whose.user.is_some()) {
            Some(why) => withheld.push(Withheld {
                name: tool.offer.name.to_string(),
                why,
            }),
            None => data.push(describe(&tool)?),
        }
    }
    Ok(Json(Tools {
        data,
        next: None,
        withheld: whose.user.map(|_| withheld),
    }))
}

fn why_no_helper_gets(tool: &Tool) -> Option<&'static str> {
    match tool.offer.asking {
        Asking::Never => None,
        Asking::ByArguments => Some("some of its calls ask a person"),
        Asking::Always => Some("it asks a person"),
        Asking::Denied => Some("it is denied"),
    }
}

/// The definition keeps its server's bytes. The gate's members replace any of the same name.
fn describe(
    Tool {
        offer,
        definition,
        is_function,
    }: &Tool,
) -> Result<Box<RawValue>> {
    let kind = match offer.target {
        Target::Server { .. } => "mcp",
        _ if *is_function => "function",
        _ => "http",
    };
    let described = Object::or_empty(Some(definition))
        .with("server", json!(offer.target.server()))
        .with("kind", json!(kind))
        .with("direct", json!(offer.direct))
        .with("asking", json!(offer.asking))
        .with("decision", json!(offer.decision.decision))
        .with("category", json!(offer.decision.category))
        .with("does", json!(offer.decision.does))
        .with("outside", json!(offer.decision.outside))
        .with("because", json!(offer.decision.because));
    RawValue::from_string(Raw::from(described).to_string()).map_err(|error| {
        Problem::unavailable(format!(
            "the definition of {:?} is not JSON: {error}",
            offer.name
        ))
    })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Manner {
    /// Judge it by the steps of a real call: `tainted` is true unless given, the arguments are checked, and paths are
    /// looked up on the server. Needs viewer access.
    as_call: Option<bool>,
}

/// Say what would happen to a call, and why
///
/// It runs nothing. The request and the answer are those of `askfirst decide --json`; `roles` defaults to your own.
#[utoipa::path(post, path = "/decide", tag = "tools", params(Manner), request_body = Object, responses((status = 200, body = Object)))]
async fn decide(
    State(app): State<App>,
    holder: Holder,
    Params(manner): Params<Manner>,
    Body(query): Body<Query>,
) -> Result<Json<Decision>> {
    let as_call = manner.as_call == Some(true);
    if query.caller.is_some() || as_call {
        holder.require(Access::Viewer)?;
    }
    if query
        .arguments
        .as_ref()
        .is_some_and(|arguments| !arguments.get().starts_with('{'))
    {
        return Err(Problem::invalid("arguments: expected a JSON object"));
    }
    let Caller {
        agent,
        person,
        roles,
        ..
    } = subject(&app, holder, query.agent, query.roles)?;
    let query = Query {
        agent,
        roles: Some(roles),
        caller: query.caller.or(Some(person)),
        ..query
    };
    if as_call {
        return Ok(Json(app.gate.pipeline().rehearse(query).await?));
    }
    Ok(Json(app.gate.registry().explain(&query).await?))
}
