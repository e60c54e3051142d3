//! Requests to an authorisation server.

use std::pin::Pin;
use std::time::Duration;

use oauth2::{AsyncHttpClient, HttpRequest, HttpResponse};
use reqwest::header::ACCEPT;
use reqwest::{Client, IntoUrl, RequestBuilder, redirect};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, Result};

const LARGEST_REPLY: usize = 1 << 20;

/// It follows no redirect, which could carry a secret elsewhere.
pub struct Http(pub Client);

impl Http {
    pub fn new(timeout: Duration) -> Result<Self> {
        let builder = Client::builder()
            .redirect(redirect::Policy::none())
            .timeout(timeout);
        builder.build().map(Self).map_err(Error::of)
    }

    pub async fn get<T: DeserializeOwned>(&self, url: impl IntoUrl) -> Result<T> {
        Self::json(self.0.get(url)).await
    }

    /// The JSON object of a successful reply. Some servers send OAuth's `error` with status 200.
    pub async fn json<T: DeserializeOwned>(request: RequestBuilder) -> Result<T> {
        let request = request.header(ACCEPT, "application/json");
        let mut response = request
            .send()
            .await
            .map_err(|error| Error::of(error.without_url()))?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(Error::of)? {
            body.extend_from_slice(&chunk);
            if body.len() > LARGEST_REPLY {
                return Err(Error("the reply is over 1 MiB".into()));
            }
        }
        let reply: Value = serde_json::from_slice(&body).unwrap_or_default();
        if response.status().is_success() && reply.is_object() && reply.get("error").is_none() {
            return T::deserialize(reply)
                .map_err(|error| Error(format!("its reply is incomplete: {error}")));
        }
        let mut why = format!("HTTP {}", response.status().as_u16());
        for key in ["error", "error_description"] {
            if let Some(said) = reply.get(key).and_then(Value::as_str) {
                why.push_str(", ");
                why.extend(said.chars().take(200).flat_map(char::escape_debug));
            }
        }
        Err(Error(why))
    }
}

/// The `oauth2` crate takes only status 200 and one content type, so a good reply is handed over as that.
impl<'c> AsyncHttpClient<'c> for Http {
    type Error = Error;
    type Future = Pin<Box<dyn Future<Output = Result<HttpResponse>> + Send + 'c>>;

    fn call(&'c self, mut request: HttpRequest) -> Self::Future {
        Box::pin(async move {
            request.headers_mut().remove(ACCEPT);
            let request = request.try_into().map_err(Error::of)?;
            let reply: Value =
                Self::json(RequestBuilder::from_parts(self.0.clone(), request)).await?;
            Ok(HttpResponse::new(reply.to_string().into_bytes()))
        })
    }
}
