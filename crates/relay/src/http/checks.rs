//! What a request's headers must say. The gate decides from the body, so they may only agree with it.

use askfirst_gate::Caller;
use askfirst_mcp::protocol::{self, code, meta};
use askfirst_mcp::{Era, Raw, headers, message};
use http::header::{ACCEPT, CONTENT_TYPE};
use http::{HeaderMap, HeaderName, StatusCode};

use super::Rejection;
use crate::Relay;
use crate::request::{Unchecked, unsupported_version};

/// A web page can send other types across sites without the browser asking first.
pub(super) fn content_type(headers: &HeaderMap) -> Result<(), Rejection> {
    let kind = headers
        .get(CONTENT_TYPE)
        .and_then(|value| value.to_str().ok()?.split(';').next());
    match kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json")) {
        true => Ok(()),
        false => Err(Rejection::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "Content-Type must be application/json",
        )),
    }
}

pub(super) fn takes_stream(headers: &HeaderMap) -> bool {
    let mut accepted = headers
        .get_all(ACCEPT)
        .iter()
        .filter_map(|value| value.to_str().ok());
    accepted.any(|kinds| kinds.contains("text/event-stream"))
}

pub(super) fn names_new_era(headers: &HeaderMap) -> bool {
    headers
        .get(headers::VERSION)
        .is_some_and(|version| version == protocol::NEW_VERSION)
}

impl Relay {
    /// The old era needs none of these headers, but one that is sent must be true.
    pub(super) async fn check_headers(
        &self,
        caller: &Caller,
        headers: &HeaderMap,
        request: &Unchecked,
    ) -> Result<(), Raw> {
        let required = request.era == Era::New;
        if required {
            // Without a version in the body, the fault is the body's, and is reported next.
            let Some(version) = request.meta.text(meta::VERSION) else {
                return Ok(());
            };
            agree(headers, &headers::VERSION, Some(&version), true)?;
            if version != protocol::NEW_VERSION {
                return Err(unsupported_version(&version));
            }
        } else if let Some(version) = headers
            .get(headers::VERSION)
            .filter(|_| request.method != "initialize")
            && !protocol::OLD_VERSIONS.iter().any(|known| version == known)
        {
            return Err(unsupported_version(&String::from_utf8_lossy(
                version.as_bytes(),
            )));
        }
        agree(headers, &headers::METHOD, Some(&request.method), required)?;
        let Some(name) =
            headers::named_by(&request.method).and_then(|key| request.params.text(key))
        else {
            return Ok(());
        };
        agree(headers, &headers::NAME, Some(&name), required)?;
        if request.method == "tools/call" && required {
            for argument in self.registry().mirrored_arguments(caller, &name).await {
                let value = request
                    .params
                    .get("arguments")
                    .and_then(|arguments| argument.value(arguments));
                agree(headers, &argument.header, value.as_deref(), true)?;
            }
        }
        Ok(())
    }
}

fn agree(
    headers: &HeaderMap,
    name: &HeaderName,
    body: Option<&str>,
    required: bool,
) -> Result<(), Raw> {
    let mut values = headers.get_all(name).iter();
    let fault = match (values.next(), values.next(), body) {
        (None, _, Some(_)) if required => "is missing",
        (None, ..) => return Ok(()),
        (Some(value), None, Some(body))
            if headers::decode(value).is_some_and(|text| same(&text, body)) =>
        {
            return Ok(());
        }
        _ => "does not match the body",
    };
    Err(message::error(
        code::HEADER_MISMATCH,
        format!("Header mismatch: {name} {fault}"),
    ))
}

/// The specification counts `42.0` and `42` as the same integer.
fn same(header: &str, body: &str) -> bool {
    fn integer(text: &str) -> Option<i64> {
        text.strip_suffix(".0")
            .unwrap_or(text)
            .parse()
            .ok()
            .filter(|_| !text.starts_with(['+', '0']))
    }
    header == body || integer(header).is_some_and(|value| integer(body) == Some(value))
}
