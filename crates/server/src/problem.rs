//! Every refusal is an RFC 9457 problem document that names its cause.

use std::time::Duration;

use askfirst_gate::Error;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

pub(crate) const MEDIA_TYPE: &str = "application/problem+json";

/// A detail may quote the request, which may be large.
const LONGEST_DETAIL: usize = 8000;

#[derive(Debug)]
pub(crate) struct Problem {
    pub status: StatusCode,
    pub detail: String,
    kind: Kind,
    more: Vec<(&'static str, Value)>,
    /// For a 429 or a 503, in seconds.
    retry_after: u64,
}

/// What a program may branch on. Expect new ones.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
enum Kind {
    #[serde(rename = "urn:askfirst:bad-request")]
    BadRequest,
    #[serde(rename = "urn:askfirst:unauthorized")]
    Unauthorized,
    #[serde(rename = "urn:askfirst:forbidden")]
    Forbidden,
    #[serde(rename = "urn:askfirst:not-found")]
    NotFound,
    #[serde(rename = "urn:askfirst:method-not-allowed")]
    MethodNotAllowed,
    #[serde(rename = "urn:askfirst:too-slow")]
    TooSlow,
    #[serde(rename = "urn:askfirst:conflict")]
    Conflict,
    #[serde(rename = "urn:askfirst:wrong-status")]
    WrongStatus,
    #[serde(rename = "urn:askfirst:stale-revision")]
    StaleRevision,
    #[serde(rename = "urn:askfirst:outdated-version")]
    OutdatedVersion,
    #[serde(rename = "urn:askfirst:too-large")]
    TooLarge,
    #[serde(rename = "urn:askfirst:invalid")]
    Invalid,
    #[serde(rename = "urn:askfirst:key-reused")]
    KeyReused,
    #[serde(rename = "urn:askfirst:too-many-pending")]
    TooManyPending,
    #[serde(rename = "urn:askfirst:too-many-requests")]
    TooManyRequests,
    #[serde(rename = "urn:askfirst:internal")]
    Internal,
    #[serde(rename = "urn:askfirst:unavailable")]
    Unavailable,
}

impl Kind {
    /// For a problem with no more particular kind.
    fn of(status: StatusCode) -> Self {
        match status {
            StatusCode::UNAUTHORIZED => Self::Unauthorized,
            StatusCode::FORBIDDEN => Self::Forbidden,
            StatusCode::NOT_FOUND => Self::NotFound,
            StatusCode::METHOD_NOT_ALLOWED => Self::MethodNotAllowed,
            StatusCode::REQUEST_TIMEOUT => Self::TooSlow,
            StatusCode::CONFLICT => Self::Conflict,
            StatusCode::PRECONDITION_FAILED => Self::OutdatedVersion,
            StatusCode::PAYLOAD_TOO_LARGE => Self::TooLarge,
            StatusCode::UNPROCESSABLE_ENTITY => Self::Invalid,
            StatusCode::TOO_MANY_REQUESTS => Self::TooManyRequests,
            StatusCode::SERVICE_UNAVAILABLE => Self::Unavailable,
            _ if status.is_server_error() => Self::Internal,
            _ => Self::BadRequest,
        }
    }
}

/// Why a request was refused (RFC 9457).
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub(crate) struct Document {
    #[schema(inline)]
    r#type: Kind,
    title: &'static str,
    status: u16,
    /// The cause, in words.
    detail: String,
    #[serde(flatten)]
    #[schema(ignore)]
    more: Map<String, Value>,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl Into<String>) -> Self {
        Self {
            status,
            detail: detail.into(),
            kind: Kind::of(status),
            more: Vec::new(),
            retry_after: 1,
        }
    }

    /// The request cannot be read.
    pub fn bad_request(detail: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, detail)
    }

    pub fn unauthorized(detail: impl Into<String>) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, detail)
    }

    pub fn forbidden(detail: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, detail)
    }

    pub fn not_found(detail: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, detail)
    }

    /// The request can be read, but what it says will not do.
    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, detail)
    }

    pub fn unavailable(detail: impl Into<String>) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, detail)
    }

    pub fn too_many(detail: impl Into<String>, wait: Duration) -> Self {
        Self {
            retry_after: wait.as_secs().saturating_add(1),
            ..Self::new(StatusCode::TOO_MANY_REQUESTS, detail)
        }
    }

    /// Adds a member to the document.
    pub fn with(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.more
            .push((name, serde_json::to_value(value).unwrap_or_default()));
        self
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let status = match &error {
            Error::UnknownAgent(_) | Error::UnknownTool(_) | Error::NotFound(..) => {
                StatusCode::NOT_FOUND
            }
            Error::Invalid(_) | Error::KeyReused => StatusCode::UNPROCESSABLE_ENTITY,
            Error::Forbidden(_) => StatusCode::FORBIDDEN,
            Error::TooManyPending(_) => StatusCode::TOO_MANY_REQUESTS,
            Error::WrongStatus(..) | Error::Stale { .. } | Error::Conflict(_) => {
                StatusCode::CONFLICT
            }
            Error::Store(askfirst_store::Error::Corrupt(_)) => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::SERVICE_UNAVAILABLE,
        };
        let mut problem = Self::new(status, error.to_string());
        problem.kind = match &error {
            Error::WrongStatus(..) => Kind::WrongStatus,
            Error::Stale { .. } => Kind::StaleRevision,
            Error::KeyReused => Kind::KeyReused,
            Error::TooManyPending(_) => Kind::TooManyPending,
            _ => problem.kind,
        };
        match error {
            Error::WrongStatus(status, _) => problem.with("call_status", status),
            Error::Stale { current, .. } => problem.with("revision", current),
            // Only a person makes room, so a client should not hold its own caller up for that.
            Error::TooManyPending(_) => Self {
                retry_after: 60,
                ..problem
            },
            _ => problem,
        }
    }
}

impl From<askfirst_store::Error> for Problem {
    fn from(error: askfirst_store::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<askfirst_policy::UnknownAgent> for Problem {
    fn from(error: askfirst_policy::UnknownAgent) -> Self {
        Error::from(error).into()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let Self {
            status,
            mut detail,
            kind,
            more,
            retry_after,
        } = self;
        if detail.len() > LONGEST_DETAIL {
            detail.truncate(detail.floor_char_boundary(LONGEST_DETAIL));
            detail.push('…');
        }
        if status.is_server_error() {
            tracing::warn!(status = status.as_u16(), detail, "a request failed");
        }
        let title = status.canonical_reason().unwrap_or_default();
        let more = more
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value))
            .collect();
        let document = Document {
            r#type: kind,
            title,
            status: status.as_u16(),
            detail,
            more,
        };
        let mut response = (
            status,
            [(header::CONTENT_TYPE, MEDIA_TYPE)],
            axum::Json(document),
        )
            .into_response();
        response.headers_mut().extend(match status {
            StatusCode::UNAUTHORIZED => {
                Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")))
            }
            StatusCode::SERVICE_UNAVAILABLE | StatusCode::TOO_MANY_REQUESTS => {
                Some((header::RETRY_AFTER, HeaderValue::from(retry_after)))
            }
            _ => None,
        });
        response
    }
}
