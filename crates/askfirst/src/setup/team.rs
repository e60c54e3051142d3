//! Joining a team's server, and leaving it.

use std::time::Duration;

use anyhow::{Result, bail};
use askfirst_gate::internal::team::{Client, Failure, Membership, State, Syncer};
use askfirst_gate::internal::visible_line;
use askfirst_store::{digest, new_secret};
use reqwest::StatusCode;
use tokio::time::{Instant, sleep};
use url::Url;

use super::Setup;
use super::journal::Journal;
use crate::edit::{self, Format};
use crate::login::{is_loopback, open_browser};
use crate::{Usage, output, workspaces};

const SIGN_IN_PATIENCE: Duration = Duration::from_secs(600);

impl Setup {
    pub async fn join(&self, address: &str) -> Result<()> {
        let url = server_url(address)?;
        let folder = workspaces::team_folder()?;
        let earlier = folder.membership().ok().flatten();
        if let Some(other) = earlier.as_ref().filter(|it| it.url != url) {
            let why = format!(
                "this machine has joined {}; `askfirst setup --undo` leaves it",
                other.url
            );
            return Err(Usage(why).into());
        }
        let given = std::env::var("ASKFIRST_KEY")
            .ok()
            .map(|it| it.trim().to_owned())
            .filter(|it| !it.is_empty());
        let key = given
            .clone()
            .unwrap_or_else(|| format!("askfirst_key_{}", new_secret()));
        let name = rustix::system::uname()
            .nodename()
            .to_string_lossy()
            .into_owned();
        let fresh = Membership::new(url, key, name);
        // With a new key it is the same machine, whose unsent records still count.
        let again = earlier.map(|it| Membership {
            key: fresh.key.clone(),
            ..it
        });
        let syncer = Syncer::new(folder);
        let attempt = async || -> Result<Result<State, Failure>> {
            if let Some(again) = &again {
                match syncer.join(again).await? {
                    Err(Failure::Refused(StatusCode::FORBIDDEN, _)) => {}
                    outcome => return Ok(outcome),
                }
            }
            Ok(syncer.join(&fresh).await?)
        };
        let is_unknown = |outcome: &Result<State, Failure>| {
            matches!(outcome, Err(Failure::Refused(StatusCode::UNAUTHORIZED, _)))
        };
        let mut outcome = attempt().await?;
        if given.is_none() && is_unknown(&outcome) {
            send_to_browser(&fresh)?;
            let deadline = Instant::now() + SIGN_IN_PATIENCE;
            while is_unknown(&outcome) {
                if Instant::now() > deadline {
                    bail!("nobody signed in within ten minutes");
                }
                sleep(Duration::from_secs(1)).await;
                outcome = attempt().await?;
            }
        }
        let terms = outcome?.terms;
        self.ensure_policy()?;
        output::say(&visible_line(&format!(
            "Joined {} as {} for {}, at policy version {}.",
            fresh.url, terms.agent, terms.person, terms.version
        )))?;
        Ok(())
    }

    /// Hooks and gates need a file of the person's own, even one that adds nothing.
    fn ensure_policy(&self) -> Result<()> {
        if edit::read(&self.config)?.is_some() {
            return Ok(());
        }
        let journal = Journal {
            folder: self.backups.clone(),
        };
        journal.edit(&self.config, Format::Yaml, &self.config, |policy| {
            policy.insert("version".into(), 1.into());
            Ok(())
        })
    }
}

/// Says whether the machine had joined. The server need not be there.
pub async fn leave() -> Result<bool> {
    let folder = workspaces::team_folder()?;
    let membership = folder.membership();
    if let Ok(Some(membership)) = &membership {
        let parting = async {
            Syncer::new(folder.clone()).sync(membership).await?;
            anyhow::Ok(Client::new(membership)?.leave().await?)
        };
        if let Err(error) = parting.await {
            output::warn(&format!(
                "the server was not told, and unsent records stay in this machine's own log: {error}"
            ));
        }
    }
    folder.remove()?;
    if let Ok(Some(membership)) = &membership {
        output::say(&format!("Left {}.", membership.url))?;
    }
    Ok(!matches!(membership, Ok(None)))
}

/// Only the key's digest goes through the browser.
fn send_to_browser(membership: &Membership) -> Result<()> {
    let digest = digest(&[&membership.key]);
    let query = [("name", &membership.name), ("digest", &digest)];
    let page = Url::parse_with_params(&format!("{}/machines/join", membership.url), query)?;
    output::say(&format!(
        "Sign in at {page}\nThe page must show the code {digest:.8}."
    ))?;
    open_browser(&page);
    Ok(())
}

/// With no slash at the end.
fn server_url(address: &str) -> Result<String> {
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && url.password().is_none()
            && url.query().is_none()
            && url.fragment().is_none()
    };
    let Some(url) = Url::parse(address.trim()).ok().filter(is_plain) else {
        return Err(Usage(
            "--join takes the server's address, such as https://askfirst.example.com".into(),
        )
        .into());
    };
    if url.scheme() == "http" && !is_loopback(&url) {
        output::warn(
            "over http://, anyone on the network can read the key and forge the policy and approvals; use https://",
        );
    }
    Ok(url.as_str().trim_end_matches('/').to_owned())
}
