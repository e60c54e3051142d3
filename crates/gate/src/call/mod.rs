//! What a call is made of, and how it is shown. Data only: nothing here uses another part of the gate.

pub(crate) mod answer;
pub(crate) mod blocks;
pub(crate) mod caller;
pub(crate) mod card;
pub(crate) mod error;
pub(crate) mod facts;
pub(crate) mod preview;
pub(crate) mod request;
pub(crate) mod text;
mod trail;
pub(crate) mod view;

pub(crate) use askfirst_store::millis;
