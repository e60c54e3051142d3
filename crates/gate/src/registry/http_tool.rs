//! Custom tools that the gate runs itself, as one HTTP request. Arguments stay text: they cannot choose the host,
//! leave their place in the path, or add a header.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use askfirst_mcp::{Failure, FailureKind, Object, Outcome, Raw, Reply};
use askfirst_policy::ToolDef;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::{Method, Url, header};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::http_client::{cause, client};
use crate::call::answer::text_block;
use crate::call::error::{Error, Result};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

pub struct HttpTool {
    pub definition: Arc<ToolDef>,
    pub method: String,
    /// With `{name}` where an argument goes.
    pub url: String,
    pub headers: Vec<(String, String)>,
    pub parameters: Arc<Schema>,
    pub largest_reply: usize,
}

impl HttpTool {
    /// Refuses arguments that do not fit `parameters` or the URL, so that nobody is asked about a call that cannot run.
    pub fn check(&self, arguments: &RawValue) -> Result<()> {
        self.parameters.check(arguments)?;
        self.address(arguments).map(drop)
    }

    /// Only a permit calls this.
    pub(crate) async fn send(&self, call_id: &str, arguments: &RawValue) -> Outcome {
        let request = match self.request(call_id, arguments) {
            Ok(request) => request,
            Err(error) => return failure(FailureKind::NotSent, error.to_string()),
        };
        match self.exchange(request).await {
            Ok(outcome) => outcome,
            Err(error) => {
                let kind = if error.is_connect() {
                    FailureKind::Unreachable
                } else if error.is_builder() {
                    FailureKind::NotSent
                } else {
                    FailureKind::MaybeSent
                };
                failure(kind, format!("the HTTP request failed: {}", cause(error)))
            }
        }
    }

    fn has_body(&self) -> bool {
        !["GET", "HEAD", "OPTIONS", "DELETE"]
            .iter()
            .any(|method| method.eq_ignore_ascii_case(&self.method))
    }

    fn request(&self, call_id: &str, arguments: &RawValue) -> Result<reqwest::RequestBuilder> {
        let method = Method::from_bytes(self.method.to_ascii_uppercase().as_bytes());
        let (url, rest) = self.address(arguments)?;
        let mut request = client()?.request(
            method.map_err(|error| Error::Invalid(error.to_string()))?,
            url,
        );
        request = self.headers.iter().fold(request, |request, (name, value)| {
            request.header(name, value)
        });
        if self.has_body() {
            request = request
                .header(header::CONTENT_TYPE, "application/json")
                .body(Raw::from(rest).to_string());
        }
        Ok(request.header("Idempotency-Key", call_id))
    }

    /// The URL, and the arguments that it has no place for.
    fn address(&self, arguments: &RawValue) -> Result<(Url, Object)> {
        let mut arguments = Object::parse(&arguments.get().to_owned().into())?;
        let (base, query) = self.url.split_once('?').unwrap_or((&self.url, ""));
        let mut filler = Filler {
            arguments: &arguments,
            used: HashSet::new(),
        };
        let mut pieces = base.splitn(4, '/');
        let origin = pieces.by_ref().take(3).collect::<Vec<_>>().join("/");
        let segments = pieces
            .flat_map(|path| path.split('/'))
            .map(|segment| filler.segment(segment));
        let mut url = format!(
            "{origin}/{}",
            segments.collect::<Result<Vec<_>>>()?.join("/")
        );
        let fixed: Vec<&str> = query.split('&').filter(|pair| !pair.is_empty()).collect();
        let mut pairs = Vec::new();
        for pair in &fixed {
            pairs.extend(filler.pair(pair)?);
        }
        let used = filler.used;
        arguments.retain(|name| !used.contains(name));
        for (name, value) in arguments
            .iter()
            .filter(|(_, value)| !self.has_body() && value.as_str() != "null")
        {
            if fixed.iter().any(|pair| {
                pair.split('=')
                    .next()
                    .is_some_and(|key| key.eq_ignore_ascii_case(&encode(name)))
            }) {
                return Err(Error::Invalid(format!(
                    "arguments: {name:?} is set by the tool's URL"
                )));
            }
            let values = value.elements().unwrap_or_else(|_| vec![value.clone()]);
            pairs.extend(
                values
                    .iter()
                    .map(|value| format!("{}={}", encode(name), encode(&plain(value)))),
            );
        }
        if !pairs.is_empty() {
            url = format!("{url}?{}", pairs.join("&"));
        }
        Ok((
            Url::parse(&url).map_err(|error| Error::Invalid(format!("the tool's URL: {error}")))?,
            arguments,
        ))
    }

    async fn exchange(&self, request: reqwest::RequestBuilder) -> reqwest::Result<Outcome> {
        let mut response = request.send().await?;
        let (status, mut body) = (response.status(), Vec::new());
        while let Some(chunk) = response.chunk().await? {
            body.extend_from_slice(&chunk);
            if body.len() > self.largest_reply {
                let why = format!(
                    "HTTP {status}, with more than {} bytes (`limits.message`)",
                    self.largest_reply
                );
                return Ok(failure(FailureKind::MaybeSent, why));
            }
        }
        let body = String::from_utf8_lossy(&body);
        let text = if status.is_success() {
            body.to_string()
        } else {
            format!("HTTP {status}\n{body}")
        };
        let mut result = Object::default().with("content", Raw::array([text_block(&text)]));
        if let Some(object) = serde_json::from_str::<&RawValue>(&body)
            .ok()
            .filter(|json| json.get().starts_with('{'))
        {
            result.set("structuredContent", object.get().to_owned());
        }
        result.set("isError", json!(!status.is_success()));
        result.set("_meta", json!({"askfirst/http_status": status.as_u16()}));
        Ok(Reply::parse(result.into()).map_or_else(
            |error| failure(FailureKind::MaybeSent, error.to_string()),
            Outcome::Result,
        ))
    }
}

/// A compiled JSON Schema, or why it does not compile.
pub struct Schema(Result<jsonschema::Validator>);

impl Schema {
    pub fn compile(schema: &Value) -> Self {
        Self(jsonschema::validator_for(schema).map_err(|error| {
            Error::Invalid(format!(
                "the tool's `parameters` is no usable schema: {error}"
            ))
        }))
    }

    pub fn check(&self, arguments: &RawValue) -> Result<()> {
        let validator = self.0.as_ref().map_err(Error::clone)?;
        let arguments = serde_json::from_str(arguments.get())?;
        validator.validate(&arguments).map_err(|error| {
            Error::Invalid(format!(
                "arguments{}: {}",
                error.instance_path(),
                error.masked()
            ))
        })
    }
}

/// Puts arguments in the place of `{name}`, and remembers which.
struct Filler<'a> {
    arguments: &'a Object,
    used: HashSet<String>,
}

impl Filler<'_> {
    fn fill(&mut self, template: &str) -> Result<String> {
        let mut pieces = template.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, after) = piece.split_once('}').unwrap_or((piece, ""));
            self.used.insert(name.to_owned());
            let value = self.given(name);
            let value =
                value.ok_or_else(|| Error::Invalid(format!("arguments: {name:?} is missing")))?;
            filled += &(encode(&plain(value)) + after);
        }
        Ok(filled)
    }

    /// A pair of the query is left out if none of its arguments is given. With only some, one would be lost.
    fn pair(&mut self, template: &str) -> Result<Option<String>> {
        let pieces = template.split('{').skip(1);
        let names: Vec<&str> = pieces
            .map(|piece| piece.split('}').next().unwrap_or(piece))
            .collect();
        if names.is_empty() || names.iter().any(|name| self.given(name).is_some()) {
            return self.fill(template).map(Some);
        }
        self.used.extend(names.into_iter().map(str::to_owned));
        Ok(None)
    }

    fn given(&self, name: &str) -> Option<&Raw> {
        self.arguments
            .get(name)
            .filter(|value| value.as_str() != "null")
    }

    fn segment(&mut self, template: &str) -> Result<String> {
        let segment = self.fill(template)?;
        // Escaping does not help here: URL parsers read `%2e%2e` as `..`.
        if segment != template && matches!(segment.as_str(), "" | "." | "..") {
            return Err(Error::Invalid(format!(
                "arguments: {segment:?} cannot stand for {template} in a path"
            )));
        }
        Ok(segment)
    }
}

fn plain(value: &Raw) -> Cow<'_, str> {
    value.text().unwrap_or(value.as_str().into())
}

fn encode(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}

fn failure(kind: FailureKind, message: String) -> Outcome {
    Outcome::Failed(Failure { kind, message })
}
