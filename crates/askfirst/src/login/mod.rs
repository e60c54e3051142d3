//! OAuth's authorisation code flow with PKCE, for a remote MCP server.

mod discovery;
mod redirect;

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};
use askfirst_gate::internal::oauth::SignIn;
use askfirst_oauth::{Attempt, Http, Metadata, Registration};
use askfirst_policy::Oauth;
use askfirst_store::new_secret;
use serde_json::{Value, json};
use url::Url;

use discovery::Discovered;
pub use discovery::is_loopback;
use redirect::Redirect;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(20);
const OFFLINE: &str = "offline_access";

#[derive(clap::Args)]
pub struct Options {
    /// A client that you registered with the authorisation server, where it lets none register itself
    #[arg(long, value_name = "ID")]
    client_id: Option<String>,
    /// That client's secret, if it has one
    #[arg(
        long,
        value_name = "SECRET",
        env = "ASKFIRST_CLIENT_SECRET",
        hide_env_values = true
    )]
    client_secret: Option<String>,
    /// A scope to ask for, in place of those that the server names
    #[arg(long = "scope", value_name = "SCOPE")]
    scopes: Vec<String>,
    /// The port of the redirect address, http://127.0.0.1:PORT/callback [default: a free one]
    #[arg(long)]
    port: Option<u16>,
    /// The whole redirect address, on loopback, such as http://localhost:8976/callback
    #[arg(long, value_name = "URL", conflicts_with = "port")]
    redirect_uri: Option<Url>,
    /// Send no `resource` parameter, for an authorisation server that refuses it
    #[arg(long)]
    no_resource: bool,
    /// Only print the address to open
    #[arg(long)]
    no_browser: bool,
}

impl Options {
    /// Takes from the server's entry what no flag says.
    pub fn or(mut self, entry: Oauth) -> Result<Self> {
        // A secret and an address belong to one client.
        if self.client_id.is_none() || self.client_id == entry.client_id {
            self.client_id = entry.client_id;
            self.client_secret = self.client_secret.or(entry.client_secret);
            if self.port.is_none() && self.redirect_uri.is_none() {
                let address = entry.redirect_uri.as_deref().map(Url::parse).transpose();
                self.redirect_uri = address.context("`oauth.redirect_uri` is not an address")?;
            }
        }
        if self.scopes.is_empty() {
            self.scopes = entry.scopes;
        }
        Ok(self)
    }
}

pub async fn sign_in(server: &SignIn, address: &str, options: Options) -> Result<()> {
    let http = Http::new(REQUEST_TIMEOUT)?;
    let found = discovery::discover(&http, address).await?;
    let provider = &found.provider;
    let redirect = match &options.redirect_uri {
        Some(address) => Redirect::listen_at(address).await?,
        None => Redirect::listen(options.port.unwrap_or(0)).await?,
    };
    let attempt = Attempt {
        redirect: redirect.address.clone(),
        state: new_secret(),
        verifier: new_secret(),
    };
    let registration = register(&http, &found, &attempt.redirect, &options).await?;
    let page = registration.page(
        &provider.authorization_endpoint,
        &attempt,
        &scopes(&found, &options),
        offline_parameters(provider),
    )?;
    crate::output::say(&format!("Sign in at this address:\n\n{page}\n"))?;
    if !options.no_browser {
        open_browser(&page);
    }

    let answer = redirect.answer(attempt.state.clone()).await?;
    ensure!(
        provider.has_answered(answer.get("iss").map(String::as_str)),
        "the answer did not come from {:?}",
        provider.issuer
    );
    let Some(code) = answer.get("code") else {
        let said: Vec<_> = ["error", "error_description"]
            .into_iter()
            .filter_map(|key| answer.get(key))
            .collect();
        let hint = match answer.get("error").map(String::as_str) {
            Some("invalid_target") => "; try --no-resource",
            _ => "",
        };
        bail!("the sign-in was refused: {said:?}{hint}");
    };
    let issued = registration.redeem(&http, &attempt, code).await;
    let issued = issued.context("no token was given")?;
    if let (None, Some(lifetime)) = (&issued.refresh_token, issued.lifetime()) {
        let lifetime = humantime::format_duration(lifetime);
        crate::output::say(&format!(
            "No refresh token was given, so this sign-in ends in {lifetime}."
        ))?;
    }
    server
        .finish(registration, issued)
        .await
        .map_err(Error::msg)
}

fn scopes(found: &Discovered, options: &Options) -> Vec<String> {
    let mut scopes = if options.scopes.is_empty() {
        found.scopes.clone()
    } else {
        options.scopes.clone()
    };
    // Alone, it would take the place of the scopes that are given by default.
    if !scopes.is_empty()
        && found.provider.offers_scope(OFFLINE)
        && !scopes.iter().any(|scope| scope == OFFLINE)
    {
        scopes.push(OFFLINE.to_owned());
    }
    scopes
}

/// Google gives a refresh token only with both of these, and OpenID Connect only with the second.
/// Others ignore them, but for Entra, which would then want an administrator's consent each time.
fn offline_parameters(provider: &Metadata) -> &'static [(&'static str, &'static str)] {
    if provider.is_entra() {
        return &[];
    }
    &[("access_type", "offline"), ("prompt", "consent")]
}

/// The client given, else a new one by RFC 7591.
async fn register(
    http: &Http,
    found: &Discovered,
    callback: &str,
    options: &Options,
) -> Result<Registration> {
    let secret_method = if found.provider.wants_secret_in_body() {
        "client_secret_post"
    } else {
        "client_secret_basic"
    };
    let client = match (&options.client_id, &found.provider.registration_endpoint) {
        (Some(id), _) => json!({"client_id": id, "client_secret": options.client_secret}),
        (None, None) => bail!(
            "the authorisation server lets no client register itself: register one there with the redirect address \
             http://127.0.0.1:PORT/callback, then pass --client-id and --port"
        ),
        (None, Some(endpoint)) => {
            let request = http.0.post(endpoint).json(&json!({
                "client_name": "askfirst",
                "application_type": "native",
                "redirect_uris": [callback],
                "grant_types": ["authorization_code", "refresh_token"],
                "response_types": ["code"],
                "token_endpoint_auth_method": if found.provider.refuses_public_clients() { secret_method } else { "none" },
            }));
            Http::json(request)
                .await
                .context("registering failed; try --client-id")?
        }
    };
    let text = |key| client.get(key).and_then(Value::as_str);
    let method = text("token_endpoint_auth_method").unwrap_or(secret_method);
    Ok(Registration {
        token_endpoint: found.provider.token_endpoint.clone(),
        resource: found.resource.clone().filter(|_| !options.no_resource),
        client_id: text("client_id")
            .context("registering gave no client id")?
            .to_owned(),
        client_secret: text("client_secret")
            .filter(|_| method != "none")
            .map(str::to_owned),
        secret_in_body: method == "client_secret_post",
    })
}

/// A failure is of no matter, since the address is printed too.
pub fn open_browser(page: &Url) {
    let opener = std::env::var("BROWSER").unwrap_or(
        if cfg!(target_os = "macos") {
            "open"
        } else {
            "xdg-open"
        }
        .into(),
    );
    let mut command = Command::new(opener);
    drop(
        command
            .arg(page.as_str())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn(),
    );
}
