//! Which limits bear on a request of the API.

use axum::extract::MatchedPath;
use axum::http::request::Parts;
use axum::http::{Method, header};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It decides a call, or ends one or a right. Refusing it would leave more open, so only its size counts.
    Answer,
    /// It may make a call, of which the gate counts what it stores.
    Call,
    /// Its body is stored.
    Upload,
    Stream,
    /// It waits for a call's outcome.
    Wait,
    /// It reads a page of large items.
    Page,
    Other,
}

impl Kind {
    pub fn of(request: &Parts) -> Self {
        let route = request.extensions.get().map_or("", MatchedPath::as_str);
        let accepted = request
            .headers
            .get(header::ACCEPT)
            .and_then(|it| it.to_str().ok());
        let wants_stream = accepted.is_some_and(|it| it.contains("text/event-stream"));
        let waits = request.uri.query().is_some_and(|it| it.contains("wait="));
        match (&request.method, route) {
            (&Method::GET, "/v1/events" | "/v1/log/verify") => Self::Stream,
            (&Method::GET, "/v1/sessions/{id}/events") if wants_stream => Self::Stream,
            (&Method::GET, "/v1/calls/{id}") if waits => Self::Wait,
            (&Method::GET, "/v1/calls" | "/v1/log" | "/v1/sessions/{id}/events") => Self::Page,
            (&Method::DELETE, _) => Self::Answer,
            (&Method::POST, _) if route.starts_with("/v1/calls/") => Self::Answer,
            // It may be an interrupt or a vote. Its handler counts any other.
            (&Method::POST, "/v1/sessions/{id}/events") => Self::Answer,
            (&Method::POST, "/v1/calls") => Self::Call,
            (&Method::POST, _)
                if route.starts_with("/v1/sessions") || route.starts_with("/v1/machines") =>
            {
                Self::Upload
            }
            _ => Self::Other,
        }
    }
}
