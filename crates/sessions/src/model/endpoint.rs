//! Where a model is, and which API is spoken there.

use askfirst_policy::{Model, ModelApi, Provider};
use askfirst_store::digest;
use reqwest::{Client, RequestBuilder};
use url::Url;

use super::Failure;
use super::quirks::{Quirk, Quirks};
use super::wire::Format;

pub(super) struct Endpoint<'a> {
    pub model: &'a Model,
    /// A digest of the address and the model's name.
    pub origin: String,
    base: Url,
    /// Where the entry leaves no choice.
    format: Option<Format>,
}

impl<'a> Endpoint<'a> {
    /// Takes `url` as each provider's own SDK does, or with or without its `/v1`.
    pub fn new(model: &'a Model) -> Result<Self, Failure> {
        let (home, formats) = match model.provider {
            Provider::OpenAi => (
                "https://api.openai.com",
                &[Format::Chat, Format::Responses][..],
            ),
            Provider::Anthropic => ("https://api.anthropic.com", &[Format::Messages][..]),
        };
        let url = Url::parse(model.url.as_deref().unwrap_or(home));
        let mut base = url.map_err(|error| Failure::new(format!("the model's `url`: {error}")))?;
        let path = base.path().trim_end_matches('/');
        let named = formats.iter().find(|it| path.ends_with(it.path()));
        let mut path = path
            .trim_end_matches(named.map_or("/", |it| it.path()))
            .to_owned();
        if path.is_empty() || model.provider == Provider::Anthropic && !path.ends_with("/v1") {
            path += "/v1";
        }
        base.set_path(&path);
        let format = match (model.provider, model.api) {
            (Provider::Anthropic, _) => Some(Format::Messages),
            (_, Some(ModelApi::Chat)) => Some(Format::Chat),
            (_, Some(ModelApi::Responses)) => Some(Format::Responses),
            _ if named == Some(&Format::Responses) => Some(Format::Responses),
            _ if base.host_str() == Some("api.openai.com") && named.is_none() => {
                Some(Format::Responses)
            }
            _ => None,
        };
        Ok(Self {
            model,
            origin: digest(&[base.as_str(), &model.model]),
            base,
            format,
        })
    }

    pub fn format(&self, quirks: &Quirks) -> Format {
        match self.format {
            Some(format) => format,
            None if quirks.has(Quirk::Responses) => Format::Responses,
            None => Format::Chat,
        }
    }

    pub fn post(&self, client: &Client, format: Format) -> Result<RequestBuilder, Failure> {
        let mut url = self.base.clone();
        url.set_path(&format!("{}{}", self.base.path(), format.path()));
        // Local servers want no key, but some want the header. It is never taken from the environment unasked.
        let key = self.model.api_key.as_deref().filter(|key| !key.is_empty());
        let key = key.unwrap_or("none");
        let request = match format {
            Format::Chat | Format::Responses => client.post(url).bearer_auth(key),
            Format::Messages => client
                .post(url)
                .header("x-api-key", key)
                .header("anthropic-version", "2023-06-01"),
        };
        let headers = self.model.headers.iter().map(|(name, value)| {
            let header = name.parse().ok().zip(value.parse().ok());
            header.ok_or_else(|| Failure::new(format!("the model's header {name:?} is not valid")))
        });
        Ok(request.headers(headers.collect::<Result<_, _>>()?))
    }
}
