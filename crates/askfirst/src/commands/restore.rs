//! `askfirst restore`

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use askfirst_gate::internal::visible_line;
use askfirst_store::backup::{Prepared, Restored, back_up, is_in_use};
use askfirst_store::{Location, new_id};
use tokio::task::spawn_blocking;

use crate::output::{self, DONE};
use crate::{Context, Outcome, Usage, workspaces};

#[derive(clap::Args)]
pub struct Args {
    /// What `askfirst backup` wrote
    file: PathBuf,
    /// Print what is left for people to look at
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    context.note_unused_remote("it replaces the store that this machine's policy names");
    let (store, file) = (context.store_location()?, std::path::absolute(args.file)?);
    if let Location::Sqlite(path) = &store
        && workspaces::team_folder().is_ok_and(|team| team.stores().contains(path))
    {
        let why = "this store's log goes to a team's server, which would take its next records for repeats";
        return Err(Usage(why.into()).into());
    }
    let restored = spawn_blocking(move || restore(&file, &store)).await??;
    if args.json {
        output::json(&restored)?;
        return DONE;
    }
    output::say(&format!(
        "Restored. Pending again: {}. Unknown: {}. Grants revoked: {}. Sessions paused: {}.\n\
         Those calls may have run since the backup, so check each before you answer it.\n\
         Keys and people that were removed since then are back: see `askfirst keys list` and `askfirst people list`.",
        restored.pending, restored.unknown, restored.grants_revoked, restored.sessions_paused
    ))?;
    DONE
}

fn restore(file: &Path, store: &Location) -> Result<Restored> {
    let name = |path: &Path| visible_line(&path.to_string_lossy()).to_string();
    let backup = Prepared::read(file).with_context(|| format!("cannot read {}", name(file)))?;
    let advice = "cannot save the store that would be replaced; move it away, or name an empty one with --store";
    if is_in_use(store).context(advice)? {
        let kept = file.with_file_name(format!("{}.db", new_id("replaced")));
        back_up(store, &kept).context(advice)?;
        output::warn(&format!(
            "what the store held until now is saved in {}",
            name(&kept)
        ));
    }
    Ok(backup.restore(store)?)
}
