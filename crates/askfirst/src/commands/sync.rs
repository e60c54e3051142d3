//! `askfirst sync`

use askfirst_gate::internal::team::Syncer;

use crate::output::{self, DONE};
use crate::{Outcome, Usage, workspaces};

#[derive(clap::Args)]
pub struct Args {
    /// Go on until the machine leaves, or has been idle for an hour. Hooks and gates start this by themselves
    #[arg(long)]
    follow: bool,
}

pub async fn run(args: Args) -> Outcome {
    let folder = workspaces::team_folder()?;
    let Some(membership) = folder.membership()? else {
        return Err(Usage(
            "this machine has not joined a server; `askfirst setup --join URL` does that".into(),
        )
        .into());
    };
    let mut syncer = Syncer::new(folder.clone());
    if args.follow {
        syncer.run().await?;
        return DONE;
    }
    let sent = syncer.sync(&membership).await?;
    let version = folder.state()?.terms.version;
    output::say(&format!(
        "The team's policy is at version {version}. Records sent: {sent}."
    ))?;
    DONE
}
