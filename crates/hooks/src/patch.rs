//! Patches in Codex's format, which other hosts take too.

/// The files that a patch names, each with whether it is deleted.
pub fn patched_files(patch: &str) -> impl Iterator<Item = (bool, &str)> {
    patch.lines().filter_map(|line| {
        let (action, path) = line.trim().strip_prefix("*** ")?.split_once(':')?;
        let is_header = ["Add File", "Update File", "Delete File", "Move to"].contains(&action);
        is_header.then(|| (action == "Delete File", path.trim()))
    })
}
