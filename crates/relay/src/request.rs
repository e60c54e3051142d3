//! A client's request, in whichever era it came.

use std::borrow::Cow;
use std::sync::Arc;

use askfirst_gate::Caller;
use askfirst_mcp::json::excerpt;
use askfirst_mcp::protocol::{self, code, meta};
use askfirst_mcp::{Client, Era, Leg, LogLevel, Object, Raw, message};
use serde_json::json;
use tokio_util::sync::CancellationToken;

use crate::Outbox;
use crate::session::{self, Session};

pub(crate) struct Request {
    pub id: Raw,
    pub method: String,
    /// Without `_meta`.
    pub params: Object,
    pub meta: Object,
    pub caller: Caller,
    pub client: Arc<Client>,
    /// The old era's, if the client has opened one.
    pub session: Option<Arc<Session>>,
    pub log_level: Option<LogLevel>,
    /// For what the client gets before the response.
    pub outbox: Outbox,
    pub cancelled: CancellationToken,
    /// The response would reach nobody. In the old era a closed stream means this, and no cancellation.
    pub abandoned: CancellationToken,
}

/// A request whose era is known, and of which nothing else has been checked.
pub(crate) struct Unchecked {
    pub id: Raw,
    pub method: String,
    pub params: Object,
    pub meta: Object,
    pub era: Era,
}

impl Unchecked {
    pub fn new(id: Raw, method: String, mut params: Object) -> Self {
        let meta = Object::or_empty(params.remove("_meta").as_ref());
        let is_new = match meta.text(meta::VERSION) {
            Some(version) => !protocol::OLD_VERSIONS.contains(&&*version),
            None => meta.get(meta::CAPABILITIES).is_some() || method == "server/discover",
        };
        Self {
            id,
            method,
            params,
            meta,
            era: if is_new { Era::New } else { Era::Old },
        }
    }

    pub fn check(
        self,
        caller: Caller,
        session: Option<&Arc<Session>>,
        outbox: Outbox,
    ) -> Result<Request, Raw> {
        let session = session.filter(|_| self.era == Era::Old).cloned();
        let (client, log_level) = match (&session, self.era) {
            (_, Era::New) => self.new_client(&caller)?,
            (Some(session), Era::Old) => (session.client(), session.log_level()),
            (None, Era::Old) => (
                session::client(&caller, Era::Old, Raw::EMPTY_OBJECT, None, None),
                None,
            ),
        };
        let Self {
            id,
            method,
            params,
            meta,
            ..
        } = self;
        let cancelled = CancellationToken::new();
        let abandoned = cancelled.child_token();
        Ok(Request {
            id,
            method,
            params,
            meta,
            caller,
            client,
            session,
            log_level,
            outbox,
            cancelled,
            abandoned,
        })
    }

    fn new_client(&self, caller: &Caller) -> Result<(Arc<Client>, Option<LogLevel>), Raw> {
        let missing = |key| invalid_params(format!("`_meta` lacks {key}"));
        let version = self
            .meta
            .text(meta::VERSION)
            .ok_or_else(|| missing(meta::VERSION))?;
        if version != protocol::NEW_VERSION {
            return Err(unsupported_version(&version));
        }
        let capabilities = self
            .meta
            .get(meta::CAPABILITIES)
            .filter(|value| value.is_object());
        let capabilities = capabilities
            .ok_or_else(|| missing(meta::CAPABILITIES))?
            .clone();
        if let Some(responses) = self
            .params
            .get("inputResponses")
            .filter(|responses| **responses != Raw::NULL)
            && !Object::parse(responses)
                .is_ok_and(|all| all.iter().all(|(_, response)| response.is_object()))
        {
            return Err(invalid_params(
                "`inputResponses` must be an object of objects",
            ));
        }
        let info = self.meta.get(meta::CLIENT_INFO).cloned();
        let log_level = self.meta.get(meta::LOG_LEVEL).map(log_level).transpose()?;
        Ok((
            session::client(caller, Era::New, capabilities, info, None),
            log_level,
        ))
    }
}

impl Request {
    pub fn era(&self) -> Era {
        self.client.era
    }

    /// A parameter that must be a string.
    pub fn text(&self, key: &str) -> Result<Cow<'_, str>, Raw> {
        self.params
            .text(key)
            .ok_or_else(|| invalid_params(format!("{} needs a string `{key}`", self.method)))
    }

    /// A leg in this client's name that carries nothing of the request.
    pub fn bare_leg(&self) -> Leg {
        Leg {
            client: Some(self.client.clone()),
            log_level: self.log_level,
            ..Leg::default()
        }
    }

    /// The request as it is passed on. `server_state` takes the place of the gate's own `requestState`.
    pub fn leg(&self, server_state: Option<Raw>) -> Leg {
        let mut params = self.params.clone();
        params.remove("requestState");
        if let Some(state) = server_state {
            params.set("requestState", state);
        }
        let (meta, cancel) = (self.meta.clone(), Some(self.cancelled.clone()));
        Leg {
            params,
            meta,
            cancel,
            pass_input_required: self.era() == Era::New,
            ..self.bare_leg()
        }
    }

    pub async fn notify(&self, method: &str, params: &Object) {
        self.abandoned
            .run_until_cancelled(self.outbox.send(message::request(None, method, params)))
            .await;
    }

    /// Fails unless the client declares the Tasks extension.
    pub fn require_tasks(&self) -> Result<(), Raw> {
        if self
            .client
            .capabilities
            .at(&["extensions", protocol::TASKS_EXTENSION])
            .is_some_and(|it| it.is_object())
        {
            return Ok(());
        }
        let data = json!({"requiredCapabilities": {"extensions": {protocol::TASKS_EXTENSION: {}}}});
        let message = "Missing required client capability";
        Err(json!({"code": code::MISSING_CAPABILITY, "message": message, "data": data}).into())
    }

    pub fn input_response(&self, key: &str) -> Option<Raw> {
        self.params.get("inputResponses")?.at(&[key])
    }
}

pub(crate) fn invalid_params(why: impl AsRef<str>) -> Raw {
    message::error(code::INVALID_PARAMS, why)
}

pub(crate) fn internal(why: impl ToString) -> Raw {
    message::error(code::INTERNAL, why.to_string())
}

pub(crate) fn log_level(name: &Raw) -> Result<LogLevel, Raw> {
    let level = name.text().and_then(|name| LogLevel::parse(&name));
    level.ok_or_else(|| invalid_params(format!("{} is not a log level", excerpt(name.as_str()))))
}

pub(crate) fn supported_versions() -> Vec<&'static str> {
    [protocol::NEW_VERSION]
        .into_iter()
        .chain(protocol::OLD_VERSIONS)
        .collect()
}

pub(crate) fn unsupported_version(requested: &str) -> Raw {
    let data = json!({"supported": supported_versions(), "requested": excerpt(requested)});
    json!({"code": code::UNSUPPORTED_VERSION, "message": "Unsupported protocol version", "data": data}).into()
}
