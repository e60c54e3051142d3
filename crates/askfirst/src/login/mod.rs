//! OAuth's authorisation code flow with PKCE, for a remote MCP server.

mod discovery;
mod redirect;

use std::process::{Command, Stdio};

use anyhow::{Context, Error, Result, bail, ensure};
use askfirst_gate::oauth::{self, Registration, SignIn};
use askfirst_store::new_secret;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::Url;

use discovery::Discovered;
use redirect::Redirect;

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
    /// Only print the address to open
    #[arg(long)]
    no_browser: bool,
}

pub async fn sign_in(server: &SignIn, address: &str, options: Options) -> Result<()> {
    let http = oauth::client().map_err(Error::msg)?;
    let found = discovery::discover(&http, address).await?;
    let redirect = Redirect::listen(options.port.unwrap_or(0)).await?;
    let callback = redirect.address.clone();
    let registration = register(&http, &found, &callback, &options).await?;

    let (state, verifier) = (new_secret(), new_secret() + &new_secret());
    let mut scopes = if options.scopes.is_empty() {
        found.scopes
    } else {
        options.scopes
    };
    let offline = "offline_access".to_owned();
    if !scopes.is_empty()
        && found.provider.scopes_supported.contains(&offline)
        && !scopes.contains(&offline)
    {
        scopes.push(offline.clone());
    }
    let mut page = Url::parse(&found.provider.authorization_endpoint)?;
    page.query_pairs_mut()
        .append_pair("response_type", "code")
        .append_pair("client_id", &registration.client_id)
        .append_pair("redirect_uri", &callback)
        .append_pair("state", &state)
        .append_pair(
            "code_challenge",
            &BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&verifier)),
        )
        .append_pair("code_challenge_method", "S256")
        .append_pair("resource", &registration.resource)
        .extend_pairs((!scopes.is_empty()).then(|| ("scope", scopes.join(" "))))
        // OpenID Connect gives no refresh token without it.
        .extend_pairs(scopes.contains(&offline).then_some(("prompt", "consent")));
    crate::output::say(&format!("Sign in at this address:\n\n{page}\n"))?;
    if !options.no_browser {
        open_browser(&page);
    }

    let answer = redirect.answer(state).await?;
    // RFC 9207: a code from one authorisation server must never be sent to another.
    let right_issuer = match answer.get("iss") {
        Some(issuer) => *issuer == found.provider.issuer,
        None => {
            !found
                .provider
                .authorization_response_iss_parameter_supported
        }
    };
    ensure!(
        right_issuer,
        "the answer did not come from {:?}",
        found.provider.issuer
    );
    let Some(code) = answer.get("code") else {
        let said: Vec<_> = ["error", "error_description"]
            .into_iter()
            .filter_map(|key| answer.get(key))
            .collect();
        bail!("the sign-in was refused: {said:?}");
    };
    server
        .finish(registration, code, &verifier, &callback)
        .await
        .map_err(Error::msg)
        .context("no token was given")
}

/// The client given, else a new one by RFC 7591.
async fn register(
    http: &reqwest::Client,
    found: &Discovered,
    callback: &str,
    options: &Options,
) -> Result<Registration> {
    let methods = &found.provider.token_endpoint_auth_methods_supported;
    let offers = |method: &str| methods.iter().any(|offered| offered == method);
    let secret_method = if offers("client_secret_post") && !offers("client_secret_basic") {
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
            let request = http.post(endpoint).json(&json!({
                "client_name": "askfirst",
                "application_type": "native",
                "redirect_uris": [callback],
                "grant_types": ["authorization_code", "refresh_token"],
                "response_types": ["code"],
                "token_endpoint_auth_method": if methods.is_empty() || offers("none") { "none" } else { secret_method },
            }));
            oauth::exchange(request)
                .await
                .map_err(Error::msg)
                .context("registering failed; try --client-id")?
        }
    };
    let text = |key| client.get(key).and_then(Value::as_str);
    let method = text("token_endpoint_auth_method").unwrap_or(secret_method);
    Ok(Registration {
        token_endpoint: found.provider.token_endpoint.clone(),
        resource: found.resource.clone(),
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
fn open_browser(page: &Url) {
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
