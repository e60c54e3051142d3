//! Always answers the host.
//!
//! Every host runs the tool when a hook fails. So the judging happens on a thread of its own, and
//! whatever becomes of that thread, the main one prints an answer and exits with 0.

use std::io::Write;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::ValueEnum;

use crate::hosts::Answer;
use crate::{Host, Workspace, judge};

/// For reading the input and the policy, and for the store's work around a wait.
const PATIENCE: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub struct Args {
    pub(crate) host: Host,
    /// The agent whose settings apply [default: the workspace's alone]
    #[arg(long)]
    pub(crate) agent: Option<String>,
    /// A role of the person at this machine
    #[arg(long = "role", value_name = "ROLE")]
    pub(crate) roles: Vec<String>,
    /// Park every ask for `askfirst inbox`, and never use the host's own prompt
    #[arg(long)]
    pub(crate) inbox: bool,
    /// Tell Claude Code to skip its own prompt for what the policy allows
    #[arg(long)]
    pub(crate) replace_prompts: bool,
    /// Deny after this long; keep it below the hook's timeout in the host [default: 590s; 55s for gemini and cursor]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    deadline: Option<Duration>,
}

enum Progress {
    /// The call may now wait this long for a person.
    Holding(Duration),
    Done(anyhow::Result<Answer>),
}

pub fn run(args: Args, workspace: impl Workspace) -> ExitCode {
    let (host, started) = (args.host, Instant::now());
    let deadline = args.deadline.unwrap_or(host.dialect().deadline);
    let left = move || deadline.saturating_sub(started.elapsed());
    let (sender, progress) = mpsc::channel();
    let work = move || {
        let hold_for = |hold: Duration| {
            // The rest of the time is for saying that the call is waiting.
            let hold = hold.min(left().mul_f32(0.9));
            sender.send(Progress::Holding(hold)).ok();
            hold
        };
        sender
            .send(Progress::Done(judge::answer(&args, &workspace, hold_for)))
            .ok();
    };
    // Where the thread cannot start, or panics, the channel closes.
    std::thread::Builder::new()
        .stack_size(8 << 20)
        .spawn(work)
        .ok();

    let mut patience = PATIENCE;
    let answer = loop {
        match progress.recv_timeout(patience.min(left())) {
            Ok(Progress::Holding(hold)) => patience = hold.saturating_add(PATIENCE),
            Ok(Progress::Done(Ok(answer))) => break answer,
            Ok(Progress::Done(Err(error))) => break failure(&format!("{error:#}")),
            Err(RecvTimeoutError::Timeout) => {
                break failure("no decision came before the deadline");
            }
            Err(RecvTimeoutError::Disconnected) => break failure("it met an internal error"),
        }
    };
    print(host, &answer)
}

/// Answers a `hook` command line that does not parse. `None` for any other command line.
pub fn refuse_usage(error: &clap::Error) -> Option<ExitCode> {
    let mut after_hook = std::env::args_os().skip_while(|word| word != "hook");
    let host = after_hook.find_map(|word| Host::from_str(word.to_str()?, true).ok())?;
    let message = error.render().to_string();
    error
        .use_stderr()
        .then(|| print(host, &failure(message.lines().next().unwrap_or_default())))
}

fn failure(why: &str) -> Answer {
    Answer::Deny(format!(
        "This call has NOT run: askfirst could not judge it, and so denies it. Tell the user: {why}"
    ))
}

fn print(host: Host, answer: &Answer) -> ExitCode {
    let written = (host.dialect().render)(answer)
        .map_or(Ok(()), |output| writeln!(std::io::stdout(), "{output}"));
    // All four hosts also block on exit code 2.
    written.map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}
