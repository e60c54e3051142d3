//! A Slack app over Socket Mode: each channel's cards go out through the outbox, and clicks come in on a WebSocket.

mod api;
mod blocks;
mod channel;
mod clicks;
mod sections;
mod socket;

pub(super) use channel::{Channel, channels};
pub(super) use socket::listen;
