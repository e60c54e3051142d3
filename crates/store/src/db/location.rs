//! Where a store is kept, and how to say so without its password.

use std::fmt;
use std::path::PathBuf;

/// Where a store is kept.
#[derive(Clone, PartialEq, Eq)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(String),
}

impl Location {
    pub fn parse(text: &str) -> Self {
        match text.split_once("://") {
            Some((scheme, rest))
                if ["postgres", "postgresql"]
                    .iter()
                    .any(|s| s.eq_ignore_ascii_case(scheme)) =>
            {
                Self::Postgres(format!("postgres://{rest}"))
            }
            Some((scheme, path)) if scheme.eq_ignore_ascii_case("sqlite") => {
                Self::Sqlite(path.into())
            }
            _ => Self::Sqlite(text.into()),
        }
    }

    pub(crate) fn is_postgres(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// For errors: the path, or the URL's host and database.
    pub(crate) fn place(&self) -> String {
        match self {
            Self::Postgres(url) => address(url).unwrap_or_else(|| self.to_string()),
            Self::Sqlite(_) => self.to_string(),
        }
    }
}

/// `None` where a password with an unescaped `@` or `?`, or with no host after it, could be taken for the host.
fn address(url: &str) -> Option<String> {
    let rest = url.strip_prefix("postgres://")?;
    let (front, query) = rest.split_once('?').unwrap_or((rest, ""));
    let address = format!("postgres://{}", front.rsplit('@').next()?);
    let is_clear = !query.contains('@') && address.parse::<tokio_postgres::Config>().is_ok();
    is_clear.then_some(address)
}

/// Never shows a URL, which may hold a password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(_) => f.write_str("PostgreSQL"),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_password_is_shown() {
        for (url, shown) in [
            (
                "postgresql://gate:secret@db:5433/calls?sslmode=require",
                "postgres://db:5433/calls",
            ),
            ("postgres://gate:sec@ret@db/calls", "postgres://db/calls"),
            ("postgres://db/calls?password=secret", "postgres://db/calls"),
            ("postgres://db/calls?password=sec@ret", "PostgreSQL"),
            ("postgres://gate:sec?ret@db/calls", "PostgreSQL"),
            ("postgres://gate:secret", "PostgreSQL"),
        ] {
            assert_eq!(Location::parse(url).place(), shown);
        }
    }
}
