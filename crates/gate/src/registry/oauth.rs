//! The tokens of a remote server that the owner has signed in to, kept in the store and refreshed as needed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use askfirst_mcp::TokenSource;
use askfirst_oauth::{Http, Issued, Registration};
use askfirst_store::{Db, Millis, Store, Tx, digest, system_now};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::token_key;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(20);
/// How long one process has the refresh to itself. Longer than its request can take.
const REFRESH_LEASE: Millis = 25_000;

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

    /// Keeps the tokens of a new sign-in.
    pub async fn finish(&self, registration: Registration, issued: Issued) -> Result<(), String> {
        self.save(Some(Tokens::new(registration, issued))).await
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
        let outcome = old.renewed().await;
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
    fn new(registration: Registration, issued: Issued) -> Self {
        let lifetime = issued.lifetime();
        let lifetime = lifetime.and_then(|span| Millis::try_from(span.as_millis()).ok());
        Self {
            registration,
            access: issued.access_token.into_secret(),
            refresh: issued.refresh_token.map(|token| token.into_secret()),
            renew_at: lifetime
                .map(|span| system_now().saturating_add(span - (span / 4).min(60_000))),
            leased_until: 0,
        }
    }

    async fn renewed(&self) -> Result<Self, String> {
        let token = self.refresh.as_deref().ok_or("it has expired")?;
        let http = Http::new(REQUEST_TIMEOUT).map_err(|error| error.to_string())?;
        let issued = self.registration.refresh(&http, token).await;
        let mut new = Self::new(
            self.registration.clone(),
            issued.map_err(|error| error.to_string())?,
        );
        new.refresh.get_or_insert_with(|| token.to_owned());
        Ok(new)
    }

    fn is_due(&self) -> bool {
        self.refresh.is_some() && self.renew_at.is_some_and(|time| time <= system_now())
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
        Some(tokens) if token_key::wants_encrypting(&tx.setting(key)?.unwrap_or_default())? => {
            keep(tx, key, Some(&tokens))?;
            Turn::Use(Some(tokens))
        }
        usable => Turn::Use(usable),
    })
}

fn load(db: &mut Db, key: &str) -> askfirst_store::Result<Option<Tokens>> {
    let stored = db.setting(key)?.map(|it| token_key::decrypt(key, it));
    Ok(stored
        .transpose()?
        .and_then(|json| serde_json::from_str(&json).ok()))
}

fn keep(tx: &mut Tx, key: &str, tokens: Option<&Tokens>) -> askfirst_store::Result<()> {
    match tokens {
        Some(tokens) => tx.set_setting(
            key,
            &token_key::encrypt(key, serde_json::to_string(tokens)?)?,
        ),
        None => tx.set_setting(key, "null"),
    }
}
