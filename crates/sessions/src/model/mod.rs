//! Asking a model, in any of three wire formats.

mod answer;
mod conversation;
mod endpoint;
mod failure;
mod history;
mod omit;
mod question;
mod quirks;
mod schema;
mod usage;
mod wire;
mod written;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use askfirst_policy::Model;
use parking_lot::Mutex;
use reqwest::{Client, redirect};
use serde_json::Value;
use tokio::sync::watch;

pub use answer::{Draft, Reply};
use endpoint::Endpoint;
pub use failure::Failure;
pub use history::{Message, is_plain_name, plain_name};
use question::Question;
use quirks::Quirks;
pub use usage::Usage;

/// How long an endpoint is believed to keep its quirks.
const QUIRKS_LAST: Duration = Duration::from_hours(1);

#[derive(Clone, Default)]
pub struct Models {
    /// Made when first needed, so that a gate with no models never pays for it.
    client: Arc<OnceLock<Result<Client, String>>>,
    /// By origin, with when they were found.
    quirks: Arc<Mutex<HashMap<String, (Quirks, Instant)>>>,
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
        let client = self.client.get_or_init(client).clone();
        let client = client.map_err(Failure::new)?;
        let endpoint = Endpoint::new(model)?;
        let known = self.quirks_of(&endpoint);
        let mut question = Question::new(&endpoint, &prompt, known.clone());
        let reply = question.ask(&client, draft).await?;
        if question.quirks != known {
            let found = (question.quirks, Instant::now());
            self.quirks.lock().insert(endpoint.origin.clone(), found);
        }
        Ok(reply)
    }

    fn quirks_of(&self, endpoint: &Endpoint) -> Quirks {
        match self.quirks.lock().get(&endpoint.origin) {
            Some((quirks, since)) if since.elapsed() < QUIRKS_LAST => quirks.clone(),
            _ => Quirks::default(),
        }
    }
}

/// A redirect to another host would take the key and the conversation there.
fn client() -> Result<Client, String> {
    let same_origin = redirect::Policy::custom(|step| match step.previous() {
        [first, rest @ ..] if rest.len() < 5 && first.origin() == step.url().origin() => {
            step.follow()
        }
        _ => step.stop(),
    });
    let builder = Client::builder()
        .redirect(same_origin)
        .user_agent(concat!("askfirst/", env!("CARGO_PKG_VERSION")));
    builder.build().map_err(|error| error.to_string())
}
