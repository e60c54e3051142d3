//! The pieces that an engine cuts SQL into.

use std::borrow::Cow;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A keyword or an unquoted name.
    Word,
    /// A quoted name. MySQL's `"…"` counts as one, since the server's mode decides whether it is a string.
    Quoted,
    String,
    Number,
    /// A parameter or session variable.
    Variable,
    Operator,
    Punctuation,
}

#[derive(Debug, Clone)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    /// A word in lower case; a quoted name or string without its quotes; else as written.
    pub text: Cow<'a, str>,
    pub written: &'a str,
    pub offset: usize,
    /// Follows a dot, where even a keyword is only a name.
    pub qualified: bool,
    /// For `(`, how many tokens later its `)` comes. Relative, so that it holds in any slice.
    pub reach: usize,
}

impl Token<'_> {
    /// Whether this is the given keyword, number or sign, which nothing quoted ever is.
    pub fn is(&self, text: &str) -> bool {
        !matches!(self.kind, Kind::Quoted | Kind::String) && self.text == text
    }

    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Quoted)
    }

    /// The text of a word that stands where a keyword could.
    pub fn keyword(&self) -> Option<&str> {
        (self.kind == Kind::Word && !self.qualified).then_some(&self.text)
    }

    pub fn end(&self) -> usize {
        self.offset + self.written.len()
    }
}

/// Whether the token at `index` exists and is `text`.
pub(super) fn is_at(tokens: &[Token<'_>], index: usize, text: &str) -> bool {
    tokens.get(index).is_some_and(|token| token.is(text))
}

/// The keyword `distance` tokens before `index`.
pub(super) fn keyword_before<'t>(
    tokens: &'t [Token<'_>],
    index: usize,
    distance: usize,
) -> Option<&'t str> {
    tokens.get(index.checked_sub(distance)?)?.keyword()
}
