//! The tokens of a remote server that the owner has signed in to, kept in the store and refreshed as needed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use askfirst_mcp::TokenSource;
use askfirst_store::{Db, Millis, Store, Tx, digest};
use parking_lot::Mutex;
use percent_encoding::utf8_percent_encode;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::http_tool::ESCAPED;
use crate::text::visible_line;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(20);
/// How long one process has the refresh to itself. Longer than its request can take.
const REFRESH_LEASE: Millis = 25_000;
const LARGEST_REPLY: usize = 1 << 20;

/// How the gate names itself to an authorisation server, and for which server it wants tokens.
#[derive(Clone, Serialize, Deserialize)]
pub struct Registration {
    pub token_endpoint: String,
    pub resource: String,
    pub client_id: String,
    pub client_secret: Option<String>,
    /// Else the secret goes in a Basic header.
    pub secret_in_body: bool,
}

/// One server's sign-in. It belongs to the server's address too, so a changed `url` never gets the old tokens.
#[derive(Clone)]
pub struct SignIn {
    store: Store,
    server: String,
    key: String,
}

#[derive(Clone, Serialize, Deserialize)]
struct Tokens {
    registration: Registration,
    access: String,
    refresh: Option<String>,
    /// A little before the access token expires.
    renew_at: Option<Millis>,
    leased_until: Millis,
}

/// Counts the times that this process has learnt that a sign-in may have changed.
static GENERATION: AtomicU64 = AtomicU64::new(0);

/// Makes each source read its tokens from the store once more.
pub(crate) fn reread_tokens() {
    GENERATION.fetch_add(1, Ordering::Relaxed);
}

enum Turn {
    Use(Option<Tokens>),
    Refresh(Tokens),
    Wait,
}

impl SignIn {
    pub fn new(store: Store, server: &str, url: &str) -> Self {
        Self {
            store,
            server: server.to_owned(),
            key: format!("oauth/{}", digest(&[server, url])),
        }
    }

    /// Trades an authorisation code for tokens, and keeps them.
    pub async fn finish(
        &self,
        registration: Registration,
        code: &str,
        verifier: &str,
        redirect: &str,
    ) -> Result<(), String> {
        let grant = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("code_verifier", verifier),
            ("redirect_uri", redirect),
        ];
        self.save(Some(request(registration, &grant).await?)).await
    }

    pub async fn forget(&self) -> Result<(), String> {
        self.save(None).await
    }

    /// Gives no token while nobody has signed in. The store is read again only on expiry, a refusal or a new sign-in.
    pub fn into_source(self) -> TokenSource {
        let known = Arc::new(Mutex::new(None::<(u64, Option<Tokens>)>));
        Arc::new(move |refused| {
            let (sign_in, known) = (self.clone(), known.clone());
            Box::pin(async move {
                let generation = GENERATION.load(Ordering::Relaxed);
                if let Some((read_in, tokens)) = known.lock().as_ref().filter(|_| refused.is_none())
                    && *read_in == generation
                    && !tokens.as_ref().is_some_and(Tokens::is_due)
                {
                    return Ok(tokens.as_ref().map(|tokens| tokens.access.clone()));
                }
                // In a task of its own: a cancelled call must not lose a refresh token that works only once.
                let task = tokio::spawn(async move { sign_in.current(refused).await });
                let tokens = task.await.map_err(|error| error.to_string())??;
                *known.lock() = Some((generation, tokens.clone()));
                Ok(tokens.map(|tokens| tokens.access))
            })
        })
    }

    async fn current(&self, refused: Option<String>) -> Result<Option<Tokens>, String> {
        loop {
            let (key, refused) = (self.key.clone(), refused.clone());
            let turn = self
                .store
                .write(move |tx| take_turn(tx, &key, refused.as_deref()));
            match turn.await.map_err(|error| error.to_string())? {
                Turn::Use(tokens) => return Ok(tokens),
                Turn::Refresh(old) => return self.refresh(old).await.map(Some),
                Turn::Wait => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    }

    async fn refresh(&self, old: Tokens) -> Result<Tokens, String> {
        let outcome = match old.refresh.as_deref() {
            Some(token) => {
                request(
                    old.registration.clone(),
                    &[("grant_type", "refresh_token"), ("refresh_token", token)],
                )
                .await
            }
            None => Err("it has expired".to_owned()),
        };
        let outcome = outcome.map(|new| Tokens {
            refresh: new.refresh.or(old.refresh.clone()),
            ..new
        });
        let (key, access) = (self.key.clone(), old.access.clone());
        let next = outcome.clone().unwrap_or(Tokens {
            leased_until: 0,
            ..old
        });
        let saved = self.store.write(move |tx| match load(tx, &key)? {
            Some(stored) if stored.access == access => keep(tx, &key, Some(&next)),
            // The owner signed in again, or out, meanwhile.
            _ => Ok(()),
        });
        saved.await.map_err(|error| error.to_string())?;
        outcome.map_err(|why| {
            format!(
                "its sign-in could not be renewed ({why}): run `askfirst login {}`",
                self.server
            )
        })
    }

    async fn save(&self, tokens: Option<Tokens>) -> Result<(), String> {
        let (key, server) = (self.key.clone(), self.server.clone());
        let saved = self.store.write(move |tx| {
            keep(tx, &key, tokens.as_ref())?;
            tx.note_sign_in(&server)
        });
        saved.await.map_err(|error| error.to_string())
    }
}

impl Tokens {
    fn is_due(&self) -> bool {
        self.refresh.is_some() && self.renew_at.is_some_and(|time| time <= now())
    }
}

/// Servers revoke a sign-in whose refresh token is used twice, so of all the gates on a store one refreshes.
fn take_turn(tx: &mut Tx, key: &str, refused: Option<&str>) -> askfirst_store::Result<Turn> {
    Ok(match load(tx, key)? {
        Some(mut tokens) if tokens.is_due() || refused == Some(&tokens.access) => {
            if tokens.leased_until > tx.now() {
                return Ok(Turn::Wait);
            }
            tokens.leased_until = tx.now() + REFRESH_LEASE;
            keep(tx, key, Some(&tokens))?;
            Turn::Refresh(tokens)
        }
        usable => Turn::Use(usable),
    })
}

fn load(db: &mut Db, key: &str) -> askfirst_store::Result<Option<Tokens>> {
    Ok(db
        .setting(key)?
        .and_then(|json| serde_json::from_str(&json).ok()))
}

fn keep(tx: &mut Tx, key: &str, tokens: Option<&Tokens>) -> askfirst_store::Result<()> {
    tx.set_setting(key, &serde_json::json!(tokens).to_string())
}

async fn request(registration: Registration, grant: &[(&str, &str)]) -> Result<Tokens, String> {
    let mut form = [
        grant,
        &[
            ("resource", &registration.resource),
            ("client_id", &registration.client_id),
        ],
    ]
    .concat();
    let mut request = client()?.post(&registration.token_endpoint);
    match &registration.client_secret {
        Some(secret) if registration.secret_in_body => form.push(("client_secret", secret)),
        Some(secret) => {
            let encode = |text: &str| utf8_percent_encode(text, ESCAPED).to_string();
            request = request.basic_auth(encode(&registration.client_id), Some(encode(secret)));
        }
        None => {}
    }
    let reply = exchange(request.form(&form)).await?;
    let text = |key| reply.get(key).and_then(Value::as_str).map(str::to_owned);
    let lifetime = reply
        .get("expires_in")
        .and_then(Value::as_i64)
        .map(|seconds| seconds.saturating_mul(1000));
    Ok(Tokens {
        access: text("access_token").ok_or("the authorisation server sent no access token")?,
        refresh: text("refresh_token"),
        renew_at: lifetime.map(|span| now().saturating_add(span - (span / 4).min(60_000))),
        leased_until: 0,
        registration,
    })
}

/// For talking to an authorisation server. It follows no redirect, which could carry a secret elsewhere.
pub fn client() -> Result<reqwest::Client, String> {
    let builder = reqwest::Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .timeout(REQUEST_TIMEOUT);
    builder.build().map_err(|error| error.to_string())
}

/// The JSON of a successful reply, or OAuth's `error` as text that is safe to show.
pub async fn exchange(request: reqwest::RequestBuilder) -> Result<Value, String> {
    let unreachable = |error: reqwest::Error| {
        let cause =
            std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source()).last();
        cause.map(ToString::to_string).unwrap_or_default()
    };
    let mut response = request
        .header("accept", "application/json")
        .send()
        .await
        .map_err(unreachable)?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
        body.extend_from_slice(&chunk);
        if body.len() > LARGEST_REPLY {
            return Err("the reply is over 1 MiB".into());
        }
    }
    let reply: Value = serde_json::from_slice(&body).unwrap_or_default();
    if response.status().is_success() && reply.is_object() && reply.get("error").is_none() {
        return Ok(reply);
    }
    let said = ["error", "error_description"]
        .into_iter()
        .filter_map(|key| reply.get(key)?.as_str());
    let said: String = said
        .flat_map(|text| ", ".chars().chain(text.chars().take(200)))
        .collect();
    Err(format!(
        "HTTP {}{}",
        response.status().as_u16(),
        visible_line(&said)
    ))
}

fn now() -> Millis {
    let since = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    since.as_millis().try_into().unwrap_or(Millis::MAX)
}
