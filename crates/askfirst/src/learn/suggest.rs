//! `askfirst suggest`

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;
use askfirst_gate::Location;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{restored_facts, visible_line};
use askfirst_hooks::{allowed_commands, quote};
use askfirst_policy::{HOST, Pattern, Policy, Risk};
use askfirst_store::Store;
use askfirst_store::log::{Filter, Record};
use serde::Serialize;
use serde_json::json;

use super::allow::prepare;
use super::judge::{ShellCall, coding_policy, project_of};
use super::narrow::{self, is_narrow, shared_pattern};
use super::rule::Allowance;
use crate::output::{self, BOLD, DIM, DONE, paint};
use crate::{Context, Outcome};

const APPROVALS_FOR_A_COMMAND: usize = 2;
const COMMANDS_FOR_A_STAR: usize = 3;
const PAGE: u32 = 500;

#[derive(clap::Args)]
pub struct Args {
    /// Print {"suggestions": [...]}
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Suggestion {
    pattern: String,
    /// Where all its approvals were given, or whose settings hold it.
    project: Option<PathBuf>,
    approvals: usize,
    /// `approvals`, or the host's file.
    source: String,
    /// The line that adds it.
    command: String,
}

/// How often people have approved and rejected each shell call.
#[derive(Default)]
struct Answers {
    approved: BTreeMap<ShellCall, usize>,
    rejected: BTreeSet<ShellCall>,
}

/// The approved calls in which each command asked, with how often each was approved.
type Approvals<'a> = BTreeMap<String, Vec<(&'a ShellCall, usize)>>;

struct Adviser<'a> {
    path: &'a Path,
    policy: &'a Policy,
    coding: Policy,
    /// The commands of the calls that someone has rejected.
    rejected: Vec<String>,
    found: Vec<Suggestion>,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    context.note_unused_remote("it reads this machine's log");
    let context = context.outside_working_folder()?;
    let config = context.config()?;
    let answers = match context.store_of(&config)? {
        Location::Sqlite(path) if !path.exists() => Answers::default(),
        location => Answers::read(&Store::open(location).await?).await?,
    };
    let mut adviser = Adviser {
        path: &context.config_path()?,
        policy: config.policy(),
        coding: coding_policy()?,
        rejected: Vec::new(),
        found: Vec::new(),
    };
    for call in &answers.rejected {
        let commands = call.decide(adviser.policy)?.commands.unwrap_or_default();
        adviser
            .rejected
            .extend(commands.into_iter().map(|it| it.text));
    }
    adviser.learn_from_approvals(&answers)?;
    adviser.learn_from_hosts()?;
    if args.json {
        output::json(&json!({"suggestions": adviser.found}))?;
    } else {
        print(&adviser.found)?;
    }
    DONE
}

impl Answers {
    async fn read(store: &Store) -> Result<Self> {
        // The last of these that has a call stands, so an edited call counts for nothing.
        let mut events = HashMap::new();
        for event in ["approved", "rejected", "edited"] {
            each_record(store, event, None, |record| {
                let decider = record.decider.unwrap_or_default();
                if decider == "client" || decider.starts_with("person:") {
                    events.insert(record.call_id, event);
                }
            })
            .await?;
        }
        let mut answers = Self::default();
        each_record(store, "decided", Some("ask"), |record| {
            match (events.remove(&record.call_id), shell_call(&record)) {
                (Some("approved"), Some(call)) if !was_sensitive(&record) => {
                    *answers.approved.entry(call).or_default() += 1;
                }
                (Some("rejected"), Some(call)) => drop(answers.rejected.insert(call)),
                _ => {}
            }
        })
        .await?;
        Ok(answers)
    }
}

async fn each_record(
    store: &Store,
    event: &str,
    decision: Option<&str>,
    mut visit: impl FnMut(Record),
) -> Result<()> {
    let mut filter = Filter {
        event: Some(event.into()),
        decision: decision.map(String::from),
        ..Filter::default()
    };
    loop {
        let lines = store.log_page(filter.clone(), PAGE).await?;
        let Some(last) = lines.last() else {
            return Ok(());
        };
        filter.cursor = Some(last.seq);
        for line in lines {
            visit(serde_json::from_str(line.json.get())?);
        }
    }
}

fn shell_call(record: &Record) -> Option<ShellCall> {
    let is_shell = record.door.as_deref() == Some("hook")
        && record.server.as_deref().is_none_or(|it| it == HOST)
        && record.tool.as_deref() == Some("shell");
    Some(ShellCall {
        arguments: record.arguments.as_ref().filter(|_| is_shell)?.get().into(),
        folder: record.facts.folder.clone(),
        agent: record.agent.clone(),
    })
}

/// By the files as they were then.
fn was_sensitive(record: &Record) -> bool {
    let Ok(facts) = restored_facts(&record.facts) else {
        return true;
    };
    let mut concerns = facts.survey.iter().flat_map(|it| &it.concerns);
    facts.guard_doubt.is_some() || concerns.any(|it| it.risk >= Risk::Secret)
}

impl Adviser<'_> {
    fn learn_from_approvals(&mut self, answers: &Answers) -> Result<()> {
        let mut approvals = Approvals::new();
        for (call, count) in &answers.approved {
            for name in BTreeSet::from_iter(narrow::names(call, self.policy, &self.coding)?) {
                approvals.entry(name).or_default().push((call, *count));
            }
        }
        let names: Vec<&str> = approvals.keys().map(String::as_str).collect();
        let start_alike =
            |one: &&str, other: &&str| one.split(' ').take(2).eq(other.split(' ').take(2));
        for group in names.chunk_by(start_alike) {
            // A command with no further words is one that `*` after a space would miss.
            let longer: Vec<&str> = group
                .iter()
                .copied()
                .filter(|it| it.split(' ').count() > 2)
                .collect();
            if let Some(pattern) =
                shared_pattern(&longer).filter(|_| longer.len() >= COMMANDS_FOR_A_STAR)
            {
                self.consider_approved(&pattern, &longer, &approvals)?;
            }
            for name in group {
                self.consider_approved(name, &[name], &approvals)?;
            }
        }
        self.found.sort_by_key(|it| std::cmp::Reverse(it.approvals));
        Ok(())
    }

    fn consider_approved(
        &mut self,
        pattern: &str,
        names: &[&str],
        approvals: &Approvals,
    ) -> Result<()> {
        let calls: BTreeMap<&ShellCall, usize> = names
            .iter()
            .filter_map(|name| approvals.get(*name))
            .flatten()
            .copied()
            .collect();
        let count = calls.values().sum();
        if count < APPROVALS_FOR_A_COMMAND {
            return Ok(());
        }
        let projects: BTreeSet<_> = calls.keys().map(|call| call.project()).collect();
        let project = projects
            .first()
            .filter(|_| projects.len() == 1)
            .cloned()
            .flatten();
        let folder = calls.keys().find_map(|call| call.folder.as_deref());
        let folder = project
            .as_deref()
            .or(folder.map(Path::new))
            .unwrap_or(Path::new("/"))
            .to_owned();
        if let Some(allowance) = self.vet(pattern, project.as_deref(), &folder)? {
            self.add(allowance.pattern, project, count, "approvals".into());
        }
        Ok(())
    }

    fn learn_from_hosts(&mut self) -> Result<()> {
        let folder = std::env::current_dir()?;
        let home = std::env::home_dir().unwrap_or_default();
        for allowed in allowed_commands(&home, project_of(&folder).as_deref()) {
            if let Some(allowance) =
                self.vet(&allowed.pattern, allowed.project.as_deref(), &folder)?
            {
                let source = allowed.file.display().to_string();
                self.add(allowance.pattern, allowed.project, 0, source);
            }
        }
        Ok(())
    }

    /// `None` unless `allow` would take it, it answers an ask, and it is narrow and safe.
    fn vet(
        &self,
        pattern: &str,
        project: Option<&Path>,
        folder: &Path,
    ) -> Result<Option<Allowance>> {
        let Ok(allowance) = prepare(self.path, pattern, project, folder) else {
            return Ok(None);
        };
        let Some(example) = allowance.example(folder)? else {
            return Ok(None);
        };
        let pattern = Pattern::new(&allowance.pattern);
        let covers_it = |other: &Suggestion| {
            Pattern::new(&other.pattern).covers(&pattern)
                && other
                    .project
                    .as_deref()
                    .is_none_or(|it| Some(it) == project)
        };
        let is_good = !self.found.iter().any(covers_it)
            && !self.rejected.iter().any(|command| pattern.matches(command))
            && is_narrow(&allowance.pattern, &example, &self.coding)?
            && allowance.sensitive_example(folder, &self.coding)?.is_none();
        Ok(is_good.then_some(allowance))
    }

    fn add(&mut self, pattern: String, project: Option<PathBuf>, approvals: usize, source: String) {
        let allow = format!("askfirst allow {}", quote(&pattern));
        let command = match &project {
            Some(root) => format!("cd {} && {allow} --project", quote(&root.to_string_lossy())),
            None => allow,
        };
        self.found.push(Suggestion {
            pattern,
            project,
            approvals,
            source,
            command,
        });
    }
}

fn print(suggestions: &[Suggestion]) -> Result<()> {
    if suggestions.is_empty() {
        output::say(
            "Nothing to suggest. Patterns come from commands that you approve again and again.",
        )?;
    }
    for it in suggestions {
        let why = match it.approvals {
            0 => format!("allowed in {}", it.source),
            count => format!("approved {count} times"),
        };
        let (pattern, why) = (visible_line(&it.pattern), visible_line(&why));
        output::say(&format!("{}  {}", paint(BOLD, &pattern), paint(DIM, &why)))?;
        output::say(&format!("    {}", visible_line(&it.command)))?;
    }
    Ok(())
}
