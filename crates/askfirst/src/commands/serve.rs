//! `askfirst serve`

use std::net::SocketAddr;

use anyhow::{Context as _, Result};
use askfirst_gate::internal::prelude::*;
use askfirst_gate::{Mode, Options};
use askfirst_server::{DEFAULT_ADDRESS, Server};
use futures_util::{Stream, stream};
use rustix::process::{Resource, getrlimit, setrlimit};
use tokio::net::{TcpListener, lookup_host};
use tokio::signal::unix::{SignalKind, signal};

use crate::output::{BOLD, DONE, paint, say};
use crate::{Context, Outcome, Usage};

/// Servers inherit the limit, and some programs close every possible file as they start.
const MOST_FILES: u64 = 65_536;

#[derive(clap::Args)]
pub struct Args {
    /// HOST:PORT, or a port on loopback [default: the file's `listen`, else 127.0.0.1:7275]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Let this machine use /mcp with no key, as the owner. Only on loopback
    #[arg(long)]
    no_auth: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let config = context.config_or_empty()?;
    let settings = config.policy().settings();
    let unset = |name, error| Usage(format!("{name}: {error}"));
    settings
        .public_url
        .clone()
        .map_err(|error| unset("public_url", error))?;
    settings
        .oidc
        .clone()
        .map_err(|error| unset("oidc", error))?;
    let listen = match args.listen {
        None => settings
            .listen
            .clone()
            .map_err(|error| unset("listen", error))?,
        given => given,
    };
    let address = resolve(listen.as_deref().unwrap_or(DEFAULT_ADDRESS)).await?;
    if args.no_auth && !address.ip().is_loopback() {
        return Err(Usage(format!(
            "--no-auth works only on loopback, and {address} is not"
        ))
        .into());
    }
    allow_all_open_files();
    #[cfg(target_env = "gnu")]
    give_back_large_blocks();
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}"))?;
    let address = listener.local_addr()?;
    let signals = stream::select(
        each(SignalKind::terminate())?,
        each(SignalKind::interrupt())?,
    );

    let gate = context.open_gate(config, Options::new(Mode::Serve)).await?;
    tracing::info!(%address, store = %gate.store().location(), "listening");
    let server = Server::new(gate, listener, args.no_auth)?;
    let link = server.first_link().await?;
    // The server is of use even if nobody reads these.
    say(&format!("askfirst is listening on http://{address}")).ok();
    if let Some(link) = link {
        say(&format!(
            "Sign in as the owner, once, within 24 hours: {}",
            paint(BOLD, &link)
        ))
        .ok();
    }
    server.run(Box::pin(signals)).await?;
    DONE
}

/// Each connection is an open file, and the usual soft limit of 1,024 is a few keys' streams.
fn allow_all_open_files() {
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = Some(limit.maximum.unwrap_or(u64::MAX).min(MOST_FILES)).max(limit.current);
    setrlimit(Resource::Nofile, limit).ok();
}

/// Once it has seen a large block, glibc would keep up to 64 MiB of freed memory for each thread.
#[cfg(target_env = "gnu")]
#[expect(unsafe_code, reason = "the allocator has no other settings")]
fn give_back_large_blocks() {
    // SAFETY: `mallopt` takes no pointer, and sets a number under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 3 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 8 << 20);
    }
}

fn each(kind: SignalKind) -> Result<impl Stream<Item = ()>> {
    let mut signal = signal(kind)?;
    Ok(stream::poll_fn(move |context| signal.poll_recv(context)))
}

async fn resolve(text: &str) -> Result<SocketAddr> {
    let text = text
        .parse::<u16>()
        .map_or_else(|_| text.to_owned(), |port| format!("127.0.0.1:{port}"));
    let first = lookup_host(&text)
        .await
        .ok()
        .and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    Ok(first.ok_or_else(|| {
        Usage(format!(
            "cannot listen on {text:?}: expected an address like {DEFAULT_ADDRESS}"
        ))
    })?)
}
