//! The gate as a Streamable HTTP server, in both eras on one path.

mod checks;
mod respond;
mod sessions;

use std::sync::Arc;

use askfirst_gate::Caller;
use askfirst_mcp::message::{self, Message};
use askfirst_mcp::protocol::code;
use askfirst_mcp::{Era, Raw, headers};
use axum::body::Body;
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use http::header::{ALLOW, CONTENT_LENGTH};
use http::{HeaderMap, Method, StatusCode};
use tokio::sync::mpsc;

pub(crate) use sessions::Sessions;

use crate::Relay;
use crate::request::Unchecked;
use crate::session::Session;

/// An HTTP error that carries a JSON-RPC one.
struct Rejection {
    status: StatusCode,
    id: Raw,
    error: Raw,
}

impl Rejection {
    fn new(status: StatusCode, why: &str) -> Self {
        Self {
            status,
            id: Raw::NULL,
            error: message::error(code::INVALID_REQUEST, why),
        }
    }

    fn of(self, id: &Raw) -> Self {
        Self {
            id: id.clone(),
            ..self
        }
    }
}

impl Relay {
    /// Answers any request to the MCP endpoint. Whoever mounts it has checked `Origin` and `Host` and has found out
    /// who is calling. It bounds the body itself, and passes none of the headers on.
    pub fn handle_http(
        &self,
        caller: Caller,
        request: http::Request<Body>,
    ) -> BoxFuture<'_, Response> {
        Box::pin(self.by_method(caller, request))
    }

    async fn by_method(&self, caller: Caller, request: http::Request<Body>) -> Response {
        let (head, body) = request.into_parts();
        let has_session = head.headers.contains_key(headers::SESSION);
        let response = match head.method {
            Method::POST => self.post(caller, &head.headers, body).await,
            Method::GET if has_session => Box::pin(self.open_stream(&caller, &head.headers)).await,
            Method::DELETE if has_session => {
                Box::pin(self.end_session(&caller, &head.headers)).await
            }
            _ => Ok((StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, "POST")]).into_response()),
        };
        response.unwrap_or_else(|it| {
            respond::json(it.status, message::response(&it.id, &Err(it.error)))
        })
    }

    async fn post(
        &self,
        caller: Caller,
        headers: &HeaderMap,
        body: Body,
    ) -> Result<Response, Rejection> {
        checks::content_type(headers)?;
        let bytes = self.read_body(&caller, headers, body).await?;
        let message = self.screen(&caller, bytes).await;
        match message.map_err(|it| Rejection {
            status: StatusCode::BAD_REQUEST,
            id: it.id,
            error: it.error,
        })? {
            Message::Request { id, method, params } => {
                let request = Unchecked::new(id.clone(), method, params);
                self.post_request(caller, headers, request)
                    .await
                    .map_err(|rejection| rejection.of(&id))
            }
            Message::Notification { method, params } => {
                if let Some(session) = self.session(&caller, headers).await? {
                    self.notified(&session, &caller, &method, &params);
                }
                Ok(StatusCode::ACCEPTED.into_response())
            }
            Message::Response { id, answer } => {
                self.required_session(&caller, headers)
                    .await?
                    .answered(&id, answer);
                Ok(StatusCode::ACCEPTED.into_response())
            }
        }
    }

    async fn post_request(
        &self,
        caller: Caller,
        headers: &HeaderMap,
        mut request: Unchecked,
    ) -> Result<Response, Rejection> {
        let bad_request = |error| Rejection {
            status: StatusCode::BAD_REQUEST,
            id: Raw::NULL,
            error,
        };
        if checks::names_new_era(headers) && request.method != "initialize" {
            request.era = Era::New;
        }
        if let Err(error) = self.check_headers(&caller, headers, &request).await {
            if request.method == "tools/call" {
                let (tool, why) = (request.params.text("name"), message::error_text(&error));
                Box::pin(self.log_refusal(&caller, tool.as_deref(), &why)).await;
            }
            return Err(bad_request(error));
        }
        let (new_id, session) = match (request.era, request.method.as_str()) {
            (Era::New, _) => (None, None),
            (Era::Old, "initialize") => {
                let (id, session) = Box::pin(self.open_session(&caller, &request.params)).await?;
                (Some(id), Some(session))
            }
            (Era::Old, _) => (None, self.session(&caller, headers).await?),
        };
        let (outbox, outgoing) = mpsc::channel(64);
        let request = request
            .check(caller, session.as_ref(), outbox)
            .map_err(bad_request)?;
        let mut response =
            respond::to(self, request, outgoing, checks::takes_stream(headers)).await;
        response
            .headers_mut()
            .extend(new_id.map(|id| (headers::SESSION, id)));
        Ok(response)
    }

    async fn read_body(
        &self,
        caller: &Caller,
        headers: &HeaderMap,
        body: Body,
    ) -> Result<Vec<u8>, Rejection> {
        let limit = self.max_message();
        let announced = headers
            .get(CONTENT_LENGTH)
            .and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
        let mut bytes = Vec::new();
        let mut chunks = body.into_data_stream();
        while let Some(chunk) = chunks.next().await {
            let chunk =
                chunk.map_err(|_| Rejection::new(StatusCode::BAD_REQUEST, "the body broke off"))?;
            if announced.unwrap_or(0).max(bytes.len() + chunk.len()) > limit {
                let head = if bytes.is_empty() { &*chunk } else { &*bytes };
                let refusal =
                    Box::pin(self.refuse_oversized(caller, head.get(..512).unwrap_or(head), &[]))
                        .await;
                respond::discard(chunks);
                return Err(Rejection {
                    status: StatusCode::PAYLOAD_TOO_LARGE,
                    id: refusal.id,
                    error: refusal.error,
                });
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }

    async fn required_session(
        &self,
        caller: &Caller,
        headers: &HeaderMap,
    ) -> Result<Arc<Session>, Rejection> {
        let session = self.session(caller, headers).await?;
        session
            .ok_or_else(|| Rejection::new(StatusCode::BAD_REQUEST, "this needs an Mcp-Session-Id"))
    }

    async fn open_stream(
        &self,
        caller: &Caller,
        headers: &HeaderMap,
    ) -> Result<Response, Rejection> {
        let session = self.required_session(caller, headers).await?;
        let (outbox, outgoing) = mpsc::channel(64);
        let (informing, replaced) = (
            self.keep_informed(&session, caller, outbox),
            self.0.sessions.new_stream(headers),
        );
        let informed = tokio::spawn(async move {
            replaced.run_until_cancelled(informing).await;
            None
        });
        Ok(respond::stream(None, outgoing, informed, None))
    }

    async fn end_session(
        &self,
        caller: &Caller,
        headers: &HeaderMap,
    ) -> Result<Response, Rejection> {
        self.required_session(caller, headers).await?;
        self.0.sessions.end(headers);
        Ok(StatusCode::OK.into_response())
    }
}
