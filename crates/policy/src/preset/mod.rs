//! The `coding` preset: ask only about what cannot be undone, leaves the machine, or opens a secret.
//!
//! A door first makes a [`Survey`] of the call on its machine. Deciding reads only that.

mod asks;
mod hooked;
mod map;
mod nowhere;
mod output;
mod resolve;
mod subject;
mod survey;
mod zones;

pub(crate) use asks::{Asks, Grave, Open};
pub(crate) use nowhere::Nowhere;
pub(crate) use subject::Subject;
pub use subject::host_paths;
pub use survey::{Concern, PathAccess, PathFact, Survey};
pub use zones::Zone;
pub(crate) use zones::{PathPattern, Zones};
