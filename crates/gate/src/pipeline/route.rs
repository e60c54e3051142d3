//! What would run a call.

use std::sync::Arc;

use askfirst_policy::{Target, ToolDef};
use askfirst_store::digest;

use crate::call::error::{Error, Result};
use crate::registry::http_tool::HttpTool;
use crate::registry::pins::definition_text;
use crate::registry::server::Server;
use crate::registry::snapshot::Snapshot;

pub(super) enum Route {
    Mcp {
        server: Arc<Server>,
        tool: Arc<ToolDef>,
    },
    Http(Box<HttpTool>),
    /// The caller runs it.
    Function(Arc<ToolDef>),
    /// A coding agent's host runs it.
    Host,
}

impl Route {
    /// A digest of what is behind the tool's name.
    pub fn connection(&self) -> String {
        match self {
            Self::Mcp { server, .. } => server.fingerprint.clone(),
            Self::Http(tool) => {
                digest(&[&serde_json::json!([tool.method, tool.url, tool.headers]).to_string()])
            }
            Self::Function(_) | Self::Host => String::new(),
        }
    }

    /// A digest of that and of the tool's definition.
    pub fn identity(&self) -> String {
        digest(&[
            &self.connection(),
            &self.definition().map(definition_text).unwrap_or_default(),
        ])
    }

    pub fn definition(&self) -> Option<&ToolDef> {
        match self {
            Self::Mcp { tool, .. } | Self::Function(tool) => Some(tool),
            Self::Http(tool) => Some(&tool.definition),
            Self::Host => None,
        }
    }
}

pub(super) fn route(
    snapshot: &Snapshot,
    target: &Target,
    definition: &Arc<ToolDef>,
) -> Result<Option<Route>> {
    let custom = match target {
        Target::Server { server, .. } => {
            return Ok(snapshot.slots.get(&**server).map(|slot| Route::Mcp {
                server: slot.server.clone(),
                tool: definition.clone(),
            }));
        }
        Target::Custom(name) => snapshot.policy.tools().get(&**name),
        Target::BuiltIn(_) | Target::Host(_) => None,
    };
    let Some((custom, http)) = custom.and_then(|custom| Some((custom, custom.http.clone()?)))
    else {
        return Ok(Some(Route::Function(definition.clone())));
    };
    let http =
        http.map_err(|unset| Error::Unavailable(format!("tool `{}`: {unset}", definition.name)))?;
    Ok(Some(Route::Http(Box::new(HttpTool {
        definition: definition.clone(),
        method: http.method,
        url: http.url,
        headers: http.headers.into_iter().collect(),
        parameters: snapshot.schema_of(custom),
        largest_reply: snapshot.policy.settings().limits.message,
    }))))
}
