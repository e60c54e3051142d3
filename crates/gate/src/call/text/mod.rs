//! Untrusted text on its way to a person or to the log.

mod changes;
mod dialogue;
pub(crate) mod edits;
mod figures;
mod json;
mod mask;
mod secret_names;
mod secrets;
pub(crate) mod statements;
mod visible;

pub(crate) use changes::changes;
pub use dialogue::dialogue;
pub use figures::start_of;
pub use json::pretty;
pub(crate) use json::{Members, difference, readable};
pub(crate) use mask::{MASK, mask_member};
pub use mask::{for_log, mask_json, mask_text};
pub use visible::{visible, visible_line};
