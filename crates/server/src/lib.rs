//! The HTTP API, the console, webhooks and sign-in.
//!
//! Internal to askfirst: its items may change in any release.

mod app;
mod auth;
mod console;
mod edits;
mod enums;
mod extract;
mod guard;
mod limits;
mod markdown;
mod mcp;
mod monitor;
mod page;
mod problem;
mod router;
mod routes;
mod server;
mod suggestion;

pub use askfirst_gate::internal::directory::DEFAULT_ADDRESS;
pub use server::Server;
