//! The `requestState` that a new client carries between the legs of one request. It is sealed, and bound to the
//! caller and to what was requested.

use std::time::Duration;

use askfirst_mcp::json::canonical;
use askfirst_mcp::{Era, Object, Raw, Reply};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::request::{Request, internal, invalid_params};
use crate::{Answer, Relay};

const LIFETIME: Duration = Duration::from_secs(24 * 3600);

#[derive(Serialize, Deserialize)]
pub(crate) enum State {
    Held(Held),
    /// The call is under way in this process, and its server awaits the client's input.
    Suspended {
        key: String,
        call: Option<String>,
    },
    /// A server's own state, as JSON.
    Server {
        state: String,
    },
}

/// A parked call that the client keeps coming back for.
#[derive(Serialize, Deserialize)]
pub(crate) struct Held {
    pub call: String,
    pub rounds: u32,
    /// The revision that the client's own prompt has shown.
    pub prompted: Option<u32>,
}

impl Relay {
    pub(crate) async fn state_of(&self, request: &Request) -> Result<Option<State>, Raw> {
        let token = request
            .params
            .get("requestState")
            .filter(|token| **token != Raw::NULL);
        let Some(token) = token.filter(|_| request.era() == Era::New) else {
            return Ok(None);
        };
        let token = token
            .text()
            .ok_or_else(|| invalid_params("`requestState` must be a string"))?;
        let payload = Box::pin(self.pipeline().unseal(&request.caller, &token)).await;
        let payload = payload.map_err(|error| invalid_params(error.to_string()))?;
        match serde_json::from_str::<(String, State)>(&payload) {
            Ok((subject, state)) if subject == subject_of(request)? => Ok(Some(state)),
            _ => Err(invalid_params(
                "the request state belongs to another request",
            )),
        }
    }

    /// Has the client send the request again, with `state` and its answers to `requests`.
    pub(crate) async fn input_required(
        &self,
        request: &Request,
        state: State,
        requests: Object,
    ) -> Answer {
        let mut result = Object::default().with("resultType", Raw::literal("\"input_required\""));
        if !requests.is_empty() {
            result.set("inputRequests", requests);
        }
        Ok(result.with("requestState", self.seal(request, state).await?))
    }

    /// A server's `input_required`, with its state inside the gate's.
    pub(crate) async fn wrap_input_required(&self, request: &Request, reply: Reply) -> Answer {
        let mut result = reply.into_members();
        if let Some(state) = result
            .remove("requestState")
            .filter(|state| *state != Raw::NULL)
        {
            result.set(
                "requestState",
                self.seal(
                    request,
                    State::Server {
                        state: state.to_string(),
                    },
                )
                .await?,
            );
        }
        Ok(result)
    }

    async fn seal(&self, request: &Request, state: State) -> Result<Raw, Raw> {
        let payload = serde_json::to_string(&(subject_of(request)?, state)).map_err(internal)?;
        Ok(Raw::string(
            &self
                .pipeline()
                .seal(&request.caller, &payload, LIFETIME)
                .await
                .map_err(internal)?,
        ))
    }
}

fn subject_of(request: &Request) -> Result<String, Raw> {
    let mut digest = Sha256::new_with_prefix(&request.method);
    for key in ["name", "uri", "arguments"] {
        let value = request
            .params
            .get(key)
            .filter(|value| **value != Raw::NULL)
            .map_or("{}", Raw::as_str);
        digest.update(canonical(value).map_err(internal)?);
    }
    Ok(BASE64_URL_SAFE_NO_PAD.encode(digest.finalize()))
}
