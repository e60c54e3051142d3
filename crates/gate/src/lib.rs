//! The pipeline that stands between an agent and its tools.
//!
//! ```text
//! submit: decide ──> (park ──> a person ──> claim) ──> Permit ──> send ──> record
//! ```
//!
//! Open a [`Gate`] on a [`Config`] and a store, hand it each [`Request`] with [`Gate::call`], and let people answer
//! through a [`Desk`].

mod approvals;
mod authority;
mod call;
mod flow;
mod gate;
#[doc(hidden)]
pub mod internal;
mod machines;
mod pipeline;
mod registry;
mod team;
mod upkeep;

pub use approvals::desk::Desk;
pub use approvals::grant::{GrantRequest, GrantView};
pub use approvals::vote::{Answer, Ballot};
pub use askfirst_store::Location;
pub use askfirst_store::calls::{Door, Status};
pub use authority::voter::Voter;
pub use call::blocks::Block;
pub use call::caller::Caller;
pub use call::card::{Card, Field};
pub use call::error::Error;
pub use call::request::Request;
pub use call::view::{Because, CallView, EarlierRun, ReaderRights, Requirement, Source};
pub use gate::{Gate, Mode, Options};
pub use pipeline::lease::Claimed;
pub use registry::config::Config;
