//! Names and numbers that the specification fixes.

/// The two ways in which MCP is spoken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Era {
    /// 2025-11-25 and earlier: `initialize`, sessions, and requests from server to client.
    Old,
    /// 2026-07-28: stateless.
    New,
}

pub const NEW_VERSION: &str = "2026-07-28";
pub(crate) const LATEST_OLD_VERSION: &str = "2025-11-25";
pub const OLD_VERSIONS: [&str; 4] = [LATEST_OLD_VERSION, "2025-06-18", "2025-03-26", "2024-11-05"];
pub const TASKS_EXTENSION: &str = "io.modelcontextprotocol/tasks";

/// How the gate introduces itself, as a client and as a server.
pub const IMPLEMENTATION: &str = concat!(
    r#"{"name":"askfirst","version":""#,
    env!("CARGO_PKG_VERSION"),
    r#""}"#
);

/// Keys of `_meta`.
pub mod meta {
    pub const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
    pub const CLIENT_INFO: &str = "io.modelcontextprotocol/clientInfo";
    pub const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
    pub const LOG_LEVEL: &str = "io.modelcontextprotocol/logLevel";
    pub const SERVER_INFO: &str = "io.modelcontextprotocol/serverInfo";
    pub const SUBSCRIPTION: &str = "io.modelcontextprotocol/subscriptionId";
    pub const PROGRESS: &str = "progressToken";
    pub(crate) const CALLER: &str = "askfirst/caller";
}

/// JSON-RPC error codes.
pub mod code {
    pub const PARSE: i64 = -32700;
    pub const INVALID_REQUEST: i64 = -32600;
    pub const METHOD_NOT_FOUND: i64 = -32601;
    pub const INVALID_PARAMS: i64 = -32602;
    pub const INTERNAL: i64 = -32603;
    pub const OLD_RESOURCE_NOT_FOUND: i64 = -32002;
    pub const HEADER_MISMATCH: i64 = -32020;
    pub const MISSING_CAPABILITY: i64 = -32021;
    pub const UNSUPPORTED_VERSION: i64 = -32022;
}

/// The severity of a log message; later ones are graver.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LogLevel(usize);

impl LogLevel {
    pub(crate) const DEBUG: Self = Self(0);
    const NAMES: [&str; 8] = [
        "debug",
        "info",
        "notice",
        "warning",
        "error",
        "critical",
        "alert",
        "emergency",
    ];

    pub fn parse(name: &str) -> Option<Self> {
        Self::NAMES
            .iter()
            .position(|known| *known == name)
            .map(Self)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES.get(self.0).copied().unwrap_or_default()
    }
}
