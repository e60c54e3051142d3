//! `askfirst mcp`: the gate as a stdio MCP server.

use std::process::ExitCode;
use std::time::Duration;

use askfirst_gate::internal::owned_by;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::{Caller, Config, Mode, Options};
use askfirst_mcp::Owner;
use askfirst_relay::Relay;
use tokio::time::timeout;

use crate::context::Context;
use crate::{Outcome, Usage};

/// How long calls that are under way may go on. A client that signals is about to kill.
const GRACE_AFTER_INPUT: Duration = Duration::from_secs(5);
const GRACE_AFTER_SIGNAL: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// Act as this agent of the policy
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    agent: Option<String>,
    /// A role that the caller has; may be repeated
    #[arg(long = "role", value_name = "ROLE")]
    roles: Vec<String>,
    /// Stand before this one server of the policy
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    server: Option<String>,
    /// Wrap this server, with no policy file: a tool asks unless it is hinted read-only
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<String>,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let mut signalled = std::pin::pin!(stop_signal()?);
    let context = context.outside_working_folder()?;
    context.note_unused_remote(
        "it is a gate of its own, and a client reaches the server's at its /mcp",
    );
    let config = match args.command.split_first() {
        Some((program, arguments)) => Config::wrapping(program, arguments)?,
        None => context.config()?,
    };
    let owner = Owner::default();
    let mut options = Options::new(Mode::Stdio);
    options.only_server = args.server;
    let options = owned_by(options, owner.clone());
    let gate = context.open_gate(config, options).await?;
    if let Err(unknown) = gate.policy().agent(args.agent.as_deref()) {
        return Err(Usage(askfirst_gate::Error::from(unknown).to_string()).into());
    }

    let relay = Relay::new(gate.clone());
    let serving = async {
        relay
            .serve_stdio(Caller::local(args.agent, args.roles), owner)
            .await;
        let _ = timeout(GRACE_AFTER_INPUT, relay.drain()).await;
    };
    tokio::select! {
        () = serving => {}
        () = &mut signalled => {
            gate.drain();
            let _ = timeout(GRACE_AFTER_SIGNAL, relay.drain()).await;
        }
    }
    let stopped = gate.shutdown(Duration::ZERO).await;
    // Calls that the shutdown cut off still have that to tell.
    let _ = timeout(Duration::from_millis(200), relay.drain()).await;
    stopped?;
    Ok(ExitCode::SUCCESS)
}

fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let (mut interrupt, mut hang_up) = (
        signal(SignalKind::interrupt())?,
        signal(SignalKind::hangup())?,
    );
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
            _ = hang_up.recv() => {}
        }
    })
}
