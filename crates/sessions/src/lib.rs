//! The hosted agent loop.
//!
//! Internal to askfirst: its items may change in any release.
//!
//! A session is one small row that says where its turn stands, beside lists that only grow. Every change to it is one
//! transaction (`turn`). What cannot be done in a transaction, such as asking a model, is done by whichever process
//! holds the turn's lease (`work`). A turn that waits for a person has no such work, and so no holder.

mod attachment;
mod event;
mod input;
mod memory;
mod model;
mod record;
mod send;
mod sessions;
mod turn;
mod view;
mod work;

pub use event::Event;
pub use input::Input;
pub use memory::Memory;
pub use record::Status;
pub use send::Sender;
pub use sessions::{NewSession, Sessions};
pub use view::{AgentView, Button, Overview, SessionView, Waiting};

use askfirst_gate::Error;

type Result<T, E = Error> = std::result::Result<T, E>;

/// What the store holds is nobody's bad input.
fn parse_stored<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    Ok(serde_json::from_str(json).map_err(askfirst_store::Error::from)?)
}

/// The start of `text`, with a word on what is missing.
fn clipped(mut text: String, most: usize) -> String {
    if text.len() > most {
        let whole = text.len();
        text.truncate(text.floor_char_boundary(most));
        text = format!("{text}… [cut: the whole is {whole} bytes]");
    }
    text
}
