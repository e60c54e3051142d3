//! `askfirst sync`, which fetches the team's policy and sends the machine's records, so that no call waits for either.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use askfirst_store::log::Filter;
use askfirst_store::{Location, Store, rfc3339, system_now};
use serde::Deserialize;
use tokio::time::{Instant, sleep};

use super::folder::age;
use super::wire::{Batch, Entry};
use super::{Client, Failure, Folder, Membership, State};
use crate::call::error::{Error, Result};
use crate::registry::cache::Cache;

const TICK: Duration = Duration::from_secs(2);
const CHECK_IN_EVERY: Duration = Duration::from_secs(20);
/// With no new record for this long it ends, and the next call starts another.
const IDLE: Duration = Duration::from_secs(3600);
const PATIENCE: Duration = Duration::from_secs(10);
const BATCH_RECORDS: u32 = 500;
const BATCH_BYTES: usize = 512 << 10;

/// Settings of a machine's own store.
const LOG_ID: &str = "log_id";
const SENT_THROUGH: &str = "sent_through";

pub struct Syncer {
    folder: Folder,
    stores: HashMap<PathBuf, Log>,
}

struct Log {
    store: Store,
    id: String,
    /// A deleted store's successor is another log.
    file: u64,
}

#[derive(Deserialize)]
struct Heading {
    at: String,
    door: Option<String>,
    machine: Option<String>,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Unavailable(failure.to_string())
    }
}

impl Syncer {
    pub fn new(folder: Folder) -> Self {
        Self {
            folder,
            stores: HashMap::new(),
        }
    }

    /// Saves nothing unless the server takes the key, and its policy loads.
    pub async fn join(&self, membership: &Membership) -> Result<Result<State, Failure>> {
        let client = Client::new(membership)?;
        let terms = match client.check_in(None, PATIENCE).await {
            Ok(terms) => terms,
            Err(failure) => return Ok(Err(failure)),
        };
        super::load(&terms, &self.folder, &Cache::default())?;
        let state = State {
            terms,
            heard_at: system_now(),
            tried_at: system_now(),
            fault: None,
            is_refused: false,
        };
        self.folder.join(membership, &state)?;
        client.check_in(Some(&state.terms), PATIENCE).await.ok();
        Ok(Ok(state))
    }

    /// Fetches the policy and sends all records. Says how many were sent.
    pub async fn sync(&mut self, membership: &Membership) -> Result<usize> {
        check_in(&self.folder, membership, PATIENCE).await?;
        self.send_records(membership).await
    }

    /// Returns at once if another process does this.
    pub async fn run(mut self) -> Result<()> {
        let Some(_lock) = self.folder.sync_lock() else {
            return Ok(());
        };
        let (mut busy, mut machine) = (Instant::now(), None);
        while let Some(membership) = self.folder.membership()? {
            // After leaving and joining again, the lock is another file.
            let is_same = *machine.get_or_insert(membership.machine.clone()) == membership.machine;
            if !is_same || busy.elapsed() > IDLE {
                break;
            }
            let state = self.folder.state()?;
            let often = CHECK_IN_EVERY.min(Duration::from_secs(state.terms.offline_seconds) / 3);
            if age(state.tried_at) >= often {
                check_in(&self.folder, &membership, PATIENCE).await.ok();
            }
            if self.folder.state()?.fault.is_none() {
                match self.send_records(&membership).await {
                    Ok(0) => {}
                    Ok(_) => busy = Instant::now(),
                    // The check-in notes an outage or a refusal, after which records wait for its end.
                    Err(_) => {
                        check_in(&self.folder, &membership, PATIENCE).await.ok();
                        sleep(often).await;
                    }
                }
            }
            sleep(TICK).await;
        }
        Ok(())
    }

    /// One store's fault does not hold up the others.
    async fn send_records(&mut self, membership: &Membership) -> Result<usize> {
        let (mut sent, mut fault) = (0, None);
        for path in self.folder.stores() {
            match self.send_store(path, membership).await {
                Ok(count) => sent += count,
                Err(error) => fault = Some(error),
            }
        }
        fault.map_or(Ok(sent), Err)
    }

    async fn send_store(&mut self, path: PathBuf, membership: &Membership) -> Result<usize> {
        let file = path
            .metadata()
            .map_or(0, |it| std::os::unix::fs::MetadataExt::ino(&it));
        let log = match self.stores.remove(&path).filter(|log| log.file == file) {
            Some(log) => log,
            None => {
                let store = Store::open(Location::Sqlite(path.clone())).await?;
                let id = store.shared_secret(LOG_ID).await?;
                Log { store, id, file }
            }
        };
        let sent = log.send(membership).await;
        self.stores.insert(path, log);
        sent
    }
}

impl Log {
    /// The server's receipt says where to go on, so a lost answer or a second sender repeats no record.
    async fn send(&self, membership: &Membership) -> Result<usize> {
        let mut sent = 0;
        loop {
            let known = self.store.read(|db| db.setting(SENT_THROUGH)).await?;
            let after = known.and_then(|it| it.parse().ok()).unwrap_or(0);
            let batch = self.batch(after, &rfc3339(membership.joined_at)).await?;
            if batch.through == after {
                return Ok(sent);
            }
            // A record that a power cut could still take back would leave its number to another.
            self.store.flush().await?;
            let through = Client::new(membership)?.deliver(&batch).await?.through;
            if through >= batch.through {
                sent += batch.records.len();
            } else if through >= after {
                return Err(Error::Unavailable(
                    "the team's server took no records".into(),
                ));
            }
            let saving = self
                .store
                .write(move |tx| tx.set_setting(SENT_THROUGH, &through.to_string()));
            saving.await?;
        }
    }

    async fn batch(&self, after: i64, joined_at: &str) -> Result<Batch> {
        let filter = Filter {
            cursor: Some(after),
            ..Filter::default()
        };
        let mut batch = Batch {
            log: self.id.clone(),
            after,
            through: after,
            records: Vec::new(),
        };
        let mut bytes = 0;
        for line in self.store.log_page(filter, BATCH_RECORDS).await? {
            batch.through = line.seq;
            let heading: Heading = serde_json::from_str(line.json.get())?;
            let is_own_call = matches!(heading.door.as_deref(), Some("hook" | "mcp"))
                && heading.machine.is_none();
            if is_own_call && heading.at.as_str() >= joined_at {
                let record = line.json.get().to_owned();
                bytes += record.len();
                batch.records.push(Entry {
                    seq: line.seq,
                    record,
                });
            }
            if bytes > BATCH_BYTES {
                break;
            }
        }
        Ok(batch)
    }
}

/// Asks the server for its terms, and saves the outcome, good or bad.
pub(super) async fn check_in(
    folder: &Folder,
    membership: &Membership,
    patience: Duration,
) -> Result<()> {
    let held = folder.state()?.terms;
    let client = Client::new(membership)?;
    let answer = client.check_in(Some(&held), patience).await;
    if folder
        .membership()?
        .is_none_or(|it| it.key != membership.key)
    {
        return Ok(());
    }
    let mut state = folder.state()?;
    state.tried_at = system_now();
    state.fault = answer.as_ref().err().map(Failure::to_string);
    match answer {
        Ok(mut terms) => {
            let is_new = terms.policy != held.policy || terms.version != held.version;
            terms.document = terms.document.or(held.document);
            (state.terms, state.heard_at, state.is_refused) = (terms, system_now(), false);
            folder.save_state(&state)?;
            if is_new {
                // So that the console shows at once which version is here.
                client.check_in(Some(&state.terms), patience).await.ok();
            }
            Ok(())
        }
        Err(failure) => {
            state.is_refused |= failure.ends_membership();
            folder.save_state(&state)?;
            Err(failure.into())
        }
    }
}

/// In a process of its own, since a hook's is gone within milliseconds.
pub(super) fn start_syncing(folder: &Folder) {
    if folder.sync_lock().is_none() {
        return;
    }
    let started = std::env::current_exe().and_then(|program| {
        let mut command = tokio::process::Command::new(program);
        command
            .args(["sync", "--follow"])
            .current_dir("/")
            .process_group(0);
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command.spawn()
    });
    if let Err(error) = started {
        tracing::warn!("cannot start `askfirst sync`, so records wait on this machine: {error}");
    }
}
