//! One operation as one HTTP tool.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::schema::{self, Fields};
use super::security::{self, Credential};
use super::{identifier, in_query, list, text};
use crate::model::declaration::method_effect;

pub struct Operation<'a> {
    pub document: &'a Value,
    /// The path's own object, whose parameters and servers the operation inherits.
    pub item: &'a Value,
    pub fields: &'a Value,
    pub method: &'static str,
    pub path: &'a str,
}

/// The request under construction.
struct Request {
    arguments: Fields,
    path: String,
    query: Vec<String>,
    headers: Map<String, Value>,
}

impl Operation<'_> {
    pub fn name(&self) -> String {
        text(self.fields, "operationId")
            .map(identifier)
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| identifier(&format!("{} {}", self.method, self.path)))
    }

    /// The first absolute address of the nearest `servers`, with its variables at their defaults.
    pub fn server(&self) -> Option<String> {
        let levels = [self.fields, self.item, self.document];
        let servers = levels.map(|level| list(level, "servers"));
        let servers = servers.into_iter().find(|servers| !servers.is_empty())?;
        servers.iter().find_map(|server| {
            let mut address = text(server, "url")?.replace('$', "%24");
            let variables = server.get("variables").and_then(Value::as_object);
            for (name, variable) in variables.into_iter().flatten() {
                address = address.replacen(
                    &format!("{{{name}}}"),
                    &scalar(variable.get("default")?)?,
                    1,
                );
            }
            let scheme = url::Url::parse(&address).ok()?.scheme().to_owned();
            (["http", "https"].contains(&scheme.as_str())
                && !address.contains(['{', '$', '?', '#']))
            .then_some(address)
        })
    }

    /// The tool, or why the gate could not send this operation.
    pub fn tool(&self, base: &str, variables: &mut BTreeSet<String>) -> Result<Value, String> {
        let body = self.body()?;
        let takes_body = body.is_some();
        // Some documents tell operations on one path apart by a fragment.
        let path = self.path.split('#').next().unwrap_or_default();
        let mut request = Request {
            arguments: body.unwrap_or_default(),
            // `${NAME}` in an address would read the gate's environment.
            path: path.replace('$', "%24"),
            query: Vec::new(),
            headers: Map::new(),
        };
        let mut needed = Vec::new();
        for (credential, variable) in security::credentials(self.document, self.fields) {
            match credential {
                Credential::Header { name, scheme } => {
                    request
                        .headers
                        .insert(name, format!("{scheme}${{{variable}}}").into());
                }
                Credential::Query { name } => request
                    .query
                    .push(format!("{}=${{{variable}}}", in_query(&name))),
            }
            needed.push(variable);
        }
        for ((place, name), parameter) in self.parameters()? {
            self.add(&mut request, place, name, parameter)?;
        }
        let unfilled = request
            .path
            .split('{')
            .skip(1)
            .map(|rest| rest.split('}').next().unwrap_or_default());
        for name in unfilled {
            if !request.arguments.properties.contains_key(name) {
                request
                    .arguments
                    .properties
                    .insert(name.into(), json!({"type": "string"}));
                request.arguments.required.push(name.into());
            }
        }
        if let Some(name) = request
            .headers
            .keys()
            .find(|name| identifier(name) != **name)
        {
            return Err(format!("{name:?} is not a header name"));
        }
        variables.extend(needed);
        Ok(self.finish(request, base, takes_body))
    }

    fn finish(&self, request: Request, base: &str, takes_body: bool) -> Value {
        let mut url = format!("{}{}", base.trim_end_matches('/'), request.path);
        for pair in request.query {
            url = format!("{url}{}{pair}", if url.contains('?') { '&' } else { '?' });
        }
        let Fields {
            properties,
            required,
        } = request.arguments;
        let said =
            ["summary", "description"].map(|key| text(self.fields, key).unwrap_or_default().trim());
        let description = match said {
            ["", ""] => format!("{} {}", self.method.to_uppercase(), self.path),
            [summary, description] if description.starts_with(summary) => {
                schema::shorten(description)
            }
            _ => schema::shorten(&said.join("\n\n")),
        };
        json!({
            "description": description,
            "parameters": present([
                ("type", Some("object".into())),
                ("properties", Some(properties.into())),
                ("required", (!required.is_empty()).then(|| required.into())),
                ("additionalProperties", (!takes_body).then(|| false.into())),
            ]),
            "http": present([
                ("method", Some(self.method.to_uppercase().into())),
                ("url", Some(url.into())),
                ("headers", (!request.headers.is_empty()).then(|| request.headers.into())),
            ]),
            "does": method_effect(self.method).as_str(),
            "origin": "import",
        })
    }

    fn sends_body(&self) -> bool {
        matches!(self.method, "post" | "put" | "patch")
    }

    fn body(&self) -> Result<Option<Fields>, String> {
        let Some(body) = self.fields.get("requestBody") else {
            return Ok(None);
        };
        let body = schema::resolve(self.document, body)?;
        let required = body.get("required") == Some(&Value::Bool(true));
        if !self.sends_body() {
            return if required {
                Err("it needs a body, which this method does not send".into())
            } else {
                Ok(None)
            };
        }
        let content = body.get("content").and_then(Value::as_object);
        let mut offered = content.into_iter().flatten().peekable();
        let Some((first, _)) = offered.peek().copied() else {
            return Ok(None);
        };
        let (_, media) = offered
            .find(|(kind, _)| {
                kind.starts_with("application/json") || kind.ends_with("+json") || *kind == "*/*"
            })
            .ok_or_else(|| format!("its body is {first}, and HTTP tools send JSON"))?;
        let expanded = schema::expand(self.document, media.get("schema").unwrap_or(&Value::Null))?;
        if text(&expanded, "type").is_some_and(|kind| kind != "object") {
            return Err("its body is not a JSON object".into());
        }
        let mut fields = Fields::default();
        fields.add(&expanded, true);
        Ok(Some(fields))
    }

    /// By place and name; the operation's replace the path's.
    fn parameters(&self) -> Result<IndexMap<(&str, &str), &Value>, String> {
        let listed = list(self.item, "parameters")
            .iter()
            .chain(list(self.fields, "parameters"));
        listed
            .map(|parameter| {
                let parameter = schema::resolve(self.document, parameter)?;
                let key = text(parameter, "in").zip(text(parameter, "name"));
                Ok((key.ok_or("a parameter lacks `name` or `in`")?, parameter))
            })
            .collect()
    }

    fn add(
        &self,
        request: &mut Request,
        place: &str,
        name: &str,
        parameter: &Value,
    ) -> Result<(), String> {
        let required = place == "path" || parameter.get("required") == Some(&Value::Bool(true));
        let in_content = || {
            parameter
                .get("content")?
                .as_object()?
                .values()
                .next()?
                .get("schema")
        };
        let declared = parameter
            .get("schema")
            .or_else(in_content)
            .unwrap_or(&Value::Null);
        let mut shape = schema::expand(self.document, declared)?;
        if !["path", "query"].contains(&place) {
            let set_already = ["accept", "content-type", "authorization"]
                .contains(&name.to_lowercase().as_str())
                || request
                    .headers
                    .keys()
                    .any(|known| known.eq_ignore_ascii_case(name));
            if !required || set_already {
                return Ok(());
            }
            let fixed = shape
                .get("default")
                .or(shape.get("const"))
                .or(list(&shape, "enum").first());
            let value = fixed
                .and_then(scalar)
                .filter(|value| place == "header" && !value.contains(['$', '\r', '\n']));
            let value = value.ok_or_else(|| {
                format!("it needs the {place} {name}, which an argument cannot fill")
            })?;
            request.headers.insert(name.into(), value.into());
            return Ok(());
        }
        if let (Some(description), Some(shape)) =
            (text(parameter, "description"), shape.as_object_mut())
        {
            shape.insert("description".into(), schema::shorten(description).into());
        }
        let mut argument = Some(identifier(name))
            .filter(|plain| !plain.is_empty())
            .unwrap_or(place.into());
        // An argument that fills a placeholder is left out of the body, so a body field of its name needs its own.
        while request.arguments.properties.contains_key(&argument) {
            argument = format!("{argument}_in_{place}");
        }
        if place == "path" {
            request.path = request
                .path
                .replace(&format!("{{{name}}}"), &format!("{{{argument}}}"));
        } else if self.sends_body() || argument != name {
            request
                .query
                .push(format!("{}={{{argument}}}", in_query(name)));
        }
        if required {
            request.arguments.required.push(argument.as_str().into());
        }
        request.arguments.properties.insert(argument, shape);
        Ok(())
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn present<const N: usize>(fields: [(&str, Option<Value>); N]) -> Map<String, Value> {
    let fields = fields.into_iter();
    fields
        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
        .collect()
}
