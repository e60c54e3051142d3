//! `askfirst pending`

use crate::backend::Backend;
use crate::output::{self, DONE, shorten, time_left};
use crate::{Context, Outcome, card};

#[derive(clap::Args)]
pub struct Args {
    /// Print an array of calls
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let calls = Backend::open(context).await?.pending().await?;
    if args.json {
        output::json(&calls)?;
    } else if calls.is_empty() {
        output::say(
            "No call is waiting in this workspace. `askfirst inbox` watches all of yours.",
        )?;
    } else {
        let rows = calls.iter().map(|call| {
            let agent = call.agent.clone().unwrap_or_default();
            [
                call.id.clone(),
                call.tool.clone(),
                agent,
                shorten(&card::summary(call), 60),
                time_left(&call.expires_at),
            ]
        });
        output::table(["ID", "TOOL", "AGENT", "WHAT", "LEFT"], rows)?;
    }
    DONE
}
