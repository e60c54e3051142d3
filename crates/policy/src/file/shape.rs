//! The vocabulary of the key table. One table drives checking, the JSON Schema and what counts as a connection.

pub(super) enum Shape {
    Any,
    Text,
    Flag,
    /// A whole number within these bounds.
    Count(u64, u64),
    Duration,
    /// Bytes, or a number with a unit.
    Size,
    /// One of these words in any letter case. `a=b` makes `a` an alias of `b`.
    Word(&'static [&'static str]),
    List(&'static Shape),
    /// Keys of the user's choosing.
    Map(&'static Shape),
    /// Groups of known keys.
    Object(&'static [&'static [Key]]),
    /// The first, where the value is of its kind (scalar, list or map); else the second.
    Either(&'static Shape, &'static Shape),
}

pub(super) struct Key {
    /// A name that ends in `:` is a prefix, as in `tool:NAME`.
    pub name: &'static str,
    pub alias: Option<&'static str>,
    pub shape: Shape,
    pub doc: &'static str,
    pub required: bool,
    /// Leaving the key out admits more than an empty value does, so a blank one is ambiguous.
    pub narrows: bool,
    /// A connection or machine setting, which no stored policy may hold.
    pub file_only: bool,
}

pub(super) const fn key(name: &'static str, shape: Shape, doc: &'static str) -> Key {
    Key {
        name,
        alias: None,
        shape,
        doc,
        required: false,
        narrows: false,
        file_only: false,
    }
}

impl Key {
    pub const fn alias(mut self, alias: &'static str) -> Self {
        self.alias = Some(alias);
        self
    }

    pub const fn required(mut self) -> Self {
        self.required = true;
        self
    }

    pub const fn narrows(mut self) -> Self {
        self.narrows = true;
        self
    }

    pub const fn file_only(mut self) -> Self {
        self.file_only = true;
        self
    }

    pub fn is_prefix(&self) -> bool {
        self.name.ends_with(':')
    }

    pub fn find(groups: &'static [&'static [Key]], written: &str) -> Option<&'static Key> {
        groups.iter().copied().flatten().find(|key| {
            if key.is_prefix() {
                written.len() > key.name.len() && written.starts_with(key.name)
            } else {
                key.name == written || key.alias == Some(written)
            }
        })
    }
}

/// A [`Shape::Word`] entry as (spelling, meaning).
pub(super) fn spelling(word: &str) -> (&str, &str) {
    word.split_once('=').unwrap_or((word, word))
}
