//! Large policies as a hook last loaded them, so that the next hook need not parse and check them again.
//!
//! An entry is used only if it is whole, and was written by this very program from the very same text.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use askfirst_policy::{Env, Policy};
use askfirst_store::digest;
use sha2::{Digest, Sha256};

use super::private_file;

/// A shorter text loads about as fast as its entry would.
const SHORTEST_TEXT: usize = 4096;

/// The default keeps nothing.
#[derive(Clone, Default)]
pub(crate) struct Cache {
    folder: Option<PathBuf>,
}

impl Cache {
    pub fn at(folder: Option<PathBuf>) -> Self {
        Self { folder }
    }

    /// The policy of `text`, which is read from the file at `path`. `load` must depend on nothing else but `env`.
    pub fn load<E>(
        &self,
        path: &Path,
        text: &str,
        env: Env,
        load: impl FnOnce() -> Result<Policy, E>,
    ) -> Result<Policy, E> {
        let Some(entry) = self.entry(path, text) else {
            return load();
        };
        if let Some(policy) = entry.read(env) {
            return Ok(policy);
        }
        let policy = load()?;
        // Without its entry, the next hook is only slower.
        entry.write(&policy);
        Ok(policy)
    }

    fn entry(&self, path: &Path, text: &str) -> Option<Entry> {
        let folder = self
            .folder
            .as_ref()
            .filter(|_| text.len() >= SHORTEST_TEXT)?;
        // Whoever can write an entry can write a policy, so another user's file gets none.
        if fs::metadata(path).ok()?.uid() != rustix::process::geteuid().as_raw() {
            return None;
        }
        let path = path.to_str()?;
        Some(Entry {
            path: folder.join(digest(&[path])),
            key: digest(&[&this_build()?, path, text]),
        })
    }
}

/// A file of a checksum and a packed policy. The checksum covers the key too.
struct Entry {
    path: PathBuf,
    key: String,
}

impl Entry {
    fn read(&self, env: Env) -> Option<Policy> {
        let bytes = fs::read(&self.path).ok()?;
        let (checksum, packed) = bytes.split_first_chunk()?;
        (*checksum == self.checksum(packed)).then(|| Policy::unpack(packed, env))?
    }

    fn write(&self, policy: &Policy) -> Option<()> {
        let packed = policy.pack()?;
        let content = [self.checksum(&packed).as_slice(), &packed].concat();
        private_file::replace(&self.path, &content).ok()
    }

    fn checksum(&self, packed: &[u8]) -> [u8; 32] {
        let hasher = Sha256::new().chain_update(&self.key).chain_update(packed);
        hasher.finalize().into()
    }
}

/// Differs for each program file, since two builds of one version may read a policy differently.
fn this_build() -> Option<String> {
    let program = fs::metadata(std::env::current_exe().ok()?).ok()?;
    let changed = (program.ctime(), program.ctime_nsec());
    Some(format!("{:?}", (program.ino(), program.len(), changed)))
}
