//! What a machine and its server say to each other. They may be of different releases, so fields are only added.

use askfirst_policy::Facts;
use askfirst_store::conversations::Trail;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::call::view::CallView;

#[derive(Serialize, Deserialize, ToSchema)]
pub struct CheckIn {
    /// The machine's host name.
    pub name: String,
    /// The digest of the policy that it holds.
    pub policy: Option<String>,
    pub version: Option<i64>,
}

/// Who a machine acts for, and by which policy.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = MachineTerms)]
pub struct Terms {
    pub person: String,
    pub agent: String,
    pub roles: Vec<String>,
    /// How long the policy holds with no word from the server.
    pub offline_seconds: u64,
    pub version: i64,
    /// The digest of the whole policy.
    pub policy: String,
    /// The agent's part of it, unless the machine holds that already.
    pub document: Option<Value>,
}

/// The records of one of a machine's logs with a `seq` past `after`, up to `through`.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = MachineRecords)]
pub struct Batch {
    pub log: String,
    pub after: i64,
    pub through: i64,
    pub records: Vec<Entry>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = MachineRecord)]
pub struct Entry {
    pub seq: i64,
    /// As JSON text, so that no record can make its batch unreadable.
    pub record: String,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = MachineReceipt)]
pub struct Receipt {
    /// The server has this log up to here, and the next batch comes after it.
    pub through: i64,
}

/// A call that waits for approvers.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = MachineAsk)]
pub struct Ask {
    /// `None` for one of a coding agent's own tools.
    pub server: Option<String>,
    pub tool: String,
    /// A JSON object, as text.
    pub arguments: String,
    #[schema(value_type = Object)]
    #[serde(default)]
    pub facts: Facts,
    #[serde(default)]
    pub no_approver: bool,
    /// What its card says of its conversation.
    #[schema(value_type = Option<Object>)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trail: Option<Box<Trail>>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = MachineAnswer)]
pub struct Reply {
    /// The machine may run it, once.
    pub released: bool,
    /// `None` where the server's policy allows it outright.
    pub call: Option<CallView>,
}
