//! The `askfirst` command.

mod backend;
mod card;
mod chat;
mod commands;
mod context;
mod demo;
mod drafting;
mod inbox;
mod learn;
mod login;
mod output;
mod remote;
mod setup;
mod status;
mod workspaces;

use std::process::ExitCode;

use askfirst_edit as edit;
use clap::Parser;
use tokio::runtime::Builder;
use tracing_subscriber::EnvFilter;

use crate::commands::Command;
use crate::context::Context;

/// A gate between AI agents and their tools: it allows a call, asks a person, or denies it, by what the call does.
#[derive(Parser)]
#[command(name = "askfirst", version, arg_required_else_help = true)]
struct Cli {
    #[command(flatten)]
    context: Context,
    #[command(subcommand)]
    command: Command,
}

/// A command's outcome. An error exits with 1, or with 2 if it is [`Usage`] or a policy that does not load.
type Outcome = anyhow::Result<ExitCode>;

/// A command that was asked for in a way that cannot work.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

fn main() -> ExitCode {
    // A write past the limit on a file's size then fails as on a full disk, where it would end the process.
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default()).ok();
    let Cli { context, command } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return askfirst_hooks::refuse_usage(&error).unwrap_or_else(|| error.exit()),
    };
    start_logging(&command);
    if let Command::Hook(args) = command {
        // It must answer even where a runtime cannot start.
        return askfirst_hooks::run(args, context);
    }
    let mut builder = match command.is_service() {
        true => service_runtime(),
        false => Builder::new_current_thread(),
    };
    let outcome = builder
        .enable_all()
        .build()
        .map_err(anyhow::Error::from)
        .and_then(|runtime| {
            let outcome = runtime.block_on(command.run(&context));
            // A read of standard input cannot be interrupted, and must not keep the process.
            runtime.shutdown_background();
            outcome
        });
    outcome.unwrap_or_else(|error| report(&error))
}

/// One core is left for the store's threads.
fn service_runtime() -> Builder {
    let mut builder = Builder::new_multi_thread();
    if std::env::var_os("TOKIO_WORKER_THREADS").is_none() {
        builder.worker_threads(
            std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1)),
        );
    }
    builder
}

fn start_logging(command: &Command) {
    let default = match command {
        _ if command.is_service() => "warn,askfirst=info",
        _ if command.reports_servers() => "warn,askfirst_mcp::upstream::supervisor=error",
        _ => "warn",
    };
    let filter =
        EnvFilter::try_from_env("ASKFIRST_LOG").unwrap_or_else(|_| EnvFilter::new(default));
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr)
        .log_internal_errors(false);
    match command.is_service() {
        true => logs.json().flatten_event(true).init(),
        false => logs
            .with_ansi(false)
            .with_target(false)
            .without_time()
            .init(),
    }
}

fn report(error: &anyhow::Error) -> ExitCode {
    // The reader has all that it wanted, as in `askfirst log | head`.
    if error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    output::complain(&format!("{error:#}"));
    let is_usage = error.is::<Usage>()
        || matches!(error.downcast_ref(), Some(askfirst_gate::Error::Policy(_)));
    ExitCode::from(if is_usage { 2 } else { 1 })
}
