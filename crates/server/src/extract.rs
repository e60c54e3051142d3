//! Bodies, queries and paths, read within limits and refused as problem documents.

use std::error::Error;

use askfirst_gate::internal::prelude::*;
use askfirst_mcp::json;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use futures_util::StreamExt;
use serde::de::DeserializeOwned;

use crate::app::App;
use crate::guard::TooSlow;
use crate::problem::{Problem, Result};

/// A JSON object within `limits`, with no key twice. A `RawValue` in `T` keeps the request's own bytes.
pub(crate) struct Body<T>(pub T);

/// The query string.
pub(crate) struct Params<T>(pub T);

/// The path's parameters.
pub(crate) struct Segment<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let limits = app.gate.policy().settings().limits;
        // The limit on nesting is the arguments' own, and they are one level down.
        parse(
            &read_text(request, limits.message).await?,
            limits.nesting + 1,
        )
        .map(Self)
    }
}

/// The whole body, unless it has more than `limit` bytes.
pub(crate) async fn read_text(request: Request, limit: usize) -> Result<String> {
    let too_large = || {
        let detail =
            format!("the body is larger than the limit of {limit} bytes (`limits.message`)");
        Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail)
    };
    if announced_length(request.headers()).is_some_and(|length| length > limit) {
        return Err(too_large());
    }
    let (mut bytes, mut chunks) = (Vec::new(), request.into_body().into_data_stream());
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|error| broken(&error))?;
        if bytes.len() + chunk.len() > limit {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    String::from_utf8(bytes).map_err(|_| Problem::bad_request("the body is not UTF-8 text"))
}

pub(crate) fn announced_length(headers: &HeaderMap) -> Option<usize> {
    headers
        .get(header::CONTENT_LENGTH)?
        .to_str()
        .ok()?
        .parse()
        .ok()
}

fn broken(error: &(dyn Error + 'static)) -> Problem {
    match std::iter::successors(Some(error), |it| (*it).source()).any(|cause| cause.is::<TooSlow>())
    {
        true => Problem::new(StatusCode::REQUEST_TIMEOUT, TooSlow.to_string()),
        false => Problem::bad_request("the body broke off"),
    }
}

/// An empty body stands for `{}`.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, deepest: usize) -> Result<T> {
    let text = Some(text.trim_start_matches('\u{feff}').trim_ascii())
        .filter(|text| !text.is_empty())
        .unwrap_or("{}");
    json::verify(text, deepest).map_err(|error| match error {
        json::Error::TooDeep(_) => {
            Problem::bad_request("the body is nested deeper than the limit (`limits.nesting`)")
        }
        error => Problem::bad_request(format!("the body: {error}")),
    })?;
    if !text.starts_with('{') {
        return Err(Problem::invalid("the body: expected a JSON object"));
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text))
        .map_err(|error| Problem::invalid(format!("the body: {error}")))
}

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = Query::try_from_uri(&parts.uri)
            .map_err(|error| Problem::bad_request(error.body_text()))?;
        Ok(Self(query.0))
    }
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Segment<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = Path::from_request_parts(parts, state).await;
        Ok(Self(
            path.map_err(|error| Problem::new(error.status(), error.body_text()))?
                .0,
        ))
    }
}
