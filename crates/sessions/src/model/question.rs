//! One step of a conversation, asked again in other ways until the model answers or nothing is left to try.

use std::time::Duration;

use reqwest::Client;
use tokio::sync::watch;

use super::answer::Attempt;
use super::endpoint::Endpoint;
use super::failure::{Cause, Failure};
use super::omit::{self, Omitted};
use super::quirks::{Quirk, Quirks};
use super::schema::Tool;
use super::wire::Request;
use super::{Draft, Prompt, Reply, conversation};

const RETRIES: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(500);

/// A person is better served by an error than by a longer wait.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub(super) struct Question<'a> {
    endpoint: &'a Endpoint<'a>,
    prompt: &'a Prompt,
    pub quirks: Quirks,
    omitted: Omitted,
    retries: u32,
}

impl<'a> Question<'a> {
    pub fn new(endpoint: &'a Endpoint, prompt: &'a Prompt, quirks: Quirks) -> Self {
        Self {
            endpoint,
            prompt,
            quirks,
            omitted: Omitted::so_far(&prompt.history, &endpoint.origin),
            retries: 0,
        }
    }

    pub async fn ask(
        &mut self,
        client: &Client,
        draft: &watch::Sender<Draft>,
    ) -> Result<Reply, Failure> {
        let model = self.endpoint.model;
        loop {
            let mut failure = match self.attempt(client, draft).await {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure.redacted(model),
            };
            tracing::warn!(model = model.model, "{:?}", failure.why);
            // llama.cpp answers 500 to an image that the model cannot take, and OpenRouter 404.
            if matches!(failure.cause, Cause::Broke | Cause::Unclear)
                && failure.names_files()
                && self.prompt.history.iter().any(omit::has_binary_file)
            {
                failure.cause = Cause::Request;
            }
            if self.adapt(&failure) {
                continue;
            }
            if let Some(pause) = self.pause(&failure) {
                tokio::time::sleep(pause).await;
            } else if !self.leave_out_more(&failure) {
                return Err(failure);
            }
        }
    }

    async fn attempt(
        &self,
        client: &Client,
        draft: &watch::Sender<Draft>,
    ) -> Result<Reply, Failure> {
        let Endpoint { model, origin, .. } = self.endpoint;
        let history = &self.prompt.history;
        let tools = self.prompt.tools.iter().map(|spec| {
            if self.quirks.refuses_schema(spec) {
                Tool::described(spec)
            } else {
                Tool::new(spec)
            }
        });
        let format = self.endpoint.format(&self.quirks);
        let (body, prefix) = format.body(&Request {
            model,
            quirks: &self.quirks,
            system: &self.prompt.system,
            tools: tools.collect(),
            entries: conversation::entries(history, origin, &self.omitted),
            is_reasoning_refused: self.omitted.reasoning_before == history.len(),
        });
        let request = self.endpoint.post(client, format)?.json(&body);
        drop(body);
        let attempt = Attempt::new(format, model.timeout);
        let mut reply = if self.quirks.has(Quirk::NoStream) {
            attempt.whole(request).await?
        } else {
            attempt.streamed(request, draft).await?
        };
        reply.trace.origin.clone_from(origin);
        reply.trace.prefix = prefix;
        reply.trace.omitted = self.omitted.clone();
        Ok(reply)
    }

    /// Mends what the failure names, if that has not been tried.
    fn adapt(&mut self, failure: &Failure) -> bool {
        let Prompt { history, tools, .. } = self.prompt;
        match failure.cause {
            Cause::NotAStream => self.quirks.add(Quirk::NoStream),
            Cause::TooLong => self.omitted.older_half(history),
            Cause::Request | Cause::Unclear => {
                self.quirks.learn(&failure.said, self.endpoint.model, tools)
                    || failure.names_reasoning() && self.omitted.reasoning(history)
                    || failure.names_files() && self.omitted.earlier_files(history)
            }
            // llama.cpp answers 500 where a model's template refuses the conversation.
            Cause::Broke => {
                failure.said.contains("roles must alternate")
                    && self.quirks.add(Quirk::AlternatingRoles)
            }
            Cause::Lasting | Cause::Passing | Cause::Declined => false,
        }
    }

    fn pause(&mut self, failure: &Failure) -> Option<Duration> {
        if !matches!(failure.cause, Cause::Passing | Cause::Broke) || self.retries == RETRIES {
            return None;
        }
        let backoff = (FIRST_PAUSE * (1 << self.retries)).mul_f64(rand::random_range(0.75..1.0));
        self.retries += 1;
        Some(failure.wait.unwrap_or(backoff)).filter(|pause| *pause <= LONGEST_PAUSE)
    }

    /// When a second turn fails, the cause may be in the conversation. What is left out stays so only if that helps.
    fn leave_out_more(&mut self, failure: &Failure) -> bool {
        let history = &self.prompt.history;
        if failure.cause == Cause::Declined {
            return omit::keeps_being_declined(history) && self.omitted.earlier_turns(history);
        }
        if omit::failed_turns(history).is_none() || failure.wait > Some(LONGEST_PAUSE) {
            return false;
        }
        let omitted = &mut self.omitted;
        match failure.cause {
            Cause::Request => {
                omitted.failed_turns(history)
                    || omitted.earlier_files(history)
                    || omitted.earlier_turns(history)
            }
            // These may pass by chance, which must not cost the whole conversation.
            Cause::Broke | Cause::Unclear => {
                omitted.earlier_files(history) || omitted.failed_turns(history)
            }
            _ => false,
        }
    }
}
