//! Checks the server's certificate as far as `sslmode` says.

use std::path::Path;
use std::sync::Arc;

use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

use super::settings::{Mode, Roots};
use super::{Tls, certificates, read_all, unusable};
use crate::error::Trouble;

#[derive(Debug)]
pub(super) struct Verifier {
    file: Option<RootFile>,
    system: Option<rustls_platform_verifier::Verifier>,
    algorithms: WebPkiSupportedAlgorithms,
}

#[derive(Debug)]
struct RootFile {
    roots: Vec<CertificateDer<'static>>,
    chains: Arc<WebPkiServerVerifier>,
    has_revocations: bool,
    checks_name: bool,
}

impl Verifier {
    pub fn new(tls: &Tls, provider: &Arc<CryptoProvider>) -> super::Result<Self> {
        let file = |path| RootFile::read(path, tls, provider).map(Some);
        let system = || {
            let verifier = rustls_platform_verifier::Verifier::new(provider.clone());
            verifier
                .map(Some)
                .map_err(|error| Trouble::Refused.because(error))
        };
        let (file, system) = match &tls.roots {
            Roots::Anyone => (None, None),
            Roots::System if tls.revoked.is_some() => {
                return Err(Trouble::Refused.because("`sslcrl` needs a file as `sslrootcert`"));
            }
            Roots::System => (None, system()?),
            Roots::File(path) => (file(path)?, None),
            // The system's verifier does not read `sslcrl`, and would accept what that revokes.
            Roots::FileOrSystem(path) if tls.revoked.is_some() => (file(path)?, None),
            Roots::FileOrSystem(path) => (file(path)?, system().unwrap_or_default()),
        };
        Ok(Self {
            file,
            system,
            algorithms: provider.signature_verification_algorithms,
        })
    }
}

impl RootFile {
    fn read(path: &Path, tls: &Tls, provider: &Arc<CryptoProvider>) -> super::Result<Self> {
        let roots: Vec<CertificateDer> = read_all("sslrootcert", path)?;
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(roots.iter().cloned());
        let mut chains =
            WebPkiServerVerifier::builder_with_provider(store.into(), provider.clone());
        if let Some(lists) = &tls.revoked {
            chains = chains.with_crls(read_all("sslcrl", lists)?);
        }
        Ok(Self {
            roots,
            chains: chains
                .build()
                .map_err(|error| unusable("sslrootcert", path, error))?,
            has_revocations: tls.revoked.is_some(),
            checks_name: tls.mode == Mode::VerifyFull,
        })
    }

    fn verify(
        &self,
        leaf: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        now: UnixTime,
        algorithms: &WebPkiSupportedAlgorithms,
    ) -> Result<ServerCertVerified, Error> {
        let error = match self
            .chains
            .verify_server_cert(leaf, intermediates, name, &[], now)
        {
            Ok(verified) => return Ok(verified),
            Err(error) => error,
        };
        // The name is checked last, so this error means that the chain holds.
        let is_trusted = is_about_name(&error)
            || (!self.has_revocations
                && certificates::is_vouched_for(leaf, &self.roots, now, algorithms));
        if !is_trusted {
            return Err(error);
        }
        if self.checks_name && !certificates::is_for(leaf, name) {
            return Err(CertificateError::NotValidForName.into());
        }
        Ok(ServerCertVerified::assertion())
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let by_file = |it: &RootFile| it.verify(leaf, intermediates, name, now, &self.algorithms);
        let by_system = |it: &dyn ServerCertVerifier| {
            it.verify_server_cert(leaf, intermediates, name, ocsp, now)
        };
        let verified = match (&self.file, &self.system) {
            (None, None) => Ok(ServerCertVerified::assertion()),
            (Some(file), None) => by_file(file),
            (None, Some(system)) => by_system(system),
            (Some(file), Some(system)) => {
                by_file(file).or_else(|error| by_system(system).map_err(|_| error))
            }
        };
        verified.map_err(|error| {
            let hint = if is_about_name(&error) {
                "use the name in the certificate, or `sslmode=verify-ca` with `sslrootcert`"
            } else {
                "name its authority with `sslrootcert=FILE`, or encrypt without verifying with `sslmode=no-verify`"
            };
            Error::General(format!("{error}; {hint}"))
        })
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        if certificates::has_signed(leaf, message, signature, &self.algorithms) {
            return Ok(HandshakeSignatureValid::assertion());
        }
        Err(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = certificates::public_key(leaf).ok_or(CertificateError::BadEncoding)?;
        crypto::verify_tls13_signature_with_raw_key(message, &key, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn is_about_name(error: &Error) -> bool {
    use CertificateError::{NotValidForName, NotValidForNameContext};
    matches!(
        error,
        Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. })
    )
}
