//! The MCP wire format and its transports, in both protocol eras. Internal to askfirst.
//!
//! Only the envelope of a message is parsed. All else stays the text that it came as.

pub mod events;
pub mod headers;
pub mod json;
pub mod lines;
pub mod message;
pub mod protocol;
mod upstream;

pub use json::{Object, Raw};
pub use message::Reply;
pub use protocol::{Era, LogLevel};
pub use upstream::{
    Client, Connection, Event, Failure, FailureKind, FromServer, Leg, Options, Outcome, Owner,
    ServerInfo, Stall, Subscription, TokenSource, ToolCaller, Upstream,
};
