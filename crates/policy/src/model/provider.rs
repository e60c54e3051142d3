//! An entry of `models`.

use std::time::Duration;

use indexmap::IndexMap;
use serde_json::{Map, Value};

use crate::Finding;
use crate::file::Node;
use crate::file::expand::{Reader, Resolved};

/// With these fields of a request, the provider would run tools of its own.
const PROVIDER_TOOLS: [&str; 9] = [
    "tools",
    "functions",
    "mcp_servers",
    "container",
    "prompt",
    "plugins",
    "web_search_options",
    "search_parameters",
    "enable_search",
];

/// These fields hold the conversation, or change the form of the answer.
const OWN_FIELDS: [&str; 10] = [
    "model",
    "messages",
    "input",
    "system",
    "instructions",
    "conversation",
    "previous_response_id",
    "stream",
    "background",
    "n",
];

#[derive(Clone, PartialEq, Eq)]
pub struct Model {
    pub provider: Provider,
    pub api: Option<ModelApi>,
    pub url: Option<String>,
    pub api_key: Option<String>,
    pub headers: IndexMap<String, String>,
    pub model: String,
    /// The longest silence before or within an answer.
    pub timeout: Duration,
    pub reasoning_effort: Option<String>,
    pub max_tokens: Option<u32>,
    pub extra_body: Map<String, Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    OpenAi,
    Anthropic,
}

/// One of OpenAI's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ModelApi {
    Chat,
    Responses,
}

opaque_debug!(Model);

impl Model {
    pub(super) fn read(node: &Node, reader: &mut Reader) -> Resolved<Self> {
        let provider = if node.is("provider", "anthropic") {
            Provider::Anthropic
        } else {
            Provider::OpenAi
        };
        if let Some(api) = node.get("api").filter(|_| provider != Provider::OpenAi) {
            let message = "`api` is only for `provider: openai`";
            reader.report(Finding::error("value.invalid", &api.at, message));
        }
        let extra_body = extra_body(node, reader);
        Ok(Self {
            provider,
            api: node.get("api").map(|api| match api.as_str() {
                "responses" => ModelApi::Responses,
                _ => ModelApi::Chat,
            }),
            url: reader.url(node, "url")?,
            api_key: reader.optional(node, "api_key")?,
            headers: reader.map(node, "headers")?,
            model: reader.required(node, "model")?,
            timeout: node.duration("timeout").unwrap_or(Duration::from_mins(2)),
            reasoning_effort: node.text("reasoning_effort").map(|it| it.to_lowercase()),
            max_tokens: node.number("max_tokens"),
            extra_body,
        })
    }
}

fn extra_body(model: &Node, reader: &mut Reader) -> Map<String, Value> {
    let mut fields = Map::new();
    for (name, value) in model.members_of("extra_body") {
        let why = if PROVIDER_TOOLS.contains(&name) {
            "the provider would run tools outside the gate"
        } else if OWN_FIELDS.contains(&name) {
            "askfirst sets it"
        } else {
            fields.insert(name.to_owned(), value.json());
            continue;
        };
        let message = format!("`extra_body` cannot hold `{name}`: {why}");
        reader.report(Finding::error("value.invalid", &value.at, message));
    }
    fields
}
