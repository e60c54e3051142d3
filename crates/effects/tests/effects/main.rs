#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod random;
mod shell;
mod sql;
