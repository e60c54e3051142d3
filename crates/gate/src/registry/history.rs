//! Recording the policy file as a version, where the store's versions are this gate's to add to.

use askfirst_policy::{ManagedBy, Workspace};
use askfirst_store::versions::{Keeper, Version};

use super::Registry;
use super::config::Config;
use super::versions::{compare, digest_of, version};
use crate::call::error::{Error, Result};

impl Registry {
    /// Follows the versions, but leaves it to the background once all that remains is to work out what the file
    /// loosens, and to store that. The file rules meanwhile, as it will afterwards.
    pub(crate) async fn catch_up(&self) -> Result<()> {
        let mut is_comparing = self.0.is_comparing.subscribe();
        if *is_comparing.borrow() {
            return Ok(());
        }
        let registry = self.clone();
        let following = tokio::spawn(async move { registry.follow_versions().await });
        tokio::select! {
            followed = following => followed.map_err(|error| Error::Unavailable(error.to_string()))?,
            _ = is_comparing.wait_for(|it| *it) => Ok(()),
        }
    }

    /// Returns once no version is being recorded.
    pub(crate) async fn recorded(&self) {
        drop(self.0.following.lock().await);
    }

    /// Stores the file's policy as the next version if it differs from the newest. Under `managed_by: store` the file
    /// only seeds the first. It says `false` if the file has been saved again: another gate may have stored that, and
    /// must not be undone.
    pub(super) async fn record_file(&self, config: &Config) -> Result<bool> {
        let is_seed = config.policy.settings().managed_by == ManagedBy::Store;
        let keeper = self.store().policy_keeper().await?;
        let own = self.as_keeper(config);
        loop {
            let newest = self.store().newest_version(0).await?;
            let is_recorded = newest.as_ref().is_some_and(|newest| {
                // What another file said, while nobody obeyed the versions, seeds nothing.
                let is_stray = keeper == Keeper::Nobody && newest.author != author(config);
                newest.digest == digest_of(&config.policy) || (is_seed && !is_stray)
            });
            if is_recorded {
                break;
            }
            // Other gates would obey it at once.
            if !self.is_settled() {
                return Ok(false);
            }
            let mut next = self.version_after(newest, config).await?;
            let (config, own) = (config.clone(), own.clone());
            let added = self.store().write(move |tx| {
                if !yields_to(&tx.policy_keeper()?, &own) {
                    return Ok(Some(true));
                }
                (is_seed || config.is_as_saved())
                    .then(|| tx.add_version(&mut next))
                    .transpose()
            });
            match added.await? {
                Some(true) => break,
                Some(false) => {}
                None => return Ok(false),
            }
        }
        let takes_over = own == Keeper::Server || (is_seed && keeper == Keeper::Nobody);
        if takes_over && keeper != own {
            self.store().set_policy_keeper(own).await?;
        }
        Ok(true)
    }

    /// Whether this gate's file is the one whose settings hold for the whole store, as its retention does.
    pub(crate) async fn keeps_store(&self) -> Result<bool> {
        let own = self.as_keeper(&self.0.origin.lock().await.config);
        Ok(yields_to(&self.store().policy_keeper().await?, &own))
    }

    fn as_keeper(&self, config: &Config) -> Keeper {
        if self.serves() && !self.0.settings.is_guest {
            return Keeper::Server;
        }
        let path = config
            .source
            .as_ref()
            .map(|source| source.path.display().to_string());
        Keeper::File(path.unwrap_or_default())
    }

    async fn version_after(&self, newest: Option<Version>, config: &Config) -> Result<Version> {
        let (file, author) = (config.policy.clone(), author(config));
        let catalogs = self.snapshot().workspace.catalogs().clone();
        let Some(before) = newest else {
            return Ok(version(1, author, &file, &[]));
        };
        let rules = file.settings().managed_by == ManagedBy::File;
        let is_comparing = self.0.is_comparing.clone();
        let comparing = tokio::task::spawn_blocking(move || {
            is_comparing.send_replace(rules);
            let now = Workspace::bind(file.clone(), catalogs);
            let (_, changes) = compare(&file, &before.document, &now);
            is_comparing.send_replace(false);
            version(before.number + 1, author, &file, &changes.looser)
        });
        comparing.await.map_err(|error| {
            self.0.is_comparing.send_replace(false);
            Error::Unavailable(error.to_string())
        })
    }
}

fn author(config: &Config) -> String {
    format!("file:{}", config.policy.name())
}

fn yields_to(keeper: &Keeper, gate: &Keeper) -> bool {
    *keeper == Keeper::Nobody || *gate == Keeper::Server || keeper == gate
}
