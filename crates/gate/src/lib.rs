//! The pipeline that stands between an agent and its tools.
//!
//! ```text
//! submit: decide ──> (park ──> a person ──> claim) ──> Permit ──> send ──> record
//! ```
//!
//! Open a [`Gate`] on a [`Config`] and a store, hand it each [`Request`] with [`Gate::call`], and let people answer
//! through a [`Desk`]. Items that are hidden from these pages serve askfirst's own crates, and may change.

mod admit;
mod answer;
mod card;
mod claim;
mod config;
mod desk;
mod draft;
mod error;
mod gate;
mod grants;
mod host;
mod http_tool;
mod judge;
mod lease;
mod notify;
#[doc(hidden)]
pub mod oauth;
mod offer;
mod permit;
mod pins;
mod preview;
mod refusals;
mod reload;
mod request;
mod seal;
mod server;
mod state;
mod submit;
mod template;
mod text;
mod upkeep;
#[doc(hidden)]
pub mod versions;
mod view;
mod vote;
mod wait;
mod webhooks;

pub use askfirst_store::Location;
pub use askfirst_store::calls::Status;
pub use card::{Card, Field};
pub use config::Config;
pub use desk::Desk;
pub use error::Error;
pub use gate::{Gate, Mode, Options};
pub use grants::{GrantRequest, GrantView};
pub use lease::Claimed;
pub use request::{Caller, Door, Request};
pub use view::{Because, CallView, EarlierRun, Requirement};
pub use vote::{Answer, Ballot, Voter};

#[doc(hidden)]
pub use {
    answer::RESUME_TOOL,
    card::headline,
    config::{read_policy, read_text},
    host::{HostCall, HostVerdict},
    offer::Tool,
    permit::{Permit, Sent},
    pins::ToolChange,
    server::list_tools_once,
    submit::Step,
    text::{pretty as pretty_json, visible, visible_line},
};
