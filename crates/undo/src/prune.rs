//! Removing old steps. A failure here only leaves them for the next time.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::History;
use crate::save::{MOST_BYTES, UNFINISHED};

pub(crate) const KEPT_FOR: Duration = Duration::from_secs(14 * 24 * 3600);
const KEPT_BYTES: u64 = 4 * MOST_BYTES;
/// Pruning reads every step, which a hook has no time for on each call.
const PAUSE: Duration = Duration::from_secs(600);
/// A step of this size is pruned for at once.
const LARGE: u64 = 4 << 20;
/// Even an empty file takes a block.
const BLOCK: u64 = 4096;
const STAMP: &str = "pruned";

impl History {
    pub(crate) fn prune_if_due(&self, newest: &str) {
        let stamp = self.folder.join(STAMP);
        let is_large = self.step(newest).is_ok_and(|step| size_of(&step) > LARGE);
        if is_large || age_of(&stamp).is_none_or(|age| age > PAUSE) {
            fs::write(&stamp, newest).ok();
            self.prune(KEPT_BYTES);
        }
    }

    /// Keeps the newest steps that fit in `room`.
    pub(crate) fn prune(&self, room: u64) {
        let mut used = 0u64;
        for id in self.ids().unwrap_or_default().iter().rev() {
            let folder = self.folder.join(id);
            used = used.saturating_add(self.step(id).map_or(0, |step| size_of(&step)));
            if used > room || age_of(&folder).is_some_and(|age| age > KEPT_FOR) {
                // Under its other name it is no longer listed, should removing it stop halfway.
                let doomed = self.folder.join(format!("{UNFINISHED}{id}"));
                fs::rename(&folder, &doomed)
                    .and_then(|()| fs::remove_dir_all(&doomed))
                    .ok();
            }
        }
        for name in self.names().unwrap_or_default() {
            let folder = self.folder.join(&name);
            if name.starts_with(UNFINISHED) && age_of(&folder).is_some_and(|age| age > PAUSE) {
                fs::remove_dir_all(folder).ok();
            }
        }
    }
}

fn size_of(step: &crate::Step) -> u64 {
    step.bytes + BLOCK * step.entries.len() as u64
}

fn age_of(path: &Path) -> Option<Duration> {
    SystemTime::now()
        .duration_since(path.metadata().ok()?.modified().ok()?)
        .ok()
}
