//! The MCP wire format and its transports, in both protocol eras.
//!
//! Internal to askfirst: its items may change in any release.
