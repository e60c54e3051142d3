//! Refuses what two JSON parsers might read differently, before anything acts on it.

use askfirst_gate::{Caller, Door};
use askfirst_mcp::json::{self, Object, Raw, case_twins, excerpt, fold_case};
use askfirst_mcp::message::{self, Malformed, Message};
use askfirst_mcp::protocol::code;

use crate::Relay;

/// A key that a case-blind server would take for one of these must be spelled just so.
const KNOWN_PARAMS: [&str; 6] = [
    "name",
    "arguments",
    "uri",
    "_meta",
    "inputResponses",
    "requestState",
];

/// A message that goes no further.
pub(crate) struct Refusal {
    /// Null where it has none that can be read.
    pub id: Raw,
    pub error: Raw,
}

struct Fault(i64, String);

impl From<json::Error> for Fault {
    fn from(error: json::Error) -> Self {
        let code = if matches!(error, json::Error::Syntax { .. }) {
            code::PARSE
        } else {
            code::INVALID_REQUEST
        };
        Self(code, error.to_string())
    }
}

impl Relay {
    /// Reads one message from a client. A refusal is logged.
    pub(crate) async fn screen(&self, caller: &Caller, bytes: Vec<u8>) -> Result<Message, Refusal> {
        let (text, fault) = match String::from_utf8(bytes) {
            Ok(text) => {
                let text = Raw::from(text);
                let text = text.slice(text.as_str().trim_start_matches('\u{feff}').trim_ascii());
                match read(&text, self.registry().policy().settings().limits.nesting) {
                    Ok(message) => return Ok(message),
                    Err(fault) => (text, fault),
                }
            }
            Err(error) => {
                let fault = Fault(code::PARSE, "the message is not UTF-8".to_owned());
                (
                    String::from_utf8_lossy(error.as_bytes())
                        .into_owned()
                        .into(),
                    fault,
                )
            }
        };
        let id = message::salvage_id(text.as_str().as_bytes(), &[]);
        let batch = text.elements().unwrap_or_default();
        let tool = batch
            .iter()
            .chain([&text])
            .find_map(|message| message.at(&["params", "name"]));
        Err(self.refuse(caller, id, tool, fault).await)
    }

    pub(crate) async fn refuse_oversized(
        &self,
        caller: &Caller,
        head: &[u8],
        tail: &[u8],
    ) -> Refusal {
        let limit = self.max_message();
        let why =
            format!("the message is larger than the limit of {limit} bytes (`limits.message`)");
        self.refuse(
            caller,
            message::salvage_id(head, tail),
            None,
            Fault(code::INVALID_REQUEST, why),
        )
        .await
    }

    async fn refuse(
        &self,
        caller: &Caller,
        id: Option<Raw>,
        tool: Option<Raw>,
        Fault(code, why): Fault,
    ) -> Refusal {
        self.log_refusal(caller, tool.as_ref().and_then(Raw::text).as_deref(), &why)
            .await;
        Refusal {
            id: id.unwrap_or(Raw::NULL),
            error: message::error(code, why),
        }
    }

    pub(crate) async fn log_refusal(&self, caller: &Caller, tool: Option<&str>, why: &str) {
        self.pipeline()
            .record_refusal(Door::Mcp, caller, tool, why)
            .await;
    }
}

fn read(text: &Raw, max_depth: usize) -> Result<Message, Fault> {
    let invalid = |why: &str| Fault(code::INVALID_REQUEST, why.to_owned());
    json::verify(text.as_str(), max_depth)?;
    if text.as_str().starts_with('[') {
        return Err(invalid(
            "batches are not supported: send each message by itself",
        ));
    }
    let envelope = Object::parse(text).map_err(|_| invalid("a message must be a JSON object"))?;
    refuse_twins(&envelope)?;
    if envelope.text("jsonrpc").as_deref() != Some("2.0") {
        return Err(invalid("`jsonrpc` must be \"2.0\""));
    }
    let message = Message::parse(text).map_err(|error| match error {
        Malformed::Json(error) => error.into(),
        Malformed::Envelope(why) => invalid(why),
    })?;
    match &message {
        Message::Notification { method, .. } if method == "tools/call" => {
            Err(invalid("a tool call needs an `id`"))
        }
        Message::Request { params, .. } => check_params(params).map(|()| message),
        _ => Ok(message),
    }
}

fn check_params(params: &Object) -> Result<(), Fault> {
    refuse_twins(params)?;
    for key in params.keys().filter(|key| !KNOWN_PARAMS.contains(key)) {
        let folded = fold_case(key);
        if let Some(known) = KNOWN_PARAMS
            .iter()
            .find(|known| known.eq_ignore_ascii_case(&folded))
        {
            return Err(twins(known, key));
        }
    }
    Ok(())
}

fn refuse_twins(object: &Object) -> Result<(), Fault> {
    case_twins(object.keys())
        .first()
        .map_or(Ok(()), |(first, second)| Err(twins(first, second)))
}

fn twins(first: &str, second: &str) -> Fault {
    let why = format!(
        "the keys {:?} and {:?} differ only in letter case",
        excerpt(first),
        excerpt(second)
    );
    Fault(code::INVALID_REQUEST, why)
}
