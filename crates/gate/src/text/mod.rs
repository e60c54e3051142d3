//! Untrusted text on its way to a person or to the log.

mod json;
mod secrets;
mod visible;

pub use json::pretty;
pub(crate) use json::{difference, unescaped};
pub(crate) use secrets::{for_log, mask_json, mask_member, mask_text};
pub use visible::{visible, visible_line};
