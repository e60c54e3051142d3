//! The `askfirst` command.

fn main() {}
