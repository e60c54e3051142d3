//! Asking a model, in either provider's wire format.

mod answer;
mod failure;
mod history;
mod written;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use askfirst_policy::{Model, Provider};
use genai::adapter::AdapterKind;
use genai::chat::{ChatOptions, ChatRequest, ReasoningEffort, Tool};
use genai::resolver::{AuthData, Endpoint};
use genai::{Client, ModelIden, ServiceTarget};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::watch;
use url::Url;

use answer::Attempt;
pub use answer::{Draft, Reply};
pub use failure::Failure;
use failure::Remedy;
pub use history::{Message, is_plain_name, plain_name};

const RETRIES: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(500);

/// A person is better served by an error than by a longer wait.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// How long an endpoint that would not stream is believed.
const UNSTREAMED_FOR: Duration = Duration::from_hours(1);

#[derive(Clone, Default)]
pub struct Models {
    /// Made when first needed, so that a gate with no models never pays for it.
    client: Arc<OnceLock<Result<Client, String>>>,
    /// By address and model, when each was found to answer only in one piece.
    unstreamed: Arc<Mutex<HashMap<String, Instant>>>,
}

pub struct Prompt {
    pub system: String,
    pub history: Vec<Message>,
    pub tools: Vec<ToolSpec>,
}

pub struct ToolSpec {
    pub name: String,
    pub description: Option<String>,
    pub schema: Value,
}

impl Models {
    /// Tries again where that can help. `draft` has the text of the attempt in progress.
    pub async fn ask(
        &self,
        model: &Model,
        prompt: Prompt,
        draft: &watch::Sender<Draft>,
    ) -> Result<Reply, Failure> {
        let (mut history, mut retries) = (&prompt.history[..], 0);
        let endpoint = format!("{} {}", base_url(model)?, model.model);
        let streamed_so_far = self
            .unstreamed
            .lock()
            .get(&endpoint)
            .is_none_or(|since| since.elapsed() > UNSTREAMED_FOR);
        let mut streams = streamed_so_far;
        loop {
            let attempt = self.attempt(model, prompt.request(history, model.provider))?;
            let failure = match if streams {
                attempt.streamed(draft).await
            } else {
                attempt.whole().await
            } {
                Ok(reply) => {
                    if streams != streamed_so_far {
                        self.unstreamed.lock().insert(endpoint, Instant::now());
                    }
                    return Ok(reply);
                }
                Err(failure) => failure.redacted(model.api_key.as_deref()),
            };
            tracing::warn!(model = model.model, "{}", failure.why);
            match (&failure.remedy, history::later_half(history)) {
                (Remedy::Shorten, Some(shorter)) => history = shorter,
                (Remedy::StopStreaming, _) if streams => streams = false,
                (Remedy::Retry(asked), _)
                    if retries < RETRIES && asked.is_none_or(|wait| wait <= LONGEST_PAUSE) =>
                {
                    let backoff =
                        (FIRST_PAUSE * (1 << retries)).mul_f64(rand::random_range(0.75..1.0));
                    tokio::time::sleep(asked.unwrap_or(backoff)).await;
                    retries += 1;
                }
                _ => return Err(failure),
            }
        }
    }

    fn attempt<'a>(
        &'a self,
        model: &'a Model,
        request: ChatRequest,
    ) -> Result<Attempt<'a>, Failure> {
        let client = self
            .client
            .get_or_init(|| Client::new().map_err(|error| error.to_string()));
        let client = client.as_ref().map_err(|why| Failure::new(why.clone()))?;
        // genai reads orders out of a name, and would cut up `qwen-max` or `ft:gpt-4o:shop::id`.
        let options = ChatOptions::default().with_extra_body(json!({"model": model.model}));
        let (_, bare_name) = ReasoningEffort::from_model_name(&model.model);
        let (kind, options) = match model.provider {
            Provider::OpenAi => (AdapterKind::OpenAI, options),
            Provider::Anthropic => (
                AdapterKind::Anthropic,
                options.with_capture_reasoning_content(true),
            ),
        };
        let target = ServiceTarget {
            endpoint: Endpoint::from_owned(base_url(model)?),
            // Local servers want no key, but the client wants one. It is never taken from the environment unasked.
            auth: AuthData::from_single(
                model
                    .api_key
                    .as_deref()
                    .filter(|key| !key.is_empty())
                    .unwrap_or("none"),
            ),
            model: ModelIden::new(kind, bare_name),
        };
        Ok(Attempt {
            client,
            model,
            target,
            options,
            request,
        })
    }
}

impl Prompt {
    fn request(&self, history: &[Message], provider: Provider) -> ChatRequest {
        let mut request = ChatRequest::new(history::for_provider(
            history,
            provider == Provider::Anthropic,
        ));
        request.system = Some(self.system.clone()).filter(|text| !text.is_empty());
        // OpenAI refuses an empty list.
        request.tools =
            (!self.tools.is_empty()).then(|| self.tools.iter().map(ToolSpec::tool).collect());
        request
    }
}

impl ToolSpec {
    fn tool(&self) -> Tool {
        let mut schema = self.schema.as_object().cloned().unwrap_or_default();
        schema.entry("type").or_insert(json!("object"));
        schema.entry("properties").or_insert(json!({}));
        let description = self.description.clone().unwrap_or_default();
        Tool::new(self.name.clone())
            .with_description(description)
            .with_schema(schema.into())
    }
}

/// `url` as each provider's own SDK takes it, or with or without its `/v1`.
fn base_url(model: &Model) -> Result<String, Failure> {
    let (home, ending) = match model.provider {
        Provider::OpenAi => ("https://api.openai.com", "/chat/completions"),
        Provider::Anthropic => ("https://api.anthropic.com", "/messages"),
    };
    let url = Url::parse(model.url.as_deref().unwrap_or(home));
    let mut url = url.map_err(|error| Failure::new(format!("the model's `url`: {error}")))?;
    let path = url
        .path()
        .trim_end_matches('/')
        .trim_end_matches(ending)
        .to_owned();
    let lacks_version =
        path.is_empty() || model.provider == Provider::Anthropic && !path.ends_with("/v1");
    url.set_path(&format!(
        "{path}{}",
        if lacks_version { "/v1/" } else { "/" }
    ));
    Ok(url.into())
}
