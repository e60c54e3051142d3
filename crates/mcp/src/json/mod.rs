//! JSON as text: checked, cut into slices and put together again, with no number or unknown
//! field changed on the way.

mod canonical;
mod raw;
pub(crate) mod skim;
mod strings;
mod verify;

pub use canonical::canonical;
pub use raw::{Object, Raw, Rope};
pub use skim::{elements, members};
pub use strings::{case_twins, fold_case, quote, unquote};
pub use verify::verify;

use std::borrow::Cow;

/// Why a text is not acceptable JSON.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("invalid JSON at byte {at}: expected {expected}")]
    Syntax { at: usize, expected: &'static str },
    #[error("the key {0:?} appears twice in one object")]
    DuplicateKey(String),
    #[error("JSON is nested deeper than the limit of {0} levels")]
    TooDeep(usize),
}

/// The same JSON on one line. A line break can only stand between tokens, so a space is as good.
fn one_line(text: &str) -> Cow<'_, str> {
    match memchr::memchr2(b'\n', b'\r', text.as_bytes()) {
        Some(_) => Cow::Owned(text.replace(['\n', '\r'], " ")),
        None => Cow::Borrowed(text),
    }
}

/// The start of a text from a peer, short enough for an error message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("{}…", text.get(..end).unwrap_or_default()),
        None => text.to_owned(),
    }
}
