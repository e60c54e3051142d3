//! Whether somebody may still be writing a file.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

/// How long a policy file must be left alone before it may loosen anything.
pub const SETTLING: Duration = Duration::from_secs(2);

/// How long ago the file was last written. `watched` is how long it has been seen to stay the same, which stands in
/// where its date is in the future.
pub(super) fn untouched_for(path: &Path, watched: Duration) -> Duration {
    let written = fs::metadata(path).and_then(|file| file.modified());
    let age = written.ok().and_then(|at| at.elapsed().ok());
    age.unwrap_or_default().max(watched)
}

/// A program that has the file open is waited for until it has written nothing for `longest_stall`.
pub(super) fn is_finished(path: &Path, untouched: Duration, longest_stall: Duration) -> bool {
    untouched >= longest_stall || (untouched >= SETTLING && !is_open_for_writing(path))
}

/// Only Linux tells, and only of the processes that this user may look at.
fn is_open_for_writing(path: &Path) -> bool {
    let Ok(path) = path.canonicalize() else {
        return false;
    };
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    entries(Path::new("/proc"))
        .flat_map(|process| entries(&process.path().join("fd")))
        .filter(|link| fs::read_link(link.path()).is_ok_and(|target| target == path))
        .filter_map(|link| link.metadata().ok())
        .any(|link| link.permissions().mode() & 0o200 != 0)
}
