//! The HTTP API, the console, webhooks and sign-in.
//!
//! Internal to askfirst: its items may change in any release.

mod app;
mod auth;
mod console;
pub mod directory;
mod extract;
mod guard;
mod holder;
mod mcp;
mod monitor;
mod page;
mod problem;
mod router;
mod routes;
mod server;
mod suggestion;

pub use server::{DEFAULT_ADDRESS, Server};
