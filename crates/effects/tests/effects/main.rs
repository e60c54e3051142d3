#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod random;
mod reach;
mod shell;
mod sql;
