//! `askfirst reject`

use askfirst_gate::{Answer, Ballot};

use crate::backend::Backend;
use crate::output::{self, DONE};
use crate::{Context, Outcome, card};

#[derive(clap::Args)]
pub struct Args {
    id: String,
    /// Why; the agent is told
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// Print the call as it then stands
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let mut ballot = Ballot::new(Answer::Reject);
    ballot.reason = args.reason;
    let (backend, _) = Backend::holding(context, &args.id).await?;
    let call = backend.decide(&args.id, ballot).await?;
    match args.json {
        true => output::json(&call)?,
        false => output::say(&card::after_answer(&call))?,
    }
    DONE
}
