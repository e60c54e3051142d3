//! A word after quote removal, and how much of it is known before it runs.

use super::Piece;

#[derive(Debug, Clone, Default)]
pub(in crate::shell) struct Word {
    /// Without quotes. Expansions stand as they were written.
    pub text: String,
    /// Where the first part that is known only at run time starts.
    open_from: Option<usize>,
    /// That part surely does not start with a dash.
    open_part_is_no_flag: bool,
    /// So far it is only expansions, which may all be empty.
    may_be_empty: bool,
    /// Holds an unquoted expansion, which may become any number of arbitrary words.
    pub splits: bool,
    /// Holds a glob or braces, which may become several words that start alike.
    pub multiplies: bool,
    /// Stands for one field of a split: a value with no white space or glob in it.
    pub(super) is_one_field: bool,
    /// Whatever it becomes is not one of bash's `/dev/tcp` paths.
    is_file: bool,
    pub number: Number,
    /// Empty unless the session keeps the structure.
    pub pieces: Vec<Piece>,
}

/// Whether a word is safe for arithmetic to evaluate.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(in crate::shell) enum Number {
    Yes,
    /// If this variable is a number.
    Like(String),
    #[default]
    No,
}

pub(in crate::shell) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(is_name_char)
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

impl Word {
    pub fn literal(text: &str) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    /// One word that could be anything, shown as `text`.
    pub fn anything(text: &str) -> Self {
        Self {
            open_from: Some(0),
            ..Self::literal(text)
        }
    }

    /// The name of some file, which is no flag.
    pub fn some_file(text: &str) -> Self {
        Self {
            open_part_is_no_flag: true,
            is_file: true,
            ..Self::anything(text)
        }
    }

    /// A name or number that is known only at run time, with no space or leading dash.
    pub(super) fn some_name(text: &str, number: Number) -> Self {
        Self {
            is_one_field: true,
            number,
            ..Self::some_file(text)
        }
    }

    /// What is known of a loop variable that takes each of `values`.
    pub(super) fn one_of(values: &[Word]) -> Option<Self> {
        let is_plain = |value: &Word| value.exact().is_some_and(is_one_field);
        (!values.is_empty()).then(|| Self {
            open_part_is_no_flag: values
                .iter()
                .all(|value| !value.may_be_flag() && !value.text.is_empty()),
            is_file: !values.iter().any(Word::may_be_socket),
            is_one_field: values
                .iter()
                .all(|value| is_plain(value) || value.number == Number::Yes),
            ..Self::anything("")
        })
    }

    /// The text, where nothing in it is left to run time.
    pub fn exact(&self) -> Option<&str> {
        self.open_from.is_none().then_some(&self.text)
    }

    /// The part that every expansion of the word starts with.
    pub fn prefix(&self) -> &str {
        let end = self.open_from.unwrap_or(self.text.len());
        self.text.get(..end).unwrap_or_default()
    }

    /// Whether it is a builtin whose operands are assignments.
    pub fn is_declaration(&self) -> bool {
        matches!(
            self.exact(),
            Some("export" | "local" | "declare" | "typeset" | "readonly")
        )
    }

    pub fn may_be_flag(&self) -> bool {
        self.splits
            || self.prefix().starts_with('-')
            || (self.open_from == Some(0) && !self.open_part_is_no_flag)
    }

    /// Bash opens a connection for a redirection to `/dev/tcp/HOST/PORT`.
    pub fn may_be_socket(&self) -> bool {
        self.may_start_with("/dev/tcp/") || self.may_start_with("/dev/udp/")
    }

    /// Whether it may name a path under `special`, where no file is listed.
    pub fn may_start_with(&self, special: &str) -> bool {
        match self.exact() {
            Some(text) => text.starts_with(special),
            None => {
                self.text.contains(special) || (!self.is_file && special.starts_with(self.prefix()))
            }
        }
    }

    /// The word from byte `start` on, which must lie in its prefix.
    pub fn tail(&self, start: usize) -> Self {
        Self {
            text: self.text.get(start..).unwrap_or_default().into(),
            open_from: self.open_from.map(|open| open.saturating_sub(start)),
            number: Number::No,
            pieces: Vec::new(),
            ..*self
        }
    }

    /// The word as `xargs -I` or `find -exec` will pass it, with `value` in place of `marker`.
    pub fn replacing(&self, marker: &str, value: &Word) -> Self {
        let mut word = self.clone();
        if let Some(at) = self.prefix().find(marker) {
            word.open_from = Some(at);
            word.open_part_is_no_flag = value.open_part_is_no_flag;
            word.is_file = value.is_file && at == 0;
            word.multiplies |= value.multiplies;
        }
        word
    }

    pub(super) fn push_known(&mut self, text: &str) {
        if self.may_be_empty && !text.is_empty() {
            self.open_part_is_no_flag &= !text.starts_with('-');
            self.may_be_empty = false;
        }
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            self.number = Number::No;
        } else if self.text.is_empty() {
            self.number = Number::Yes;
        }
        self.text.push_str(text);
    }

    /// Appends the result of an expansion.
    pub(super) fn push_expansion(&mut self, mut value: Word, is_quoted: bool) {
        self.pieces.append(&mut value.pieces);
        if let Some(text) = value.exact() {
            self.splits |= !is_quoted && !is_one_field(text);
            if self.splits {
                self.open_at(self.text.len());
            }
            return self.push_known(text);
        }
        self.splits |= value.splits || !(is_quoted || value.is_one_field);
        self.multiplies |= value.multiplies;
        if self.may_be_empty {
            self.open_part_is_no_flag &= !value.may_be_flag();
            self.is_file &= value.is_file;
        }
        if self.open_from.is_none() {
            self.may_be_empty = self.text.is_empty();
            self.open_from = Some(self.text.len() + value.prefix().len());
            self.open_part_is_no_flag = value.open_part_is_no_flag;
            self.is_file = value.is_file && self.text.is_empty();
        }
        self.number = if self.text.is_empty() {
            value.number
        } else {
            Number::No
        };
        self.text.push_str(&value.text);
    }

    /// Notes a glob at byte `at`. What it matches exists as a file.
    pub(super) fn glob_at(&mut self, at: usize) {
        self.is_file |= self.open_from.is_none();
        self.multiplies = true;
        self.open_part_is_no_flag &= !self.may_be_empty;
        self.open_at(at);
    }

    /// Notes braces that open at byte `at`.
    pub(super) fn braces_at(&mut self, at: usize) {
        let rest = self.text.get(at + 1..).unwrap_or_default();
        let (inside, after) = rest.split_once('}').unwrap_or_default();
        let is_range = inside.split("..").all(|end| end.parse::<u32>().is_ok()) && after.is_empty();
        let is_list = inside.contains(',') && !inside.contains('{');
        let is_tame =
            is_range || (is_list && inside.split(',').all(|item| item.starts_with(is_name_char)));
        if self.open_from.is_none_or(|open| open > at) {
            self.open_from = Some(at);
            self.open_part_is_no_flag = is_tame;
            self.is_file = is_tame && at == 0;
        }
        self.multiplies = true;
        if is_range && at == 0 {
            self.number = Number::Yes;
        }
    }

    fn open_at(&mut self, at: usize) {
        if self.open_from.is_none_or(|open| open > at) {
            self.open_from = Some(at);
            self.open_part_is_no_flag = false;
        }
    }
}

pub(super) fn is_one_field(text: &str) -> bool {
    !text.is_empty() && !text.contains([' ', '\t', '\n', '*', '?', '[', '('])
}
