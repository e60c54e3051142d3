//! `askfirst backup`

use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use askfirst_gate::internal::visible_line;
use askfirst_store::backup::back_up;
use tokio::task::spawn_blocking;

use crate::output::{self, DONE};
use crate::{Context, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// A file that does not exist yet
    file: PathBuf,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    context.note_unused_remote("it copies the store that this machine's policy names");
    let (store, file) = (context.store_location()?, std::path::absolute(args.file)?);
    let name = visible_line(&file.to_string_lossy()).to_string();
    ensure!(!file.exists(), "{name} exists already; name a new file");
    spawn_blocking(move || back_up(&store, &file))
        .await?
        .with_context(|| format!("cannot back up to {name}"))?;
    output::say(&format!("Wrote {name}. Keep it as private as the store."))?;
    DONE
}
