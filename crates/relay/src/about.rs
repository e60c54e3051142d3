//! What the gate says of itself: `initialize` and `server/discover`.

use std::time::Duration;

use askfirst_mcp::protocol::{self, meta};
use askfirst_mcp::{Era, Object, Raw};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde_json::{Map, Value, json};
use tokio::time::timeout;

use crate::request::{Request, supported_versions};
use crate::{Answer, Relay};

/// A client hears a server's `instructions` only in the greeting, so that waits for the servers as
/// the first tool list would: for one of them, and then a while for the rest. Claude Code gives up after 30 s.
const PATIENCE: Duration = Duration::from_secs(25);
const PATIENCE_WITH_THE_REST: Duration = Duration::from_secs(8);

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
        let mut greetings: FuturesUnordered<_> = servers.iter().map(|it| it.ready()).collect();
        let greeted = async {
            while let Some(Err(_)) = greetings.next().await {}
            timeout(PATIENCE_WITH_THE_REST, greetings.count()).await
        };
        let _ = timeout(PATIENCE, greeted).await;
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
        let mut instructions = Vec::new();
        for server in &servers {
            instructions.extend(self.registry().instructions(server).await);
        }
        if !instructions.is_empty() {
            about.set("instructions", Raw::string(&instructions.join("\n\n")));
        }
        about
    }
}
