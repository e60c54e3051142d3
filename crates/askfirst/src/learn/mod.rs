//! Learning from what happened: `suggest`, `allow` and `scan`.

pub mod allow;
mod judge;
mod narrow;
mod rule;
pub mod scan;
pub mod suggest;

pub use judge::ShellCall;
pub use narrow::proposal;
pub use rule::Allowance;
