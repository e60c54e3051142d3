//! Always answers the host.
//!
//! Every host runs the tool when a hook fails. So the judging happens on a thread of its own, and
//! whatever becomes of that thread, the main one prints an answer and exits with 0.

use std::io::Write;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::ValueEnum;
use serde_json::Value;

use crate::hosts::Answer;
use crate::input::{Input, Stage};
use crate::{Host, Workspace, judge, last_words};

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
    /// Let every call that asks wait in `askfirst inbox`, and never use the host's own prompt
    #[arg(long)]
    pub(crate) inbox: bool,
    /// Tell Claude Code or Copilot to skip its own prompt for what the policy allows
    #[arg(long)]
    pub(crate) replace_prompts: bool,
    /// Deny after this long; keep it below the hook's timeout in the host [default: 590s; 55s for gemini and cursor]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    deadline: Option<Duration>,
}

enum Progress {
    /// The input is from this host, and at this stage.
    Read(Host, Stage),
    /// The call may now wait this long for a person.
    Holding(Duration),
    Done(anyhow::Result<Answer>),
}

pub fn run(args: Args, workspace: impl Workspace) -> ExitCode {
    let (host, started) = (args.host, Instant::now());
    let deadline = args.deadline.unwrap_or(host.dialect().deadline);
    let left = move || deadline.saturating_sub(started.elapsed());
    last_words::prepare(&dying_answer(host, host, Stage::BeforeTool));
    let (sender, progress) = mpsc::channel();
    let work = move || {
        let hold_for = |hold: Duration| {
            // The rest of the time is for saying that the call is waiting.
            let hold = hold.min(left().mul_f32(0.9));
            sender.send(Progress::Holding(hold)).ok();
            hold
        };
        let answer = Input::read(host, std::io::stdin().lock()).and_then(|input| {
            last_words::revise(dying_answer(host, input.host, input.stage));
            sender.send(Progress::Read(input.host, input.stage)).ok();
            match input.stage {
                Stage::BeforeTool => judge::answer(&args, &input, &workspace, hold_for),
                _ => judge::take_note(&args, &input, &workspace).map(|()| Answer::NoObjection),
            }
        });
        sender.send(Progress::Done(answer)).ok();
    };
    // Where the thread cannot start, or panics, the channel closes.
    std::thread::Builder::new()
        .stack_size(8 << 20)
        .spawn(work)
        .ok();

    let mut patience = PATIENCE;
    let mut read = (host, Stage::BeforeTool);
    let answer = loop {
        match progress.recv_timeout(patience.min(left())) {
            Ok(Progress::Read(sender, stage)) => read = (sender, stage),
            Ok(Progress::Holding(hold)) => patience = hold.saturating_add(PATIENCE),
            Ok(Progress::Done(answer)) => break answer.map_err(|error| format!("{error:#}")),
            Err(RecvTimeoutError::Timeout) => {
                break Err("no decision came before the deadline".into());
            }
            Err(RecvTimeoutError::Disconnected) => break Err("it met an internal error".into()),
        }
    };
    while !last_words::take_turn() {
        // Another thread is answering, and will end the process.
        std::thread::park();
    }
    match (read, answer) {
        ((sender, Stage::BeforeTool), answer) => print(render(
            host,
            sender,
            &answer.unwrap_or_else(|why| failure(&why)),
        )),
        (_, Ok(_)) => ExitCode::SUCCESS,
        // There is nothing left to stop, and an exit code could keep the host from ending its turn.
        (_, Err(why)) => {
            writeln!(
                std::io::stderr(),
                "askfirst could not take note of this event: {why}"
            )
            .ok();
            ExitCode::SUCCESS
        }
    }
}

/// Answers a `hook` command line that does not parse. `None` for any other command line.
pub fn refuse_usage(error: &clap::Error) -> Option<ExitCode> {
    let mut after_hook = std::env::args_os().skip_while(|word| word != "hook");
    let host = after_hook.find_map(|word| Host::from_str(word.to_str()?, true).ok())?;
    let message = error.render().to_string();
    let answer = failure(message.lines().next().unwrap_or_default());
    error
        .use_stderr()
        .then(|| print(render(host, host, &answer)))
}

fn failure(why: &str) -> Answer {
    Answer::Deny(format!(
        "This call has NOT run: askfirst could not judge it, and so denies it. Tell the user: {why}"
    ))
}

fn dying_answer(host: Host, sender: Host, stage: Stage) -> String {
    let denial = failure("it ran out of memory, disk space or processor time");
    let output = render(host, sender, &denial).filter(|_| stage == Stage::BeforeTool);
    output.map(|it| format!("{it}\n")).unwrap_or_default()
}

/// A host that runs another's hook is answered in both forms, since its versions differ in which they read.
fn render(host: Host, sender: Host, answer: &Answer) -> Option<Value> {
    let mut output = (host.dialect().render)(answer);
    if let (Some(Value::Object(output)), Answer::Deny(_)) = (&mut output, answer)
        && let Some(Value::Object(senders)) = (sender.dialect().render)(answer)
    {
        output.extend(senders);
    }
    output
}

fn print(output: Option<Value>) -> ExitCode {
    let written = output.map_or(Ok(()), |output| writeln!(std::io::stdout(), "{output}"));
    // Hosts also block on exit code 2.
    written.map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}
