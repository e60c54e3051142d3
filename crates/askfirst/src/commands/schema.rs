//! `askfirst schema`

use crate::Outcome;
use crate::output::{self, DONE};

#[derive(clap::Args)]
pub struct Args {
    /// Print it on one line
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    match args.json {
        true => output::json(&askfirst_policy::schema())?,
        false => output::say(&format!("{:#}", askfirst_policy::schema()))?,
    }
    DONE
}
