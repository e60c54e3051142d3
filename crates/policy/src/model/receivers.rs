//! Who is told of calls: webhooks and Slack channels, each with its route.

use std::time::Duration;

use crate::file::Node;
use crate::file::expand::{Reader, Resolved};
use crate::{Finding, Pattern};

#[derive(Clone, PartialEq, Eq)]
pub struct Webhook {
    pub url: String,
    pub secret: Option<String>,
    pub token: Option<String>,
    /// `None` is the usual ones.
    pub events: Option<Vec<String>>,
    pub format: WebhookFormat,
    pub route: Route,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WebhookFormat {
    Standard,
    Slack,
    Teams,
    Ntfy,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slack {
    pub app: SlackApp,
    pub channels: Vec<SlackChannel>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct SlackApp {
    pub api_url: String,
    pub app_token: String,
    pub bot_token: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SlackChannel {
    pub channel: String,
    pub show: Show,
    pub route: Route,
}

/// How much of a call a channel sees. Each includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Show {
    Link,
    Card,
    /// Also a person's words, and a preview that needs a person.
    All,
}

/// Which calls a receiver hears of, and when. The default is all of them, at once.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Route {
    agents: Option<Vec<Pattern>>,
    tools: Option<Vec<Pattern>>,
    roles: Option<Vec<String>>,
    after: Duration,
    remind: Vec<Duration>,
}

opaque_debug!(Webhook, SlackApp);

impl Webhook {
    pub(super) fn read(node: &Node, reader: &mut Reader) -> Resolved<Self> {
        let route = Route::read(node, reader);
        Ok(Self {
            url: reader.url(node, "url")?.unwrap_or_default(),
            secret: reader.optional(node, "secret")?,
            token: reader.optional(node, "token")?,
            events: node.texts("events"),
            format: match node.text("format").as_deref() {
                Some("slack") => WebhookFormat::Slack,
                Some("teams") => WebhookFormat::Teams,
                Some("ntfy") => WebhookFormat::Ntfy,
                _ => WebhookFormat::Standard,
            },
            route,
        })
    }
}

impl Slack {
    pub(super) fn read(node: &Node, reader: &mut Reader) -> Resolved<Self> {
        // All is read before an unset variable ends it, so that `check` finds every fault where there are no tokens.
        let channels = Vec::from_iter(
            (node.items_of("channels").iter()).map(|node| SlackChannel::read(node, reader)),
        );
        let api_url = reader.url(node, "api_url");
        let app_token = reader.required(node, "app_token");
        let bot_token = reader.required(node, "bot_token");
        Ok(Self {
            app: SlackApp {
                api_url: api_url?.unwrap_or_else(|| "https://slack.com/api".into()),
                app_token: app_token?.trim().to_owned(),
                bot_token: bot_token?.trim().to_owned(),
            },
            channels: channels.into_iter().collect::<Resolved<_>>()?,
        })
    }
}

impl SlackChannel {
    fn read(node: &Node, reader: &mut Reader) -> Resolved<Self> {
        Ok(Self {
            route: Route::read(node, reader),
            channel: reader.required(node, "channel")?,
            show: match node.text("show").as_deref() {
                Some("link") => Show::Link,
                Some("all") => Show::All,
                _ => Show::Card,
            },
        })
    }
}

impl Route {
    fn read(node: &Node, reader: &mut Reader) -> Self {
        let patterns = |key| Some(node.texts(key)?.into_iter().map(Pattern::new).collect());
        let after = node.duration("after").unwrap_or_default();
        let mut remind = Vec::new();
        for time in node.items_of("remind") {
            match humantime::parse_duration(time.as_str()) {
                Ok(wait) if wait > after => remind.push(wait),
                _ => {
                    let message = "a reminder must come later than the first message";
                    let finding = Finding::error("value.invalid", &time.value_at, message);
                    reader.report(
                        finding.fix("`remind` and `after` both count from when the call is asked"),
                    );
                }
            }
        }
        Self {
            agents: patterns("agents"),
            tools: patterns("tools"),
            roles: node.texts("roles"),
            after,
            remind,
        }
    }

    /// `roles` are those that the call wants of its approvers.
    pub fn fits(&self, agent: Option<&str>, tool: &str, roles: &[&String]) -> bool {
        let admits = |patterns: &Option<Vec<Pattern>>, name: Option<&str>| match patterns {
            None => true,
            Some(patterns) => name.is_some_and(|name| patterns.iter().any(|it| it.matches(name))),
        };
        let has_role = |wanted: &Vec<String>| roles.iter().any(|role| wanted.contains(role));
        admits(&self.agents, agent)
            && admits(&self.tools, Some(tool))
            && self.roles.as_ref().is_none_or(has_role)
    }

    /// How long a call has waited at each message about it.
    pub fn waits(&self) -> impl Iterator<Item = Duration> {
        std::iter::once(self.after).chain(self.remind.iter().copied())
    }

    /// Whether there are calls that it does not hear of at once.
    pub fn is_narrow(&self) -> bool {
        self.agents.is_some()
            || self.tools.is_some()
            || self.roles.is_some()
            || !self.after.is_zero()
    }
}
