//! Where something is written.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A place in a policy's text. It prints and serialises as `file:line`.
#[derive(Clone)]
pub struct Place {
    pub(crate) source: Arc<Source>,
    /// From 1; 0 where no line applies.
    pub(crate) line: u64,
    pub(crate) span: Range<usize>,
}

pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Place {
    pub fn file(&self) -> &str {
        &self.source.name
    }

    pub fn line(&self) -> Option<u64> {
        (self.line > 0).then_some(self.line)
    }

    /// A whole text, and no line of it.
    pub(crate) fn whole(name: &str, text: &str) -> Self {
        let (name, text) = (name.to_owned(), text.to_owned());
        Self {
            source: Arc::new(Source { name, text }),
            line: 0,
            span: 0..0,
        }
    }

    pub(crate) fn built_in() -> Self {
        Self::whole("built-in", "")
    }

    pub(crate) fn written(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line() {
            Some(line) => write!(f, "{}:{line}", self.file()),
            None => f.write_str(self.file()),
        }
    }
}

// The text may hold secrets.
impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Place {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A value with the place where it is written.
#[derive(Debug, Clone)]
pub struct Placed<T> {
    pub value: T,
    pub at: Place,
}

impl<T> std::ops::Deref for Placed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
