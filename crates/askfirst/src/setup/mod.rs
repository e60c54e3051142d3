//! Putting every MCP server and coding agent of a user behind one policy, and undoing that.

mod entry;
mod hooks;
mod journal;
mod plan;
mod report;
mod variables;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use askfirst_gate::{Config, list_tools_once};
use askfirst_policy::draft::{self, Answers};
use askfirst_policy::{Policy, ToolDef};
use futures_util::future::join_all;
use serde_json::json;

use crate::drafting::{self, Questions};
use crate::edit::{self, Format, Object, object_at};
use crate::output;
pub use askfirst_hooks::Client;
use journal::Journal;
use plan::{NewServer, Plan, Scene};

pub struct Options {
    pub yes: bool,
    pub dry_run: bool,
    pub hooks: bool,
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
        let clients = if options.clients.is_empty() {
            &Client::ALL
        } else {
            options.clients.as_slice()
        };
        let mut plan = Plan::make(&scene, clients, options.hooks);

        report::plan(&plan, &self.config);
        if options.dry_run || (plan.files.is_empty() && plan.hooks.is_empty()) {
            return Ok(report::errors(&plan));
        }
        // Nothing starts before the answer: a project's file may come from a stranger's repository.
        if !options.yes {
            if !drafting::confirm("Go ahead?")? {
                output::say("Nothing was changed. `askfirst setup --yes` does it without asking.")?;
                report::errors(&plan);
                return Ok(ExitCode::FAILURE);
            }
            if !plan.hooks.is_empty() && !drafting::confirm("Install the hooks too?")? {
                plan.hooks.clear();
            }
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
    pub fn undo(self, only_this_policy: bool) -> Result<ExitCode> {
        let journal = Journal {
            folder: self.backups,
        };
        let mut changes = journal.changes()?;
        changes.retain(|(_, change)| !only_this_policy || change.config == self.config);
        if changes.is_empty() {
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
            object_at(policy, "tool_policy_defaults")?
                .entry("destructive")
                .or_insert("ask".into());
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
                journal.edit(&hook.path, Format::Json, &self.config, |root| {
                    hook.install(root, launcher)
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

/// What a new server's entry says of its tools.
struct Drafted {
    entry: Object,
    /// Or why its tools could not be listed.
    inspection: Result<draft::Inspection>,
}

async fn draft_servers(servers: &[NewServer], questions: Questions) -> Result<Vec<Drafted>> {
    if !servers.is_empty() {
        output::say("Reading the servers' tool lists. No tool is called.")?;
    }
    let lists = join_all(servers.iter().map(list_tools)).await;
    let mut drafts = Vec::new();
    for (server, tools) in servers.iter().zip(lists) {
        drafts.push(match tools {
            Ok(tools) => {
                let inspection = draft::inspect(&tools);
                let answers =
                    questions.settle(&server.name, &inspection, &tools, Answers::default())?;
                Drafted {
                    entry: inspection.entry(&answers),
                    inspection: Ok(inspection),
                }
            }
            Err(error) => Drafted {
                entry: Object::from_iter([("tools".into(), json!({}))]),
                inspection: Err(error),
            },
        });
    }
    Ok(drafts)
}

async fn list_tools(server: &NewServer) -> Result<Vec<ToolDef>> {
    anyhow::ensure!(!server.disabled, "it is turned off");
    let alone = json!({"servers": {&server.name: server.split.connection}}).to_string();
    let variable = |name: &str| {
        server
            .split
            .known
            .get(name)
            .cloned()
            .or_else(|| env::var(name).ok())
    };
    let policy = Policy::load("setup", &alone, &variable)
        .map_err(|_| anyhow!("its settings are not valid"))?;
    let config = Config::of(policy);
    let settings = config
        .policy()
        .servers()
        .get(&server.name)
        .filter(|server| server.connection.is_ok());
    Ok(list_tools_once(
        &config,
        settings.context("it needs a variable that is not set here")?,
        None,
    )
    .await?)
}
