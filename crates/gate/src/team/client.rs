//! Requests to the server that a machine has joined.

use std::time::Duration;

use reqwest::{Method, RequestBuilder, StatusCode, redirect};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Membership;
use super::wire::{Ask, Batch, CheckIn, Receipt, Reply, Terms};
use crate::call::view::CallView;
use crate::registry::http_client::cause;

const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The server itself has said no.
    #[error("the team's server refuses: {1}")]
    Refused(StatusCode, String),
    #[error("the team's server cannot be reached: {0}")]
    Unreachable(String),
}

impl Failure {
    /// The key, its person or its agent is gone, or no longer admitted.
    pub(super) fn ends_membership(&self) -> bool {
        matches!(self, Self::Refused(status, _) if matches!(status.as_u16(), 401 | 403 | 404))
    }
}

#[derive(Deserialize)]
struct Problem {
    detail: String,
}

pub struct Client {
    http: reqwest::Client,
    membership: Membership,
}

impl Client {
    pub fn new(membership: &Membership) -> Result<Self, Failure> {
        let builder = reqwest::Client::builder().redirect(redirect::Policy::none());
        Ok(Self {
            http: builder.build().map_err(unreachable)?,
            membership: membership.clone(),
        })
    }

    pub(super) async fn check_in(
        &self,
        held: Option<&Terms>,
        patience: Duration,
    ) -> Result<Terms, Failure> {
        let body = CheckIn {
            name: self.membership.name.clone(),
            policy: held.map(|it| it.policy.clone()),
            version: held.map(|it| it.version),
        };
        send(self.own(Method::PUT, "").json(&body).timeout(patience)).await
    }

    pub async fn leave(&self) -> Result<(), Failure> {
        let answer = send::<serde::de::IgnoredAny>(self.own(Method::DELETE, ""));
        answer.await.map(drop)
    }

    pub(super) async fn deliver(&self, batch: &Batch) -> Result<Receipt, Failure> {
        send(self.own(Method::POST, "/records").json(batch)).await
    }

    pub(crate) async fn ask(&self, ask: &Ask) -> Result<Reply, Failure> {
        send(self.own(Method::POST, "/calls").json(ask)).await
    }

    /// The call once it is no longer pending, or as it stands after `hold`.
    pub(crate) async fn watch(&self, id: &str, hold: Duration) -> Result<CallView, Failure> {
        let path = format!("/calls/{id}?wait_ms={}", hold.as_millis());
        send(self.own(Method::GET, &path).timeout(hold + PATIENCE)).await
    }

    pub(crate) async fn withdraw(&self, id: &str) -> Result<CallView, Failure> {
        send(self.request(Method::POST, &format!("calls/{id}/withdraw"))).await
    }

    fn own(&self, method: Method, path: &str) -> RequestBuilder {
        self.request(
            method,
            &format!("machines/{}{path}", self.membership.machine),
        )
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let Membership { url, key, .. } = &self.membership;
        let request = self.http.request(method, format!("{url}/v1/{path}"));
        request.bearer_auth(key).timeout(PATIENCE)
    }
}

async fn send<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, Failure> {
    let response = request.send().await.map_err(unreachable)?;
    let status = response.status();
    if status.is_success() {
        return response.json().await.map_err(unreachable);
    }
    // A proxy or a hotel's network may answer in the server's place, and that revokes nothing.
    Err(match response.json::<Problem>().await {
        Ok(problem) if status.is_client_error() => Failure::Refused(status, problem.detail),
        Ok(problem) => Failure::Unreachable(problem.detail),
        Err(_) => Failure::Unreachable(format!("something answered {status} in its place")),
    })
}

fn unreachable(error: reqwest::Error) -> Failure {
    Failure::Unreachable(cause(error))
}
