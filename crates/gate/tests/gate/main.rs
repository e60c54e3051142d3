//! The call's state machine under crashes and races, and the text that goes to cards and to the log.
#![cfg(test)]

mod group_commit;
mod masking;
mod simulation;
#[path = "../../src/text/mod.rs"]
#[allow(
    unused_imports,
    dead_code,
    reason = "the module is private, so it is compiled a second time"
)]
mod text;

/// Set FUZZ_ROUNDS for a longer run.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..std::env::var("FUZZ_ROUNDS").map_or(count, |count| count.parse().unwrap())
}
