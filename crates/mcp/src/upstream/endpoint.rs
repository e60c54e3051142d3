//! An HTTP server's address and credentials, and what its status codes mean for a request.

use std::error::Error;
use std::time::Duration;

use bytes::Bytes;
use encoding_rs::{DecoderResult, UTF_8};
use http::header::{ACCEPT, AUTHORIZATION, WWW_AUTHENTICATE};
use http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use reqwest::{Response, Url, redirect};

use super::{Failure, FailureKind, TokenSource};
use crate::events::Broken;

/// For a character that began in the piece before.
const DECODER_ROOM: usize = 8;

#[derive(Clone)]
pub(super) struct Endpoint {
    client: reqwest::Client,
    url: Url,
    token: Option<TokenSource>,
    pub limit: usize,
}

impl Endpoint {
    pub fn new(
        url: &str,
        headers: &[(String, String)],
        token: Option<TokenSource>,
        limit: usize,
    ) -> Result<Self, String> {
        let url = Url::parse(url).map_err(|error| format!("its URL is not valid: {error}"))?;
        let mut fixed = HeaderMap::new();
        for (name, value) in headers {
            let invalid = || format!("its header {name:?} is not valid");
            let mut value = HeaderValue::from_str(value.trim()).map_err(|_| invalid())?;
            value.set_sensitive(true);
            fixed.insert(HeaderName::try_from(name).map_err(|_| invalid())?, value);
        }
        fixed.insert(
            ACCEPT,
            HeaderValue::from_static("application/json, text/event-stream"),
        );
        let mut builder = reqwest::Client::builder()
            .default_headers(fixed)
            .user_agent(concat!("askfirst/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(Duration::from_secs(10))
            // Below the five seconds after which Node and uvicorn close an idle connection: a
            // call that meets a closing connection has an unknown outcome.
            .pool_idle_timeout(Duration::from_secs(4))
            .retry(reqwest::retry::never())
            .redirect(redirect::Policy::custom(within_origin));
        if matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]")) {
            builder = builder.no_proxy();
            if url.scheme() == "http" {
                // Loading the system's certificates costs time and memory.
                builder = builder.tls_certs_only([]);
            }
        }
        let client = builder.build().map_err(describe)?;
        Ok(Self {
            client,
            url,
            token,
            limit,
        })
    }

    /// The same credentials for an address that the server names. They go to no other site.
    pub fn beside(&self, address: &str) -> Result<Self, Failure> {
        match self.url.join(address) {
            Ok(url) if url.origin() == self.url.origin() => Ok(Self {
                url,
                ..self.clone()
            }),
            _ => Err(Failure::not_sent(
                "it wants its messages posted to another origin than its `url`",
            )),
        }
    }

    /// Sends a request, and once more with a fresh token if the first was turned away with 401.
    pub async fn send(
        &self,
        method: Method,
        mut headers: HeaderMap,
        body: Bytes,
    ) -> Result<Response, Failure> {
        let Some(source) = &self.token else {
            return self.send_once(method, headers, body).await;
        };
        let token = source(None).await.map_err(Failure::unreachable)?;
        authorize(&mut headers, token.as_deref())?;
        let response = self
            .send_once(method.clone(), headers.clone(), body.clone())
            .await?;
        if response.status() != StatusCode::UNAUTHORIZED {
            return Ok(response);
        }
        let fresh = source(Some(token.clone().unwrap_or_default()))
            .await
            .map_err(Failure::not_sent)?;
        if fresh.is_none() || fresh == token {
            return Ok(response);
        }
        authorize(&mut headers, fresh.as_deref())?;
        self.send_once(method, headers, body).await
    }

    async fn send_once(
        &self,
        method: Method,
        headers: HeaderMap,
        body: Bytes,
    ) -> Result<Response, Failure> {
        let mut request = self
            .client
            .request(method, self.url.clone())
            .headers(headers);
        if !body.is_empty() {
            request = request.body(body);
        }
        request.send().await.map_err(|error| {
            if error.is_connect() {
                Failure::unreachable(format!("it cannot be reached: {}", describe(error)))
            } else if error.is_builder() {
                Failure::not_sent(format!("it cannot be reached: {}", describe(error)))
            } else {
                lost(error)
            }
        })
    }

    /// `None` if the body is not UTF-8. Each piece is checked as it is copied, while the next is on its way.
    pub async fn text(&self, mut response: Response) -> Result<Option<String>, Failure> {
        let too_large = || Failure::maybe_sent(super::too_large(self.limit));
        let announced = usize::try_from(response.content_length().unwrap_or(0)).ok();
        let announced = announced
            .filter(|size| *size <= self.limit)
            .ok_or_else(too_large)?;
        let mut text = String::with_capacity(announced + DECODER_ROOM);
        let mut decoder = UTF_8.new_decoder_without_bom_handling();
        loop {
            let chunk = response.chunk().await.map_err(lost)?;
            let bytes = chunk.as_deref().unwrap_or_default();
            if text.len() + bytes.len() > self.limit {
                return Err(too_large());
            }
            text.reserve(bytes.len() + DECODER_ROOM);
            match decoder.decode_to_string_without_replacement(bytes, &mut text, chunk.is_none()) {
                (DecoderResult::InputEmpty, _) if chunk.is_some() => {}
                (result, _) => return Ok((result == DecoderResult::InputEmpty).then_some(text)),
            }
        }
    }
}

/// The failure that a 401 or 403 stands for, whatever its body says.
pub(super) fn access_refused(response: &Response) -> Option<Failure> {
    let wants_scope = || {
        let mut challenges = response.headers().get_all(WWW_AUTHENTICATE).iter();
        challenges.any(|value| {
            value
                .to_str()
                .is_ok_and(|text| text.contains("insufficient_scope"))
        })
    };
    Some(match response.status() {
        StatusCode::UNAUTHORIZED => Failure::not_sent(
            "it wants a sign-in (HTTP 401): run `askfirst login` for it, or check its `headers`",
        ),
        StatusCode::FORBIDDEN if wants_scope() => Failure::not_sent(
            "the sign-in lacks a scope that it needs (HTTP 403, insufficient_scope)",
        ),
        StatusCode::FORBIDDEN => Failure {
            kind: FailureKind::Forbidden,
            message: "it refused access (HTTP 403)".to_owned(),
        },
        _ => return None,
    })
}

/// The failure that a status stands for when no JSON-RPC response came with it.
pub(super) fn no_result(status: StatusCode) -> Failure {
    if status.is_client_error() {
        Failure::not_sent(format!("it answered HTTP {status}"))
    } else {
        Failure::maybe_sent(format!("it answered HTTP {status} and no result"))
    }
}

pub(super) fn broken(stream: Broken, limit: usize) -> Failure {
    match stream {
        Broken::TooLarge => Failure::maybe_sent(super::too_large(limit)),
        Broken::Connection(error) => lost(error),
    }
}

fn lost(error: reqwest::Error) -> Failure {
    Failure::maybe_sent(format!("the connection broke: {}", describe(error)))
}

/// The deepest cause, and never the URL, which may hold a secret.
fn describe(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |error| (*error).source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}

fn authorize(headers: &mut HeaderMap, token: Option<&str>) -> Result<(), Failure> {
    if let Some(token) = token {
        let mut value = HeaderValue::try_from(format!("Bearer {token}"))
            .map_err(|_| Failure::not_sent("its access token is not valid in a header"))?;
        value.set_sensitive(true);
        headers.insert(AUTHORIZATION, value);
    }
    Ok(())
}

/// Follows the likes of `/mcp` to `/mcp/`, and nothing that would carry headers to another site.
fn within_origin(attempt: redirect::Attempt) -> redirect::Action {
    let keeps_method = matches!(attempt.status().as_u16(), 307 | 308);
    let same_origin = attempt
        .previous()
        .iter()
        .all(|url| url.origin() == attempt.url().origin());
    if keeps_method && same_origin && attempt.previous().len() < 4 {
        attempt.follow()
    } else {
        attempt.stop()
    }
}
