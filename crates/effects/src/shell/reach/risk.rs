//! The kinds of command that are more than a task.

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Risk {
    /// What it runs is known only at run time, or does not parse.
    Unknown,
    Undescribed,
    /// Its body cannot be found, and its name is one such as `deploy`.
    Named,
    /// Python or JavaScript that shows signs of reaching further.
    Reaches,
    /// Changes a file that is neither the project's nor scratch.
    Elsewhere,
    /// Changes files of the project that cannot be saved first.
    Unsaved,
    /// Changes the machine's services or settings.
    Machine,
    Kills,
    Global,
    Downloaded,
    Startup,
    Leaves,
    Discards,
    Database,
    /// Removes or empties a project or a temp folder.
    Whole,
    Secret,
    Privileged,
    Forced,
}

pub(super) const PRINTS_ENVIRONMENT: &str = "it prints the whole environment";

/// Each one's word in the tables, and what a command of that kind does.
const WORDS: &[(Risk, &str, &str)] = &[
    (Risk::Unknown, "unknown", "does what its text cannot show"),
    (
        Risk::Undescribed,
        "undescribed",
        "is a command that nobody has described",
    ),
    (
        Risk::Named,
        "named",
        "is named like a step that cannot be undone",
    ),
    (Risk::Reaches, "reaches", "shows signs of reaching further"),
    (
        Risk::Elsewhere,
        "elsewhere",
        "changes files outside the project",
    ),
    (
        Risk::Unsaved,
        "unsaved",
        "changes files that cannot be saved first",
    ),
    (
        Risk::Machine,
        "machine",
        "changes this machine's services, devices or settings",
    ),
    (
        Risk::Kills,
        "kills",
        "ends processes that it picks by name or port",
    ),
    (
        Risk::Global,
        "global",
        "installs or removes software outside the project",
    ),
    (Risk::Downloaded, "downloaded", "runs downloaded code"),
    (
        Risk::Startup,
        "startup",
        "changes what runs later by itself",
    ),
    (
        Risk::Leaves,
        "leaves",
        "makes a change that leaves this machine",
    ),
    (Risk::Discards, "discards", "discards work"),
    (Risk::Database, "database", "changes or resets a database"),
    (
        Risk::Whole,
        "whole",
        "removes a whole project or temp folder",
    ),
    (Risk::Secret, "secret", "opens a secret"),
    (
        Risk::Privileged,
        "privileged",
        "runs with another user's rights",
    ),
    (
        Risk::Forced,
        "forced",
        "overwrites or deletes on another machine by force",
    ),
];

impl Risk {
    pub(super) fn from_word(word: &str) -> Option<Self> {
        WORDS.iter().find(|row| row.1 == word).map(|row| row.0)
    }

    pub fn as_str(self) -> &'static str {
        WORDS
            .iter()
            .find(|row| row.0 == self)
            .map_or("", |row| row.1)
    }

    pub(super) fn does(self) -> &'static str {
        WORDS
            .iter()
            .find(|row| row.0 == self)
            .map_or("", |row| row.2)
    }
}
