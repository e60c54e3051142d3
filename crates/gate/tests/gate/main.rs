//! The call's state machine under crashes and races, and the text that goes to cards and to the log.
#![cfg(test)]

mod group_commit;
mod masking;
mod released;
mod simulation;

/// Set FUZZ_ROUNDS for a longer run.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..std::env::var("FUZZ_ROUNDS").map_or(count, |count| count.parse().unwrap())
}
