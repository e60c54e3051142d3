//! What `setup` will change, worked out without starting or writing anything.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use askfirst_hooks::{Client, ConfigFile};
use askfirst_policy::Policy;
use clap::ValueEnum;
use serde_json::Value;

use super::Launcher;
use super::entry::{Place, Split, is_disabled, is_gate};
use super::hooks::Hook;
use super::shared::{PrivateServers, is_tracked};
use super::target::target;
use super::{Options, SHARED_FILE};
use crate::edit::{self, Object, object_at};

#[derive(Default)]
pub struct Plan {
    pub files: Vec<FilePlan>,
    pub hooks: Vec<Hook>,
    /// The servers that the policy lacks.
    pub servers: Vec<NewServer>,
    /// Entries that stay outside the gate, and why.
    pub skipped: Vec<String>,
    /// Files that cannot be used, and why.
    pub errors: Vec<String>,
    pub already_wrapped: usize,
    /// The policy gets `presets: [coding]`.
    pub adds_preset: bool,
    pub replaces_prompts: bool,
}

pub struct FilePlan {
    pub client: Client,
    pub path: PathBuf,
    pub wraps: Vec<Wrap>,
    /// The tracked file that its new entries stand in for.
    pub shared: Option<PathBuf>,
}

pub struct Wrap {
    /// The way to the object that holds the entry.
    keys: Vec<String>,
    pub name: String,
    pub in_policy: String,
    /// The command or address, for the owner to recognise.
    pub target: String,
    /// `None` for an entry that is added.
    old: Option<Value>,
    new: Value,
}

pub struct NewServer {
    pub name: String,
    pub split: Split,
    /// Turned off in its client, so it is not started now.
    pub disabled: bool,
}

pub struct Scene<'a> {
    pub home: &'a Path,
    pub project: &'a Path,
    pub launcher: &'a Launcher,
    pub policy: &'a Policy,
    /// The policy file's own values.
    pub written: &'a Object,
}

impl Plan {
    pub fn make(scene: &Scene, options: &Options) -> Self {
        let clients = match options.clients.as_slice() {
            [] => &Client::ALL,
            named => named,
        };
        let mut plan = Self {
            replaces_prompts: options.replace_prompts,
            ..Self::default()
        };
        let mut seen = HashSet::new();
        for file in clients
            .iter()
            .flat_map(|client| client.files(scene.home, scene.project))
        {
            // One file may be linked from several places, and two clients may read different keys of it.
            let real = file.path.canonicalize().unwrap_or(file.path.clone());
            if seen.insert((real, file.client == Client::VsCode))
                && let Err(error) = plan.add_file(&file, scene)
            {
                plan.fail(&file.path, &error);
            }
        }
        let hosts = clients.iter().filter_map(|client| client.host());
        for host in hosts.filter(|host| options.hooks && host.is_used(scene.home)) {
            match Hook::plan(host, scene.home, scene.launcher, options.replace_prompts) {
                Ok(hook) => plan.hooks.extend(hook),
                Err(error) => plan.fail(&host.files(scene.home).hooks, &error),
            }
        }
        // A policy that lists its presets, even none, has made its choice.
        let has_policy = !scene.written.is_empty();
        plan.adds_preset =
            !scene.written.contains_key("presets") && (has_policy || !plan.is_empty());
        plan
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.hooks.is_empty() && !self.adds_preset
    }

    pub fn fail(&mut self, path: &Path, error: &anyhow::Error) {
        let message = format!("{} is left untouched: {error:#}", path.display());
        if !self.errors.contains(&message) {
            self.errors.push(message);
        }
    }

    fn add_file(&mut self, file: &ConfigFile, scene: &Scene) -> Result<()> {
        let Some(text) = edit::read(&file.path)? else {
            return Ok(());
        };
        let format = file.client.format();
        let root = format.parse(&text)?;
        let is_shared = file.project.is_some() && is_tracked(&file.path);
        let private = match is_shared {
            true => PrivateServers::beside(file, scene.home)?,
            false => None,
        };
        let mut planned = FilePlan {
            client: file.client,
            path: private.as_ref().map_or(&file.path, |it| &it.path).clone(),
            wraps: Vec::new(),
            shared: private.as_ref().map(|_| file.path.clone()),
        };
        let servers_before = self.servers.len();
        for section in file.sections(&root) {
            let place = Place {
                client: file.client,
                home: scene.home,
                project: section.project.as_deref(),
            };
            for (name, old) in section.servers(&root).into_iter().flatten() {
                if is_gate(old) {
                    self.already_wrapped += 1;
                    continue;
                }
                let usual = file.client.usual_form(old);
                let split = match &private {
                    Some(private) if !private.lets_start(name) => continue,
                    None if is_shared => Err(anyhow!(SHARED_FILE)),
                    _ => Split::of(&usual, &place),
                };
                match split {
                    Ok(split) => {
                        let (in_policy, new) =
                            self.add_server(name, &usual, split, file.client, scene);
                        planned.wraps.push(Wrap {
                            keys: private
                                .as_ref()
                                .map_or(&section.keys, |it| &it.keys)
                                .clone(),
                            name: name.clone(),
                            in_policy,
                            target: target(&usual),
                            old: private.is_none().then(|| old.clone()),
                            new,
                        });
                    }
                    Err(why) => self.skipped.push(format!(
                        "{name} in {} stays outside the gate: {why}",
                        file.path.display()
                    )),
                }
            }
        }
        // A file that cannot be edited must not leave its servers in the policy.
        planned
            .try_out()
            .inspect_err(|_| self.servers.truncate(servers_before))?;
        self.files
            .extend((!planned.wraps.is_empty()).then_some(planned));
        Ok(())
    }

    /// Gives the server's name in the policy, and the entry that starts the gate for it.
    fn add_server(
        &mut self,
        name: &str,
        entry: &Value,
        split: Split,
        client: Client,
        scene: &Scene,
    ) -> (String, Value) {
        let (in_policy, is_new) = self.name_for(name, client, &split.connection, scene);
        let new = split.gate_entry(entry, scene.launcher, &in_policy);
        if is_new {
            self.servers.push(NewServer {
                name: in_policy.clone(),
                split,
                disabled: is_disabled(entry),
            });
        }
        (in_policy, new)
    }

    /// The client's own name where that is free or means the same server, and whether the policy lacks it.
    fn name_for(
        &self,
        name: &str,
        client: Client,
        connection: &Object,
        scene: &Scene,
    ) -> (String, bool) {
        let plain = name.replace(|c: char| !c.is_alphanumeric() && !"_-.".contains(c), "_");
        let plain = Some(plain.trim_start_matches('-'))
            .filter(|plain| !plain.is_empty())
            .unwrap_or("server");
        let client = client.to_possible_value().unwrap_or_default();
        let mut candidate = plain.to_owned();
        for attempt in 1.. {
            let planned = self
                .servers
                .iter()
                .find(|server| server.name == candidate)
                .map(|server| &server.split.connection);
            let written = scene
                .written
                .get("servers")
                .and_then(|servers| servers.get(&candidate)?.as_object());
            let same = |other: &Object| {
                ["command", "args", "env", "cwd", "url", "headers"]
                    .iter()
                    .all(|key| other.get(*key) == connection.get(*key))
            };
            match planned.or(written) {
                Some(other) if same(other) => return (candidate, false),
                // "host" is the server name of a coding agent's own tools.
                None if candidate != "host" && !scene.policy.servers().contains_key(&candidate) => {
                    break;
                }
                _ if attempt == 1 => candidate = format!("{plain}-{}", client.get_name()),
                _ => candidate = format!("{plain}-{}-{attempt}", client.get_name()),
            }
        }
        (candidate, true)
    }
}

impl FilePlan {
    /// `root` may be newer than the plan: clients rewrite their files as they run.
    pub fn apply(&self, root: &mut Object) -> Result<()> {
        for wrap in &self.wraps {
            let mut section = &mut *root;
            for key in &wrap.keys {
                section = object_at(section, key)?;
            }
            let replaced = section.insert(wrap.name.clone(), wrap.new.clone());
            ensure!(
                replaced == wrap.old,
                "`{}` changed meanwhile; run setup again",
                wrap.name
            );
        }
        Ok(())
    }

    fn try_out(&self) -> Result<()> {
        let format = self.client.format();
        let text = edit::read(&self.path)?.unwrap_or_default();
        let mut root = format.parse(&text)?;
        self.apply(&mut root)?;
        format.rewrite(&text, &root).map(drop)
    }
}
