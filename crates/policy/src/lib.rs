//! Loading, checking and deciding a policy.
//!
//! Internal to askfirst: its items may change in any release.
