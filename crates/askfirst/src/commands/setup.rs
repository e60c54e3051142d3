//! `askfirst setup`

use std::path::absolute;

use askfirst_gate::Location;

use crate::output::DONE;
use crate::setup::{Client, Options, Setup, team};
use crate::{Context, Outcome, workspaces};

#[derive(clap::Args)]
pub struct Args {
    /// Ask nothing: install the hooks and the coding preset too, and let tools that only seem to read ask
    #[arg(long, short)]
    yes: bool,
    /// Show what would change, and stop
    #[arg(long)]
    dry_run: bool,
    /// Leave coding agents' own shell and file tools alone
    #[arg(long)]
    no_hooks: bool,
    /// Have Claude Code and Copilot skip their own prompts for what the policy allows
    #[arg(long, conflicts_with = "no_hooks")]
    replace_prompts: bool,
    /// Only this client; may be repeated
    #[arg(long = "client", value_name = "CLIENT")]
    clients: Vec<Client>,
    /// Put this machine under a team's server, with the agent's key in ASKFIRST_KEY or by signing in
    #[arg(long, value_name = "URL", conflicts_with_all = ["dry_run", "undo"])]
    join: Option<String>,
    /// Print the settings with which an administrator makes the hook compulsory, and change nothing
    #[arg(long, conflicts_with_all = ["join", "undo", "no_hooks", "replace_prompts"])]
    managed: bool,
    /// Take back what setup changed, keeping edits made since, and leave the team's server
    #[arg(long, conflicts_with_all = ["dry_run", "no_hooks", "clients", "replace_prompts"])]
    undo: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let store = match context.store.as_deref().map(Location::parse) {
        Some(Location::Sqlite(path)) => Some(absolute(path)?.display().to_string()),
        _ => context.store.clone(),
    };
    // The policy will govern the whole machine, so a cloned repository's own must not be taken unasked.
    let config = absolute(context.outside_working_folder()?.config_path()?)?;
    let setup = Setup {
        config,
        store,
        backups: workspaces::data_folder()?.join("setup"),
    };
    if args.managed {
        setup.print_managed(&args.clients)?;
        return DONE;
    }
    if args.undo {
        let has_left = team::leave().await?;
        return setup.undo(context.config.is_some(), has_left);
    }
    if let Some(url) = &args.join {
        setup.join(url).await?;
    }
    setup
        .run(Options {
            yes: args.yes,
            dry_run: args.dry_run,
            hooks: !args.no_hooks,
            replace_prompts: args.replace_prompts,
            clients: args.clients,
        })
        .await
}
