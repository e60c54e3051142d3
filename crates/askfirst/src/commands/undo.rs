//! `askfirst undo`

use std::path::Path;

use anyhow::{Result, bail};
use askfirst_gate::internal::visible_line;
use askfirst_store::rfc3339;
use askfirst_undo::{Change, History, Step};
use serde::Serialize;

use crate::drafting::{confirm, on_terminal};
use crate::output::{self, DONE, REFUSED, shorten};
use crate::{Outcome, Usage};

/// How many steps a table shows, and how many paths a question names.
const MOST_SHOWN: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    /// The step to restore [default: this project's newest]
    #[arg(conflicts_with = "list")]
    id: Option<String>,
    /// Show this project's steps, newest first; outside a project, all of them
    #[arg(long)]
    list: bool,
    /// Restore without asking
    #[arg(long, short, conflicts_with = "list")]
    yes: bool,
    /// Print the list as JSON
    #[arg(long, requires = "list")]
    json: bool,
}

#[derive(Serialize)]
struct Listed {
    id: String,
    at: String,
    #[serde(flatten)]
    about: askfirst_undo::About,
    bytes: u64,
    files: Vec<String>,
}

pub fn run(args: Args) -> Outcome {
    let history = History::of_user()?;
    if args.list {
        return list(&history, args.json);
    }
    let step = match args.id {
        Some(id) => history.step(&id)?,
        None => match newest_with_changes(&history)? {
            Some(step) => step,
            None => bail!(
                "nothing has been saved for this project; `askfirst undo --list` shows what there is"
            ),
        },
    };
    let changes = history.changes(&step)?;
    let listed = Listed::new(&step);
    say(&format!(
        "{}, saved at {} before: {}",
        step.id,
        listed.at,
        what(&step)
    ))?;
    if changes.is_empty() {
        say("Its files are as they were. `askfirst undo --list` shows earlier steps.")?;
        return DONE;
    }
    show(&changes, &step)?;
    if !args.yes && !on_terminal() {
        return Err(Usage(
            "nothing was restored: there is no terminal to ask at, so add --yes".into(),
        )
        .into());
    }
    if !args.yes && !confirm("Restore these?")? {
        say("Nothing was restored.")?;
        return REFUSED;
    }
    let restored = history.restore(&step)?;
    for folder in restored.moved_aside {
        say(&format!(
            "A folder was in the way, and is now {}.",
            folder.display()
        ))?;
    }
    match restored.replaced {
        Some(id) => say(&format!("Restored. To take that back: askfirst undo {id}"))?,
        None => say("Restored.")?,
    }
    DONE
}

/// Files are saved before a host's prompt, so a call that was refused there leaves a step that restores nothing.
fn newest_with_changes(history: &History) -> Result<Option<Step>> {
    let mut steps = of_this_project(history)?.into_iter();
    let Some(newest) = steps.next() else {
        return Ok(None);
    };
    if history.changes(&newest)?.is_empty() {
        for step in steps {
            if !history.changes(&step)?.is_empty() {
                return Ok(Some(step));
            }
        }
    }
    Ok(Some(newest))
}

/// Newest first. Where one project lies in another, the inner one counts.
fn of_this_project(history: &History) -> Result<Vec<Step>> {
    let here = std::env::current_dir()?.canonicalize()?;
    let mut steps: Vec<Step> = history
        .steps()?
        .filter(|step| here.starts_with(&step.about.project))
        .collect();
    let nearest = steps.iter().map(|step| step.about.project.len()).max();
    steps.retain(|step| Some(step.about.project.len()) == nearest);
    Ok(steps)
}

fn list(history: &History, json: bool) -> Outcome {
    let mut steps = of_this_project(history)?;
    if steps.is_empty() {
        steps = history.steps()?.collect();
    }
    if json {
        output::json(&steps.iter().map(Listed::new).collect::<Vec<_>>())?;
    } else if steps.is_empty() {
        say(
            "Nothing has been saved. With `presets: [coding]`, files are saved before an agent changes them.",
        )?;
    } else {
        let rows = steps.iter().take(MOST_SHOWN).map(|step| {
            let listed = Listed::new(step);
            let first = step
                .entries
                .first()
                .map(|it| within(&it.path(), step))
                .unwrap_or_default();
            let files = match listed.files.len() {
                0 | 1 => first,
                count => format!("{first} ({count} files)"),
            };
            [
                listed.id,
                listed.at,
                shorten(&what(step), 50),
                files,
                listed.about.project,
            ]
        });
        output::table(["ID", "TIME", "BEFORE", "FILES", "PROJECT"], rows)?;
        if steps.len() > MOST_SHOWN {
            say(&format!(
                "{} older steps are in --json.",
                steps.len() - MOST_SHOWN
            ))?;
        }
    }
    DONE
}

fn show(changes: &[Change<'_>], step: &Step) -> Result<()> {
    for change in changes.iter().take(MOST_SHOWN) {
        let verb = if change.is_missing() {
            "bring back"
        } else {
            "replace   "
        };
        let slash = if change.entry.is_folder() { "/" } else { "" };
        say(&format!(
            "  {verb} {}{slash}",
            within(&change.entry.path(), step)
        ))?;
    }
    if changes.len() > MOST_SHOWN {
        say(&format!("  and {} more", changes.len() - MOST_SHOWN))?;
    }
    Ok(())
}

fn what(step: &Step) -> String {
    if step.about.summary.is_empty() {
        step.about.tool.clone()
    } else {
        step.about.summary.clone()
    }
}

fn within(path: &Path, step: &Step) -> String {
    path.strip_prefix(&step.about.project)
        .unwrap_or(path)
        .display()
        .to_string()
}

/// An agent chooses the names of files.
fn say(text: &str) -> std::io::Result<()> {
    output::say(&visible_line(text))
}

impl Listed {
    fn new(step: &Step) -> Self {
        let files = step.entries.iter().filter(|entry| !entry.is_folder());
        Self {
            id: step.id.clone(),
            at: rfc3339(i64::try_from(step.at).unwrap_or(0).saturating_mul(1000))
                .replace(".000", ""),
            about: step.about.clone(),
            bytes: step.bytes,
            files: files
                .map(|entry| entry.path().display().to_string())
                .collect(),
        }
    }
}
