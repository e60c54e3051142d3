//! `askfirst hook HOST`: brings a coding agent's own tools under the policy.
//!
//! ```text
//! a host's input ──> Event ──> the guard ──> Facts ──> the gate ──> Answer ──> the host's output
//! ```

mod clients;
mod event;
mod facts;
mod guard;
mod hosts;
mod judge;
mod patch;
mod run;
mod servers;
mod tools;

pub use clients::{Client, ConfigFile, Section};
pub use event::{Event, McpTool, Tool};
pub use hosts::{Host, HostFiles};
pub use judge::{Paths, Workspace};
pub use run::{Args, refuse_usage, run};
