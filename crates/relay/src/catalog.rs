//! Prompts, resources and completion: several servers' lists as one, and each request to the server that it is for.

use std::collections::HashSet;
use std::time::Duration;

use askfirst_gate::Door;
use askfirst_gate::internal::prelude::*;
use askfirst_mcp::json::excerpt;
use askfirst_mcp::protocol::code;
use askfirst_mcp::{Leg, Object, Raw, Upstream};
use futures_util::future::join_all;
use serde_json::json;
use tokio::time::timeout;

use crate::request::{Request, internal, invalid_params};
use crate::running::{self, Running};
use crate::state::State;
use crate::{Answer, Relay};

/// How long one of several servers may keep the others' answers waiting.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
struct List {
    method: &'static str,
    capability: &'static str,
    /// The member that holds the items, and the one that names each.
    items: &'static str,
    name: &'static str,
}

const PROMPTS: List = List {
    method: "prompts/list",
    capability: "prompts",
    items: "prompts",
    name: "name",
};
const RESOURCES: List = List {
    method: "resources/list",
    capability: "resources",
    items: "resources",
    name: "uri",
};
const TEMPLATES: List = List {
    method: "resources/templates/list",
    capability: "resources",
    items: "resourceTemplates",
    name: "uriTemplate",
};

struct Item {
    server: Upstream,
    /// As the client sees it, and as the server knows it.
    name: String,
    own_name: String,
    definition: Raw,
}

impl Relay {
    pub(crate) async fn list(&self, request: &Request) -> Answer {
        let list = [PROMPTS, RESOURCES]
            .into_iter()
            .find(|list| list.method == request.method)
            .unwrap_or(TEMPLATES);
        let servers = self.offering(request, list).await;
        if let [only] = servers.as_slice() {
            return self.forward(request, only, request.leg(None)).await;
        }
        let items = self
            .merged(request, &servers, list)
            .await
            .into_iter()
            .map(|item| item.definition);
        Ok(Object::default().with(list.items, Raw::array(items)))
    }

    pub(crate) async fn get_prompt(&self, request: &Request) -> Answer {
        let (server, name) = self.prompt_owner(request, &request.text("name")?).await?;
        self.forward_with_state(request, &[server], Some(name))
            .await
    }

    pub(crate) async fn read_resource(&self, request: &Request) -> Answer {
        let uri = request.text("uri")?;
        let servers = self.resource_owners(request, &uri).await;
        if servers.is_empty() {
            let error = json!({"code": code::OLD_RESOURCE_NOT_FOUND, "message": "Resource not found", "data": {"uri": uri}});
            return Err(error.into());
        }
        self.forward_with_state(request, &servers, None).await
    }

    pub(crate) async fn complete(&self, request: &Request) -> Answer {
        let mut reference = Object::or_empty(request.params.get("ref"));
        let server = if let Some(name) = reference
            .text("name")
            .filter(|_| reference.get("uri").is_none())
        {
            let (server, name) = self.prompt_owner(request, &name).await?;
            reference.set("name", name);
            server
        } else {
            let uri = reference
                .text("uri")
                .ok_or_else(|| invalid_params("`ref` names no prompt or resource"))?;
            let owner = self.resource_owners(request, &uri).await.into_iter().next();
            owner.ok_or_else(|| invalid_params(format!("Unknown resource: {}", excerpt(&uri))))?
        };
        let mut leg = request.leg(None);
        leg.params.set("ref", reference);
        self.forward(request, &server, leg).await
    }

    /// The server behind a prompt, and its own name for it.
    async fn prompt_owner(&self, request: &Request, name: &str) -> Result<(Upstream, Raw), Raw> {
        let servers = self.offering(request, PROMPTS).await;
        if let [only] = servers.as_slice() {
            return Ok((only.clone(), Raw::string(name)));
        }
        let found = self
            .merged(request, &servers, PROMPTS)
            .await
            .into_iter()
            .find(|item| item.name == name);
        let found =
            found.ok_or_else(|| invalid_params(format!("Unknown prompt: {}", excerpt(name))))?;
        Ok((found.server, Raw::string(&found.own_name)))
    }

    /// The first server to list a resource, else those with a template that it may fit, else all: a tool may link to
    /// a resource that no list has.
    pub(crate) async fn resource_owners(&self, request: &Request, uri: &str) -> Vec<Upstream> {
        let servers = self.offering(request, RESOURCES).await;
        if servers.len() < 2 {
            return servers;
        }
        let (resources, templates) = tokio::join!(
            self.merged(request, &servers, RESOURCES),
            self.merged(request, &servers, TEMPLATES)
        );
        if let Some(listed) = resources.into_iter().find(|item| item.name == uri) {
            return vec![listed.server];
        }
        let may_fit = |template: &Item| {
            template
                .name
                .split('{')
                .next()
                .is_some_and(|start| uri.starts_with(start))
        };
        let mut owners: Vec<_> = templates
            .into_iter()
            .filter(may_fit)
            .map(|template| template.server)
            .collect();
        owners.dedup_by(|one, other| one.is(other));
        if owners.is_empty() { servers } else { owners }
    }

    /// The servers' items, in order. Of two with one name the first keeps it; a later prompt gets its server's name in
    /// front, and a later resource is left out.
    async fn merged(&self, request: &Request, servers: &[Upstream], list: List) -> Vec<Item> {
        let listings: Vec<_> = servers
            .iter()
            .map(|server| self.listing(request, server, list))
            .collect();
        let (mut taken, mut items) = (HashSet::new(), Vec::new());
        for (server, listing) in servers.iter().zip(join_all(listings).await) {
            for mut definition in listing {
                let members = Object::or_empty(Some(&definition));
                let Some(own_name) = members.text(list.name).map(String::from) else {
                    continue;
                };
                let mut name = own_name.clone();
                if taken.contains(&name) && list.method == PROMPTS.method {
                    name = format!("{}_{name}", server.name());
                    definition = members.with(list.name, Raw::string(&name)).into();
                }
                if taken.insert(name.clone()) {
                    items.push(Item {
                        server: server.clone(),
                        name,
                        own_name,
                        definition,
                    });
                }
            }
        }
        items
    }

    /// A server that fails or is slow has no items.
    async fn listing(&self, request: &Request, server: &Upstream, list: List) -> Vec<Raw> {
        let leg = Leg {
            caller: self.registry().forwarded(&request.caller, server.name()),
            ..request.bare_leg()
        };
        match timeout(PATIENCE, server.list(list.method, list.items, leg)).await {
            Ok(Ok(items)) => return items,
            Ok(Err(failure)) => tracing::warn!("{failure}"),
            Err(_) => tracing::warn!(
                "server `{}`: no answer to {} within {PATIENCE:?}",
                server.name(),
                list.method
            ),
        }
        Vec::new()
    }

    /// A caller's only server is asked whatever it declares, so that its own answer or failure is what comes back.
    async fn offering(&self, request: &Request, list: List) -> Vec<Upstream> {
        let mut servers = self.servers(&request.caller);
        if servers.len() > 1 {
            let greetings: Vec<_> = servers.iter().map(|server| server.ready()).collect();
            let _ = timeout(PATIENCE, join_all(greetings)).await;
            servers.retain(|server| {
                server
                    .info()
                    .is_some_and(|info| info.offers(&[list.capability]))
            });
        }
        servers
    }

    /// The first result of `servers`, asked in turn; else the first error.
    async fn forward_with_state(
        &self,
        request: &Request,
        servers: &[Upstream],
        name: Option<Raw>,
    ) -> Answer {
        let server_state = match self.state_of(request).await? {
            Some(State::Suspended { key, .. }) => {
                return self
                    .resume_suspended(request, &key)
                    .await
                    .unwrap_or_else(|| Err(running::not_suspended()));
            }
            Some(State::Server { state }) => Some(state.into()),
            Some(State::Held(_)) | None => None,
        };
        let mut leg = request.leg(server_state);
        if let Some(name) = name {
            leg.params.set("name", name);
        }
        // Input that one server asked for must not be offered to the next.
        leg.pass_input_required &= servers.len() == 1;
        let mut first_error = None;
        for server in servers {
            match self.read_from(request, server, leg.clone()).await {
                Ok(result) => return Ok(result),
                Err(error) => drop(first_error.get_or_insert(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| internal("no server offers this")))
    }

    /// What a resource or a prompt holds counts like a tool's result.
    async fn read_from(&self, request: &Request, server: &Upstream, leg: Leg) -> Answer {
        let (pipeline, caller) = (self.pipeline(), &request.caller);
        let how = format!("{}/{}", server.name(), request.method);
        let reader = askfirst_gate::Request::new(Door::Mcp, caller.clone(), how, None)
            .with_facts(self.facts_of(request));
        let labelling = pipeline.before_resource(&reader, server.name());
        let Some(given) = labelling.await.map_err(internal)? else {
            return self.forward(request, server, leg).await;
        };
        let answer = self.forward(request, server, leg).await;
        let said = answer.clone().map_or_else(|error| error, Raw::from);
        // The labels are stored, so a failure here loses only evidence.
        pipeline
            .note_given(&reader, given, said.as_str())
            .await
            .ok();
        answer
    }

    async fn forward(&self, request: &Request, server: &Upstream, mut leg: Leg) -> Answer {
        leg.caller = self.registry().forwarded(&request.caller, server.name());
        let (upstream, method) = (server.clone(), request.method.clone());
        let running = Running::start(leg, |leg| async move {
            upstream.request(&method, leg).await.into()
        });
        self.attend(request, running).await
    }
}
