//! Which of this user's clients, servers and hooks are behind the gate. It starts and changes nothing.

mod hook;
mod server;
mod team;

use std::path::{Path, PathBuf};

use anyhow::Result;
use askfirst_gate::Config;
use askfirst_gate::internal::prelude::*;
use askfirst_hooks::{Client, Entries, Host, ThisGate, plugin_servers, quote};
use askfirst_policy::Policy;
use clap::ValueEnum;
use serde::Serialize;

use crate::workspaces;

#[derive(Serialize)]
pub struct Status {
    /// Everything below is.
    pub covered: bool,
    pub policy: Part,
    /// `None` unless the machine has joined a server.
    pub team: Option<team::Team>,
    pub clients: Vec<ClientStatus>,
}

#[derive(Serialize)]
pub struct ClientStatus {
    /// As `setup --client` takes it.
    pub client: String,
    pub title: &'static str,
    pub covered: bool,
    /// `None` for a client that takes no hook.
    pub hook: Option<Part>,
    pub servers: Vec<Part>,
    /// Files that may hold more servers.
    pub unread: Vec<Part>,
}

#[derive(Serialize)]
pub struct Part {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub file: String,
    pub covered: bool,
    /// A covered part may have one too, which then lets no call through.
    #[serde(flatten)]
    pub gap: Option<Gap>,
}

#[derive(Serialize)]
pub struct Gap {
    pub why: String,
    pub fix: String,
}

struct Scene<'a> {
    gate: ThisGate<'a>,
    home: &'a Path,
    /// ` --config FILE`, or nothing for the default file.
    config_flag: String,
}

impl Status {
    pub fn of(config_path: &Path) -> Result<Self> {
        let home = etcetera::home_dir()?;
        let folder = std::env::current_dir()?;
        let default_config = workspaces::user_config()?;
        let config = Config::load(config_path);
        let empty = Policy::empty();
        let mut scene = Scene {
            gate: ThisGate {
                policy: config.as_ref().map_or(&empty, Config::policy),
                config: config_path,
                default_config: Some(&default_config),
                agent: None,
                folder: &folder,
            },
            home: &home,
            config_flag: String::new(),
        };
        if config_path != default_config {
            scene.config_flag = format!(" --config {}", quote(&config_path.display().to_string()));
        }

        let policy_gap = match &config {
            Ok(_) => None,
            Err(_) if !config_path.exists() => {
                Some(Gap::new("there is no such file", scene.run("setup")))
            }
            Err(_) => Some(Gap::new(
                "it does not load, so every call is denied",
                scene.run("check"),
            )),
        };
        let policy = Part::new(config_path, policy_gap);
        let clients: Vec<_> = Client::ALL
            .into_iter()
            .filter_map(|it| scene.client(it))
            .collect();
        Ok(Self {
            covered: policy.covered && clients.iter().all(|client| client.covered),
            policy,
            team: team::Team::of_this_machine(),
            clients,
        })
    }
}

impl Scene<'_> {
    /// `None` for a client that is not in use.
    fn client(&self, client: Client) -> Option<ClientStatus> {
        let host = client.host();
        let entries = Entries::read(client, self.home, self.gate.folder);
        let is_used = host.is_some_and(|host| host.is_used(self.home));
        // Copilot reads Claude Code's project file too, which says nothing of whether it is installed.
        let has_servers =
            client != Client::Copilot && !(entries.all.is_empty() && entries.unread.is_empty());
        if !is_used && !has_servers {
            return None;
        }
        let hook = host.map(|host| hook::check(self, host));
        let is_hooked = hook.as_ref().is_some_and(|hook| hook.covered);
        let of_plugins = host.map_or(Vec::new(), |host: Host| plugin_servers(host, self.home));
        let servers: Vec<Part> = entries
            .in_use()
            .chain(&of_plugins)
            .filter_map(|entry| server::check(self, client, entry, is_hooked))
            .collect();
        let unread: Vec<Part> = entries.unread.iter().map(unread).collect();
        Some(ClientStatus {
            client: client.to_possible_value()?.get_name().into(),
            title: client.title(),
            covered: hook
                .iter()
                .chain(&servers)
                .chain(&unread)
                .all(|it| it.covered),
            hook,
            servers,
            unread,
        })
    }

    fn run(&self, command: &str) -> String {
        format!("run `askfirst {command}{}`", self.config_flag)
    }
}

fn unread((file, error): &(PathBuf, anyhow::Error)) -> Part {
    let gap = Gap::new(format!("it cannot be read: {error:#}"), "correct the file");
    Part::new(file, Some(gap))
}

impl Part {
    fn new(file: &Path, gap: Option<Gap>) -> Self {
        Self {
            name: None,
            file: file.display().to_string(),
            covered: gap.is_none(),
            gap,
        }
    }
}

impl Gap {
    fn new(why: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            why: why.into(),
            fix: fix.into(),
        }
    }

    /// For an entry whose program is `program`, if that is not there.
    fn of_program(program: &str) -> Option<Self> {
        let search = std::env::var_os("PATH").unwrap_or_default();
        let is_found = if program.starts_with('/') {
            Path::new(program).is_file()
        } else {
            // Any other path is for a shell to work out.
            program.contains('/')
                || std::env::split_paths(&search).any(|it| it.join(program).is_file())
        };
        let own = std::env::current_exe().unwrap_or_default();
        (!is_found).then(|| {
            let fix = format!("write {} in its place", own.display());
            Self::new(format!("its program {program} is missing"), fix)
        })
    }

    fn of_other_policy(named: Option<&str>, scene: &Scene) -> Self {
        let why = format!(
            "it goes by another policy: {}",
            named.unwrap_or("the default file")
        );
        Self::new(
            why,
            format!("give it --config {}", scene.gate.config.display()),
        )
    }
}
