//! What `setup` will change, worked out without starting or writing anything.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use askfirst_hooks::{Client, ConfigFile};
use askfirst_policy::Policy;
use clap::ValueEnum;
use serde_json::Value;

use super::Launcher;
use super::entry::{Place, Split, is_disabled, is_gate};
use super::hooks::Hook;
use crate::edit::{self, Format, Object};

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
}

pub struct FilePlan {
    pub client: Client,
    pub path: PathBuf,
    pub wraps: Vec<Wrap>,
}

pub struct Wrap {
    /// The way to the object that holds the entry.
    keys: Vec<String>,
    pub name: String,
    pub in_policy: String,
    /// The command or address, for the owner to recognise.
    pub target: String,
    old: Value,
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
    pub fn make(scene: &Scene, clients: &[Client], with_hooks: bool) -> Self {
        let mut plan = Self::default();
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
        for hook in clients
            .iter()
            .filter(|_| with_hooks)
            .filter_map(|client| Hook::of(*client, scene.home))
        {
            match is_missing(&hook, scene.launcher) {
                Ok(true) => plan.hooks.push(hook),
                Ok(false) => {}
                Err(error) => plan.fail(&hook.path, &error),
            }
        }
        plan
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
        let mut root = format.parse(&text)?;
        let mut planned = FilePlan {
            client: file.client,
            path: file.path.clone(),
            wraps: Vec::new(),
        };
        let servers_before = self.servers.len();
        for section in file.sections(&root) {
            let place = Place {
                client: file.client,
                home: scene.home,
                project: section.project.as_deref(),
            };
            for (name, old) in section_at(&mut root, &section.keys).into_iter().flatten() {
                if is_gate(old) {
                    self.already_wrapped += 1;
                    continue;
                }
                let split = match Split::of(old, &place) {
                    Ok(split) => split,
                    Err(why) => {
                        self.skipped.push(format!(
                            "{name} in {} stays outside the gate: {why}",
                            file.path.display()
                        ));
                        continue;
                    }
                };
                let (in_policy, is_new) =
                    self.name_for(name, file.client, &split.connection, scene);
                let new = split.gate_entry(old, scene.launcher, &in_policy);
                if is_new {
                    self.servers.push(NewServer {
                        name: in_policy.clone(),
                        split,
                        disabled: is_disabled(old),
                    });
                }
                let (keys, name, target) = (section.keys.clone(), name.clone(), target(old));
                planned.wraps.push(Wrap {
                    keys,
                    name,
                    in_policy,
                    target,
                    old: old.clone(),
                    new,
                });
            }
        }
        // A file that cannot be edited must not leave its servers in the policy.
        let trial = planned
            .apply(&mut root)
            .and_then(|()| format.rewrite(&text, &root));
        trial.inspect_err(|_| self.servers.truncate(servers_before))?;
        self.files
            .extend((!planned.wraps.is_empty()).then_some(planned));
        Ok(())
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
            let entry =
                section_at(root, &wrap.keys).and_then(|section| section.get_mut(&wrap.name));
            let entry = entry.filter(|entry| **entry == wrap.old);
            *entry
                .with_context(|| format!("`{}` changed meanwhile; run setup again", wrap.name))? =
                wrap.new.clone();
        }
        Ok(())
    }
}

fn section_at<'a>(root: &'a mut Object, keys: &[String]) -> Option<&'a mut Object> {
    keys.iter()
        .try_fold(root, |object, key| object.get_mut(key)?.as_object_mut())
}

fn is_missing(hook: &Hook, launcher: &Launcher) -> Result<bool> {
    let before = Format::Json.parse(&edit::read(&hook.path)?.unwrap_or_default())?;
    let mut after = before.clone();
    hook.install(&mut after, launcher)?;
    Ok(after != before)
}

/// Leaves out what may be a secret: an address's path, and the value of a flag such as `--api-key`.
fn target(entry: &Value) -> String {
    let text = |key| entry.get(key).and_then(Value::as_str);
    let origin = |word: &str| {
        let url = url::Url::parse(word).ok()?;
        Some(format!("{}://{}", url.scheme(), url.host_str()?))
    };
    let Some(command) = text("command") else {
        return ["httpUrl", "url", "serverUrl"]
            .into_iter()
            .find_map(|key| origin(text(key)?))
            .unwrap_or("remote".into());
    };
    let mut words = vec![command.to_owned()];
    let mut follows_secret_flag = false;
    for arg in entry
        .get("args")
        .and_then(Value::as_array)
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
    {
        let (name, value) = arg.split_once(['=', ':']).unwrap_or((arg, ""));
        let secret = ["key", "token", "secret", "pass", "auth"]
            .iter()
            .any(|word| name.to_lowercase().contains(word));
        words.push(match origin(arg) {
            _ if follows_secret_flag => "***".to_owned(),
            Some(origin) => origin,
            None if secret && !value.is_empty() => format!("{name}=***"),
            None => arg.to_owned(),
        });
        follows_secret_flag = secret && value.is_empty() && arg.starts_with('-');
    }
    words.join(" ")
}
