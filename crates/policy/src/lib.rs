//! Loading, checking and deciding a policy.
//!
//! Internal to askfirst: its items may change in any release.

pub mod draft;
pub mod import;
mod pattern;
mod tool;

pub use askfirst_effects::Effect;
pub use pattern::Pattern;
pub use tool::{CatalogError, Hints, ToolDef, parse_catalog};
