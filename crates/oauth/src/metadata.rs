//! What an authorisation server says of itself, by RFC 8414 or OpenID Connect Discovery.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Metadata {
    pub issuer: String,
    /// Empty for a provider that only signs tokens, as is `token_endpoint`.
    #[serde(default)]
    pub authorization_endpoint: String,
    #[serde(default)]
    pub token_endpoint: String,
    pub registration_endpoint: Option<String>,
    pub userinfo_endpoint: Option<String>,
    pub jwks_uri: Option<String>,
    scopes_supported: Option<Vec<String>>,
    token_endpoint_auth_methods_supported: Option<Vec<String>>,
    code_challenge_methods_supported: Option<Vec<String>>,
    authorization_response_iss_parameter_supported: Option<bool>,
    /// Microsoft's own field.
    cloud_instance_name: Option<String>,
}

impl Metadata {
    pub fn is_entra(&self) -> bool {
        self.cloud_instance_name.is_some()
    }

    pub fn offers_scope(&self, scope: &str) -> bool {
        lists(&self.scopes_supported, scope) == Some(true)
    }

    /// Entra and Cognito do PKCE and name no method, so only a list without S256 is a no.
    pub fn refuses_pkce(&self) -> bool {
        lists(&self.code_challenge_methods_supported, "S256") == Some(false)
    }

    pub fn refuses_public_clients(&self) -> bool {
        self.takes("none") == Some(false)
    }

    pub fn wants_secret_in_body(&self) -> bool {
        self.takes("client_secret_post") == Some(true)
            && self.takes("client_secret_basic") == Some(false)
    }

    /// RFC 9207: a code from one authorisation server must never be sent to another.
    pub fn has_answered(&self, iss: Option<&str>) -> bool {
        match iss {
            Some(issuer) => issuer == self.issuer,
            None => self.authorization_response_iss_parameter_supported != Some(true),
        }
    }

    fn takes(&self, method: &str) -> Option<bool> {
        lists(&self.token_endpoint_auth_methods_supported, method)
    }
}

/// `None` where there is no list, or an empty one.
fn lists(list: &Option<Vec<String>>, word: &str) -> Option<bool> {
    let list = list.as_ref().filter(|list| !list.is_empty())?;
    Some(list.iter().any(|listed| listed == word))
}
