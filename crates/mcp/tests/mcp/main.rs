//! The parsers that are our own, against `serde_json` and by example. The transports are tested through the binary.
#![cfg(test)]

mod examples;
mod generated;
mod stalls;
