//! `askfirst show`

use crate::backend::Backend;
use crate::output::{self, DONE};
use crate::{Context, Outcome, card};

#[derive(clap::Args)]
pub struct Args {
    id: String,
    /// Show values that look like secrets
    #[arg(long)]
    reveal: bool,
    /// Print the call, with its exact arguments and its result
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let (_, call) = Backend::holding(context, &args.id).await?;
    match args.json {
        true => output::json(&call)?,
        false => output::say(&card::text(&call, args.reveal))?,
    }
    DONE
}
