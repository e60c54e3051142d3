//! The JSON-RPC envelope.

use crate::json::{self, Object, Raw, Rope, skim::Cursor};

/// A message, skimmed once.
#[derive(Debug)]
pub enum Message {
    Request {
        id: Raw,
        method: String,
        params: Object,
    },
    Notification {
        method: String,
        params: Object,
    },
    /// `id` is null where the peer could not tell which request failed.
    Response {
        id: Raw,
        answer: Answer,
    },
}

/// A result, or the `error` object.
pub type Answer = Result<Reply, Raw>;

/// A result as it came, with its top-level members at hand.
#[derive(Debug, Clone)]
pub struct Reply {
    raw: Raw,
    members: Object,
}

impl Reply {
    pub fn parse(raw: Raw) -> Result<Self, json::Error> {
        Ok(Self {
            members: Object::parse(&raw)?,
            raw,
        })
    }

    pub fn raw(&self) -> &Raw {
        &self.raw
    }

    pub fn members(&self) -> &Object {
        &self.members
    }

    pub fn into_members(self) -> Object {
        self.members
    }

    pub fn is_error(&self) -> bool {
        self.members
            .get("isError")
            .is_some_and(|flag| flag.as_str() == "true")
    }
}

/// Why a text is no message.
#[derive(Debug, thiserror::Error)]
pub enum Malformed {
    #[error(transparent)]
    Json(#[from] json::Error),
    #[error("{0}")]
    Envelope(&'static str),
}

impl Message {
    pub fn parse(text: &Raw) -> Result<Self, Malformed> {
        let mut cursor = Cursor::new(text.as_str());
        let (mut id, mut method, mut params, mut result, mut error) =
            (None, None, None, None, None);
        cursor.object(|key, cursor| {
            match (&*key, cursor.peek()) {
                ("params", Some(b'{')) => params = Some(Ok(object_at(text, cursor)?.members)),
                ("result", Some(b'{')) => result = Some(object_at(text, cursor)?),
                (key, _) => match (key, cursor.value()?) {
                    (_, "null") if key != "id" => {}
                    ("id", value) => id = Some(value),
                    ("method", value) => method = Some(json::unquote(value)),
                    ("params", _) => params = Some(Err("`params` must be an object")),
                    ("error", value) => error = Some(text.slice(value)),
                    _ => {}
                },
            }
            Ok(())
        })?;
        cursor.end()?;

        let Some(method) = method else {
            let answer = error.map(Err).or(result.map(Ok));
            let answer = answer.ok_or(Malformed::Envelope(
                "a message needs a `method`, an `error`, or a `result` that is an object",
            ))?;
            return Ok(Self::Response {
                id: id.map_or(Raw::NULL, |id| text.slice(id)),
                answer,
            });
        };
        let method = method
            .ok_or(Malformed::Envelope("`method` must be a string"))?
            .into_owned();
        let params = params
            .transpose()
            .map_err(Malformed::Envelope)?
            .unwrap_or_default();
        match id {
            None => Ok(Self::Notification { method, params }),
            Some(id) if is_id(id) => Ok(Self::Request {
                id: text.slice(id),
                method,
                params,
            }),
            Some(_) => Err(Malformed::Envelope("`id` must be a string or a number")),
        }
    }
}

fn object_at(text: &Raw, cursor: &mut Cursor) -> Result<Reply, json::Error> {
    let start = cursor.at;
    let mut members = Object::default();
    cursor.object(|key, cursor| {
        members.push_slices(text, &key, cursor.value()?);
        Ok(())
    })?;
    Ok(Reply {
        raw: text.slice(cursor.since(start)),
        members,
    })
}

fn is_id(json: &str) -> bool {
    json.starts_with(|c: char| c == '"' || c == '-' || c.is_ascii_digit())
}

/// The id of a message that cannot be read whole, if it stands at its start or at its end, so
/// that the request fails at once and does not hang.
pub fn salvage_id(head: &[u8], tail: &[u8]) -> Option<Raw> {
    fn first_id(members: &str) -> Option<Raw> {
        let mut id = None;
        // The text is expected to break off; what came before the break is still good.
        let _ = Cursor::new(members).object(|key, cursor| {
            let value = cursor.value()?;
            if key == "id" && cursor.peek().is_some() {
                id.get_or_insert(value);
            }
            Ok(())
        });
        id.filter(|id| is_id(id) && json::verify(id, 0).is_ok())
            .map(|id| id.to_owned().into())
    }
    first_id(&String::from_utf8_lossy(head)).or_else(|| {
        let tail = String::from_utf8_lossy(tail);
        let last_members = format!("{{{}", tail.get(tail.rfind("\"id\"")?..)?);
        json::verify(&last_members, 1)
            .ok()
            .and_then(|()| first_id(&last_members))
    })
}

/// A request, or without `id` a notification.
pub fn request(id: Option<u64>, method: &str, params: &Object) -> Rope {
    let mut rope = Rope::default();
    rope.push_str(r#"{"jsonrpc":"2.0","#);
    if let Some(id) = id {
        rope.push_str(&format!(r#""id":{id},"#));
    }
    rope.push_str(r#""method":"#);
    rope.push_quoted(method);
    if !params.is_empty() {
        rope.push_str(r#","params":"#);
        rope.push_object(params);
    }
    rope.push_str("}");
    rope
}

/// The response that carries a result's members or an error object.
pub fn response(id: &Raw, answer: &Result<Object, Raw>) -> Rope {
    let mut rope = Rope::default();
    rope.push_str(r#"{"jsonrpc":"2.0","id":"#);
    rope.push(id);
    match answer {
        Ok(result) => {
            rope.push_str(r#","result":"#);
            rope.push_object(result);
        }
        Err(error) => {
            rope.push_str(r#","error":"#);
            rope.push(error);
        }
    }
    rope.push_str("}");
    rope
}

/// An `error` object.
pub fn error(code: i64, message: impl AsRef<str>) -> Raw {
    serde_json::json!({"code": code, "message": message.as_ref()}).into()
}

pub fn error_code(error: &Raw) -> Option<i64> {
    error.at(&["code"])?.as_str().parse().ok()
}

/// What an `error` object says, shortened.
pub fn error_text(error: &Raw) -> String {
    let message = error.at(&["message"]);
    json::excerpt(
        message
            .as_ref()
            .and_then(Raw::text)
            .as_deref()
            .unwrap_or(error.as_str()),
    )
}
