//! Finding the authorisation server of an MCP server (RFC 9728), and its endpoints (RFC 8414).

use anyhow::{Context, Result, anyhow, ensure};
use askfirst_oauth::{Http, Metadata};
use reqwest::{StatusCode, header};
use serde::Deserialize;
use serde_json::{Value, json};
use url::{Host, Url};

pub struct Discovered {
    /// The name by which tokens are bound to this server. Entra refuses one, and binds by scope.
    pub resource: Option<String>,
    pub scopes: Vec<String>,
    pub provider: Metadata,
}

#[derive(Deserialize)]
struct Resource {
    resource: String,
    authorization_servers: Vec<String>,
    #[serde(default)]
    scopes_supported: Vec<String>,
}

pub async fn discover(http: &Http, address: &str) -> Result<Discovered> {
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
    let name = (!provider.is_entra()).then_some(resource.resource);
    if let Some(name) = &name {
        check_own(name, &server)?;
    }
    let scopes = match parameter(&challenge, "scope") {
        Some(asked) => asked.split_whitespace().map(str::to_owned).collect(),
        None => resource.scopes_supported,
    };
    Ok(Discovered {
        resource: name,
        scopes,
        provider,
    })
}

/// Else a server could have the owner fetch it a token that is good for another.
fn check_own(resource: &str, server: &Url) -> Result<()> {
    let claimed = Url::parse(resource).context("the server's `resource` is not an address")?;
    let folder = |url: &Url| format!("{}/", url.path().trim_end_matches('/'));
    ensure!(
        claimed.origin() == server.origin() && folder(server).starts_with(&folder(&claimed)),
        "the server asks for a token for {claimed}, which is not its own address"
    );
    Ok(())
}

async fn provider(http: &Http, issuer: &Url) -> Result<Metadata> {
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
    let provider: Metadata = serde_json::from_value(document)
        .context("the authorisation server's metadata is incomplete")?;
    // At `common`, `organizations` or a domain's name, Entra calls itself by `{tenantid}` or the id.
    let is_tenant = provider.is_entra()
        && Url::parse(&provider.issuer).is_ok_and(|own| own.origin() == issuer.origin());
    ensure!(
        is_tenant || provider.issuer.trim_end_matches('/') == issuer.as_str().trim_end_matches('/'),
        "the authorisation server at {issuer} calls itself {:?}",
        provider.issuer
    );
    ensure!(
        !provider.refuses_pkce(),
        "the authorisation server does not offer PKCE with S256"
    );
    Ok(provider)
}

/// What the server says to a request without a token.
async fn challenge(http: &Http, server: &Url) -> Result<String> {
    let ping = json!({"jsonrpc": "2.0", "id": 0, "method": "ping"});
    let request = http
        .0
        .post(server.clone())
        .header(header::ACCEPT, "application/json, text/event-stream")
        .json(&ping);
    let mut response = request
        .send()
        .await
        .map_err(reqwest::Error::without_url)
        .context("cannot reach the server")?;
    // A server on the HTTP+SSE transport takes only GET here.
    if matches!(
        response.status(),
        StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED
    ) {
        let stream = http
            .0
            .get(server.clone())
            .header(header::ACCEPT, "text/event-stream");
        response = stream.send().await.unwrap_or(response);
    }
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

async fn first_of(http: &Http, places: Vec<Url>) -> Result<Value> {
    let mut last = String::new();
    for place in places {
        match http.get(place).await {
            Ok(document) => return Ok(document),
            Err(why) => last = why.to_string(),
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

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}
