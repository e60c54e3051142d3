//! `askfirst allow`

use std::path::Path;

use anyhow::Result;
use askfirst_gate::internal::visible_line;

use super::judge::{coding_policy, project_of};
use super::rule::Allowance;
use crate::output::{self, DONE};
use crate::{Context, Outcome, Usage};

#[derive(clap::Args)]
pub struct Args {
    /// A shell command in which `*` is any text, such as 'git push origin feature/*'
    pattern: String,
    /// Only in this project and its subfolders
    #[arg(long)]
    project: bool,
    /// Show what it would loosen, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    context.note_unused_remote("it changes this machine's policy file");
    let path = context.outside_working_folder()?.existing_config_path()?;
    let folder = std::env::current_dir()?;
    let project = project_of(&folder).filter(|_| args.project);
    if args.project && project.is_none() {
        return Err(Usage(format!(
            "{} is no project: run this inside one",
            folder.display()
        ))
        .into());
    }
    let allowance = prepare(&path, &args.pattern, project.as_deref(), &folder)?;
    if !allowance.is_new() {
        output::say("The policy has this pattern already.")?;
        return DONE;
    }
    if !args.dry_run {
        allowance.save()?;
    }
    allowance.show()?;
    if let Some(call) = allowance.sensitive_example(&folder, &coding_policy()?)? {
        output::warn(&format!(
            "this lets `{}` run, which is forced or opens a secret",
            call.line()
        ));
    }
    if crate::workspaces::has_joined() {
        output::warn(
            "this machine has joined a team, and no pattern here answers what the team's policy asks about",
        );
    }
    let done = if args.dry_run {
        "Nothing was written to"
    } else {
        "Written to"
    };
    output::say(&visible_line(&format!("{done} {}.", path.display())))?;
    DONE
}

/// Patterns see a program without its folder, so `./deploy.sh *` is tried again as `deploy.sh *`.
pub fn prepare(
    path: &Path,
    pattern: &str,
    project: Option<&Path>,
    folder: &Path,
) -> Result<Allowance> {
    let allowance = Allowance::new(path, pattern, project)?;
    let Err(error) = allowance.example(folder) else {
        return Ok(allowance);
    };
    let program = allowance.pattern.split(' ').next().unwrap_or_default();
    let Some(bare) = program
        .rfind('/')
        .and_then(|at| allowance.pattern.get(at + 1..))
    else {
        return Err(error);
    };
    let second = Allowance::new(path, bare, project)?;
    match second.example(folder) {
        Ok(Some(_)) => Ok(second),
        _ => Err(error),
    }
}
