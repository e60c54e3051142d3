//! The authorisation code flow with PKCE, and the refresh that follows it.

use std::time::Duration;

use oauth2::basic::{
    BasicErrorResponse, BasicRevocationErrorResponse, BasicTokenIntrospectionResponse,
    BasicTokenType,
};
use oauth2::url::Url;
use oauth2::{
    AccessToken, AuthType, AuthUrl, AuthorizationCode, ClientId, ClientSecret, CsrfToken,
    EndpointNotSet, EndpointSet, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, RefreshToken,
    Scope, StandardRevocableToken, TokenResponse, TokenUrl,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, Http, Result};

type Client = oauth2::Client<
    BasicErrorResponse,
    Issued,
    BasicTokenIntrospectionResponse,
    StandardRevocableToken,
    BasicRevocationErrorResponse,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointSet,
>;

/// How a client names itself to an authorisation server. Stores hold this form.
#[derive(Clone, Serialize, Deserialize)]
pub struct Registration {
    pub token_endpoint: String,
    /// The server that tokens are wanted for (RFC 8707).
    pub resource: Option<String>,
    pub client_id: String,
    pub client_secret: Option<String>,
    /// Else the secret goes in a Basic header.
    pub secret_in_body: bool,
}

/// One sign-in under way.
pub struct Attempt {
    pub redirect: String,
    pub state: String,
    /// PKCE's secret, of 43 to 128 characters.
    pub verifier: String,
}

/// A token endpoint's answer. It asks less than the standard does, as real servers leave out
/// `token_type`, or write `expires_in` as text.
#[derive(Debug, Serialize, Deserialize)]
pub struct Issued {
    pub access_token: AccessToken,
    pub refresh_token: Option<RefreshToken>,
    pub id_token: Option<AccessToken>,
    #[serde(default)]
    expires_in: Value,
}

impl Registration {
    /// The address at which a person signs in.
    pub fn page(
        &self,
        endpoint: &str,
        attempt: &Attempt,
        scopes: &[String],
        extra: &[(&str, &str)],
    ) -> Result<Url> {
        let endpoint =
            AuthUrl::new(endpoint.to_owned()).map_err(|_| lacks("authorization_endpoint"))?;
        let client = self
            .client()?
            .set_auth_uri(endpoint)
            .set_redirect_uri(attempt.redirect()?);
        let mut request = client
            .authorize_url(|| CsrfToken::new(attempt.state.clone()))
            .add_scopes(scopes.iter().cloned().map(Scope::new))
            .set_pkce_challenge(PkceCodeChallenge::from_code_verifier_sha256(
                &attempt.verifier(),
            ));
        for (name, value) in extra.iter().copied().chain(self.resource()) {
            request = request.add_extra_param(name, value);
        }
        Ok(request.url().0)
    }

    pub async fn redeem(&self, http: &Http, attempt: &Attempt, code: &str) -> Result<Issued> {
        let client = self.client()?.set_redirect_uri(attempt.redirect()?);
        let mut request = client
            .exchange_code(AuthorizationCode::new(code.to_owned()))
            .set_pkce_verifier(attempt.verifier());
        if let Some((name, value)) = self.resource() {
            request = request.add_extra_param(name, value);
        }
        request.request_async(http).await.map_err(Error::of)
    }

    pub async fn refresh(&self, http: &Http, token: &str) -> Result<Issued> {
        let client = self.client()?;
        let token = RefreshToken::new(token.to_owned());
        let mut request = client.exchange_refresh_token(&token);
        if let Some((name, value)) = self.resource() {
            request = request.add_extra_param(name, value);
        }
        request.request_async(http).await.map_err(Error::of)
    }

    fn resource(&self) -> Option<(&str, &str)> {
        Some(("resource", self.resource.as_deref()?))
    }

    fn client(&self) -> Result<Client> {
        let endpoint =
            TokenUrl::new(self.token_endpoint.clone()).map_err(|_| lacks("token_endpoint"))?;
        let mut client =
            oauth2::Client::new(ClientId::new(self.client_id.clone())).set_token_uri(endpoint);
        if let Some(secret) = &self.client_secret {
            client = client.set_client_secret(ClientSecret::new(secret.clone()));
        }
        if self.secret_in_body {
            client = client.set_auth_type(AuthType::RequestBody);
        }
        Ok(client)
    }
}

impl Attempt {
    fn redirect(&self) -> Result<RedirectUrl> {
        RedirectUrl::new(self.redirect.clone()).map_err(Error::of)
    }

    fn verifier(&self) -> PkceCodeVerifier {
        PkceCodeVerifier::new(self.verifier.clone())
    }
}

impl Issued {
    pub fn lifetime(&self) -> Option<Duration> {
        let written = || self.expires_in.as_str()?.parse().ok();
        Duration::try_from_secs_f64(self.expires_in.as_f64().or_else(written)?).ok()
    }
}

impl TokenResponse for Issued {
    type TokenType = BasicTokenType;

    fn access_token(&self) -> &AccessToken {
        &self.access_token
    }

    fn token_type(&self) -> &BasicTokenType {
        &BasicTokenType::Bearer
    }

    fn expires_in(&self) -> Option<Duration> {
        self.lifetime()
    }

    fn refresh_token(&self) -> Option<&RefreshToken> {
        self.refresh_token.as_ref()
    }

    fn scopes(&self) -> Option<&Vec<Scope>> {
        None
    }
}

fn lacks(endpoint: &str) -> Error {
    Error(format!(
        "the authorisation server names no usable `{endpoint}`"
    ))
}
