//! Putting every MCP server and coding agent of a user behind one policy, and undoing that.

mod drafts;
mod entry;
mod fields;
mod hooks;
mod journal;
mod managed;
mod oauth;
mod plan;
mod report;
mod shared;
mod target;
pub mod team;
mod variables;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use askfirst_gate::Config;
use askfirst_gate::internal::prelude::*;
use serde_json::json;

use crate::drafting::{self, Questions};
use crate::edit::{self, Format, Object, object_at};
use crate::output;
pub use askfirst_hooks::Client;
use askfirst_hooks::{Entry, Scope};
use drafts::{Drafted, draft_servers};
pub use entry::{is_disabled, is_gate};
use journal::Journal;
use plan::{Plan, Scene};

const SHARED_FILE: &str = "git tracks that file, and it must not get this machine's paths";

pub struct Options {
    pub yes: bool,
    pub dry_run: bool,
    pub hooks: bool,
    pub replace_prompts: bool,
    /// None means all.
    pub clients: Vec<Client>,
}

/// How a client starts this program.
struct Launcher {
    program: String,
    options: Vec<String>,
    env: Object,
}

pub struct Setup {
    /// Absolute.
    pub config: PathBuf,
    /// Where one was named. It goes in the policy, which gates and hooks then all go by.
    pub store: Option<String>,
    pub backups: PathBuf,
}

impl Setup {
    pub async fn run(self, options: Options) -> Result<ExitCode> {
        let text = edit::read(&self.config)?.unwrap_or_default();
        let (config, written) = (
            Config::from_text(&self.config, &text)?,
            Format::Yaml.parse(&text)?,
        );
        let (home, project, launcher) =
            (etcetera::home_dir()?, env::current_dir()?, self.launcher()?);
        let scene = Scene {
            home: &home,
            project: &project,
            launcher: &launcher,
            policy: config.policy(),
            written: &written,
        };
        let mut plan = Plan::make(&scene, &options);
        plan.adds_preset &= !crate::workspaces::has_joined();
        let is_older_policy = !written.is_empty();

        report::plan(&plan, &self.config);
        if options.dry_run || plan.is_empty() {
            return Ok(report::errors(&plan));
        }
        // Nothing starts before the answer: a project's file may come from a stranger's repository.
        if !options.yes {
            if !drafting::confirm("Go ahead?")? {
                output::say(
                    "Nothing was changed. With --yes added, the same command does it without asking.",
                )?;
                report::errors(&plan);
                return Ok(ExitCode::FAILURE);
            }
            ask_about_options(&mut plan, is_older_policy)?;
        }
        let questions = Questions {
            asked: !options.yes && drafting::on_terminal(),
            areas: false,
        };
        let drafts = draft_servers(&plan.servers, questions).await?;
        self.write(&mut plan, &drafts, &launcher)?;
        report::outcome(&plan, &drafts, &self);
        Ok(report::errors(&plan))
    }

    /// With `only_this_policy` false, whatever policy a change was made for.
    pub fn undo(self, only_this_policy: bool, has_left: bool) -> Result<ExitCode> {
        let journal = Journal {
            folder: self.backups,
        };
        let mut changes = journal.changes()?;
        changes.retain(|(_, change)| !only_this_policy || change.config == self.config);
        if changes.is_empty() && !has_left {
            output::say("There is nothing to undo.")?;
        }
        let mut code = ExitCode::SUCCESS;
        for (number, change) in changes.iter().rev() {
            // A client that could not be restored still needs its policy.
            if code == ExitCode::FAILURE && change.path == change.config {
                continue;
            }
            let undone = journal.undo(*number, change);
            report::undone(&change.path, &undone);
            if undone.is_err() {
                code = ExitCode::FAILURE;
            }
        }
        Ok(code)
    }

    /// The policy goes first, so that no client is ever left pointing at a server that it lacks.
    fn write(&self, plan: &mut Plan, drafts: &[Drafted], launcher: &Launcher) -> Result<()> {
        let journal = Journal {
            folder: self.backups.clone(),
        };
        journal.edit(&self.config, Format::Yaml, &self.config, |policy| {
            if plan.adds_preset {
                policy.entry("presets").or_insert(json!(["coding"]));
            }
            let is_new = !plan.files.is_empty() || plan.hooks.iter().any(|hook| hook.is_new);
            if is_new && !crate::workspaces::has_joined() {
                let rows = object_at(policy, "tool_policy_defaults")?;
                for row in ["destructive", "leaking"] {
                    rows.entry(row).or_insert("ask".into());
                }
            }
            if let Some(store) = &self.store {
                policy.entry("store").or_insert(store.as_str().into());
            }
            for (server, drafted) in plan.servers.iter().zip(drafts) {
                let entry = server
                    .split
                    .connection
                    .clone()
                    .into_iter()
                    .chain(drafted.entry.clone());
                object_at(policy, "servers")?.insert(server.name.clone(), entry.collect());
            }
            Config::from_text(&self.config, &edit::to_yaml(policy))?;
            Ok(())
        })?;
        let mut failures = Vec::new();
        let mut done = |path: &Path, outcome: Result<()>| {
            outcome
                .map_err(|error| failures.push((path.to_owned(), error)))
                .is_ok()
        };
        plan.files.retain(|file| {
            done(
                &file.path,
                journal.edit(&file.path, file.client.format(), &self.config, |root| {
                    file.apply(root)
                }),
            )
        });
        plan.hooks.retain(|hook| {
            done(
                &hook.path,
                journal.edit_text(&hook.path, hook.host.hook_format(), &self.config, |text| {
                    hook.install(text, launcher, plan.replaces_prompts)
                }),
            )
        });
        failures
            .iter()
            .for_each(|(path, error)| plan.fail(path, error));
        Ok(())
    }

    fn launcher(&self) -> Result<Launcher> {
        let text = |path: &Path| {
            path.to_str()
                .map(str::to_owned)
                .with_context(|| format!("{} is not UTF-8", path.display()))
        };
        let own = env::current_exe()?;
        // A package manager's link outlives the versioned folder that it leads to.
        let search = env::var_os("PATH").unwrap_or_default();
        let mut links = env::split_paths(&search)
            .map(|folder| folder.join("askfirst"))
            .filter(|link| link.is_absolute());
        let program = links
            .find(|link| link.canonicalize().is_ok_and(|real| real == own))
            .unwrap_or(own);

        let options = vec!["--config".to_owned(), text(&self.config)?];
        // Some clients pass on little of the environment, and the gate must find the store that the inbox reads.
        let usual = etcetera::home_dir()?.join(".local/share");
        let data = env::var("XDG_DATA_HOME")
            .ok()
            .filter(|folder| Path::new(folder) != usual);
        let env = data
            .map(|folder| ("XDG_DATA_HOME".to_owned(), folder.into()))
            .into_iter()
            .collect();
        Ok(Launcher {
            program: text(&program)?,
            options,
            env,
        })
    }
}

/// Each of these changes what runs unasked, so each has a question of its own.
fn ask_about_options(plan: &mut Plan, is_older_policy: bool) -> Result<()> {
    if !plan.hooks.is_empty() && !drafting::confirm("Install the hooks too?")? {
        plan.hooks.clear();
    }
    if plan.adds_preset && is_older_policy {
        plan.adds_preset = drafting::confirm("Add `presets: [coding]` to your policy?")?;
    }
    let can_replace = plan.hooks.iter().any(|hook| hook.host.can_skip_prompts());
    if can_replace && !plan.replaces_prompts {
        report::replacing_prompts();
        plan.replaces_prompts =
            drafting::confirm("Replace the agents' own prompts (--replace-prompts)?")?;
    }
    Ok(())
}

/// Why `setup` would leave an entry outside the gate, and what its owner can do.
pub fn why_not_wrapped(
    client: Client,
    entry: &Entry,
    home: &Path,
) -> Option<(String, &'static str)> {
    let place = entry::Place {
        client,
        home,
        project: None,
    };
    let is_shared = entry.scope == Scope::Project && shared::is_tracked(&entry.file);
    if is_shared && client != Client::ClaudeCode {
        return Some((
            SHARED_FILE.into(),
            "move the entry to your own file, and run `askfirst setup`",
        ));
    }
    // An `envFile` lies in a project that is not known here.
    let mut value = entry.value.clone();
    value.as_object_mut()?.remove("envFile");
    let why = entry::Split::of(&value, &place).err()?;
    Some((
        why.to_string(),
        "add it to the policy by hand, and make its entry `askfirst mcp --server NAME`",
    ))
}
