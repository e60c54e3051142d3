//! Which method does what, and how each era wants its answer.

use std::sync::Arc;

use askfirst_gate::Caller;
use askfirst_mcp::json::excerpt;
use askfirst_mcp::protocol::{code, meta};
use askfirst_mcp::{Era, Leg, Object, Raw, message};

use crate::request::{self, Request};
use crate::session::Session;
use crate::{Answer, Relay};

impl Relay {
    /// A method that is not named here is not passed on: the gate cannot know what it does.
    pub(crate) async fn answer(&self, request: &Request) -> Answer {
        let answer = match (request.method.as_str(), request.era()) {
            ("tools/call", _) => self.call_tool(request).await,
            _ => Box::pin(self.answer_other(request)).await,
        };
        match request.era() {
            Era::New => answer
                .map(|result| for_new_era(&request.method, result))
                .map_err(new_error),
            Era::Old => answer.map(for_old_era),
        }
    }

    async fn answer_other(&self, request: &Request) -> Answer {
        match (request.method.as_str(), request.era()) {
            ("tools/list", _) => self.list_tools(request).await,
            ("prompts/list" | "resources/list" | "resources/templates/list", _) => {
                self.list(request).await
            }
            ("prompts/get", _) => self.get_prompt(request).await,
            ("resources/read", _) => self.read_resource(request).await,
            ("completion/complete", _) => self.complete(request).await,

            ("initialize", Era::Old) => self.initialize(request).await,
            ("ping", Era::Old) => Ok(Object::default()),
            ("logging/setLevel", Era::Old) => self.set_log_level(request).await,
            ("resources/subscribe" | "resources/unsubscribe", Era::Old) => {
                self.change_subscription(request).await
            }

            ("server/discover", Era::New) => self.discover(request).await,
            ("subscriptions/listen", Era::New) => self.listen(request).await,
            ("tasks/get" | "tasks/update" | "tasks/cancel", Era::New) => {
                self.serve_task(request).await
            }

            (method, _) => Err(message::error(
                code::METHOD_NOT_FOUND,
                format!("Method not found: {}", excerpt(method)),
            )),
        }
    }

    pub(crate) fn notified(
        &self,
        session: &Arc<Session>,
        caller: &Caller,
        method: &str,
        params: &Object,
    ) {
        match method {
            "notifications/cancelled" => params
                .get("requestId")
                .into_iter()
                .for_each(|id| session.cancel(id)),
            "notifications/roots/list_changed" => {
                for server in self.servers(caller) {
                    let leg = Leg {
                        client: Some(session.client()),
                        ..Leg::default()
                    };
                    tokio::spawn(async move {
                        server.notify("notifications/roots/list_changed", leg).await
                    });
                }
            }
            _ => {}
        }
    }

    async fn set_log_level(&self, request: &Request) -> Answer {
        let level = request::log_level(request.params.get("level").unwrap_or(&Raw::NULL))?;
        if let Some(session) = &request.session {
            session.set_log_level(level);
        }
        let leg = Leg {
            log_level: Some(level),
            ..request.bare_leg()
        };
        // A server that is not up yet is told with its first request.
        let servers = self.servers(&request.caller);
        let up = servers.iter().filter(|server| server.info().is_some());
        futures_util::future::join_all(
            up.map(|server| server.set_log_level(&leg))
                .collect::<Vec<_>>(),
        )
        .await;
        Ok(Object::default())
    }
}

fn for_new_era(method: &str, mut result: Object) -> Object {
    if result.get("resultType").is_none() {
        result.set("resultType", Raw::literal("\"complete\""));
    }
    let is_cacheable =
        method.ends_with("/list") || matches!(method, "resources/read" | "server/discover");
    if is_cacheable && result.text("resultType").as_deref() == Some("complete") {
        if result.get("ttlMs").is_none() {
            result.set("ttlMs", Raw::literal("0"));
        }
        // What a caller may see depends on who it is.
        result.set("cacheScope", Raw::literal("\"private\""));
    }
    result
}

fn new_error(error: Raw) -> Raw {
    match message::error_code(&error) {
        Some(code::OLD_RESOURCE_NOT_FOUND) => Object::or_empty(Some(&error))
            .with("code", code::INVALID_PARAMS.to_string())
            .into(),
        _ => error,
    }
}

fn for_old_era(mut result: Object) -> Object {
    if result.remove("resultType").is_some() {
        result.retain(|key| !matches!(key, "ttlMs" | "cacheScope"));
        let mut rest = Object::or_empty(result.get("_meta"));
        match rest.remove(meta::SERVER_INFO) {
            Some(_) if rest.is_empty() => drop(result.remove("_meta")),
            Some(_) => result.set("_meta", rest),
            None => {}
        }
    }
    result
}
