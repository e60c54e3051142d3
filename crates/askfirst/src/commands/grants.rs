//! `askfirst grants`

use crate::backend::Backend;
use crate::output::{self, DONE, time_left};
use crate::{Context, Outcome};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// End a grant now
    Revoke { id: String },
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let backend = Backend::open(context).await?;
    if let Some(Action::Revoke { id }) = args.action {
        let grant = backend.revoke(&id).await?;
        match args.json {
            true => output::json(&grant)?,
            false => output::say("Revoked. Such calls ask again.")?,
        }
        return DONE;
    }
    let grants = backend.grants().await?;
    if args.json {
        output::json(&grants)?;
    } else if grants.is_empty() {
        output::say("There are no grants. `askfirst approve ID --for 1h` makes one.")?;
    } else {
        let rows = grants.into_iter().map(|it| {
            [
                it.id,
                it.tool,
                it.agent.unwrap_or_default(),
                it.person,
                it.covers,
                it.granted_by,
                time_left(&it.expires_at),
            ]
        });
        output::table(["ID", "TOOL", "AGENT", "FOR", "COVERS", "BY", "LEFT"], rows)?;
    }
    DONE
}
