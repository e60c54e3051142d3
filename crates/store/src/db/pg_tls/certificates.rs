//! The certificates that libpq takes and the web's rules do not. PostgreSQL's manual tells how to make
//! each: one that is its own authority, one of version 1, and one whose only name is its common name.

use rustls::DigitallySignedStruct;
use rustls::client::verify_server_name;
use rustls::crypto::WebPkiSupportedAlgorithms;
use rustls::pki_types::{
    CertificateDer, ServerName, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer, UnixTime,
};
use rustls::server::ParsedCertificate;
use x509_cert::der::oid::ObjectIdentifier;
use x509_cert::der::oid::db::{rfc4519, rfc5280};
use x509_cert::der::{Decode, Encode};
use x509_cert::{Certificate, Version};

/// Whether `leaf` holds now, and is one of the roots, or of version 1 and signed by one itself.
pub(super) fn is_vouched_for(
    leaf: &CertificateDer,
    roots: &[CertificateDer],
    now: UnixTime,
    algorithms: &WebPkiSupportedAlgorithms,
) -> bool {
    let Ok(parsed) = Certificate::from_der(leaf) else {
        return false;
    };
    let body = &parsed.tbs_certificate;
    let [start, end] = [body.validity.not_before, body.validity.not_after]
        .map(|time| time.to_unix_duration().as_secs());
    if !(start..=end).contains(&now.as_secs()) {
        return false;
    }
    if roots.contains(leaf) {
        return true;
    }
    let (Version::V1, Ok(signed)) = (body.version, body.to_der()) else {
        return false;
    };
    let mut roots = roots
        .iter()
        .filter_map(|root| Certificate::from_der(root).ok());
    roots.any(|root| {
        root.tbs_certificate.subject == body.issuer
            && !has_extension(&root, rfc5280::ID_CE_NAME_CONSTRAINTS)
            && verifies(&root, &signed, parsed.signature.raw_bytes(), algorithms.all)
    })
}

/// The common name counts only where there are no other names.
pub(super) fn is_for(leaf: &CertificateDer, name: &ServerName) -> bool {
    let Ok(parsed) = Certificate::from_der(leaf) else {
        return false;
    };
    if has_extension(&parsed, rfc5280::ID_CE_SUBJECT_ALT_NAME) {
        return ParsedCertificate::try_from(leaf)
            .is_ok_and(|leaf| verify_server_name(&leaf, name).is_ok());
    }
    let mut parts = parsed
        .tbs_certificate
        .subject
        .0
        .iter()
        .flat_map(|part| part.0.iter());
    let common = parts.find(|part| part.oid == rfc4519::CN);
    common.is_some_and(|common| {
        common
            .value
            .value()
            .eq_ignore_ascii_case(name.to_str().as_bytes())
    })
}

pub(super) fn public_key(leaf: &CertificateDer) -> Option<SubjectPublicKeyInfoDer<'static>> {
    let key = Certificate::from_der(leaf)
        .ok()?
        .tbs_certificate
        .subject_public_key_info;
    key.to_der().ok().map(Into::into)
}

/// Whether the certificate's key made the signature of a TLS 1.2 handshake.
pub(super) fn has_signed(
    leaf: &CertificateDer,
    message: &[u8],
    signed: &DigitallySignedStruct,
    algorithms: &WebPkiSupportedAlgorithms,
) -> bool {
    let of_scheme = algorithms
        .mapping
        .iter()
        .find(|(scheme, _)| *scheme == signed.scheme);
    let (Ok(leaf), Some((_, algorithms))) = (Certificate::from_der(leaf), of_scheme) else {
        return false;
    };
    verifies(&leaf, message, signed.signature(), algorithms)
}

fn verifies(
    signer: &Certificate,
    message: &[u8],
    signature: &[u8],
    algorithms: &[&dyn SignatureVerificationAlgorithm],
) -> bool {
    let key = signer
        .tbs_certificate
        .subject_public_key_info
        .subject_public_key
        .raw_bytes();
    algorithms
        .iter()
        .any(|algorithm| algorithm.verify_signature(key, message, signature).is_ok())
}

fn has_extension(certificate: &Certificate, id: ObjectIdentifier) -> bool {
    let mut extensions = certificate.tbs_certificate.extensions.iter().flatten();
    extensions.any(|extension| extension.extn_id == id)
}
