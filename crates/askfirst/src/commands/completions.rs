//! `askfirst completions`

use std::io::Write;

use clap::CommandFactory;

use crate::output::DONE;
use crate::{Cli, Outcome};

#[derive(clap::Args)]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> Outcome {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "askfirst", &mut script);
    std::io::stdout().write_all(&script)?;
    DONE
}
