//! What the gate says of itself: `initialize` and `server/discover`.

use std::time::Duration;

use askfirst_mcp::protocol::{self, meta};
use askfirst_mcp::{Era, Object, Raw};
use futures_util::future::join_all;
use serde_json::{Map, Value, json};
use tokio::time::timeout;

use crate::request::{Request, supported_versions};
use crate::{Answer, Relay};

/// How long a greeting waits for servers. A client would wait for a lone one anyway; one of many must not hold up
/// the rest.
const PATIENCE_WITH_ONE: Duration = Duration::from_secs(8);
const PATIENCE_WITH_MANY: Duration = Duration::from_secs(2);

impl Relay {
    pub(crate) async fn initialize(&self, request: &Request) -> Answer {
        let version = Raw::string(request.client.old_version);
        let about = self.about(request).await;
        Ok(about
            .with("protocolVersion", version)
            .with("serverInfo", Raw::literal(protocol::IMPLEMENTATION)))
    }

    pub(crate) async fn discover(&self, request: &Request) -> Answer {
        let own = Object::default().with(meta::SERVER_INFO, Raw::literal(protocol::IMPLEMENTATION));
        Ok(self
            .about(request)
            .await
            .with("supportedVersions", json!(supported_versions()))
            .with("_meta", own))
    }

    async fn about(&self, request: &Request) -> Object {
        let servers = self.servers(&request.caller);
        let patience = if servers.len() == 1 {
            PATIENCE_WITH_ONE
        } else {
            PATIENCE_WITH_MANY
        };
        let greetings: Vec<_> = servers.iter().map(|server| server.ready()).collect();
        let _ = timeout(patience, join_all(greetings)).await;
        let infos: Vec<_> = servers.iter().map(askfirst_mcp::Upstream::info).collect();

        // An old client is told only once, so a server that is not up yet is taken to offer everything.
        let offered = |path: &[&str]| {
            infos
                .iter()
                .any(|info| info.as_ref().is_none_or(|info| info.offers(path)))
        };
        let mut capabilities = Map::from_iter([("tools".to_owned(), json!({"listChanged": true}))]);
        let resources =
            json!({"listChanged": true, "subscribe": offered(&["resources", "subscribe"])});
        let optional = [
            ("prompts", json!({"listChanged": true})),
            ("resources", resources),
            ("completions", json!({})),
            ("logging", json!({})),
        ];
        let optional = optional.into_iter().filter(|(name, _)| offered(&[name]));
        capabilities.extend(optional.map(|(name, value)| (name.to_owned(), value)));
        if request.era() == Era::New && self.offers_tasks(&request.caller) {
            capabilities.insert(
                "extensions".to_owned(),
                json!({protocol::TASKS_EXTENSION: {}}),
            );
        }

        let mut about = Object::default().with("capabilities", Value::Object(capabilities));
        let instructions: Vec<_> = infos
            .iter()
            .flatten()
            .filter_map(|info| info.instructions.as_deref())
            .collect();
        if !instructions.is_empty() {
            about.set("instructions", Raw::string(&instructions.join("\n\n")));
        }
        about
    }
}
