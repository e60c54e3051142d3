//! The hosted agent loop.
//!
//! Internal to askfirst: its items may change in any release.
