//! `denied_on`: a tool that its server refuses to one person disappears for that person alone.

use std::collections::HashMap;
use std::time::Duration;

use askfirst_mcp::{FailureKind, Outcome, Raw};
use askfirst_store::Millis;
use askfirst_store::pins::Refusal;
use tokio::time::Instant;

use super::Registry;
use super::snapshot::Snapshot;
use crate::call::answer::text_of;
use crate::call::caller::Caller;
use crate::call::millis;

const LIFETIME: Duration = Duration::from_secs(24 * 3600);

/// By person, with each one's end on this process's clock.
#[derive(Default)]
pub(crate) struct Refusals(HashMap<String, Vec<(Refusal, Instant)>>);

impl Refusals {
    pub fn new(refusals: Vec<Refusal>, now: Millis) -> Self {
        let mut by_person = HashMap::<_, Vec<_>>::new();
        for refusal in refusals {
            let left = Duration::from_millis((refusal.expires_at - now).max(0).unsigned_abs());
            by_person
                .entry(refusal.person.clone())
                .or_default()
                .push((refusal, Instant::now() + left));
        }
        Self(by_person)
    }
}

impl Snapshot {
    pub fn is_refused(&self, person: &str, server: &str, tool: &str) -> bool {
        let holds = |(it, end): &(Refusal, Instant)| {
            it.server == server
                && it.tool == tool
                && it.policy == self.digest
                && Instant::now() < *end
        };
        self.refusals
            .0
            .get(person)
            .is_some_and(|refusals| refusals.iter().any(holds))
    }
}

impl Registry {
    /// Looks at a call that failed, and hides its tool if the server said "not for this person".
    pub(crate) async fn note_refusal(
        &self,
        snapshot: &Snapshot,
        caller: &Caller,
        server: &str,
        tool: &str,
        outcome: &Outcome,
    ) {
        let codes = snapshot.policy.denied_on(caller.agent.as_deref(), server);
        if codes.is_empty() || !is_refusal(outcome, &codes) {
            return;
        }
        let refusal = Refusal {
            person: caller.person.clone(),
            server: server.to_owned(),
            tool: tool.to_owned(),
            policy: snapshot.digest.clone(),
            expires_at: 0,
        };
        if self
            .store()
            .add_refusal(refusal, millis(LIFETIME))
            .await
            .is_ok()
        {
            self.try_sync_pins().await;
        }
    }
}

fn is_refusal(outcome: &Outcome, codes: &[String]) -> bool {
    let has_code = |json: &Raw, path: &[&str]| {
        json.at(path).is_some_and(|code| {
            let code = code.text().unwrap_or(code.as_str().into());
            codes.iter().any(|it| *it == code)
        })
    };
    match outcome {
        Outcome::Failed(failure) => failure.kind == FailureKind::Forbidden,
        Outcome::Error(error) => has_code(error, &["data", "code"]),
        Outcome::Result(reply) => {
            let text = text_of(reply);
            let opens_with = |code: &String| {
                let rest = text.trim_start().strip_prefix(code.as_str());
                rest.is_some_and(|rest| {
                    !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_')
                })
            };
            let mut bodies = reply
                .members()
                .get("structuredContent")
                .cloned()
                .into_iter()
                .chain([text.trim().to_owned().into()]);
            codes.iter().any(opens_with)
                || bodies
                    .any(|body| has_code(&body, &["code"]) || has_code(&body, &["error", "code"]))
        }
        Outcome::InputRequired(_) => false,
    }
}
