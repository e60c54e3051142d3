//! Patches in Codex's format, which other hosts take too.

use askfirst_effects::shell::reach::{self, Access};

/// The files that a patch names, each with whether it is deleted.
pub fn patched_files(patch: &str) -> impl Iterator<Item = (bool, &str)> {
    reach::patched_files(patch).map(|(access, path)| (access == Access::Remove, path))
}
