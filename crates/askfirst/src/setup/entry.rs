//! One server of a client's file, split into the policy's part and the part that stays with the client.
//!
//! Plain settings move to the policy. A setting that holds a variable stays in the client's `env`, where the client
//! expands it as before, and the policy reads the result from there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use askfirst_hooks::Client;
use serde_json::{Value, json};

use super::fields::{fields, items, text};
use super::variables::{expand, holds_variable};
use super::{Launcher, oauth};
use crate::edit::{self, Object};

/// The keys that say how to reach a server, in any client.
const CONNECTION: [&str; 17] = [
    "command",
    "args",
    "env",
    "cwd",
    "url",
    "httpUrl",
    "serverUrl",
    "headers",
    "http_headers",
    "env_http_headers",
    "bearer_token_env_var",
    "oauth",
    "auth",
    "scopes",
    "oauth_resource",
    "oauthClientId",
    "oauthPublicClient",
];
/// Ways of connecting that only the client knows.
const CLIENTS_OWN: [&str; 4] = [
    "headersHelper",
    "http_headers_helper",
    "authProviderType",
    "targetAudience",
];

/// What a client that reached a server itself took from the environment.
#[rustfmt::skip]
const NETWORK_VARIABLES: [&str; 10] = [
    "HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY", "https_proxy", "http_proxy", "all_proxy", "no_proxy",
    "SSL_CERT_FILE", "SSL_CERT_DIR",
];

pub struct Split {
    /// The server's connection settings in the policy.
    pub connection: Object,
    /// The variables of `connection`, as far as they can be known outside the client.
    pub known: HashMap<String, String>,
    kept: Object,
    /// A relative `cwd`, which only the client can follow.
    kept_folder: Option<String>,
    forwarded: Vec<String>,
    client: Client,
}

pub struct Place<'a> {
    pub client: Client,
    pub home: &'a Path,
    pub project: Option<&'a Path>,
}

/// Whether a client's entry starts a gate.
pub fn is_gate(entry: &Value) -> bool {
    let entry = &Client::OpenCode.usual_form(entry);
    let program = entry.get("command").and_then(Value::as_str).map(Path::new);
    let ours = |program: &Path| {
        program.ends_with("askfirst") || std::env::current_exe().is_ok_and(|own| own == program)
    };
    program.is_some_and(ours)
        && entry
            .get("args")
            .and_then(Value::as_array)
            .is_some_and(|args| args.contains(&json!("mcp")))
}

pub fn is_disabled(entry: &Value) -> bool {
    entry.get("disabled") == Some(&json!(true)) || entry.get("enabled") == Some(&json!(false))
}

impl Split {
    /// Fails, with the reason, for an entry that must be left as it is.
    pub fn of(entry: &Value, place: &Place) -> Result<Self> {
        if let Some(key) = CLIENTS_OWN.into_iter().find(|key| entry.get(key).is_some()) {
            bail!("only the client can act on its `{key}`");
        }
        let kind = entry.get("type").and_then(Value::as_str).unwrap_or("stdio");
        let known_kinds = [
            "stdio",
            "local",
            "http",
            "streamable-http",
            "streamableHttp",
            "sse",
            "remote",
        ];
        ensure!(
            known_kinds.contains(&kind),
            "the gate speaks stdio and HTTP, and this is {kind:?}"
        );
        let mut split = Self {
            connection: Object::new(),
            known: HashMap::new(),
            kept: Object::new(),
            kept_folder: None,
            forwarded: Vec::new(),
            client: place.client,
        };
        match ["httpUrl", "url", "serverUrl"]
            .into_iter()
            .find_map(|key| entry.get(key))
        {
            _ if entry.get("command").is_some() => split.local(entry, place)?,
            Some(url) => split.remote(entry, &text(url)?, place)?,
            None => bail!("it has neither `command` nor `url`"),
        }
        Ok(split)
    }

    /// The client's entry once the gate stands in for the server. The client's other settings stay.
    pub fn gate_entry(&self, old: &Value, launcher: &Launcher, server: &str) -> Value {
        let mut entry = old.as_object().cloned().unwrap_or_default();
        entry.retain(|key, _| !CONNECTION.contains(&key.as_str()));
        if let Some(kind) = entry.get_mut("type") {
            let is_called_local = matches!(self.client, Client::OpenCode | Client::Copilot);
            *kind = if is_called_local { "local" } else { "stdio" }.into();
        }
        let options = launcher.options.iter().map(String::as_str);
        entry.insert("command".into(), launcher.program.as_str().into());
        entry.insert(
            "args".into(),
            ["mcp"]
                .into_iter()
                .chain(options)
                .chain(["--server", server])
                .collect(),
        );
        let env: Object = self
            .kept
            .clone()
            .into_iter()
            .chain(launcher.env.clone())
            .collect();
        if !env.is_empty() {
            entry.insert("env".into(), env.into());
        }
        entry.extend(
            self.kept_folder
                .clone()
                .map(|cwd| ("cwd".into(), cwd.into())),
        );
        if self.client == Client::Codex && !self.forwarded.is_empty() {
            let names = entry.entry("env_vars").or_insert(json!([]));
            if let Some(names) = names.as_array_mut() {
                names.extend(self.forwarded.iter().map(|name| json!(name)));
            }
        }
        self.client.own_form(entry)
    }

    fn local(&mut self, entry: &Value, place: &Place) -> Result<()> {
        let command = self.setting(
            "MCP_COMMAND",
            text(entry.get("command").unwrap_or_default())?,
            place,
        );
        self.connection.insert("command".into(), command);
        let mut args = Vec::new();
        for (number, arg) in (1..).zip(items(entry, "args")?) {
            args.push(self.setting(&format!("MCP_ARG_{number}"), text(arg)?, place));
        }
        let mut env = Object::new();
        let passed_on = items(entry, "env_vars")?
            .iter()
            .map(|item| text(item.get("name").unwrap_or(item)));
        for name in passed_on
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .chain(self.names_in_env_file(entry, place)?)
        {
            env.insert(name.clone(), format!("${{{name}:-}}").into());
        }
        for (name, value) in fields(entry, "env")? {
            // The gate must not take the server's settings for its own.
            let gates_own = ["HOME", "PATH"].contains(&name.as_str())
                || name.starts_with("XDG_")
                || name.starts_with("ASKFIRST_");
            let variable = if gates_own {
                format!("MCP_{name}")
            } else {
                name.clone()
            };
            env.insert(name, self.setting(&variable, value, place));
        }
        self.connection
            .extend((!args.is_empty()).then(|| ("args".into(), args.into())));
        self.connection
            .extend((!env.is_empty()).then(|| ("env".into(), env.into())));
        // The client gives the gate just what it gave the server.
        self.connection.insert("inherit_env".into(), true.into());
        self.folder(entry.get("cwd").map(text).transpose()?, place);
        Ok(())
    }

    /// A project's server follows the client from one work tree to the next. `cwd` is then for a terminal.
    fn folder(&mut self, cwd: Option<String>, place: &Place) {
        if let Some(cwd) = cwd
            .clone()
            .filter(|it| holds_variable(self.client, it) || it.starts_with('/'))
        {
            let cwd = self.setting("MCP_CWD", cwd, place);
            self.connection.insert("cwd".into(), cwd);
            return;
        }
        if let Some(project) = place.project {
            let here: PathBuf = project
                .join(cwd.as_deref().unwrap_or("."))
                .components()
                .collect();
            self.connection
                .insert("cwd".into(), here.display().to_string().into());
            self.connection.insert("inherit_cwd".into(), true.into());
        }
        self.kept_folder = cwd;
    }

    fn remote(&mut self, entry: &Value, url: &str, place: &Place) -> Result<()> {
        let usable = holds_variable(self.client, url)
            || url::Url::parse(url).is_ok_and(|url| ["http", "https"].contains(&url.scheme()));
        ensure!(usable, "its address is not http or https");
        let url = self.setting("MCP_URL", url.to_owned(), place);
        self.connection.insert("url".into(), url);
        let mut headers = Object::new();
        for (name, value) in [fields(entry, "headers")?, fields(entry, "http_headers")?].concat() {
            let variable = format!("MCP_HEADER_{}", name.to_uppercase().replace('-', "_"));
            headers.insert(name, self.setting(&variable, value, place));
        }
        for (name, variable) in fields(entry, "env_http_headers")? {
            headers.insert(name, format!("${{{variable}:-}}").into());
            self.forwarded.push(variable);
        }
        if let Some(variable) = entry.get("bearer_token_env_var").map(text).transpose()? {
            headers.insert(
                "Authorization".into(),
                format!("Bearer ${{{variable}}}").into(),
            );
            self.forwarded.push(variable);
        }
        self.connection
            .extend((!headers.is_empty()).then(|| ("headers".into(), headers.into())));
        let oauth = oauth::settings(entry, self.client)?;
        self.connection
            .extend((!oauth.is_empty()).then(|| ("oauth".into(), oauth.into())));
        let set = NETWORK_VARIABLES
            .into_iter()
            .filter(|name| std::env::var_os(name).is_some());
        self.forwarded.extend(set.map(String::from));
        Ok(())
    }

    /// The policy's text for a value: the value itself, or `${variable}` if it stays with the client.
    fn setting(&mut self, variable: &str, value: String, place: &Place) -> Value {
        if !holds_variable(self.client, &value) {
            return value.into();
        }
        let here = expand(
            self.client,
            &value,
            place.home,
            place.project.unwrap_or(place.home),
        );
        self.known
            .extend(here.map(|here| (variable.to_owned(), here)));
        self.kept.insert(variable.to_owned(), value.into());
        // Most servers list their tools whatever their key, which is all that `inspect` and `check` need in a terminal.
        let default = if variable.starts_with("MCP_") {
            ""
        } else {
            ":-"
        };
        format!("${{{variable}{default}}}").into()
    }

    /// The client loads the file into the gate's environment; the policy must name what goes on to the server.
    fn names_in_env_file(&mut self, entry: &Value, place: &Place) -> Result<Vec<String>> {
        let Some(file) = entry.get("envFile") else {
            return Ok(Vec::new());
        };
        let project = place.project.unwrap_or(place.home);
        let path = expand(self.client, &text(file)?, place.home, project)
            .context("its `envFile` cannot be found")?;
        let lines = edit::read(&project.join(path))?.context("its `envFile` does not exist")?;
        let pairs = lines
            .trim_start_matches('\u{feff}')
            .lines()
            .filter_map(|line| line.split_once('='));
        let mut names = Vec::new();
        for (name, value) in pairs {
            let name = name.trim().trim_start_matches("export ");
            if !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
                self.known.insert(
                    name.to_owned(),
                    value.trim().trim_matches(['"', '\'']).to_owned(),
                );
                names.push(name.to_owned());
            }
        }
        Ok(names)
    }
}
