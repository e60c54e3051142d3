//! A machine with no files, for deciding the same way everywhere: `tests`, `diff` and the API's `decide`.

use askfirst_effects::shell::reach::{Contents, FileKind, Machine, tidy};

pub(crate) struct Nowhere;

impl Nowhere {
    pub const PROJECT: &str = "/home/user/project";
}

impl Machine for Nowhere {
    fn home(&self) -> &str {
        "/home/user"
    }

    fn variable(&self, _: &str) -> Option<String> {
        None
    }

    fn kind(&self, _: &str) -> Option<FileKind> {
        None
    }

    fn text(&self, _: &str) -> Contents {
        Contents::None
    }

    fn matches(&self, _: &str) -> Option<Vec<String>> {
        Some(Vec::new())
    }

    fn real(&self, path: &str) -> String {
        tidy(path)
    }

    fn work_trees(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn is_ignored(&self, _: &str, _: &str) -> bool {
        false
    }
}
