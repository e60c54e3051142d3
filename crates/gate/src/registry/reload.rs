//! Keeps the running policy in step with its file and with the store's versions. A broken one keeps the last good one.

use std::time::Duration;

use askfirst_policy::ManagedBy;
use tokio::time::Instant;

use super::config::{Config, Source, Stamp, read_policy, read_text, rendered};
use super::snapshot::Inputs;
use super::{Registry, Startup, versions};
use crate::call::error::{Error, Result};

/// An editor empties a file before it writes it, and servers should not restart for that.
const DEBOUNCE: Duration = Duration::from_millis(40);

/// A call looks at the file's stamp if no other has for this long.
const CHECK_EVERY: Duration = Duration::from_millis(5);

/// Where the running policy came from.
pub(crate) struct Origin {
    pub config: Config,
    stamps: [Stamp; 2],
    checked: Instant,
    /// When the stamps were last seen to change.
    pub changed: Instant,
    /// Before this, an unsettled file stays so.
    pub next_look: Instant,
    /// Why the file on disk is not the one in use.
    pub file_fault: Option<Error>,
    /// The file's policy is not yet among the store's versions.
    unrecorded: bool,
    /// The newest stored version that has been looked at, and why it is not in use.
    pub version: i64,
    version_fault: Option<Error>,
}

impl Origin {
    pub fn new(config: Config) -> Self {
        Self {
            stamps: [None, None],
            checked: Instant::now(),
            changed: Instant::now(),
            next_look: Instant::now(),
            file_fault: None,
            unrecorded: config.source.is_some(),
            version: 0,
            version_fault: None,
            config,
        }
    }

    fn is_managed_by_store(&self) -> bool {
        self.config.policy.settings().managed_by == ManagedBy::Store
    }
}

impl Registry {
    /// Notices a saved file, at the cost of a `stat` at most.
    pub(crate) async fn reload_if_changed(&self) {
        let mut origin = match self.0.origin.try_lock() {
            Ok(origin) => origin,
            // A reload may be waiting for the store, which must not hold up a read.
            Err(_) => match tokio::time::timeout(4 * DEBOUNCE, self.0.origin.lock()).await {
                Ok(origin) => origin,
                Err(_) => return,
            },
        };
        if origin.checked.elapsed() >= CHECK_EVERY && self.startup() != Startup::Never {
            origin.checked = Instant::now();
            self.look_at_file(&mut origin).await;
        }
    }

    pub(super) async fn look_at_file(&self, origin: &mut Origin) {
        if origin.config.stamps() == origin.stamps {
            self.settle_if_finished(origin);
        } else {
            Box::pin(self.read_file(origin)).await;
        }
    }

    /// Reads the file and the store afresh. It fails while the policy in use is not the one that should be.
    pub(crate) async fn refresh_policy(&self) -> Result<()> {
        self.read_file(&mut *self.0.origin.lock().await).await;
        self.catch_up().await?;
        self.policy_fault().await.map_or(Ok(()), Err)
    }

    async fn read_file(&self, origin: &mut Origin) {
        let Some(source) = &origin.config.source else {
            return;
        };
        let stamps = origin.config.stamps();
        let same_shadow = stamps.last() == origin.stamps.last();
        let changed = match read_text(&source.path) {
            Ok(text) if text == source.text && same_shadow => Ok(None),
            Ok(text) => steady(source, text).await.and_then(Config::parse).map(Some),
            Err(error) => Err(error),
        };
        // A write may have begun between taking the stamps and reading the text.
        let has_new_text = matches!(changed, Ok(Some(_)));
        if std::mem::replace(&mut origin.stamps, stamps) != stamps || has_new_text {
            origin.changed = Instant::now();
        }
        let changed =
            changed.and_then(|config| config.map(|config| self.take_up(config)).transpose());
        if let Err(error) = &changed
            && origin.file_fault.as_ref().map(Error::to_string) != Some(error.to_string())
        {
            tracing::error!(
                "the policy file does not load, so the last good version stays:\n{error}"
            );
        }
        origin.file_fault = changed.as_ref().err().cloned();
        if let Ok(Some(config)) = changed {
            tracing::info!("reloaded the policy file");
            (origin.config, origin.unrecorded, origin.version) = (config, true, 0);
            self.note_policy_in_force();
        }
        self.settle_if_finished(origin);
    }

    fn take_up(&self, config: Config) -> Result<Config> {
        // Under the store's management, the file's own policy never rules once there is a version.
        if config.policy.settings().managed_by == ManagedBy::File {
            self.adopt(&config, config.policy.clone(), Inputs::unsettle)?;
            self.start_servers();
        } else if let Some(settled) = self.policy_to_go_back_to(&config) {
            self.adopt(&config, settled, Inputs::unsettle)?;
        } else {
            self.update(Inputs::unsettle);
        }
        Ok(config)
    }

    /// Records the file as a version where it is new, and takes up the newest version where this gate follows them.
    pub(crate) async fn follow_versions(&self) -> Result<()> {
        // The store is slow or down at times, so the lock that calls take is not held while it is asked.
        let _alone = self.0.following.lock().await;
        let (config, by_store, unrecorded, seen) = {
            let mut origin = self.0.origin.lock().await;
            let unrecorded = std::mem::take(&mut origin.unrecorded);
            (
                origin.config.clone(),
                origin.is_managed_by_store(),
                unrecorded,
                origin.version,
            )
        };
        let is_lasting = self.startup() == Startup::AtOpen;
        if unrecorded && (is_lasting || by_store) {
            let recorded = self.record_file(&config).await;
            if !matches!(recorded, Ok(true)) {
                self.0.origin.lock().await.unrecorded = true;
                return recorded.map(drop);
            }
        }
        if !by_store && !self.serves() {
            return Ok(());
        }
        let Some(newest) = self.store().newest_version(seen).await? else {
            return Ok(());
        };
        let mut origin = self.0.origin.lock().await;
        if origin.unrecorded {
            return Ok(());
        }
        // The file's own copy is preferred where they agree, since its reasons point at lines of the file.
        let policy = match newest.digest == versions::digest_of(&config.policy) {
            true => Ok(config.policy.clone()),
            false => config
                .policy
                .with_document(&format!("version {}", newest.number), &newest.document),
        };
        if by_store
            && is_lasting
            && seen == 0
            && let Ok(ruling) = &policy
            && let Some(unused) = config.policy.unused_beside(&[ruling.document()])
        {
            tracing::warn!("{unused}. `askfirst apply` stores a file");
        }
        origin.version = newest.number;
        origin.version_fault = policy
            .map_err(rendered)
            .and_then(|policy| self.adopt(&config, policy, |_| ()))
            .err();
        self.start_servers();
        if seen > 0 {
            self.note_policy_in_force();
        }
        if let Some(error) = &origin.version_fault {
            tracing::error!(
                "policy version {} does not fit this gate's file, so the last good one stays:\n{error}",
                newest.number
            );
        }
        Ok(())
    }

    /// Why the policy in use is not the one that should be, as of the last look.
    pub async fn policy_fault(&self) -> Option<Error> {
        let origin = self.0.origin.lock().await;
        origin.file_fault.clone().or(origin.version_fault.clone())
    }

    /// Why the newest stored version is not in use.
    pub(crate) async fn version_fault(&self) -> Option<Error> {
        self.0.origin.lock().await.version_fault.clone()
    }
}

/// The file once it has stopped changing.
async fn steady(source: &Source, mut text: String) -> Result<Source> {
    for _ in 0..10 {
        tokio::time::sleep(DEBOUNCE).await;
        let again = read_policy(&source.path)?;
        if std::mem::replace(&mut text, again) == text {
            return Ok(Source {
                path: source.path.clone(),
                text,
            });
        }
    }
    Err(Error::Policy(format!(
        "{} is still being written",
        source.path.display()
    )))
}
