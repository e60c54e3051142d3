//! Connects to PostgreSQL with or without TLS, as libpq's `sslmode` and its kin say.

mod certificates;
mod settings;
mod verifier;

use std::path::Path;
use std::sync::Arc;

use rustls::ClientConfig;
use rustls::crypto::aws_lc_rs;
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::PemObject;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::{Config, NoTls};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::pg_client::{Client, Pulse};
use crate::error::{Failure, Trouble};
use settings::Mode;
pub use settings::Tls;
use verifier::Verifier;

type Result<T, E = Failure> = std::result::Result<T, E>;

impl Tls {
    pub(super) fn connect(&self, mut config: Config, pulse: Option<Arc<Pulse>>) -> Result<Client> {
        // The driver makes no handshake without a host's name.
        if config.get_hosts().is_empty() {
            for address in config.get_hostaddrs().to_vec() {
                config.host(address.to_string());
            }
        }
        let is_tcp = |host: &Host| matches!(host, Host::Tcp(_));
        let plain = |config: &mut Config| {
            Client::connect(config.ssl_mode(SslMode::Disable), NoTls, pulse.clone())
        };
        if self.mode == Mode::Disable || !config.get_hosts().iter().any(is_tcp) {
            return plain(&mut config);
        }
        let tls = match self.client_config() {
            Ok(tls) => MakeRustlsConnect::new(tls),
            Err(error) if matches!(self.mode, Mode::Allow | Mode::Prefer) => {
                return plain(&mut config).map_err(|_| error);
            }
            Err(error) => return Err(error),
        };
        let secure =
            |config: &mut Config, mode| Client::connect(config.ssl_mode(mode), tls, pulse.clone());
        match self.mode {
            Mode::Allow => or_else(plain(&mut config), || secure(&mut config, SslMode::Require)),
            Mode::Prefer => or_else(secure(&mut config, SslMode::Prefer), || plain(&mut config)),
            _ => secure(&mut config, SslMode::Require),
        }
    }

    fn client_config(&self) -> Result<ClientConfig> {
        let provider = Arc::new(aws_lc_rs::default_provider());
        let verifier = Verifier::new(self, &provider)?;
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_protocol_versions(&self.versions)
            .map_err(|error| Trouble::Refused.because(error))?;
        let builder = builder
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match &self.identity {
            Some((certificate, key)) => {
                let chain = read_all("sslcert", certificate)?;
                let secret = PrivateKeyDer::from_pem_slice(&read("sslkey", key)?)
                    .map_err(|_| unusable("sslkey", key, "it must be PEM, and not encrypted"))?;
                let secret = provider.key_provider.load_private_key(secret);
                let secret = secret.map_err(|error| unusable("sslkey", key, error))?;
                // `with_client_auth_cert` would refuse a certificate of version 1.
                let identity = SingleCertAndKey::from(CertifiedKey::new(chain, secret));
                builder.with_client_cert_resolver(Arc::new(identity))
            }
            None => builder.with_no_client_auth(),
        };
        config.enable_sni = self.sends_name;
        // `sslnegotiation=direct` needs it.
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(config)
    }
}

/// Tries the other way if the server was reached, and either the handshake failed or `pg_hba.conf`
/// has no entry for this way.
fn or_else(first: Result<Client>, second: impl FnOnce() -> Result<Client>) -> Result<Client> {
    let first = match first {
        Err(failure) if failure.trouble == Trouble::Unwelcome => failure,
        outcome => return outcome,
    };
    second().map_err(|second| {
        if second.cause == first.cause {
            return first;
        }
        let both = format!("{}; then: {}", first.cause, second.cause);
        first.trouble.because(both)
    })
}

fn read_all<T: PemObject>(parameter: &str, file: &Path) -> Result<Vec<T>> {
    let items = T::pem_slice_iter(&read(parameter, file)?).collect::<Result<Vec<T>, _>>();
    match items {
        Ok(items) if items.is_empty() => {
            Err(unusable(parameter, file, "it holds nothing in PEM form"))
        }
        Ok(items) => Ok(items),
        Err(error) => Err(unusable(parameter, file, error)),
    }
}

fn read(parameter: &str, file: &Path) -> Result<Vec<u8>> {
    let bytes = std::fs::read(file).map_err(|error| unusable(parameter, file, error))?;
    Ok(bytes
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(&bytes)
        .to_vec())
}

fn unusable(parameter: &str, file: &Path, why: impl std::fmt::Display) -> Failure {
    Trouble::Refused.because(format!(
        "`{parameter}` {} cannot be used: {why}",
        file.display()
    ))
}
