//! A client of `askfirst serve`, for commands that act through a server with a key's rights.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use reqwest::header::RETRY_AFTER;
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, Url};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::Usage;

const RETRIES: usize = 3;
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Remote {
    client: Client,
    base: Url,
    key: String,
}

#[derive(Deserialize)]
pub struct Page<T> {
    pub data: Vec<T>,
    pub next: Option<String>,
}

#[derive(Deserialize)]
struct Problem {
    detail: String,
}

impl Remote {
    pub fn from_environment() -> Result<Option<Self>> {
        let variable = |name| {
            std::env::var(name)
                .ok()
                .map(|it| it.trim().to_owned())
                .filter(|it| !it.is_empty())
        };
        let Some(url) = variable("ASKFIRST_URL") else {
            return Ok(None);
        };
        let base = Url::parse(&url)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        Ok(Some(Self {
            base: base
                .ok_or_else(|| Usage("ASKFIRST_URL must be an http:// or https:// URL".into()))?,
            key: variable("ASKFIRST_KEY")
                .ok_or_else(|| Usage("ASKFIRST_URL needs a key in ASKFIRST_KEY".into()))?,
            client: Client::builder()
                .connect_timeout(Duration::from_secs(10))
                .read_timeout(Duration::from_secs(120))
                .build()?,
        }))
    }

    /// A request for `/v1/` and these segments, each of which stays one segment.
    pub fn request(&self, method: Method, path: &[&str]) -> RequestBuilder {
        let mut url = self.base.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().push("v1").extend(path);
        }
        self.client.request(method, url).bearer_auth(&self.key)
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &[&str]) -> Result<T> {
        send(self.request(Method::GET, path)).await
    }

    /// Every page of a list.
    pub async fn list<T: DeserializeOwned>(
        &self,
        path: &[&str],
        query: &[(&str, &str)],
    ) -> Result<Vec<T>> {
        let (mut all, mut cursor) = (Vec::new(), None);
        loop {
            let page: Page<T> = send(
                self.request(Method::GET, path)
                    .query(query)
                    .query(&[("cursor", cursor)]),
            )
            .await?;
            all.extend(page.data);
            cursor = page.next;
            if cursor.is_none() {
                return Ok(all);
            }
        }
    }
}

/// The answer's JSON; a refusal becomes an error with the server's own words.
pub async fn send<T: DeserializeOwned>(request: RequestBuilder) -> Result<T> {
    let response = send_patiently(request)
        .await
        .map_err(reqwest::Error::without_url)
        .context("cannot reach ASKFIRST_URL")?;
    let status = response.status();
    if !status.is_success() {
        let detail = response
            .json::<Problem>()
            .await
            .map(|problem| problem.detail);
        bail!(
            "{} (HTTP {})",
            detail.as_deref().unwrap_or("the server refused"),
            status.as_u16()
        );
    }
    response
        .json()
        .await
        .map_err(reqwest::Error::without_url)
        .context("cannot read the server's answer")
}

/// Waits out a short 429, after which the server has done nothing.
async fn send_patiently(request: RequestBuilder) -> reqwest::Result<Response> {
    for _ in 0..RETRIES {
        let Some(copy) = request.try_clone() else {
            break;
        };
        let response = copy.send().await?;
        let wait = response.headers().get(RETRY_AFTER);
        let wait = wait
            .and_then(|it| it.to_str().ok()?.parse().ok())
            .map(Duration::from_secs);
        match wait
            .filter(|it| *it <= LONGEST_PAUSE && response.status() == StatusCode::TOO_MANY_REQUESTS)
        {
            Some(wait) => tokio::time::sleep(wait).await,
            None => return Ok(response),
        }
    }
    request.send().await
}
