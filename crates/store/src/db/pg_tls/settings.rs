//! libpq's TLS parameters, from the URL, else the environment, else `~/.postgresql`.

use std::collections::HashMap;
use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use rustls::SupportedProtocolVersion;
use rustls::version::{TLS12, TLS13};

use super::Result;
use crate::error::{Failure, Trouble};

/// Those that the driver does not know, each with its variable.
const PARAMETERS: [(&str, &str); 12] = [
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslsni", "PGSSLSNI"),
    ("sslcompression", "PGSSLCOMPRESSION"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION"),
    ("gssencmode", "PGGSSENCMODE"),
];

pub struct Tls {
    pub(super) mode: Mode,
    pub(super) roots: Roots,
    pub(super) revoked: Option<PathBuf>,
    /// The client's certificate and key.
    pub(super) identity: Option<(PathBuf, PathBuf)>,
    pub(super) sends_name: bool,
    pub(super) versions: Vec<&'static SupportedProtocolVersion>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Disable,
    Allow,
    Prefer,
    /// libpq's `require`, by node-postgres's name for it.
    NoVerify,
    VerifyCa,
    VerifyFull,
}

/// Who may have signed the server's certificate.
pub(super) enum Roots {
    Anyone,
    System,
    File(PathBuf),
    FileOrSystem(PathBuf),
}

struct Parameters(HashMap<&'static str, String>);

impl Tls {
    /// Also gives the URL without the parameters that were taken from it.
    pub fn take_from(url: &str) -> Result<(Self, String)> {
        let (given, rest) = Parameters::take_from(url);
        let word = given.get("sslmode");
        let wants_system = given.get("sslrootcert").as_deref() == Some("system");
        let mode = match word.as_deref() {
            None if wants_system => Mode::VerifyFull,
            Some("disable") => Mode::Disable,
            Some("allow") => Mode::Allow,
            Some("prefer") | None => Mode::Prefer,
            Some("no-verify") => Mode::NoVerify,
            Some("verify-ca") => Mode::VerifyCa,
            // `require` has verified since the first release, and must not quietly stop.
            Some("verify-full" | "require") => Mode::VerifyFull,
            Some(_) => {
                return Err(invalid(
                    "`sslmode` must be disable, allow, prefer, no-verify, require, verify-ca or verify-full",
                ));
            }
        };
        let is_named = given.0.contains_key("sslrootcert");
        let roots = match (mode, given.file("sslrootcert", "root.crt")) {
            (Mode::Disable, _) => Roots::Anyone,
            (Mode::VerifyFull, _) if wants_system => Roots::System,
            _ if wants_system => {
                return Err(invalid("`sslrootcert=system` needs `sslmode=verify-full`"));
            }
            (Mode::NoVerify, _) => Roots::Anyone,
            // A file that is there for other programs takes no trust from such a URL.
            (_, Some(file)) if word.as_deref() == Some("require") && !is_named => {
                Roots::FileOrSystem(file)
            }
            (_, Some(file)) => Roots::File(file),
            (Mode::VerifyFull, None) => Roots::System,
            (Mode::VerifyCa, None) => {
                return Err(invalid("`sslmode=verify-ca` needs `sslrootcert`"));
            }
            (Mode::Allow | Mode::Prefer, None) => Roots::Anyone,
        };
        given.refuse_unsupported()?;
        let tls = Self {
            mode,
            roots,
            revoked: given.file("sslcrl", "root.crl"),
            identity: given.identity()?,
            sends_name: given.get("sslsni").as_deref() != Some("0"),
            versions: given.versions()?,
        };
        Ok((tls, rest))
    }
}

impl Parameters {
    fn take_from(url: &str) -> (Self, String) {
        let mut given = HashMap::new();
        // As the driver reads it: a password may hold a `?`.
        let (credentials, address) = url.split_at(url.find('@').unwrap_or(0));
        let Some((address, query)) = address.split_once('?') else {
            return (Self(given), url.to_owned());
        };
        let mut others = Vec::new();
        for pair in query.split('&') {
            let (key, value) = match pair {
                "ssl=true" | "requiressl=1" => ("sslmode", "require"),
                _ => pair.split_once('=').unwrap_or_default(),
            };
            if let Some((name, _)) = PARAMETERS.iter().find(|(name, _)| *name == key) {
                given.insert(
                    *name,
                    percent_decode_str(value).decode_utf8_lossy().into_owned(),
                );
            } else {
                others.push(pair);
            }
        }
        (
            Self(given),
            format!("{credentials}{address}?{}", others.join("&")),
        )
    }

    fn get(&self, name: &str) -> Option<String> {
        let (_, variable) = PARAMETERS.iter().find(|(known, _)| *known == name)?;
        let from_environment = || {
            std::env::var(variable)
                .ok()
                .filter(|value| !value.is_empty())
        };
        self.0.get(name).cloned().or_else(from_environment)
    }

    fn file(&self, name: &str, usual: &str) -> Option<PathBuf> {
        match self.get(name).filter(|path| !path.is_empty()) {
            Some(path) => Some(path.into()),
            None => {
                Some(std::env::home_dir()?.join(".postgresql").join(usual)).filter(|it| it.exists())
            }
        }
    }

    fn identity(&self) -> Result<Option<(PathBuf, PathBuf)>> {
        if self.get("sslcertmode").as_deref() == Some("disable") {
            return Ok(None);
        }
        match (
            self.file("sslcert", "postgresql.crt"),
            self.file("sslkey", "postgresql.key"),
        ) {
            (Some(certificate), Some(key)) => Ok(Some((certificate, key))),
            (Some(_), None) if self.get("sslcert").is_some() => {
                Err(invalid("`sslcert` needs `sslkey`"))
            }
            _ => Ok(None),
        }
    }

    fn versions(&self) -> Result<Vec<&'static SupportedProtocolVersion>> {
        let minor = |name: &str, usual| match self.get(name).map(|it| it.to_lowercase()).as_deref()
        {
            None => Ok(usual),
            Some("tlsv1" | "tlsv1.1") => Ok(1),
            Some("tlsv1.2") => Ok(2),
            Some("tlsv1.3") => Ok(3),
            Some(_) => Err(invalid(&format!("`{name}` must be TLSv1.2 or TLSv1.3"))),
        };
        let wanted = minor("ssl_min_protocol_version", 2)?..=minor("ssl_max_protocol_version", 3)?;
        let known = [(3, &TLS13), (2, &TLS12)].into_iter();
        let versions: Vec<_> = known
            .filter(|(minor, _)| wanted.contains(minor))
            .map(|(_, it)| it)
            .collect();
        if versions.is_empty() {
            return Err(invalid(
                "the bounds on the TLS version admit neither 1.2 nor 1.3",
            ));
        }
        Ok(versions)
    }

    /// Ignoring any of these would check less than was asked for.
    fn refuse_unsupported(&self) -> Result<()> {
        if self.get("sslcrldir").is_some() {
            return Err(invalid(
                "`sslcrldir` is not supported; put the lists in one file, `sslcrl`",
            ));
        }
        for name in ["gssencmode", "sslcertmode"] {
            if self.get(name).as_deref() == Some("require") {
                return Err(invalid(&format!("`{name}=require` is not supported")));
            }
        }
        Ok(())
    }
}

fn invalid(why: &str) -> Failure {
    Trouble::Refused.because(why)
}
