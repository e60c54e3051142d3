//! The client that HTTP tools and webhooks share, and what may be said of a request that failed.

use std::sync::OnceLock;
use std::time::Duration;

use reqwest::{Client, redirect};

use crate::call::error::{Error, Result};

const TIMEOUT: Duration = Duration::from_secs(120);

/// It follows no redirect and repeats no request.
pub(crate) fn client() -> Result<&'static Client> {
    static CLIENT: OnceLock<reqwest::Result<Client>> = OnceLock::new();
    let client = CLIENT.get_or_init(|| {
        let builder = Client::builder()
            .redirect(redirect::Policy::none())
            .retry(reqwest::retry::never());
        let builder = builder.user_agent(concat!("askfirst/", env!("CARGO_PKG_VERSION")));
        builder
            .connect_timeout(Duration::from_secs(10))
            .timeout(TIMEOUT)
            .build()
    });
    client
        .as_ref()
        .map_err(|error| Error::Unavailable(format!("no HTTP client: {error}")))
}

/// The root of a failure, without the URL, which may hold a secret.
pub(crate) fn cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let chain = std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
    chain.last().unwrap_or(&error).to_string()
}
