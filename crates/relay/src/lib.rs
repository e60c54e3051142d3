//! The gate as an MCP server.
//!
//! Internal to askfirst: its items may change in any release.
