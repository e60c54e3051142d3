//! Finding the authorisation server of an MCP server (RFC 9728), and its endpoints (RFC 8414).

use anyhow::{Context, Result, anyhow, ensure};
use askfirst_gate::oauth::exchange;
use reqwest::{Client, header};
use serde::Deserialize;
use serde_json::{Value, json};
use url::{Host, Url};

pub struct Discovered {
    /// The name by which tokens are bound to this server.
    pub resource: String,
    pub scopes: Vec<String>,
    pub provider: Provider,
}

#[derive(Deserialize)]
pub struct Provider {
    pub issuer: String,
    pub authorization_endpoint: String,
    pub token_endpoint: String,
    pub registration_endpoint: Option<String>,
    #[serde(default)]
    pub scopes_supported: Vec<String>,
    #[serde(default)]
    pub token_endpoint_auth_methods_supported: Vec<String>,
    #[serde(default)]
    pub authorization_response_iss_parameter_supported: bool,
    #[serde(default)]
    code_challenge_methods_supported: Vec<String>,
}

#[derive(Deserialize)]
struct Resource {
    resource: String,
    authorization_servers: Vec<String>,
    #[serde(default)]
    scopes_supported: Vec<String>,
}

pub async fn discover(http: &Client, address: &str) -> Result<Discovered> {
    let server = Url::parse(address).context("the server's `url` is not an address")?;
    let checked = |address: &str| checked(address, &server);
    checked(address)?;
    let challenge = challenge(http, &server).await?;
    let places = match parameter(&challenge, "resource_metadata") {
        Some(named) => vec![checked(named)?],
        None => vec![
            well_known(&server, "oauth-protected-resource", server.path()),
            well_known(&server, "oauth-protected-resource", ""),
        ],
    };
    let resource = match first_of(http, places).await {
        Ok(document) => serde_json::from_value(document)
            .context("the server's resource metadata is incomplete")?,
        // Servers of MCP's 2025-03-26 revision are their own authorisation server.
        Err(_) => {
            let origin = server.origin().ascii_serialization();
            let resource = format!("{origin}{}", server.path());
            Resource {
                resource,
                authorization_servers: vec![origin],
                scopes_supported: Vec::new(),
            }
        }
    };
    // Else a server could have the owner fetch it a token that is good for another.
    let claimed =
        Url::parse(&resource.resource).context("the server's `resource` is not an address")?;
    let folder = |url: &Url| format!("{}/", url.path().trim_end_matches('/'));
    ensure!(
        claimed.origin() == server.origin() && folder(&server).starts_with(&folder(&claimed)),
        "the server asks for a token for {claimed}, which is not its own address"
    );

    let issuer = checked(
        resource
            .authorization_servers
            .first()
            .context("the server names no authorisation server")?,
    )?;
    let provider = provider(http, &issuer).await?;
    let endpoints = [&provider.authorization_endpoint, &provider.token_endpoint];
    for endpoint in endpoints.into_iter().chain(&provider.registration_endpoint) {
        checked(endpoint)?;
    }
    let scopes = match parameter(&challenge, "scope") {
        Some(asked) => asked.split_whitespace().map(str::to_owned).collect(),
        None => resource.scopes_supported,
    };
    Ok(Discovered {
        resource: resource.resource,
        scopes,
        provider,
    })
}

async fn provider(http: &Client, issuer: &Url) -> Result<Provider> {
    let mut appended = issuer.clone();
    appended.set_path(&format!(
        "{}/.well-known/openid-configuration",
        issuer.path().trim_end_matches('/')
    ));
    let kinds = ["oauth-authorization-server", "openid-configuration"];
    let places = kinds
        .map(|kind| well_known(issuer, kind, issuer.path()))
        .into_iter()
        .chain([appended]);
    let document = first_of(http, places.collect()).await;
    let document = document.with_context(|| {
        format!("{issuer} offers no OAuth sign-in; a fixed key goes in `headers`")
    })?;
    let provider: Provider = serde_json::from_value(document)
        .context("the authorisation server's metadata is incomplete")?;
    ensure!(
        provider.issuer.trim_end_matches('/') == issuer.as_str().trim_end_matches('/'),
        "the authorisation server at {issuer} calls itself {:?}",
        provider.issuer
    );
    ensure!(
        provider
            .code_challenge_methods_supported
            .iter()
            .any(|method| method == "S256"),
        "the authorisation server does not offer PKCE with S256"
    );
    Ok(provider)
}

/// What the server says to a request without a token.
async fn challenge(http: &Client, server: &Url) -> Result<String> {
    let ping = json!({"jsonrpc": "2.0", "id": 0, "method": "ping"});
    let request = http
        .post(server.clone())
        .header(header::ACCEPT, "application/json, text/event-stream")
        .json(&ping);
    let response = request
        .send()
        .await
        .map_err(reqwest::Error::without_url)
        .context("cannot reach the server")?;
    let challenges = response.headers().get_all(header::WWW_AUTHENTICATE).iter();
    Ok(challenges
        .filter_map(|value| value.to_str().ok())
        .collect::<Vec<_>>()
        .join(", "))
}

fn parameter<'a>(challenge: &'a str, name: &str) -> Option<&'a str> {
    let (_, value) = [' ', ',']
        .into_iter()
        .find_map(|before| challenge.split_once(&format!("{before}{name}=")))?;
    match value.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => value.split([',', ' ']).next(),
    }
}

fn well_known(base: &Url, kind: &str, path: &str) -> Url {
    let mut url = base.clone();
    url.set_query(None);
    url.set_path(&format!(
        "/.well-known/{kind}{}",
        path.trim_end_matches('/')
    ));
    url
}

async fn first_of(http: &Client, places: Vec<Url>) -> Result<Value> {
    let mut last = String::new();
    for place in places {
        match exchange(http.get(place)).await {
            Ok(document) => return Ok(document),
            Err(why) => last = why,
        }
    }
    Err(anyhow!(last))
}

/// Codes and tokens travel only over HTTPS, or within this machine for a server that is on it too.
fn checked(address: &str, server: &Url) -> Result<Url> {
    let url = Url::parse(address).with_context(|| format!("{address:?} is not an address"))?;
    let local = url.scheme() == "http" && is_loopback(&url) && is_loopback(server);
    ensure!(
        url.scheme() == "https" || local,
        "signing in needs HTTPS, and {} is not",
        url.origin().ascii_serialization()
    );
    Ok(url)
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}
