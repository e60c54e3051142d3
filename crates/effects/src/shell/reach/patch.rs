//! Patches, whose text names the files that they change.

use super::command::Call;
use super::marks;
use super::path::file_name;
use super::walker::Walker;
use super::{Access, Contents};

impl Walker<'_> {
    /// `patch` and `apply_patch`, whose text names the files.
    pub(super) fn patch(&mut self, call: &Call) {
        let operands = call.options.operands();
        let text = match (
            call.program,
            operands.as_slice(),
            call.options.value("-i|--input"),
        ) {
            ("patch", [file, ..], _) => return self.touch(file, Access::Overwrite),
            ("patch", _, Some(file)) => match self.contents(file) {
                Contents::Text(text) => text,
                _ => marks::open(),
            },
            (_, [text, ..], _) => (*text).into(),
            _ => self.input(),
        };
        let strip = call
            .options
            .value("-p|--strip")
            .and_then(|count| count.parse().ok());
        let headers = text
            .lines()
            .filter_map(|line| line.strip_prefix("+++ ").or(line.strip_prefix("--- ")));
        let paths = headers
            .filter_map(|header| header.split('\t').next())
            .filter(|path| *path != "/dev/null" && call.program == "patch");
        let stripped = paths.filter_map(|path| {
            strip.map_or(Some(file_name(path)), |count: usize| {
                path.splitn(count + 1, '/').last()
            })
        });
        let mut files: Vec<_> = stripped
            .map(|path| (Access::Overwrite, path))
            .chain(patched_files(&text))
            .collect();
        files.dedup();
        if files.is_empty() {
            self.unpack(".", true);
        }
        for (access, path) in files {
            self.touch(path, access);
        }
    }
}

/// The files that a patch in Codex's format names.
pub fn patched_files(patch: &str) -> impl Iterator<Item = (Access, &str)> {
    patch.lines().filter_map(|line| {
        let (action, path) = line.trim().strip_prefix("*** ")?.split_once(':')?;
        let access = match action {
            "Add File" | "Update File" | "Move to" => Access::Overwrite,
            "Delete File" => Access::Remove,
            _ => return None,
        };
        Some((access, path.trim()))
    })
}
