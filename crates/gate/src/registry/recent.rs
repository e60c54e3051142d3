//! The policy that last settled, and those that have ruled since, in a file: a gate that starts has no other memory.
//!
//! Each line is a digest and a policy's document, which holds no connection settings. Digests of those are in a file
//! beside it.

use std::fs;
use std::path::{Path, PathBuf};

use askfirst_policy::Policy;
use serde_json::json;

use super::connections::Connections;
use super::private_file;
use super::snapshot::Snapshot;

/// A file that has been saved this often with no pause is no longer compared with what it was.
pub(super) const MOST_RECENT_POLICIES: usize = 8;

pub(super) struct RecentPolicies {
    path: PathBuf,
    text: String,
}

impl RecentPolicies {
    pub fn read(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            text: fs::read_to_string(path).unwrap_or_default(),
        }
    }

    fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text.lines().filter_map(|line| line.split_once(' '))
    }

    pub fn is_empty(&self) -> bool {
        self.entries().next().is_none()
    }

    /// Whether this policy has settled before, and none has ruled since.
    pub fn is_only(&self, now: &Snapshot) -> bool {
        let digests = self.entries().map(|(digest, _)| digest);
        digests.eq([now.digest.as_str()])
    }

    /// The other policies. `None` where they are not known, or need servers that the file no longer has.
    pub fn policies_before(&self, now: &Snapshot) -> Option<Vec<Policy>> {
        self.entries().next()?;
        self.entries()
            .filter(|(digest, _)| *digest != now.digest)
            .map(|(_, document)| now.policy.with_document("the policy before", document).ok())
            .collect()
    }

    pub fn note_settled(&self, now: &Snapshot) {
        if !self.is_only(now) {
            save(&self.path, &line(now));
        }
    }

    pub fn note_unsettled(&self, now: &Snapshot) {
        match self.entries().count() {
            0 => {}
            _ if self.entries().any(|(digest, _)| digest == now.digest) => {}
            MOST_RECENT_POLICIES.. => forget(&self.path),
            _ => save(&self.path, &format!("{}{}", self.text, line(now))),
        }
    }

    pub fn connections(&self) -> Connections {
        let text = fs::read_to_string(self.connections_path()).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    pub fn note_connections(&self, now: &Snapshot) {
        let noted = self.connections();
        let all = noted.updated_by(now);
        if all != noted {
            save(&self.connections_path(), &json!(all).to_string());
        }
    }

    fn connections_path(&self) -> PathBuf {
        self.path.with_extension("connections")
    }
}

fn save(path: &Path, text: &str) {
    if private_file::replace(path, text.as_bytes()).is_err() {
        forget(path);
    }
}

/// With no note more calls wait, whereas an old one could let a loosening through.
fn forget(path: &Path) {
    fs::remove_file(path).ok();
}

fn line(snapshot: &Snapshot) -> String {
    format!("{} {}\n", snapshot.digest, snapshot.policy.document())
}
