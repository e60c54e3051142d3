//! The parts of a word, kept so that it can be expanded once the values are known.

use super::{Reader, Word};

#[derive(Debug, Clone)]
pub(in crate::shell) enum Piece {
    /// Text in which `~`, globs and braces are special.
    Bare(String),
    Quoted(String),
    Variable {
        name: String,
        /// What follows the name in braces, such as `:-default`.
        operation: Vec<Piece>,
        /// Each item stays a word of its own, as with `"$@"`.
        is_list: bool,
        is_quoted: bool,
    },
    /// What the substitution with this number prints.
    Output {
        number: usize,
        is_quoted: bool,
    },
    /// `<(…)` or `>(…)`.
    Pipe(usize),
    Array(Vec<Word>),
    Number,
    Unknown,
}

impl Piece {
    pub(super) fn variable(name: &str, is_quoted: bool) -> Self {
        Self::Variable {
            name: name.into(),
            operation: Vec::new(),
            is_list: name == "@",
            is_quoted,
        }
    }
}

impl Reader<'_> {
    pub(super) fn keep(&self, word: &mut Word, piece: Piece) {
        if self.session.keeps_structure {
            word.pieces.push(piece);
        }
    }

    pub(super) fn push_bare(&self, word: &mut Word, text: &str) {
        word.push_known(text);
        match word.pieces.last_mut() {
            Some(Piece::Bare(last)) => last.push_str(text),
            _ if self.session.keeps_structure => word.pieces.push(Piece::Bare(text.into())),
            _ => {}
        }
    }

    pub(super) fn push_quoted(&self, word: &mut Word, text: &str) {
        word.push_known(text);
        match word.pieces.last_mut() {
            Some(Piece::Quoted(last)) => last.push_str(text),
            _ if self.session.keeps_structure => word.pieces.push(Piece::Quoted(text.into())),
            _ => {}
        }
    }
}
