//! Calls, grants, pins, versions, the log and the outbox, on SQLite and PostgreSQL.
//!
//! Internal to askfirst: its items may change in any release.
