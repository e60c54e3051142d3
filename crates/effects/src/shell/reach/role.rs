//! What a table's verdict says is done to a command's operands.

use super::Access;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// They are no paths.
    Text,
    /// Those that are paths may be used in any way.
    Handed,
    /// Those that are paths are read.
    Seen,
    Each(Access),
    /// The first is a pattern or a script, and the rest are read.
    Filter,
    /// The same, with all that lies below them.
    Search,
    /// The first is a script or a mode, and the rest are changed in place.
    Change,
    /// A formatter's: files are overwritten, and folders gone through.
    Format,
    /// The first is written, and the rest are packed into it.
    Pack,
    /// The last is written, and the rest are read.
    Convert,
    Copy,
    Move,
    Link,
}

impl Role {
    pub fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "text" => Self::Text,
            "handed" => Self::Handed,
            "seen" => Self::Seen,
            "list" => Self::Each(Access::List),
            "read" => Self::Each(Access::Read),
            "tree" => Self::Each(Access::Search),
            "create" => Self::Each(Access::Create),
            "append" => Self::Each(Access::Append),
            "overwrite" => Self::Each(Access::Overwrite),
            "remove" => Self::Each(Access::Remove),
            "filter" => Self::Filter,
            "search" => Self::Search,
            "change" => Self::Change,
            "format" => Self::Format,
            "pack" => Self::Pack,
            "convert" => Self::Convert,
            "copy" => Self::Copy,
            "move" => Self::Move,
            "link" => Self::Link,
            _ => return None,
        })
    }

    /// For a call that turns out to only read, such as a dry run.
    pub fn reading(self) -> Self {
        match self {
            Self::Text | Self::Filter | Self::Search => self,
            Self::Each(access) if !access.changes() => self,
            _ => Self::Seen,
        }
    }
}
