//! The HTTP API, the console, webhooks and sign-in.
//!
//! Internal to askfirst: its items may change in any release.
