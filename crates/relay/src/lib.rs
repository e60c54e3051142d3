//! The gate as an MCP server, over stdio and Streamable HTTP. Internal to askfirst.
//!
//! It holds no rule of its own: every tool call goes to the gate, and only the gate's permit sends one.

mod about;
mod catalog;
mod changes;
mod http;
mod methods;
mod request;
mod running;
mod screen;
mod session;
mod state;
mod stdio;
mod streams;
mod tools;

use std::sync::{Arc, OnceLock};

use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{Pipeline, Registry};
use askfirst_gate::{Caller, Gate};
use askfirst_mcp::json::{Raw, Rope};
use askfirst_mcp::{Object, Upstream};
use askfirst_policy::Facts;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// Cheap to clone. Make one for a gate, and serve with [`Relay::serve_stdio`] or [`Relay::handle_http`].
#[derive(Clone)]
pub struct Relay(Arc<Shared>);

struct Shared {
    gate: Gate,
    /// The folder and the conversation of a gate that serves one client on stdio.
    local: OnceLock<Facts>,
    sessions: http::Sessions,
    suspended: running::Suspended,
    closing: CancellationToken,
    tasks: TaskTracker,
}

/// A result's members, or an `error` object.
type Answer = Result<Object, Raw>;

/// Messages on their way to a client.
type Outbox = mpsc::Sender<Rope>;

impl Relay {
    pub fn new(gate: Gate) -> Self {
        Self(Arc::new(Shared {
            gate,
            local: OnceLock::new(),
            sessions: http::Sessions::default(),
            suspended: running::Suspended::default(),
            closing: CancellationToken::new(),
            tasks: TaskTracker::new(),
        }))
    }

    /// Ends holds and open streams at once, then waits for the calls that are under way. The caller bounds the wait.
    pub async fn drain(&self) {
        self.0.closing.cancel();
        self.0.suspended.clear();
        self.0.tasks.close();
        self.0.tasks.wait().await;
    }

    fn max_message(&self) -> usize {
        self.registry().policy().settings().limits.message
    }

    fn servers(&self, caller: &Caller) -> Vec<Upstream> {
        self.registry().servers(caller).unwrap_or_default()
    }

    fn registry(&self) -> &Registry {
        self.0.gate.registry()
    }

    fn pipeline(&self) -> &Pipeline {
        self.0.gate.pipeline()
    }

    fn gate(&self) -> &Gate {
        &self.0.gate
    }
}
