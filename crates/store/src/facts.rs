//! What is known of a call beyond its name and arguments, as calls and log records keep it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// The coding agent or MCP client that made the call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conversation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// The joined machine that it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<String>,
    /// All others, which only the policy reads.
    #[serde(rename = "facts", skip_serializing_if = "Map::is_empty")]
    pub rest: Map<String, Value>,
}
