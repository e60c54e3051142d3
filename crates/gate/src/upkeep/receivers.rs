//! Keeps one task running for each webhook and Slack channel of the policy, so that a dead one holds up no other.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::{Duration, Instant};

use askfirst_policy::{Settings, SlackApp};
use askfirst_store::{Store, digest};
use futures_util::FutureExt;
use tokio::sync::{Mutex, SetOnce};
use tokio::time::{sleep, timeout};
use tokio_util::sync::DropGuard;

use super::{slack, webhooks};
use crate::call::error::Result;
use crate::pipeline::Pipeline;

const BETWEEN_WARNINGS: Duration = Duration::from_secs(60);

/// How often a sender looks for what has come due, and the least time between two of its commits.
const LOOK: Duration = Duration::from_millis(250);
const REST: Duration = Duration::from_millis(20);

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct Receivers {
    pub(super) pipeline: Pipeline,
    /// Slack allows an app ten connections, so only servers make one.
    uses_slack: bool,
    /// The running tasks by key. Dropping one's guard stops it.
    tasks: Arc<Mutex<HashMap<String, (Task, DropGuard)>>>,
    /// Where this process serves the console.
    address: Arc<SetOnce<String>>,
}

#[derive(Clone, PartialEq)]
enum Task {
    Send(Sender),
    Listen(SlackApp),
}

#[derive(Clone, PartialEq)]
enum Sender {
    Webhook(webhooks::Hook),
    Channel(slack::Channel),
}

impl Receivers {
    pub fn new(pipeline: Pipeline, uses_slack: bool) -> Self {
        Self {
            pipeline,
            uses_slack,
            tasks: Arc::default(),
            address: Arc::default(),
        }
    }

    pub async fn start(&self) -> Result<()> {
        let policy = self.pipeline.registry().policy();
        for webhook in &policy.settings().webhooks {
            if let Err(unset) = webhook {
                tracing::error!("a webhook is not in use: {unset}");
            }
        }
        if let Err(unset) = &policy.settings().slack
            && self.uses_slack
        {
            tracing::error!("Slack is not in use: {unset}");
        }
        self.sync().await
    }

    /// Starts and stops tasks until they match the policy.
    pub async fn sync(&self) -> Result<()> {
        let registry = self.pipeline.registry();
        let mut tasks = self.tasks.lock().await;
        let wanted = self.wanted(registry.policy().settings());
        tasks.retain(|key, (running, _)| wanted.get(key) == Some(running));
        for (key, task) in wanted {
            let Entry::Vacant(place) = tasks.entry(key.clone()) else {
                continue;
            };
            let work = match task.clone() {
                Task::Listen(app) => slack::listen(self.clone(), app).boxed(),
                Task::Send(sender) => {
                    let name = key.clone();
                    let registering = self.store().write(move |tx| {
                        tx.register_webhook(&name)?;
                        tx.reschedule(&name)
                    });
                    registering.await?;
                    self.clone().keep_sending(key, sender).boxed()
                }
            };
            let stop = registry.stopped().child_token();
            tokio::spawn(stop.clone().run_until_cancelled_owned(work));
            place.insert((task, stop.drop_guard()));
        }
        Ok(())
    }

    fn wanted(&self, settings: &Settings) -> HashMap<String, Task> {
        let mut tasks = HashMap::new();
        for (key, hook) in webhooks::hooks(settings.webhooks.iter().flatten()) {
            tasks.insert(key, Task::Send(Sender::Webhook(hook)));
        }
        if let Ok(Some(slack)) = &settings.slack
            && self.uses_slack
        {
            for (key, channel) in slack::channels(slack) {
                tasks.insert(key, Task::Send(Sender::Channel(channel)));
            }
            tasks.insert("slack".into(), Task::Listen(slack.app.clone()));
        }
        tasks
    }

    async fn keep_sending(self, key: String, sender: Sender) {
        // A server learns its address just after its gate has opened.
        if self.pipeline.registry().serves() && self.console().is_none() {
            timeout(Duration::from_secs(2), self.address.wait())
                .await
                .ok();
        }
        let mut watch = self.store().watch_everything();
        let mut warnings = Warnings::default();
        loop {
            let sent = self.send_due(&key, &sender, &mut warnings).await;
            if !sent.unwrap_or(false) {
                timeout(LOOK, watch.changed()).await.ok();
            }
            sleep(REST).await;
        }
    }

    /// Says whether there was anything to do.
    async fn send_due(&self, key: &str, sender: &Sender, warnings: &mut Warnings) -> Result<bool> {
        let name = key.to_owned();
        if !self
            .store()
            .read(move |db| db.has_webhook_work(&name))
            .await?
        {
            return Ok(false);
        }
        match sender {
            Sender::Webhook(hook) => hook.send_due(self, key, warnings).await?,
            Sender::Channel(channel) => channel.send_due(self, key, warnings).await?,
        }
        Ok(true)
    }

    /// Where links in messages point, unless the policy has a `public_url`.
    pub fn set_address(&self, url: String) {
        self.address.set(url).ok();
    }

    /// Where people reach the console, with no slash at the end.
    pub(super) fn console(&self) -> Option<String> {
        let policy = self.pipeline.registry().policy();
        let public = policy
            .settings()
            .public_url
            .as_ref()
            .ok()
            .and_then(Option::as_ref);
        let url = public.or(self.address.get())?;
        Some(url.trim_end_matches('/').to_owned())
    }

    pub(super) fn store(&self) -> &Store {
        self.pipeline.store()
    }
}

/// What the store knows a receiver by, since its address may be a secret.
pub(super) fn key_of(parts: &[&str]) -> String {
    digest(parts).chars().take(16).collect()
}

/// Keeps a lasting fault from filling the log.
#[derive(Default)]
pub(super) struct Warnings(Option<Instant>);

impl Warnings {
    pub fn allow_one(&mut self) -> bool {
        let is_due = self.0.is_none_or(|at| at.elapsed() > BETWEEN_WARNINGS);
        if is_due {
            self.0 = Some(Instant::now());
        }
        is_due
    }
}
