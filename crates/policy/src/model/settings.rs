//! Settings that decide no call.

use std::time::Duration;

use indexmap::IndexMap;

use super::provider::Model;
use super::receivers::{Slack, Webhook};
use crate::Finding;
use crate::file::Node;
use crate::file::expand::{Reader, Resolved};

#[derive(Clone)]
pub struct Settings {
    pub approvals: Approvals,
    pub log: Log,
    pub limits: Limits,
    pub store: Resolved<Option<String>>,
    pub listen: Resolved<Option<String>>,
    pub public_url: Resolved<Option<String>>,
    pub oidc: Resolved<Option<Oidc>>,
    pub webhooks: Vec<Resolved<Webhook>>,
    pub slack: Resolved<Option<Slack>>,
    pub machines: Machines,
    pub managed_by: ManagedBy,
    pub models: IndexMap<String, Resolved<Model>>,
    /// As written; a relative path starts at the policy file's folder.
    pub shadow: Option<String>,
    pub templates: IndexMap<String, Template>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Approvals {
    pub hold: Duration,
    pub expires: Duration,
    pub in_client: bool,
    pub notify: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Machines {
    /// The agent of those that join by signing in.
    pub agent: Option<String>,
    pub offline_for: Duration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Log {
    pub sync: bool,
    /// `None` keeps records for ever.
    pub retention: Option<Duration>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// Bytes in one message.
    pub message: usize,
    pub nesting: usize,
    /// Bytes of text for an inspector.
    pub inspector_text: usize,
    /// Pending calls for one caller.
    pub pending: usize,
    /// Requests a second for one key.
    pub rate: usize,
    /// Bytes that one key may add to the store in an hour.
    pub stored: usize,
    /// Open event streams for one key.
    pub streams: usize,
    /// Bytes of one key's large requests that are worked on at once.
    pub in_flight: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ManagedBy {
    File,
    Store,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Oidc {
    pub issuer: String,
    pub audience: String,
    pub roles_claim: String,
    /// Where a person's name is; the first claim that a token has counts.
    pub subject_claims: Vec<String>,
    /// What to ask the provider for, where the usual scopes do not do.
    pub scopes: Option<Vec<String>>,
    /// From a claim to its values, one of which a person must have.
    pub admit: IndexMap<String, Vec<String>>,
    /// From a role to an access level's name, in lower case.
    pub access: IndexMap<String, String>,
    pub clients: IndexMap<String, OidcClient>,
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum OidcClient {
    Agent(String),
    Decides,
}

#[derive(Debug, Clone)]
pub struct Template {
    pub title: Option<String>,
    pub body: Option<String>,
}

opaque_debug!(Settings, Oidc);

impl Default for Limits {
    fn default() -> Self {
        Self {
            message: 32 << 20,
            nesting: 128,
            inspector_text: 1 << 20,
            pending: 1000,
            rate: 100_000,
            stored: 512 << 20,
            streams: 256,
            in_flight: 16 << 20,
        }
    }
}

impl Settings {
    pub(crate) fn read(file: &Node, reader: &mut Reader) -> Self {
        let none = Node::empty_map(file.at.clone());
        let section = |key| file.get(key).unwrap_or(&none);
        let (approvals, log, limits) = (section("approvals"), section("log"), section("limits"));
        let usual = Limits::default();
        let template = |(name, node): (&str, &Node)| {
            let (title, body) = (node.text("title"), node.text("body"));
            (name.to_owned(), Template { title, body })
        };
        Self {
            approvals: Approvals {
                hold: approvals
                    .duration("hold")
                    .unwrap_or(Duration::from_secs(45)),
                expires: approvals
                    .duration("expires")
                    .unwrap_or(Duration::from_hours(24)),
                in_client: approvals.on("in_client"),
                notify: approvals.flag("notify").unwrap_or(true),
            },
            log: Log {
                sync: log.on("sync"),
                retention: log.duration("retention"),
            },
            limits: Limits {
                message: limits.number("message").unwrap_or(usual.message),
                nesting: limits.number("nesting").unwrap_or(usual.nesting),
                inspector_text: limits
                    .number("inspector_text")
                    .unwrap_or(usual.inspector_text),
                pending: limits.number("pending").unwrap_or(usual.pending),
                rate: limits.number("rate").unwrap_or(usual.rate),
                stored: limits.number("stored").unwrap_or(usual.stored),
                streams: limits.number("streams").unwrap_or(usual.streams),
                in_flight: limits.number("in_flight").unwrap_or(usual.in_flight),
            },
            store: reader.optional(file, "store"),
            listen: reader.optional(file, "listen"),
            public_url: reader.url(file, "public_url"),
            oidc: file.get("oidc").map(|node| oidc(node, reader)).transpose(),
            webhooks: (file.items_of("webhooks").iter())
                .map(|node| Webhook::read(node, reader))
                .collect(),
            slack: (file.get("slack").map(|node| Slack::read(node, reader))).transpose(),
            machines: Machines {
                agent: section("machines").text("agent"),
                offline_for: section("machines")
                    .duration("offline_for")
                    .unwrap_or(Duration::from_hours(72)),
            },
            managed_by: match file.is("managed_by", "store") {
                true => ManagedBy::Store,
                false => ManagedBy::File,
            },
            models: (file.members_of("models"))
                .map(|(name, node)| (name.to_owned(), Model::read(node, reader)))
                .collect(),
            shadow: file.text("shadow"),
            templates: file.members_of("templates").map(template).collect(),
        }
    }
}

fn oidc(node: &Node, reader: &mut Reader) -> Resolved<Oidc> {
    let mut clients = IndexMap::new();
    for (id, client) in node.members_of("clients") {
        let kind = match (client.text("agent"), client.on("decides")) {
            (Some(agent), false) => OidcClient::Agent(agent),
            (None, true) => OidcClient::Decides,
            _ => {
                let message = format!("client `{id}` needs either `agent` or `decides: true`");
                reader.report(Finding::error("value.invalid", &client.at, message));
                continue;
            }
        };
        clients.insert(id.to_owned(), kind);
    }
    let issuer = reader.url(node, "issuer")?.unwrap_or_default();
    warn_of_provider(&issuer, node, reader);
    let subject_claims = node
        .texts("subject_claim")
        .filter(|names| !names.is_empty());
    let scopes = node.texts("scopes").map(|scopes| {
        let words = scopes.iter().flat_map(|scope| scope.split_whitespace());
        words.map(str::to_owned).collect()
    });
    let admit = node.members_of("admit").map(|(claim, values)| {
        let values = values.items().iter().map(|value| value.as_str().to_owned());
        (claim.to_owned(), values.collect())
    });
    Ok(Oidc {
        issuer,
        subject_claims: subject_claims.unwrap_or_else(|| vec!["sub".into()]),
        scopes,
        admit: admit.collect(),
        audience: reader.required(node, "audience")?,
        roles_claim: node.text("roles_claim").unwrap_or_else(|| "roles".into()),
        access: (node.members_of("access"))
            .map(|(role, level)| (role.to_owned(), level.as_str().to_owned()))
            .collect(),
        clients,
        client_id: reader.optional(node, "client_id")?,
        client_secret: reader.optional(node, "client_secret")?,
    })
}

/// The defaults suit a provider that signs in only your own people, each under one `sub`.
fn warn_of_provider(issuer: &str, node: &Node, reader: &mut Reader) {
    let host = issuer.split('/').nth(2).unwrap_or_default();
    if host == "accounts.google.com" && node.members_of("admit").next().is_none() {
        let message = "anyone with a Google account can sign in as a member";
        let finding = Finding::warning("oidc.unsafe", &node.at, message);
        reader.report(finding.fix("add `admit: {hd: YOUR_DOMAIN}`"));
    }
    let is_okta = [".okta.com", ".oktapreview.com", ".okta-emea.com"]
        .iter()
        .any(|end| host.ends_with(end));
    if is_okta && node.get("subject_claim").is_none() {
        let message = "Okta's two tokens give a person two names, and so two votes";
        let finding = Finding::warning("oidc.unsafe", &node.at, message);
        reader.report(finding.fix("add `subject_claim: [uid, sub]`"));
    }
}
