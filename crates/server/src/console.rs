//! The console's files. They are in the binary, except that a debug build reads them from the source tree.

use axum::http::header::{self, HeaderMap};
use axum::http::{Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use crate::router::no_route;

#[derive(rust_embed::Embed)]
#[folder = "console"]
struct Files;

/// The first segments of the addresses that the console's own router shows.
const PAGES: [&str; 9] = [
    "", "calls", "chat", "policy", "activity", "grants", "machines", "people", "slack",
];

/// No inline code, no other origin, no frame around a card, and no way to turn a string into markup.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                              connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
                              require-trusted-types-for 'script'; trusted-types 'none'";

pub(crate) async fn serve(method: Method, uri: Uri, asked: HeaderMap) -> Response {
    let path = uri.path().trim_start_matches('/');
    let name = match path.split_once('/').unwrap_or((path, "")) {
        ("console", name) => Some(name),
        (page, _) => PAGES.contains(&page).then_some("index.html"),
    };
    let Some(file) = name
        .filter(|_| method == Method::GET || method == Method::HEAD)
        .and_then(Files::get)
    else {
        return no_route(uri).await.into_response();
    };
    let tag = format!(
        "\"{}\"",
        BASE64_URL_SAFE_NO_PAD.encode(file.metadata.sha256_hash())
    );
    let is_fresh = asked
        .get(header::IF_NONE_MATCH)
        .is_some_and(|known| known.as_bytes().ends_with(tag.as_bytes()));
    let headers = [
        (
            header::CONTENT_TYPE,
            format!("{}; charset=utf-8", file.metadata.mimetype()),
        ),
        (header::ETAG, tag),
        (header::CACHE_CONTROL, "no-cache".to_owned()),
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY.to_owned()),
        (header::REFERRER_POLICY, "same-origin".to_owned()),
    ];
    if is_fresh {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, file.data).into_response()
    }
}
