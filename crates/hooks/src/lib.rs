//! `askfirst hook HOST`: brings a coding agent's own tools under the policy.
//!
//! ```text
//! a host's input ──> Event ──> the guard ──> Facts ──> the gate ──> Answer ──> the host's output
//! ```

mod clients;
mod conversation;
mod event;
mod facts;
mod guard;
mod history;
mod hosts;
mod input;
mod judge;
mod last_words;
mod patch;
mod prompts;
mod reading;
mod run;
mod servers;
mod tools;
mod typing;
mod wiring;

pub use clients::{Client, ConfigFile, Scope, Section};
pub use event::{Event, JoinedName, McpTool, Tool};
pub use history::{Allowed, Coverage, PastCall, allowed_commands, past_calls};
pub use hosts::{Host, HostFiles};
pub use judge::{Paths, Workspace};
pub use run::{Args, refuse_usage, run};
pub use servers::{Entries, Entry, ThisGate, main_worktree, plugin_servers, words_of};
pub use wiring::{Handler, Obstacle, flag, quote};
