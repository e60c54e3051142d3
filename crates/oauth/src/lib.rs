//! OAuth's code flow and refresh, for `login`, the gate and the console. Internal to askfirst.

mod flow;
mod http;
mod metadata;

pub use flow::{Attempt, Issued, Registration};
pub use http::Http;
pub use metadata::Metadata;

/// What went wrong, as one line that is safe to show.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The deepest cause, which holds no URL.
    fn of(error: impl std::error::Error + 'static) -> Self {
        let error: &dyn std::error::Error = &error;
        let causes = std::iter::successors(Some(error), |error| (*error).source());
        Self(causes.last().map(ToString::to_string).unwrap_or_default())
    }
}
